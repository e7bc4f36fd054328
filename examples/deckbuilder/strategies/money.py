from rules import BUY, NAME, NO_CARD, TREASURE, Rules, View

from simcore.kit import Record, Row, Stream, Weights, make_action, strategy


def best_treasures(rules: Rules) -> tuple[int, int]:
    best = second = NO_CARD
    for card in rules.poorest_first[: rules.count]:
        if rules.faces[card].kind == TREASURE and rules.faces[card].pile:
            best, second = card, best
    return best, second


def first_of(actions: Row[int], cards: tuple[int, ...]) -> int:
    """Buy the first of these cards that can be bought, or else nothing."""
    for card in cards:
        if make_action(BUY, card) in actions:
            return make_action(BUY, card)
    return actions[-1]


@strategy(NAME)
def money(view: View, actions: Row[int], weights: Weights, rng: Stream, memory: Record) -> int:
    """Buys the best victory card, or else the best treasure, or else the second best."""
    best, second = best_treasures(view.rules)
    return first_of(actions, (view.rules.best_victory, best, second)) if view.buying else actions[0]
