"""What `expert` sees: its deck, the race for the end, and what each card that it could play or buy gives."""

from rules import ACTION, DONE, MOST_CARDS, Face, View, score

from simcore.kit import Record, Row, kind_of, subject_of
from simcore.kit.game import Eye, Features, Sight, decide, see, settle, weigh

FEATURES = Features()
ROUND, LEAD = FEATURES.add("round", 24), FEATURES.add("lead", 21)
LEFT, EMPTY = FEATURES.add("best victory cards left", 13), FEATURES.add("empty piles", 3)
COINS, BUYS = FEATURES.add("coins", 17), FEATURES.add("buys or actions", 4, 2)
SEAT, SIZE = FEATURES.add("seats still to play", 4), FEATURES.add("deck size", 16)
DECK = FEATURES.add("what the deck gives", 5)
KIND = FEATURES.add("kind of action", 3)
GIVES = FEATURES.add("what it gives", 7, 10)  # for each of five numbers: played, or bought
CARD, OWNED = FEATURES.add("card", MOST_CARDS), FEATURES.add("copies owned", 5, 3)
CHANGE, PILE = FEATURES.add("coins left over", 9), FEATURES.add("pile", 4, 2)


def numbers(face: Face) -> tuple[int, int, int, int, int]:
    return face.coins, face.cards, face.actions, face.buys, face.points


def look(view: View, actions: Row[int], eye: Eye, notes: Record) -> int:
    rules, owned, best = view.rules, view.owned[view.seat], -(1 << 30)
    size = coins = cards = spare = buys = stoppers = 0
    for card in range(rules.count):
        face, copies = rules.faces[card], owned[card]
        size, coins, cards = size + copies, coins + copies * face.coins, cards + copies * face.cards
        spare, buys = spare + copies * max(face.actions - 1, 0), buys + copies * face.buys
        stoppers += copies * (face.kind == ACTION and face.actions == 0)
    for place, total in enumerate((coins, 2 * cards, 4 * spare, 4 * buys, 4 * stoppers)):
        see(eye, DECK, place, 0, min(3 * total / max(size, 1), 12.0))
    for seat in range(view.players):
        best = best if seat == view.seat else max(best, score(view, seat))
    see(eye, LEAD, (score(view, view.seat) - best + 20) // 2)
    see(eye, ROUND, view.turn - 1)
    see(eye, LEFT, view.supply[rules.best_victory])
    see(eye, EMPTY, rules.empty_piles - 1 - view.empty_piles)
    see(eye, COINS, view.coins)
    see(eye, BUYS, view.buys if view.buying else view.actions, int(view.buying))
    see(eye, SEAT, view.players - 1 - view.seat)
    see(eye, SIZE, size // 2 - 5)
    settle(eye)
    for action in actions:
        see(eye, KIND, kind_of(action))
        card, face = subject_of(action), rules.faces[subject_of(action)]
        for place, number in enumerate(numbers(face)):
            if number and action != DONE:
                see(eye, GIVES, number, 2 * place + view.buying)
        if view.buying and action != DONE:
            see(eye, CARD, card)
            see(eye, OWNED, owned[card], face.kind)
            see(eye, CHANGE, view.coins - face.cost)
            see(eye, PILE, view.supply[card] - 1, int(card == rules.best_victory))
        weigh(eye, action)
    return decide(eye)


SIGHT = Sight(FEATURES, look, stake=30)
