"""Cards and assumptions in plain words."""

from collections.abc import Iterator

from simcore.games.contract import RuleSet
from simcore.games.evolution.cards import (
    PlantCard,
    TraitCard,
    bundled_cards,
    plants_in_play,
    points_of,
    traits_in_play,
)
from simcore.games.evolution.effects.wording import effects_in_words
from simcore.games.evolution.mechanics import MECHANICS, NUMBERS
from simcore.games.evolution.settings import EvolutionSettings
from simcore.games.schema import Settings


def describe_card(rules: RuleSet, table: str, card: TraitCard | PlantCard) -> str:
    sentences = _trait(rules, card) if isinstance(card, TraitCard) else _plant(rules, card)
    return " ".join(sentences)


def _trait(rules: RuleSet, card: TraitCard) -> Iterator[str]:
    if card.expansion and card.expansion not in rules.settings.expansions:
        yield f"In play only with expansions={card.expansion}."
    if card.approximate:
        yield "This row only resembles the card."
    numbers = dict(rules.settings.effects) | card.numbers(rules.settings.effects)
    yield from (MECHANICS[word][1].format(**numbers) for word in card.mechanics)
    yield from effects_in_words(card.effects, card.moment, card.use)
    if not (card.mechanics or card.effects):
        yield "No effect." if card.modelled else "Not modelled yet."
    if card.for_plants:
        yield "It goes on a plant, so it needs no food and scores nothing."
        return
    if card.need > 0:
        yield f"Each animal needs {card.need} more food."
    elif card.need < 0:
        yield f"Each animal needs {-card.need} less food, but at least 1."
    yield f"Scores {points_of(rules, card)}."
    if card.negative:
        yield "Negative: on a species with no traits, its owner may make it a new species instead."


def _plant(rules: RuleSet, card: PlantCard) -> Iterator[str]:
    effects = rules.settings.effects
    yield f"Starts with {card.starts} food and holds at most {card.most}."
    steps = zip(("0", "1", "2", "3 or more"), card.grows, strict=True)
    if growth := [f"{food} to {min(grown, card.most)}" for food, grown in steps if grown is not None]:
        yield f"Grows from {', '.join(growth)}."
    if card.mechanic:
        yield {
            "annual": "It survives with no food.",
            "liana": "It gains 1 food for each plant that is not a liana.",
            "fungus": f"It gains {effects.fungus_food} food at each animal's death.",
            "carnivorous": f"It attacks once a turn, and gains {effects.carnivorous_food} food from a kill.",
        }[card.mechanic]
    if card.shelters:
        yield f"Shelters: {card.shelters}."
    yield "Carnivores may eat from it." if card.hunters else "Carnivores can't eat from it."


def caveats(rules: RuleSet) -> tuple[str, ...]:
    return tuple(_caveats(rules))


def _caveats(rules: RuleSet) -> Iterator[str]:
    settings = rules.settings
    rolls = (settings.climate.two, settings.climate.three, settings.climate.four)
    tokens = ("parasites",) if "plantarium" in settings.expansions else ("food", "shelters", "parasites")
    dice = "; ".join(f"{token} {' / '.join(getattr(roll, token) for roll in rolls)}" for token in tokens)
    if settings.climate.extra_food and "food" in tokens:
        dice += f"; {settings.climate.extra_food:+} food on every roll"
    yield f"The climate dice are assumed. For 2 / 3 / 4 players: {dice}."
    if rules.tables["traits"].example:
        yield (
            "The number of copies of each trait is assumed. The traits' effects, needs and points come from "
            "the sibling game, The Origin of Species, and from players' accounts."
        )
    yield (
        "Also assumed: which animal of a species eats, shelters or attacks; which defence development "
        "defects undo; and that no token outlasts its turn."
    )
    if settings.must_eat:
        yield "A player who could eat may not pass, as in the sibling game. The published text allows it."
    if settings.divergence:
        scoring = "score" if settings.inherited_traits_score else "score nothing"
        yield f"Divergence: it is assumed that inherited traits {scoring} and outlive the parent species."
    for expansion in settings.expansions:
        yield f"{expansion.title()}: its cards are from related sources, adapted by our assumptions."
    yield from _surprises(rules)
    yield from _marks(traits_in_play(rules))


