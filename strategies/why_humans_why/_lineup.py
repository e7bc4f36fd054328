"""Which cards to have active: whole sets are compared, by playing each board on to the end under them."""

from simcore.kit import Record, Row, Weights, bits, count_bits, kind_of, make_action, outlined, subject_of
from simcore.kit.why_humans_why import (
    ACTIVATE,
    BUY,
    DISCARD_ACTIVE,
    DONE,
    SLOTS,
    TAKE,
    TAKING,
    WHOLE_BOARD,
    View,
    ability,
    amount_of,
    my_board,
    price,
    reach_of,
)

from ._cards import NOT_ACTIVE, appraise, appraise_clauses, rounds_of
from ._drafts import Drafts
from ._economy import herds_of, value_of
from ._effects import OUTSIDE_THE_ECONOMY, Appraisals, kinds_of, side_worth
from ._future import MOST_CHOICES, Choices, Future, lay_out, play_to_the_end
from ._outlook import arrivals, update_forecast

IMPOSSIBLE = -1e300
NO_ACTION = -1
A_TRIFLE = 0.01


class Desk(Record):
    choices: Choices
    rivals: int  # a bit for each rival's board that one of the choices could reach
    future: Future
    drafts: Drafts


def add_choice(view: View, row: int, weights: Weights, known: Appraisals, desk: Desk, last_round: int) -> int:
    place, card = desk.choices.count, ability(view, row)
    desk.choices.count += 1
    choice = desk.choices.cards[place]
    choice.row, choice.last_round, choice.reach, choice.price, choice.on_offer = row, last_round, 0, 0, False
    choice.side_worth = 0.0
    if not kinds_of(card) & ~OUTSIDE_THE_ECONOMY:
        choice.side_worth = appraise(view, row, last_round, weights, known)
    else:
        desk.rivals |= card.reach[view.seat] & ~(1 << view.seat)
        if kinds_of(card) & OUTSIDE_THE_ECONOMY and card.reach[view.seat] == 1 << view.seat:
            rounds = rounds_of(view, card, last_round)
            choice.side_worth = side_worth(view, card, rounds, view.seat, known.forecast, weights, known)
        if card.clause_count:
            choice.side_worth += appraise_clauses(view, row, last_round, weights, known)
    return place


def list_choices(view: View, actions: Row[int], weights: Weights, known: Appraisals, desk: Desk) -> None:
    """The active cards first, then the hand, then what can be taken or bought."""
    board, cards = my_board(view), desk.choices.cards
    update_forecast(view, view.seat, weights, known.forecast)
    desk.choices.count, desk.rivals = 0, 0
    for held in board.active[: board.active_count]:
        cards[add_choice(view, held.row, weights, known, desk, held.last_round)].reach = held.reach
    for held in board.hand[: board.hand_count]:
        add_choice(view, held.row, weights, known, desk, NOT_ACTIVE)
    for action in actions:
        if kind_of(action) in (TAKE, BUY):
            choice = cards[add_choice(view, subject_of(action), weights, known, desk, NOT_ACTIVE)]
            choice.on_offer = True
            choice.price = price(view, choice.row) if kind_of(action) == BUY else 0


def board_worth(view: View, seat: int, chosen: int, weights: Weights, desk: Desk) -> float:
    """Half by playing on, which is lumpy, and half by the outlook, which is too hopeful."""
    future, herds = desk.future, herds_of(view.boards[seat])
    lay_out(view, seat, desk.choices, chosen, weights, future)
    hoped = value_of(future.outlooks[0].worth, herds)
    for later in range(future.rounds):
        economy = future.stages[later].economy
        hoped += arrivals(economy, 1, future.outlooks[later], future.outlooks[later + 1])
    return weights.hope * hoped + (1 - weights.hope) * play_to_the_end(future, 0, herds, desk.drafts)


@outlined
def lead_with(view: View, chosen: int, weights: Weights, desk: Desk) -> float:
    """What a set of active cards is worth, less its price; IMPOSSIBLE if it can't be paid for or fitted."""
    board = my_board(view)
    slots = board.numbers.active_limit + board.totals[SLOTS][WHOLE_BOARD]
    cost, bought, worth = 0, 0, 0.0
    for place, choice in enumerate(desk.choices.cards[: desk.choices.count]):
        card, wanted = ability(view, choice.row), chosen >> place & 1
        slots += amount_of(card, SLOTS) * (reach_of(view, card, view.seat) >> view.seat & wanted)
        slots -= amount_of(card, SLOTS) * (choice.reach >> view.seat & 1)
        cost += wanted * choice.price
        bought += wanted * choice.on_offer
        worth += wanted * choice.side_worth
    if count_bits(chosen) > slots or cost > max(board.score, 0) or (view.step == TAKING and bought > 1):
        return IMPOSSIBLE
    worth += board_worth(view, view.seat, chosen, weights, desk)
    for seat in bits(desk.rivals):
        worth -= weights.spite / (view.players - 1) * board_worth(view, seat, chosen, weights, desk)
    return weights.cards * worth - cost - bought * (weights.margin + A_TRIFLE)


@outlined
def best_set(view: View, weights: Weights, desk: Desk) -> int:
    """From the cards now active, add one or swap one for another, for as long as that gains."""
    chosen = (1 << my_board(view).active_count) - 1
    most = lead_with(view, chosen, weights, desk)
    for _ in range(desk.choices.count):
        before = chosen
        for newcomer in range(my_board(view).active_count, desk.choices.count):
            if not before >> newcomer & 1:
                worth = lead_with(view, before | 1 << newcomer, weights, desk)
                if worth > most + A_TRIFLE:
                    chosen, most = before | 1 << newcomer, worth
                for leaver in bits(before if worth == IMPOSSIBLE else 0):
                    swapped = before ^ (1 << leaver | 1 << newcomer)
                    worth = lead_with(view, swapped, weights, desk)
                    if worth > most + A_TRIFLE:
                        chosen, most = swapped, worth
        if chosen == before:
            break
    return chosen


def toward_best_set(view: View, actions: Row[int], weights: Weights, known: Appraisals, desk: Desk) -> int:
    """The next action toward the best set, DONE if that is in place, or NO_ACTION if the limits must rule."""
    board = my_board(view)
    if board.active_count + board.hand_count + board.offer_count > MOST_CHOICES:
        return NO_ACTION
    list_choices(view, actions, weights, known, desk)
    chosen = best_set(view, weights, desk)
    for place in range(desk.choices.count - 1, -1, -1):
        choice, wanted = desk.choices.cards[place], chosen >> place & 1 == 1
        if choice.on_offer:
            action = make_action(TAKE if view.step == TAKING else BUY, choice.row) if wanted else NO_ACTION
        elif choice.last_round == NOT_ACTIVE:
            action = make_action(ACTIVATE, choice.row) if wanted else NO_ACTION
        else:
            action = NO_ACTION if wanted else make_action(DISCARD_ACTIVE, choice.row)
        if action in actions:
            return action
    return DONE if DONE in actions else NO_ACTION
