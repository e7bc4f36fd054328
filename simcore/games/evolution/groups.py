"""Groups of species, a bit for each. The feeding phase keeps a few, so that listing its actions is quick."""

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


def join(group: Group, number: int, joins: bool = True) -> None:
    group[number >> 6] |= int(joins) << (number & 63)


def leave(group: Group, number: int, leaves: bool = True) -> None:
    group[number >> 6] &= ~(int(leaves) << (number & 63))
