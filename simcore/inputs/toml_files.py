"""TOML files as editors on any system save them."""

import re
import tomllib
from pathlib import Path
from typing import Any

from simcore.errors import InputError
from simcore.inputs.grid import read_bytes
from simcore.inputs.text_files import encoding_warnings, text_in
from simcore.inputs.values import shown

_HINTS = {
    "Invalid value": 'Text needs straight quotation marks, as in "cards.csv", and a switch is true or false.',
    "Unescaped": "Write a path with / and not \\.",
    "Invalid hex": "Write a path with / and not \\.",
    "Cannot": 'Give each key only once, and quote the whole key of a cell: "TABLE.NAME.COLUMN" = 1.',
}


def toml_text(path: Path) -> str:
    # Text pasted from a page or a chat often has no-break spaces.
    return re.sub(r"\r\n?", "\n", str(text_in(path, read_bytes(path)))).replace("\xa0", " ")


def toml_warnings(path: Path) -> tuple[str, ...]:
    return encoding_warnings(path, text_in(path, read_bytes(path)))


def read_toml(path: Path) -> dict[str, Any]:
    text = toml_text(path)
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        hints = (hint for start, hint in _HINTS.items() if str(error).startswith(start))
        raise InputError(
            f"{path} is not valid TOML: {error}. {next(hints, 'Each line should read key = value.')}"
        ) from None


def check_format(source: object, found: Any, newest: int) -> None:
    if isinstance(found, bool) or not isinstance(found, int) or found < 1:
        raise InputError(
            f"{source}: {shown(found)} is not a format. Write format = {newest}, with no quotes."
        )
    if found > newest:
        raise InputError(
            f"{source} has format {found}, and this simcore reads up to format {newest}. Upgrade simcore."
        )
