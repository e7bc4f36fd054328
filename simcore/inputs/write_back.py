"""A designer's own file with a few cells changed, and all else as they left it."""

import csv
import io
import logging
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from simcore.errors import InputError
from simcore.games.contract import RuleSet
from simcore.games.schema import CardTable, TableSpec
from simcore.inputs.changes import Cell, Change, Changes, changed_cells, find_key, find_rows
from simcore.inputs.columns import Column, columns_of
from simcore.inputs.delimited import Field, find_separator, records
from simcore.inputs.grid import MOST_WORKBOOK_BYTES, read_bytes
from simcore.inputs.sources import grid_in, open_workbook, read_grid
from simcore.inputs.tables import Reading, read_cards
from simcore.inputs.text_files import encoded_like, text_in
from simcore.inputs.values import shown

Cells = Mapping[tuple[str, str], Any]  # by a card's name and a column
Edits = dict[int, dict[int, Any]]  # by row number and column index


def edited_table(rules: RuleSet, table_key: str, cells: Cells) -> tuple[str, bytes]:
    """The name of a table's file, and its content with only these cells changed. Nothing is written."""
    return next(iter(edited_tables(rules, {table_key: cells}).items()))


def edited_tables(rules: RuleSet, cells: Mapping[str, Cells]) -> dict[str, bytes]:
    """The same for several tables, by file name. Tables that share a workbook come back as one file."""
    contents = edited_files(rules, cells, {})
    files = {path.name: content for path, content in contents.items()}
    if len(files) < len(contents):
        raise InputError(f"Two of {', '.join(map(str, contents))} have the same name. Rename one.")
    return files


def edited_files(
    rules: RuleSet, cells: Mapping[str, Cells], begun: Mapping[Path, bytes]
) -> dict[Path, bytes]:
    """By path, going on from the content of any file that is `begun`."""
    contents = dict(begun)
    for key, changes in cells.items():
        spec = find_key(rules.game, key)
        if not isinstance(spec, TableSpec):
            raise InputError(f"{shown(key)} is not one of the tables of {rules.game.title}.")
        table = rules.tables[spec.key]
        path = table.path or Path(f"{spec.key}.csv")
        if path not in contents:
            from_file = table.path is not None
            contents[path] = read_bytes(path, MOST_WORKBOOK_BYTES) if from_file else as_csv(spec, table.cards)
        wanted = Changes(rules.game)
        wanted.add({f"{spec.key}.{name}.{column}": value for (name, column), value in changes.items()})
        if wanted.problems:
            raise InputError(*wanted.problems)
        contents[path] = _edited(spec, path, table.sheet, contents[path], wanted.cells.get(spec.key, []))
    return contents


def rehearse(rules: RuleSet, cells: Sequence[Cell]) -> None:
    """Refuse now what could not be changed later. Each cell gets its own value, and nothing is saved."""
    for spec in rules.game.tables:
        table, own = rules.tables[spec.key], [cell for cell in cells if cell.spec.key == spec.key]
        if not own or table.path is None:
            continue
        content = read_bytes(table.path, MOST_WORKBOOK_BYTES)
        reading = read_cards(spec, grid_in(spec, table.path, content, table.sheet))
        edits: Edits = {}
        for cell in own:
            with suppress(InputError):  # a card that the file doesn't have
                for row, column in _places(reading, cell):
                    if column in reading.places:
                        value = columns_of(spec).value(column, reading.cells(row).get(column))
                        edits.setdefault(row, {})[reading.places[column]] = _plain(value)
        _rewritten(reading, content, edits, tuple(reading.cards.values()))


def as_rows(spec: TableSpec, cards: Sequence[Any], more: Sequence[Column] = ()) -> list[list[Any]]:
    """The bundled table's header, and a row for each card. What a card left to its default stays empty."""
    columns = columns_of(spec)
    rows = [columns.cells(card, given_only=True) for card in cards]
    usual = read_cards(spec, read_grid(spec, spec.bundled)).places
    header = list(dict.fromkeys([*usual, *(column for row in rows for column in row), *more]))
    return [list(map(str, header)), *([_plain(row.get(column)) for column in header] for row in rows)]


def as_csv(spec: TableSpec, cards: Sequence[Any]) -> bytes:
    return csv_bytes(as_rows(spec, cards))


