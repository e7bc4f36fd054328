"""The effects that a card can have.

To add one, declare it here. Then read `board.totals[ITS_NUMBER][order]` in the phase where it acts, or, if it
has no phase of its own, give it a branch in `deeds.py`. The tables' checks and wording follow from this.
"""

from dataclasses import dataclass
from typing import Any

from simcore.games.why_humans_why import moments as at
from simcore.games.why_humans_why.terms import ANIMALS, MOST_AMOUNT, OF_SCORE, PREDATORS, PRODUCER, THIRD

ALL_ORDERS = (PRODUCER, *ANIMALS)
GOODS = (*ALL_ORDERS, OF_SCORE)
WHOLE_BOARD = 0  # where an effect that takes no order keeps its total
MOST_CARDS_GAINED = 8  # by one player in a round, so that cards which fetch each other come to an end


@dataclass(frozen=True)
class EffectKind:
    name: str
    spanish: str
    # A verb, then {amount} with its `unit`, a bare {number}, {one} or {many} of its orders, and {whom}.
    wording: str
    orders: tuple[int, ...] = ()  # those that it may name
    opposite: str = ""  # the wording of an amount below 0, which only then is allowed
    unit: str = ""  # what the amount counts; if empty, its orders
    if_empty: tuple[int, ...] | None = None  # what an empty order means; None: all that it may name
    most: int = MOST_AMOUNT
    fewest: int = 0
    has_amount: bool = True
    worked_out: tuple[int, ...] = ()  # when a formula's amount goes into the totals; none for a deed
    latest: int = at.GAME_ENDS  # the last moment at which using it does anything
    only_when: str = ""
    adds_up: bool = True
    strikes: bool = False  # it acts one card at a time, at the card's `when`
    breeds: bool = False  # it changes the terms of breeding, which are worked out again only then

    @property
    def least(self) -> int:
        return -MOST_AMOUNT if self.opposite or not self.has_amount else self.fewest

    @property
    def can_be_plain(self) -> bool:
        return self.strikes or (bool(self.worked_out) and self.adds_up)


EFFECTS: dict[str, EffectKind] = {}


def _declare(*words: Any, **traits: Any) -> int:
    kind = EffectKind(*words, **traits)
    EFFECTS[kind.name] = kind
    return len(EFFECTS) - 1


# A meal's terms are guessed as breeding begins, for those who plan it.
_OF_MEALS: dict[str, Any] = {"worked_out": (at.BREEDING_BEGINS, at.MEAL), "latest": at.BEFORE_MEAL}
_OF_BREEDING: dict[str, Any] = {
    "worked_out": (at.BREEDING_BEGINS,),
    "latest": at.BEFORE_BREEDING,
    "breeds": True,
}
_OF_CARDS: dict[str, Any] = {"worked_out": (at.DEALING, at.PLAYED), "latest": at.PLAYED}
_OF_POINTS: dict[str, Any] = {"worked_out": (at.SCORING,), "unit": "point"}

INCOME = _declare(
    "income",
    "ingreso",
    "gain {amount}",
    ALL_ORDERS,
    "get {amount} less in income",
    if_empty=(PRODUCER,),
    worked_out=(at.EARNING,),
)
POINTS = _declare("points", "puntos", "score {amount}", (), "lose {amount}", **_OF_POINTS)
SCORE = _declare(
    "score",
    "puntaje",
    "score {amount} more for each surviving {one}",
    ALL_ORDERS,
    "score {amount} less for each surviving {one}",
    if_empty=ANIMALS,
    **_OF_POINTS,
)
RATION = _declare(
    "ration",
    "ración",
    "pay {number} more to feed each {one}",
    ANIMALS,
    "pay {number} less to feed each {one}",
    **_OF_MEALS,
)
BREEDING_COST = _declare(
    "breeding",
    "reproducción",
    "pay {number} more to breed each {one}",
    ANIMALS,
    "pay {number} less to breed each {one}",
    **_OF_BREEDING,
)
FREE_MEALS = _declare("free_meals", "comidas_gratis", "feed {amount} for nothing", ANIMALS, **_OF_MEALS)
NO_BREEDING = _declare(
    "no_breeding", "sin_reproducción", "breed no {many}", ANIMALS, has_amount=False, **_OF_BREEDING
)
REFUND = _declare(
    "refund",
    "devolución",
    "get {amount} more back from each fed second-order animal",
    (),
    "get {amount} less back from each fed second-order animal",
    "producer",
    **_OF_MEALS,
)
CULL = _declare("cull", "matanza", "lose {amount}", ALL_ORDERS, strikes=True)
CULL_PERCENT = _declare(
    "cull_percent", "matanza_porcentaje", "lose {number}% of the {many}", ALL_ORDERS, most=100, strikes=True
)
SHIELD = _declare(
    "shield",
    "escudo",
    "save up to {amount} from each cull",
    ALL_ORDERS,
    worked_out=(at.EVENT_DRAWN, at.PLAYED, at.BREEDING_BEGINS, at.BEFORE_MEAL, at.MEAL),
    latest=at.BEFORE_MEAL,
)
INVADER = _declare("invader", "invasor", "get {amount}", PREDATORS, unit="invader", strikes=True)
REPEL = _declare(
    "repel", "repeler", "drive off up to {amount} before they eat", PREDATORS, unit="invader", **_OF_MEALS
)
SLOTS = _declare(
    "slots",
    "espacios",
    "get {amount} more for active cards",
    (),
    "get {amount} less for active cards",
    "slot",
    **_OF_CARDS,
)
CARD_COST = _declare(
    "card_cost",
    "costo_cartas",
    "pay {amount} more for each ability",
    (),
    "pay {amount} less for each ability",
    "point",
    **_OF_CARDS,
)
NOTHING = _declare("none", "ninguno", "gain nothing", has_amount=False)
OFFER = _declare(
    "offer",
    "oferta",
    "get {amount} more on offer",
    (),
    "get {amount} less on offer",
    "card",
    worked_out=(at.DEALING,),
    latest=at.DEALING,
)
DIET = _declare(
    "diet",
    "dieta",
    "get the choice to feed each third-order animal on {amount}",
    (THIRD,),
    unit="producer",
    fewest=1,
    adds_up=False,
    **_OF_MEALS,
)
STEAL = _declare("steal", "robar", "take {amount} from {whom}", GOODS)
PAY = _declare("pay", "pagar", "pay {amount}", GOODS)
DRAW = _declare("draw", "robar_carta", "draw {amount}", unit="card", most=MOST_CARDS_GAINED)
RECOVER = _declare(
    "recover", "recuperar", "take up to {amount} from the discards", unit="card", most=MOST_CARDS_GAINED
)
DISCARD = _declare("discard", "descartar", "discard {amount}", unit="active card", most=MOST_CARDS_GAINED)
RESCUE = _declare("rescue", "rescatar", "save up to {amount} from starving", ANIMALS, only_when="starves")
IGNORE_EVENT = _declare(
    "ignore_event", "ignorar_evento", "ignore that event", has_amount=False, only_when="event"
)

EFFECT_NAMES = tuple(EFFECTS)
EFFECT_KINDS = len(EFFECTS)
