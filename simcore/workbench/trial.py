"""One version of the rules against the base: what to play next, and what is known so far.

The edited cards are valued first. An expert starts by playing the edit as it played the base, since adapting
takes some seconds, and everything is played again once it has adapted.
"""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal

import polars as pl

from simcore.asking.answer import Answer
from simcore.asking.experts import is_unlearned, unadapting
from simcore.asking.question import Question
from simcore.asking.setup import Setup
from simcore.asking.versions import plays_alike
from simcore.games.contract import RuleSet
from simcore.learning.school import School
from simcore.questions import suited
from simcore.questions.compare.figures import headline_questions
from simcore.reporting.provenance import BEGINNER
from simcore.runs.plan import Execution
from simcore.runs.playthrough import play_through
from simcore.stats.movement import judged
from simcore.workbench.edits import Edits, edits_of
from simcore.workbench.tasks import FIRST_SHARE, GROWTH, Known, Playing, Task, Valuing, overlaid

DEFAULT_GAMES = 50_000
FIRST_LOOK = 2.0  # seconds of play before the expert adapts
FOCUSED = {"fork_chance": 0.15}  # with few traits to try at each play, more plays can be tried
PANEL_PARTS = {"cards": ["pairs"], "selection": ["pairs", "turns"]}
Stage = Literal["idle", "playing", "stopped", "finished", "failed"]


@dataclass(frozen=True, eq=False)
class Reading:
    """How a trial stands."""

    stage: Stage = "idle"
    problem: str = ""
    rules: RuleSet | None = None
    edits: Edits = field(default_factory=dict)
    games: int = 0  # plain ones, of each version
    estimates: pl.DataFrame = field(default_factory=lambda: judged([]))
    before: Sequence[Answer] = ()  # for the panels: of the base
    after: Sequence[Answer] = ()  # and of these rules
    adapting: bool = False  # the expert still plays as it did before the edit
    unadapted: bool = False  # it did so in the plain games
    stale: bool = False  # some cards still have the figures of an earlier save
    warm: bool = True  # all the code has been compiled


@dataclass
class Base:
    """The rules that edits are set against, and what has been found of them."""

    setup: Setup
    known: Known = field(default_factory=dict)

    @cached_property
    def taught(self) -> Setup:
        return unadapting(self.setup)


