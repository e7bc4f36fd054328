"""What `expert` sees: the table from the deciding seat, and the species that each action names.

A trait is seen by its mechanics, effects, need and points, so that what was learned outlasts an edit.
"""

from pathlib import Path
from typing import Annotated

from simcore.engine.actions import kind_of, subject_of, target_of
from simcore.engine.eye import Eye, Features, decide, see, settle, weigh
from simcore.engine.groups import Group, fill
from simcore.engine.primitives import bits, local, outlined, rarely, scratch
from simcore.engine.records import Record, Row
from simcore.games.evolution import actions as kinds
from simcore.games.evolution.effects import terms
from simcore.games.evolution.effects.forecast import Forecast, forecast
from simcore.games.evolution.effects.standing import end_points
from simcore.games.evolution.feeding_options import prey_of
from simcore.games.evolution.mechanics import HUNTING, NO_MECHANIC, SPECIES_MECHANICS
from simcore.games.evolution.queries import expected_food, hunger
from simcore.games.evolution.rules import BLANK, MOST_PLAYERS
from simcore.games.evolution.state import (
    FEEDING,
    PICKING,
    USING,
    View,
    has_effects,
    revealed_trait,
    seat_after,
    species_of,
)
from simcore.games.lean import extra
from simcore.games.parts import Sight

# Stored networks know the first kinds, stages and roles by their numbers, so later ones have rows apart.
KINDS, STAGES = kinds.USE, USING
AS_PREY = KINDS  # a species' role is the kind of action that names it, or this
AS_USER, AS_PICKED, AS_STORING, AS_OTHER = range(AS_PREY + 1, AS_PREY + 5)  # the last is for its foe
ROLES = AS_OTHER + 1
EFFECTS, MOMENTS = len(terms.EFFECTS), terms.ALWAYS + 1
SIDES = 3  # whom an effect acts on: its own species, another of its owner's, or a rival's
SEATS = 2 * MOST_PLAYERS  # clockwise from the deciding one, in development and then in feeding

FEATURES = Features()
STAGE = FEATURES.add("stage", STAGES, 2)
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

ASKED = FEATURES.add("the moment that a trait asks at", MOMENTS, 2)
REVEALED_EFFECT = FEATURES.add("revealed effect", EFFECTS, SIDES)
REVEALED_THRIFT = FEATURES.add("revealed need below 0")
LATER_KIND = FEATURES.add("kind, for a trait with effects", len(kinds.ACTION_KINDS) - KINDS, 2)
EFFECT = FEATURES.add("effect", EFFECTS, ROLES)
MOMENT = FEATURES.add("moment", MOMENTS, ROLES)
RESTING = FEATURES.add("a trait acted this turn, or in the last", 2, ROLES)
STORED = FEATURES.add("stored food", 4, ROLES)
OWN_NUMBER = FEATURES.add("a mechanic's own number, below or above", 2 * SPECIES_MECHANICS, 2)
CHANGE = FEATURES.add("what a choice would do", EFFECTS, SIDES)
CHANGE_SIZE = FEATURES.add("how much of it", EFFECTS, SIDES)
PRICE = FEATURES.add("it takes the go, or spends the trait", 2)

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
            rivals_prey = (
                prey_of(view, hunter, has_effects(view)) - view.groups.owned[view.species[hunter].owner]
            )
            fill(survey.threatened, survey.threatened | rivals_prey)
    if has_effects(view) and view.stage >= USING:
        see(eye, ASKED, view.acting.moment, int(view.stage == PICKING))
        if view.acting.other >= 0:
            see_species(eye, view, survey, view.acting.other, AS_OTHER)
    settle(eye)
    for action in actions:
        kind = kind_of(action)
        if has_effects(view) and kind >= KINDS:
            see_choice(eye, view, survey, action)
            weigh(eye, action)
            continue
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
            worth = points_of(view, number)
            points += worth + rules.animal_points * species.population
            fed = species.population - hungry
            safe += worth * (fed > 0) + rules.animal_points * fed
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
        if rarely(trait.need < 0):
            see(eye, REVEALED_THRIFT)
        ability = rules.abilities[view.reveals[view.reveal_count - 1].row]
        for effect in ability.effects[: ability.count]:
            is_mine = effect.target < terms.RIVALS or effect.target == terms.ANY_MINE
            see(eye, REVEALED_EFFECT, effect.kind, int(effect.target != terms.SELF) if is_mine else 2)


def points_of(view: View, number: int) -> int:
    points = view.species[number].points
    return points + end_points(view, number) if has_effects(view) else points


@outlined
def see_species(eye: Eye, view: View, survey: Survey, number: int, role: int) -> None:
    species = view.species[number]
    see(eye, POPULATION, species.population - 1, role)
    see(eye, NEED, species.need - 1, role)
    see(eye, POINTS, points_of(view, number), role)
    for mechanic in bits(species.mechanics):
        see(eye, MECHANIC, mechanic, role)
    if rarely(has_effects(view) | (view.rules.numbered != 0)):
        see_abilities(eye, view, number, role)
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
def see_abilities(eye: Eye, view: View, number: int, role: int) -> None:
    species, past, rules = view.species[number], view.pasts[number], view.rules
    for row in bits(species.traits):
        ability = rules.abilities[row]
        for effect in ability.effects[: ability.count]:
            see(eye, EFFECT, effect.kind, role)
            see(eye, MOMENT, effect.moment, role)
        if rules.traits[row].bit & rules.numbered:
            for mechanic in bits(rules.traits[row].mechanic):
                more = ability.numbers[mechanic] - rules.abilities[BLANK].numbers[mechanic]
                if more != 0:
                    see(eye, OWN_NUMBER, 2 * mechanic + (more > 0), int(species.owner != view.seat))
    if past.used:
        see(eye, RESTING, 0, role)
    if past.used_before:
        see(eye, RESTING, 1, role)
    if past.stored:
        see(eye, STORED, past.stored - 1, role)


@extra
@outlined
def see_choice(eye: Eye, view: View, survey: Survey, action: int) -> None:
    kind, number, foreseen = kind_of(action), subject_of(action), scratch(Forecast)
    see(eye, LATER_KIND, kind - KINDS, int(view.last_turn))
    if kind == kinds.STORE:
        see_species(eye, view, survey, number, AS_STORING)
        if view.rules.plantarium:
            see_plant(eye, view, target_of(action), kinds.EAT)
        return
    if kind == kinds.PICK:
        see_species(eye, view, survey, target_of(action), AS_PICKED)
    else:
        see_species(eye, view, survey, number, AS_USER)
    forecast(view, action, foreseen)
    if foreseen.takes_go:
        see(eye, PRICE, 0)
    if foreseen.spends:
        see(eye, PRICE, 1)
    for change in foreseen.changes[: foreseen.count]:
        side = 2 if view.species[change.species].owner != view.seat else int(change.species != number)
        see(eye, CHANGE, change.effect, side)
        see(eye, CHANGE_SIZE, change.effect, side, min(max(change.amount, -8), 8) / 2)


@outlined
def see_plant(eye: Eye, view: View, number: int, kind: int) -> None:
    plant = view.plants[number]
    see(eye, PLANT_FOOD, plant.food, kind)
    see(eye, PLANT_KIND, view.rules.plants[plant.row].mechanic, kind)
    for mechanic in bits(plant.traits >> SPECIES_MECHANICS):
        see(eye, PLANT_TRAIT, mechanic, kind)


SIGHT = Sight(FEATURES, look, stake=30, networks=Path(__file__).parent / "networks")
