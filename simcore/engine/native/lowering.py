"""The machine code for reading and writing records and rows."""

import operator
import sys
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import (
    NativeValue,
    lower_builtin,
    lower_cast,
    lower_getattr_generic,
    lower_setattr_generic,
    overload,
    unbox,
)

from simcore.engine.native.internals import alloca_once_value, call_address, fail_if, lower_next
from simcore.engine.native.types import (
    BitsIterator,
    CodeType,
    RecordType,
    RowIterator,
    RowType,
    field_of,
    stored_type,
)
from simcore.engine.shapes import Array, Code, Pointer, Scalar, Shape, Struct

INT = ir.IntType(64)
BYTES = ir.IntType(8).as_pointer()
OUT_OF_RANGE = "index out of range"


def both(builder: Any, pair: Any) -> tuple[Any, Any]:
    return builder.extract_value(pair, 0), builder.extract_value(pair, 1)


def bundle(builder: Any, *members: Any) -> Any:
    """The value of a row or an iterator, from the members of its model."""
    whole = ir.LiteralStructType([member.type for member in members])(ir.Undefined)
    for place, member in enumerate(members):
        whole = builder.insert_value(whole, member, place)
    return whole


def _item_address(builder: Any, row_type: RowType, data: Any, index: Any) -> Any:
    offset = builder.mul(index, INT(row_type.shape.dtype.itemsize), flags=["nsw"])
    return builder.gep(data, [offset], inbounds=True)


def _cell(builder: Any, shape: Shape, address: Any) -> Any:
    if not isinstance(shape, Scalar):
        return builder.bitcast(address, BYTES.as_pointer())
    stored = ir.DoubleType() if shape.code == "f8" else ir.IntType(8 * shape.dtype.itemsize)
    return builder.bitcast(address, stored.as_pointer())


def _tag(builder: Any, access: Any, label: str) -> Any:
    """Tell LLVM that accesses with different labels never overlap, so that it keeps them in registers."""
    module = builder.module
    node = module.add_metadata([label, module.add_metadata(["simcore"]), INT(0)])
    access.set_metadata("tbaa", module.add_metadata([node, node, INT(0)]))
    return access


def _read(context: Any, builder: Any, shape: Shape, address: Any, label: str, checked: bool) -> Any:
    if isinstance(shape, Struct):
        return address
    if isinstance(shape, Array):
        return bundle(builder, address, INT(shape.length))
    value = _tag(builder, builder.load(_cell(builder, shape, address)), label)
    if isinstance(shape, Pointer):  # so that LLVM may read through it before a branch
        size = INT(shape.target.dtype.itemsize)
        value.set_metadata("dereferenceable_or_null", builder.module.add_metadata([size]))
        if not checked:
            value.set_metadata("nonnull", builder.module.add_metadata([]))
    if isinstance(shape, Pointer | Code):
        if checked:
            unset = builder.icmp_unsigned("==", value, BYTES(None))
            fail_if(context, builder, unset, ValueError, "this points to nothing yet")
        return value
    if shape.code == "?":
        return builder.icmp_unsigned("!=", value, value.type(0))
    return value if shape.code == "f8" else _widen(builder, shape, value)


def _widen(builder: Any, shape: Scalar, value: Any) -> Any:
    return (builder.sext if shape.code.startswith("i") else builder.zext)(value, INT)


def _write(
    context: Any, builder: Any, shape: Shape, address: Any, label: str, checked: bool, value: Any
) -> None:
    cell = _cell(builder, shape, address)
    if isinstance(shape, Scalar) and shape.code == "?":
        value = builder.zext(value, ir.IntType(8))
    elif isinstance(shape, Scalar) and shape.dtype.itemsize < 8:
        whole, value = value, builder.trunc(value, ir.IntType(8 * shape.dtype.itemsize))
        if checked:
            lost = builder.icmp_signed("!=", _widen(builder, shape, value), whole)
            fail_if(context, builder, lost, OverflowError, "a number does not fit in its field")
    _tag(builder, builder.store(value, cell), label)


@lower_getattr_generic(RecordType)
def _get_field(context: Any, builder: Any, record: RecordType, value: Any, name: str) -> Any:
    offset, shape = field_of(record, name)
    address = builder.gep(value, [INT(offset)], inbounds=True)
    return _read(context, builder, shape, address, f"{name}@{offset}", record.checked)


@lower_setattr_generic(RecordType)
def _set_field(context: Any, builder: Any, sig: Any, args: Any, name: str) -> None:
    record, given = sig.args
    offset, shape = field_of(record, name)
    value = context.cast(builder, args[1], given, stored_type(record, shape, given))
    address = builder.gep(args[0], [INT(offset)], inbounds=True)
    _write(context, builder, shape, address, f"{name}@{offset}", record.checked, value)


