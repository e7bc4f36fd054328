"""Fork Why Humans Why? at its offers: the card is passed over in one copy, and taken at a price in others."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

from simcore.engine.actions import kind_of, subject_of
from simcore.engine.contract import Outcome
from simcore.engine.experiment import Experiment
from simcore.engine.primitives import as_record, local, outlined
from simcore.engine.records import Record, Row
from simcore.engine.shapes import I16, U8, U16, Ref
from simcore.engine.table import Table, begin, copy_line, play_out, step
from simcore.games.why_humans_why import interventions as change
from simcore.games.why_humans_why.deck import oldest
from simcore.games.why_humans_why.state import Rules, State
from simcore.games.why_humans_why.terms import BUY, MOST_ROWS, TAKE

MOST_QUOTES = 2048  # in one run
CHUNKS = 16  # a run of any size shares out among workers
LARGEST_CHUNK = 1 << 10


class Quote(NamedTuple):
    """Try a card at a price, at each of its offers in these games. Round 1 is forked only at price 0."""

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
    begins: Annotated[Row[U16], MOST_ROWS + 1]  # where each card's quotes begin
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


def fork_offers(table: Table, game: int, design: Ref[Quotes], rows: Row[OfferRow]) -> int:
    if game < design.start:
        return 0
    line = table.lines[0]
    begin(table, line, game)
    view = as_record(State, line.state).view
    count = opened = 0
    while not view.over:
        if change.is_untouched_offer(view):
            opened, board = count, view.boards[view.seat]
            for place in range(board.offer_count):
                card = board.offer[place].row
                if oldest(board.offer, board.offer_count, card) == place and change.is_on_offer(view, card):
                    count = fork_card(table, game, design, card, rows, count)
        action = step(table, line)
        if kind_of(action) == BUY or kind_of(action) == TAKE:
            for row in rows[opened:count]:
                if row.card == subject_of(action):
                    row.bought = True
    return count


@outlined
def fork_card(
    table: Table, game: int, design: Ref[Quotes], card: int, rows: Row[OfferRow], count: int
) -> int:
    """All of a card's prices share the one copy in which it is passed over."""
    line, copy = table.lines[0], table.lines[1]
    view, state = as_record(State, line.state).view, as_record(State, copy.state)
    seat, passed, taken, first = view.seat, local(Outcome), local(Outcome), count
    budget = max(view.boards[seat].score, 0) if view.turn > 1 else 0
    for quote in design.quotes[design.begins[card] : design.begins[card + 1]]:
        if quote.price > budget or not quote.start <= game < quote.stop:
            continue
        if count == len(rows):
            raise OverflowError("a game has more offers than its rules allow")
        if count == first:
            copy_line(table, copy, line)
            change.pass_offer(state, card)
            play_out(table, copy, passed)
        copy_line(table, copy, line)
        change.take_offer(state, card, quote.price)
        play_out(table, copy, taken)
        row = rows[count]
        count += 1
        row.lead = lead_of(taken, seat, table.players) - lead_of(passed, seat, table.players)
        row.own = taken.scores[seat] - passed.scores[seat]
        row.share = taken.shares[seat] - passed.shares[seat]
        row.won, row.score = taken.shares[seat], passed.scores[seat]
        row.budget, row.price = budget, quote.price
        row.card, row.round, row.player = card, view.turn, line.seats[seat].player
        row.free = change.is_free_pick(view)
        printed = change.price_at(view, view.rules.abilities[card].cost)
        row.affordable = row.free or change.can_afford(view, printed)
    return count


def offers_experiment(rules: Rules, quotes: Sequence[Quote]) -> Experiment:
    design, counts = Quotes(), [0] * MOST_ROWS
    design.start = min(quote.start for quote in quotes)
    for packed, quote in zip(design.quotes[: len(quotes)], sorted(quotes), strict=True):
        packed.price, packed.start, packed.stop = quote.price, quote.start, quote.stop
        counts[quote.card] += 1
    begins = design.begins
    for card, count in enumerate(counts):
        begins[card + 1] = begins[card] + count
    most_rows = max(1, rules.rounds * sum(board.dealt for board in rules.boards) * max(counts))
    share = max(quote.stop for quote in quotes) // CHUNKS
    chunk = min(1 << max(share.bit_length() - 1, 1), LARGEST_CHUNK)
    return Experiment("offers", fork_offers, OfferRow, most_rows, design, chunk)
