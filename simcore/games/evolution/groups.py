"""Groups of species, a bit for each. The view keeps a few up to date, so that the rules needn't search."""

from typing import Annotated

from simcore.engine.records import Row
from simcore.engine.shapes import Bits
from simcore.games.evolution.rules import MOST_CARDS

WORD = 64  # species 0 to 63 are the bits of a group's first word, and so on
GROUP_WORDS = MOST_CARDS // WORD
Group = Annotated[Row[Bits], GROUP_WORDS]


def words_for(count: int) -> int:
    """How many words hold the numbers below `count`."""
    return (count + WORD - 1) >> 6


def is_member(group: Group, number: int) -> bool:
    return group[number >> 6] >> (number & 63) & 1 != 0


def overlap(one: Group, other: Group) -> bool:
    shared = 0
    for word in range(GROUP_WORDS):
        shared |= one[word] & other[word]
    return shared != 0


def without(members: int, word: int, number: int) -> int:
    """One word of a group, less this species."""
    return members & ~(int(number >> 6 == word) << (number & 63))


def join(group: Group, number: int, joins: bool = True) -> None:
    group[number >> 6] |= int(joins) << (number & 63)


def leave(group: Group, number: int, leaves: bool = True) -> None:
    group[number >> 6] &= ~(int(leaves) << (number & 63))


def flip(group: Group, number: int) -> None:
    group[number >> 6] ^= 1 << (number & 63)
