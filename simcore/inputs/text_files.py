"""Between a file's bytes and its text."""

import codecs
import re
from pathlib import Path

from charset_normalizer import CharsetMatch, from_bytes

from simcore.errors import InputError
from simcore.inputs.grid import refuse_large
from simcore.inputs.values import shown

_UNICODE = ["ascii", "utf_8", "utf_16", "utf_32", "utf_16_le", "utf_16_be"]
_OTHERS = {"cp1252": "Windows-1252", "latin_1": "Latin-1"}
_ANY_MESS = 10.0  # at the default, a table with many signs or accents is no text at all


def text_in(path: Path, content: bytes) -> CharsetMatch:
    """`str` of it is the text. With every encoding allowed, a short Spanish table passes for Baltic."""
    refuse_large(path, content)
    text = from_bytes(
        content, cp_isolation=[*_UNICODE, *_OTHERS], threshold=_ANY_MESS, preemptive_behaviour=False
    ).best()
    if text is None or "\0" in str(text):
        raise InputError(f"{path} is damaged, or is not a text file. Save it again as UTF-8 text.")
    return text


def encoding_warnings(path: Path, text: CharsetMatch) -> tuple[str, ...]:
    """Nothing in a short file tells Windows-1252 from Mac Roman, but the designer can."""
    if text.encoding not in _OTHERS:
        return ()
    found = re.search(r'[^,;\t|"=\r\n]{0,30}[^\0-\x7f\xa0][^,;\t|"=\r\n]{0,29}', str(text))
    example = f", which gives {shown(found[0])}" if found else ""
    return (
        f"{path}: it is not Unicode, so it was read as {_OTHERS[text.encoding]}{example}. "
        "Save it as UTF-8, so that its accents are sure to be right.",
    )


def encoded_like(old: CharsetMatch, text: str) -> bytes:
    """In the same encoding, with the same mark and order of bytes. Raises UnicodeEncodeError."""
    encoding = "utf_8" if old.encoding == "ascii" else old.encoding
    if encoding in ("utf_16", "utf_32"):
        encoding += "_le" if old.raw.startswith(codecs.BOM_LE) else "_be"
    return ("\ufeff" * old.bom + text).encode(encoding)
