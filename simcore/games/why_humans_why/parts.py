"""The game's market and its events, as the questions use them."""

from collections.abc import Iterator

from simcore.engine.actions import kind_of, subject_of
from simcore.engine.contract import NO_ITEM
from simcore.games.contract import RuleSet
from simcore.games.parts import Dial, Events, Market
from simcore.games.why_humans_why import interventions as change
from simcore.games.why_humans_why.acting import acting
from simcore.games.why_humans_why.cards import Ability
from simcore.games.why_humans_why.prices import price_of
from simcore.games.why_humans_why.provisions import Provision, provisions_of
from simcore.games.why_humans_why.state import View
from simcore.games.why_humans_why.terms import BOARD_NAMES, BUY, MOST_AMOUNT, ORDERS, PRODUCER, TAKE

# More of these is worse for the board that they act on.
BURDENS = ("ration", "breeding", "card_cost", "cull", "cull_percent", "invader", "pay", "discard", "diet")


def budget(view: View) -> int:
    return view.boards[view.seat].score


def price(view: View, row: int) -> int:
    """What the deciding player would pay, after `card_cost` effects."""
    return price_of(view.boards[view.seat], view.rules.abilities[row].cost)


def bought(action: int) -> int:
    return subject_of(action) if kind_of(action) == BUY or kind_of(action) == TAKE else NO_ITEM


def _helpful_ways(each: Provision) -> tuple[int, ...]:
    """Whether more (1) or less (-1) of it helps its owner. Either may, if it can fall on any board."""
    way = -1 if each.kind.name in BURDENS else 1
    if each.target == "self" or each.kind.name == "steal":
        return (way,)
    return (-way,) if each.target in ("others", "left", "right", "rival") else (way, -way)


def dials(rules: RuleSet, card: Ability, stronger: bool) -> Iterator[Dial]:
    """Each `amount` that is a number, and the card's `rounds`."""
    for each in provisions_of(card):
        kind, amount = each.kind, each.amount
        if not kind.has_amount or not isinstance(amount, int):
            continue
        column = f"amount_{each.place + 1}" if each.place else "amount"
        label = f"amount of its {kind.name.replace('_', ' ')} effect"
        for way in _helpful_ways(each):
            step = way if stronger else -way
            # Only one of several effects may shrink to nothing, and none turns into its opposite.
            outer, inner = kind.most + 1 if step > 0 else kind.least - 1, step * (len(card.effects) > 1)
            end = outer if step * amount >= 0 else max(inner, kind.least - 1)
            yield Dial(column, amount, amount, range(amount + step, end, step), label)
    if any(entry.effect != "none" for entry in card.effects):
        rounds = rules.settings.rounds
        lasts = min(card.rounds or rounds, rounds)
        yield Dial(
            "rounds",
            card.rounds,
            lasts,
            range(lasts + 1, rounds + 1) if stronger else range(lasts - 1, 0, -1),
        )


def census(view: View) -> tuple[int, int]:
    """As the last round ended, before the next one's event: all animals, and a bit for each living board."""
    animals = living = 0
    for board in view.boards[: view.players]:
        for order in range(ORDERS):
            count = board.life.species[order] if view.over else board.opening[order]
            if order != PRODUCER:
                animals += count
            if count:
                living |= 1 << board.seat
    return animals, living


MARKET = Market(
    table="abilities",
    currency="point",
    highest_cost=MOST_AMOUNT,
    in_play=lambda rules: [row for row, card in enumerate(rules.cards("abilities")) if card.copies],
    most_rounds=lambda rules: rules.settings.rounds,
    is_offer=change.is_untouched_offer,
    is_on_offer=change.is_on_offer,
    budget=budget,
    price=price,
    bought=bought,
    take=change.take_offer,
    forgo=change.pass_offer,
    give=change.give,
    is_free=change.is_free_pick,
    acting=acting,
    first_priced_round=2,  # nobody has scored before then
    dials=dials,
    lasting="rounds",
    earliest="first_round",
    length="rounds",
    lengths=(7, 10),
)
EVENT_DECK = Events(
    table="events",
    most_rounds=MARKET.most_rounds,
    drawn=change.event_of_round,
    mute=change.mute_event,
    census=census,
    pieces="animals",
    census_note="Animals lost is how many fewer a board has when that round ends, whether killed or "
    "never bred. A board is wiped out if nothing lives on it then, not even a producer, and something "
    "would have.",
    boards=BOARD_NAMES,
)
