"""What a player may do in a go of the feeding phase, in the order of the rules.

A group of species is a row of words, with a bit for each: so `mine & eaters` are this player's eaters.
"""

from simcore.engine.actions import make_action
from simcore.engine.primitives import bits, outlined, rarely
from simcore.engine.records import Row
from simcore.games.evolution.actions import ATTACK, EAT, GRAZE, PARASITE, PASS, SHELTER, offer
from simcore.games.evolution.defences import within_reach
from simcore.games.evolution.groups import GROUP_WORDS, WORD, without
from simcore.games.evolution.listing import FEW, MANY, offer_subjects, offer_targets
from simcore.games.evolution.mechanics import GRAZING
from simcore.games.evolution.state import View, having


def list_feeding(view: View, actions: Row[int]) -> int:
    # Told that each group is one word, as it nearly always is, the compiler drops the loops over words.
    if rarely(view.species_born > WORD):
        return list_options_of_many(view, actions)
    return list_options(view, actions, 1)


@outlined
def list_options_of_many(view: View, actions: Row[int]) -> int:
    return list_options(view, actions, GROUP_WORDS)


def list_options(view: View, actions: Row[int], words: int) -> int:
    groups, mine = view.groups, view.groups.owned[view.seat]
    count, must_act = 0, False
    if view.food > 0:
        for word in range(words):
            grazers = mine[word] & ready_to_graze(view, word)
            if grazers:
                count = offer_subjects(actions, count, GRAZE, word, grazers, 1)
        for word in range(words):
            eaters = mine[word] & groups.eaters[word]
            if eaters:
                count = offer_subjects(actions, count, EAT, word, eaters, FEW)
                must_act = view.rules.must_eat
    for word in range(words):
        for bit in bits(mine[word] & groups.hunters[word]):
            before = count
            count = list_prey(view, actions, count, word * WORD + bit, words)
            must_act |= (count > before) & (view.food == 0)  # instinct
    if view.shelters > 0:
        for word in range(words):
            count = offer_subjects(actions, count, SHELTER, word, mine[word] & groups.unsheltered[word], FEW)
    if view.parasites > 0:
        count = list_hosts(view, actions, count, words)
    return offer(actions, count, make_action(PASS), not must_act)


def ready_to_graze(view: View, word: int) -> int:
    """Each grazer may graze once in a go."""
    return having(view, GRAZING)[word] & view.groups.living[word] & ~view.groups.grazed[word]


def list_prey(view: View, actions: Row[int], count: int, hunter: int, words: int) -> int:
    """A hunter may attack any other species that it can reach, its owner's included."""
    for word in range(words):
        prey = without(within_reach(view, view.species[hunter].mechanics, word), word, hunter)
        count = offer_targets(actions, count, ATTACK, hunter, word, prey)
    return count


def list_hosts(view: View, actions: Row[int], count: int, words: int) -> int:
    """A parasite may go to any species of a rival."""
    for word in range(words):
        rivals = view.groups.living[word] & ~view.groups.owned[view.seat][word]
        count = offer_subjects(actions, count, PARASITE, word, rivals, MANY)
    return count
