"""The order of a round: who decides, what they may do, and what follows."""

from simcore.engine.actions import kind_of, make_action, subject_of, times_of
from simcore.engine.contract import Machine, note
from simcore.engine.groups import fill
from simcore.engine.primitives import clear, copy_record, lowest_bit, outlined, rarely
from simcore.engine.records import Row
from simcore.engine.shapes import Ref
from simcore.games.lean import extra
from simcore.games.why_humans_why import abilities, agenda, breeding, feeding, log, scoring
from simcore.games.why_humans_why import moments as at
from simcore.games.why_humans_why.agenda import waits, waits_until
from simcore.games.why_humans_why.deck import oldest
from simcore.games.why_humans_why.events import draw_event, strike_at_start
from simcore.games.why_humans_why.extras import clear_extras
from simcore.games.why_humans_why.in_force import review_conditions
from simcore.games.why_humans_why.income import pay_income
from simcore.games.why_humans_why.life import gain, individuals
from simcore.games.why_humans_why.moments import NO_MOMENT
from simcore.games.why_humans_why.prices import active_limit, price_of
from simcore.games.why_humans_why.secrecy import begin_together, pass_on, sample
from simcore.games.why_humans_why.state import Board, Rules, State, View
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
    GRAZE,
    GRAZING,
    HUNT,
    HUNTING,
    LATE,
    LUCK_NAMES,
    MOST_ACTIONS,
    NO_CARD,
    ORDERS,
    TAKE,
    USING,
)


def start(state: State, rules: Ref[Rules]) -> None:
    view = state.view
    view.rules = rules
    copy_record(view.discards, rules.first_deck)  # so the first deal shuffles them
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
    open_round(state, NO_MOMENT)


@outlined
def open_round(state: State, done: int) -> None:
    """Up to the first offer. A card may stop it, so it goes on after the moment that is `done`."""
    view = state.view
    if done < at.EVENT_DRAWN:
        view.turn += 1
        review_conditions(view)
        if has_clauses(view):
            agenda.open_agenda(view)
        draw_event(state)
        if waits(state, at.EVENT_DRAWN):
            return
    if done < at.ROUND_STARTS:
        strike_at_start(state)
        if waits(state, at.ROUND_STARTS):
            return
    if has_clauses(view):
        if done < at.INVADED_EARLY and waits(state, at.INVADED_EARLY):
            return
        for board in view.boards[: view.players]:
            clear(board.life.lately.invaded)
        waits(state, at.DEALING)
    abilities.deal(state)
    abilities.open_offer(view, 0)


@extra
def is_asked_by_card(view: View) -> bool:
    return rarely(view.step >= USING)


@extra
def has_clauses(view: View) -> bool:
    return view.rules.clause_count > 0


def legal(view: Ref[View], actions: Row[int]) -> int:
    board = view.boards[view.seat]
    if view.step == BREEDING:
        return breeding.list_exchanges(board, actions)
    if view.step <= BUYING:
        return abilities.list_offer(view, board, actions)
    if view.step == ARRANGING:
        return abilities.list_arrangements(board, actions)
    if is_asked_by_card(view):
        return agenda.list_choices(view, actions)
    kind = HUNT if view.step == HUNTING else GRAZE if view.step == GRAZING else EAT_INVADERS
    count = feeding.most_chosen(board, board.life, view.step) + 1
    for how_many in range(count):
        actions[how_many] = make_action(kind, how_many)
    if kind == GRAZE:
        actions[0] = DONE  # which a strategy that knows no diets may answer
    return count


def apply(state: State, action: int) -> None:
    view = state.view
    board, kind, subject = view.boards[view.seat], kind_of(action), subject_of(action)
    if view.step == BREEDING:
        if kind != DONE:
            breeding.exchange(state, board, board.life, board.exchanges[kind - BREED_FIRST], times_of(action))
        elif not pass_on(state):
            begin_feeding(state, at.BREEDING_BEGINS)
    elif view.step <= BUYING:
        if kind == BUY:
            abilities.buy(state, board, subject, price_of(board, view.rules.abilities[subject].cost))
        elif kind == TAKE:
            abilities.take(state, board, subject)
        else:
            abilities.finish_buying(state, board)
            if view.promised:
                keep_promises(state)
    elif view.step == ARRANGING:
        if kind == DONE:
            finish_arranging(state)
        elif kind == ACTIVATE:
            play_card(state, board, oldest(board.hand, board.hand_count, subject))
        elif kind == DISCARD_ACTIVE:
            agenda.discard(state, view.seat, oldest(board.active, board.active_count, subject))
        else:
            abilities.discard_from_hand(state, board, oldest(board.hand, board.hand_count, subject))
    elif is_asked_by_card(view):
        answer_card(state, action)
    else:
        feed_on(state, view.step, subject)


@extra
@outlined
def answer_card(state: State, action: int) -> None:
    view = state.view
    agenda.choose(state, action)
    if agenda.ask(state):
        return
    if view.moment < at.PLAYED:
        open_round(state, view.moment)
    elif view.moment == at.PLAYED:
        view.seat, view.step = view.arranger, ARRANGING
        keep_promises(state)
    elif view.moment == at.BEFORE_BREEDING:
        begin_breeding(state)
    elif view.moment < at.MEAL:
        begin_feeding(state, view.moment)
    else:
        close_round(state, view.moment)


def play_card(state: State, board: Board, place: int) -> bool:
    """From the hand. Returns whether it brings a choice."""
    abilities.activate(state, board, place)
    state.view.arranger = board.seat
    return waits(state, at.PLAYED)


@outlined
def keep_promises(state: State) -> None:
    """Activate what an experiment gave, as far as there are slots. The rest is left to the player."""
    view, board = state.view, state.view.boards[state.view.seat]
    while view.promised:
        place = lowest_bit(view.promised)
        view.promised ^= 1 << place
        if board.active_count < active_limit(board):
            view.promised >>= 1
            if play_card(state, board, place):
                return


def finish_arranging(state: State) -> None:
    view = state.view
    if view.seat + 1 < view.players:
        abilities.open_offer(view, view.seat + 1)
    else:
        waits(state, at.EARNING)
        pay_income(state)
        if not waits(state, at.BEFORE_BREEDING):
            begin_breeding(state)


def begin_breeding(state: State) -> None:
    waits(state, at.BREEDING_BEGINS)
    state.view.step = BREEDING
    begin_together(state)


def begin_feeding(state: State, done: int) -> None:
    if not waits_until(state, done, at.MEAL):
        begin_together(state)
        feed_on(state, FEEDING, 0)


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
    close_round(state, at.MEAL)


@outlined
def close_round(state: State, done: int) -> None:
    view = state.view
    if done < at.SCORING:
        if waits_until(state, done, at.SCORING):
            return
        scoring.score_round(state)
        if view.turn == view.rules.rounds and waits(state, at.GAME_ENDS):
            return
    if rarely(view.extra_kinds != 0):
        clear_extras(view)
    scoring.discard_expired(state)
    if view.turn == view.rules.rounds:
        view.over = True
    else:
        open_round(state, NO_MOMENT)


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
