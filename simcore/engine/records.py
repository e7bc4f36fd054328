"""Records: NumPy structured records with named fields, which read the same in Python and compiled.

    class Species(Record):
        population: U8
        traits: Annotated[Row[U8], 16]

`Species()` is a zeroed record. A field that is a record or a row is a window on its parent, never a copy.
`copy` and `pickle` give one that is writable and shares nothing, not even what its references point to.
"""

import copy
import ctypes
import operator
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar, get_type_hints, overload

import numpy as np

from simcore.engine.shapes import Array, Code, Pointer, Scalar, Shape, Struct, references, shape_of

T = TypeVar("T")
R = TypeVar("R", bound="Record")
W = TypeVar("W", bound="_Window")

_C_TYPES: dict[str, Any] = {
    code: np.ctypeslib.as_ctypes_type(np.dtype(code))
    for code in ("u1", "i1", "u2", "i2", "i4", "i8", "u8", "f8", "?")
}
OWN_CLASSES: dict[str, type["Record"]] = {}  # by shape: those that keep their operators as a field


class _Window:
    """A place in memory. `_kept` holds that memory alive, and whatever it points to."""

    _shape: Any
    _address: int
    _writable: bool
    _kept: dict[int, Any]

    def _open(self, shape: Struct | Array, address: int, writable: bool, kept: dict[int, Any]) -> None:
        vars(self).update(_shape=shape, _address=address, _writable=writable, _kept=kept)

    def _allocate(self, shape: Struct | Array) -> None:
        # Spare cache lines on both sides keep two threads' records from slowing each other.
        memory = np.zeros(shape.dtype.itemsize + 256, np.uint8)
        address = (memory.ctypes.data + 128) // 64 * 64
        self._open(shape, address, True, {address: memory})

    def _read(self, shape: Shape, address: int) -> Any:
        if isinstance(shape, Scalar):
            return _C_TYPES[shape.code].from_address(address).value
        if isinstance(shape, Struct | Array):
            return window(shape, address, self._writable, self._kept)
        target = ctypes.c_uint64.from_address(address).value
        if isinstance(shape, Code):
            return target
        if not target:
            raise ValueError("this reference points to nothing yet")
        return window(shape.target, target, self._writable and shape.writable, self._kept)

    def _write(self, shape: Shape, address: int, value: Any) -> None:
        self._need_writable()
        if isinstance(shape, Scalar):
            cell = _C_TYPES[shape.code].from_address(address)
            cell.value = value
            if shape.dtype.itemsize < 8 and cell.value != value:
                raise OverflowError(f"{value} does not fit in its field")
        elif isinstance(shape, Pointer | Code):
            ctypes.c_uint64.from_address(address).value = value._address
            self._kept.setdefault(value._address, value)  # the first may be the memory's only owner
        else:
            raise TypeError("a record or row can't be assigned: use copy_record")

    def _need_writable(self) -> None:
        if not self._writable:
            raise TypeError("this is read-only: a strategy can't change the game")

    def __getstate__(self) -> tuple[bytes, dict[int, Any]]:
        """Its bytes without addresses, and what those point to, by offset."""
        content, targets = bytearray(to_bytes(self)), {}
        for offset, shape in references(self._shape):
            if address := int.from_bytes(content[offset : offset + 8], sys.byteorder):
                if isinstance(shape, Code):
                    raise TypeError("a record that holds compiled code can't be copied")
                known = self._kept.get(address)  # it may have more fields than the reference declares
                whole = isinstance(known, _Window) and size_of(known) >= shape.target.dtype.itemsize
                targets[offset] = known if whole else self._read(shape, self._address + offset)
                content[offset : offset + 8] = bytes(8)
        return bytes(content), targets

    def __setstate__(self, state: tuple[bytes, dict[int, Any]]) -> None:
        ctypes.memmove(self._address, state[0], size_of(self))
        for offset, target in state[1].items():
            self._write(Pointer(target._shape, True), self._address + offset, target)

    def __reduce__(self) -> tuple[Any, ...]:
        kind = type(self)
        if getattr(sys.modules.get(kind.__module__), kind.__name__, None) is not kind:
            kind = Record  # pickle couldn't find a class from a strategy's file again
        return _blank, (kind, self._shape), self.__getstate__()

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        twin = memo[id(self)] = _blank(type(self), self._shape)
        twin.__setstate__(copy.deepcopy(self.__getstate__(), memo))
        return twin

    def __copy__(self) -> Self:
        return copy.deepcopy(self)


