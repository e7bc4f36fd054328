"""A moment of the round. Clauses that need no choice act first: events, then abilities by seat, oldest first.

Then each player in seat order makes their choices. Every board lies open at these moments.
"""

from typing import Annotated

from simcore.engine.actions import kind_of, make_action, subject_of, target_of
from simcore.engine.contract import note
from simcore.engine.groups import Group, join, leave
from simcore.engine.primitives import bits, clear, copy_record, local, lowest_bit, outlined, rarely, scratch
from simcore.engine.records import Record, Row
from simcore.games.lean import extra
from simcore.games.why_humans_why import effects, log
from simcore.games.why_humans_why import moments as at
from simcore.games.why_humans_why.abilities import discard_active, list_cards
from simcore.games.why_humans_why.clauses import (
    DOES_NOT_HOLD,
    NO_LUCK,
    amount_on,
    clauses_of,
    luck_of,
    rank_boards,
    set_scene,
    targets_of,
)
from simcore.games.why_humans_why.deck import oldest
from simcore.games.why_humans_why.deeds import add_to_hand, can_gain_card, do_deed, has_of
from simcore.games.why_humans_why.extras import mark_acting, work_out_standing
from simcore.games.why_humans_why.state import Card, Clause, Held, Option, State, View
from simcore.games.why_humans_why.terms import (
    ALWAYS_ACTS,
    DISCARD_ACTIVE,
    DISCARDING,
    DONE,
    EITHER,
    MOST_EFFECTS,
    MOST_PLAYERS,
    NO_SEAT,
    OF_SCORE,
    ONCE,
    PRODUCER,
    RECOVER_CARD,
    RECOVERING,
    USE,
    USE_EVENT,
    USING,
)
from simcore.games.why_humans_why.threats import size_up_event

ANYONE = 0  # as the rival that an option names


class Amounts(Record):
    of: Annotated[Row[Annotated[Row[int], MOST_PLAYERS]], MOST_EFFECTS]  # by clause and board


class Bill(Record):
    goods: Annotated[Row[int], OF_SCORE + 1]
    cards: int


@extra
@outlined
def open_agenda(view: View) -> None:
    """As a round starts, before its event."""
    rules = view.rules
    rank_boards(view)
    copy_record(view.opening_ranks, view.ranks)
    clear(view.threatened)
    clear(view.cards_gained)
    clear(view.acted[view.turn & 1])
    view.due = 0
    for held in view.events[: view.event_count]:
        view.due |= rules.events[held.row].due
        for actor in range(view.players):
            view.event_marks[held.since].used[actor] &= rules.events[held.row].once
    for board in view.boards[: view.players]:
        clear(board.life.lately)
        set_scene(view, board, board.life, view.openings[board.seat])
        for held in board.active[: board.active_count]:
            view.due |= rules.abilities[held.row].due
            held.used = 0


@extra
def waits(state: State, moment: int) -> bool:
    """Play the moment, and return whether the game now waits for a player's choice."""
    return rarely(state.view.due >> moment & 1 != 0) and _open_moment(state, moment)


@extra
def waits_until(state: State, done: int, last: int) -> bool:
    """Likewise each moment after `done`, up to the `last`."""
    if rarely(state.view.due != 0):
        for moment in range(done + 1, last + 1):
            if waits(state, moment):
                return True
    return False


@outlined
def _open_moment(state: State, moment: int) -> bool:
    view, rules, asks = state.view, state.view.rules, 0
    view.moment = moment
    rank_boards(view)
    if rules.kinds_at[moment]:
        work_out_standing(state, moment)
    if moment == at.EVENT_DRAWN:
        size_up_event(view)
    for held in view.events[: view.event_count]:
        card = rules.events[held.row]
        if card.moments >> moment & 1:
            asks |= card.asks
            for actor in bits((1 << view.players) - 1 & ~view.event_marks[held.since].ignored):
                _act(state, held, card, NO_SEAT, actor, _unasked(view, card), ANYONE)
    for board in view.boards[: view.players]:
        for place, held in enumerate(board.active[: board.active_count]):
            card = rules.abilities[held.row]
            if card.moments >> moment & 1 and _is_called(view, board.seat, place):
                asks |= card.asks
                _act(state, held, card, board.seat, board.seat, _unasked(view, card), ANYONE)
    _call(view, 0 if asks >> moment & 1 else view.players)
    return ask(state)


def _is_called(view: View, seat: int, place: int) -> bool:
    """Only the card that was just activated is being played."""
    return view.moment != at.PLAYED or (seat == view.arranger and place == view.boards[seat].active_count - 1)


