"""What the game writes in its log: each kind, and what its seat, subject, target and amount mean.

The log is a full ledger: every count and score can be worked out from it. Amounts are what really
happened, after shields, floors and the ceiling, and a line whose amount would be 0 is left out, but for
the cards' lines and SCORED. Boards breed and feed one after another in the log, in seat order.
"""

from typing import Any

from simcore.engine.contract import is_logging, note

KIND_NAMES: list[str] = []


def _kind(name: str) -> int:
    KIND_NAMES.append(name)
    return len(KIND_NAMES) - 1


# The seat is NO_SEAT.
EVENT = _kind("event")  # opens each round. subject: its row, or NO_CARD; amount: 1, or 0 if it does nothing
EVENT_ENDED = _kind("event_ended")  # subject: its row
SHUFFLED = _kind("shuffled")  # amount: the cards in the new deck

# The subject is the ability's row, which is BLANK for an experiment's blank.
OFFERED = _kind("offered")
TAKEN = _kind("taken")  # the free pick
BOUGHT = _kind("bought")  # amount: the price paid
GIVEN = _kind("given")  # by an experiment, from outside the deck
PASSED = _kind("passed")  # discarded from the offer
ACTIVATED = _kind("activated")
DISCARDED_ACTIVE = _kind("discarded_active")
DISCARDED_HAND = _kind("discarded_hand")
EXPIRED = _kind("expired")

# The subject is an order, which gains `amount`.
STARTED = _kind("started")
INCOME = _kind("income")
BRED = _kind("bred")  # target: the order that paid
REFUNDED = _kind("refunded")  # producers that the second order returned

# The subject is an order, which loses `amount`.
SPENT = _kind("spent")  # in breeding; target: the order bred
CULLED = _kind("culled")  # target: the card, as `source_of` numbers it
EATEN = _kind("eaten")  # target: the order that ate
RAIDED = _kind("raided")  # eaten by invaders; target: their order
STARVED = _kind("starved")

# The subject is the order of invaders, and `amount` of them come or go.
INVADED = _kind("invaded")  # target: the card, as `source_of` numbers it
REPELLED = _kind("repelled")
INVADERS_STARVED = _kind("invaders_starved")
INVADERS_EATEN = _kind("invaders_eaten")  # target: the animals that they fed

# The subject is an order, and no count changes.
SHIELDED = _kind("shielded")  # amount: units saved; target: the culling card, as `source_of` numbers it
FED_FREE = _kind("fed_free")  # amount: animals fed
FED = _kind("fed")  # amount: animals fed; target: the order that they ate

SURVIVED = _kind("survived")  # subject: an order; target: its survivors; amount: their points, perhaps 0
CARD_POINTS = _kind("card_points")  # amount: points from `points` effects
SCORED = _kind("scored")  # closes a board's round, and opens its game. amount: its score now

# What clauses do. Where there is a target, it is the card, as `source_of` numbers it.
USED = _kind(
    "used"
)  # subject: the card, likewise; target: the rival chosen, or NO_SEAT; amount: which effect
GAINED = _kind("gained")  # subject: an order
GAVE_UP = _kind("gave_up")  # subject: an order that was paid, stolen or lost
RESCUED = _kind("rescued")  # subject: an order, of which `amount` that starved are back
SCORE_CHANGED = _kind("score_changed")  # amount: by how much
DREW = _kind("drew")  # subject: the ability's row
RECOVERED = _kind("recovered")  # likewise
IGNORED = _kind("ignored")  # subject: the event's row
RELEASED = _kind("released")  # amount: abilities whose first round has come

GAINS = (STARTED, INCOME, BRED, REFUNDED, GAINED, RESCUED)
LOSSES = (SPENT, CULLED, EATEN, RAIDED, STARVED, GAVE_UP)
DEATHS = (CULLED, EATEN, RAIDED, STARVED)
INVADER_LOSSES = (REPELLED, INVADERS_STARVED, INVADERS_EATEN)


def source_of(owner: int, row: int) -> int:
    """One number for an ability of that seat, or for an event if the owner is NO_SEAT."""
    return (owner + 1) << 8 | row


def source_owner(source: int) -> int:
    return (source >> 8) - 1


def source_row(source: int) -> int:
    return source & 0xFF


def tally(state: Any, kind: int, seat: int, subject: int, amount: int, target: int = 0) -> None:
    """Note an amount, unless it is 0."""
    if is_logging(state) and amount != 0:
        note(state, kind, seat, subject, target, amount)
