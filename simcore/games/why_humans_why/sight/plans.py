"""The options in breeding: whole plans for the round, each fed by the rules. One exchange alone looks bad.

There are too many to list, so it tries a few plain ones, and then small changes to the best.
"""

import math
from typing import Annotated

from simcore.engine.actions import repeat
from simcore.engine.contract import AnyState
from simcore.engine.eye import Eye, decide, see, settle, weigh
from simcore.engine.primitives import copy_record, local, outlined, scale, scratch, splitmix
from simcore.engine.records import Record, Row
from simcore.games.lean import extra
from simcore.games.why_humans_why import breeding
from simcore.games.why_humans_why import moments as at
from simcore.games.why_humans_why.life import individuals
from simcore.games.why_humans_why.prices import active_limit, free_meals, rations
from simcore.games.why_humans_why.queries import ability, my_board
from simcore.games.why_humans_why.scoring import round_points
from simcore.games.why_humans_why.sight import boards
from simcore.games.why_humans_why.sight.boards import CONDITIONAL, PLAIN, see_in_force
from simcore.games.why_humans_why.sight.features import ROOM, SCORE
from simcore.games.why_humans_why.state import Life, State, View
from simcore.games.why_humans_why.terms import BREED_FIRST, FIRST, PRODUCER, SECOND, THIRD
from simcore.games.why_humans_why.trials import (
    AFTER_BREEDING,
    feed_as_usual,
    grazes_cheaply,
    open_trial,
    play_trial,
    usual_answer,
)

# A plan: batches of the first order beyond those that the rest of it needs; the second order, from producers
# and from the first; the third order; and hunters beyond those that would starve.
Plan = tuple[int, int, int, int, int]
CHANGES = (
    (1, 0, 0, 0, 0),
    (-1, 0, 0, 0, 0),
    (0, 1, 0, 0, 0),
    (0, -1, 0, 0, 0),
    (2, -1, 0, 0, 0),
    (-2, 1, 0, 0, 0),
    (1, -1, 0, 0, 0),
    (-1, 1, 0, 0, 0),
    (0, 0, 1, 0, 0),
    (0, -1, 1, 0, 0),
    (0, 0, 0, 1, 0),
    (0, 0, 0, -1, 0),
    (0, -1, 0, 1, 0),
    (0, 0, 0, 0, 1),
    (0, 1, 0, 0, 1),
    (0, 0, 1, 0, 1),
)
MOST_TRIES = 400
REMEMBERED = 64
FIELD = 12  # bits of a choice, for each exchange and for the hunters
TIE_BREAK = 0.001  # points for an individual, at the end


class Notes(Record):
    planned: int  # the round that the rest is for
    choice: int


NO_ACTION = -1


class Aim(Record):
    """What a search for a plan is for."""

    action: int  # the choice that led here, which every plan then counts for; or NO_ACTION, to breed
    aside: float


class Search(Record):
    aim: Aim
    due: bool  # clauses will act on this board, so that each plan must be played out in a trial
    asks: bool  # and the player will have a say in them
    whole: bool  # nothing is settled, as the cards may differ from one option to the next
    sure: int  # points
    most: float
    best: Annotated[Row[int], 5]
    tried: Annotated[Row[int], REMEMBERED]  # marks of the boards that were left


def _part(choice: int, place: int) -> int:
    return choice >> FIELD * place & (1 << FIELD) - 1