def _place(context: Any, builder: Any, row_type: RowType, row: Any, index: Any) -> Any:
    data, length = both(builder, row)
    if row_type.checked:
        inside = builder.block
        with builder.if_then(builder.icmp_unsigned(">=", index, length), likely=False):
            from_end = index if row_type.writable else builder.add(index, length)
            fail_if(context, builder, builder.icmp_unsigned(">=", from_end, length), IndexError, OUT_OF_RANGE)
            outside = builder.block
        place = builder.phi(INT)
        place.add_incoming(index, inside)
        place.add_incoming(from_end, outside)
        index = place
    return _item_address(builder, row_type, data, index)


@lower_builtin(operator.getitem, RowType, types.Integer)
def _get_item(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    row = sig.args[0]
    return _read(
        context, builder, row.shape, _place(context, builder, row, *args), row.shape.digest, row.checked
    )


@lower_builtin(operator.setitem, RowType, types.Integer, types.Any)
def _set_item(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    row = sig.args[0]
    address = _place(context, builder, row, args[0], args[1])
    _write(context, builder, row.shape, address, row.shape.digest, row.checked, args[2])
    return context.get_dummy_value()


@lower_builtin(operator.getitem, RowType, types.SliceType)
def _slice(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    row = sig.args[0]
    data, length = both(builder, args[0])
    start, stop = both(builder, args[1])
    stop = builder.select(builder.icmp_signed("==", stop, INT(sys.maxsize)), length, stop)  # row[start:]
    if row.checked:
        wrong = builder.or_(builder.icmp_unsigned(">", stop, length), builder.icmp_unsigned(">", start, stop))
        fail_if(context, builder, wrong, IndexError, OUT_OF_RANGE)
    return bundle(builder, _item_address(builder, row, data, start), builder.sub(stop, start))


@lower_builtin(len, RowType)
def _length(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    length = both(builder, args[0])[1]
    builder.assume(builder.icmp_signed(">=", length, INT(0)))  # so `place < len(row)` is a bounds check too
    return length


@overload(operator.contains)
def _contains(row: Any, wanted: Any) -> Any:
    def search(row: Any, wanted: Any) -> bool:
        for item in row:
            if item == wanted:
                return True
        return False

    return search if isinstance(row, RowType) else None


@lower_builtin("getiter", RowType)
def _iterate(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    return bundle(builder, args[0], alloca_once_value(builder, INT(0)))


@lower_next(RowIterator)
def _next_item(context: Any, builder: Any, sig: Any, args: Any, result: Any) -> None:
    row = sig.args[0].row
    items, counter = both(builder, args[0])
    data, length = both(builder, items)
    index = builder.load(counter)
    more = builder.icmp_signed("<", index, length)
    result.set_valid(more)
    with builder.if_then(more):
        address = _item_address(builder, row, data, index)
        result.yield_(_read(context, builder, row.shape, address, row.shape.digest, row.checked))
        builder.store(builder.add(index, INT(1), flags=["nsw"]), counter)


@lower_next(BitsIterator)
def _next_bit(context: Any, builder: Any, sig: Any, args: Any, result: Any) -> None:
    cell = builder.extract_value(args[0], 0)
    left = builder.load(cell)
    more = builder.icmp_unsigned("!=", left, INT(0))
    result.set_valid(more)
    with builder.if_then(more):
        result.yield_(builder.cttz(left, ir.IntType(1)(1)))
        builder.store(builder.and_(left, builder.sub(left, INT(1))), cell)


@lower_cast(RecordType, RecordType)
@lower_cast(RowType, RowType)
def _as_read_only(context: Any, builder: Any, source: Any, target: Any, value: Any) -> Any:
    return value


lower_builtin(CodeType, CodeType, types.VarArg(types.Any))(call_address)


def _whole_number(unboxing: Any, number: Any) -> Any:
    value = unboxing.pyapi.long_as_longlong(number)
    unboxing.pyapi.decref(number)
    return value


def _address(unboxing: Any, window: Any) -> Any:
    address = _whole_number(unboxing, unboxing.pyapi.object_getattr_string(window, "_address"))
    return unboxing.builder.inttoptr(address, BYTES)


@unbox(RecordType)
def _unbox_record(record: RecordType, window: Any, unboxing: Any) -> Any:
    return NativeValue(_address(unboxing, window))


@unbox(RowType)
def _unbox_row(row: RowType, window: Any, unboxing: Any) -> Any:
    length = _whole_number(unboxing, unboxing.pyapi.call_method(window, "__len__"))
    return NativeValue(bundle(unboxing.builder, _address(unboxing, window), length))
