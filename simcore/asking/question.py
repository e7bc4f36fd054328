"""What a question is: its options, what it needs of a game, and the modules beside it that answer it."""

from importlib import import_module
from os import PathLike
from types import ModuleType
from typing import TYPE_CHECKING, Any, ClassVar

from simcore.asking.options import SHARED, Option, Shared, game_option

if TYPE_CHECKING:
    from simcore.asking.answer import Answer
    from simcore.asking.setup import Setup
    from simcore.games.contract import Game


class Question(Shared):
    """Declared in its folder's `__init__.py`, which imports nothing heavy. Its docstring is its help.

    Beside it, `measure.py` has `measure(setup, options) -> Answer` and `view.py` has
    `present(answer) -> Presentation`. They take the shared options from the Setup, which a study or a
    comparison may have made.
    """

    names: ClassVar[tuple[str, ...]]  # the first is its command. A game's own may stand for a general one too
    about: ClassVar[str] = ""  # for a game's own question, that game
    needs: ClassVar[str] = ""  # the part that a game must give: "market" or "events"
    instead: ClassVar[str] = "run"  # what to suggest for a game that it doesn't suit
    nests: ClassVar[bool] = True  # whether `compare` and its kin may ask it of each version
    by_experts: ClassVar[bool] = False  # `expert` plays, unless other strategies are named
    headline: ClassVar[bool] = False  # it values the cards, so `sensitivity` asks it unless told otherwise
    judges: ClassVar[bool] = True  # if it only shows games, nothing is withheld when they reach a limit
    # The columns, summary keys and tables that hold verdicts, beside `verdict` and `warnings`.
    judgements: ClassVar[tuple[str, ...]] = ()

    game: str | PathLike[str] = game_option(kw_only=False)

    @classmethod
    def suits(cls, game: "Game") -> bool:
        return cls.about in ("", game.address) and (not cls.needs or getattr(game, cls.needs) is not None)

    @classmethod
    def own_options(cls) -> dict[str, Option]:
        return {name: each for name, each in cls.options().items() if name not in (*SHARED, "game")}

    @classmethod
    def module(cls, name: str) -> ModuleType:
        return import_module(f"{cls.__module__}.{name}")

    def answer(self, setup: "Setup") -> "Answer":
        from simcore.asking.withholding import with_limits
        from simcore.runs.limits import counting

        with counting() as played:
            return with_limits(self.module("measure").measure(setup, self), played)

    def alone(self) -> "Answer":
        """Asked by itself, and not as part of a study or a comparison."""
        from simcore.asking.setup import make_setup, warn_once

        setup = make_setup(self.game, self.shared(), by_experts=self.by_experts)
        warn_once(setup.rules.warnings)
        return self.answer(setup)

    def flags(self) -> dict[str, Any]:
        """Its own options that a command must spell out."""
        flags = {}
        for name, each in self.own_options().items():
            if each.flag and (value := getattr(self, name)) != each.read(each.default):
                flags[each.flag] = ",".join(map(str, value)) if each.kind.commas and value else value
        return flags
