"""The rules' shortcuts and the log, checked along whole games."""

from collections import Counter

import pytest

from simcore.games.evolution import log
from simcore.games.evolution.actions import ACTION_KINDS
from simcore.kit import kind_of, make_action, subject_of
from simcore.kit.evolution import (
    ATTACK,
    BURROWING,
    CAMOUFLAGE,
    DEVELOPMENT_DEFECTS,
    FEEDING,
    HIGH_BODY_WEIGHT,
    HUNTING,
    SHARP_VISION,
    SWIMMING,
    animals_of,
    has,
    species_of,
)
from tests.evolution.conformance import invariants
from tests.evolution.test_players import EVERYTHING, arena_for


def attacks_by_the_book(view):
    """The legal attacks, worked out from the animals and traits alone, with none of the game's shortcuts."""
    living = {
        number: view.species[number] for seat in range(view.players) for number in species_of(view, seat)
    }
    for number in species_of(view, view.seat):
        hunter = living[number]
        eligible = any(each.food < hunter.need and not each.attacked for each in animals_of(view, hunter))
        for other, prey in living.items() if has(hunter, HUNTING) and eligible else ():
            unsheltered = [each for each in animals_of(view, prey) if not each.sheltered]
            stops = [
                has(prey, SWIMMING) and not has(hunter, SWIMMING),
                has(prey, HIGH_BODY_WEIGHT) and not has(hunter, HIGH_BODY_WEIGHT),
                has(prey, CAMOUFLAGE) and not has(hunter, SHARP_VISION),
                has(prey, BURROWING) and all(each.food == prey.need for each in unsheltered),
            ]
            in_its_element = has(prey, SWIMMING) or not has(hunter, SWIMMING)
            if (
                other != number
                and unsheltered
                and in_its_element
                and sum(stops) <= has(prey, DEVELOPMENT_DEFECTS)
            ):
                yield make_action(ATTACK, number, other)


@pytest.mark.parametrize(("species", "games"), [(3, 25), (40, 1)])
def test_the_listed_attacks_are_those_of_the_rulebook(species, games):
    crowded = ("carnivore", "swimming", "burrowing", "camouflage", "development_defects")
    changes = [f"traits.{name}.copies=20" for name in crowded] + [
        f"starting_species={species}",
        "starting_cards=25",
    ]
    arena, compared = arena_for(["mutator", "random"], changes), 0
    view = arena.state().view
    for game in range(games):
        arena.begin(game)
        while not view.over:
            if view.stage == FEEDING:
                listed = [action for action in arena.legal() if kind_of(action) == ATTACK]
                assert sorted(listed) == sorted(attacks_by_the_book(view))
                compared += len(listed)
            arena.apply(arena.choose())
    assert compared > 1000


def test_a_table_of_more_than_64_species_plays_like_any_other():
    changes = (*EVERYTHING[1:], "traits.*.copies=14", "starting_species=40", "climate.two.food=100")
    arena, kinds = arena_for(["random", "random"], changes), Counter()
    arena.begin(0)
    while not arena.state().view.over:
        action = arena.choose()
        kinds[kind_of(action), subject_of(action) >= 64] += 1
        arena.apply(action)
        if kinds.total() % 40 == 0:
            invariants(arena.state())
    assert all(kinds[ACTION_KINDS.index(kind), True] for kind in ("eat", "attack", "shelter", "parasite"))


def test_the_log_tells_the_whole_game():
    """Populations, traits and plants follow from the log alone, and every kind of line occurs."""
    arena, kinds = arena_for(["balanced", "random", "hunter"], EVERYTHING, logging=True), set()
    state = arena.state()
    for game in range(12):
        arena.table.lines[0].log.count = 0
        arena.begin(game)
        arena.play_out()
        animals, traits, plants = Counter(), Counter(), set()
        for line in state.log.happenings[: state.log.count]:
            kind, subject = line.kind, line.subject
            kinds.add(kind)
            animals[subject] += (kind in (log.SPECIES_BORN, log.ANIMAL_ADDED)) - (kind == log.DIED)
            if kind in (log.TRAIT_GAINED, log.TRAIT_LOST):
                traits[subject] ^= 1 << line.target
            if kind in (log.PLANT_ARRIVED, log.PLANT_DIED):
                plants ^= {subject}
        view = state.view
        for number, species in enumerate(view.species[: view.species_born]):
            assert (species.population, species.traits) == (animals[number], traits[number])
        assert plants == set(view.plant_row[: view.plant_count])
    assert kinds == set(range(log.TRAIT_ACTED))  # the rest are of effects
