"""From a rule set to the record that the game reads. What the state has no room for is refused here."""

import hashlib
from collections.abc import Sequence
from functools import cache

from simcore.engine.primitives import lowest_bit
from simcore.errors import InputError
from simcore.games.contract import RuleSet
from simcore.games.evolution import mechanics
from simcore.games.evolution.cards import PlantCard, TraitCard, plants_in_play, points_of, traits_in_play
from simcore.games.evolution.effects.packing import pack_effects
from simcore.games.evolution.effects.terms import NAMES
from simcore.games.evolution.rules import (
    BLANK,
    FOOD,
    MOST_CARDS,
    MOST_LIVE_PLANTS,
    MOST_NEED,
    MOST_PLANTS,
    MOST_PLAYERS,
    MOST_POINTS,
    MOST_TRAITS,
    PARASITE_ROW,
    PARASITES,
    SHELTERS,
    Pile,
    Rules,
)
from simcore.games.evolution.settings import for_players, read_dice
from simcore.games.formulas.packing import FormulaPacker

PLANT_MECHANICS = {
    None: mechanics.ORDINARY,
    "annual": mechanics.ANNUAL,
    "liana": mechanics.LIANA,
    "fungus": mechanics.FUNGUS,
    "carnivorous": mechanics.CARNIVOROUS,
}
BLANK_POINTS = 1
SPARE_PLANTS = 2  # for the cards that an experiment turns into parasitic plants


def pack(rules: RuleSet, players: int) -> Rules:
    if not 2 <= players <= MOST_PLAYERS:
        raise InputError(f"{rules.game.title} is for 2 to {MOST_PLAYERS} players, not {players}.")
    settings = rules.settings
    packed = Rules()
    for group in (settings, settings.effects):
        for name, value in group:
            if isinstance(value, int) and name in Rules._shape.fields:
                setattr(packed, name, value)
    # Off where it can't matter, so that `sensitivity` sees that the games would be the same.
    packed.inherited_traits_score &= settings.divergence
    packed.animal_points = settings.points.animal
    packed.plantarium = "plantarium" in settings.expansions
    _pack_head_starts(packed, rules, players)
    _pack_traits(packed, rules, players)
    _pack_climate(packed, rules, players)
    if packed.plantarium:
        _pack_plants(packed, rules, players)
    return packed


def _pack_head_starts(packed: Rules, rules: RuleSet, players: int) -> None:
    settings = rules.settings
    for seat, start in enumerate(settings.head_start.by_seat(players)):
        for key, least in (("cards", -settings.starting_cards), ("species", 1 - settings.starting_species)):
            if getattr(start, key) < least:
                raise InputError(
                    f"head_start.seat_{seat}.{key} is {getattr(start, key)}, which leaves that seat too few. "
                    f"The least is {least}, unless you raise starting_{key}."
                )
        for key, value in start:
            setattr(packed.head_starts[seat], key, value)


def _pack_traits(packed: Rules, rules: RuleSet, players: int) -> None:
    traits = traits_in_play(rules)
    _check_traits(rules, traits, players)
    packed.trait_count = len(traits)
    formulas = FormulaPacker(packed.steps, NAMES)
    for row, card in enumerate(traits):
        trait = packed.traits[row]
        trait.bit = 1 << row
        trait.mechanic = card.mechanic_bit
        trait.copies = card.copies
        trait.need = 0 if card.for_plants else card.need
        trait.points = points_of(rules, card)
        trait.negative = card.negative
        packed.uneven |= trait.bit * (trait.need < 0 or trait.mechanic.bit_count() > 1)
        for key, number in card.numbers(rules.settings.effects).items():
            packed.abilities[row].numbers[lowest_bit(mechanics.NUMBERS[key])] = number
            packed.numbered |= trait.bit * (number != getattr(packed, key))
        if card.effects:
            pack_effects(packed, row, card, formulas)
    packed.traits[BLANK].points = BLANK_POINTS
    for key, mechanic in mechanics.NUMBERS.items():
        packed.abilities[BLANK].numbers[lowest_bit(mechanic)] = getattr(packed, key)
    _pack_pile(packed.cards, traits)


def _check_traits(rules: RuleSet, traits: Sequence[TraitCard], players: int) -> None:
    settings, table = rules.settings, _named(rules, "traits")
    cards = sum(card.copies for card in traits)
    each = settings.starting_cards + settings.starting_species
    more = sum(start.cards + start.species for start in settings.head_start.by_seat(players))
    if cards < players * each + more:
        raise InputError(
            f"{table}: the deck is too small for the set-up. It has {cards} cards, and {players} players "
            f"need {players * each + more} ({each} each{f', and {more:+} by head starts' * bool(more)}). "
            "Add copies, or lower starting_cards."
        )
    need = settings.animal_need + sum(max(card.need, 0) for card in traits if not card.for_plants)
    points = BLANK_POINTS + sum(abs(points_of(rules, card)) for card in traits)
    _within(table, len(traits), MOST_TRAITS, "traits in play", "Remove some rows")
    _within(table, cards, MOST_CARDS, "cards in play", "Lower some copies")
    _within(table, need, MOST_NEED, "food for an animal with every trait", "Lower some needs")
    _within(table, points, MOST_POINTS, "points for a species with every trait", "Lower some points")