def csv_bytes(rows: Iterable[Iterable[Any]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([map(_csv_text, row) for row in rows])
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles accents


def _edited(
    spec: TableSpec, path: Path, sheet: str | None, content: bytes, changes: list[tuple[Cell, Change]]
) -> bytes:
    before = read_cards(spec, grid_in(spec, path, content, sheet))
    if before.problems:
        raise InputError(*before.problems)
    wanted = changed_cells(spec, CardTable(tuple(before.cards.values())), changes)
    edits = _edits(before, changes)
    if not edits:
        return content
    content, after = _rewritten(before, content, edits, wanted.cards)
    _warn_of_formulas(after)
    return content


def _rewritten(
    before: Reading, content: bytes, edits: Edits, wanted: tuple[Any, ...]
) -> tuple[bytes, Reading]:
    spec, grid = before.spec, before.grid
    content = (_edit_text if grid.sheet is None else _edit_book)(before, content, edits)
    after = read_cards(spec, grid_in(spec, grid.path, content, grid.sheet))
    if after.problems or tuple(after.cards.values()) != wanted:
        raise InputError(
            f"{before.grid.label} would not read back right with these cells changed. "
            "Clear the formats of its table, or save the table as CSV."
        )
    return content, after


def _edit_book(reading: Reading, content: bytes, edits: Edits) -> bytes:
    # Imported only now, as their libraries are slow to import.
    from simcore.inputs.opendocument import OpenDocument
    from simcore.inputs.opendocument_edits import edit_opendocument
    from simcore.inputs.workbook_edits import edit_workbook

    book = open_workbook(reading.grid.path, content)
    assert book is not None
    if isinstance(book, OpenDocument):
        return edit_opendocument(book, reading.grid, edits)
    return edit_workbook(book, reading.grid, edits)


def _warn_of_formulas(reading: Reading) -> None:
    """A formula keeps its saved result here, so one that depends on a changed cell changes a card later."""
    calculated = {column - 1 for row, column in reading.grid.formulas if row in reading.cards}
    if columns := [str(column) for column, index in reading.places.items() if index in calculated]:
        logging.getLogger("simcore").warning(
            "%s has formulas under %s. If they depend on a changed cell, the cards will change when the new "
            "copy is recalculated: open it, recalculate, save it and measure it again.",
            reading.grid.label,
            ", ".join(columns),
        )


def _edits(reading: Reading, changes: list[tuple[Cell, Change]]) -> Edits:
    typed = columns_of(reading.spec).value
    wanted = {
        place: typed(cell.column, change.value)
        for cell, change in changes
        for place in _places(reading, cell)
    }
    edits: Edits = {}
    places, width = dict(reading.places), max(map(len, reading.grid.rows.values()))
    for (row, column), value in wanted.items():
        if value == typed(column, reading.cells(row).get(column)):
            continue
        if column not in places:
            places[column], width = width, width + 1
            edits.setdefault(reading.header, {})[places[column]] = str(column)
        edits.setdefault(row, {})[places[column]] = _plain(value)
    return edits


def _places(reading: Reading, cell: Cell) -> Iterator[tuple[int, Column]]:
    """Its row and its column in the file, for each card that it names."""
    numbers, typed = list(reading.cards), columns_of(reading.spec).value
    for index in find_rows(reading.spec.key, list(reading.cards.values()), cell.name):
        filled = [
            each for each, value in reading.cells(numbers[index]).items() if typed(each, value) is not None
        ]
        yield numbers[index], _in_file(cell.column, filled)


def _in_file(column: Column, filled: list[Column]) -> Column:
    """A card's second effect is in the second group of columns that its row fills."""
    groups = sorted({0, *(each.group for each in filled)})
    beyond = column.group - len(groups) + 1
    return Column(column.base, groups[-1] + beyond if beyond > 0 else groups[column.group])


def _edit_text(reading: Reading, content: bytes, edits: Edits) -> bytes:
    old = text_in(reading.grid.path, content)
    text = str(old)
    separator = find_separator(text, columns_of(reading.spec).fit)
    width = max(edits.get(reading.header, [-1])) + 1  # 0 unless a column is added
    pieces, done = [], 0
    for number, fields in records(text, separator):
        edit = edits.get(number, {})
        for index, field in enumerate(fields):
            if index in edit:
                pieces += [text[done : field.start], _field_text(edit[index], separator, field)]
                done = field.end
        end = max([width, *(index + 1 for index in edit)]) if number >= reading.header else 0
        pieces.append(text[done : fields[-1].end])
        pieces += [separator + _field_text(edit.get(index), separator) for index in range(len(fields), end)]
        done = fields[-1].end
    try:
        return encoded_like(old, "".join([*pieces, text[done:]]))
    except UnicodeEncodeError as error:
        letter = shown(error.object[error.start])
        raise InputError(f"{reading.grid.label} can't hold {letter}. Save it as CSV UTF-8.") from None


def _field_text(value: Any, separator: str, old: Field | None = None) -> str:
    text = _csv_text(value)
    if (old and old.quoted) or separator in text or '"' in text:
        return '"' + text.replace('"', '""') + '"'
    if old and isinstance(old.value, str) and old.value.strip():
        return old.value.replace(old.value.strip(), text, 1)  # with the spaces that line it up
    return text


def _plain(value: Any) -> Any:
    return ("yes" if value else "no") if isinstance(value, bool) else value


def _csv_text(value: Any) -> str:
    if isinstance(value, str) and re.match("[=+@-]", value):
        return f"'{value}"  # or a spreadsheet would run it as a formula
    return "" if value is None else str(value)
