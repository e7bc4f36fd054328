"""What a card's clauses are worth: each amount as the board now stands, at the outlook's prices."""

from simcore.kit import Record, Weights, bits, local, lowest_bit, outlined
from simcore.kit import why_humans_why as game
from simcore.kit.why_humans_why import OF_SCORE, PRODUCER, Card, Clause, Scene, View

from ._effects import INVADER_DAMAGE, Appraisals, change_to
from ._outlook import rounds_ahead

REACTING = 0.3  # how often a reaction is set off in a round
CARD_A_ROUND = 0.5  # the points that a card from the deck brings, for each round that is left
NO_RIVAL = 0


class Case(Record):
    """When a card's clauses would act, and on what terms."""

    actor: int
    since: int  # the round in which the card came into force
    later: int  # rounds from now
    rival: int  # one more than the seat that the actor chooses, or NO_RIVAL
    is_now: bool  # the moment has come
    discarding: float  # what losing an active card costs
    event: float  # what the event costs


def usual_case(view: View, since: int, case: Case) -> None:
    case.actor, case.since, case.later, case.rival, case.is_now = view.seat, since, 0, NO_RIVAL, False
    case.discarding, case.event = CARD_A_ROUND * rounds_ahead(view), 4.0


def piece_worth(view: View, clause: Clause, goods: int, case: Case, known: Appraisals) -> float:
    """A point, or one of an order: before breeding, or once it has been fed."""
    if goods == OF_SCORE:
        return 1.0
    ahead, forecast = rounds_ahead(view) - case.later, known.forecast
    moment = view.moment if case.is_now else lowest_bit(clause.moments)
    if moment <= game.MEAL:
        return forecast.outlooks[ahead].worth[goods]
    return (
        forecast.outlooks[ahead - 1].worth[goods] + (moment < game.GAME_ENDS) * forecast.economy.points[goods]
    )


def lasting_worth(
    view: View, clause: Clause, amount: float, seat: int, weights: Weights, known: Appraisals
) -> float:
    """One round of an effect that changes the board's terms, as its share of all the rounds."""
    card, rounds = local(Card), rounds_ahead(view)
    effect, card.effect_count = card.effects[0], 1
    effect.kind, effect.orders = clause.kind, clause.orders
    effect.amount = int(amount + 0.999) if amount > 0 else int(amount - 0.999)
    for order in bits(clause.orders):
        effect.by_order[order] = effect.amount
    whole = change_to(view, card, rounds, 1, seat, known.forecast, weights, known)
    return whole / rounds * amount / effect.amount if effect.amount else 0.0


@outlined
def effect_worth(
    view: View, clause: Clause, amount: float, seat: int, case: Case, weights: Weights, known: Appraisals
) -> float:
    """To the board that it acts on."""
    kind, board, left = clause.kind, view.boards[seat], rounds_ahead(view) - case.later
    if kind == game.POINTS:
        return amount
    if kind in (game.DRAW, game.RECOVER, game.OFFER):
        share = 1.0 if kind == game.DRAW else 2.0 if kind == game.RECOVER else 0.1
        return share * min(amount, 3.0) * CARD_A_ROUND * (left - 1)
    if kind == game.DISCARD:
        return -amount * case.discarding
    if kind == game.IGNORE_EVENT:
        return amount * case.event
    if not game.acts_at_once(kind) and kind not in (game.SCORE, game.RESCUE):
        return lasting_worth(view, clause, amount, seat, weights, known)
    total = 0.0
    for goods in bits(clause.orders):
        piece = piece_worth(view, clause, goods, case, known)
        has = board.score if goods == OF_SCORE else board.life.species[goods]
        if not case.is_now:  # boards tend to grow
            has += 5 * (1 + case.later) if goods in (PRODUCER, OF_SCORE) else case.later * (has > 0)
        if kind == game.INCOME:
            total += amount * piece
        elif kind == game.SCORE:
            total += amount * has
        elif kind == game.RESCUE:
            total = max(total, min(amount, board.life.lately.starved[goods] if case.is_now else 1) * piece)
        elif kind == game.INVADER:
            total -= amount * INVADER_DAMAGE * piece_worth(view, clause, PRODUCER, case, known)
        elif kind == game.PAY and has < amount:
            total -= 1e6
        else:
            total -= piece * (has * amount / 100 if kind == game.CULL_PERCENT else min(amount, has))
    return total


@outlined
def group_worth(view: View, card: Card, group: int, case: Case, weights: Weights, known: Appraisals) -> float:
    """The lead that some of a card's clauses bring the deciding player when they act once."""
    total, scene, rivals = 0.0, local(Scene), max(view.players - 1, 1)
    for place in bits(group):
        clause = game.clauses_of(view, card)[place]
        seats = game.targets_of(view, clause, case.actor)
        if clause.chosen:
            seats &= 1 << case.rival >> 1 if case.rival != NO_RIVAL else -seats
        for seat in bits(seats):
            game.set_scene(view, view.boards[seat], view.boards[seat].life, scene)
            scene.values[game.OF_ROUND] = view.turn + case.later
            scene.values[game.OF_AGE] = view.turn + case.later - case.since + 1
            amount = game.likely_amount(view, clause, scene, scene)
            if amount != 0:
                worth = effect_worth(view, clause, amount, seat, case, weights, known)
                total += worth if seat == view.seat else -worth * weights.spite / rivals
                total -= worth * (clause.kind == game.STEAL)
    return total


def _chance(view: View, clause: Clause, case: Case, is_new: bool) -> float:
    """That its moment comes in that round."""
    if clause.moments == 1 << game.PLAYED:
        return 1.0 * (is_new and case.later == 0)
    if clause.moments == 1 << game.GAME_ENDS:
        return 1.0 * (view.turn + case.later == view.rules.rounds)
    if case.later == 0 and clause.moments < 1 << game.PLAYED:
        return 0.0
    return (
        REACTING if clause.watched or (clause.moments == 1 << game.EVENT_DRAWN and not clause.stands) else 1.0
    )


@outlined
def clauses_worth(
    view: View,
    card: Card,
    start: int,
    rounds: int,
    is_new: bool,
    case: Case,
    weights: Weights,
    known: Appraisals,
) -> float:
    """Over the rounds from `start` on: what always acts, each round's best choice, and the best `once`."""
    total = once = 0.0
    for later in range(start, rounds):
        case.later, either = later, -1e9
        for place, clause in enumerate(game.clauses_of(view, card)):
            chance, group = _chance(view, clause, case, is_new), clause.group or 1 << place
            if chance == 0 or lowest_bit(group) != place:
                continue
            worth = group_worth(view, card, group, case, weights, known)
            if clause.use == game.ONCE:
                once = max(once, worth * min(chance * (rounds - later), 1.0))
            elif clause.use == game.EITHER:
                either = max(either, chance * worth)
            else:
                total += chance * (max(worth, 0.0) if clause.use == game.MAY else worth)
        total += either if either > -1e5 else 0.0
    return total + once
