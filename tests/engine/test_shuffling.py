from random import Random

import pytest

from simcore.engine.native.build import compiled
from simcore.engine.primitives import scratch
from simcore.engine.records import Row
from simcore.engine.shuffling import LARGEST_DECK, Shuffle, add_card, begin_shuffle, write_deck


def shuffle(noise: Row[int], deck: Row[int]) -> None:
    cards = scratch(Shuffle)
    begin_shuffle(cards)
    for card in range(len(noise)):
        add_card(cards, card, 11, noise[card])
    write_deck(cards, deck, 11)


@pytest.mark.parametrize("size", [0, 1, 2, 3, 7, 90, LARGEST_DECK])
@pytest.mark.parametrize("bits", [64, 58, 50])  # with fewer, the cards share buckets
def test_a_deck_is_in_the_order_of_its_ranks(size, bits):
    for seed in range(5):
        rng, noise = Random(seed), Row(int, size)
        ranks = [rng.getrandbits(bits) for _ in range(size)]
        for card, rank in enumerate(ranks):
            noise[card] = rank
        ways = [compiled(shuffle), compiled(shuffle, checked=True)] + [shuffle] * (size < 100)
        for way in ways:
            deck = Row(int, size)
            way(noise, deck)
            assert list(deck) == sorted(range(size), key=ranks.__getitem__)
