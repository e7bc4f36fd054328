"""What a question is asked of: the rules, the players, and how many games to spend."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from simcore.asking.options import Shared
from simcore.engine.experiment import GAMES, Experiment
from simcore.engine.strategy import Strategy
from simcore.errors import InputError
from simcore.games.contract import Game, RuleSet, find_game
from simcore.games.expert import Expert
from simcore.games.parts import Events, Market
from simcore.inputs import workspaces
from simcore.inputs.rules import change_rules, load_rules
from simcore.inputs.strategies import load_strategies
from simcore.runs.plan import Entrant, Execution, Plan

if TYPE_CHECKING:
    from simcore.learning.shelf import Course

DEFAULT_PLAYERS = 3
_warned: set[str] = set()


@dataclass(frozen=True)
class Setup:
    rules: RuleSet
    lineup: tuple[Entrant, ...]  # one for each player; they go through every seating
    seed: int = 0
    games: int | None = None  # None: the question's own default
    precision: float | None = None
    execution: Execution = field(default_factory=Execution)
    flags: Mapping[str, Any] = field(default_factory=dict)  # `rules`, `set` and `strategies`, as given
    course: "Course | None" = None  # how `expert` learns these rules, if not in the usual way
    focus: tuple[str, ...] = ()  # the only cards that `costs` and `traits` are to value, if not all
    flagged: RuleSet | None = None  # the rules as `flags` gave them; None for those made in Python

    @property
    def game(self) -> Game:
        return self.rules.game

    @property
    def market(self) -> Market:
        assert self.game.market, "the question should say that it needs a market"
        return self.game.market

    @property
    def events(self) -> Events:
        assert self.game.events, "the question should say that it needs events"
        return self.game.events

    @property
    def cards(self) -> tuple[Any, ...]:
        """The market's."""
        return self.market.cards(self.rules)

    def values(self, name: str) -> bool:
        return not self.focus or name in self.focus

    @property
    def players(self) -> int:
        return len(self.lineup)

    @property
    def strategy_names(self) -> list[str]:
        return [entrant.name for entrant in self.lineup]

    def plan(self, experiment: Experiment = GAMES) -> Plan:
        """An `expert` learns these rules now, if it has yet to."""
        lineup = self.lineup
        if self.has_expert:
            from simcore.asking.experts import stale_warnings, taught

            warn_once(stale_warnings(self))
            lineup = taught(self)
        return Plan(self.rules, lineup, self.seed, experiment)

    @property
    def has_expert(self) -> bool:
        return any(isinstance(each.strategy, Expert) for each in self.lineup)

    @property
    def all_experts(self) -> bool:
        return all(isinstance(each.strategy, Expert) for each in self.lineup)

    def with_rules(self, changes: Mapping[str, Any] | Iterable[str]) -> "Setup":
        return replace(self, rules=change_rules(self.rules, changes))

    def with_strategies(
        self, strategies: str | Strategy | Sequence[str | Strategy], players: int | None = None
    ) -> "Setup":
        """Other players. A single strategy fills as many seats as there are now, or `players`."""
        given = _listed(strategies)
        seats = players or (self.players if len(given) == 1 else None)
        return replace(self, lineup=_lineup(self.game, given, seats))

    def standing_for(self, strategies: Sequence[Strategy], label: str) -> "Setup":
        """For the answer of a question that seated these in turn. It is by experts only if they all are."""
        stand_in = min(strategies, key=lambda each: isinstance(each, Expert))
        return replace(self, lineup=(Entrant(stand_in, label=label),) * self.players)


def make_setup(game: str | PathLike[str], given: Mapping[str, Any], *, by_experts: bool = False) -> Setup:
    """Check the shared options and load what they name. Nothing is compiled yet."""
    options, found = Shared.of(given), find_game(game)
    source, changes = options.rules, options.set or ()
    is_bundled = source == workspaces.BUNDLED
    source = None if is_bundled else source or workspaces.workspace_rules(found.name)
    changes = (
        changes if isinstance(changes, Mapping) else [changes] if isinstance(changes, str) else list(changes)
    )
    if isinstance(source, RuleSet):
        if source.game.address != found.address:
            raise InputError(f"These rules are for {source.game.address}, not {found.address}.")
        if source.game is not found and found.folder:
            raise InputError(f"{found.address} was edited after these rules were loaded. Load them again.")
        rules = change_rules(source, changes)
    else:
        rules = load_rules(found, None if source is None else Path(source), changes)
    if source is None and not is_bundled and Path(own := f"{found.name}.toml").is_file():
        # In a workspace, the bundled cards' figures would pass for the designer's own.
        unused = f"{own} in this folder was not read. To play its rules and tables, add --rules {own}"
        unused += " (or, for a report, name the study file)."
        rules = replace(rules, warnings=(*rules.warnings, unused))
    usual = "expert" if by_experts and found.sight else "balanced"
    strategies = _listed(usual if options.strategies is None else options.strategies)
    lineup = _lineup(found, strategies, options.players)
    found.pack(rules, len(lineup))  # refuses now what the game could not play
    flags = {
        "rules": None if isinstance(source, RuleSet | None) else str(Path(source)),
        "bundled": is_bundled,
        "set": changes,
        "strategies": [each if isinstance(each, str) else each.name for each in strategies],
    }
    execution = Execution(
        jobs=options.jobs,
        backend=options.backend or ("dask" if options.scheduler else "threads"),
        scheduler=options.scheduler,
        chunk_size=options.chunk_size,
        out=None if options.out is None else Path(options.out),
        progress=options.progress if callable(options.progress) else None,
    )
    setup = Setup(rules, lineup, options.seed or 0, options.games, options.precision, execution, flags)
    setup = replace(setup, flagged=None if isinstance(source, RuleSet) else rules)
    if setup.has_expert:
        from simcore.asking.experts import stale_warnings

        return replace(setup, rules=replace(rules, warnings=(*rules.warnings, *stale_warnings(setup))))
    return setup


def warn_once(warnings: Iterable[str]) -> None:
    for warning in warnings:
        if warning not in _warned:
            _warned.add(warning)
            logging.getLogger("simcore").warning("%s", warning)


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
