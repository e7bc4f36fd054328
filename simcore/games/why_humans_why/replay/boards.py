"""The table as a replay keeps it, between one line of the log and the next."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from simcore.games.contract import RuleSet
from simcore.games.narration import joined, some
from simcore.games.why_humans_why.card_text import card_text
from simcore.games.why_humans_why.terms import FOREVER, ORDER_NAMES, ORDERS, PRODUCER


class InForce(NamedTuple):
    row: int
    last_round: int  # 0 if it has no end
    acting: bool  # False while its condition, or its board, keeps it from every board


@dataclass
class Board:
    score: int = 0
    species: list[int] = field(default_factory=lambda: [0] * ORDERS)
    invaders: list[int] = field(default_factory=lambda: [0] * ORDERS)
    offer: list[int] = field(default_factory=list)
    hand: list[int] = field(default_factory=list)
    active: list[InForce] = field(default_factory=list)

    def pieces(self, seat: int) -> dict[str, Any]:
        return {
            f"score{seat}": self.score,
            f"life{seat}": self.species + self.invaders,
            f"offer{seat}": list(self.offer),
            f"hand{seat}": list(self.hand),
            f"active{seat}": list(self.active),
        }

    def in_words(self) -> str:
        counts = [life(count, order) for order, count in enumerate(self.species) if count]
        counts += [invaders(count, order) for order, count in enumerate(self.invaders) if count]
        return joined(counts) or "nothing"


def board_of(board: Any, cards: Any) -> Board:
    """From the game's own record."""
    return Board(
        board.score,
        list(board.life.species),
        list(board.life.invaders),
        [held.row for held in board.offer[: board.offer_count]],
        [held.row for held in board.hand[: board.hand_count]],
        in_force(board.active[: board.active_count], cards),
    )


def in_force(helds: Any, cards: Any) -> list[InForce]:
    return [
        InForce(held.row, held.last_round % FOREVER, held.reach != 0 or cards[held.row].clause_count > 0)
        for held in helds
    ]


def life(count: int, order: int) -> str:
    return some(count, "producer" if order == PRODUCER else f"{ORDER_NAMES[order]}-order animal")


def invaders(count: int, order: int) -> str:
    return some(count, f"{ORDER_NAMES[order]}-order invader")


def face(rules: RuleSet, card: Any) -> dict[str, Any]:
    text = card_text(card, rules.settings.rounds)
    return {"name": card.name, "cost": getattr(card, "cost", None), "text": text, "rounds": card.rounds}
