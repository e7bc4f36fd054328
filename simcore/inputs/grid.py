"""A sheet's cells as they were saved, and the limits on the files that we read."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any
from zipfile import ZipInfo

from simcore.errors import InputError, nearest

MEGABYTE = 1_000_000
MOST_TEXT_BYTES = 2 * MEGABYTE
MOST_WORKBOOK_BYTES = 50 * MEGABYTE  # card art is often pasted in
MOST_UNPACKED_BYTES = 200 * MEGABYTE
MOST_XML_BYTES = 20 * MEGABYTE
MOST_ROWS = 5_000
MOST_COLUMNS = 256
HEADER_WITHIN = 50  # filled rows


@dataclass(frozen=True)
class Grid:
    path: Path
    sheet: str | None
    rows: dict[int, list[Any]]  # those that aren't blank, by their number in a spreadsheet
    hidden: frozenset[int] = frozenset()
    formulas: frozenset[tuple[int, int]] = frozenset()  # the row and the column of each, from 1
    struck: frozenset[tuple[int, int]] = frozenset()
    banners: frozenset[int] = frozenset()  # rows with a cell merged across columns
    warnings: tuple[str, ...] = ()  # about the file or the sheet as a whole

    @property
    def label(self) -> str:
        return source_label(self.path, self.sheet)


def source_label(path: Path, sheet: str | None) -> str:
    return str(path) if sheet is None else f"{path}, sheet '{sheet}'"


def column_letter(index: int) -> str:
    """A column's name in a spreadsheet: A for 0, AA for 26."""
    return (column_letter(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def spread_down(rows: dict[int, list[Any]], column: int, top: int, bottom: int) -> None:
    """A cell merged over several rows holds for each of them."""
    if top in rows and column <= len(rows[top]):
        for number in range(top + 1, min(bottom, len(rows)) + 1):
            rows[number][column - 1] = rows[top][column - 1]


def refuse_past_limits(label: str, row: int, columns: int) -> None:
    if row > MOST_ROWS:
        raise InputError(f"{label}, row {row}: a table must end by row {MOST_ROWS:,}. Delete what is below.")
    if columns > MOST_COLUMNS:
        raise InputError(
            f"{label}, row {row}: a table may have {MOST_COLUMNS} columns, up to "
            f"{column_letter(MOST_COLUMNS - 1)}. Delete what is to the right."
        )


def read_bytes(path: Path, most: int = MOST_TEXT_BYTES) -> bytes:
    try:
        if path.is_dir():
            raise InputError(f"{path} is a folder. Name a file in it.")
        with path.open("rb") as file:
            content = file.read(most + 1)
    except FileNotFoundError:
        raise InputError(f"There is no file {path}. {_file_hint(path)}") from None
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise InputError(f"{path} can't be read: {reason}. Check its name, and close it elsewhere.") from None
    refuse_large(path, content, most)
    return content


def refuse_large(path: Path, content: bytes, most: int = MOST_TEXT_BYTES) -> None:
    if len(content) > most:
        raise InputError(f"{path} is over the limit of {most // MEGABYTE} MB. Save the table by itself.")


def refuse_large_unpacked(path: Path, entries: list[ZipInfo]) -> None:
    # zipfile never unpacks more than the size that an entry declares.
    if sum(entry.file_size for entry in entries) > MOST_UNPACKED_BYTES or any(
        entry.file_size > MOST_XML_BYTES and not _is_picture(entry) for entry in entries
    ):
        raise InputError(
            f"{path} unpacks to over the limit of {MOST_XML_BYTES // MEGABYTE} MB a sheet, or "
            f"{MOST_UNPACKED_BYTES // MEGABYTE} MB in all. Copy the table to a new workbook."
        )


def _is_picture(entry: ZipInfo) -> bool:
    return "/media/" in entry.filename or entry.filename.startswith("Pictures/")


def _file_hint(path: Path) -> str:
    suffixes = {path.suffix} if path.suffix == ".toml" else {".csv", ".tsv", ".xlsx", ".ods"}
    try:
        beside = sorted(each.name for each in path.parent.iterdir() if each.suffix.lower() in suffixes)
    except OSError:
        beside = []
    return nearest(path.name, beside) if beside else "Check its name and its folder."
