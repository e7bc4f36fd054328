"""A card's clauses as features: the plain effects that they now resemble, and the card's own mark."""

from simcore.engine.eye import Eye, see
from simcore.engine.primitives import bits, count_bits, outlined, scratch
from simcore.games.lean import extra
from simcore.games.why_humans_why import effects
from simcore.games.why_humans_why import moments as at
from simcore.games.why_humans_why.clauses import clauses_of, likely_amount, set_scene
from simcore.games.why_humans_why.names import OF_AGE
from simcore.games.why_humans_why.sight.features import CARD, EFFECT, SUPPLY, group_of, strength_of
from simcore.games.why_humans_why.state import Board, Card, Clause, Life, Scene, View
from simcore.games.why_humans_why.terms import (
    AFTER_FEEDING,
    BEFORE_FEEDING,
    EITHER,
    MAY,
    OF_ROUND,
    OF_SCORE,
    ONCE,
    START,
)

IN_FORCE, BY_ROUNDS, BY_AMOUNT, IN_HAND, UNPLAYED, ON_A_RIVAL = range(6)  # what a mark is seen with
NOT_YET = 0  # as the round since which a card is in force
REACTING = 0.3  # a first guess at how often a reaction is set off in a round


def _times(view: View, clause: Clause, rounds: int, coming: int, since: int) -> float:
    """A first guess at how often it will act. What an optional use brings is left to learning."""
    if clause.moments == 1 << at.PLAYED:
        times = 1.0 * (since == NOT_YET)
    elif clause.moments == 1 << at.GAME_ENDS:
        times = 1.0 * (coming + rounds > view.rules.rounds)
    else:
        times = float(rounds - (coming == view.turn and clause.moments < 1 << at.PLAYED))
    if clause.watched or (clause.moments == 1 << at.EVENT_DRAWN and not clause.stands):
        times *= REACTING
    if clause.use == EITHER:
        return times / count_bits(clause.excludes)
    return 0.0 if clause.use == MAY else min(times, 1.0) if clause.use == ONCE else times


@extra
@outlined
def see_clauses(
    eye: Eye,
    view: View,
    board: Board,
    card: Card,
    actor: int,
    since: int,
    rounds: int,
    coming: int,
    life: Life,
    score: int,
) -> int:
    """Returns the points that they would give if the board stayed as it is."""
    scene, stage, sure, reaches = scratch(Scene), coming - view.turn, 0.0, False
    set_scene(view, board, life, scene)
    scene.values[OF_SCORE] = score
    for clause in clauses_of(view, card):
        robs = clause.kind == effects.STEAL and actor == board.seat and clause.reach[actor] != 0
        if not robs and not (clause.reach[actor] & view.ranks[clause.rank]) >> board.seat & 1:
            continue
        turn = coming + (rounds - 1) // 2
        turn = (
            coming
            if clause.moments == 1 << at.PLAYED
            else coming + rounds - 1
            if clause.moments >> at.GAME_ENDS
            else turn
        )
        scene.values[OF_ROUND], scene.values[OF_AGE] = (
            turn,
            turn - (since if since != NOT_YET else view.turn) + 1,
        )
        amount, times = likely_amount(view, clause, scene, scene), _times(view, clause, rounds, coming, since)
        if clause.chosen and not robs:
            times /= max(view.players - 1, 1)
        if amount != 0 and times > 0:
            sure += _see_like(eye, clause, robs, amount, times, stage, life)
            if actor == board.seat:
                see(eye, CARD, BY_AMOUNT, card.mark, min(abs(amount) * times / 12, 6.0))
        reaches = True
    if actor == board.seat:
        see(
            eye, CARD, UNPLAYED if since == NOT_YET and card.moments >> at.PLAYED & 1 else IN_FORCE, card.mark
        )
        see(eye, CARD, BY_ROUNDS, card.mark, rounds / 4)
    elif reaches:
        see(eye, CARD, ON_A_RIVAL, card.mark, rounds / 4)
    return int(sure)


def _see_like(
    eye: Eye, clause: Clause, robs: bool, amount: float, times: float, stage: int, life: Life
) -> float:
    kind, sure = clause.kind, 0.0
    for order in bits(clause.orders):
        if kind == effects.POINTS or order == OF_SCORE:
            sure += times * (amount if kind == effects.POINTS or robs else -amount)
        elif kind == effects.SCORE and clause.moments >> at.GAME_ENDS:
            sure += times * amount * life.species[order]
        else:
            like = effects.INCOME if robs else effects.CULL if kind in (effects.STEAL, effects.PAY) else kind
            when = (
                START
                if clause.moments < 1 << at.BEFORE_MEAL
                else BEFORE_FEEDING
                if clause.moments < 1 << at.MEAL
                else AFTER_FEEDING
            )
            group, strength = group_of(like, order, amount, when), strength_of(like, amount)
            see(eye, EFFECT, int(times + 0.5) - 1, group, strength * min(times, 1.0))
            see(eye, SUPPLY, stage, group, strength * times / 4)
    return sure
