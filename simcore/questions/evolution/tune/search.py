"""The search for the fewest changes that meet the goals.

Each pass surveys every goal on a new seed, and tries single changes and then their best combinations. A trial
is judged on all the goals that have been missed, since weakening one trait may strengthen another.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, combinations, islice, product
from typing import Any

from simcore.asking.setup import Setup
from simcore.asking.withholding import are_broken
from simcore.errors import InputError
from simcore.questions.evolution.traits import FORK_CHANCE
from simcore.questions.evolution.tune import TuneTraits
from simcore.questions.evolution.tune.goals import UNITS, Reading, Target, read_goals
from simcore.questions.evolution.tune.knobs import Knob, Knobs
from simcore.questions.tune.stages import Stages
from simcore.runs.limits import counting
from simcore.runs.pace import Portion

MISSED = 2  # what missing a goal at all costs, in changes
MARGIN = 2.0  # standard errors inside the limits: the best of many trials flatters itself
TRIAL_CHANCE = 0.25
SURVEY_SHARE, TRIAL_SHARE, SCREEN_SHARE = 2, 6, 24  # of the games that confirm the result
FEWEST_GAMES = 60
FINALISTS = 4
# Of what is left of a pass, for telling how long that is. A trial's is divided by its share.
SURVEY_PORTION, TRIAL_PORTION = 0.1, 0.5

Choice = dict[Knob, int]  # the knobs that are moved, and their places


class Search:
    def __init__(
        self, setup: Setup, targets: list[Target], knobs: Knobs, games: int, options: TuneTraits
    ) -> None:
        self._given, self._targets, self._knobs, self._games = setup, targets, knobs, games
        self._options, self._passes = options, 1 if options.quick else 3
        self.stages = Stages(setup, [*[1] * self._passes, 0.5 if options.quick else 1.5], options.quick)
        # A trial is too short for a progress bar, or for starting a cluster.
        local = setup.execution.backend == "dask" and not setup.execution.scheduler
        backend = "threads" if local else setup.execution.backend
        self._for_trials = replace(setup.execution, out=None, progress=None, backend=backend)
        self._watched: list[Target] = []
        self._seen: dict[object, dict[Target, Reading]] = {}
        self.tried = 0

    def run(self) -> dict[str, Any]:
        """The changes, as `--set` would take them."""
        choice: Choice = {}
        first: dict[Target, Reading] = {}
        deck: list[Knob] = []
        for _ in range(self._passes):
            setup = self.stages.next_pass(self._given.with_rules(_changes(choice)).rules, "trying changes")
            with Portion(SURVEY_PORTION):
                games = max(self._games // SURVEY_SHARE, FEWEST_GAMES)
                survey = read_goals(setup, self._targets, games, FORK_CHANCE)
            if are_broken(setup.rules):
                break
            first, self._seen = first or survey, {}
            missed = [each for each in self._targets if _needs_work(each, first[each], survey[each])]
            if not missed:
                break
            self._watched = [
                each for each in self._targets if each in (*missed, *self._watched) or each.goal != "band"
            ]
            deck = deck or self._knobs.deck(self._plainest_first(survey))
            moves = {each: list(self._moves(each, survey[each], deck)) for each in missed}
            best = self._eased(self._best(choice, moves))
            if best == choice:
                break
            choice = best
        self.stages.end_search()
        return _changes(choice)

    def _moves(self, target: Target, reading: Reading, deck: list[Knob]) -> Iterator[Choice]:
        way = -1 if target.is_high(reading) else 1
        own = deck if target.goal == "turns" else self._knobs.of_subject.get(target.subject, [])
        for knob in dict.fromkeys([*self._knobs.asked, *own]):
            yield from ({knob: place} for place in knob.probes(way if knob in own else 0))

    def _best(self, choice: Choice, moves: dict[Target, list[Choice]]) -> Choice:
        """Each missed goal puts forward the two knobs that serve it best, to be tried with the others'."""
        leaders = []
        for target, own in moves.items():
            ranked = sorted(own, key=lambda move: self._loss(_joined(choice, move), SCREEN_SHARE, [target]))
            by_knob = {next(iter(move)): move for move in reversed(ranked)}
            leaders.append(sorted(by_knob.values(), key=ranked.index)[:2])
        every = [move for own in leaders for move in own]
        groups = chain(
            islice(product(*filter(None, leaders)), 4), *(combinations(every, n) for n in (2, 3, 4))
        )
        together = (_joined(choice, *group) for group in groups)
        allowed = (each for each in together if len(_changes(each)) <= self._options.changes)
        singles = [_joined(choice, move) for own in moves.values() for move in own]
        trials = sorted(
            [*singles, *islice(allowed, self._options.trials)], key=partial(self._loss, share=SCREEN_SHARE)
        )
        distinct = {frozenset(each.items()): each for each in trials}
        return min([choice, *islice(distinct.values(), FINALISTS)], key=self._loss)

    def _eased(self, choice: Choice) -> Choice:
        """Each change is undone, or brought back toward the designer's value, as far as the goals allow."""
        for knob in list(choice):
            without = {other: place for other, place in choice.items() if other != knob}
            choice, near = min(without, choice, key=self._loss), knob.home
            while knob in choice and near is not None and abs(choice[knob] - near) > 1:
                eased = choice | {knob: (choice[knob] + near) // 2}
                if self._loss(eased) <= self._loss(choice):
                    choice = eased
                else:
                    near = eased[knob]
        return choice

    def _loss(self, choice: Choice, share: int = TRIAL_SHARE, targets: Sequence[Target] = ()) -> float:
        """In changes. All trials of a pass meet the same luck, so they differ by their changes alone."""
        changes, games = _changes(choice), max(self._games // share, FEWEST_GAMES)
        if len(changes) > self._options.changes:
            return math.inf
        key = (frozenset(changes.items()), games)
        if key not in self._seen:
            try:
                setup = self.stages.holding(self._given.with_rules(changes).rules)
                setup.game.pack(setup.rules, setup.players)
            except InputError:
                return math.inf  # values that are fine alone may not be together: too few cards to deal
            forked = sum(each.goal == "band" for each in self._watched)
            chance = max(TRIAL_CHANCE / max(forked / 4, 1), FORK_CHANCE)
            with Portion(TRIAL_PORTION / share), counting():
                readings = read_goals(
                    replace(setup, execution=self._for_trials), self._watched, games, chance
                )
                self._seen[key] = {} if are_broken(setup.rules) else readings
            self.tried += 1
        if not self._seen[key]:
            return math.inf
        misses = [each.miss(self._seen[key][each], MARGIN) for each in targets or self._watched]
        sizes = sum(knob.size(place) for knob, place in choice.items())
        return sum(MISSED + 2 * miss for miss in misses if miss) + len(changes) + sizes / 4

    def _plainest_first(self, survey: dict[Target, Reading]) -> list[str]:
        """More or fewer copies of a trait that is close to a blank disturb the others least."""
        effects = {each.subject: abs(survey[each].value or 0) for each in survey if each.goal == "band"}
        return sorted(self._knobs.of_subject, key=lambda name: effects.get(name, 0))


def _joined(choice: Choice, *moves: Choice) -> Choice:
    return choice | {knob: place for move in moves for knob, place in move.items()}


def _needs_work(target: Target, first: Reading, now: Reading) -> bool:
    """A figure that the designer left in doubt gets the benefit of it. Any other must end up safe."""
    if first.value is None or now.value is None:
        return False
    return target.miss(now, 1) > 0 if _is_outside(target, first) else _is_outside(target, now)


def _is_outside(target: Target, reading: Reading) -> bool:
    """A rough reading must be further out, or a small search would change cards for their luck."""
    errors = 1 if reading.error <= UNITS[target.goal] else 2.5
    return reading.low is not None and target.miss(reading, -errors) > 0


def _changes(choice: Choice) -> dict[str, Any]:
    """A trait's own knob has the last word over the deck's."""
    ordered = sorted(choice, key=lambda knob: not knob.spread)
    return {key: value for knob in ordered for key, value in knob.changes(choice[knob]).items()}
