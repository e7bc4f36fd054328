"""What a card is worth, from its effects alone."""

from simcore.kit import Weights, bits, local, outlined
from simcore.kit.why_humans_why import (
    ALWAYS,
    OF_ROUND,
    START,
    Card,
    View,
    extra,
    reach_of,
)

from ._clauses import Case, clauses_worth, usual_case
from ._effects import REMEMBERED, STRIKES, Appraisals, change_to, kinds_of
from ._outlook import Forecast, rounds_ahead, update_forecast

NOT_ACTIVE = 0  # as a card's last round


def share_in_force(view: View, card: Card, rounds: int, holds_now: bool) -> float:
    """A guess at the share of those rounds in which the card's condition will hold. Boards tend to grow."""
    if card.subject == ALWAYS:
        return 1.0
    if card.subject == OF_ROUND:
        inside = max(0, min(card.most, view.turn + rounds - 1) - max(card.least, view.turn) + 1) / rounds
        return 1 - inside if card.outside else inside
    if card.outside or card.most > 1 << 40:
        return 1.0 if holds_now else 0.5 * (rounds - 1) / rounds
    return min(1.0, 2.5 / rounds) if holds_now else 0.0


def rounds_of(view: View, card: Card, last_round: int) -> int:
    in_force = card.rounds if last_round == NOT_ACTIVE else last_round - view.turn + 1
    return min(in_force, rounds_ahead(view))


@extra
@outlined
def appraise_clauses(view: View, row: int, last_round: int, weights: Weights, known: Appraisals) -> float:
    board, card, case, since = view.boards[view.seat], view.rules.abilities[row], local(Case), view.turn
    for held in board.active[: board.active_count]:
        since = held.since if held.row == row and held.last_round == last_round else since
    usual_case(view, since, case)
    rounds = rounds_of(view, card, last_round)
    return clauses_worth(view, card, 0, rounds, last_round == NOT_ACTIVE, case, weights, known)


@outlined
def appraise(view: View, row: int, last_round: int, weights: Weights, known: Appraisals) -> float:
    """The lead that a card would give the deciding player from now on."""
    stamp = view.turn << 32
    for board in view.boards[: view.players]:  # a card that it has just activated may change only a rival's
        stamp += board.revision
    if known.stamp != stamp:
        known.stamp, known.count = stamp, 0
        update_forecast(view, view.seat, weights, known.forecast)
    for place in range(known.count):
        if known.cards[place] == row << 8 | last_round:
            return known.worths[place]

    card = view.rules.abilities[row]
    rounds, reach = rounds_of(view, card, last_round), reach_of(view, card, view.seat)
    lasts = last_round >= view.rules.rounds
    worth = 0.0
    for seat in bits(card.reach[view.seat] * (card.effect_count > 0)):
        holds_now = reach >> seat & 1 == 1
        sign, share = -1 if lasts and holds_now else 1, share_in_force(view, card, rounds, holds_now)
        if seat == view.seat:
            worth += share * change_to(view, card, rounds, sign, seat, known.forecast, weights, known)
        else:
            rival = local(Forecast)
            update_forecast(view, seat, weights, rival)
            share *= weights.spite / (view.players - 1)
            worth -= share * change_to(view, card, rounds, sign, seat, rival, weights, known)
    if card.when == START and not kinds_of(card) & ~STRIKES:
        worth *= (rounds - 1) / rounds  # this round's start is past
    if card.clause_count:
        worth += appraise_clauses(view, row, last_round, weights, known)
    if known.count < REMEMBERED:
        known.cards[known.count], known.worths[known.count] = row << 8 | last_round, worth
        known.count += 1
    return worth
