"""The compiled forms of the operators in `simcore.engine.groups`.

Members travel as separate words, so LLVM drops all work on a word that is known to be empty.
"""

import operator
from collections.abc import Callable
from functools import reduce
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import (
    lower_builtin,
    lower_cast,
    make_attribute_wrapper,
    models,
    register_model,
    type_callable,
)

from simcore.engine.groups import WORD, Members
from simcore.engine.native.internals import UNSAFE_CONVERSION, alloca_once_value, lower_next
from simcore.engine.native.lowering import INT, bundle
from simcore.engine.native.types import RecordType, field_of, type_of
from simcore.engine.records import OWN_CLASSES


class MembersType(types.Type):
    def __init__(self, words: int) -> None:
        self.words = types.UniTuple(types.int64, words)
        super().__init__(f"Members_{WORD * words}")

    def can_convert_from(self, context: Any, other: Any) -> Any:
        # An operator may read a Group. Were that "safe", a variable could hold a copy where Python's doesn't.
        return UNSAFE_CONVERSION if _members_type(other) == self else None


class MembersIterator(types.SimpleIteratorType):
    def __init__(self, members: MembersType) -> None:
        self.members = members
        super().__init__(f"iter_{members.name}", types.int64)


@register_model(MembersType)
class _MembersModel(models.StructModel):
    def __init__(self, manager: Any, members: MembersType) -> None:
        super().__init__(manager, members, [("words", members.words)])


@register_model(MembersIterator)
class _IteratorModel(models.StructModel):
    def __init__(self, manager: Any, iterator: MembersIterator) -> None:
        cells = {"words": iterator.members.words, "place": types.int64, "left": types.int64}
        fields = [(name, types.EphemeralPointer(kind)) for name, kind in cells.items()]
        super().__init__(manager, iterator, [*fields, ("last", types.int64)])


make_attribute_wrapper(MembersType, "words", "words")


def _members_type(given: Any) -> MembersType | None:
    if isinstance(given, RecordType) and issubclass(OWN_CLASSES.get(given.shape.digest, object), Members):
        return MembersType(field_of(given, "words")[1].dtype.itemsize // 8)
    return given if isinstance(given, MembersType) else None


def _words(builder: Any, members: Any) -> list[Any]:
    return [builder.extract_value(members, [0, place]) for place in range(members.type.elements[0].count)]


def _members(builder: Any, words: list[Any]) -> Any:
    row = ir.ArrayType(INT, len(words))(ir.Undefined)
    for place, word in enumerate(words):
        row = builder.insert_value(row, word, place)
    return bundle(builder, row)


def _any(builder: Any, words: list[Any]) -> Any:
    return builder.icmp_unsigned("!=", reduce(builder.or_, words, INT(0)), INT(0))


@type_callable(Members)
def _type_members(typing: Any) -> Any:
    def signature(words: Any) -> Any:
        if isinstance(words, types.BaseTuple) and all(isinstance(word, types.Integer) for word in words):
            return MembersType(len(words))(types.UniTuple(types.int64, len(words)))
        return None

    return signature


lower_builtin(Members, types.UniTuple)(lambda context, builder, sig, args: bundle(builder, args[0]))


@lower_cast(RecordType, MembersType)
def _read_group(context: Any, builder: Any, group: RecordType, members: MembersType, value: Any) -> Any:
    row_type = type_of(field_of(group, "words")[1], group.writable, group.checked)
    row = context.get_getattr(group, "words")(context, builder, group, value, "words")
    read = context.get_function(operator.getitem, types.int64(row_type, types.int64))
    return _members(builder, [read(builder, (row, INT(place))) for place in range(len(members.words))])


def _of_one(function: Any, result: Callable[[MembersType], Any], build: Callable[..., Any]) -> None:
    """Define a function of one group. `build` gets its words."""

    def signature(group: Any) -> Any:
        return result(kind)(kind) if (kind := _members_type(group)) else None

    type_callable(function)(lambda typing: signature)
    lower_builtin(function, MembersType)(lambda _, builder, sig, args: build(builder, _words(builder, *args)))


def _of_two(function: Any, result: Any, each: Callable[..., Any], build: Callable[..., Any]) -> None:
    """Define an operator. `each` combines two words, and `build` gets what it gave."""

    def signature(one: Any, other: Any) -> Any:
        kind = _members_type(one)
        return (result or kind)(kind, kind) if kind and kind == _members_type(other) else None

    def lower(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        pairs = zip(*(_words(builder, members) for members in args), strict=True)
        return build(builder, [each(builder, *pair) for pair in pairs])

    type_callable(function)(lambda typing: signature)
    lower_builtin(function, MembersType, MembersType)(lower)


def _none(builder: Any, words: list[Any]) -> Any:
    return builder.not_(_any(builder, words))


def _begin(builder: Any, words: list[Any]) -> Any:
    cells = builder.extract_value(_members(builder, words), 0), INT(0), words[0]
    last = builder.select(_any(builder, words[1:]), INT(len(words) - 1), INT(0))  # most fit in one word
    return bundle(builder, *(alloca_once_value(builder, cell) for cell in cells), last)


_of_two(operator.and_, None, ir.IRBuilder.and_, _members)
_of_two(operator.or_, None, ir.IRBuilder.or_, _members)
_of_two(operator.xor, None, ir.IRBuilder.xor, _members)
_of_two(operator.sub, None, lambda builder, kept, gone: builder.and_(kept, builder.not_(gone)), _members)
_of_two(operator.eq, types.boolean, ir.IRBuilder.xor, _none)
_of_two(operator.ne, types.boolean, ir.IRBuilder.xor, _any)
_of_one(bool, lambda _: types.boolean, _any)
_of_one(operator.not_, lambda _: types.boolean, _none)
_of_one(len, lambda _: types.int64, lambda builder, words: reduce(builder.add, map(builder.ctpop, words)))
_of_one("getiter", MembersIterator, _begin)


@type_callable(operator.contains)
def _type_contains(typing: Any) -> Any:
    def signature(group: Any, number: Any) -> Any:
        kind = _members_type(group)
        return types.boolean(kind, types.int64) if kind and isinstance(number, types.Integer) else None

    return signature


@lower_builtin(operator.contains, MembersType, types.Integer)
def _contains(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    wanted, found = builder.udiv(args[1], INT(WORD)), INT(0)
    for place, word in enumerate(_words(builder, args[0])):
        found = builder.select(builder.icmp_unsigned("==", wanted, INT(place)), word, found)
    return builder.trunc(builder.lshr(found, builder.urem(args[1], INT(WORD))), ir.IntType(1))


@lower_next(MembersIterator)
def _next_member(context: Any, builder: Any, sig: Any, args: Any, result: Any) -> None:
    words, place, left, last = (builder.extract_value(args[0], field) for field in range(4))
    look = builder.append_basic_block("look")
    builder.branch(look)
    builder.position_at_end(look)
    word, here = builder.load(left), builder.load(place)
    more = builder.icmp_unsigned("!=", word, INT(0))
    with (
        builder.if_then(builder.not_(more)),
        builder.if_then(builder.icmp_unsigned("<", here, last), likely=False),
    ):
        following = builder.add(here, INT(1))
        builder.store(following, place)
        builder.store(builder.load(builder.gep(words, [INT(0), following])), left)
        builder.branch(look)
    result.set_valid(more)
    with builder.if_then(more):
        result.yield_(builder.or_(builder.mul(here, INT(WORD)), builder.cttz(word, ir.IntType(1)(1))))
        builder.store(builder.and_(word, builder.sub(word, INT(1))), left)
