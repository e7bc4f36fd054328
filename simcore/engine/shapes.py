"""How records lie in memory, worked out from type annotations. Python and compiled code share these."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Annotated, Any, TypeAlias, TypeVar, get_args, get_origin

import numpy as np

T = TypeVar("T")


class _Named:
    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(repr(self).encode()).hexdigest()[:12]


@dataclass(frozen=True)
class Scalar(_Named):
    code: str  # NumPy's

    @cached_property
    def dtype(self) -> np.dtype[Any]:
        return np.dtype(self.code)


@dataclass(frozen=True)
class Array(_Named):
    item: "Shape"
    length: int

    @cached_property
    def dtype(self) -> np.dtype[Any]:
        return np.dtype((self.item.dtype, (self.length,)))


@dataclass(frozen=True)
class Struct(_Named):
    name: str
    members: tuple[tuple[str, "Shape"], ...]

    @cached_property
    def dtype(self) -> np.dtype[Any]:
        return np.dtype([(name, shape.dtype) for name, shape in self.members], align=True)

    @cached_property
    def fields(self) -> dict[str, tuple[int, "Shape"]]:
        """Each field's offset and shape."""
        places: Any = self.dtype.fields or {}
        return {name: (places[name][1], shape) for name, shape in self.members}


@dataclass(frozen=True)
class Pointer(_Named):
    target: "Shape"
    writable: bool
    dtype = np.dtype("u8")


@dataclass(frozen=True)
class Code(_Named):
    """The address of a compiled function."""

    arguments: tuple["Shape", ...]
    result: "Shape | None"
    dtype = np.dtype("u8")


Shape: TypeAlias = Scalar | Array | Struct | Pointer | Code

# However narrow a field is, it reads as a 64-bit signed integer: 0 - 1 is always -1.
U8 = Annotated[int, Scalar("u1")]
I8 = Annotated[int, Scalar("i1")]
U16 = Annotated[int, Scalar("u2")]
I16 = Annotated[int, Scalar("i2")]
I32 = Annotated[int, Scalar("i4")]
Bits = Annotated[int, Scalar("u8")]  # a set of up to 64 members
Ref = Annotated[T, "read-only"]  # a field that points to a record, or a read-only argument
MutableRef = Annotated[T, "writable"]

_PLAIN = {int: Scalar("i8"), float: Scalar("f8"), bool: Scalar("?")}


def shape_of(hint: Any, length: int = 0) -> Shape:
    """The shape that an annotation stands for."""
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Annotated:
        inner, note = arguments[:2]
        if isinstance(note, Scalar):
            return note
        if isinstance(note, int):
            return shape_of(inner, note)
        return Pointer(shape_of(inner), writable=note == "writable")
    if origin is Callable:
        result = None if arguments[1] in (None, type(None)) else shape_of(arguments[1])
        return Code(tuple(shape_of(argument) for argument in arguments[0]), result)
    if origin is not None:
        return Array(shape_of(arguments[0]), length)
    if hint in _PLAIN:
        return _PLAIN[hint]
    shape = getattr(hint, "_shape", None)
    if not isinstance(shape, Struct):
        raise TypeError(f"{hint!r} can't be in a record: use int, float, bool, a Record or a Row")
    return shape


@cache
def references(shape: Shape) -> list[tuple[int, Pointer | Code]]:
    """Every address in it, with its offset."""
    if isinstance(shape, Struct):
        return [(start + at, each) for start, part in shape.fields.values() for at, each in references(part)]
    if isinstance(shape, Array):
        size = shape.item.dtype.itemsize
        return [(n * size + at, each) for at, each in references(shape.item) for n in range(shape.length)]
    return [] if isinstance(shape, Scalar) else [(0, shape)]
