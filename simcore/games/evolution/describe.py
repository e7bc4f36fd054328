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
from simcore.games.evolution.mechanics import MECHANICS


def describe_card(rules: RuleSet, table: str, card: TraitCard | PlantCard) -> str:
    sentences = _trait(rules, card) if isinstance(card, TraitCard) else _plant(rules, card)
    return " ".join(sentences)


def _trait(rules: RuleSet, card: TraitCard) -> Iterator[str]:
    if card.expansion and card.expansion not in rules.settings.expansions:
        yield f"In play only with expansions={card.expansion}."
    yield (
        MECHANICS[card.mechanic][1].format(**dict(rules.settings.effects)) if card.mechanic else "No effect."
    )
    if card.for_plants:
        yield "It goes on a plant, so it needs no food and scores nothing."
        return
    if card.need:
        yield f"Each animal needs {card.need} more food."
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


def _surprises(rules: RuleSet) -> Iterator[str]:
    """Where the tables don't do what their editor may expect."""
    traits = traits_in_play(rules)
    for key, in_play in (("traits", traits), ("plants", plants_in_play(rules))):
        if unused := [card.name for card in rules.cards(key) if card not in in_play + bundled_cards(key)]:
            yield f"These edited {key} are not in play, as their expansion is off: {', '.join(unused)}."
    if borrowed := [card.name for card in traits if card not in rules.cards("traits")]:
        yield f"The traits table lacks an expansion's rows, so these were added: {', '.join(borrowed)}."
    if idle := [card.name for card in traits if card.for_plants and (card.need or card.points)]:
        yield f"Plant traits have no need or points, so those cells do nothing for: {', '.join(idle)}."
    if "plantarium" not in rules.settings.expansions and any(card.for_plants for card in traits):
        yield "Without Plantarium there are no plants, so each plant trait revealed becomes a new species."
