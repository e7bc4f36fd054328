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
from simcore.games.why_humans_why import breeding, feeding
from simcore.games.why_humans_why.life import individuals
from simcore.games.why_humans_why.prices import active_limit, free_meals, rations
from simcore.games.why_humans_why.queries import ability, hunters_needed, my_board
from simcore.games.why_humans_why.scoring import round_points
from simcore.games.why_humans_why.sight import boards
from simcore.games.why_humans_why.sight.boards import CONDITIONAL, PLAIN, see_in_force
from simcore.games.why_humans_why.state import Board, Life, View
from simcore.games.why_humans_why.terms import BREED_FIRST, FEEDING, FIRST, HUNTING, PRODUCER, SECOND, THIRD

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


class Search(Record):
    sure: int  # points
    conditions: int  # a bit for each seat that has had a card with one
    most: float
    best: Annotated[Row[int], 5]
    tried: Annotated[Row[int], REMEMBERED]  # marks of the boards that were left


def _part(choice: int, place: int) -> int:
    return choice >> FIELD * place & (1 << FIELD) - 1


def _answer(board: Board, life: Life, step: int, hunters: int) -> int:
    most = feeding.most_chosen(board, life, step)
    return min(hunters_needed(board, life) + hunters, most) if step == HUNTING else most


@outlined
def _try(eye: Eye, view: View, search: Search, plan: Plan) -> bool:
    """Weigh the plan, if it can be carried out. Returns whether it is the best so far."""
    extra, seconds, from_first, thirds, hunters = plan
    if min(seconds, from_first, thirds, hunters) < 0 or max(seconds, from_first, thirds, hunters) >> FIELD:
        return False
    board, life, unlogged = my_board(view), scratch(Life), local(AnyState)
    counts, terms = board.life.species, board.exchanges
    _, _, second_ration, third_ration = rations(board)
    paid = from_first * terms[2].price + thirds * terms[3].price
    eaten = hunters * second_ration + max(counts[THIRD] + thirds - free_meals(board, THIRD), 0) * third_ration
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
    step, chosen = FEEDING, 0
    while step != feeding.FED:
        chosen = 0 if step == FEEDING else _answer(board, life, step, hunters)
        step = feeding.feed(unlogged, view, board, life, step, chosen)
    left = life.species
    mark = 1 + (left[0] | left[1] << 15 | left[2] << 30 | left[3] << 45)
    slot = scale(splitmix(mark, 0), REMEMBERED)
    if search.tried[slot] == mark:
        return False
    search.tried[slot] = mark
    worth = _weigh_board(eye, view, search, life, choice)
    if worth <= search.most:
        return False
    search.most = worth
    for place, number in enumerate(plan):
        search.best[place] = number
    return True


def _weigh_board(eye: Eye, view: View, search: Search, life: Life, choice: int) -> float:
    board, coming = my_board(view), view.turn + 1
    score = max(board.score + round_points(board, life), board.numbers.lowest_score)
    if coming > view.rules.rounds:
        return weigh(eye, choice, score, TIE_BREAK * individuals(life))
    boards.see_life(eye, view, life, coming)
    see(eye, boards.SCORE, score // 4, 1)
    sure = see_in_force(eye, view, board, coming, life, score, search.conditions, CONDITIONAL)
    return weigh(eye, choice, score + search.sure + sure)


@outlined
def _plan(view: View, eye: Eye) -> int:
    board, search, coming = my_board(view), local(Search), view.turn + 1
    search.most, search.conditions = -math.inf, view.conditional
    boards.see_clock(eye, view, board, coming)
    if coming <= view.rules.rounds:
        everyone, room = (1 << view.players) - 1, active_limit(board)
        search.sure = see_in_force(eye, view, board, coming, board.life, 0, everyone, PLAIN)
        for held in board.active[: board.active_count]:
            room -= held.last_round >= coming and boards.takes_a_slot(ability(view, held.row), view.seat)
        for held in board.hand[: board.hand_count]:
            boards.see_held(eye, view, ability(view, held.row), view.seat, coming)
        see(eye, boards.ROOM, room, 1)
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
        _try(eye, view, search, plan)
    place = misses = 0
    for _ in range(MOST_TRIES):
        best, step = search.best, CHANGES[place]
        plan = (best[0] + step[0], best[1] + step[1], best[2] + step[2], best[3] + step[3], best[4] + step[4])
        if _try(eye, view, search, plan):
            misses = 0
        else:
            place, misses = (place + 1) % len(CHANGES), misses + 1
            if misses == len(CHANGES):
                break
    return decide(eye)


def breed(view: View, actions: Row[int], eye: Eye, notes: Notes) -> int:
    """The plan's next exchange, all at once. When none is left: DONE, which is listed last."""
    if notes.planned != view.turn:
        notes.planned, notes.choice = view.turn, _plan(view, eye)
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
    return actions[min(_answer(board, board.life, view.step, hunters), len(actions) - 1)]
