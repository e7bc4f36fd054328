"""Traits in depth: when and for whom each is strong, which go together, and what selection does to them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import cycle, islice
from typing import Any

import polars as pl

from simcore.asking.answer import Answer, figures_of
from simcore.asking.sampling import half_width, sample
from simcore.asking.setup import Setup
from simcore.errors import InputError
from simcore.games.evolution.cards import traits_in_play
from simcore.questions.evolution.selection import PARTS, Selection
from simcore.questions.evolution.selection.life_forks import LIVES
from simcore.questions.evolution.selection.lives import Claim, Lifetimes, overall
from simcore.questions.evolution.selection.pair_forks import trait_pairs
from simcore.questions.evolution.selection.pairs import Pairs
from simcore.questions.evolution.traits import FORK_CHANCE
from simcore.questions.evolution.traits.estimates import Effects, Holders
from simcore.questions.evolution.traits.runs import named, open_forks, open_trait_forks
from simcore.runs.pace import steps
from simcore.runs.run import Run

DEFAULT_GAMES = 3_000
EFFORT = {"lives": 0.2, "traits": 1, "pairs": 2}  # of a game of each experiment
STYLES = ("breeder", "hunter", "mutator")
Tables = dict[str, pl.DataFrame]
Reader = Callable[[pl.DataFrame], object]


def measure(setup: Setup, options: Selection) -> Answer:
    chosen, styles = options.parts, options.pool
    if styles and chosen and "strategies" not in chosen:
        raise InputError("pool names the strategies to compare, so add `strategies` to parts.")
    study = _Study(setup, styles)
    parts = [part for part in PARTS if part in (chosen or PARTS)]
    makers = [getattr(study, part)() for part in parts]

    def conclude(games: int) -> Tables:
        return {name: table for make in makers for name, table in make(games).items()}

    def width(games: int) -> float:
        name, main = next(iter(conclude(games).items()))
        return half_width(main, "alive_1_low", "alive_1_high") if name == "survival" else half_width(main)

    sampled = sample(setup, DEFAULT_GAMES, study.play, width)
    tables = conclude(sampled.games)
    summary: dict[str, Any] = {"parts": parts, "skipped_players": study.skipped}
    if "claim" in tables:
        summary["verdict"] = overall(tables["claim"])
    figures = figures_of("selection", tables["claim"], "survival_effect") if "claim" in tables else ()
    return Answer(options, setup, sampled.games, tables, summary | sampled.summary, figures)


class _Study:
    """Each part joins the runs that it reads, and gives the function that makes its tables."""

    def __init__(self, setup: Setup, pool: Sequence[str]) -> None:
        self._setup, self._pool = setup, pool
        self._cards = traits_in_play(setup.rules)
        self._runs: dict[object, tuple[Run, list[Reader]]] = {}
        self.skipped: list[int] = []  # player counts that these rules can't seat

    def play(self, start: int, stop: int) -> None:
        for run, readers in steps(self._runs.values(), lambda each: EFFORT[each[0].plan.experiment.name]):
            for frame in run.play(stop).frames(start):
                for read in readers:
                    read(frame)

    def _read(self, key: object, run: Run, *readers: Reader) -> int:
        """Gives the run's number of seatings."""
        self._runs.setdefault(key, (run, []))[1].extend(readers)
        return len(run.job.seatings)

    def _read_forks(self, setup: Setup, *readers: Reader) -> int:
        own = setup.lineup == self._setup.lineup
        return self._read("forks" if own else object(), open_trait_forks(setup), *readers)

    def claim(self) -> Callable[[int], Tables]:
        claim = Claim(self._cards)
        seatings = self._read_forks(self._setup, claim.add_forks)
        self._read("lives", open_forks(self._setup, LIVES), claim.add_lives)
        return lambda games: {
            "claim": claim.verdicts(),
            "claim_steps": claim.steps(),
            "claim_traits": named(self._setup, claim.by_trait(games, seatings)),
        }

    def survival(self) -> Callable[[int], Tables]:
        lifetimes = Lifetimes(len(self._cards))
        seatings = self._read("lives", open_forks(self._setup, LIVES), lifetimes.add)
        of_animals = pl.col("trait").is_in(
            [row for row, card in enumerate(self._cards) if not card.for_plants]
        )
        return lambda games: {
            "survival": named(self._setup, lifetimes.table().filter(of_animals)),
            "causes": named(self._setup, lifetimes.causes(games, seatings)),
        }

    def pairs(self) -> Callable[[int], Tables]:
        pairs, count = Pairs(), len(self._cards)
        chance = FORK_CHANCE * min(4 / count, 1)  # about twice the work of forking single traits
        seatings = self._read("pairs", open_forks(self._setup, trait_pairs(count, chance)), pairs.add)
        return lambda games: {"pairs": named(self._setup, pairs.table(games, seatings))}

    def turns(self) -> Callable[[int], Tables]:
        by_turn, by_stage = Effects(["turn"]), Effects(["last_turn"])
        seatings = self._read_forks(self._setup, by_turn.add, by_stage.add)
        return lambda games: {
            "by_last_turn": named(self._setup, by_stage.table(games, seatings)),
            "by_turn": named(self._setup, by_turn.table(games, seatings)),
        }

    def players(self) -> Callable[[int], Tables]:
        setups = {}
        for count in self._setup.game.players:
            try:
                self._setup.game.pack(self._setup.rules, count)
                setups[count] = replace(self._setup, lineup=tuple(islice(cycle(self._setup.lineup), count)))
            except InputError:
                self.skipped.append(count)
        effects = self._effects_of(setups, "players")
        return lambda games: {"by_players": effects(games)}

    def strategies(self) -> Callable[[int], Tables]:
        own = [] if self._pool else [entrant.strategy for entrant in self._setup.lineup]
        setups: dict[str, Setup] = {}
        compared: list[Any] = [*own, *(self._pool or STYLES)]
        for strategy in compared:
            alone = self._setup.with_strategies(strategy)
            name = alone.strategy_names[0]
            if self._pool and name in setups:
                raise InputError(f"pool has two strategies called '{name}'. Remove or rename one of them.")
            setups.setdefault(
                name, self._setup if set(self._setup.strategy_names) == {name} and own else alone
            )
        habits = {name: Holders(0) for name in setups}
        effects = self._effects_of(setups, "strategy", habits)
        return lambda games: {
            "by_strategy": effects(games),
            "strategies": pl.concat(each.strategies([name], games, 1) for name, each in habits.items()),
        }

    def _effects_of(
        self, setups: dict[Any, Setup], column: str, habits: dict[str, Holders] | None = None
    ) -> Callable[[int], pl.DataFrame]:
        groups = []
        for label, setup in setups.items():
            effects = Effects()
            readers = [effects.add, *([habits[label].add] if habits else [])]
            groups.append((label, effects, self._read_forks(setup, *readers)))

        def table(games: int) -> pl.DataFrame:
            parts = [
                effects.table(games, seatings).insert_column(1, pl.lit(label).alias(column))
                for label, effects, seatings in groups
            ]
            return named(self._setup, pl.concat(parts))

        return table
