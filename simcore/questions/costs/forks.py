"""Fork a game at its offers: the card is passed over in one copy, and taken at a price in others."""

import sys
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Annotated, Any, NamedTuple

from simcore.asking.setup import Setup
from simcore.engine.contract import NO_ITEM, Outcome
from simcore.engine.experiment import Experiment
from simcore.engine.primitives import as_record, local, outlined
from simcore.engine.records import Record, Row
from simcore.engine.shapes import I16, U8, U16, Ref
from simcore.engine.table import Table, begin, copy_line, play_out, step
from simcore.games.parts import MOST_CARDS, Market

MOST_QUOTES = 2048  # in one run
CHUNKS = 16  # a run of any size shares out among workers
LARGEST_CHUNK = 1 << 10


class Quote(NamedTuple):
    """Try a card at a price, at each of its offers in these games. Unpriced rounds fork only at 0."""

    card: int
    price: int
    start: int
    stop: int


class PackedQuote(Record):
    price: int
    start: int
    stop: int


class Quotes(Record):
    start: int  # no earlier game has anything to try
    last_round: int
    cards: int
    begins: Annotated[Row[U16], MOST_CARDS + 1]  # where each card's quotes begin
    quotes: Annotated[Row[PackedQuote], MOST_QUOTES]


class OfferRow(Record):
    lead: int  # the differences that taking it made; this one times `rivals_of(players)`
    own: int
    share: I16
    won: U8  # the win share with the card
    score: int  # the player's, without the card
    budget: int  # the most that they could have paid
    price: I16
    card: U8
    round: U8
    player: U8
    free: bool  # it was the free pick
    affordable: bool  # at its printed cost
    bought: bool  # in the game as it was really played


def rivals_of(players: int) -> int:
    return max(players - 1, 1)


def lead_of(outcome: Outcome, seat: int, players: int) -> int:
    """The seat's score less the mean of its rivals', times `rivals_of(players)` to keep it whole."""
    lead = outcome.scores[seat] * rivals_of(players)
    for rival in range(players):
        if rival != seat:
            lead -= outcome.scores[rival]
    return lead


def offers_trial(market: Market, state_type: Any) -> Callable[..., int]:
    is_offer, is_on_offer, is_free, bought = (
        market.is_offer,
        market.is_on_offer,
        market.is_free,
        market.bought,
    )
    take, forgo, budget_of, price_of = market.take, market.forgo, market.budget, market.price
    first_priced_round = market.first_priced_round

    def fork_offers(table: Table, game: int, design: Ref[Quotes], rows: Row[OfferRow]) -> int:
        if game < design.start:
            return 0
        line = table.lines[0]
        begin(table, line, game)
        view = as_record(state_type, line.state).view
        count = opened = 0
        while not view.over and view.turn <= design.last_round:
            if is_offer(view):
                opened = count
                for card in range(design.cards):
                    if design.begins[card] < design.begins[card + 1] and is_on_offer(view, card):
                        count = fork_card(table, game, design, card, rows, count)
            card = bought(step(table, line))
            if card != NO_ITEM:
                for row in rows[opened:count]:
                    row.bought |= row.card == card
        return count

    @outlined
    def fork_card(
        table: Table, game: int, design: Ref[Quotes], card: int, rows: Row[OfferRow], count: int
    ) -> int:
        """All of a card's prices share the one copy in which it is passed over."""
        line, copy = table.lines[0], table.lines[1]
        view, state = as_record(state_type, line.state).view, as_record(state_type, copy.state)
        seat, passed, taken, first = view.seat, local(Outcome), local(Outcome), count
        budget = max(budget_of(view), 0) if view.turn >= first_priced_round else 0
        for quote in design.quotes[design.begins[card] : design.begins[card + 1]]:
            if quote.price > budget or not quote.start <= game < quote.stop:
                continue
            if count == len(rows):
                raise OverflowError("a game has more offers than its market allows")
            if count == first:
                copy_line(table, copy, line)
                forgo(state, card)
                play_out(table, copy, passed)
            copy_line(table, copy, line)
            take(state, card, quote.price)
            play_out(table, copy, taken)
            row = rows[count]
            count += 1
            row.lead = lead_of(taken, seat, table.players) - lead_of(passed, seat, table.players)
            row.own = taken.scores[seat] - passed.scores[seat]
            row.share = taken.shares[seat] - passed.shares[seat]
            row.won, row.score = taken.shares[seat], passed.scores[seat]
            row.budget, row.price = budget, quote.price
            row.card, row.round, row.player = card, view.turn, line.seats[seat].player
            row.free = is_free(view)
            row.affordable = row.free or price_of(view, card) <= budget_of(view)
        return count

    return fork_offers


def offers_experiment(setup: Setup, quotes: Sequence[Quote], last_round: int = 0) -> Experiment:
    design, counts = Quotes(), Counter(quote.card for quote in quotes)
    design.start, design.cards = min(quote.start for quote in quotes), max(counts) + 1
    design.last_round = last_round or sys.maxsize
    for packed, quote in zip(design.quotes[: len(quotes)], sorted(quotes), strict=True):
        packed.price, packed.start, packed.stop = quote.price, quote.start, quote.stop
    for card in range(design.cards):
        design.begins[card + 1] = design.begins[card] + counts[card]
    most_rows = setup.market.most_rounds(setup.rules) * setup.players * len(quotes)
    share = max(quote.stop for quote in quotes) // CHUNKS
    chunk = min(1 << max(share.bit_length() - 1, 1), LARGEST_CHUNK)
    trial = offers_trial(setup.market, setup.game.machine.state)
    return Experiment("offers", trial, OfferRow, most_rows, design, chunk)
