"""Every number of the rules, with its standing."""

from typing import Any

from pydantic import create_model

from simcore.games.schema import Settings, rule
from simcore.games.why_humans_why.terms import (
    MOST_ACTIVE,
    MOST_AMOUNT,
    MOST_COUNT,
    MOST_HAND_LIMIT,
    MOST_OFFER,
    MOST_ROUNDS,
)

_SIGNED: dict[str, Any] = {"ge": -MOST_AMOUNT, "le": MOST_AMOUNT}
_COUNT: dict[str, Any] = {"ge": 0, "le": MOST_AMOUNT}
_PRICE: dict[str, Any] = {"ge": 1, "le": MOST_AMOUNT}


class Points(Settings):
    producer: int = rule(0, "assumed", "Points a round for a producer", plausible=(1,), **_SIGNED)
    first: int = rule(1, "assumed", "Points a round for a first-order animal", plausible=(2,), **_SIGNED)
    second: int = rule(2, "published", "Points a round for a second-order animal", **_SIGNED)
    third: int = rule(3, "assumed", "Points a round for a third-order animal", plausible=(2, 4), **_SIGNED)


class Rations(Settings):
    first_per_producer: int = rule(2, "published", "First-order animals that one producer feeds", **_PRICE)
    second_in_producers: int = rule(2, "published", "Producers that feed a second-order animal", **_PRICE)
    second_in_first: int = rule(4, "published", "First-order animals that feed one of the second", **_PRICE)
    third_in_first: int = rule(3, "published", "First-order animals that feed one of the third", **_PRICE)


class Breeding(Settings):
    first_per_producer: int = rule(2, "published", "First-order animals that one producer makes", **_PRICE)
    second_in_producers: int = rule(2, "published", "Producers that make a second-order animal", **_PRICE)
    second_in_first: int = rule(4, "published", "First-order animals that make one of the second", **_PRICE)
    third_in_first: int = rule(3, "published", "First-order animals that make one of the third", **_PRICE)


class Start(Settings):
    producer: int = rule(0, "assumed", "Producers on a board at the start", plausible=(5,), **_COUNT)
    first: int = rule(0, "assumed", "First-order animals at the start", plausible=(2,), **_COUNT)
    second: int = rule(0, "assumed", "Second-order animals at the start", plausible=(1,), **_COUNT)
    third: int = rule(0, "assumed", "Third-order animals at the start", plausible=(1,), **_COUNT)
    score: int = rule(0, "published", "The score at the start", **_COUNT)


class Cards(Settings):
    dealt: int = rule(3, "published", "Abilities offered to a player each round", ge=0, le=MOST_OFFER)
    free: int = rule(1, "published", "Abilities taken for free in round 1", ge=0, le=MOST_OFFER)
    active: int = rule(3, "published", "The limit of active cards", ge=0, le=MOST_ACTIVE)
    hand: int = rule(3, "published", "The limit of cards in the hand", ge=0, le=MOST_HAND_LIMIT)
    second_in_first_step: int = rule(
        2, "assumed", "First-order animals that a card's +1 adds to a second-order price", ge=0, le=20
    )


class Invaders(Settings):
    least_meal: int = rule(1, "published", "Units of food that keep an invader alive", **_PRICE)
    feeds: int = rule(2, "published", "Animals that eat one invader, and are fed by it", **_PRICE)


class BoardSettings(Settings):
    """The numbers that a rule file may also set for one board."""

    income: int = rule(5, "published", "Producers that a board gains each round", **_COUNT)
    points: Points = Points()
    rations: Rations = Rations()
    breeding: Breeding = Breeding()
    start: Start = Start()
    cards: Cards = Cards()
    invaders: Invaders = Invaders()
    ceiling: int = rule(9_999, "assumed", "Where every count stops", plausible=(999,), ge=1, le=MOST_COUNT)
    lowest_score: int = rule(
        0, "assumed", "A score never falls below this", plausible=(-99,), ge=-MOST_AMOUNT, le=0
    )


def _overrides(model: type[Settings]) -> Any:
    """The same keys within the same bounds, each None unless it is set."""
    fields: dict[str, Any] = {}
    for key, field in model.model_fields.items():
        if isinstance(field.default, Settings):
            group = _overrides(type(field.default))
            fields[key] = (group, group())
        else:
            bounds = {name: getattr(bound, name) for bound in field.metadata for name in bound.__slots__}
            meaning = f"{field.description}, on this board alone"
            fields[key] = (int | None, rule(None, "assumed", meaning, **bounds))
    name = f"{model.__name__}Overrides"
    made = create_model(name, __base__=Settings, __module__=__name__, **fields)
    globals()[name] = made  # pickle finds a class by its name
    return made


_OneBoard: Any = _overrides(BoardSettings)


class Boards(Settings):
    marine: _OneBoard = _OneBoard()
    andean: _OneBoard = _OneBoard()
    amazon: _OneBoard = _OneBoard()


class GameSettings(BoardSettings):
    rounds: int = rule(
        7,
        "assumed",
        "Rounds in a game (the rulebook says both 7 and 10)",
        plausible=(10,),
        ge=1,
        le=MOST_ROUNDS,
    )
    early_rounds: int = rule(4, "published", "Rounds that draw from the early events", ge=0, le=MOST_ROUNDS)
    limit_is_rule: bool = rule(
        False, "assumed", "Whether the ceiling is a real rule, so that games which reach it get verdicts"
    )
    boards: Boards = Boards()

    def of_board(self, board: str) -> BoardSettings:
        """The numbers in force on one board."""
        numbers = self.model_dump(include=set(BoardSettings.model_fields))
        for key, value in getattr(self.boards, board).model_dump(exclude_none=True).items():
            numbers[key] = numbers[key] | value if isinstance(value, dict) else value
        return BoardSettings(**numbers)
