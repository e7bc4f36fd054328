"""The choices that cards bring: using one, discarding one, and recovering one."""

from simcore.kit import Row, Weights, kind_of, local, outlined, subject_of
from simcore.kit import why_humans_why as game
from simcore.kit.why_humans_why import DONE, View, extra, my_board

from ._cards import NOT_ACTIVE, appraise, rounds_of
from ._clauses import Case, clauses_worth, group_worth, usual_case
from ._dealing import A_TRIFLE, UNTHINKABLE, weakest_active
from ._effects import Appraisals, change_to
from ._outlook import rounds_ahead, update_forecast


@extra
@outlined
def choose_option(view: View, actions: Row[int], weights: Weights, known: Appraisals) -> int:
    update_forecast(view, view.seat, weights, known.forecast)
    best, chosen = -UNTHINKABLE, DONE
    for action in actions[: len(actions) - 1]:
        if view.step == game.USING:
            gain, compulsory = use_gain(view, action, weights, known)
        elif view.step == game.RECOVERING:
            gain, compulsory = appraise(view, subject_of(action), NOT_ACTIVE, weights, known), False
        else:
            gain, compulsory = 1.0 * (subject_of(action) == weakest_active(view, weights, known)[0]), True
        if gain > best and (compulsory or gain > A_TRIFLE):
            best, chosen = gain, action
    return chosen


def use_gain(view: View, action: int, weights: Weights, known: Appraisals) -> tuple[float, bool]:
    """What using it now brings beyond keeping it for a later round, and whether some choice must be made."""
    held, card, clause = game.used_card(view, action)
    case = local(Case)
    usual_case(view, held.since, case)
    keeping, last_round = 0.0, held.last_round
    if clause.use == game.ONCE:
        keeping = clauses_worth(view, card, 1, rounds_of(view, card, last_round), False, case, weights, known)
    for other in game.clauses_of(view, card):
        if other.kind == game.DISCARD and my_board(view).active_count:
            case.discarding = min(weakest_active(view, weights, known)[1], 1e3)
        elif other.kind == game.IGNORE_EVENT:
            case.event = -event_worth(view, weights, known)
    case.later, case.is_now, case.rival = 0, True, game.rival_of(action) + 1
    gain = group_worth(view, card, clause.group, case, weights, known)
    if clause.use == game.ONCE and kind_of(action) == game.USE:
        gain -= keeping - 2 * A_TRIFLE
    return gain, clause.use not in (game.MAY, game.ONCE)


def event_worth(view: View, weights: Weights, known: Appraisals) -> float:
    """To the deciding player, of the event that has just been drawn."""
    card, case, seat = view.rules.events[view.event], local(Case), view.seat
    rounds = min(card.rounds, rounds_ahead(view))
    usual_case(view, view.turn, case)
    worth = group_worth(view, card, (1 << card.clause_count) - 1, case, weights, known) * rounds
    if view.events[view.event_count - 1].reach >> seat & 1:
        sign = -1 if rounds == rounds_ahead(view) else 1
        worth += change_to(view, card, rounds, sign, seat, known.forecast, weights, known)
    return worth