class Trial:
    """With `card` it follows that card. Without, it follows those just edited, and fills the panels too.

    The figures of the `earlier` reading stand in for the other cards' until those have been played.
    """

    def __init__(
        self, base: Base, rules: RuleSet, card: str | None = None, earlier: Reading | None = None
    ) -> None:
        self.base, self.card, setup = base, card, base.setup
        self.edits = edits_of(setup.rules, rules)
        self.rules = rules if self.edits else setup.rules
        self.limit = setup.games or DEFAULT_GAMES
        self.adapting = any(map(is_unlearned, setup.lineup)) and not plays_alike(setup, self.rules)
        self.warm = bool(self.edits or (earlier and earlier.warm))
        self._changed: Setup | None = None  # once the expert has adapted
        held = {*setup.game.items(setup.rules), *setup.game.items(rules)}
        self._earlier = earlier.after if earlier else ()
        self._newest = edits_of(earlier.rules, rules) if earlier and earlier.rules else self.edits
        edited = (name for table, name in self._newest if name in held and (table, name) in self.edits)
        self._focus = (card,) if card else tuple(edited)
        self._playing = [Playing(self.rules, self.limit, [card] if card else ())]
        self._playing[0].done = self.warm and not self.edits
        self._valuings = list(self._questions())

    def _questions(self) -> Iterator[Valuing]:
        game, known = self.rules.game, self.base.known

        def asked(name: str, **options: Any) -> Question | None:
            kind = suited(name, game)
            own = {key: value for key, value in options.items() if kind and key in kind.own_options()}
            return kind.of({"game": game.address, **own}) if kind else None

        headline = next(iter(headline_questions(game)), "")
        if self._focus and headline and (question := asked(headline, **FOCUSED)):
            yield Valuing(question, known, self._focus)
        if self.card:
            return
        if question := asked("events"):
            yield Valuing(question, known)
        if headline and (question := asked(headline)):  # a very rough figure is worse than an old one
            yield Valuing(question, known, first_share=FIRST_SHARE * (GROWTH if self._earlier else 1))
        if headline and self.base.setup.all_experts and (question := asked(headline)):
            yield Valuing(question, known, strategies=BEGINNER, compared=False, tier=1)
        for name, parts in PANEL_PARTS.items():
            if (question := asked(name, parts=parts)) and (not question.needs or self.base.setup.market.give):
                yield Valuing(question, known, compared=False, tier=1)

    @property
    def done(self) -> bool:
        return self.warm and not self.adapting and all(task.done for task in self._tasks)

    @property
    def _tasks(self) -> list[Task]:
        """In the order in which they start."""
        first = bool(self._focus) or any(table for table, _ in self._newest)
        return [*self._valuings[:first], *self._playing, *self._valuings[first:]]

    def step(self, execution: Execution) -> None:
        """Its bars stop it, if need be. It can then be called again."""
        base = replace(self.base.taught, execution=execution)
        waiting = [task for task in self._tasks if not task.done]
        if self.adapting:
            waiting = [task for task in self._tasks[:2] if not task.done]
            if not waiting or sum(task.seconds for task in self._tasks) > FIRST_LOOK:
                return self._adapt(execution)
        elif not self.warm and all(task.games for task in self._tasks):
            return self._warm_up(base)
        # Each gets a first step, and then an even share of the time. The learnings come last, being slow.
        task = min(waiting, key=lambda each: (each.tier * (each.games > 0 or each.tier > 1), each.seconds))
        changed = replace(self._changed or base, rules=self.rules, execution=execution)
        began = time.monotonic()
        task.step(replace(self.base.setup, execution=execution) if task.tier > 1 else base, changed)
        task.seconds += time.monotonic() - began

    def _adapt(self, execution: Execution) -> None:
        self._changed = unadapting(replace(self.base.setup, rules=self.rules, execution=execution))
        for task in self._valuings:  # again, at the size that it had reached
            task.games, task.done, task.seconds = task.games // GROWTH, False, 0
        first = self._playing[0]
        first.done, self.adapting = True, False
        self._playing.append(Playing(self.rules, self.limit, first.watched, tier=2))

    def _warm_up(self, base: Setup) -> None:
        """Compile now what the first edit would otherwise wait for."""
        if base.course:
            School(base.rules, base.players, 0, 1, base.course.start)
        if not self.card:
            play_through(base.plan(), 0)
        for task in self._tasks if self.card else self._playing:  # there is no edit for them to show
            task.done = True
        self.warm = True

    def reading(self) -> Reading:
        setup, edited = self.base.setup, bool(self.edits)
        playing = [each for each in self._playing if each.found][-1:] if edited else []
        # A card that was valued alone is not told again with the rest.
        shifts = {
            shift.measure: shift
            for task in (*self._valuings[::-1], *playing)
            if edited
            for shift in task.shifts()
        }
        focused = next((each for each in self._valuings if each.focus), None)
        wholes = [each for each in self._valuings if not each.focus]
        before, after = [], []
        for task in wholes or self._valuings:
            own = (
                focused
                if focused and task.compared and type(task.question) is type(focused.question)
                else None
            )
            old = task.before or task.of_base(setup)
            stale = next((each for each in self._earlier if task.asked(setup, each)), None)
            new = task.after or overlaid(stale, None, [name for table, name in self._newest if table])
            before.append(overlaid(old, own.before, own.focus) if own and own.before else old)
            after.append(overlaid(new, own.after, own.focus) if own and own.after else new)
        return Reading(
            ("finished" if edited or not self.card else "idle") if self.done else "playing",
            rules=self.rules,
            edits=dict(sorted(self.edits.items(), key=lambda each: each[0] not in self._newest)),
            games=max((each.games for each in playing), default=0),
            estimates=judged(list(shifts.values())),
            before=[each for each in before if each],
            after=[each for each in after if each],
            adapting=self.adapting,
            unadapted=self.adapting or (len(self._playing) > 1 and playing == self._playing[:1]),
            stale=bool(self._earlier) and any(task.compared and not task.after for task in wholes),
            warm=self.warm,
        )
