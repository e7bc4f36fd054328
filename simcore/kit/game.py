"""What a new game imports, beside `simcore.kit`. `simcore init DIR --new-game` gives one to start from."""

# ruff: noqa: F401
from simcore.engine.contract import NO_ITEM, BaseState, BaseView, Machine, note
from simcore.engine.shapes import I16, I32, U8, U16, Ref
from simcore.errors import InputError
from simcore.games.contract import Game, RuleSet
from simcore.games.narration import NO_SEAT, Happened, Narrator, some
from simcore.games.parts import Dial, Events, Market
from simcore.games.schema import Card, CellError, Settings, TableSpec, rule
