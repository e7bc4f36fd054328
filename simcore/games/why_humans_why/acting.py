"""Whether an active card is doing anything: its condition holds, and its effect has something to work on."""

from simcore.engine.contract import NO_ITEM, AnyState
from simcore.engine.primitives import bits, copy_record, local
from simcore.games.parts import ACTING, IDLE
from simcore.games.why_humans_why import effects
from simcore.games.why_humans_why.clauses import clauses_of
from simcore.games.why_humans_why.moments import GAME_ENDS, PLAYED
from simcore.games.why_humans_why.queries import my_board
from simcore.games.why_humans_why.state import Effect, Life, View
from simcore.games.why_humans_why.terms import ARRANGING, BREEDING, BUYING, ONCE, SECOND
from simcore.games.why_humans_why.trials import feed_as_usual


def acting(view: View, seat: int, row: int) -> int:
    """It looks at the deciding player's board. So a card that reaches rivals acts at their decisions."""
    owner, card = view.boards[seat], view.rules.abilities[row]
    found = clauses_acting(view, seat, row) if card.clause_count else NO_ITEM
    for held in owner.active[: owner.active_count * (found != ACTING and not view.over)]:
        if held.row == row and card.effect_count:
            found = IDLE if view.step > ARRANGING else found
            for effect in card.effects[: card.effect_count * (held.reach >> view.seat & 1)]:
                for order in bits(effect.orders):
                    if has_work(view, effect, order):
                        return ACTING
    return found


def clauses_acting(view: View, seat: int, row: int) -> int:
    """In the last round that is over. A card that has just one chance to act isn't idle before it."""
    owner, card, turn = view.boards[seat], view.rules.abilities[row], view.turn - (not view.over)
    if row in view.acted[turn & 1][seat]:
        return ACTING
    for held in owner.active[: owner.active_count]:
        for clause in clauses_of(view, card):
            if held.row == row and held.since <= turn:
                waits = clause.use == ONCE or clause.moments == 1 << GAME_ENDS
                if held.since == turn if clause.moments == 1 << PLAYED else view.over or not waits:
                    return IDLE
    return NO_ITEM


def has_work(view: View, effect: Effect, order: int) -> bool:
    board, kind = my_board(view), effect.kind
    if kind == effects.CARD_COST:
        return view.step == BUYING and (effect.amount > 0 or not view.untouched)
    if view.step != BREEDING:
        return False
    if kind == effects.SCORE:
        left = local(Life)
        copy_record(left, board.life)
        feed_as_usual(local(AnyState), view, board, left, 0)
        return left.species[order] > 0
    if kind == effects.BREEDING_COST and effect.amount < 0:
        return board.life.species[order] > view.as_found.species[order]
    if kind in (effects.RATION, effects.FREE_MEALS, effects.CULL, effects.CULL_PERCENT):
        return board.life.species[order] > 0
    if kind == effects.REFUND:
        return board.life.species[SECOND] > 0
    if kind == effects.SHIELD:
        return board.strikes[0] + board.strikes[1] + board.strikes[2] > 0
    if kind == effects.REPEL:
        return board.life.invaders[order] > 0
    if kind == effects.SLOTS and effect.amount > 0:
        return board.active_count > board.numbers.active_limit
    return True