def _pack_climate(packed: Rules, rules: RuleSet, players: int) -> None:
    climate = rules.settings.climate
    rolls = for_players(climate, players)
    rolled = {PARASITES: rolls.parasites}
    if not packed.plantarium:
        rolled |= {FOOD: rolls.food, SHELTERS: rolls.shelters}
    for token, text in rolled.items():
        dice = packed.dice[token]
        dice.count, dice.sides, dice.bonus = read_dice(text)
        dice.bonus += climate.extra_food if token == FOOD else 0
        dice.mean = _mean_roll(dice.count, dice.sides, dice.bonus)


@cache
def _mean_roll(count: int, sides: int, bonus: int) -> float:
    ways = {bonus: 1}
    for _ in range(count):
        totals = range(min(ways) + 1, max(ways) + sides + 1)
        ways = {total: sum(ways.get(total - face, 0) for face in range(1, sides + 1)) for total in totals}
    return sum(max(total, 0) * times for total, times in ways.items()) / sum(ways.values())


def _pack_plants(packed: Rules, rules: RuleSet, players: int) -> None:
    plants, effects = plants_in_play(rules), rules.settings.effects
    _check_plants(rules, plants, players)
    supply = for_players(rules.settings.plantarium, players)
    packed.plants_at_start = supply.start
    packed.plants_each_turn = supply.new
    packed.most_plants = supply.most
    for row, card in enumerate(plants):
        plant = packed.plants[row]
        plant.mechanic = PLANT_MECHANICS[card.mechanic]
        plant.starts, plant.most = card.starts, card.most
        plant.shelters, plant.hunters = card.shelters, card.hunters
        for food, grown in enumerate(card.grows):
            plant.grows[food] = -1 if grown is None else grown
    parasite = packed.plants[PARASITE_ROW]
    parasite.mechanic = mechanics.PARASITIC
    parasite.starts, parasite.most = effects.parasitic_starts, effects.parasitic_most
    for food in range(len(parasite.grows)):
        parasite.grows[food] = -1
    _pack_pile(packed.plant_cards, plants)


def _check_plants(rules: RuleSet, plants: Sequence[PlantCard], players: int) -> None:
    supply, table = for_players(rules.settings.plantarium, players), _named(rules, "plants")
    cards = sum(card.copies for card in plants)
    if supply.start > supply.most:
        raise InputError(
            f"plantarium: {players} players start with {supply.start} plants, but the most is {supply.most}. "
            "Lower `start`, or raise `most`."
        )
    effects = rules.settings.effects
    if effects.parasitic_starts > effects.parasitic_most:
        raise InputError(
            f"effects.parasitic_starts is {effects.parasitic_starts}, but the plant holds at most "
            f"{effects.parasitic_most}. Lower it, or raise effects.parasitic_most."
        )
    if cards < supply.start:
        raise InputError(
            f"{table}: the plant deck is too small for the set-up. It has {cards} cards, and {players} "
            f"players start with {supply.start}. Add copies."
        )
    parasitic = sum(card.copies for card in traits_in_play(rules) if card.mechanic == "parasitic_plant")
    fewer = "or the copies of parasitic_plant"
    _within(
        table,
        cards + parasitic,
        MOST_PLANTS - SPARE_PLANTS,
        "plants in a game",
        f"Lower some copies, {fewer}",
    )
    live = min(supply.most, cards) + parasitic
    _within(
        "plantarium",
        live,
        MOST_LIVE_PLANTS - SPARE_PLANTS,
        "plants on the table at once",
        f"Lower `most`, {fewer}",
    )


def _pack_pile(pile: Pile, cards: Sequence[TraitCard | PlantCard]) -> None:
    for row, card in enumerate(cards):
        for copy in range(card.copies):
            label = hashlib.sha256(f"{card.name.casefold()}\n{copy}".encode()).digest()
            pile.rows[pile.size] = row
            pile.labels[pile.size] = int.from_bytes(label[:7], "little")
            pile.size += 1


def _within(place: str, count: int, limit: int, what: str, fix: str) -> None:
    if count > limit:
        raise InputError(f"{place}: that makes {count:,} {what}, and the limit is {limit:,}. {fix}.")


def _named(rules: RuleSet, key: str) -> str:
    path = rules.tables[key].path
    return path.name if path else f"The {key} table"