def _blank(kind: type[W], shape: Struct | Array) -> W:
    if kind not in (Record, Row) and kind._shape != shape:
        raise TypeError(f"this {kind.__name__} was saved when its fields were different: make it afresh")
    blank = object.__new__(kind)
    blank._allocate(shape)
    return blank


class Record(_Window):
    """Subclass this and annotate the fields. A subclass's fields follow its parent's."""

    _shape: Struct = Struct("Record", ())

    def __init_subclass__(cls) -> None:
        hints = get_type_hints(cls, include_extras=True)
        members = tuple((name, shape_of(hint)) for name, hint in hints.items() if not name.startswith("_"))
        cls._shape = Struct(cls.__name__, members)

    def __init__(self) -> None:
        self._allocate(self._shape)

    def _field(self, name: str) -> tuple[Shape, int]:
        try:
            offset, shape = self._shape.fields[name]
        except KeyError:
            known = ", ".join(self._shape.fields)
            raise AttributeError(f"{self._shape.name} has no '{name}'. It has: {known}") from None
        return shape, self._address + offset

    if not TYPE_CHECKING:  # so that mypy still reports a misspelt field

        def __getattr__(self, name: str) -> Any:
            return self._read(*self._field(name))

        def __setattr__(self, name: str, value: Any) -> None:
            self._write(*self._field(name), value)

    def __dir__(self) -> list[str]:
        return list(self._shape.fields)

    def __repr__(self) -> str:
        shown = (
            f"{name}={getattr(self, name) if isinstance(shape, Scalar) else '...'}"
            for name, shape in self._shape.members
        )
        return f"{self._shape.name}({', '.join(shown)})"


class Row(_Window, Generic[T]):
    """A row of numbers or records. It has `len`, `for`, `in`, indices and slices without a step.

    Negative indices count from the end only in read-only rows, so that the rules needn't pay for them.
    """

    _shape: Array

    def __init__(self, item: Any, length: int) -> None:
        self._allocate(Array(shape_of(item), length))

    def __len__(self) -> int:
        return self._shape.length

    def _place(self, index: int) -> tuple[Shape, int]:
        place = operator.index(index)
        if place < 0 and not self._writable:
            place += len(self)
        if not 0 <= place < len(self):
            raise IndexError(f"index {index} is out of range for a row of {len(self)}")
        return self._shape.item, self._address + place * self._shape.item.dtype.itemsize

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> "Row[T]": ...
    def __getitem__(self, index: int | slice) -> Any:
        if not isinstance(index, slice):
            return self._read(*self._place(index))
        start, stop = index.start or 0, len(self) if index.stop is None else index.stop
        if index.step is not None or not 0 <= start <= stop <= len(self):
            raise IndexError(f"{start}:{stop} is out of range for a row of {len(self)}")
        item = self._shape.item
        return self._read(Array(item, stop - start), self._address + start * item.dtype.itemsize)

    def __setitem__(self, index: int, value: T) -> None:
        self._write(*self._place(index), value)

    def __iter__(self) -> Iterator[T]:
        return (self[index] for index in range(len(self)))

    def __repr__(self) -> str:
        return repr(list(self))


def window(shape: Shape, address: int, writable: bool, kept: dict[int, Any]) -> Any:
    """A record or row over memory that exists already."""
    assert isinstance(shape, Struct | Array)
    opened: _Window = object.__new__(
        OWN_CLASSES.get(shape.digest, Record) if isinstance(shape, Struct) else Row
    )
    opened._open(shape, address, writable, kept)
    return opened


def record_class(name: str, fields: dict[str, Any]) -> type[Record]:
    """A record class whose fields are known only at run time."""
    return type(name, (Record,), {"__annotations__": fields})


def size_of(value: _Window | type[Record]) -> int:
    return value._shape.dtype.itemsize


def to_bytes(value: _Window) -> bytes:
    return ctypes.string_at(value._address, size_of(value))


def from_bytes(kind: type[R], content: bytes) -> R:
    record = kind()
    ctypes.memmove(record._address, content, min(len(content), size_of(kind)))
    return record


def to_numpy(row: Row[Any]) -> np.ndarray[Any, Any]:
    """The row's own memory as a NumPy array, good for as long as the row is."""
    memory = (ctypes.c_uint8 * size_of(row)).from_address(row._address)
    return np.frombuffer(memoryview(memory), row._shape.item.dtype)
