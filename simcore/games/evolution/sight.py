"""What `expert` sees: the table from the deciding seat, and the species that each action names.

A trait is seen by its mechanic, its need and its points, so that what was learned outlasts an edit.
"""

from pathlib import Path
from typing import Annotated

from simcore.engine.actions import kind_of, subject_of, target_of
from simcore.engine.eye import Eye, Features, decide, see, settle, weigh
from simcore.engine.groups import Group, fill
from simcore.engine.primitives import bits, local, outlined
from simcore.engine.records import Record, Row
from simcore.games.evolution import actions as kinds
from simcore.games.evolution.feeding_options import prey_of
from simcore.games.evolution.mechanics import AQUATIC, HUNTING, NO_MECHANIC
from simcore.games.evolution.queries import expected_food, hunger
from simcore.games.evolution.rules import MOST_PLAYERS
from simcore.games.evolution.state import CLIMATE, FEEDING, View, revealed_trait, seat_after, species_of
from simcore.games.parts import Sight

KINDS = len(kinds.ACTION_KINDS)
AS_PREY = KINDS  # a species' role is the kind of action that names it, or this
ROLES = KINDS + 1
SPECIES_MECHANICS = AQUATIC.bit_length() - 1
SEATS = 2 * MOST_PLAYERS  # clockwise from the deciding one, in development and then in feeding

FEATURES = Features()
STAGE = FEATURES.add("stage", CLIMATE, 2)
TURN = FEATURES.add("turn", 10)
DECK = FEATURES.add("main deck, less the next deal", 16, 2)
ORDER = FEATURES.add("place in the turn", MOST_PLAYERS, 2)
FOOD = FEATURES.add("food", 16)
SHELTERS = FEATURES.add("shelters", 6)
PARASITES = FEATURES.add("parasites", 5)
SHORTAGE = FEATURES.add("shortage", 24, 2)
GO = FEATURES.add("passes and grazing", 4, 2)
CARDS = FEATURES.add("cards", 10, SEATS)
ANIMALS = FEATURES.add("animals", 12, SEATS)
SPECIES = FEATURES.add("species", 7, SEATS)
APPETITE = FEATURES.add("appetite", 14, SEATS)
HUNTERS = FEATURES.add("hunters", 5, SEATS)
LEAD = FEATURES.add("lead", 17, SEATS)
SAFE = FEATURES.add("points that are fed", 1, MOST_PLAYERS)
HUNTERS_MECHANIC = FEATURES.add("a hunter's mechanic", SPECIES_MECHANICS, 2)
REVEALED = FEATURES.add("revealed mechanic", NO_MECHANIC)
REVEALED_NEED = FEATURES.add("revealed need", 4)
REVEALED_POINTS = FEATURES.add("revealed points", 6)

KIND = FEATURES.add("kind", KINDS, 2)
POPULATION = FEATURES.add("population", 7, ROLES)
NEED = FEATURES.add("need", 6, ROLES)
POINTS = FEATURES.add("points", 10, ROLES)
MECHANIC = FEATURES.add("mechanic", SPECIES_MECHANICS, ROLES)
INFESTED = FEATURES.add("parasites, less animals", 5, ROLES)
HUNGER = FEATURES.add("hunger, and whether any is fed", 10, ROLES)
HUNGRY = FEATURES.add("hungry", 5, ROLES)
DANGER = FEATURES.add("unsheltered, and whether threatened", 8, ROLES)
OWNER = FEATURES.add("owner", MOST_PLAYERS, ROLES)
OWNERS_LEAD = FEATURES.add("owner's lead", 9, ROLES)
LOST = FEATURES.add("the animal to lose", 16)
PLANT_FOOD = FEATURES.add("plant's food", 5, KINDS)
PLANT_KIND = FEATURES.add("plant's kind", 6, KINDS)
PLANT_TRAIT = FEATURES.add("plant's trait", NO_MECHANIC - SPECIES_MECHANICS, KINDS)

NAMING_A_PLANT = 1 << kinds.PLACE | 1 << kinds.AIM_PLANT | 1 << kinds.DRAIN_HOST
ON_A_PLANT = 1 << kinds.GRAZE | 1 << kinds.EAT | 1 << kinds.SHELTER
WITH_PREY = 1 << kinds.ATTACK | 1 << kinds.AIM_PLANT | 1 << kinds.REDIRECT


class Survey(Record):
    """Worked out once for a decision."""

    scores: Annotated[Row[int], MOST_PLAYERS]
    threatened: Group  # by a rival's hunter


