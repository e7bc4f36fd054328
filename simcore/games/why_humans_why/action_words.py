"""An action in words."""

from simcore.engine.actions import kind_of, subject_of
from simcore.games.contract import RuleSet
from simcore.games.narration import some
from simcore.games.why_humans_why import terms
from simcore.games.why_humans_why.agenda import rival_of, used_card
from simcore.games.why_humans_why.card_text import effect_text
from simcore.games.why_humans_why.prices import price_of
from simcore.games.why_humans_why.state import View

WITH_CARD = {
    terms.TAKE: "take {}",
    terms.ACTIVATE: "activate {}",
    terms.DISCARD_ACTIVE: "discard the active {}",
    terms.DISCARD_HAND: "discard {} from the hand",
    terms.RECOVER_CARD: "take {} from the discards",
}
BREEDS = {
    terms.BREED_FIRST: "breed the first order from producers",
    terms.BREED_SECOND: "breed the second order from producers",
    terms.BREED_SECOND_FROM_FIRST: "breed the second order from the first",
    terms.BREED_THIRD: "breed the third order from the first",
}
ENDS = {
    terms.TAKING: "take nothing",
    terms.BUYING: "finish buying",
    terms.ARRANGING: "finish arranging",
    terms.BREEDING: "finish breeding",
    terms.GRAZING: "leave the producers alone",
    terms.USING: "use no card",
}


def describe_action(rules: RuleSet, view: View, action: int) -> str:
    kind, subject = kind_of(action), subject_of(action)
    if kind in WITH_CARD:
        return WITH_CARD[kind].format(rules.cards("abilities")[subject].name)
    match kind:
        case terms.DONE:
            return ENDS.get(view.step, "done")
        case terms.BUY:
            price = price_of(view.boards[view.seat], view.rules.abilities[subject].cost)
            return f"buy {rules.cards('abilities')[subject].name} for {price}"
        case terms.EAT_INVADERS:
            return f"eat {some(subject, 'invader')}"
        case terms.HUNT:
            return f"hunt with {some(subject, 'second-order animal')}"
        case terms.GRAZE:
            return f"graze with {some(subject, 'third-order animal')}"
        case terms.USE | terms.USE_EVENT:
            card, rival = (
                rules.cards("abilities" if kind == terms.USE else "events")[subject],
                rival_of(action),
            )
            label = used_card(view, action)[2].label
            against = f" on {terms.BOARD_NAMES[rival].capitalize()}" if rival != terms.NO_SEAT else ""
            chosen = effect_text(card, label - 1)
            return f"use {card.name}{against}" + (
                f": {chosen}" if chosen else f" (effect {label})" * (label > 1)
            )
    return BREEDS[kind]
