"""Part of a round, played on a copy for one player's sake. It can't peek: dice count as their average."""

from simcore.engine.contract import BaseState
from simcore.engine.primitives import clear, copy_record, outlined
from simcore.games.why_humans_why import agenda, feeding
from simcore.games.why_humans_why import moments as at
from simcore.games.why_humans_why.deck import shuffle
from simcore.games.why_humans_why.prices import diet, rations
from simcore.games.why_humans_why.scoring import score_board
from simcore.games.why_humans_why.state import Board, Life, State, View
from simcore.games.why_humans_why.strikes import strike
from simcore.games.why_humans_why.terms import (
    ABILITY_LUCK,
    DONE,
    FEEDING,
    FIRST,
    GRAZING,
    HUNTING,
    PRODUCER,
    SECOND_IN_PRODUCERS,
    START,
    THIRD_IN_FIRST,
    USING,
)

AFTER_BREEDING = (1 << at.MOMENTS) - (1 << at.BRED)


def hunters_needed(board: Board, life: Life) -> int:
    """While the second order feeds: the fewest that must hunt, for as many as can be to get a meal."""
    grazers = life.species[PRODUCER] // rations(board)[SECOND_IN_PRODUCERS]
    if life.hungry <= grazers:
        return 0
    return min(life.hungry - grazers, feeding.most_chosen(board, life, HUNTING))


def grazes_cheaply(board: Board) -> bool:
    """Whether the producers of a third-order animal's diet would breed less than its ration."""
    return 0 < diet(board) * board.exchanges[0].batch < rations(board)[THIRD_IN_FIRST]


def grazers_wanted(board: Board, life: Life) -> int:
    """While the third order feeds: all that can take their other diet if it is cheaper, or else the unfed."""
    unfed = life.hungry - life.species[FIRST] // rations(board)[THIRD_IN_FIRST]
    most = feeding.most_chosen(board, life, GRAZING)
    return most if grazes_cheaply(board) else min(max(unfed, 0), most)


def usual_answer(board: Board, life: Life, step: int, hunters: int) -> int:
    """Eat every invader, and let none starve that needn't. So many more `hunters` hunt."""
    if step == GRAZING:
        return grazers_wanted(board, life)
    most = feeding.most_chosen(board, life, step)
    return min(hunters_needed(board, life) + hunters, most) if step == HUNTING else most


def feed_as_usual(unlogged: BaseState, view: View, board: Board, life: Life, hunters: int) -> None:
    step = FEEDING
    while step != feeding.FED:
        chosen = 0 if step == FEEDING else usual_answer(board, life, step, hunters)
        step = feeding.feed(unlogged, view, board, life, step, chosen)


@outlined
def open_trial(view: View, trial: State) -> None:
    """To try something else, copy the view over `trial.view` again."""
    clear(trial.luck)
    trial.logging = False
    copy_record(trial.view, view)
    if view.rules.draws:
        trial.luck[ABILITY_LUCK] = view.turn
        shuffle(trial, view.passes)


@outlined
def play_choices(trial: State, seat: int, eager: bool) -> None:
    """From a choice to the end of its moment. Everyone is DONE, but an `eager` seat uses all that it can."""
    view = trial.view
    while True:
        uses = eager and view.seat == seat and view.step == USING
        agenda.choose(trial, view.options[0].action if uses else DONE)
        if not agenda.ask(trial):
            view.seat = seat
            return


@outlined
def play_trial(trial: State, seat: int, done: int, last: int, hunters: int, eager: bool) -> None:
    """The moments after `done`, up to the `last`. Only that seat's board is struck, fed and scored."""
    view, board = trial.view, trial.view.boards[seat]
    for moment in range(done + 1, min(last, at.GAME_ENDS - (view.turn < view.rules.rounds)) + 1):
        if moment == at.ROUND_STARTS:
            strike(trial, view, board, board.life, START)
        if agenda.waits(trial, moment):
            play_choices(trial, seat, eager)
        if moment == at.MEAL:
            feed_as_usual(trial, view, board, board.life, hunters)
        elif moment == at.SCORING:
            score_board(board)
    view.seat = seat