def look(view: View, actions: Row[int], eye: Eye, notes: Record) -> int:
    survey = local(Survey)
    see_table(eye, view, survey)
    if view.stage >= FEEDING:
        for hunter in view.groups.hunters:
            rivals_prey = prey_of(view, hunter) - view.groups.owned[view.species[hunter].owner]
            fill(survey.threatened, survey.threatened | rivals_prey)
    settle(eye)
    for action in actions:
        kind = kind_of(action)
        see(eye, KIND, kind, int(view.last_turn))
        if NAMING_A_PLANT >> kind & 1:
            see_plant(eye, view, subject_of(action), kind)
        elif kind > kinds.NEW_SPECIES:
            see_species(eye, view, survey, subject_of(action), kind)
        if WITH_PREY >> kind & 1:
            see_species(eye, view, survey, target_of(action), AS_PREY)
        elif ON_A_PLANT >> kind & 1 and view.rules.plantarium:
            see_plant(eye, view, target_of(action), kind)
        elif kind == kinds.LOSE_ANIMAL:
            animal, need = view.animals[target_of(action)], view.species[subject_of(action)].need
            see(eye, LOST, min(need - animal.food, 3) + 4 * animal.attacked + 8 * animal.poisoned)
        weigh(eye, action)
    return decide(eye)


@outlined
def see_table(eye: Eye, view: View, survey: Survey) -> None:
    feeding, rules = int(view.stage >= FEEDING), view.rules
    mine = all_animals = all_appetite = rivals_hunt_with = 0
    for steps in range(view.players):
        seat, group = seat_after(view, view.seat, steps), steps + feeding * MOST_PLAYERS
        animals = appetite = hunters = hunts_with = 0
        points = safe = view.seats[seat].points
        for number in species_of(view, seat):
            species = view.species[number]
            hungry, hunts = (
                species.hungry if feeding else species.population,
                species.mechanics & HUNTING != 0,
            )
            animals += species.population
            appetite += species.need * hungry
            hunters += hunts * (species.ready if feeding else species.population)
            hunts_with |= hunts * species.mechanics
            points += species.points + rules.animal_points * species.population
            fed = species.population - hungry
            safe += species.points * (fed > 0) + rules.animal_points * fed
        player, survey.scores[seat] = view.seats[seat], points
        see(eye, CARDS, 0 if player.passed and not feeding else player.cards, group)
        see(eye, ANIMALS, animals, group)
        see(eye, SPECIES, player.species_count, group)
        see(eye, APPETITE, appetite, group)
        see(eye, HUNTERS, hunters, group)
        see(eye, LEAD, (mine - points + 25) // 3 if steps else points // 3, group)
        if feeding:
            see(eye, SAFE, 0, steps, min(safe, 80) / 10)
        if steps == 0:
            mine = points
            for mechanic in bits(hunts_with):
                see(eye, HUNTERS_MECHANIC, mechanic, 0)
        else:
            rivals_hunt_with |= hunts_with
        all_animals += animals
        all_appetite += appetite
    for mechanic in bits(rivals_hunt_with):
        see(eye, HUNTERS_MECHANIC, mechanic, 1)
    see(eye, STAGE, view.stage, int(view.last_turn))
    see(eye, TURN, view.turn - 1)
    deal = all_animals * rules.cards_per_animal + rules.extra_cards * view.players
    see(eye, DECK, 0 if view.last_turn else max((view.main_deck - deal + 18) // 3, 1), feeding)
    see(eye, ORDER, (view.seat - view.first_player + view.players) % view.players, feeding)
    see(eye, SHORTAGE, all_appetite - (view.food if feeding else int(expected_food(view))) + 8, feeding)
    if feeding:
        see(eye, FOOD, view.food)
        see(eye, SHELTERS, view.shelters)
        see(eye, PARASITES, view.parasites)
        see(eye, GO, view.passes, int(view.grazed))
    elif view.stage:
        trait = revealed_trait(view)
        for mechanic in bits(trait.mechanic):
            see(eye, REVEALED, mechanic)
        see(eye, REVEALED_NEED, trait.need)
        see(eye, REVEALED_POINTS, trait.points)


@outlined
def see_species(eye: Eye, view: View, survey: Survey, number: int, role: int) -> None:
    species = view.species[number]
    see(eye, POPULATION, species.population - 1, role)
    see(eye, NEED, species.need - 1, role)
    see(eye, POINTS, species.points, role)
    for mechanic in bits(species.mechanics):
        see(eye, MECHANIC, mechanic, role)
    if species.parasites:
        see(eye, INFESTED, species.parasites - species.population + 3, role)
    if view.stage >= FEEDING:
        see(eye, HUNGER, min(hunger(view, species), 4) + 5 * (species.hungry < species.population), role)
        see(eye, HUNGRY, species.hungry, role)
        see(eye, DANGER, min(species.unsheltered, 3) + 4 * (number in survey.threatened), role)
        if species.owner != view.seat:
            see(eye, OWNER, (species.owner - view.seat + view.players) % view.players, role)
            see(eye, OWNERS_LEAD, (survey.scores[species.owner] - survey.scores[view.seat] + 18) // 4, role)


@outlined
def see_plant(eye: Eye, view: View, number: int, kind: int) -> None:
    plant = view.plants[number]
    see(eye, PLANT_FOOD, plant.food, kind)
    see(eye, PLANT_KIND, view.rules.plants[plant.row].mechanic, kind)
    for mechanic in bits(plant.traits >> SPECIES_MECHANICS):
        see(eye, PLANT_TRAIT, mechanic, kind)


SIGHT = Sight(FEATURES, look, stake=30, networks=Path(__file__).parent / "networks")
