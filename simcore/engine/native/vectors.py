"""The compiled forms of `simcore.engine.vectors`, by the same names."""

from collections.abc import Iterable
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from simcore.engine.vectors import GATES, LANES, MEAN_RATE, SQUARE_RATE, TINY

_LANE, _PLACE = ir.FloatType(), ir.IntType(32)
_WHOLE = ir.VectorType(_LANE, LANES)


def _load(builder: Any, address: Any) -> Any:
    return builder.load(builder.bitcast(address, _WHOLE.as_pointer()), align=4)


def _store(builder: Any, address: Any, value: Any) -> None:
    builder.store(value, builder.bitcast(address, _WHOLE.as_pointer()), align=4)


def _pick(builder: Any, places: Iterable[int], first: Any, second: Any = None) -> Any:
    chosen = [_PLACE(place) for place in places]
    mask = ir.Constant(ir.VectorType(_PLACE, len(chosen)), chosen)
    return builder.shuffle_vector(first, first if second is None else second, mask)


def _halves(builder: Any, vector: Any) -> tuple[Any, Any]:
    half = vector.type.count // 2
    return _pick(builder, range(half), vector), _pick(builder, range(half, 2 * half), vector)


def _times(builder: Any, vector: Any, factor: Any) -> Any:
    single = builder.insert_element(_WHOLE(ir.Undefined), builder.fptrunc(factor, _LANE), _PLACE(0))
    return builder.fmul(vector, _pick(builder, [0] * LANES, single))


def _if_open(builder: Any, gates: Any, values: Any) -> Any:
    zero = ir.Constant(gates.type, [0.0] * GATES)
    return builder.select(builder.fcmp_ordered(">", gates, zero), values, zero)


@intrinsic
def set_scaled(typing: Any, to: Any, source: Any, factor: Any) -> Any:
    def build(context: Any, builder: Any, sig: Any, args: Any) -> None:
        _store(builder, args[0], _times(builder, _load(builder, args[1]), args[2]))

    to.need_writable()
    return types.none(to, source, types.float64), build


@intrinsic
def add_scaled(typing: Any, to: Any, source: Any, factor: Any) -> Any:
    def build(context: Any, builder: Any, sig: Any, args: Any) -> None:
        added = _times(builder, _load(builder, args[1]), args[2])
        _store(builder, args[0], builder.fadd(_load(builder, args[0]), added))

    to.need_writable()
    return types.none(to, source, types.float64), build


@intrinsic
def gated(typing: Any, vector: Any) -> Any:
    def build(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        gates, partners = _halves(builder, _load(builder, args[0]))
        terms = builder.fmul(_if_open(builder, gates, gates), partners)
        while terms.type.count > 1:
            terms = builder.fadd(*_halves(builder, terms))
        return builder.fpext(builder.extract_element(terms, _PLACE(0)), ir.DoubleType())

    return types.float64(vector), build


@intrinsic
def set_slopes(typing: Any, to: Any, vector: Any, factor: Any) -> Any:
    def build(context: Any, builder: Any, sig: Any, args: Any) -> None:
        gates, partners = _halves(builder, _load(builder, args[1]))
        slopes = _pick(builder, range(LANES), *(_if_open(builder, gates, each) for each in (partners, gates)))
        _store(builder, args[0], _times(builder, slopes, args[2]))

    to.need_writable()
    return types.none(to, vector, types.float64), build


@intrinsic
def climb(typing: Any, weights: Any, mean: Any, square: Any, slopes: Any, rate: Any) -> Any:
    def build(context: Any, builder: Any, sig: Any, args: Any) -> None:
        def toward(address: Any, goal: Any, pace: float) -> Any:
            old = _load(builder, address)
            new = builder.fadd(old, builder.fmul(builder.fsub(goal, old), _WHOLE([pace] * LANES)))
            _store(builder, address, new)
            return new

        now = _load(builder, args[3])
        means = toward(args[1], now, MEAN_RATE)
        squares = toward(
            args[2], builder.fadd(builder.fmul(now, now), _WHOLE([TINY**2] * LANES)), SQUARE_RATE
        )
        root = builder.module.declare_intrinsic(
            f"llvm.sqrt.v{LANES}f32", (), ir.FunctionType(_WHOLE, [_WHOLE])
        )
        step = _times(builder, builder.fdiv(means, builder.call(root, [squares])), args[4])
        _store(builder, args[0], builder.fadd(_load(builder, args[0]), step))

    for each in (weights, mean, square):
        each.need_writable()
    return types.none(weights, mean, square, slopes, types.float64), build
