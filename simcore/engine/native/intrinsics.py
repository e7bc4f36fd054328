"""The compiled forms of `simcore.engine.primitives`, by the same names."""

from typing import Any

from llvmlite import ir
from numba import TypingError, types
from numba.extending import intrinsic

from simcore.engine.native.internals import alloca_once_value, fail_if, log_switch, memset, raw_memmove
from simcore.engine.native.lowering import BYTES, INT, OUT_OF_RANGE, both, bundle
from simcore.engine.native.types import BitsIterator, RecordType, RowType
from simcore.engine.primitives import GOLDEN_GAMMA, MIX_STEPS

_WIDE = ir.IntType(128)
_BIT = ir.IntType(1)


@intrinsic
def rarely(typing: Any, condition: Any) -> Any:
    def build(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        expect = builder.module.declare_intrinsic("llvm.expect", [_BIT], ir.FunctionType(_BIT, [_BIT, _BIT]))
        return builder.call(expect, [args[0], _BIT(0)])

    return types.boolean(types.boolean), build


@intrinsic
def may_log(typing: Any) -> Any:
    return types.boolean(), lambda context, builder, sig, args: builder.load(log_switch(builder.module))


@intrinsic
def splitmix(typing: Any, key: Any, count: Any) -> Any:
    def build(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        mixed = builder.add(args[0], builder.mul(args[1], INT(GOLDEN_GAMMA)))
        for shift, factor in MIX_STEPS:
            mixed = builder.mul(builder.xor(mixed, builder.lshr(mixed, INT(shift))), INT(factor))
        return builder.xor(mixed, builder.lshr(mixed, INT(31)))

    return types.int64(types.int64, types.int64), build


@intrinsic
def scale(typing: Any, noise: Any, bound: Any) -> Any:
    def build(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        product = builder.mul(builder.zext(args[0], _WIDE), builder.zext(args[1], _WIDE))
        return builder.trunc(builder.lshr(product, _WIDE(64)), INT)

    return types.int64(types.int64, types.int64), build


@intrinsic
def count_bits(typing: Any, members: Any) -> Any:
    return types.int64(types.int64), lambda context, builder, sig, args: builder.ctpop(args[0])


@intrinsic
def lowest_bit(typing: Any, members: Any) -> Any:
    return types.int64(types.int64), lambda context, builder, sig, args: builder.cttz(args[0], _BIT(0))


@intrinsic
def bits(typing: Any, members: Any) -> Any:
    def build(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        return bundle(builder, alloca_once_value(builder, args[0]))

    return BitsIterator()(types.int64), build


def _on_stack(builder: Any, size: int) -> Any:
    with builder.goto_entry_block():
        return builder.bitcast(builder.alloca(ir.ArrayType(INT, size // 8 + 1)), BYTES)


@intrinsic
def local(typing: Any, kind: Any) -> Any:
    size = kind.instance_type.shape.dtype.itemsize

    def build(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        address = _on_stack(builder, size)
        memset(builder, address, INT(size), 0)
        return address

    return kind.instance_type(kind), build


@intrinsic
def scratch(typing: Any, kind: Any) -> Any:
    size = kind.instance_type.shape.dtype.itemsize
    return kind.instance_type(kind), lambda context, builder, sig, args: _on_stack(builder, size)


@intrinsic
def as_record(typing: Any, kind: Any, record: Any) -> Any:
    seen = RecordType(kind.instance_type.shape, record.writable, record.checked)
    return seen(kind, record), lambda context, builder, sig, args: args[1]


@intrinsic
def read_only(typing: Any, record: Any) -> Any:
    seen = RecordType(record.shape, False, record.checked)
    return seen(record), lambda context, builder, sig, args: args[0]


def _extent(builder: Any, window: Any, value: Any) -> tuple[Any, Any]:
    """The address and the size in bytes."""
    size = INT(window.shape.dtype.itemsize)
    if isinstance(window, RowType):
        data, length = both(builder, value)
        return data, builder.mul(length, size)
    return value, size


@intrinsic
def clear(typing: Any, target: Any) -> Any:
    def build(context: Any, builder: Any, sig: Any, args: Any) -> None:
        memset(builder, *_extent(builder, target, args[0]), 0)

    target.need_writable()
    return types.none(target), build


@intrinsic
def clear_bytes(typing: Any, target: Any, size: Any) -> Any:
    target.need_writable()
    return types.none(target, types.int64), lambda context, builder, sig, args: memset(builder, *args, 0)


@intrinsic
def copy_record(typing: Any, target: Any, source: Any) -> Any:
    def build(context: Any, builder: Any, sig: Any, args: Any) -> None:
        (to, room), (start, size) = _extent(builder, target, args[0]), _extent(builder, source, args[1])
        if target.checked:
            fail_if(context, builder, builder.icmp_signed(">", size, room), IndexError, OUT_OF_RANGE)
        raw_memmove(builder, to, start, size, 1)

    target.need_writable()
    if type(target) is not type(source) or target.shape != source.shape:
        raise TypingError("copy_record needs two records, or two rows, of one kind")
    return types.none(target, source), build


@intrinsic
def copy_bytes(typing: Any, target: Any, source: Any, size: Any) -> Any:
    def build(context: Any, builder: Any, sig: Any, args: Any) -> None:
        to, start = _extent(builder, target, args[0])[0], _extent(builder, source, args[1])[0]
        raw_memmove(builder, to, start, args[2], 1)

    target.need_writable()
    return types.none(target, source, types.int64), build
