"""What `expert` sees of Pig: how far each player is from the goal, and what is at risk."""

from pig_game.rules import View
from simcore.kit import Record, Row
from simcore.kit.game import Eye, Features, Sight, decide, see, settle, weigh

STEPS = 26  # distances are seen in so many steps of the goal

FEATURES = Features()
MINE, RIVAL = FEATURES.add("my distance", STEPS), FEATURES.add("the nearest rival's distance", STEPS)
LEFT = FEATURES.add("my distance, if I hold", 2 * STEPS)
AT_RISK = FEATURES.add("at risk", 40)
AMOUNTS = FEATURES.add("the same, as amounts", 3)
ACTION = FEATURES.add("action", 2, 2)


def look(view: View, actions: Row[int], eye: Eye, notes: Record) -> int:
    goal, nearest = view.rules.goal, view.rules.goal
    for seat in range(view.players):
        if seat != view.seat:
            nearest = min(nearest, goal - view.banked[seat])
    mine = goal - view.banked[view.seat]
    left = max(mine - view.at_risk, 0)
    see(eye, MINE, mine * (STEPS - 1) // goal)
    see(eye, RIVAL, nearest * (STEPS - 1) // goal)
    see(eye, LEFT, -(-left * 2 * (STEPS - 1) // goal))
    see(eye, AT_RISK, view.at_risk)
    for place, amount in enumerate((mine / goal, nearest / goal, min(view.at_risk, 100) / 25)):
        see(eye, AMOUNTS, place, 0, 3 * amount)
    settle(eye)
    for action in actions:
        see(eye, ACTION, action, int(left == 0))
        weigh(eye, action)
    return decide(eye)


SIGHT = Sight(FEATURES, look, stake=10_000)  # only the win counts
