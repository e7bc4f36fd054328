"""The game's market and its events, as the questions use them."""

from collections.abc import Iterator

from simcore.engine.actions import kind_of, subject_of
from simcore.engine.contract import NO_ITEM
from simcore.games.contract import RuleSet
from simcore.games.parts import Dial, Events, Market
from simcore.games.why_humans_why import interventions as change
from simcore.games.why_humans_why.acting import acting
from simcore.games.why_humans_why.cards import Ability
from simcore.games.why_humans_why.effects import EFFECTS
from simcore.games.why_humans_why.prices import price_of
from simcore.games.why_humans_why.state import View
from simcore.games.why_humans_why.terms import BOARD_NAMES, BUY, MOST_AMOUNT, ORDERS, PRODUCER, TAKE

MOST_FACTOR, MOST_STEP = 5, 16  # an amount grows to this many times itself, or by this much if that is more


def budget(view: View) -> int:
    return view.boards[view.seat].score


def price(view: View, row: int) -> int:
    """What the deciding player would pay, after `card_cost` effects."""
    return price_of(view.boards[view.seat], view.rules.abilities[row].cost)


def bought(action: int) -> int:
    return subject_of(action) if kind_of(action) == BUY or kind_of(action) == TAKE else NO_ITEM


def dials(rules: RuleSet, card: Ability, stronger: bool) -> Iterator[Dial]:
    """Each `amount` that is a number, and the card's `rounds`."""
    several = len(card.effects) > 1  # one of them may be a drawback, which works the other way
    for place, entry in enumerate(card.effects):
        kind = EFFECTS[entry.effect or "none"]
        if not kind.has_amount or not isinstance(entry.amount, int):
            continue
        column, amount = f"amount_{place + 1}" if place else "amount", entry.amount
        reach = max((MOST_FACTOR - 1) * abs(amount), MOST_STEP)
        for way in (1, -1):
            outward = way * amount >= 0
            if outward == stronger or several:
                steps = range(1, reach + 1 if outward else abs(amount) + several)
                settings = [amount + way * step for step in steps]
                yield Dial(
                    column, amount, amount, [each for each in settings if kind.least <= each <= kind.most]
                )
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
