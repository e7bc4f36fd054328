"""Find each card's fair cost with few forks: try every price on a few games, then only those in doubt.

A card's prices are all tried on the same games, from game 0 on. One is dropped once it is surely on one side
of the first crossing, and caught up if that comes into doubt again. So the result is what trying every price
on every game would give, unless a lower price that was dropped at 99.9% confidence was dropped wrongly.

Where luck swings a card's worth by many points, as in a long game, neighbouring prices can't be told apart.
Then only every second, fourth or eighth... price is tried, and the step shrinks with the error.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import pairwise

from simcore.asking.sampling import PILOT_GAMES, Sampled, open_run, sample
from simcore.asking.setup import Setup
from simcore.games.parts import is_modelled
from simcore.questions.costs.acting import acting_shares
from simcore.questions.costs.forks import MOST_QUOTES, Quote, offers_experiment
from simcore.questions.costs.values import CardValues
from simcore.questions.costs.verdicts import FEWEST_GAMES
from simcore.runs.pace import Portion
from simcore.stats.crossing import Point, crossing

GROWTH = 4
FIRST_PRICES = 8  # the highest price tried doubles from here
EVERY_PRICE_BELOW = 64  # above it, prices are 3% apart until they are next to the crossing
NOISY = 8  # points: from this error in the first games on, prices are tried in steps
SURE = 0.999
FEWEST_PRICES, MOST_PRICES = 2.5, 8  # that stay in doubt to the end, for telling how long is left
SPARE = 1.15  # over the games that a precision seems to need, since each further pass takes time too


def modelled_cards(setup: Setup) -> list[int]:
    rows, fixed = setup.market.in_play(setup.rules), set(setup.market.fixed(setup.rules))
    modelled = (row for row in rows if row not in fixed and is_modelled(setup.cards[row]))
    return [row for row in modelled if setup.values(setup.cards[row].name)]


def play_quotes(setup: Setup, quotes: Sequence[Quote], values: CardValues, last_round: int = 0) -> None:
    if not quotes:
        return
    run = open_run(setup, offers_experiment(setup, quotes, last_round))
    for frame in run.play(max(quote.stop for quote in quotes)).frames():
        values.add(frame)


def free_values(setup: Setup, cards: Iterable[int], games: int) -> CardValues:
    """What the cards are worth for nothing, without looking for their prices."""
    values = CardValues(setup)
    play_quotes(setup, [Quote(card, 0, 0, games) for card in cards], values)
    return values


class PriceSurvey:
    """`allowance(fair_cost)` multiplies the setup's precision, for a card of that cost."""

    first_games = 24

    def __init__(self, setup: Setup, allowance: Callable[[float], float] = lambda fair_cost: 1) -> None:
        self.setup, self._allowance = setup, allowance
        self.values = CardValues(setup)
        self.curves: dict[int, list[Point]] = {}
        self.games = dict.fromkeys(modelled_cards(setup), 0)  # behind each card's fair cost
        self._tried: dict[int, dict[int, int]] = {card: {} for card in self.games}  # games, by price
        self._steps: dict[int, int] = {}

    @cached_property
    def acting(self) -> dict[int, float]:
        return acting_shares(self.setup, list(self.games))

    def run(self, default_games: int) -> Sampled:
        sampled = sample(self.setup, default_games, lambda start, limit: self.play(limit), self._widest)
        return Sampled(max(self.games.values(), default=0), sampled.summary)

    def play(self, limit: int) -> None:
        while quotes := [quote for card in self.games for quote in self._quotes(card, limit)][:MOST_QUOTES]:
            work = sum(quote.stop - quote.start for quote in quotes)
            later = sum(self._work_to_come(card, limit) for card in self.games)
            with Portion(work / (work + later)):
                play_quotes(self.setup, quotes, self.values)
            for card, price, _, stop in quotes:
                self._tried[card][price] = stop
            self.curves = self.values.curves()

    def _work_to_come(self, card: int, limit: int) -> float:
        """The larger its last error, the more prices stay in doubt. Some are caught up at the very end."""
        if self.setup.precision and self.games[card]:
            excess = min(self._width(card) / self.setup.precision, limit)
            limit = min(limit, max(math.ceil(self.games[card] * excess**2), PILOT_GAMES))
        free = next(iter(self.curves.get(card, ())), None)
        error = free.error * math.sqrt(free.games / limit) if free else 0.5
        prices = min(MOST_PRICES, FEWEST_PRICES + 4 * error)
        return prices * (max(limit - self.games[card], 0) + limit / 5)

    def _widest(self, games: int) -> float:
        return max(map(self._width, self.games), default=0.0)

    def _width(self, card: int) -> float:
        found = crossing(self.curves.get(card, []))
        return 0.0 if found.value is None else found.half_width / self._allowance(found.value)

    def _prices(self, card: int, richest: int, limit: int) -> set[int]:
        """Price 0 always goes on, since it gives the values by round and as the first pick."""
        points = self.curves.get(card, [])
        if not self._tried[card]:
            return {0}
        step = self._step(card, points)
        if len(self._tried[card]) == 1:
            return {*range(0, min(FIRST_PRICES * step, self.setup.market.highest_cost + 1), step)}
        return {0, *prices_in_doubt(points, richest, step)}

    def _step(self, card: int, points: Sequence[Point]) -> int:
        """A power of two that only shrinks, so the prices tried so far stay of use."""
        error = min(points[0].error, crossing(points).half_width / 2) if points else 0
        if card not in self._steps:
            error = points[0].error if points and NOISY <= points[0].error < math.inf else 1
        fitting = 1 << int(math.log2(min(max(error, 1), self.setup.market.highest_cost + 1)))
        self._steps[card] = min(self._steps.get(card, fitting), fitting)
        return self._steps[card]

    def _quotes(self, card: int, limit: int) -> list[Quote]:
        tried = self._tried[card]
        richest = min(self.values.richest.get(card, 0), self.setup.market.highest_cost)
        prices = self._prices(card, richest, limit)
        if not tried or prices <= tried.keys():  # new prices are tried on the games so far, before any more
            self.games[card] = self._next_games(card, limit)
        games = self.games[card]
        return [
            Quote(card, price, tried.get(price, 0), games)
            for price in sorted(prices)
            if tried.get(price, 0) < games
        ]

    def _next_games(self, card: int, limit: int) -> int:
        games, precision = self.games[card], self.setup.precision
        wanted = max(self.first_games, GROWTH * games)
        if precision is not None and games >= PILOT_GAMES:
            excess = min(self._width(card) / precision, GROWTH)
            wanted = min(wanted, math.ceil(games * SPARE * excess**2)) if excess > 1 else games
        return limit if limit < 1.5 * wanted and wanted == GROWTH * games else min(wanted, limit)


