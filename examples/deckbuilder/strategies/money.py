from rules import BUY, NAME, NO_CARD, TREASURE, Rules, View

from simcore.kit import Record, Row, Stream, Weights, make_action, strategy


class Favourites(Record):
    """Found once a game, from what the table says that each card does."""

    found: bool
    best_treasure: int
    second_treasure: int
    drawer: int  # the card that draws most


def find(rules: Rules, likes: Favourites) -> None:
    likes.found, most = True, 0
    likes.best_treasure = likes.second_treasure = likes.drawer = NO_CARD
    for card in rules.poorest_first[: rules.count]:
        face = rules.faces[card]
        if face.pile and face.kind == TREASURE:
            likes.best_treasure, likes.second_treasure = card, likes.best_treasure
        if face.pile and face.cards > most:
            likes.drawer, most = card, face.cards


def first_of(actions: Row[int], cards: tuple[int, ...]) -> int:
    """Buy the first of these cards that can be bought, or else nothing."""
    for card in cards:
        if make_action(BUY, card) in actions:
            return make_action(BUY, card)
    return actions[-1]


@strategy(NAME, memory=Favourites)
def money(view: View, actions: Row[int], weights: Weights, rng: Stream, likes: Favourites) -> int:
    """Buys the best victory card, or else the best treasure, or else the second best."""
    if not likes.found:
        find(view.rules, likes)
    if not view.buying:
        return actions[0]
    return first_of(actions, (view.rules.best_victory, likes.best_treasure, likes.second_treasure))
