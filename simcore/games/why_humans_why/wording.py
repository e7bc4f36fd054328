"""Cards and caveats in plain words."""

from simcore.games.contract import RuleSet
from simcore.games.why_humans_why.card_text import card_text
from simcore.games.why_humans_why.cards import Ability, Event
from simcore.games.why_humans_why.terms import ORDER_NAMES


def describe_card(rule_set: RuleSet, table: str, card: Ability | Event) -> str:
    copies = f"{card.copies} {'copy' if card.copies == 1 else 'copies'}"
    if isinstance(card, Ability):
        opening = f"Costs {card.cost}; {copies}"
    else:
        opening = f"In the {card.deck} deck" + (f"; {copies}" if card.copies != 1 else "")
    opening += f", from round {card.first_round} on" if (card.first_round or 1) > 1 else ""
    mark = " This row only resembles the card." * card.approximate
    return f"{opening}. {card_text(card, rule_set.settings.rounds)}{mark}"


def _brings_invaders(card: Ability) -> bool:
    return card.modelled and any(entry.effect == "invader" for entry in card.effects)


def caveats(rule_set: RuleSet) -> tuple[str, ...]:
    settings, points = rule_set.settings, rule_set.settings.points
    notes = []
    examples = [key for key, table in rule_set.tables.items() if table.example and table.cards]
    if examples:
        notes.append(
            f"The {' and '.join(examples)} are examples of our own design, since the game's cards are not "
            "published. Findings about them say nothing about the published game."
        )
    start = [
        f"{getattr(settings.start, order)} {order}" for order in ORDER_NAMES if getattr(settings.start, order)
    ]
    notes += [
        f"Rounds in a game: {settings.rounds}. The rulebook says both 7 and 10.",
        f"Only the second order's points are published. We assume {points.producer} for a producer, "
        f"{points.first} for the first order and {points.third} for the third.",
        f"We assume that boards start {'with ' + ', '.join(start) if start else 'empty'}, that all on them "
        f"carries over between rounds, and that counts stop at {settings.ceiling:,}.",
        "The fine points of buying and feeding, and all card effects, are assumed: see the rules page.",
    ]
    if invading := ", ".join(card.name for card in rule_set.cards("abilities") if _brings_invaders(card)):
        notes.append(f"The rulebook lets only events bring invaders, and these abilities do too: {invading}.")
    for key, table in rule_set.tables.items():
        if unmodelled := [card.name for card in table.cards if not card.modelled]:
            notes.append(f"These {key} are unmodelled, and play as blanks: {', '.join(unmodelled)}.")
        if rough := [card.name for card in table.cards if card.approximate]:
            notes.append(f"These {key} are approximate, and so are their figures: {', '.join(rough)}.")
    return tuple(notes)