def _marks(traits: tuple[TraitCard, ...]) -> Iterator[str]:
    if any(card.effects for card in traits):
        yield "Assumed for traits with effects: none sets off another, and development defects undo none."
    if idle := [f"{card.name} ({', '.join(_idle_cells(card))})" for card in traits if _idle_cells(card)]:
        yield f"These cells do nothing, as their row has no effect or mechanic for them: {', '.join(idle)}."
    if rough := [card.name for card in traits if card.approximate]:
        yield f"These traits are approximate, and so are their figures: {', '.join(rough)}."
    if blanks := [card.name for card in traits if not card.modelled]:
        yield f"These traits are unmodelled, and play with only their need and points: {', '.join(blanks)}."


def _idle_cells(card: TraitCard) -> list[str]:
    cells = {key: getattr(card, key) for key, bit in NUMBERS.items() if not bit & card.mechanic_bit}
    if not card.effects:
        cells |= {"when": card.when, "target": card.target, "if": card.condition, "use": card.use}
    for part in card.parts:
        if part.effect is None:
            cells |= part.model_dump(by_alias=True, exclude_none=True)
    return [column for column, cell in cells.items() if cell is not None]


def _surprises(rules: RuleSet) -> Iterator[str]:
    """Where the tables don't do what their editor may expect."""
    traits = traits_in_play(rules)
    for key, in_play in (("traits", traits), ("plants", plants_in_play(rules))):
        if unused := [card.name for card in rules.cards(key) if card not in in_play + bundled_cards(key)]:
            yield f"These edited {key} are not in play, as their expansion is off: {', '.join(unused)}."
    if borrowed := [card.name for card in traits if card not in rules.cards("traits")]:
        yield (
            f"The traits table lacks an expansion's rows, so these were added: {', '.join(borrowed)}. "
            "A change to every row (traits.*) leaves them as they are."
        )
    if kept_out := _kept_out(rules):
        yield (
            "A row of the traits table has the name of an expansion's trait and another mechanic, so that "
            f"trait was not added. Rename the row, as nothing in play does: {', '.join(kept_out)}."
        )
    idle = [card.name for card in traits if card.for_plants and (card.need or card.points or card.negative)]
    if idle:
        yield f"The cells need, points and negative of plant traits do nothing for: {', '.join(idle)}."
    if dying := [card.name for card in plants_in_play(rules) if card.grows_0 and card.mechanic != "annual"]:
        yield f"An empty plant dies unless it is an annual, so grows_0 does nothing for: {', '.join(dying)}."
    if idle := _idle_settings(rules.settings):
        yield f"These changed settings do nothing under these rules: {', '.join(idle)}."
    if "plantarium" not in rules.settings.expansions and any(card.for_plants for card in traits):
        yield "Without Plantarium there are no plants, so each plant trait revealed becomes a new species."


def _kept_out(rules: RuleSet) -> list[str]:
    missing = set(rules.settings.expansions) - {card.expansion for card in rules.cards("traits")}
    in_play = {card.mechanic for card in traits_in_play(rules)}
    bundled = bundled_cards("traits")
    return [card.name for card in bundled if card.expansion in missing and card.mechanic not in in_play]


def _idle_settings(settings: EvolutionSettings) -> list[str]:
    changed = list(_changed(settings, EvolutionSettings()))
    if "plantarium" in settings.expansions:
        idle = [key for key in changed if key.startswith("climate.") and not key.endswith(".parasites")]
    else:
        idle = [key for key in changed if key.startswith("plantarium.")]
    if settings.inherited_traits_score and not settings.divergence:
        idle.append("inherited_traits_score")
    return idle


def _changed(settings: Settings, usual: Settings, prefix: str = "") -> Iterator[str]:
    for name, value in settings:
        if isinstance(value, Settings):
            yield from _changed(value, getattr(usual, name), f"{prefix}{name}.")
        elif value != getattr(usual, name):
            yield prefix + name
