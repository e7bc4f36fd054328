"""What a new game imports, beside `simcore.kit`. `simcore init DIR --new-game` gives one to start from."""

from simcore.engine.contract import NO_ITEM, BaseState, BaseView, Machine, note
from simcore.engine.eye import Eye, Features, appraise, decide, see, settle, weigh
from simcore.engine.shapes import I16, I32, U8, U16, Ref
from simcore.errors import InputError
from simcore.games.contract import Game, Limit, RuleSet
from simcore.games.logs import SHORT, Cell, Line, Log
from simcore.games.narration import NO_SEAT, Happened, Narrator, joined, some
from simcore.games.parts import ACTING, IDLE, Dial, Events, Market, Sight
from simcore.games.schema import Card, CellError, Settings, TableSpec, rule

__all__ = [
    "ACTING", "I16", "I32", "IDLE", "NO_ITEM", "NO_SEAT", "SHORT", "U8", "U16", "BaseState", "BaseView",
    "Card", "Cell", "CellError", "Dial", "Events", "Eye", "Features", "Game", "Happened", "InputError",
    "Limit", "Line", "Log", "Machine", "Market", "Narrator", "Ref", "RuleSet", "Settings", "Sight",
    "TableSpec", "appraise", "decide", "joined", "note", "rule", "see", "settle", "some", "weigh",
]  # fmt: skip
