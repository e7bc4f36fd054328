"""Learning in lessons: a few games of self-play, then some steps on what they showed."""

import math
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass
from functools import cache, partial
from typing import Any, Self

import joblib
import numpy as np

from simcore.engine.call_tree import call_tree
from simcore.engine.eye import Diary
from simcore.engine.native.build import compiled
from simcore.engine.vectors import GATES, LANES
from simcore.errors import RunError
from simcore.games.contract import Game, RuleSet
from simcore.games.expert import STEPS, Learned, expert_of, network_of, rows_of
from simcore.learning.games import Lesson, lesson_player
from simcore.learning.slopes import SHARES, Pupil, Slopes, Study, read_diary, take_step
from simcore.runs.arena import Arena, Code
from simcore.runs.fingerprint import fingerprint
from simcore.runs.job import Job, machine_functions
from simcore.runs.plan import Entrant, Plan
from simcore.runs.watchdog import Watchdog, left_playing

OWN_SEEDS = 1 << 62  # flipped in the seed, so that no usual run plays the games that a network learned from
GIFT_CHANCE = 0.1
MOST_GAMES = 1 << 12  # in one share of a lesson


@dataclass(frozen=True)
class Method:
    rate: float  # Adam's, at first
    slowing: float  # lessons after which the rate has fallen by √2
    trust: float  # the λ of TD(λ)
    noise: float  # in exploring. For a sight that foresees, in stakes
    decisions: int  # in a lesson
    steps: int  # in a lesson
    quick: int  # lessons for a small edit
    long: int  # and for new rules
    curiosity: float = 0.0  # the worth of keeping its options open


POLICY = Method(0.002, 200, 0.97, 1.0, decisions=32_000, steps=8, quick=60, long=500, curiosity=0.04)
FORESIGHT = Method(0.002, 200, 0.6, 0.02, decisions=8_000, steps=16, quick=150, long=1500)


def method_of(game: Game) -> Method:
    return FORESIGHT if game.sight and game.sight.foresees else POLICY


@cache
def code_of(game: Game) -> str:
    """A digest of the code of the rules and of the sight."""
    assert game.sight
    return fingerprint(
        [call_tree(each) for each in (*machine_functions(game.machine).values(), game.sight.look)]
    )


@dataclass
class Counts:
    games: int = 0
    lessons: int = 0
    size: int = 2  # games in each share of the next lesson


