"""Give cards for nothing at one offer of each game: two at once, or one ahead of an event."""

from collections.abc import Callable
from typing import Annotated, Any

from simcore.asking.sampling import open_run
from simcore.asking.setup import Setup
from simcore.engine.contract import NO_ITEM, Outcome
from simcore.engine.experiment import Experiment
from simcore.engine.primitives import as_record, local, outlined
from simcore.engine.random import Stream, below, derive, open_stream
from simcore.engine.records import Record, Row
from simcore.engine.shapes import U8, Ref
from simcore.engine.table import FORK_LUCK, Line, Table, begin, copy_line, game_key, play_out, step
from simcore.games.parts import MOST_CARDS, Events, Market
from simcore.questions.costs.forks import lead_of
from simcore.questions.costs.survey import modelled_cards

PAIRED = 12  # cards drawn for one game: each pair of them then costs little more than one copy
AGAINST_EVENT = 40
TIMED_GAMES = 256  # that show how long a game of no fixed length may last


class Gifts(Record):
    rounds: int  # the offer is in one of so many, if the game lasts that long
    count: int
    cards: Annotated[Row[U8], MOST_CARDS]
    brief: Annotated[Row[bool], MOST_CARDS]  # by row: it acts for one round only


class Drawn(Record):
    cards: Annotated[Row[U8], MOST_CARDS]
    alone: Annotated[Row[int], PAIRED]


class PairRow(Record):
    together: int  # gains in lead, times `rivals_of(players)`
    apart: int  # the sum of each card's own
    card: U8
    other: U8  # later in the table


class BluntingRow(Record):
    bare: int  # what the event does to the player's score without the card
    holding: int  # and with it
    card: U8
    event: U8


def draw_cards(gifts: Ref[Gifts], rng: Stream, most: int, cards: Row[U8]) -> int:
    """A random few, in the table's order."""
    count, wanted = 0, min(most, gifts.count)
    for place in range(gifts.count):
        if below(rng, gifts.count - place) < wanted - count:
            cards[count] = gifts.cards[place]
            count += 1
    return count


def _seeker(market: Market, state_type: Any) -> Callable[..., bool]:
    is_offer = market.is_offer

    @outlined
    def play_to_offer(table: Table, line: Line, turn: int, seat: int) -> bool:
        """False if the seat has no offer in that round."""
        view = as_record(state_type, line.state).view
        while not view.over and view.turn <= turn:
            if view.turn == turn and view.seat == seat and is_offer(view):
                return True
            step(table, line)
        return False

    return play_to_offer


def _pairs_trial(market: Market, state_type: Any) -> Callable[..., int]:
    assert market.give
    give, play_to_offer = market.give, _seeker(market, state_type)

    @outlined
    def lead_with(table: Table, card: int, other: int) -> int:
        copy, outcome = table.lines[1], local(Outcome)
        copy_line(table, copy, table.lines[0])
        state = as_record(state_type, copy.state)
        seat = state.view.seat
        if card != NO_ITEM:
            give(state, card)
        if other != NO_ITEM:
            give(state, other)
        play_out(table, copy, outcome)
        return lead_of(outcome, seat, table.players)

    def give_pairs(table: Table, game: int, design: Ref[Gifts], rows: Row[PairRow]) -> int:
        line, rng, drawn = table.lines[0], local(Stream), local(Drawn)
        begin(table, line, game)
        open_stream(rng, derive(game_key(table, game), FORK_LUCK))
        turn = 1 + below(rng, design.rounds)
        if not play_to_offer(table, line, turn, below(rng, table.players)):
            return 0
        neither, count = lead_with(table, NO_ITEM, NO_ITEM), 0
        for later in range(draw_cards(design, rng, PAIRED, drawn.cards)):
            drawn.alone[later] = lead_with(table, drawn.cards[later], NO_ITEM) - neither
            for earlier in range(later):
                row = rows[count]
                count += 1
                row.card, row.other = drawn.cards[earlier], drawn.cards[later]
                # With one slot free the first gift gets it, so a coin says which is first.
                first, second = (row.card, row.other) if below(rng, 2) else (row.other, row.card)
                row.together = lead_with(table, first, second) - neither
                row.apart = drawn.alone[earlier] + drawn.alone[later]
        return count

    return give_pairs


def _blunting_trial(market: Market, events: Events, state_type: Any) -> Callable[..., int]:
    assert market.give
    give, play_to_offer, mute, event_of = market.give, _seeker(market, state_type), events.mute, events.drawn

    @outlined
    def event_effect(table: Table, card: int, brief: bool) -> int:
        """What the next round's event does to the deciding player's final score, given this card."""
        copy, outcome, view = table.lines[1], local(Outcome), table.lines[0].state.view
        state, effect = as_record(state_type, copy.state), 0
        for muted in range(2):
            copy_line(table, copy, table.lines[0])
            if muted:
                mute(state, view.turn + 1)
            # A brief card would be gone before the event came.
            if card != NO_ITEM and (not brief or play_to_offer(table, copy, view.turn + 1, view.seat)):
                give(state, card)
            play_out(table, copy, outcome)
            effect += (1 - 2 * muted) * outcome.scores[view.seat]
        return effect

    def give_before_event(table: Table, game: int, design: Ref[Gifts], rows: Row[BluntingRow]) -> int:
        line, rng, drawn = table.lines[0], local(Stream), local(Drawn)
        begin(table, line, game)
        open_stream(rng, derive(game_key(table, game), FORK_LUCK))
        turn = 1 + below(rng, design.rounds - 1)
        if turn == design.rounds or not play_to_offer(table, line, turn, below(rng, table.players)):
            return 0
        event = event_of(as_record(state_type, line.state), turn + 1)
        if event == NO_ITEM:
            return 0
        bare, count = event_effect(table, NO_ITEM, False), draw_cards(design, rng, AGAINST_EVENT, drawn.cards)
        for place in range(count):
            row = rows[place]
            row.card, row.event = drawn.cards[place], event
            row.bare, row.holding = bare, event_effect(table, row.card, design.brief[row.card])
        return count

    return give_before_event


def _gifts(setup: Setup) -> Gifts:
    design, market = Gifts(), setup.market
    design.rounds = market.most_rounds(setup.rules)
    if not market.length:
        design.rounds = max(open_run(setup).play(TIMED_GAMES).frame()["turns"])
    for card in modelled_cards(setup):
        design.cards[design.count] = card
        design.count += 1
        design.brief[card] = getattr(setup.cards[card], market.lasting, None) == 1
    return design


def pairs_experiment(setup: Setup) -> Experiment:
    trial = _pairs_trial(setup.market, setup.game.machine.state)
    return Experiment("card-pairs", trial, PairRow, PAIRED * (PAIRED - 1) // 2, _gifts(setup), 1 << 10)


def blunting_experiment(setup: Setup) -> Experiment:
    trial = _blunting_trial(setup.market, setup.events, setup.game.machine.state)
    return Experiment("blunting", trial, BluntingRow, AGAINST_EVENT, _gifts(setup), 1 << 10)
