"""How simcore prices a card: it copies the game as a player is about to buy, and changes one copy."""

from collections.abc import Iterator
from typing import Any

from rules import BUY, VICTORY, State, View, gain, is_on_offer

from simcore.kit import kind_of, subject_of
from simcore.kit.game import NO_ITEM, Dial, Market, RuleSet

GIVES = {"treasure": ("coins",), "victory": (), "action": ("cards", "actions", "buys", "coins")}


def is_offer(view: View) -> bool:
    return view.buying and view.gained == 0


def is_in_season(view: View, card: int) -> bool:
    """Nobody wants points in the first round, or coins in the last: such offers say nothing about a price."""
    goal = view.rules.best_victory
    left = view.supply[goal] / view.rules.faces[goal].pile
    return is_on_offer(view, card) and (left <= 0.5 if view.rules.faces[card].kind == VICTORY else left == 1)


def budget(view: View) -> int:
    return view.coins


def price(view: View, card: int) -> int:
    return view.rules.faces[card].cost


def bought(action: int) -> int:
    return subject_of(action) if kind_of(action) == BUY else NO_ITEM


def forgo(state: State, card: int) -> None:
    state.view.closed |= 1 << card


def take(state: State, card: int, price: int) -> None:
    """It takes coins but no buy. Else even a free card would have to beat the best in the supply."""
    gain(state, card, price)
    forgo(state, card)


def give(state: State, card: int) -> None:
    state.view.owned[state.view.seat][card] += 1


def dials(rules: RuleSet, row: Any, stronger: bool) -> Iterator[Dial]:
    for column in GIVES[row.kind] or ("points",):
        now = getattr(row, column)
        yield Dial(column, now or None, now, range(now + 1, now + 7) if stronger else range(now - 1, -1, -1))


def best_victory(rules: RuleSet) -> int | None:
    """The row whose pile ends the game."""
    rows = rules.cards("cards")
    piles = [card for card, row in enumerate(rows) if row.kind == "victory" and row.pile]
    return max(piles, key=lambda card: (rows[card].points, rows[card].name), default=None)


def yardsticks(rules: RuleSet) -> Iterator[int]:
    for card, row in enumerate(rules.cards("cards")):
        if card == best_victory(rules) or (row.kind == "treasure" and row.start):
            yield card


MARKET = Market(
    table="cards",
    currency="coin",
    highest_cost=99,
    in_play=lambda rules: [card for card, row in enumerate(rules.cards("cards")) if row.pile],
    most_rounds=lambda rules: rules.settings.most_rounds,
    is_offer=is_offer,
    is_on_offer=is_in_season,
    budget=budget,
    price=price,
    bought=bought,
    take=take,
    forgo=forgo,
    give=give,
    dials=dials,
    fixed=yardsticks,
    caveat="Here a card that is being priced takes coins but no buy, so the change still buys the best that "
    "it can. Treasures and actions are priced until the first of the best victory cards is bought, and "
    "victory cards once half of those are gone. That card and the starting treasure set the scale, so their "
    "costs are fixed.",
)
