"""Questions that a strategy may ask of a view. The rules themselves answer them."""

from simcore.engine.contract import AnyState
from simcore.engine.primitives import copy_record, local, outlined, rarely, scratch
from simcore.games.why_humans_why import breeding
from simcore.games.why_humans_why.extras import take_off
from simcore.games.why_humans_why.in_force import add_effects
from simcore.games.why_humans_why.moments import BREEDING_BEGINS, GAME_ENDS
from simcore.games.why_humans_why.prices import price_of
from simcore.games.why_humans_why.scoring import round_points
from simcore.games.why_humans_why.state import Board, Card, Exchange, Life, State, View
from simcore.games.why_humans_why.strikes import strike
from simcore.games.why_humans_why.terms import (
    BREED_FIRST,
    BREED_THIRD,
)
from simcore.games.why_humans_why.trials import AFTER_BREEDING, feed_as_usual, open_trial, play_trial


def my_board(view: View) -> Board:
    return view.boards[view.seat]


def count(board: Board, order: int) -> int:
    return board.life.species[order]


def rounds_left(view: View) -> int:
    """This round included."""
    return view.rules.rounds - view.turn + 1


def ability(view: View, row: int) -> Card:
    """The card that an action's subject, or a held card's `row`, stands for."""
    return view.rules.abilities[row]


def price(view: View, row: int) -> int:
    """What the deciding player would pay for that ability."""
    return price_of(my_board(view), view.rules.abilities[row].cost)


def amount_of(card: Card, effect: int, order: int = 0) -> int:
    """How much of an effect a card has for an order, or for the whole board. 0 if it has none."""
    total = 0
    for entry in card.effects[: card.effect_count]:
        if entry.kind == effect and entry.orders >> order & 1:
            total += entry.amount
    return total


def foresee(view: View, seat: int, turn: int, board: Board) -> None:
    """Fill `board` with a copy of the seat's, less the effects that will have ended before that round."""
    copy_record(board, view.boards[seat])
    if rarely(view.extra_kinds != 0) and turn > view.turn:
        take_off(board, view.standing[seat], view.extra_kinds)
        take_off(board, view.passing[seat], view.extra_kinds)
    for held in view.events[: view.event_count]:
        if held.last_round < turn and held.reach >> seat & 1:
            add_effects(board, view.rules.events[held.row], -1)
    for owner in view.boards[: view.players]:
        for held in owner.active[: owner.active_count]:
            if held.last_round < turn and held.reach >> seat & 1:
                add_effects(board, view.rules.abilities[held.row], -1)


def try_strikes(view: View, life: Life, when: int) -> None:
    """Let the culls and invasions of that moment act on a copy of the deciding player's `life`."""
    strike(local(AnyState), view, my_board(view), life, when)


def try_exchange(view: View, life: Life, kind: int, times: int) -> None:
    """Breed on a copy of the deciding player's `life`, as often as it can afford up to `times`."""
    if not BREED_FIRST <= kind <= BREED_THIRD:
        raise ValueError(
            "try_exchange got an action that is no exchange. Give it one of the four BREED_ kinds"
        )
    board = my_board(view)
    times = max(0, min(times, breeding.most_exchanges(board, life, kind)))
    terms = local(Exchange)
    terms.payer, terms.price, terms.bred, terms.batch = breeding.exchange_terms(board, kind)
    breeding.exchange(local(AnyState), board, life, terms, times)


@outlined
def try_feeding(view: View, life: Life) -> int:
    """Feed a copy of the deciding player's `life`, culls included, and return the points that it would score.

    It eats all the invaders that it can, hunts only to save animals from starving, and declines what it may.
    """
    board = my_board(view)
    if not view.due & AFTER_BREEDING:
        feed_as_usual(local(AnyState), view, board, life, 0)
        return round_points(board, life)
    trial = scratch(State)
    open_trial(view, trial)
    tried = trial.view.boards[view.seat]
    copy_record(tried.life, life)
    play_trial(trial, view.seat, BREEDING_BEGINS, GAME_ENDS, 0, False)
    copy_record(life, tried.life)
    return tried.score - board.score


def after_feeding(view: View, left: Life) -> int:
    """Fill `left` with what feeding would leave if the player bred no more, and return its points."""
    copy_record(left, my_board(view).life)
    return try_feeding(view, left)