@outlined
def _try(eye: Eye, view: View, search: Search, trial: State, plan: Plan) -> bool:
    """Weigh the plan, if it can be carried out. Returns whether it is the best so far."""
    extra, seconds, from_first, thirds, hunters = plan
    if min(seconds, from_first, thirds, hunters) < 0 or max(seconds, from_first, thirds, hunters) >> FIELD:
        return False
    board, life, unlogged = my_board(view), scratch(Life), local(AnyState)
    counts, terms = board.life.species, board.exchanges
    _, _, second_ration, third_ration = rations(board)
    paid = from_first * terms[2].price + thirds * terms[3].price
    hungry = 0 if grazes_cheaply(board) else max(counts[THIRD] + thirds - free_meals(board, THIRD), 0)
    eaten = hunters * second_ration + hungry * third_ration
    spare = counts[PRODUCER] - seconds * terms[1].price
    needed = max(paid + eaten - counts[FIRST] + terms[0].batch - 1, 0) // terms[0].batch
    batches = min(max(needed + extra, 0), spare if terms[0].price == 1 else 0, (1 << FIELD) - 1)
    if spare < 0 or paid > min(counts[FIRST] + batches * terms[0].batch, board.numbers.ceiling):
        return False
    copy_record(life, board.life)
    choice = hunters << FIELD * 4
    for place, times in enumerate((batches, seconds, from_first, thirds)):
        if times:
            breeding.exchange(unlogged, board, life, terms[place], times)
            choice |= times << FIELD * place
    if search.aim.action != NO_ACTION:
        choice = search.aim.action
    if not search.due:
        feed_as_usual(unlogged, view, board, life, hunters)
    left = life.species
    mark = 1 + (left[0] | left[1] << 15 | left[2] << 30 | left[3] << 45)
    if search.due:  # the board is still unfed, and what was bred may matter
        mark = splitmix(mark, hunters << 32 | batches << 16 | from_first)
    slot = scale(splitmix(mark, 0), REMEMBERED)
    if search.tried[slot] == mark:
        return False
    search.tried[slot] = mark
    if search.due:
        worth = _weigh_trial(eye, view, search, trial, life, hunters, choice)
    else:
        score = max(board.score + round_points(board, life), board.numbers.lowest_score)
        worth = _weigh_board(eye, view, life, score, _sure(eye, view, search), choice, search.aim.aside)
    if worth <= search.most:
        return False
    search.most = worth
    for place, number in enumerate(plan):
        search.best[place] = number
    return True


@extra
@outlined
def _weigh_trial(
    eye: Eye, view: View, search: Search, trial: State, life: Life, hunters: int, choice: int
) -> float:
    after, board, most = trial.view, trial.view.boards[view.seat], -math.inf
    for eager in range(1 + search.asks):
        copy_record(after, view)
        copy_record(board.life, life)
        play_trial(trial, view.seat, at.BREEDING_BEGINS, at.GAME_ENDS, hunters, eager == 1)
        sure = _sure(eye, after, search)
        most = max(most, _weigh_board(eye, after, board.life, board.score, sure, choice, search.aim.aside))
    return most


def _sure(eye: Eye, view: View, search: Search) -> int:
    return _see_cards(eye, view) if search.whole else search.sure


def weigh_ending(eye: Eye, view: View, choice: int, aside: float) -> float:
    """The deciding player's board, when the round has been scored."""
    board = my_board(view)
    return _weigh_board(eye, view, board.life, board.score, _see_cards(eye, view), choice, aside)


