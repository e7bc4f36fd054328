"""Give cards for nothing at one offer of each game: two at once, or one ahead of an event."""

from collections.abc import Sequence
from typing import Annotated

from simcore.engine.contract import Outcome
from simcore.engine.experiment import Experiment
from simcore.engine.primitives import as_record, local, outlined
from simcore.engine.random import Stream, below, derive, open_stream
from simcore.engine.records import Record, Row
from simcore.engine.shapes import U8, Ref
from simcore.engine.table import FORK_LUCK, Line, Table, begin, copy_line, game_key, play_out, step
from simcore.games.why_humans_why.interventions import event_of_round, give, is_untouched_offer, mute_event
from simcore.games.why_humans_why.state import State
from simcore.games.why_humans_why.terms import MOST_ROWS, NO_CARD
from simcore.questions.costs.forks import lead_of

PAIRED = 12  # cards drawn for one game: each pair of them then costs little more than one copy
AGAINST_EVENT = 40


class Gifts(Record):
    count: int
    cards: Annotated[Row[U8], MOST_ROWS]


class Drawn(Record):
    cards: Annotated[Row[U8], MOST_ROWS]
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


@outlined
def play_to_offer(table: Table, line: Line, turn: int, seat: int) -> None:
    view = as_record(State, line.state).view
    while not (view.turn == turn and view.seat == seat and is_untouched_offer(view)):
        if view.over:
            raise RuntimeError("the game ended before that offer")
        step(table, line)


@outlined
def lead_with(table: Table, card: int, other: int) -> int:
    copy, outcome = table.lines[1], local(Outcome)
    copy_line(table, copy, table.lines[0])
    state = as_record(State, copy.state)
    seat = state.view.seat
    if card != NO_CARD:
        give(state, card)
    if other != NO_CARD:
        give(state, other)
    play_out(table, copy, outcome)
    return lead_of(outcome, seat, table.players)


def give_pairs(table: Table, game: int, design: Ref[Gifts], rows: Row[PairRow]) -> int:
    line, rng, drawn = table.lines[0], local(Stream), local(Drawn)
    begin(table, line, game)
    open_stream(rng, derive(game_key(table, game), FORK_LUCK))
    turn = 1 + below(rng, as_record(State, line.state).view.rules.rounds)
    play_to_offer(table, line, turn, below(rng, table.players))
    neither, count = lead_with(table, NO_CARD, NO_CARD), 0
    for later in range(draw_cards(design, rng, PAIRED, drawn.cards)):
        drawn.alone[later] = lead_with(table, drawn.cards[later], NO_CARD) - neither
        for earlier in range(later):
            row = rows[count]
            count += 1
            row.card, row.other = drawn.cards[earlier], drawn.cards[later]
            # With one slot free the first gift gets it, so a coin says which is first.
            first, second = (row.card, row.other) if below(rng, 2) else (row.other, row.card)
            row.together = lead_with(table, first, second) - neither
            row.apart = drawn.alone[earlier] + drawn.alone[later]
    return count


@outlined
def event_effect(table: Table, card: int) -> int:
    """What the next round's event does to the deciding player's final score, if they are given this card."""
    copy, outcome = table.lines[1], local(Outcome)
    state, view = as_record(State, copy.state), as_record(State, table.lines[0].state).view
    effect = 0
    for muted in range(2):
        copy_line(table, copy, table.lines[0])
        if muted:
            mute_event(state, view.turn + 1)
        if card != NO_CARD:
            if view.rules.abilities[card].rounds == 1:  # it would be gone before the event came
                play_to_offer(table, copy, view.turn + 1, view.seat)
            give(state, card)
        play_out(table, copy, outcome)
        effect += (1 - 2 * muted) * outcome.scores[view.seat]
    return effect


def give_before_event(table: Table, game: int, design: Ref[Gifts], rows: Row[BluntingRow]) -> int:
    line, rng, drawn = table.lines[0], local(Stream), local(Drawn)
    begin(table, line, game)
    state = as_record(State, line.state)
    open_stream(rng, derive(game_key(table, game), FORK_LUCK))
    turn = 1 + below(rng, state.view.rules.rounds - 1)
    event = event_of_round(state, turn + 1)
    if turn == state.view.rules.rounds or event == NO_CARD:
        return 0
    play_to_offer(table, line, turn, below(rng, table.players))
    bare, count = event_effect(table, NO_CARD), draw_cards(design, rng, AGAINST_EVENT, drawn.cards)
    for place in range(count):
        row = rows[place]
        row.card, row.event = drawn.cards[place], event
        row.bare, row.holding = bare, event_effect(table, row.card)
    return count


def _gifts(cards: Sequence[int]) -> Gifts:
    design = Gifts()
    design.count = len(cards)
    for place, card in enumerate(cards):
        design.cards[place] = card
    return design


def pairs_experiment(cards: Sequence[int]) -> Experiment:
    return Experiment("card-pairs", give_pairs, PairRow, PAIRED * (PAIRED - 1) // 2, _gifts(cards), 1 << 10)


def blunting_experiment(cards: Sequence[int]) -> Experiment:
    return Experiment("blunting", give_before_event, BluntingRow, AGAINST_EVENT, _gifts(cards), 1 << 10)
