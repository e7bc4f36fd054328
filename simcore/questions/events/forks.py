"""Fork a game at each event: in the copy, the card is drawn but does nothing."""

from collections.abc import Callable
from typing import Annotated, Any

from simcore.asking.setup import Setup
from simcore.engine.contract import MAX_SEATS, NO_ITEM, BaseView, Outcome
from simcore.engine.experiment import Experiment
from simcore.engine.primitives import as_record, count_bits, local
from simcore.engine.records import Record, Row
from simcore.engine.shapes import I32, U8, Ref
from simcore.engine.table import Table, begin, copy_line, play_out, play_until, prepare
from simcore.games.parts import Events


class Design(Record):
    rounds: int


class DrawRow(Record):
    """The game with the event, less the game without it."""

    points: Annotated[Row[int], MAX_SEATS]
    score: int  # of all seats, without the event
    lost: I32  # pieces on all boards, when its round ends
    event: U8
    round: U8
    wiped_out: U8  # boards that are empty then, and would not have been
    shares: Annotated[Row[U8], MAX_SEATS]  # without it
    winner_changed: bool


def _no_census(view: Ref[BaseView]) -> tuple[int, int]:
    return 0, 0


def _draws_trial(events: Events, state_type: Any) -> Callable[..., int]:
    event_of, mute, census = events.drawn, events.mute, events.census or _no_census

    def fork_draws(table: Table, game: int, design: Ref[Design], rows: Row[DrawRow]) -> int:
        line, muted, earlier = table.lines[0], table.lines[1], table.lines[2]
        state, copy = as_record(state_type, line.state), as_record(state_type, muted.state)
        outcome, count, started = local(Outcome), 0, False
        begin(table, line, game)
        for turn in range(1, design.rounds + 1):
            if state.view.turn < turn:  # the game ended sooner
                break
            event = event_of(state, turn)
            # A round's event is drawn by the last action of the round before, so the copy starts back there.
            if not started:
                prepare(table, muted, game)
                mute(copy, turn)
                table.start(muted.state, table.rules)
            else:
                copy_line(table, muted, earlier)
                mute(copy, turn)
            if state.view.turn == turn:  # or else the round had no decision, and the next starts further back
                copy_line(table, earlier, line)
                started = True
            play_until(table, line, turn + 1)
            if event == NO_ITEM:
                continue
            play_until(table, muted, turn + 1)
            pieces, living = census(state.view)
            pieces_without, living_without = census(copy.view)
            play_out(table, muted, outcome)
            row = rows[count]
            count += 1
            row.event, row.round, row.lost = event, turn, pieces_without - pieces
            row.wiped_out = count_bits(living_without & ~living)
            for seat in range(table.players):
                row.points[seat], row.shares[seat] = -outcome.scores[seat], outcome.shares[seat]
                row.score += outcome.scores[seat]
        play_out(table, line, outcome)
        for row in rows[:count]:
            for seat in range(table.players):
                row.points[seat] += outcome.scores[seat]
                row.winner_changed |= row.shares[seat] != outcome.shares[seat]
        return count

    return fork_draws


def draws_experiment(setup: Setup) -> Experiment:
    design = Design()
    design.rounds = setup.events.most_rounds(setup.rules)
    trial = _draws_trial(setup.events, setup.game.machine.state)
    return Experiment("events", trial, DrawRow, design.rounds, design)
