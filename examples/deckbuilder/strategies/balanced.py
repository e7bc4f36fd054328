from typing import Annotated

from rules import ACTION, MOST_CARDS, Face, View, score

from simcore.kit import Record, Row, Stream, Weight, Weights, copy_record, local, strategy, subject_of

WEIGHTS = {
    "coin": Weight(
        1.0, 0.3, 3, "What a coin more in each turn is worth, against the best victory card's rate"
    ),
    "pace": Weight(2.5, 1, 5, "The rounds that each player needs for one of the best victory cards"),
    "clash": Weight(0.8, 0.2, 2, "How much actions get in each other's way"),
    "spend": Weight(1.2, 0.8, 3, "What one buy can spend, in costs of the best victory card"),
}


class Deck(Record):
    """Totals. Actions that give no further action are apart, as not all of them get played."""

    size: float
    stoppers: float
    spare_actions: float
    gives: Annotated[Row[Annotated[Row[float], 3]], 2]  # coins, cards and buys: of the rest, and of stoppers


class Worths(Record):
    of: Annotated[Row[float], MOST_CARDS]


def add(deck: Deck, face: Face, copies: int) -> None:
    stops = int(face.kind == ACTION and face.actions == 0)
    deck.size += copies
    deck.stoppers += copies * stops
    deck.spare_actions += copies * max(face.actions - 1, 0)
    for place, amount in enumerate((face.coins, face.cards, face.buys)):
        deck.gives[stops][place] += copies * amount


def income(view: View, deck: Deck, weights: Weights) -> float:
    """The coins that this deck can expect to spend in a turn."""
    rest, stoppers, hand = deck.gives[0], deck.gives[1], view.rules.hand
    seen = hand / max(deck.size - rest[1], hand)  # the share of the deck that a turn draws
    played = 1 / (1 + weights.clash * seen * max(deck.stoppers - 1, 0) / (1 + seen * deck.spare_actions) ** 2)
    seen = min(seen * (1 + played * stoppers[1] / max(deck.size - rest[1], hand)), 1)
    coins, buys = seen * (rest[0] + played * stoppers[0]), 1 + seen * (rest[2] + played * stoppers[2])
    most = buys * weights.spend * max(view.rules.faces[view.rules.best_victory].cost, 1)
    return coins / (1 + (coins / most) ** 4) ** 0.25


def ends_in_a_loss(view: View, card: int) -> bool:
    last = card == view.rules.best_victory or view.empty_piles + 1 >= view.rules.empty_piles
    if last and view.supply[card] == 1:
        for seat in range(view.players):
            lead = score(view, view.seat) + view.rules.faces[card].points - score(view, seat)
            if seat != view.seat and lead < (seat > view.seat):
                return True
    return False


@strategy("deckbuilder", weights=WEIGHTS)
def balanced(view: View, actions: Row[int], weights: Weights, rng: Stream, memory: Record) -> int:
    """Values each card by its points, and by the coins that it adds to the turns that are left."""
    rules, deck, grown, worth = view.rules, local(Deck), local(Deck), local(Worths).of
    for card in range(rules.count):
        add(deck, rules.faces[card], view.owned[view.seat][card])
    goal, now = rules.faces[rules.best_victory], income(view, deck, weights)
    left = min(weights.pace * view.supply[rules.best_victory] / view.players, rules.most_rounds - view.turn)
    coin = weights.coin * left * max(goal.points, 1) / max(goal.cost, 1)
    for place, action in enumerate(actions[: len(actions) - 1]):
        face = rules.faces[subject_of(action)]
        if view.buying:
            copy_record(grown, deck)
            add(grown, face, 1)
            gain = face.points + coin * (income(view, grown, weights) - now)
            worth[place] = -1000.0 if ends_in_a_loss(view, subject_of(action)) else gain
        else:  # first what gives actions; draw, while there are actions left for what it finds
            draw = face.cards * (10 if view.actions > 1 else now / rules.hand)
            worth[place] = 1 + 1000 * min(face.actions, 1) + draw + face.coins + face.buys / 10
    best, most = actions[-1], 0.0
    for place, action in enumerate(actions[: len(actions) - 1]):
        change, second = view.coins - rules.faces[subject_of(action)].cost, 0.0
        for other in range(len(actions) - 1 if view.buying and view.buys > 1 else 0):
            if rules.faces[subject_of(actions[other])].cost <= change:
                second = max(second, min(worth[other], worth[place]))
        if worth[place] + second > most:
            best, most = action, worth[place] + second
    return best
