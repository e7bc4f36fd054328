"""Changes to a rule set: sorted into settings, table files and cells, and then applied."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import ValidationError

from simcore.errors import InputError, nearest
from simcore.games.contract import Game, RuleSet
from simcore.games.schema import CardTable, CellError, TableSpec
from simcore.inputs.columns import Column, RowError, columns_of
from simcore.inputs.grid import source_label
from simcore.inputs.keys import Key, keys_of, with_values
from simcore.inputs.sources import split_source
from simcore.inputs.tables import bundled_table, read_table
from simcore.inputs.values import convert, explain, fold, is_empty, shown, tidy

Given = Mapping[str, Any] | Iterable[str]
EVERY_ROW = "*"


class Change(NamedTuple):
    key: str
    value: Any
    file: Path | None = None  # the rule file that holds it

    @property
    def place(self) -> str:
        return f"{self.file}, {self.key}" if self.file else f"Setting {self.key}"


class Cell(NamedTuple):
    spec: TableSpec
    name: str
    column: Column


@dataclass
class Changes:
    game: Game
    settings: dict[tuple[str, ...], Change] = field(default_factory=dict)
    files: dict[str, Change] = field(default_factory=dict)
    cells: dict[str, list[tuple[Cell, Change]]] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)

    def add(self, given: Given, file: Path | None = None) -> None:
        for key, value in self.pairs(given):
            change = Change(key, value, file)
            try:
                target = find_key(self.game, key)
            except InputError as error:
                self.problems.append(f"{file}: {error}" if file else str(error))
                continue
            if isinstance(target, Cell):
                self.cells.setdefault(target.spec.key, []).append((target, change))
            elif isinstance(target, TableSpec):
                self.files[target.key] = change
            else:
                try:
                    self.settings[target.path] = change._replace(value=convert(value, target.kind))
                except ValueError as error:
                    self.problems.append(f"{change.place}: {error}")

    def pairs(self, given: Given) -> Iterator[tuple[str, Any]]:
        if isinstance(given, Mapping):
            yield from flattened(given)
            return
        for text in [given] if isinstance(given, str) else given:
            if isinstance(text, str) and "=" in text:
                yield split_change(self.game, text)
            else:
                self.problems.append(f"{shown(text)} gives no value. Write a change as KEY=VALUE.")

    def applied_to(self, rules: RuleSet) -> RuleSet:
        """Raises InputError with every problem."""
        settings, tables, warnings = rules.settings, dict(rules.tables), list(rules.warnings)
        problems = list(self.problems)
        if self.settings:
            try:
                settings = changed_settings(self.game, settings, self.settings)
            except InputError as error:
                problems += error.problems
        for spec in self.game.tables:
            try:
                if spec.key in self.files:
                    source = source_of(spec, self.files[spec.key])
                    tables[spec.key], fresh = read_table(spec, *source) if source else (CardTable(()), [])
                    warnings = _not_about(rules.tables[spec.key], warnings) + fresh
                if self.cells.get(spec.key):
                    tables[spec.key] = changed_cells(spec, tables[spec.key], self.cells[spec.key])
            except InputError as error:
                problems += error.problems
        if problems:
            raise InputError(*dict.fromkeys(problems))
        return RuleSet(self.game, settings, tables, tuple(warnings))


def _not_about(table: CardTable, warnings: list[str]) -> list[str]:
    if table.path is None:
        return warnings
    label = source_label(Path(table.path.name), table.sheet)
    return [each for each in warnings if f"{label}, row" not in each and f"{label}:" not in each]


def flattened(nested: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in nested.items():
        if isinstance(value, Mapping):
            yield from flattened(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", value


def split_change(game: Game, text: str) -> tuple[str, str]:
    """KEY and VALUE. Both a card's name and a value may hold `=`, so split after the first whole key."""
    parts = text.split("=", 20)
    count = next((count for count in range(1, len(parts)) if _target(game, "=".join(parts[:count]))), 1)
    return "=".join(parts[:count]).strip(), "=".join(parts[count:]).strip()


def find_key(game: Game, key: str) -> Key | TableSpec | Cell:
    if target := _target(game, key):
        return target
    spec, rest = _table_of(game, key)
    if spec and "." in rest:
        column = rest.rpartition(".")[2]
        raise InputError(f"The {spec.key} have no column {shown(column)}. {columns_of(spec).hint(column)}")
    if spec:
        raise InputError(f"{shown(key)} names no cell. Write {spec.key}.NAME.COLUMN.")
    names = [*map(str, keys_of(game.settings).values()), *(spec.key for spec in game.tables)]
    if inside := [name for name in names if fold(name).startswith(f"{fold(key)}.")]:
        raise InputError(f"{shown(key)} is a group of rules. Name one of them, such as {inside[0]}.")
    if key.count(".") > 1:
        last = key.rpartition(".")[2]
        names += [f"{spec.key}.{rest}" for spec in game.tables if columns_of(spec).find(last)]
        names = [name for name in names if fold(name.rpartition(".")[2]) == fold(last)] or names
    raise InputError(f"{game.title} has no rule {shown(key)}. {nearest(key, names)}")


