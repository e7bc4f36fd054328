"""What a new game imports, beside `simcore.kit`. `simcore init DIR --new-game` gives one to start from."""

from simcore.engine.contract import NO_ITEM, BaseState, BaseView, Machine, note
from simcore.engine.shapes import I16, I32, U8, U16, Ref
from simcore.errors import InputError
from simcore.games.contract import Game, RuleSet
from simcore.games.narration import NO_SEAT, Happened, Narrator, joined, some
from simcore.games.parts import Dial, Events, Market
from simcore.games.schema import Card, CellError, Settings, TableSpec, rule

__all__ = [
    "I16", "I32", "NO_ITEM", "NO_SEAT", "U8", "U16", "BaseState", "BaseView", "Card", "CellError", "Dial",
    "Events", "Game", "Happened", "InputError", "Machine", "Market", "Narrator", "Ref", "RuleSet", "Settings",
    "TableSpec", "joined", "note", "rule", "some",
]  # fmt: skip
