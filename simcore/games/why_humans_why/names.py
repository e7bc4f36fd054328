"""The names in a formula: how each is spelt and said, and its place in a row of their values."""

from simcore.games.formulas.terms import Name
from simcore.games.why_humans_why.spanish import ORDERS

THINGS = ("producer", "first-order animal", "second-order animal", "third-order animal", "point")


def _count(word: str, one: str, *others: str, many: str = "") -> Name:
    return Name(word, others, one, many or f"{one}s")


NAMES = (
    _count("producer", THINGS[0], "producers", *ORDERS["producer"]),
    *(
        _count(order, thing, f"{order} order", *ORDERS[order])
        for order, thing in zip(list(ORDERS)[1:], THINGS[1:4], strict=True)
    ),
    Name("score", ("puntaje", "puntos", "points"), phrase="the score"),
    Name("round", ("ronda",), phrase="the round's number"),
    Name("rounds", ("rondas",), phrase="the number of rounds in the game"),
    _count(
        "age",
        "round that this card has been in force",
        "edad",
        many="rounds that this card has been in force",
    ),
    _count("animals", "animal", "animales"),
    _count("invaders", "invader", "invasores"),
    _count("cards", "active card", "cartas"),
    _count("hand", "card in the hand", "mano", many="cards in the hand"),
    Name("leader", ("líder",), yes="the player leads in points", no="the player doesn't lead in points"),
    Name("last", ("último",), yes="the player is last in points", no="the player isn't last in points"),
    _count(
        "threatened",
        "animal that the event would cull",
        "amenazados",
        many="animals that the event would cull",
    ),
)
# The four orders, OF_SCORE and OF_ROUND come first.
OF_ROUNDS, OF_AGE, OF_ANIMALS, OF_INVADERS, OF_CARDS, OF_HAND, OF_LEADER, OF_LAST, OF_THREATENED = range(
    6, len(NAMES)
)
