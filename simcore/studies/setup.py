"""What a question is asked of: the rules, the players, and how many games to spend."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from os import PathLike
from pathlib import Path
from typing import Any, TypedDict

from simcore.engine.strategy import Strategy
from simcore.errors import InputError, nearest
from simcore.games.contract import Game, RuleSet, find_game
from simcore.inputs.flags import backend_of, check_flags, whole
from simcore.inputs.rules import change_rules, load_rules
from simcore.inputs.strategies import load_strategies
from simcore.runs.plan import Entrant, Execution, Progress

DEFAULT_PLAYERS = 3


class Options(TypedDict, total=False):
    """The options that every question takes: the command line's flags, by the same names."""

    games: int | None  # with `precision`, the upper limit
    precision: float | None  # play until the main figure's intervals are at most ± this
    players: int | None
    strategies: str | Strategy | Sequence[str | Strategy] | None
    seed: int
    rules: str | PathLike[str] | RuleSet | None
    set: Mapping[str, Any] | Iterable[str]
    jobs: int | None
    backend: str
    scheduler: str | None
    chunk_size: int | None
    out: str | PathLike[str] | None  # None keeps the games in a temporary folder
    progress: Callable[[str, int], Progress] | None  # opens a bar, given its label and its total


@dataclass(frozen=True)
class Setup:
    rules: RuleSet
    lineup: tuple[Entrant, ...]  # one for each player; they go through every seating
    seed: int = 0
    games: int | None = None  # None: the question's own default
    precision: float | None = None
    execution: Execution = field(default_factory=Execution)
    flags: Mapping[str, Any] = field(
        default_factory=dict
    )  # `rules`, `set` and `strategies` as they were given

    @property
    def game(self) -> Game:
        return self.rules.game

    @property
    def players(self) -> int:
        return len(self.lineup)

    @property
    def strategy_names(self) -> list[str]:
        return [entrant.name for entrant in self.lineup]

    def with_rules(self, changes: Mapping[str, Any] | Iterable[str]) -> "Setup":
        return replace(self, rules=change_rules(self.rules, changes))

    def with_strategies(
        self, strategies: str | Strategy | Sequence[str | Strategy], players: int | None = None
    ) -> "Setup":
        """Other players. A single strategy fills as many seats as there are now, or `players`."""
        given = _listed(strategies)
        seats = players or (self.players if len(given) == 1 else None)
        return replace(self, lineup=_lineup(self.game, given, seats))


def make_setup(game: str, options: Options) -> Setup:
    """Check the options and load what they name. Nothing is compiled yet."""
    for key in options.keys() - Options.__annotations__.keys():
        raise InputError(f"There is no option '{key}'. {nearest(key, Options.__annotations__)}")
    check_flags(options)
    found = find_game(game)
    source, changes = options.get("rules"), options.get("set") or ()
    changes = (
        changes if isinstance(changes, Mapping) else [changes] if isinstance(changes, str) else list(changes)
    )
    if isinstance(source, RuleSet):
        if source.game.name != found.name:
            raise InputError(f"These rules are for {source.game.name}, not {found.name}.")
        rules = change_rules(source, changes)
    else:
        rules = load_rules(found, None if source is None else Path(source), changes)
    if source is None and Path(own := f"{found.name}.toml").is_file():
        # In a workspace, the bundled cards' figures would pass for the designer's own.
        unused = f"{own} in this folder was not read. To play its rules and tables, add --rules {own}"
        unused += " (or, for a report, name the study file)."
        rules = replace(rules, warnings=(*rules.warnings, unused))
    named = options.get("strategies")
    strategies = _listed("balanced" if named is None else named)
    lineup = _lineup(found, strategies, whole(options, "players"))
    found.pack(rules, len(lineup))  # refuses now what the game could not play
    flags = {
        "rules": None if isinstance(source, RuleSet | None) else str(source),
        "set": changes,
        "strategies": [each if isinstance(each, str) else each.name for each in strategies],
    }
    seed, games = whole(options, "seed") or 0, whole(options, "games")
    return Setup(rules, lineup, seed, games, options.get("precision"), _execution(options), flags)


def _listed(strategies: str | Strategy | Sequence[str | Strategy]) -> list[str | Strategy]:
    if isinstance(strategies, str):
        strategies = [name.strip() for name in strategies.split(",")]
    listed: list[str | Strategy] = [strategies] if isinstance(strategies, Strategy) else list(strategies)
    if not listed or "" in listed:  # as from a script's variable that was never set
        raise InputError("strategies has an empty name. Give names such as balanced,random, or leave it out.")
    return listed


def _lineup(game: Game, strategies: list[str | Strategy], players: int | None) -> tuple[Entrant, ...]:
    least, most = game.players[0], game.players[-1]
    if players is None:
        players = len(strategies) if len(strategies) > 1 else min(max(DEFAULT_PLAYERS, least), most)
    if players not in game.players:
        raise InputError(f"{game.title} is for {least} to {most} players, not {players}.")
    if len(strategies) not in (1, players):
        raise InputError(
            f"{len(strategies)} strategies were given for {players} players. "
            "Give one for all seats, or one for each player."
        )
    return tuple(map(Entrant, load_strategies(game, strategies))) * (players // len(strategies))


def _execution(options: Options) -> Execution:
    out = options.get("out")
    return Execution(
        jobs=whole(options, "jobs"),
        backend=backend_of(options),
        scheduler=options.get("scheduler"),
        chunk_size=whole(options, "chunk_size"),
        out=None if out is None else Path(out),
        progress=options.get("progress"),
    )
