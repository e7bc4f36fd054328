"""Sets of small numbers, such as species or cards, which read the same in Python and compiled.

    for eater in mine & groups.eaters:

They have `&`, `|`, `-`, `^`, `==`, `in`, `len` and truth, like Python's sets. A loop goes from the lowest
number up, over the members that there were when it began.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import Annotated, Any

from simcore.engine.primitives import MASK, bits, count_bits
from simcore.engine.records import OWN_CLASSES, Record, Row
from simcore.engine.shapes import Bits

WORD = 64  # numbers 0 to 63 are the bits of the first word, and so on
OTHER_SIZE = "a group combines only with another group that has room for as many members"


class Members:
    """What an operator gives. Like a frozenset it never changes, and it may be kept or returned."""

    words: Any

    def __init__(self, words: Iterable[int]) -> None:
        self.words = tuple((word + (1 << 63) & MASK) - (1 << 63) for word in words)  # signed, as compiled

    def _with(self, other: "Members", combine: Callable[[int, int], int]) -> "Members":
        if not isinstance(other, Members) or len(other.words) != len(self.words):
            raise TypeError(OTHER_SIZE)
        return Members(map(combine, self.words, other.words))

    def __and__(self, other: "Members") -> "Members":
        return self._with(other, int.__and__)

    def __or__(self, other: "Members") -> "Members":
        return self._with(other, int.__or__)

    def __xor__(self, other: "Members") -> "Members":
        return self._with(other, int.__xor__)

    def __sub__(self, other: "Members") -> "Members":
        return self._with(other, lambda kept, dropped: kept & ~dropped)

    def __eq__(self, other: Any) -> bool:
        return not self ^ other

    def __contains__(self, number: int) -> bool:
        return 0 <= number < WORD * len(self.words) and self.words[number // WORD] >> number % WORD & 1 == 1

    def __len__(self) -> int:
        return sum(map(count_bits, self.words))

    def __iter__(self) -> Iterator[int]:
        return iter([WORD * at + bit for at, word in enumerate(self.words) if word for bit in bits(word)])

    def __repr__(self) -> str:
        return f"{{{', '.join(map(str, self))}}}"


class Group(Members, Record):
    """A record's field for the numbers below 256. For more, subclass it and annotate `words` again."""

    words: Annotated[Row[Bits], 4]
    __init__ = Record.__init__

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        OWN_CLASSES[cls._shape.digest] = cls


OWN_CLASSES[Group._shape.digest] = Group


def join(group: Group, number: int, joins: bool = True) -> None:
    """`joins` spares the caller a branch."""
    group.words[number >> 6] |= int(joins) << (number & 63)


def leave(group: Group, number: int, leaves: bool = True) -> None:
    group.words[number >> 6] &= ~(int(leaves) << (number & 63))


def fill(group: Group, members: Members) -> None:
    """Make these its only members."""
    if len(members.words) != len(group.words):
        raise TypeError(OTHER_SIZE)
    for place, word in enumerate(members.words):
        group.words[place] = word


# These give members to combine with a Group of the usual size.


def only(number: int) -> Members:
    word, bit = number >> 6, 1 << (number & 63)
    return Members((bit * (word == 0), bit * (word == 1), bit * (word == 2), bit * (word == 3)))


def everyone_if(condition: int) -> Members:
    """Every number, or none."""
    word = -1 if condition else 0
    return Members((word, word, word, word))


def first_word() -> Members:
    """The numbers below WORD. The compiler does a quarter of the work on whatever is narrowed to these."""
    return Members((-1, 0, 0, 0))
