"""Cards and caveats in plain words."""

from simcore.games.contract import RuleSet
from simcore.games.why_humans_why.cards import Ability, CardEffect, Event, read_condition
from simcore.games.why_humans_why.effects import EFFECTS
from simcore.games.why_humans_why.terms import ORDER_NAMES

_SIGNS = {">=": "at least", "<=": "at most", ">": "more than", "<": "less than", "=": "exactly", "!=": "not"}
_MOMENTS = {
    "start": "at the start of the round",
    "before_feeding": "before feeding",
    "after_feeding": "after feeding",
}


def describe_card(rule_set: RuleSet, table: str, card: Ability | Event) -> str:
    if isinstance(card, Ability):
        opening = f"Costs {card.cost}; {card.copies} {'copy' if card.copies == 1 else 'copies'}."
    else:
        opening = f"In the {card.deck} deck."
    if not card.modelled:
        return f"{opening} Not modelled yet: it plays as a blank."
    when = card.when or ("before_feeding" if isinstance(card, Ability) else "start")
    effects = [_describe_effect(entry, when) for entry in card.effects if entry.effect != "none"]
    if not effects:
        return f"{opening} A blank: nothing happens."
    text = f"{opening} {_describe_time(card)}, on {_describe_boards(card)}: {'; '.join(effects)}."
    strikes = any(EFFECTS[entry.effect or "none"].strikes for entry in card.effects)
    if isinstance(card, Ability) and when == "start" and strikes:
        text += " It is activated after the start of a round, so its culls and invaders begin in the next."
    return text


def _brings_invaders(card: Ability) -> bool:
    return card.modelled and any(entry.effect == "invader" for entry in card.effects)


def _name_orders(orders: tuple[int, ...]) -> str:
    names = [ORDER_NAMES[order] for order in orders]
    if len(names) <= 1:
        return "the producers" if names in ([], ["producer"]) else f"the {names[0]} order"
    every = {2: "each of the second and third orders", 3: "each animal order"}
    return every.get(len(names), "each of the four orders")


def _describe_effect(entry: CardEffect, when: str) -> str:
    kind, amount = EFFECTS[entry.effect or "none"], entry.amount or 0
    text = kind.wording.format(amount=amount, change=f"{amount:+}", orders=_name_orders(entry.orders))
    if kind.name in ("ration", "breeding") and amount:
        text += " (harder)" if amount > 0 else " (easier)"
    return f"{text} {_MOMENTS[when]}" if kind.strikes else text


def _describe_time(card: Ability | Event) -> str:
    rounds = card.rounds or (1 if isinstance(card, Event) else None)
    if rounds is None:
        return "In every round while it is active"
    return "For one round" if rounds == 1 else f"In each of {rounds} rounds"


def _describe_boards(card: Ability | Event) -> str:
    target = "all" if isinstance(card, Event) else card.target or "self"
    text = {"self": "its owner's board", "others": "each rival's board", "all": "every board"}[target]
    if card.board:
        text = f"the {card.board} board" if target == "all" else f"{text} if that is the {card.board} one"
    if card.condition:
        subject, sign, number = read_condition(card.condition)
        if subject == "round":
            return f"{text}, when the round's number is {_SIGNS[sign]} {number}"
        tested = {"score": "score", "producer": "count of producers"}.get(subject, f"{subject}-order count")
        text += f", if its {tested} was {_SIGNS[sign]} {number} as the round began"
    return text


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
    return tuple(notes)
