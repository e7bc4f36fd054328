"""The order of a round: who decides, what they may do, and what follows."""

from simcore.engine.actions import kind_of, make_action, subject_of, times_of
from simcore.engine.contract import Machine, note
from simcore.engine.groups import fill
from simcore.engine.primitives import copy_record, outlined
from simcore.engine.records import Row
from simcore.engine.shapes import Ref
from simcore.games.why_humans_why import abilities, breeding, feeding, log, scoring
from simcore.games.why_humans_why.deck import oldest
from simcore.games.why_humans_why.events import draw_event
from simcore.games.why_humans_why.in_force import review_conditions
from simcore.games.why_humans_why.income import pay_income
from simcore.games.why_humans_why.life import gain, individuals
from simcore.games.why_humans_why.prices import price_of
from simcore.games.why_humans_why.secrecy import begin_together, pass_on, sample
from simcore.games.why_humans_why.state import Rules, State, View
from simcore.games.why_humans_why.terms import (
    ACTION_NAMES,
    ACTIVATE,
    ARRANGING,
    BREED_FIRST,
    BREED_THIRD,
    BREEDING,
    BUY,
    BUYING,
    DISCARD_ACTIVE,
    DONE,
    EARLY,
    EAT_INVADERS,
    FEEDING,
    HUNT,
    HUNTING,
    LATE,
    LUCK_NAMES,
    MOST_ACTIONS,
    NO_CARD,
    ORDERS,
    TAKE,
)


def start(state: State, rules: Ref[Rules]) -> None:
    view = state.view
    view.rules = rules
    copy_record(view.discards, rules.whole_deck)  # so the first deal shuffles them
    fill(view.undrawn, rules.event_decks[EARLY] | rules.event_decks[LATE])
    for seat in range(view.players):
        board = view.boards[seat]
        board.seat = seat
        copy_record(board.numbers, rules.boards[seat])
        breeding.post_exchanges(board)
        board.score = board.numbers.start_score
        note(state, log.SCORED, seat, 0, 0, board.score)
        for order in range(ORDERS):
            gain(state, board, board.life, order, board.numbers.start[order], log.STARTED)
    begin_round(state)


@outlined
def begin_round(state: State) -> None:
    state.view.turn += 1
    review_conditions(state.view)
    draw_event(state)
    abilities.deal(state)
    abilities.open_offer(state.view, 0)


def legal(view: Ref[View], actions: Row[int]) -> int:
    board = view.boards[view.seat]
    if view.step == BREEDING:
        return breeding.list_exchanges(board, actions)
    if view.step <= BUYING:
        return abilities.list_offer(view, board, actions)
    if view.step == ARRANGING:
        return abilities.list_arrangements(board, actions)
    kind = HUNT if view.step == HUNTING else EAT_INVADERS
    count = feeding.most_chosen(board, board.life, view.step) + 1
    for how_many in range(count):
        actions[how_many] = make_action(kind, how_many)
    return count


def apply(state: State, action: int) -> None:
    view = state.view
    board, kind, subject = view.boards[view.seat], kind_of(action), subject_of(action)
    if view.step == BREEDING:
        if kind != DONE:
            breeding.exchange(state, board, board.life, board.exchanges[kind - BREED_FIRST], times_of(action))
        elif not pass_on(state):
            begin_together(state)
            feed_on(state, FEEDING, 0)
    elif view.step <= BUYING:
        if kind == BUY:
            abilities.buy(state, board, subject, price_of(board, view.rules.abilities[subject].cost))
        elif kind == TAKE:
            abilities.take(state, board, subject)
        else:
            abilities.finish_buying(state, board)
    elif view.step == ARRANGING:
        if kind == DONE:
            finish_arranging(state)
        elif kind == ACTIVATE:
            abilities.activate(state, board, oldest(board.hand, board.hand_count, subject))
        elif kind == DISCARD_ACTIVE:
            place = oldest(board.active, board.active_count, subject)
            abilities.discard_active(state, board, place, log.DISCARDED_ACTIVE)
        else:
            abilities.discard_from_hand(state, board, oldest(board.hand, board.hand_count, subject))
    else:
        feed_on(state, view.step, subject)


def finish_arranging(state: State) -> None:
    view = state.view
    if view.seat + 1 < view.players:
        abilities.open_offer(view, view.seat + 1)
    else:
        pay_income(state)
        view.step = BREEDING
        begin_together(state)


@outlined
def feed_on(state: State, step: int, chosen: int) -> None:
    """Feed one board after another, until a player has a choice or the round is over."""
    view = state.view
    while True:
        board = view.boards[view.seat]
        step = feeding.feed(state, view, board, board.life, step, chosen)
        if step != feeding.FED:
            view.step = step
            return
        if not pass_on(state):
            break
        step, chosen = FEEDING, 0
    scoring.score_round(state)
    scoring.discard_expired(state)
    if view.turn == view.rules.rounds:
        view.over = True
    else:
        begin_round(state)


def most_repeats(view: Ref[View], action: int) -> int:
    if BREED_FIRST <= kind_of(action) <= BREED_THIRD:
        board = view.boards[view.seat]
        return breeding.most_exchanges(board, board.life, kind_of(action))
    return 1


def score(view: Ref[View], seat: int) -> int:
    return view.boards[seat].score


def wiped_out(view: Ref[View], seat: int) -> bool:
    return individuals(view.boards[seat].life) == 0


def holds(view: Ref[View], seat: int, item: int) -> bool:
    """Whether the seat has that ability active."""
    board = view.boards[seat]
    return oldest(board.active, board.active_count, item) != NO_CARD


MACHINE = Machine(
    state=State,
    view=View,
    rules=Rules,
    most_actions=MOST_ACTIONS,
    luck=LUCK_NAMES,
    action_kinds=ACTION_NAMES,
    start=start,
    legal=legal,
    apply=apply,
    finish=scoring.finish,
    sample=sample,
    score=score,
    wiped_out=wiped_out,
    holds=holds,
    most_repeats=most_repeats,
)