class School:
    """One learning. Its `arrays` and `counts` are all that it needs to go on. Give lessons in a `with`."""

    def __init__(
        self,
        rules: RuleSet,
        players: int,
        seed: int,
        jobs: int | None,
        start: Learned | None = None,
        rival: Entrant | None = None,
    ) -> None:
        """With a `rival` in every other seat, one player learns to beat those."""
        game, sight = rules.game, rules.game.sight
        assert sight
        self.counts, self._method = Counts(), method_of(game)
        self._rules, self._players, self._start = rules, players, start
        self._sight, self._rows = sight, sight.features.rows
        self._jobs = min(jobs or joblib.cpu_count(), SHARES)
        random = np.random.default_rng(seed)
        self._study = study = Study()
        study.player, study.critic = self._pupils = self._pupil(random, start), self._pupil(random, None)
        study.curiosity = self._method.curiosity
        self.arrays = {"average": rows_of(study.player.network.rows, self._rows).copy()}
        for name, pupil in zip(("player", "critic"), self._pupils, strict=True):
            parts = {"weights": pupil.network.rows, "means": pupil.means, "squares": pupil.squares}
            self.arrays |= {f"{name}_{part}": rows_of(rows, self._rows) for part, rows in parts.items()}

        learner = Entrant(expert_of(game, self.learned(), "learner"))
        job = Job.of(Plan(rules, (learner, *[rival or learner] * (players - 1)), seed ^ OWN_SEEDS))
        code = Code.of(job)
        self._arenas = [Arena(job, code) for _ in range(SHARES)]
        self._lessons = [self._lesson() for _ in range(SHARES)]
        for arena in self._arenas:
            arena.table.lineup[0].weights = study.player.network
        self._play = compiled(lesson_player(game.market, game.machine.state), label="the learner")
        self._read, self._step = compiled(read_diary, label="the learner"), compiled(take_step)

    def _pupil(self, random: Any, start: Learned | None) -> Pupil:
        rows = random.normal(0, 0.05, (self._rows, LANES))
        rows[0, :GATES] += 0.3  # so that most gates start open
        rows[:, GATES:] *= 0.3
        pupil = Pupil()
        pupil.network = network_of(self._sight, start.rows if start else rows)
        for share in range(SHARES):
            pupil.shares[share] = Slopes()
        return pupil

    def _lesson(self) -> Lesson:
        lesson, sight, market = Lesson(), self._sight, self._rules.game.market
        lesson.diary, lesson.critic = Diary(), self._study.critic.network
        lesson.diary.noise = self._method.noise * (sight.stake if sight.foresees else 1)
        lesson.foresees, lesson.stake = sight.foresees, sight.stake
        lesson.trust, lesson.gift_chance = self._method.trust, GIFT_CHANCE
        for card in market.in_play(self._rules) if market else ():
            lesson.cards[lesson.card_count] = card
            lesson.card_count += 1
        return lesson

    def __enter__(self) -> Self:
        self._pool = ThreadPoolExecutor(max(self._jobs - 1, 1), "simcore-learning")
        return self

    def __exit__(self, *error: object) -> None:
        self._pool.shutdown(wait=not left_playing())

    def resume(self, counts: Mapping[str, int], arrays: Mapping[str, Any]) -> None:
        self.counts = Counts(**counts)
        for name, own in self.arrays.items():
            own[:] = arrays[name]

    @property
    def progress(self) -> dict[str, int]:
        return asdict(self.counts)

    @property
    def next_games(self) -> int:
        return SHARES * self.counts.size

    def learned(self) -> Learned:
        """The running average, which is steadier than the latest. What was never seen counts for nothing."""
        start, seen = self._start, self.arrays["player_squares"].any(axis=1)
        seen |= start.rows.any(axis=1) if start else False
        whole = np.rint(self.arrays["average"] * seen[:, None] * STEPS).clip(-32_767, 32_767).astype("<i2")
        games, lessons = (start.games, start.lessons) if start else (0, 0)
        games, lessons = games + self.counts.games, lessons + self.counts.lessons
        return Learned(whole.tobytes(), self._rules, self._players, code_of(self._rules.game), games, lessons)

    def give_lesson(self, most_games: int = SHARES * MOST_GAMES, pace: float = 1) -> None:
        counts, method, study = self.counts, self._method, self._study
        games = min(self.next_games, most_games)
        watchdog = Watchdog()
        watchdog.attend(partial(self._shared, partial(self._play_share, watchdog, games)))
        decisions = sum(lesson.diary.count for lesson in self._lessons)
        if not decisions and any(lesson.diary.seen_count for lesson in self._lessons):
            raise RunError("One game has more decisions than expert can learn from. Make the games shorter.")
        study.spread = math.sqrt(sum(each.squares for each in self._lessons) / max(decisions, 1)) + 1e-6
        age = counts.lessons + (4 * method.slowing if self._start else 0)
        rate = pace * method.rate / math.sqrt(1 + age / method.slowing) * games / self.next_games
        # Adam's first steps are wild, and a new critic's word is worth little.
        study.player.rate = rate * min((counts.lessons + 1) / 10, 1)
        study.critic.rate = method.rate / 2 / math.sqrt(1 + counts.lessons / method.slowing)
        for part in range(method.steps):
            self._shared(partial(self._read_share, part))
            self._shared(self._step_share)
        counts.games += games
        counts.lessons += 1
        wanted = round(counts.size * method.decisions / max(decisions, 1))
        counts.size = min(max(wanted, 1), 4 * counts.size, MOST_GAMES)
        average = self.arrays["average"]
        average += (self.arrays["player_weights"] - average) * (8 / (counts.lessons + 7))

    def give_course(self, lessons: int, tick: Callable[[int], None] = lambda lessons: None) -> None:
        """Its steps shrink toward the end, so that the weights come to rest."""
        for lesson in range(lessons):
            self.give_lesson(pace=min(1.5 * (1 - lesson / lessons), 1))
            tick(1)

    def _shared(self, work: Callable[[int], None]) -> None:
        def some(first: int) -> None:
            for share in range(first, SHARES, self._jobs):
                work(share)

        others = [self._pool.submit(some, first) for first in range(1, self._jobs)]
        some(0)
        for other in others:
            other.result()

    def _play_share(self, watchdog: Watchdog, games: int, share: int) -> None:
        first, stop = (self.counts.games + games * each // SHARES for each in (share, share + 1))
        with watchdog.over(self._arenas[share]), self._arenas[share].watching():
            self._play(self._arenas[share].table, self._lessons[share], first, stop - first)

    def _read_share(self, part: int, share: int) -> None:
        self._read(self._study, self._lessons[share], share, part, self._method.steps)

    def _step_share(self, share: int) -> None:
        self._step(self._study, self._rows * share // SHARES, self._rows * (share + 1) // SHARES)
