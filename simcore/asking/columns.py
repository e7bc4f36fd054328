"""Lines of a log, spread into named columns by compiled code, which polars then takes without a copy."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Annotated, Any

import numpy as np
import polars as pl
import pyarrow as pa

from simcore.asking.recording import (
    FIRST_KIND,
    MOST_KINDS,
    kind_in,
    number_in,
    seat_in,
    size_of_line,
    turn_in,
)
from simcore.engine.records import Record, Row, window
from simcore.engine.shapes import I16, I32, U8, Ref, shape_of
from simcore.errors import InputError
from simcore.games.logs import NUMBERS, SHORT, Cell, Line

MOST_CELLS = 16  # of one kind of line
EMPTY = -(1 << 62)  # in a table of meanings
DENSE = 1 << 12  # numbers up to this are looked up by place, and others by search
OURS = {"game": pl.Int32, "turn": pl.Int16, "seat": pl.Int16}  # and `kind`


class Column(Record):
    """Where its values begin, counted in their own width, and where its bits of validity do."""

    width: int
    first: int
    bits: int


class Route(Record):
    number: int  # the subject, the target or the amount
    column: int
    tested: int  # the number that must equal `wanted`, or -1
    wanted: int
    first: int  # of its meanings
    dense: int  # so many stand by place, and then come `pairs` of a number and its meaning
    pairs: int
    is_plain: bool  # it has no meanings


class Kind(Record):
    is_kept: bool
    code: int
    count: int
    routes: Annotated[Row[Route], MOST_CELLS]


class Routes(Record):
    kinds: Annotated[Row[Kind], MOST_KINDS - FIRST_KIND]


def spread(
    words: Row[int],
    stops: Row[int],  # where each game's words end
    first_game: int,
    routes: Ref[Routes],
    meanings: Row[int],
    columns: Row[Column],
    ones: Row[U8],
    twos: Row[I16],
    fours: Row[I32],
    eights: Row[int],
) -> int:
    """Returns the rows. The last four are one zeroed buffer; if it is empty, the rows are only counted."""
    games, turns, seats, codes = columns[0].first, columns[1].first, columns[2].first, columns[3].first
    row = following = 0
    for game, stop in enumerate(stops):
        while following < stop:
            place, word = following, words[following]
            following += size_of_line(word)
            kind = routes.kinds[kind_in(word) - FIRST_KIND]
            if not kind.is_kept or len(ones) == 0:
                row += kind.is_kept
                continue
            fours[games + row], twos[turns + row] = first_game + game, turn_in(word)
            twos[seats + row], ones[codes + row] = seat_in(word), kind.code
            ones[columns[2].bits + (row >> 3)] |= (seat_in(word) >= 0) << (row & 7)
            for route in kind.routes[: kind.count]:
                value = _meaning(route, meanings, number_in(words, place, route.number))
                if value != EMPTY and (
                    route.tested < 0 or number_in(words, place, route.tested) == route.wanted
                ):
                    column = columns[route.column]
                    ones[column.bits + (row >> 3)] |= 1 << (row & 7)
                    if column.width == 1:
                        ones[column.first + row] = value
                    elif column.width == 2:
                        if not -(1 << 15) <= value < 1 << 15:
                            raise OverflowError(
                                "a number in the game's log is too large for its SHORT column"
                            )
                        twos[column.first + row] = value
                    else:
                        eights[column.first + row] = value
            row += 1
    return row


def _meaning(route: Route, meanings: Row[int], number: int) -> int:
    if 0 <= number < route.dense:
        return meanings[route.first + number]
    for pair in range(route.pairs):
        if meanings[route.first + route.dense + 2 * pair] == number:
            return meanings[route.first + route.dense + 2 * pair + 1]
    return number if route.is_plain else EMPTY


@cache
def _spread() -> Any:
    from simcore.engine.native.build import compiled  # numba is slow to import

    return compiled(spread)


class Columns:
    """`game`, `turn`, `seat`, `kind`, and all that these kinds of line fill. Only the `kept` get a row."""

    def __init__(self, lines: Mapping[int, Line], kept: Sequence[int] | None = None) -> None:
        cells = {kind: line.cells() for kind, line in lines.items()}
        values: dict[str, list[Any]] = {}
        for kind, own in cells.items():
            if not FIRST_KIND <= kind < MOST_KINDS or len(own) > MOST_CELLS:
                raise InputError(
                    f"The log's '{lines[kind].name}' needs a kind below 250, and 16 cells at most."
                )
            for _, cell in own:
                if cell.column in (*OURS, "kind"):
                    raise InputError(f"The log's '{lines[kind].name}' can't fill '{cell.column}'. Rename it.")
                values.setdefault(cell.column, []).extend(
                    [None] if cell.meanings is None else [0] if cell.meanings is SHORT else _of(cell).values()
                )
        types = {column: _type_of(own) for column, own in values.items()}
        self.schema = OURS | {"kind": enum_of([line.name for line in lines.values()])} | types
        self._stored = [
            pl.Series([], dtype=each).to_physical().to_numpy().dtype for each in self.schema.values()
        ]
        self._routes, self._kept = Routes(), [kind - FIRST_KIND for kind in (lines if kept is None else kept)]
        codes = {
            column: {name: code for code, name in enumerate(dtype.categories)}
            for column, dtype in self.schema.items()
            if isinstance(dtype, pl.Enum)
        }
        meanings = [0]
        for place in self._kept:
            entry, own = self._routes.kinds[place], cells[place + FIRST_KIND]
            entry.is_kept, entry.code, entry.count = (
                True,
                codes["kind"][lines[place + FIRST_KIND].name],
                len(own),
            )
            for route, (number, cell) in zip(entry.routes, own, strict=False):
                route.number, route.column = NUMBERS.index(number), list(self.schema).index(cell.column)
                route.tested, route.wanted = (
                    (NUMBERS.index(cell.when[0]), cell.when[1]) if cell.when else (-1, 0)
                )
                code = codes[cell.column].__getitem__ if cell.column in codes else int
                known = {key: code(each) for key, each in _of(cell).items()}
                dense = max((key + 1 for key in known if 0 <= key < DENSE), default=0)
                pairs = [each for pair in known.items() if not 0 <= pair[0] < DENSE for each in pair]
                route.first, route.dense, route.pairs = len(meanings), dense, len(pairs) // 2
                route.is_plain = cell.meanings is None or cell.meanings is SHORT
                meanings += [known.get(key, EMPTY) for key in range(dense)] + pairs
        self._meanings = np.array(meanings, np.int64)

    def read(self, words: Any, stops: Any, first_game: int) -> pl.DataFrame:
        def spread_over(columns: Any, memory: Any) -> int:
            given = _row(int, words), _row(int, stops), first_game, self._routes, _row(int, self._meanings)
            return int(
                _spread()(
                    *given, _row(Column, columns), *(_row(each, memory) for each in (U8, I16, I32, int))
                )
            )

        height = spread_over(np.zeros((4, 3), np.int64), np.zeros(0)) if len(words) and self._kept else 0
        room = -(-height // 512) * 512  # so that every part begins on a cache line
        widths = np.array([each.itemsize for each in self._stored])
        starts = (widths.cumsum() - widths) * room
        bits = widths.sum() * room + np.arange(len(widths)) * room // 8
        memory = np.zeros(bits[-1] + room // 8, np.uint8)
        if height:
            spread_over(np.column_stack([widths, starts // widths, bits]).astype(np.int64), memory)
        made = []
        for place, ((name, dtype), stored) in enumerate(zip(self.schema.items(), self._stored, strict=True)):
            valid = None if name in ("game", "turn", "kind") else pa.py_buffer(memory[bits[place] :])
            kind = pa.uint8() if dtype == pl.Boolean else pa.from_numpy_dtype(stored)
            column = pl.Series(
                name, pa.Array.from_buffers(kind, height, [valid, pa.py_buffer(memory[starts[place] :])])
            )
            if column.null_count() == height:  # naming takes as long when there is nothing to name
                made.append(pl.Series(name, [], dtype).clear(height))
            else:
                made.append(column.cat.to(dtype) if isinstance(dtype, pl.Enum) else column.cast(dtype))
        return pl.DataFrame(made)


def _row(item: Any, array: Any) -> Any:
    length = array.nbytes // shape_of(item).dtype.itemsize
    return window(shape_of(Row[item], length), array.ctypes.data, True, {0: array})


def _of(cell: Cell) -> Mapping[int, Any]:
    if cell.meanings is SHORT:
        return {}
    return cell.meanings if isinstance(cell.meanings, Mapping) else dict(enumerate(cell.meanings or ()))


def _type_of(meanings: list[Any]) -> Any:
    kinds = set(map(type, meanings))
    if str in kinds or not kinds:
        return enum_of(meanings)
    if kinds == {bool}:
        return pl.Boolean
    return pl.Int16 if kinds == {int} and max(map(abs, meanings)) < 1 << 15 else pl.Int64


def enum_of(names: Sequence[str]) -> pl.Enum:
    return pl.Enum(list(dict.fromkeys(names)))