def _table_of(game: Game, key: str) -> tuple[TableSpec | None, str]:
    first, _, rest = key.partition(".")
    return next((spec for spec in game.tables if fold(spec.key) == fold(first)), None), rest


def _target(game: Game, key: str) -> Key | TableSpec | Cell | None:
    if setting := keys_of(game.settings).get(fold(key)):
        return setting
    spec, rest = _table_of(game, key)
    if spec is None or "." not in key or fold(rest) == "file":
        return spec
    name, _, header = rest.rpartition(".")
    column = columns_of(spec).find(header)
    return Cell(spec, name, column) if name and column else None


def find_rows(key: str, cards: Sequence[Any], name: str) -> list[int]:
    """The index of the card that a name means, or of every card for `*`."""
    names = [card.name for card in cards]
    for simplify in (str, lambda text: tidy(text).casefold(), fold, _as_on_a_keyboard):
        wanted = simplify(name)
        rows = [row for row, each in enumerate(names) if simplify(each) == wanted]
        if len(rows) == 1:
            return rows
    if name.strip() == EVERY_ROW:
        return list(range(len(cards)))
    raise InputError(f"The {key} have no row named {shown(name)}. {nearest(name, names)}")


def _as_on_a_keyboard(name: str) -> str:
    """Spreadsheets curl quotation marks and lengthen hyphens as they are typed."""
    return fold(name.translate(str.maketrans("‘’“”–—", "''\"\"--")).strip("\"'"))


def changed_settings(game: Game, current: Any, changes: Mapping[tuple[str, ...], Change]) -> Any:
    values = {path: change.value for path, change in changes.items()}
    try:
        return game.settings.model_validate(with_values(current, values))
    except ValidationError as error:
        raise InputError(*(f"{_place(each, changes)}: {explain(each)}" for each in error.errors())) from None


def _place(error: Mapping[str, Any], changes: Mapping[tuple[str, ...], Change]) -> str:
    cause = error.get("ctx", {}).get("error")
    where = (*error["loc"], *(cause.column.split(".") if isinstance(cause, CellError) else ()))
    blamed = [change for path, change in changes.items() if path[: len(where)] == where[: len(path)]]
    blamed = blamed or list(changes.values())
    if len(blamed) > 3:  # a whole rule file
        return str(blamed[0].file or "The settings")
    return " and ".join(change.place for change in blamed)


def source_of(spec: TableSpec, change: Change) -> tuple[Path, str | None] | None:
    """The file and the sheet, or None for no cards."""
    source = change.value
    if source is None or (isinstance(source, str) and fold(source) == "none"):
        if not spec.optional:
            raise InputError(f"{change.place}: the game can't be played without {spec.key}. Name a file.")
        return None
    if not isinstance(source, str | PathLike) or is_empty(source):
        raise InputError(f"{change.place}: it needs a file's name{', or none' if spec.optional else ''}.")
    text = str(source).strip()
    # A rule file travels between systems, so either slash divides its folders.
    path, sheet = split_source(text.replace("\\", "/") if change.file else text)
    return change.file.parent / path if change.file else path, sheet


def changed_cells(spec: TableSpec, table: CardTable, changes: Sequence[tuple[Cell, Change]]) -> CardTable:
    columns, cards = columns_of(spec), list(table.cards)
    edits: dict[int, dict[Column, Change]] = {}
    problems = []
    for cell, change in changes:
        try:
            for row in find_rows(spec.key, cards, cell.name):
                edits.setdefault(row, {})[cell.column] = change
        except InputError as error:
            problems.append(f"{change.place}: {_only_bundled(spec, table, cell.name) or error}")
    for row, edit in edits.items():
        typed = {column: change.value for column, change in edit.items()}
        try:
            cards[row] = columns.card(columns.cells(cards[row], given_only=True) | typed)
        except RowError as error:
            for column, fault in error.faults:
                last = list(edit.values())[-1]
                other = f"{last.place}, in the {column or 'row'} of {shown(cards[row].name)}"
                problems.append(f"{edit[column].place if column in edit else other}: {fault}")
    names = [card.name.casefold() for card in cards]
    for row, edit in edits.items():
        if names.count(names[row]) > 1 and cards[row].name != table.cards[row].name:
            place = next(iter(edit.values())).place
            problems.append(f"{place}: two {spec.key} would be named {shown(cards[row].name)}. Rename one.")
    if problems:
        raise InputError(*dict.fromkeys(problems))
    return replace(table, cards=tuple(cards))


def _only_bundled(spec: TableSpec, table: CardTable, name: str) -> str:
    """What to do about an expansion's card, which a game plays even if the designer's table lacks it."""
    for card in bundled_table(spec).cards:
        if fold(card.name) == fold(name) and (expansion := getattr(card, "expansion", None)):
            return (
                f"{table.path.name if table.path else 'the table'} has no row named {shown(name)}, and only "
                f"its own rows can be changed. Give it an `expansion` column, and copy in all the rows of "
                f"{expansion} from the {spec.bundled.name} that `simcore init` writes."
            )
    return ""