@outlined
def _times(view: View, clause: Clause, actor: int) -> int:
    """How often this moment sets the clause off."""
    moment, lately = view.moment, view.boards[actor].life.lately
    if clause.stands or not clause.moments >> moment & 1:
        return 0
    if not clause.watched:
        return view.struck >> actor & 1 if moment == at.EVENT_DRAWN else 1
    counts = (
        lately.bred
        if moment == at.BRED
        else lately.starved
        if moment in (at.STARVING, at.STARVED)
        else lately.invaded
    )
    times = 0
    for order in bits(clause.watched):
        times += counts[order]
    return times if clause.use == ALWAYS_ACTS and clause.kind != effects.RESCUE else min(times, 1)


def _unasked(view: View, card: Card) -> int:
    group = 0
    for place, clause in enumerate(clauses_of(view, card)):
        group |= int(clause.group == 0) << place
    return group


def boards_hit(view: View, clause: Clause, actor: int, rival: int) -> int:
    """`rival` is one more than the seat that the player chose."""
    return targets_of(view, clause, actor) & (1 << rival >> 1 if clause.chosen else -1)


@outlined
def _act(state: State, held: Held, card: Card, owner: int, actor: int, group: int, rival: int) -> None:
    """All the amounts are worked out before any effect acts."""
    view, amounts = state.view, scratch(Amounts).of
    clauses, hits = clauses_of(view, card), 0
    for place in bits(group):
        clause = clauses[place]
        times = _times(view, clause, actor)
        for seat in bits(boards_hit(view, clause, actor, rival) if times else 0):
            amount = amount_on(
                view, clause, held, seat, luck_of(state, held, owner) if clause.rolls else NO_LUCK
            )
            if amount != DOES_NOT_HOLD and amount != 0:
                amounts[place][seat] = amount * times
                hits |= 1 << 4 * place + seat
    for hit in bits(hits):
        place, seat = hit >> 2, hit & 3
        do_deed(state, clauses[place], amounts[place][seat], actor, seat, log.source_of(owner, held.row))
        mark_acting(view, held, owner)


@outlined
def _call(view: View, actor: int) -> None:
    """It is that player's turn to choose."""
    view.actor = actor
    if actor < view.players:
        board = view.boards[actor]
        for held in view.events[: view.event_count]:
            marks = view.event_marks[held.since]
            held.waiting = 0 if marks.ignored >> actor & 1 else ~marks.used[actor] & 0xFF
        for place, held in enumerate(board.active[: board.active_count]):
            held.waiting = ~held.used & 0xFF if _is_called(view, actor, place) else 0


@outlined
def ask(state: State) -> bool:
    """Find the next choice of this moment. Cards that are owed come first."""
    view = state.view
    for board in view.boards[: view.players]:
        seat = board.seat
        if view.to_discard[seat] and board.active_count:
            view.seat, view.step = seat, DISCARDING
            return True
        if view.to_recover[seat] and can_gain_card(view, board) and view.discards:
            view.seat, view.step = seat, RECOVERING
            return True
        view.to_discard[seat] = view.to_recover[seat] = 0
    while view.actor < view.players:
        _find_options(state)
        if view.option_count:
            view.seat, view.step = view.actor, USING
            return True
        _call(view, view.actor + 1)
    return False


@outlined
def _find_options(state: State) -> None:
    view, rules = state.view, state.view.rules
    board, view.option_count = view.boards[view.actor], 0
    for place, held in enumerate(view.events[: view.event_count]):
        if rules.events[held.row].asks >> view.moment & 1:
            _add_options(state, held, rules.events[held.row], NO_SEAT, place)
    for place, held in enumerate(board.active[: board.active_count]):
        if rules.abilities[held.row].asks >> view.moment & 1:
            _add_options(state, held, rules.abilities[held.row], board.seat, place)


@outlined
def _add_options(state: State, held: Held, card: Card, owner: int, place: int) -> None:
    view = state.view
    clauses = clauses_of(view, card)
    for first, clause in enumerate(clauses):
        if lowest_bit(clause.group & held.waiting) != first or not _times(view, clause, view.actor):
            continue
        rivals = 0
        for member in bits(clause.group):
            rivals |= clauses[member].reach[view.actor] * clauses[member].chosen
        for rival in bits(rivals << 1 if rivals else 1 << ANYONE):
            action = make_action(
                USE_EVENT if owner == NO_SEAT else USE, held.row, first + MOST_EFFECTS * rival
            )
            is_new = view.option_count < len(view.options)
            for option in view.options[: view.option_count]:
                is_new &= option.action != action
            if is_new and _can_use(state, held, card, owner, clause, rival):
                option = view.options[view.option_count]
                option.action, option.place = action, place
                option.compulsory = clause.use in (ALWAYS_ACTS, EITHER)
                view.option_count += 1