@outlined
def _weigh_board(eye: Eye, view: View, life: Life, score: int, sure: int, choice: int, aside: float) -> float:
    board, coming = my_board(view), view.turn + 1
    if coming > view.rules.rounds:
        return weigh(eye, choice, score, aside + TIE_BREAK * individuals(life))
    boards.see_life(eye, view, life, coming)
    see(eye, SCORE, score // 4, 1)
    if view.conditional or view.event_count:
        sure += see_in_force(eye, view, board, coming, life, score, view.conditional, CONDITIONAL)
    return weigh(eye, choice, score + sure, aside)


@outlined
def _see_cards(eye: Eye, view: View) -> int:
    """What the next round starts with, whatever is bred. Returns the points that it is sure to give."""
    board, coming = my_board(view), view.turn + 1
    boards.see_clock(eye, view, board, coming)
    if coming > view.rules.rounds:
        return 0
    everyone, room = (1 << view.players) - 1, active_limit(board)
    sure = see_in_force(eye, view, board, coming, board.life, 0, everyone, PLAIN)
    for held in board.active[: board.active_count]:
        room -= held.last_round >= coming and boards.takes_a_slot(ability(view, held.row), view.seat)
    for held in board.hand[: board.hand_count]:
        boards.see_held(eye, view, ability(view, held.row), view.seat, coming)
    see(eye, ROOM, room, 1)
    return sure


@extra
def _look_ahead(view: View, search: Search) -> None:
    due, asks, ahead = 0, 0, AFTER_BREEDING & ~(int(view.turn < view.rules.rounds) << at.GAME_ENDS)
    for held in view.events[: view.event_count]:
        due |= view.rules.events[held.row].due
        asks |= view.rules.events[held.row].asks
    for owner in view.boards[: view.players]:
        for held in owner.active[: owner.active_count]:
            card = ability(view, held.row)
            due |= card.due * (card.touches[owner.seat] >> view.seat & 1)
            asks |= card.asks * (owner.seat == view.seat)
    search.due, search.asks = (due | asks) & ahead != 0, asks & ahead != 0


@outlined
def plan_round(view: View, eye: Eye, aim: Aim) -> None:
    board, search, trial = my_board(view), local(Search), scratch(State)
    search.most = -math.inf
    copy_record(search.aim, aim)
    if view.due:
        _look_ahead(view, search)
    if search.due:
        open_trial(view, trial)
    search.whole = search.asks or aim.action != NO_ACTION
    if not search.whole:
        search.sure = _see_cards(eye, view)
        settle(eye)

    counts, terms = board.life.species, board.exchanges
    first_fed, second_ration, _, third_ration = rations(board)
    grazed = max(counts[SECOND] - free_meals(board, SECOND), 0) * second_ration
    seconds = max(counts[PRODUCER] - grazed, 0) // (terms[1].price + second_ration)
    batches = max(counts[PRODUCER] * first_fed - counts[FIRST], 0) // (terms[0].batch + first_fed)
    first = counts[FIRST] + counts[PRODUCER] * terms[0].batch - counts[THIRD] * third_ration
    thirds = max(first, 0) // (terms[3].price + third_ration)
    for plan in (
        (0, 0, 0, 0, 0),
        (0, seconds, 0, 0, 0),
        (min(batches, max(counts[PRODUCER] - grazed, 0)), 0, 0, 0, 0),
        (0, 0, 0, 1, 0),
        (0, 0, 0, thirds, 0),
        (0, 0, counts[FIRST] // terms[2].price, 0, 0),
    ):
        _try(eye, view, search, trial, plan)
    place = misses = 0
    for _ in range(MOST_TRIES):
        best, step = search.best, CHANGES[place]
        plan = (best[0] + step[0], best[1] + step[1], best[2] + step[2], best[3] + step[3], best[4] + step[4])
        if _try(eye, view, search, trial, plan):
            misses = 0
        else:
            place, misses = (place + 1) % len(CHANGES), misses + 1
            if misses == len(CHANGES):
                break


def breed(view: View, actions: Row[int], eye: Eye, notes: Notes) -> int:
    """The plan's next exchange, all at once. When none is left: DONE, which is listed last."""
    if notes.planned != view.turn:
        aim = local(Aim)
        aim.action = NO_ACTION
        plan_round(view, eye, aim)
        notes.planned, notes.choice = view.turn, decide(eye)
    board = my_board(view)
    for action in actions:
        times = _part(notes.choice, action - BREED_FIRST) if action >= BREED_FIRST else 0
        if times:
            notes.choice ^= times << FIELD * (action - BREED_FIRST)
            return repeat(action, min(times, breeding.most_exchanges(board, board.life, action)))
    return actions[len(actions) - 1]


def feed(view: View, actions: Row[int], notes: Notes) -> int:
    """The answers are listed from none to the most."""
    board, hunters = my_board(view), _part(notes.choice, 4) if notes.planned == view.turn else 0
    return actions[min(usual_answer(board, board.life, view.step, hunters), len(actions) - 1)]
