from rules import NAME, NO_CARD, View

from simcore.kit import Row, Stream, Weights, strategy

from .money import Favourites, find, first_of


@strategy(NAME, memory=Favourites)
def money_draw(view: View, actions: Row[int], weights: Weights, rng: Stream, likes: Favourites) -> int:
    """Plays as money does, but buys the card that draws most whenever it has exactly its cost."""
    if not likes.found:
        find(view.rules, likes)
    if not view.buying:
        return actions[0]
    exact = likes.drawer != NO_CARD and view.coins == view.rules.faces[likes.drawer].cost
    drawer = likes.drawer if exact else NO_CARD
    return first_of(actions, (view.rules.best_victory, likes.best_treasure, drawer, likes.second_treasure))