def prices_in_doubt(points: Sequence[Point], richest: int, step: int = 1) -> set[int]:
    """The prices that bear on the first crossing and its interval, among them new ones to try."""
    if not points:
        return {0}
    ends = [place for place, point in enumerate(points) if point.bound(1) <= 0]
    last = ends[0] if ends else len(points) - 1
    prices: set[int] = set()
    for place, point in enumerate(points[: last + 1]):
        price, before = int(point.price), int(points[max(place - 1, 0)].price)
        if point.games < FEWEST_GAMES or point.bound(-1, SURE) <= 0:
            prices.add(price)
        if point.bound(-1) <= 0:
            prices |= {before, price}
    for before_point, point in pairwise(points):
        if before_point.mean <= 0:
            break
        if point.mean <= 0:
            low, high = int(before_point.price), int(point.price)
            prices |= {low, high, *(low + (high - low) * part // 8 // step * step for part in range(8))}
    if not ends:
        top = int(points[-1].price)
        prices |= {top, *_ladder(top, min(max(2 * top + step, FIRST_PRICES), richest), step)}
    return prices


def _ladder(price: int, highest: int, step: int) -> Iterable[int]:
    while price < highest:
        price = min(price + max(1, 2 * price // EVERY_PRICE_BELOW // step) * step, highest)
        yield price
