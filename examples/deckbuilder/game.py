"""What simcore needs to know of the game: its numbers, its table of cards, and where its rules are."""

from pathlib import Path
from typing import Literal, Self

import rules
from market import GIVES, MARKET, best_victory
from pydantic import Field, model_validator
from sight import SIGHT
from story import Story, describe_action, read_log

from simcore.kit.game import (
    Card,
    CellError,
    Game,
    InputError,
    Limit,
    Machine,
    RuleSet,
    Settings,
    TableSpec,
    rule,
    some,
)

HERE = Path(__file__).parent


class Numbers(Settings):
    hand: int = rule(5, "published", "The cards drawn for each turn.", ge=1, le=20)
    empty_piles: int = rule(3, "published", "The game ends when so many piles are empty.", ge=1, le=40)
    most_rounds: int = rule(100, "assumed", "The game ends after this round at the latest.", ge=1, le=255)
    limit_is_rule: bool = rule(False, "assumed", "Whether the real game ends there too.")


class Row(Card):
    kind: Literal["treasure", "victory", "action"]
    cost: int = Field(ge=0, le=99)
    coins: int = Field(0, ge=0, le=99)
    cards: int = Field(0, ge=0, le=20)
    actions: int = Field(0, ge=0, le=20)
    buys: int = Field(0, ge=0, le=20)
    points: int = Field(0, ge=-99, le=99)
    pile: int = Field(10, ge=0, le=200, description="Copies in the supply, with the starting treasures.")
    pile_for_two: int | None = Field(None, ge=1, le=200, description="The same, if two players have fewer.")
    start: int = Field(0, ge=0, le=50, description="Copies in each player's first deck.")

    @model_validator(mode="after")
    def gives_what_its_kind_can(self) -> Self:
        for column in GIVES["action"]:
            if getattr(self, column) and column not in GIVES[self.kind]:
                raise CellError(column, f"a {self.kind} card gives no {column}. Empty it, or change the kind")
        return self


def pack(rule_set: RuleSet, players: int) -> rules.Rules:
    """The numbers and the table, as the record that the rules read."""
    packed, rows = rules.Rules(), rule_set.cards("cards")
    for name, value in rule_set.settings.model_dump(exclude={"limit_is_rule"}).items():
        setattr(packed, name, value)
    packed.count = len(rows)
    for row, face in zip(rows, packed.faces, strict=False):
        for column in ("cost", "points", "start", *GIVES["action"]):
            setattr(face, column, getattr(row, column))
        pile = row.pile_for_two if players == 2 and row.pile and row.pile_for_two else row.pile
        face.pile = max(pile - players * row.start, 0) if row.kind == "treasure" else pile
        face.kind = list(GIVES).index(row.kind)
    order = sorted(range(len(rows)), key=lambda card: (rows[card].coins + rows[card].cards, rows[card].name))
    for place, card in enumerate(order):
        packed.poorest_first[place] = card
    file = (rule_set.tables["cards"].path or Path("cards")).name
    if (best := best_victory(rule_set)) is None:
        raise InputError(f"{file}: the game ends when a victory card runs out. Give one a `pile`.")
    if not any(row.start for row in rows):
        raise InputError(f"{file}: nobody has a first deck. Give some cards copies under `start`.")
    packed.best_victory = best
    return packed


def describe_card(rule_set: RuleSet, table: str, row: Row) -> str:
    gives = [f"+{some(count, name[:-1])}" for name in GIVES[row.kind] if (count := getattr(row, name))]
    text = ", ".join(gives + [some(row.points, "point")] * bool(row.points)) or "does nothing"
    return f"{row.kind.capitalize()}, cost {row.cost}: {text}."


GAME = Game(
    name=rules.NAME,
    title="Deck-builder",
    players=range(2, rules.MOST_PLAYERS + 1),
    settings=Numbers,
    tables=(TableSpec("cards", Row, HERE / "cards.csv", ("kind", "cost"), rules.MOST_CARDS),),
    machine=Machine(
        state=rules.State,
        view=rules.View,
        rules=rules.Rules,
        most_actions=rules.MOST_CARDS + 1,
        luck=("draws",),
        action_kinds=("play", "buy", "done"),
        start=rules.start,
        legal=rules.legal,
        apply=rules.apply,
        finish=rules.finish,
        sample=rules.sample,
        score=rules.score,
        wiped_out=rules.wiped_out,
        holds=rules.holds,
    ),
    strategies=HERE / "strategies",
    pack=pack,
    items=lambda rule_set: tuple(row.name for row in rule_set.cards("cards")),
    describe_card=describe_card,
    caveats=lambda rule_set: (),
    describe_action=describe_action,
    turn_word="round",
    limit=lambda rule_set: Limit(
        f"the limit of {rule_set.settings.most_rounds} rounds",
        "Look for what keeps the piles from running out, or raise `most_rounds`. "
        "If the real game ends there, set limit_is_rule=true.",
        rule_set.settings.limit_is_rule,
    ),
    market=MARKET,
    sight=SIGHT,
    log=read_log,
    narrator=Story,
    barring="A barred card can't be bought. Copies in the first deck still play.",
)
