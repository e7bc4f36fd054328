"""A table's columns, worked out from its Card class: the way between a row's cells and a card."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple, get_args

from pydantic import BaseModel, ValidationError
from pydantic.fields import FieldInfo

from simcore.errors import nearest
from simcore.games.schema import CellError, TableSpec
from simcore.inputs.values import closest, convert, explain, fold, is_dash, kind_of

OWN = "_"  # ends the base of a repeated column that the card has too
USUAL = {
    **dict.fromkeys(
        ("title", "card", "card name", "card title", "carta", "título", "nombre de carta"), "name"
    ),
    **dict.fromkeys(("qty", "count", "quantity", "card count", "number of copies", "unidades"), "copies"),
    **dict.fromkeys(("price", "precio"), "cost"),
    **dict.fromkeys(("vp", "vps", "victory points", "pv", "puntos de victoria"), "points"),
}
_ORDINALS = {
    "second": 2,
    "2nd": 2,
    "segundo": 2,
    "segunda": 2,
    "third": 3,
    "3rd": 3,
    "tercer": 3,
    "tercera": 3,
}
_PARTS = {"type": "", "kind": "", "num": "amount", "number": "amount", "value": "amount"}  # as in effect2_num


class Column(NamedTuple):
    base: str
    group: int = 0  # from 1 for a repeated column

    def __str__(self) -> str:
        numbered = self.group > 1 or self.base.endswith(OWN)
        return f"{self.base.removesuffix(OWN)}_{self.group}" if numbered else self.base


NAME = Column("name")


class RowError(Exception):
    """What is wrong with a row: sentences, each with its column if it has one."""

    def __init__(self, faults: list[tuple[Column | None, str]]) -> None:
        self.faults = faults


class Columns:
    def __init__(self, spec: TableSpec) -> None:
        self.spec = spec
        self.single = _fields(spec.card, but=spec.repeated)
        self.repeated: dict[str, FieldInfo] = {}
        if spec.repeated:
            fields = _fields(get_args(spec.card.model_fields[spec.repeated].annotation)[0])
            self.repeated = {self._in_group(base): field for base, field in fields.items()}
        self.fields = self.single | self.repeated
        self.kinds = {
            base: replace(
                kind_of(field.annotation), advice=spec.advice.get(base, ""), joins=base in spec.joined
            )
            for base, field in self.fields.items()
        }
        self.words = {fold(other): word for other, word in spec.words.items()}
        self._spellings = {fold(other): base for other, base in spec.headers.items() if base in self.kinds}
        self._spellings |= {fold(base): base for base in self.kinds if not base.endswith(OWN)}
        self._usual = {
            fold(other): base for other, base in (USUAL | dict(spec.usual)).items() if base in self.kinds
        }
        self.doubtful = {fold(other): Column(base) for other, base in spec.doubtful.items()}

    def _in_group(self, base: str) -> str:
        return base + OWN if base in self.single else base

    def find(self, header: Any) -> Column | None:
        spelling = spelling_of(header)
        if base := self._spellings.get(spelling):
            return Column(base, int(base in self.repeated))
        stem, number = _numbered(spelling)
        base = self._in_group(self._spellings.get(stem, ""))
        return Column(base, number) if base in self.repeated and number else None

    def usual(self, header: Any) -> Column | None:
        """The column that designers mean by a header which is not its own name."""
        spelling = spelling_of(header).rstrip(".")
        if base := self._usual.get(spelling):
            return Column(base, int(base in self.repeated))
        for word, number in _ORDINALS.items():
            if spelling.startswith(word):
                return self.find(f"{spelling.removeprefix(word)}{number}")
        stem, number = _numbered(spelling)
        return self.find(f"{self._usual[stem]}{number}") if stem in self._usual else None

    def fit(self, row: Sequence[Any], *, usual: bool = True) -> int:
        """How many of our columns a row would name if it were the header."""
        return len({self.find(cell) or (self.usual(cell) if usual else None) for cell in row} - {None})

    def look_alike(self, header: str) -> Column | None:
        """The column that an unknown header may be a misspelling of."""
        if column := self.usual(header):
            return column
        if inner := re.fullmatch(r"(\D+)([0-9])(\D+)", fold(header)):
            lead, digit, part = inner.groups()
            if self.find(lead + digit) and (column := self.find((_PARTS.get(part, part) or lead) + digit)):
                return column
        stem, number = _numbered(fold(header))
        spelling = closest(re.sub(r"\(.*\)$", "", stem), self._spellings, 0.75)
        if spelling is None:
            return None
        base = self._spellings[spelling]
        base = self._in_group(base) if number and self._in_group(base) in self.repeated else base
        return Column(base, max(number, 1) if base in self.repeated else 0)

    def hint(self, header: str) -> str:
        meant = self.look_alike(header)
        return f"Did you mean '{meant}'?" if meant else nearest(header, self._spellings.values())

    def value(self, column: Column, cell: Any) -> Any:
        """None for an empty cell or a dash. Raises ValueError."""
        kind = self.kinds[column.base]
        if is_dash(cell) and column != NAME and kind.base is not bool:
            return None
        return convert(cell, kind, self.words)

    def card(self, cells: Mapping[Column, Any]) -> Any:
        """The card with these cells, as typed. Raises RowError."""
        data: dict[str, Any] = {}
        groups: dict[int, dict[str, Any]] = {}
        faults: list[tuple[Column | None, str]] = []
        for column, typed in cells.items():
            try:
                value = self.value(column, typed)
            except ValueError as error:
                faults.append((column, str(error)))
                continue
            if value is not None:
                place = groups.setdefault(column.group, {}) if column.group else data
                place[column.base.removesuffix(OWN)] = value
        if faults:
            raise RowError(faults)
        numbers = sorted(groups)
        if self.spec.repeated:
            data[self.spec.repeated] = tuple(groups[number] for number in numbers)
        try:
            return self.spec.card.model_validate(data)
        except ValidationError as error:
            details = [each for each in error.errors() if each["type"] != "default_factory_not_called"]
            raise RowError([(self._blamed(each, numbers), explain(each)) for each in details]) from None

    def cells(self, card: Any, *, given_only: bool = False) -> dict[Column, Any]:
        """A card's cells. `given_only` leaves out defaults, so that derived ones are derived afresh."""
        data = card.model_dump(mode="json", by_alias=True, exclude_unset=given_only)
        groups = data.pop(self.spec.repeated, ())
        cells = {Column(base): value for base, value in data.items() if base in self.single}
        for number, group in enumerate(groups, 1):
            cells |= {Column(self._in_group(base), number): value for base, value in group.items()}
        return cells

    def _blamed(self, error: Mapping[str, Any], numbers: list[int]) -> Column | None:
        cause, path = error.get("ctx", {}).get("error"), error["loc"]
        names = [cause.column] if isinstance(cause, CellError) else reversed(path)
        column = next(filter(None, map(self.find, names)), None)
        if len(path) > 1 and path[0] == self.spec.repeated and isinstance(path[1], int):
            base = self._in_group(column.base) if column else next(iter(self.repeated))
            return Column(base, numbers[path[1]])
        if column and 0 < column.group <= len(numbers):
            return Column(column.base, numbers[column.group - 1])
        return column


columns_of = cache(Columns)


def spelling_of(header: Any) -> str:
    return fold(header).strip(":*?¿") if isinstance(header, str) and len(header) <= 100 else ""


def _fields(model: type[BaseModel], but: str | None = None) -> dict[str, FieldInfo]:
    return {field.alias or name: field for name, field in model.model_fields.items() if name != but}


def _numbered(spelling: str) -> tuple[str, int]:
    found = re.fullmatch(r"(.+?)[#(]?([0-9]{1,3})\)?", spelling[:100])
    return (found[1], int(found[2])) if found else (spelling, 0)
