"""What a game may give beyond its machine. Each part brings the questions that need it.

Functions of a view or a state compile as the rules do. Annotate each as its comment shows.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from simcore.engine.contract import BaseView
from simcore.engine.eye import Features
from simcore.engine.records import Record
from simcore.engine.shapes import Ref

if TYPE_CHECKING:
    from simcore.games.contract import RuleSet

MOST_CARDS = 256  # rows of a market's table, or of a table of events
MOST_ROUNDS = 255
IDLE, ACTING = range(2)


class Dial(NamedTuple):
    """A cell of a card that `tune --mend` may move."""

    column: str
    printed: int | None  # None for an empty cell
    start: int  # what that plays as
    settings: Sequence[int]  # the numbers to try, the nearest first
    label: str = ""  # the cell in words, if its column's name doesn't say enough


def _never(view: Ref[BaseView]) -> bool:
    return False


@dataclass(frozen=True)
class Market:
    """Cards that players buy. It brings `costs`, `cards` and `tune`. A card is its row, from 0."""

    table: str  # the table's key. It has a whole-number `cost` column
    currency: str  # what a cost counts, as in "1 coin"
    highest_cost: int  # that the table allows
    in_play: Callable[["RuleSet"], Iterable[int]]  # the cards that can come on offer
    most_rounds: Callable[["RuleSet"], int]  # the highest `view.turn`

    # (view) -> bool. Whether the deciding player may buy, and has yet to. At most once a round for each.
    is_offer: Callable[..., bool]
    # (view, card) -> bool. Whether they could have this card, if they could pay for it.
    is_on_offer: Callable[..., bool]
    # (view) -> int. The most that they can pay.
    budget: Callable[..., int]
    # (view, card) -> int. What they would pay for it as it is printed.
    price: Callable[..., int]
    # (action) -> int. The card that this action buys or picks, or NO_ITEM.
    bought: Callable[..., int]
    # (state, card, price) -> None. They get it at that price and no more of it this round, and play on.
    take: Callable[..., None]
    # (state, card) -> None. They can't have it this round, and play on.
    forgo: Callable[..., None]
    # (state, card) -> None. They get it for nothing, whether or not it is on offer. It brings pairs of cards.
    give: Callable[..., None] | None = None
    # (view) -> bool. Whether this offer is a free pick, which `take` and `forgo` then use up.
    is_free: Callable[..., bool] = _never

    # The cards that set the scale, such as the starting money. They get no fair cost, and `tune` leaves them.
    fixed: Callable[["RuleSet"], Iterable[int]] = lambda rules: ()
    caveat: str = ""  # what a fair cost means in this game, for the notes under it
    # (view, seat, card) -> int. Asked at every decision and at the end: ACTING if the seat's card does
    # something, IDLE if it is in play and doesn't, or else NO_ITEM. No card is then judged by players who
    # seldom made it act.
    acting: Callable[..., int] | None = None

    first_priced_round: int = 1  # offers in earlier rounds don't bear on prices
    # (rules, card, stronger) -> the cells that could make this card stronger, or weaker.
    dials: Callable[["RuleSet", Any, bool], Iterable[Dial]] = lambda rules, card, stronger: ()
    lasting: str = ""  # the column that says for how many rounds a card acts, if there is one
    earliest: str = ""  # the column that says in which round a card is first dealt, if there is one
    length: str = ""  # the setting that fixes the number of rounds, if there is one
    lengths: tuple[int, ...] = ()  # and its usual values

    @property
    def has_free_pick(self) -> bool:
        return self.is_free is not _never

    def cards(self, rules: "RuleSet") -> tuple[Any, ...]:
        return rules.cards(self.table)


@dataclass(frozen=True)
class Events:
    """A deck from which each round may draw one, whatever the players do. It brings `events`."""

    table: str  # the table's key. A `deck` column, if it has one, groups the events
    most_rounds: Callable[["RuleSet"], int]
    # (state, round) -> int. The row that this round drew or will draw, or NO_ITEM.
    drawn: Callable[..., int]
    # (state, round) -> None. That round's event is drawn but does nothing. It is called before the round.
    mute: Callable[..., None]
    # (view) -> tuple[int, int]. As the last round ended: all the pieces, and a bit for each living seat.
    census: Callable[..., tuple[int, int]] | None = None
    pieces: str = "pieces"  # what the census counts
    census_note: str = ""  # how to read it
    boards: tuple[str, ...] = ()  # the seats' short names


@dataclass(frozen=True)
class Sight:
    """A decision as features that a network can learn from. It brings `expert` and `learn`."""

    features: Features
    # (view, actions, eye, notes) -> int. Show the eye the position and the options, and return an action.
    look: Callable[..., int]
    stake: float  # a lead in points that matters as much as a win
    # Whether an option's features are the player's position after it. The network then learns to guess their
    # final score, which is far quicker to learn than which action to prefer.
    foresees: bool = False
    notes: type[Record] = Record  # the seat's own, zeroed at the start of each game
    networks: Path | None = None  # the folder of the networks that come with the game
    # (view, eye) -> None. The position alone, for outside agents, where `look` shows only what comes of it.
    position: Callable[..., None] | None = None


def whole_numbers(rules: "RuleSet", card: Any) -> dict[str, int]:
    return {column: value for column, value in card if type(value) is int}


def is_approximate(card: Any) -> bool:
    """The designer's mark that the row only resembles the card. Results carry it."""
    return bool(getattr(card, "approximate", False))


def is_modelled(card: Any) -> bool:
    """A row may say that it is `modelled` or not yet. One that is not plays as a blank, and isn't judged."""
    return bool(getattr(card, "modelled", True))
