"""numba's types for records and rows.

Being read-only and being checked are part of a type, so every helper that gets the value inherits both.
"""

import operator
from typing import Any

from numba import TypingError, types
from numba.extending import models, register_model, type_callable

from simcore.engine.native.internals import SAFE_CONVERSION, attributes_of
from simcore.engine.shapes import Array, Code, Pointer, Scalar, Shape, Struct
from simcore.errors import nearest

READ_ONLY = "this is read-only: a strategy can't change the game"


class _WindowType(types.Type):
    def __init__(self, label: str, shape: Shape, writable: bool, checked: bool) -> None:
        self.shape, self.writable, self.checked = shape, writable, checked
        super().__init__(f"{label}_{shape.digest}{'' if writable else '_ro'}{'_checked' if checked else ''}")

    def unify(self, context: Any, other: Any) -> Any:
        if type(other) is type(self) and (other.shape, other.checked) == (self.shape, self.checked):
            return other if self.writable else self
        return None

    def can_convert_to(self, context: Any, other: Any) -> Any:
        return SAFE_CONVERSION if self.unify(context, other) is other else None

    def need_writable(self) -> None:
        if not self.writable:
            raise TypingError(READ_ONLY)


class RecordType(_WindowType):
    shape: Struct

    def __init__(self, shape: Struct, writable: bool, checked: bool) -> None:
        super().__init__(shape.name, shape, writable, checked)
        self.points_to = shape.dtype


class RowType(_WindowType, types.IterableType):
    """`shape` is that of one item. The length travels with the value, and folds away where it is fixed."""

    def __init__(self, shape: Shape, writable: bool, checked: bool) -> None:
        super().__init__("Row", shape, writable, checked)

    @property
    def item_type(self) -> Any:
        return type_of(self.shape, self.writable, self.checked)

    @property
    def iterator_type(self) -> "RowIterator":
        return RowIterator(self)


class RowIterator(types.SimpleIteratorType):
    def __init__(self, row: RowType) -> None:
        self.row = row
        super().__init__(f"iter_{row.name}", row.item_type)


class BitsIterator(types.SimpleIteratorType):
    def __init__(self) -> None:
        super().__init__("bits", types.int64)


class CodeType(types.Callable):
    """A function known only by its address. Whoever stores the address answers for its records' kinds."""

    def __init__(self, shape: Code) -> None:
        self.shape = shape
        super().__init__(f"Code_{shape.digest}")

    def get_call_type(self, context: Any, args: Any, kws: Any) -> Any:
        passed = [
            type_of(shape, True, False) if isinstance(shape, Scalar) else given
            for shape, given in zip(self.shape.arguments, args, strict=True)
        ]
        return type_of(self.shape.result, True, False)(*passed).replace(recvr=self)

    def get_call_signatures(self) -> tuple[tuple[Any, ...], bool]:
        return (), True

    def get_impl_key(self, sig: Any) -> Any:
        return CodeType


def type_of(shape: Shape | None, writable: bool, checked: bool) -> Any:
    """What reading a field of this shape gives."""
    match shape:
        case Scalar():
            return {"f8": types.float64, "?": types.boolean}.get(shape.code, types.int64)
        case Struct():
            return RecordType(shape, writable, checked)
        case Array():
            return RowType(shape.item, writable, checked)
        case Pointer():
            return type_of(shape.target, writable and shape.writable, checked)
        case Code():
            return CodeType(shape)
    return types.none


def stored_type(holder: _WindowType, shape: Shape, value: Any) -> Any:
    """The type that a value is stored as, or an error that says why it can't be."""
    holder.need_writable()
    if isinstance(shape, Pointer):
        if not (isinstance(value, RecordType) and value.shape == shape.target):
            raise TypingError("this field refers to another kind of record")
        if shape.writable:
            value.need_writable()
        return value
    if not isinstance(shape, Scalar):
        raise TypingError("a record or row can't be assigned: use copy_record")
    if isinstance(value, types.Float) and shape.code != "f8":
        raise TypingError("a fraction can't be stored in a whole-number field: use int()")
    return type_of(shape, True, False)


def field_of(record: RecordType, name: str) -> tuple[int, Shape]:
    fields = record.shape.fields
    if name not in fields:
        raise TypingError(f"{record.shape.name} has no '{name}'. {nearest(name, fields)}")
    return fields[name]


register_model(RecordType)(models.OpaqueModel)
register_model(CodeType)(models.OpaqueModel)


@register_model(RowType)
class _RowModel(models.StructModel):
    def __init__(self, manager: Any, row: RowType) -> None:
        super().__init__(manager, row, [("data", types.voidptr), ("length", types.int64)])


@register_model(RowIterator)
class _RowIteratorModel(models.StructModel):
    def __init__(self, manager: Any, iterator: RowIterator) -> None:
        members = [("row", iterator.row), ("index", types.EphemeralPointer(types.int64))]
        super().__init__(manager, iterator, members)


@register_model(BitsIterator)
class _BitsModel(models.StructModel):
    def __init__(self, manager: Any, iterator: BitsIterator) -> None:
        super().__init__(manager, iterator, [("left", types.EphemeralPointer(types.int64))])


attributes_of(RecordType, lambda of, name: type_of(field_of(of, name)[1], of.writable, of.checked))


@type_callable(operator.getitem)
def _get_item(typing: Any) -> Any:
    def signature(row: Any, index: Any) -> Any:
        if isinstance(row, RowType) and isinstance(index, types.Integer | types.Boolean):
            return row.item_type(row, types.int64)
        if isinstance(row, RowType) and isinstance(index, types.SliceType) and not index.has_step:
            return row(row, types.slice2_type)
        return None

    return signature


@type_callable(operator.setitem)
def _set_item(typing: Any) -> Any:
    def signature(row: Any, index: Any, value: Any) -> Any:
        if isinstance(row, RowType) and isinstance(index, types.Integer | types.Boolean):
            return types.none(row, types.int64, stored_type(row, row.shape, value))
        return None

    return signature


@type_callable(len)
def _length(typing: Any) -> Any:
    return lambda row: types.int64 if isinstance(row, RowType) else None