def _can_use(state: State, held: Held, card: Card, owner: int, first: Clause, rival: int) -> bool:
    """Whether the player can pay for it in full, and its `if` holds on a board that it would act on."""
    view, bill, gains = state.view, local(Bill), False
    board, luck = view.boards[view.actor], luck_of(state, held, owner)
    for member in bits(first.group):
        clause = clauses_of(view, card)[member]
        for seat in bits(boards_hit(view, clause, view.actor, rival)):
            amount = amount_on(view, clause, held, seat, luck)
            if amount != DOES_NOT_HOLD:
                gains |= clause.kind != effects.PAY or first.group & first.group - 1 == 0
                if clause.kind == effects.PAY:
                    bill.goods[lowest_bit(clause.orders)] += amount
                elif clause.kind == effects.DISCARD and seat == view.actor and first.use != ALWAYS_ACTS:
                    bill.cards += amount
    for goods in range(PRODUCER, OF_SCORE + 1):
        gains &= bill.goods[goods] <= has_of(board, goods)
    return gains and bill.cards <= board.active_count - (first.use == ONCE and owner != NO_SEAT)


@extra
@outlined
def list_choices(view: View, actions: Row[int]) -> int:
    """DONE is always last. It declines what it can, and else takes the first that is listed."""
    board, count = view.boards[view.seat], 0
    if view.step == USING:
        count = view.option_count
        for place in range(count):
            actions[place] = view.options[place].action
    elif view.step == DISCARDING:
        count = list_cards(DISCARD_ACTIVE, board.active[: board.active_count], actions, 0)
    else:
        rows = local(Group)
        for copy in view.discards:
            join(rows, view.rules.row_of[copy])
        for row in rows:
            actions[count] = make_action(RECOVER_CARD, row)
            count += row != view.barred[view.seat]
    actions[count] = DONE
    return count + 1


@outlined
def choose(state: State, action: int) -> None:
    """Take one of `list_choices`. `ask` finds the next."""
    view = state.view
    board, row = view.boards[view.seat], subject_of(action)
    if view.step == DISCARDING:
        view.to_discard[view.seat] -= 1
        discard(state, view.seat, 0 if action == DONE else oldest(board.active, board.active_count, row))
    elif view.step == RECOVERING:
        view.to_recover[view.seat] = 0 if action == DONE else view.to_recover[view.seat] - 1
        for copy in view.discards:
            if action != DONE and view.rules.row_of[copy] == row:
                leave(view.discards, copy)
                add_to_hand(state, board, copy, log.RECOVERED)
                break
    else:
        for option in view.options[: view.option_count]:
            if option.compulsory if action == DONE else option.action == action:
                _use(state, option)
                return
        _call(view, view.actor + 1)


def discard(state: State, seat: int, place: int) -> None:
    """An active card, and with it what it adds to the limit of cards or to their price."""
    discard_active(state, state.view.boards[seat], place, log.DISCARDED_ACTIVE)
    if rarely(state.view.due >> at.PLAYED & 1 != 0):
        work_out_standing(state, at.PLAYED)


def rival_of(action: int) -> int:
    """The seat that a USE names, or NO_SEAT."""
    return target_of(action) // MOST_EFFECTS - 1


def used_card(view: View, action: int) -> tuple[Held, Card, Clause]:
    """What a listed USE or USE_EVENT stands for. The clause's `group` has all that would act."""
    place, is_event = _option(view, action).place, kind_of(action) == USE_EVENT
    held = view.events[place] if is_event else view.boards[view.actor].active[place]
    card = view.rules.events[held.row] if is_event else view.rules.abilities[held.row]
    return held, card, clauses_of(view, card)[target_of(action) % MOST_EFFECTS]


def _option(view: View, action: int) -> Option:
    found = 0
    for place in range(view.option_count):
        found = place if view.options[place].action == action else found
    return view.options[found]


def _use(state: State, option: Option) -> None:
    view, actor, is_event = state.view, state.view.actor, kind_of(option.action) == USE_EVENT
    held, card, clause = used_card(view, option.action)
    owner, rival = NO_SEAT if is_event else actor, rival_of(option.action) + 1
    note(state, log.USED, actor, log.source_of(owner, held.row), rival - 1, clause.label)
    held.waiting &= ~clause.excludes
    used = clause.excludes * (clause.use != ALWAYS_ACTS)
    if is_event:
        view.event_marks[held.since].used[actor] |= used
    else:
        held.used |= used
    _act(state, held, card, owner, actor, clause.group, rival)
    if clause.use == ONCE and not is_event:
        discard(state, actor, option.place)
