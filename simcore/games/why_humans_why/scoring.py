"""Step 6: scoring, the cards whose rounds are up, and who wins."""

from simcore.engine.contract import WHOLE_WIN, Outcome, is_logging, note
from simcore.engine.primitives import bits, count_bits
from simcore.engine.shapes import Ref
from simcore.games.why_humans_why import log
from simcore.games.why_humans_why.abilities import discard_active
from simcore.games.why_humans_why.deck import close_gap
from simcore.games.why_humans_why.effects import POINTS, WHOLE_BOARD
from simcore.games.why_humans_why.in_force import set_reach
from simcore.games.why_humans_why.life import individuals
from simcore.games.why_humans_why.log import tally
from simcore.games.why_humans_why.prices import points
from simcore.games.why_humans_why.state import Board, Life, State
from simcore.games.why_humans_why.terms import NO_SEAT, ORDERS


def round_points(board: Board, life: Life) -> int:
    """The points of every survivor, and of cards."""
    total = board.totals[POINTS][WHOLE_BOARD]
    for order in range(ORDERS):
        total += life.species[order] * points(board, order)
    return total


def score_board(board: Board) -> None:
    board.score = max(board.numbers.lowest_score, board.score + round_points(board, board.life))


def score_round(state: State) -> None:
    for board in state.view.boards[: state.view.players]:
        score_board(board)
        if is_logging(state):
            note_scoring(state, board)


def note_scoring(state: State, board: Board) -> None:
    for order in range(ORDERS):
        survivors = board.life.species[order]
        if survivors:
            note(state, log.SURVIVED, board.seat, order, survivors, survivors * points(board, order))
    tally(state, log.CARD_POINTS, board.seat, 0, board.totals[POINTS][WHOLE_BOARD])
    note(state, log.SCORED, board.seat, 0, 0, board.score)


def discard_expired(state: State) -> None:
    view = state.view
    for place in range(view.event_count - 1, -1, -1):
        held = view.events[place]
        if held.last_round == view.turn:
            note(state, log.EVENT_ENDED, NO_SEAT, held.row)
            set_reach(view, held, view.rules.events[held.row], 0)
            view.event_count = close_gap(view.events, view.event_count, place)
    for seat in bits(view.expiring[view.turn]):
        board = view.boards[seat]
        for place in range(board.active_count - 1, -1, -1):
            if board.active[place].last_round == view.turn:
                discard_active(state, board, place, log.EXPIRED)


def finish(state: Ref[State], outcome: Outcome) -> None:
    """The highest score wins. Ties go to the most individuals, and after that the win is shared."""
    view = state.view
    best_score, best_individuals, winners = view.boards[0].score, 0, 0
    for board in view.boards[: view.players]:
        outcome.scores[board.seat] = board.score
        if board.life.capped:
            outcome.capped = True
        alive = individuals(board.life)
        if board.score > best_score or (board.score == best_score and alive > best_individuals):
            best_score, best_individuals, winners = board.score, alive, 0
        if board.score == best_score and alive == best_individuals:
            winners |= 1 << board.seat
    for seat in bits(winners):
        outcome.shares[seat] = WHOLE_WIN // count_bits(winners)
