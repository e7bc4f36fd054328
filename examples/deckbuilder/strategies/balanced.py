from math import sqrt
from typing import Annotated

from rules import ACTION, MOST_CARDS, NAME, Face, View, score

from simcore.kit import Record, Row, Stream, Weight, Weights, copy_record, local, strategy, subject_of

WEIGHTS = {
    "growth": Weight(2.0, 0.5, 5, "What a richer deck is worth, for each point that is still to be won"),
    "race": Weight(1.1, 0.5, 3, "How much more the points of the pile that ends the game count"),
    "clash": Weight(2.0, 0.2, 5, "How much actions get in each other's way"),
    "draw": Weight(0.9, 0.5, 1.2, "What a card drawn is worth, against a card in the first hand"),
    "spend": Weight(2.7, 0.6, 5, "What one buy can spend, in costs of the best victory card"),
}


class Deck(Record):
    """Totals. Actions that give no further action are apart, as not all of them get played."""

    size: float
    stoppers: float
    spare_actions: float
    gives: Annotated[Row[Annotated[Row[float], 3]], 2]  # coins, cards and buys: of the rest, and of stoppers


class Worths(Record):
    of: Annotated[Row[float], MOST_CARDS + 1]  # each action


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
    seen = hand / max(deck.size - weights.draw * rest[1], hand)  # the share of the deck that a turn draws
    played = 1 / (1 + weights.clash * seen * max(deck.stoppers - 1, 0) / (1 + seen * deck.spare_actions) ** 2)
    seen = min(seen * (1 + weights.draw * played * stoppers[1] * seen / hand), 1)
    coins, buys = seen * (rest[0] + played * stoppers[0]), 1 + seen * (rest[2] + played * stoppers[2])
    most = buys * weights.spend * max(view.rules.faces[view.rules.best_victory].cost, 1)
    return 0.1 + coins / sqrt(1 + (coins / most) ** 2)


def ends_in_a_loss(view: View, card: int) -> bool:
    last = card == view.rules.best_victory or view.empty_piles + 1 >= view.rules.empty_piles
    if last and view.supply[card] == 1:
        for seat in range(view.players):
            lead = score(view, view.seat) + view.rules.faces[card].points - score(view, seat)
            if seat != view.seat and lead < (seat > view.seat):
                return True
    return False


def best_to_play(view: View, actions: Row[int]) -> int:
    """First what gives actions; then what draws, while there are actions left for what it finds."""
    best, most = actions[0], 0.0
    for action in actions[: len(actions) - 1]:
        face = view.rules.faces[subject_of(action)]
        draw = face.cards * (10 if view.actions > 1 else 1)
        worth = 1000 * min(face.actions, 1) + draw + face.coins + face.buys / 10
        if worth > most:
            best, most = action, worth
    return best


@strategy(NAME, weights=WEIGHTS)
def balanced(view: View, actions: Row[int], weights: Weights, rng: Stream, memory: Record) -> int:
    """Values each card by its points, and by how much richer it makes the turns that are left."""
    if not view.buying:
        return best_to_play(view, actions)
    rules, deck, grown, worth = view.rules, local(Deck), local(Deck), local(Worths).of
    for card in range(rules.count):
        add(deck, rules.faces[card], view.owned[view.seat][card])
    goal, now = rules.best_victory, income(view, deck, weights)
    to_come = view.supply[goal] * rules.faces[goal].points / view.players
    buys = actions[: len(actions) - 1]
    for place, action in enumerate(buys):
        card = subject_of(action)
        copy_record(grown, deck)
        add(grown, rules.faces[card], 1)
        points = rules.faces[card].points * (weights.race if card == goal else 1)
        gain = points + weights.growth * to_come * (income(view, grown, weights) / now - 1)
        worth[place] = -1000.0 if ends_in_a_loss(view, card) else gain
    best, most = actions[-1], 0.0
    for place, action in enumerate(buys):  # with a buy to spare, the change can get a second card
        change, second = view.coins - rules.faces[subject_of(action)].cost, 0.0
        for other in range(len(buys) if view.buys > 1 else 0):
            if rules.faces[subject_of(buys[other])].cost <= change:
                second = max(second, min(worth[other], worth[place]))
        if worth[place] + second > most:
            best, most = action, worth[place] + second
    return best
