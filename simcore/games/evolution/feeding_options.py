"""What a player may do in a go of the feeding phase, in the order of the rules."""

from simcore.engine.actions import make_action
from simcore.engine.primitives import bits, count_bits, lowest_bit
from simcore.engine.records import Row
from simcore.games.evolution.actions import ATTACK, EAT, GRAZE, PARASITE, PASS, SHELTER, offer
from simcore.games.evolution.defences import can_reach
from simcore.games.evolution.groups import GROUP_WORDS, WORD
from simcore.games.evolution.state import View


def list_feeding(view: View, actions: Row[int]) -> int:
    # Told that each group is one word, as it nearly always is, the compiler drops the loops over words.
    if view.species_born <= WORD:
        return list_options(view, actions, 1)
    return list_options(view, actions, GROUP_WORDS)


def list_options(view: View, actions: Row[int], words: int) -> int:
    groups, mine = view.groups, view.groups.owned[view.seat]
    count, could_eat, instinct = 0, False, False
    if view.food > 0:
        for word in range(words):
            grazers = mine[word] & groups.grazers[word] & ~groups.grazed[word]
            if grazers:
                count = offer_each(actions, count, GRAZE, word, grazers)
        for word in range(words):
            eaters = mine[word] & groups.eaters[word]
            count = offer_each(actions, count, EAT, word, eaters)
            could_eat |= eaters != 0
    for word in range(words):
        for bit in bits(mine[word] & groups.hunters[word]):
            before = count
            count = list_prey(view, actions, count, word * WORD + bit, words)
            instinct |= (count > before) & (view.food == 0)
    if view.shelters > 0:
        for word in range(words):
            count = offer_each(actions, count, SHELTER, word, mine[word] & groups.unsheltered[word])
    if view.parasites > 0:
        for word in range(words):
            count = offer_each(actions, count, PARASITE, word, groups.living[word] & ~mine[word])
    must_act = instinct | (could_eat & view.rules.must_eat)
    return offer(actions, count, make_action(PASS), not must_act)


def offer_each(actions: Row[int], count: int, kind: int, word: int, members: int) -> int:
    """An action of this kind for each species in one word of a group.

    It writes them in fours and counts only the real ones, as the end of a short loop can't be predicted.
    """
    place, end = count, count + count_bits(members)
    while True:
        for _ in range(4):
            actions[place] = make_action(kind, word * WORD + lowest_bit(members))
            members &= members - 1
            place += 1
        if place >= end:
            return end


def list_prey(view: View, actions: Row[int], count: int, hunter: int, words: int) -> int:
    """A hunter may attack any other species that it can reach, its owner's included."""
    mechanics = view.species[hunter].mechanics
    for word in range(words):
        for bit in bits(view.groups.unsheltered[word]):
            prey = word * WORD + bit
            allowed = can_reach(mechanics, view.species[prey]) & (prey != hunter)
            count = offer(actions, count, make_action(ATTACK, hunter, prey), allowed)
    return count
