"""Decks are shuffled by sorting: each card's place follows from a random rank of its own."""

from typing import Annotated

from simcore.engine.primitives import clear, rarely, scale
from simcore.engine.records import Record, Row
from simcore.engine.shapes import U16

LARGEST_DECK = 2048
KEY_BITS = 62
BUCKETS = 128
TO_BUCKET = KEY_BITS - 7


class Shuffle(Record):
    """Take one with `scratch`, then `begin_shuffle`, `add_card` for each, and `write_deck`."""

    count: int
    starts: Annotated[Row[U16], BUCKETS]  # of each bucket; until the deck is written, its size
    keys: Annotated[Row[int], LARGEST_DECK]
    ordered: Annotated[Row[int], LARGEST_DECK]


def begin_shuffle(shuffle: Shuffle) -> None:
    shuffle.count = 0
    clear(shuffle.starts)


def add_card(shuffle: Shuffle, card: int, card_bits: int, noise: int) -> None:
    """Its key sorts by the noise, and has the card in its lowest bits."""
    key = scale(noise, 1 << KEY_BITS - card_bits) << card_bits | card
    shuffle.keys[shuffle.count] = key
    shuffle.count += 1
    shuffle.starts[key >> TO_BUCKET] += 1


def write_deck(shuffle: Shuffle, deck: Row[int], card_bits: int) -> None:
    """The cards, lowest rank first."""
    starts, ordered, total = shuffle.starts, shuffle.ordered, 0
    for first in range(0, BUCKETS, 8):  # the compiler unrolls only loops of a few steps
        for step in range(8):
            starts[first + step], total = total, total + starts[first + step]
    for key in shuffle.keys[:total]:
        place = starts[key >> TO_BUCKET]
        starts[key >> TO_BUCKET] = place + 1
        ordered[place] = key
    # Only keys that share a bucket are out of order. This insertion sort swaps neighbours without a branch.
    second, highest, card = 0, ordered[0], (1 << card_bits) - 1
    for last in range(total - 1):
        key, highest = min(highest, ordered[last + 1]), max(highest, ordered[last + 1])
        place = last
        if rarely(key < second):
            while place > 0 and ordered[place - 1] > key:
                ordered[place], deck[place] = ordered[place - 1], deck[place - 1]
                place -= 1
        else:
            second = key
        ordered[place], deck[place] = key, key & card
    if total > 0:
        deck[total - 1] = highest & card
