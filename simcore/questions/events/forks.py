"""Fork Why Humans Why? at each event: in the copy, the card is drawn but does nothing."""

from typing import Annotated

from simcore.engine.contract import MAX_SEATS, Outcome
from simcore.engine.experiment import Experiment
from simcore.engine.primitives import as_record, count_bits, local
from simcore.engine.records import Record, Row
from simcore.engine.shapes import I32, U8, Ref
from simcore.engine.table import Table, begin, copy_line, play_out, play_until, prepare
from simcore.games.why_humans_why.interventions import event_of_round, mute_event
from simcore.games.why_humans_why.state import State, View
from simcore.games.why_humans_why.terms import NO_CARD, ORDERS, PRODUCER


class DrawRow(Record):
    """The game with the event, less the game without it."""

    points: Annotated[Row[int], MAX_SEATS]
    score: int  # of all seats, without the event
    animals_lost: I32  # on all boards, when its round ends
    event: U8
    round: U8
    wiped_out: U8  # boards that are empty then, and would not have been
    shares: Annotated[Row[U8], MAX_SEATS]  # without it
    winner_changed: bool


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


def fork_draws(table: Table, game: int, design: Ref[Record], rows: Row[DrawRow]) -> int:
    line, muted, earlier = table.lines[0], table.lines[1], table.lines[2]
    state, copy = as_record(State, line.state), as_record(State, muted.state)
    outcome, count = local(Outcome), 0
    begin(table, line, game)
    for turn in range(1, state.view.rules.rounds + 1):
        event = event_of_round(state, turn)
        # A round's event is drawn by the last action of the round before, so the copy starts back there.
        if turn == 1:
            prepare(table, muted, game)
            mute_event(copy, turn)
            table.start(muted.state, table.rules)
        else:
            copy_line(table, muted, earlier)
            mute_event(copy, turn)
        copy_line(table, earlier, line)
        play_until(table, line, turn + 1)
        if event == NO_CARD:
            continue
        play_until(table, muted, turn + 1)
        animals, living = census(state.view)
        animals_without, living_without = census(copy.view)
        play_out(table, muted, outcome)
        row = rows[count]
        count += 1
        row.event, row.round, row.animals_lost = event, turn, animals_without - animals
        row.wiped_out = count_bits(living_without & ~living)
        for seat in range(table.players):
            row.points[seat], row.shares[seat] = -outcome.scores[seat], outcome.shares[seat]
            row.score += outcome.scores[seat]
    play_out(table, line, outcome)
    for row in rows[:count]:
        for seat in range(table.players):
            row.points[seat] += outcome.scores[seat]
            if row.shares[seat] != outcome.shares[seat]:
                row.winner_changed = True
    return count


def draws_experiment(rounds: int) -> Experiment:
    return Experiment("events", fork_draws, DrawRow, most_rows=rounds)
