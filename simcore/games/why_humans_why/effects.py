"""The effects that a card can have.

To add one, declare it here, and read `board.totals[ITS_NUMBER][order]` in the phase where it acts.
Checking tables, adding like effects up and reading cards back in words all follow from the declaration.
"""

from dataclasses import dataclass

from simcore.games.why_humans_why.terms import FIRST, MOST_AMOUNT, PRODUCER, SECOND, THIRD

ANIMALS = (FIRST, SECOND, THIRD)
ALL_ORDERS = (PRODUCER, *ANIMALS)
PREDATORS = (SECOND, THIRD)
WHOLE_BOARD = 0  # where an effect that takes no order keeps its total


@dataclass(frozen=True)
class EffectKind:
    name: str
    spanish: str
    wording: str  # {amount}, {change} with its sign, and {orders}
    orders: tuple[int, ...] = ()  # those that it may name
    if_empty: tuple[int, ...] | None = None  # what an empty order means; None: all that it may name
    least: int = -MOST_AMOUNT
    most: int = MOST_AMOUNT
    has_amount: bool = True
    strikes: bool = False  # it acts one card at a time, at the card's `when`
    breeds: bool = False  # it changes the terms of breeding, which are worked out again only then


EFFECTS: dict[str, EffectKind] = {}


def _declare(kind: EffectKind) -> int:
    EFFECTS[kind.name] = kind
    return len(EFFECTS) - 1


INCOME = _declare(
    EffectKind("income", "ingreso", "{change} to the income of {orders}", ALL_ORDERS, (PRODUCER,))
)
POINTS = _declare(EffectKind("points", "puntos", "{change} to the score at each scoring"))
SCORE = _declare(
    EffectKind("score", "puntaje", "{change} to the points of each survivor of {orders}", ALL_ORDERS, ANIMALS)
)
RATION = _declare(EffectKind("ration", "ración", "{change} to the ration of {orders}", ANIMALS))
BREEDING_COST = _declare(
    EffectKind("breeding", "reproducción", "{change} to the breeding cost of {orders}", ANIMALS, breeds=True)
)
FREE_MEALS = _declare(
    EffectKind("free_meals", "comidas_gratis", "{amount} of {orders} fed for nothing", ANIMALS, least=0)
)
NO_BREEDING = _declare(
    EffectKind(
        "no_breeding", "sin_reproducción", "no breeding of {orders}", ANIMALS, has_amount=False, breeds=True
    )
)
REFUND = _declare(
    EffectKind("refund", "devolución", "{change} to the producers that each fed second-order animal returns")
)
CULL = _declare(EffectKind("cull", "matanza", "{amount} of {orders} lost", ALL_ORDERS, least=0, strikes=True))
CULL_PERCENT = _declare(
    EffectKind(
        "cull_percent",
        "matanza_porcentaje",
        "{amount}% of {orders} lost",
        ALL_ORDERS,
        least=0,
        most=100,
        strikes=True,
    )
)
SHIELD = _declare(
    EffectKind("shield", "escudo", "{amount} fewer lost to each cull of {orders}", ALL_ORDERS, least=0)
)
INVADER = _declare(
    EffectKind("invader", "invasor", "an invasion by {amount} of {orders}", PREDATORS, least=0, strikes=True)
)
REPEL = _declare(
    EffectKind(
        "repel",
        "repeler",
        "invaders of {orders} driven off before they eat, up to {amount} a round",
        PREDATORS,
        least=0,
    )
)
SLOTS = _declare(EffectKind("slots", "espacios", "{change} to the limit of active cards"))
CARD_COST = _declare(EffectKind("card_cost", "costo_cartas", "{change} to the cost of abilities"))
NOTHING = _declare(EffectKind("none", "ninguno", "nothing happens", has_amount=False))

EFFECT_NAMES = tuple(EFFECTS)
EFFECT_KINDS = len(EFFECTS)
