"""The search for the fewest changes that meet the goals.

Each pass surveys every goal on a new seed, and gives each one that is missed a small optuna study over the
knobs that bear on it. All trials of a pass meet the same luck, so they differ by their changes alone.
"""

import logging
import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from operator import itemgetter
from typing import Any

import optuna

from simcore.asking.setup import Setup
from simcore.engine.random import derive
from simcore.errors import InputError
from simcore.questions.evolution.traits import FORK_CHANCE
from simcore.questions.evolution.tune.goals import UNITS, Reading, Target, read_goals
from simcore.questions.evolution.tune.knobs import Knob, Knobs

PASSES = 3
MOST_CHANGES = 3  # in one trial
MISSED = MOST_CHANGES + 1  # what missing a goal at all costs, in changes
MARGIN = 2.5  # standard errors inside the limits: the best of many trials flatters itself
TRIAL_CHANCE = 0.25
SURVEY_SHARE, TRIAL_SHARE = 3, 8  # of the games that confirm the result
FEWEST_GAMES = 60
_LOG = logging.getLogger("simcore")

Choice = dict[Knob, int]  # the knobs that are moved, and their places


class Search:
    def __init__(self, setup: Setup, targets: list[Target], knobs: Knobs, games: int, trials: int) -> None:
        self._setup = replace(setup, execution=replace(setup.execution, out=None))
        # A trial is too short for a progress bar, or for starting a cluster.
        local = setup.execution.backend == "dask" and not setup.execution.scheduler
        backend = "threads" if local else setup.execution.backend
        self._for_trials = replace(self._setup.execution, progress=None, backend=backend)
        self._targets, self._knobs, self._games, self._trials = targets, knobs, games, trials
        self._choice: Choice = {}
        self._seen: dict[object, dict[Target, Reading]] = {}
        self.seeds: list[int] = []
        self.tried = 0

    def run(self) -> dict[str, Any]:
        """The changes, as `--set` would take them."""
        attempts: Counter[Target] = Counter()
        deck: list[Knob] = []
        first: dict[Target, Reading] = {}
        for number in range(1, PASSES + 1):
            self._new_seed()
            _LOG.info("Tuning, pass %d of at most %d: measuring every goal.", number, PASSES)
            games = max(self._games // SURVEY_SHARE, FEWEST_GAMES)
            survey = read_goals(self._with(self._choice), self._targets, games, FORK_CHANCE)
            first = first or survey
            missed = [each for each in self._targets if _needs_work(each, first[each], survey[each])]
            missed = sorted(missed, key=lambda each: -each.miss(survey[each]))
            if not (missed := [each for each in missed if attempts[each] < 2]):
                break
            attempts.update(missed)
            deck = deck or self._knobs.deck(self._plainest_first(survey))
            self._mend_all(missed, deck, list(attempts))
        if self._choice:
            self._new_seed()
            _LOG.info("Tuning: undoing the changes that aren't needed.")
            for knob in list(self._choice):
                self._choice = self._undone(self._choice, knob, self._served_by(knob, list(attempts)))
        return _changes(self._choice)

    def _mend_all(self, missed: list[Target], deck: list[Knob], watched: list[Target]) -> None:
        asked, of_trait = self._knobs.asked, self._knobs.of_trait
        if any(each.goal == "band" for each in missed):
            # One rule may mend several traits at once.
            self._mend("the keys to search", asked, asked, self._with_game_goals(watched))
        if goals := {each.goal for each in missed} - {"band"}:
            cells = [knob for knobs in of_trait.values() for knob in knobs] if "seats" in goals else []
            label = " and ".join(sorted(goals))
            self._mend(
                label, list(dict.fromkeys(asked + deck + cells)), asked + deck, self._with_game_goals([])
            )
        for target in missed:
            if target.goal == "band":
                self._mend(target.subject, of_trait[target.subject], of_trait[target.subject], [target])

    def _mend(self, label: str, knobs: list[Knob], probed: list[Knob], targets: list[Target]) -> None:
        """Each trial moves a few knobs. Those in `probed` start afresh, and are first tried one by one."""
        if not knobs or self._miss(self._choice, targets) == 0:
            return
        _LOG.info("Tuning: searching for %s.", label)
        others = {knob: place for knob, place in self._choice.items() if knob not in probed}
        by_key = {knob.key: knob for knob in knobs}
        losses = [(self._loss(self._choice, targets), self._choice)]
        sampler = optuna.samplers.TPESampler(seed=self.seeds[-1] % 2**32, n_startup_trials=5)
        study = optuna.create_study(sampler=sampler)

        def attempt(moves: Choice | None = None) -> float:
            if moves:
                slots = {f"knob {slot}": knob.key for slot, knob in enumerate(moves)}
                study.enqueue_trial(
                    {"changes": len(moves), **slots, **{knob.key: moves[knob] for knob in moves}}
                )
            trial, choice = study.ask(), dict(others)
            for slot in range(trial.suggest_int("changes", 1, min(MOST_CHANGES, len(knobs)))):
                knob = by_key[trial.suggest_categorical(f"knob {slot}", list(by_key))]
                choice[knob] = trial.suggest_int(knob.key, 0, len(knob.values) - 1)
            choice = {knob: place for knob, place in choice.items() if knob.values[place] != knob.start}
            losses.append((self._loss(choice, targets), choice))
            study.tell(trial, losses[-1][0])
            return losses[-1][0]

        alone = [(attempt({knob: place}), knob, place) for knob in probed for place in knob.probes()]
        leaders: Choice = {}  # each knob at its best, the best knob first
        for _, knob, place in sorted(alone, key=itemgetter(0)):
            leaders.setdefault(knob, place)
        top = list(leaders.items())[:MOST_CHANGES]
        together = [dict(moves) for count in range(2, len(top) + 1) for moves in combinations(top, count)]
        for moves in [*together, *[None] * self._trials]:
            best = min(losses, key=itemgetter(0))[1]
            if len(best) <= len(others) + 1 and self._miss(best, targets) == 0:
                break  # nothing has fewer changes than one
            attempt(moves)
        best = min(losses, key=itemgetter(0))[1]
        moved = [knob for knob in best if knob not in others]
        for knob in moved:
            best = self._undone(best, knob, targets)
        self._choice = self._eased(best, moved, targets)

    def _undone(self, choice: Choice, undone: Knob, targets: list[Target]) -> Choice:
        without = {knob: place for knob, place in choice.items() if knob != undone}
        return without if self._loss(without, targets) <= self._loss(choice, targets) else choice

    def _eased(self, choice: Choice, knobs: Sequence[Knob], targets: list[Target]) -> Choice:
        """Each change brought back toward the designer's value, by halving, as far as the goals allow."""
        for knob in knobs:
            near = knob.home
            while knob in choice and near is not None and abs(choice[knob] - near) > 1:
                eased = choice | {knob: (choice[knob] + near) // 2}
                if self._loss(eased, targets) <= self._loss(choice, targets):
                    choice = eased
                else:
                    near = eased[knob]
        return choice

    def _loss(self, choice: Choice, targets: list[Target]) -> float:
        return self._miss(choice, targets) + sum(1 + knob.size(place) / 4 for knob, place in choice.items())

    def _miss(self, choice: Choice, targets: list[Target]) -> float:
        key = (frozenset(_changes(choice).items()), tuple(targets))
        if key not in self._seen:
            try:
                setup = replace(self._with(choice), execution=self._for_trials)
                setup.game.pack(setup.rules, setup.players)
            except InputError:
                return math.inf  # values that are fine alone may not be together: too few cards to deal
            forked = sum(each.goal == "band" for each in targets)
            chance = max(TRIAL_CHANCE / max(forked / 4, 1), FORK_CHANCE)
            self._seen[key] = read_goals(
                setup, targets, max(self._games // TRIAL_SHARE, FEWEST_GAMES), chance
            )
            self.tried += 1
        misses = [target.miss(reading, MARGIN) for target, reading in self._seen[key].items()]
        return sum(MISSED + miss for miss in misses if miss)

    def _with(self, choice: Choice) -> Setup:
        return replace(self._setup.with_rules(_changes(choice)), seed=self.seeds[-1])

    def _new_seed(self) -> None:
        self.seeds.append(derive(self._setup.seed, len(self.seeds)) % 2**53)  # JSON readers hold this exactly
        self._seen.clear()

    def _with_game_goals(self, targets: list[Target]) -> list[Target]:
        return [each for each in self._targets if each in targets or each.goal != "band"]

    def _served_by(self, knob: Knob, watched: list[Target]) -> list[Target]:
        """A trait's own cell answers for that trait. A key that was asked for answers for them all."""
        own = [each for each in watched if knob in self._knobs.of_trait.get(each.subject, ())]
        return self._with_game_goals(watched if knob in self._knobs.asked else own)

    def _plainest_first(self, survey: dict[Target, Reading]) -> list[str]:
        """More or fewer copies of a trait that is close to a blank disturb the others least."""
        effects = {each.subject: abs(survey[each].value or 0) for each in survey if each.goal == "band"}
        return sorted(self._knobs.of_trait, key=lambda name: effects.get(name, 0))


def _needs_work(target: Target, first: Reading, now: Reading) -> bool:
    """A figure that the designer left in doubt gets the benefit of it. Any other must end up safe."""
    if first.value is None or now.value is None:
        return False
    reach = MARGIN * first.error
    safe = target.low + reach <= first.value <= target.high - reach
    return target.miss(now, MARGIN) > 0 if safe or _is_outside(target, first) else _is_outside(target, now)


def _is_outside(target: Target, reading: Reading) -> bool:
    """A rough reading must be further out, or a small search would change cards for their luck."""
    errors = 1 if reading.error <= UNITS[target.goal] else MARGIN
    return reading.low is not None and target.miss(reading, -errors) > 0


def _changes(choice: Choice) -> dict[str, Any]:
    """A trait's own knob has the last word over the deck's."""
    ordered = sorted(choice, key=lambda knob: not knob.spread)
    return {key: value for knob in ordered for key, value in knob.changes(choice[knob]).items()}
