from rules import NAME, NO_CARD, View

from simcore.kit import Record, Row, Stream, Weights, strategy

from .money import best_treasures, first_of


@strategy(NAME)
def money_draw(view: View, actions: Row[int], weights: Weights, rng: Stream, memory: Record) -> int:
    """Plays as money does, but buys the card that draws most whenever it has exactly its cost."""
    rules, drawer, most = view.rules, NO_CARD, 0
    for card in rules.poorest_first[: rules.count]:
        if rules.faces[card].cards > most and rules.faces[card].pile:
            drawer, most = card, rules.faces[card].cards
    best, second = best_treasures(rules)
    exact = drawer if most and view.coins == rules.faces[drawer].cost else NO_CARD
    return first_of(actions, (rules.best_victory, best, exact, second)) if view.buying else actions[0]
