"""All that `expert` can see of this game."""

from simcore.engine.eye import Features
from simcore.games.why_humans_why.effects import CULL, CULL_PERCENT, EFFECT_KINDS, INVADER, POINTS
from simcore.games.why_humans_why.terms import ALWAYS, MARKS, MOST_PLAYERS, ORDERS

EFFECTS = EFFECT_KINDS * ORDERS * 3  # of each kind and order: a gain or a loss, or a strike's moment
FARTHEST = 12  # rounds

FEATURES = Features()
# Some have a group for each stage: before this round's income, or after its feeding.
ROUNDS_LEFT = FEATURES.add("rounds left", FARTHEST + 1, 2)
SEAT = FEATURES.add("board", MOST_PLAYERS)
SCORE = FEATURES.add("score", 12, 2)
COUNT = FEATURES.add("count", 24, 2 * ORDERS)
HERD = FEATURES.add("herd by rounds left", FARTHEST + 1, 2 * ORDERS)
SIZE = FEATURES.add("herd", ORDERS)
INVADERS = FEATURES.add("invaders", ORDERS)
ROOM = FEATURES.add("free slots", 5, 2)
EFFECT = FEATURES.add("effect by rounds", 8, EFFECTS)
SUPPLY = FEATURES.add("effect", 2, EFFECTS)
PROMISE = FEATURES.add("effect with a condition", 3, EFFECTS)
GAP = FEATURES.add("gap to a condition", 12, ALWAYS)
HELD = FEATURES.add("effect in the hand", 2, EFFECTS)
CARD = FEATURES.add("card with clauses", 6, MARKS)


def group_of(kind: int, order: int, amount: float, when: int) -> int:
    strikes = kind in (CULL, CULL_PERCENT, INVADER)
    return (kind * ORDERS + order) * 3 + (when if strikes else int(amount < 0))


def strength_of(kind: int, amount: float) -> float:
    usual = 30 if kind == CULL_PERCENT else 6 if kind == POINTS else 2
    return min(abs(amount) / usual, 6.0)
