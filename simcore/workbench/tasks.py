"""The pieces of a live comparison. Each plays a little more at each step, and can be stopped within one."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import polars as pl

from simcore.asking.answer import Answer
from simcore.asking.comparison import Comparison, main_shifts
from simcore.asking.question import Question
from simcore.asking.sampling import PILOT_GAMES
from simcore.asking.setup import Setup
from simcore.asking.versions import Version
from simcore.games.contract import RuleSet
from simcore.questions.compare.figures import by_measure, default_games, estimate_of
from simcore.stats.estimate import Estimate
from simcore.stats.movement import Shift, least_that_matters, unpaired_difference

FIRST_BATCH, MOST_GROWTH = 6, 8  # so small, since a searching player takes a second for that many
BATCH_SECONDS = 0.5
FEWEST_SHOWN = 200  # unless the players are slow: fewer games would only flash noise
FIRST_SHARE, GROWTH = 1 / 32, 3  # of a question's usual games; from each step to the next
FOCUSED_LIMIT = 4  # a few cards can afford so many times the games
VERSION = "changed"
Known = dict[tuple[str, tuple[str, ...], tuple[str, ...]], Answer]  # by question, lineup and focus


@dataclass(eq=False)
class Task:
    tier: int = field(default=0, kw_only=True)  # a higher one waits for the lower
    seconds: float = field(default=0.0, init=False)
    games: int = field(default=0, init=False)
    done: bool = field(default=False, init=False)

    def step(self, base: Setup, changed: Setup) -> None:
        raise NotImplementedError

    def shifts(self) -> list[Shift]:
        raise NotImplementedError


@dataclass(eq=False)
class Playing(Task):
    """Plain games of both versions on the same seeds: the seats, the scores and the length."""

    rules: RuleSet
    limit: int
    watched: Sequence[str] = ()
    comparison: Comparison | None = None
    size: int = FIRST_BATCH
    found: list[Shift] = field(default_factory=list)

    def step(self, base: Setup, changed: Setup) -> None:
        if self.comparison is None:
            self.comparison = Comparison(
                base, [Version(VERSION, self.rules)], watched=self.watched, held=False
            )
        began = time.monotonic()
        shifts = self.comparison.play(min(self.size, self.limit - self.games)).shifts()
        took, self.games = time.monotonic() - began, self.comparison.games
        self.size = max(FIRST_BATCH, int(self.size * min(BATCH_SECONDS / max(took, 1e-3), MOST_GROWTH)))
        narrow = base.precision is not None and all(
            low is not None and high is not None and high - low <= 2 * base.precision
            for _, low, high in (each.difference.bounded for each in main_shifts(shifts))
        )
        self.done = self.games == self.limit or (self.games >= PILOT_GAMES and narrow)
        if self.done or self.games >= FEWEST_SHOWN or self.seconds > BATCH_SECONDS:
            self.found = shifts

    def shifts(self) -> list[Shift]:
        return self.found


@dataclass(eq=False)
class Valuing(Task):
    """A question, asked with more games each time. The base's answers are kept in `known` for later edits."""

    question: Question
    known: Known
    focus: tuple[str, ...] = ()
    strategies: str = ""  # other players than the setup's
    compared: bool = True  # whether it matters how its figures move
    first_share: float = FIRST_SHARE
    before: Answer | None = None
    after: Answer | None = None

    def step(self, base: Setup, changed: Setup) -> None:
        usual = default_games(self.question)
        limit = usual * (FOCUSED_LIMIT if self.focus else 1)
        limit = min(base.games or limit, limit)
        games = max(int(usual * self.first_share), GROWTH * self.games)
        games = limit if 1.5 * games > limit else games
        edited, before = changed.rules is not base.rules, None
        if self.compared or not edited:
            before = self.of_base(base, games if self.games or not edited else 0)  # any will do at first
            if before is None:
                before = self.known[self._key(base, self.focus)] = self._ask(base, games)
        self.before, self.after = before, self._ask(changed, games) if edited else before
        self.games, self.done = games, games == limit

    def of_base(self, base: Setup, games: int = 0) -> Answer | None:
        """The base's best answer so far, if it has so many games."""
        found = (self.known.get(self._key(base, focus)) for focus in ((), self.focus))
        enough = [each for each in found if each and (each.setup.games or 0) >= games]
        return max(enough, key=lambda each: each.games, default=None)

    def asked(self, base: Setup, answer: Answer) -> bool:
        """Whether that answers its question, of its players."""
        own = answer.setup.strategy_names == (
            [self.strategies] * base.players if self.strategies else base.strategy_names
        )
        return own and type(answer.options) is type(self.question)

    def _key(self, base: Setup, focus: tuple[str, ...]) -> tuple[str, tuple[str, ...], tuple[str, ...]]:
        return self.question.names[0], (self.strategies, *base.strategy_names), focus

    def _ask(self, setup: Setup, games: int) -> Answer:
        if self.strategies:
            setup = replace(
                setup.with_strategies(self.strategies), flags={**setup.flags, "strategies": [self.strategies]}
            )
        return self.question.answer(replace(setup, games=games, precision=None, focus=self.focus))

    def shifts(self) -> list[Shift]:
        """As if on separate seeds, which errs on the side of saying that nothing moved."""
        if not (self.compared and self.before and self.after):
            return []
        sides = [
            {measure: estimate_of(figure, answer.games) for measure, figure in by_measure(answer).items()}
            for answer in (self.before, self.after)
        ]
        shifts, withheld = [], self.before.withheld or self.after.withheld
        for measure in sides[0] | sides[1]:
            if not self.focus or measure.subject in self.focus:
                before, after = (side.get(measure, Estimate()) for side in sides)
                difference, matters = unpaired_difference(before, after), least_that_matters(measure, before)
                shifts.append(Shift(VERSION, measure, before, after, difference, matters, withheld))
        return shifts


def overlaid(under: Answer | None, over: Answer | None, names: Sequence[str]) -> Answer | None:
    """An answer about all the cards, with these ones taken from another, or else left out."""
    sides = [(each, own) for each, own in ((under, False), (over, True)) if each]
    if not names or not sides:
        return under
    answer, named = sides[0][0], pl.col("name").is_in(list(names))
    main = next(iter(answer.tables))
    if "name" not in answer.tables[main].columns:
        return answer
    table = pl.concat(each.tables[main].filter(named == own) for each, own in sides)
    return replace(answer, tables={**answer.tables, main: table})
