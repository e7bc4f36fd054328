"""The headline figures of other questions, asked again under other rules or of other players."""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import pairwise
from typing import Any

from simcore.asking.answer import Answer, Figure
from simcore.asking.experts import learnings
from simcore.asking.question import Question
from simcore.asking.setup import Setup
from simcore.asking.versions import Version, plays_alike
from simcore.errors import InputError, nearest
from simcore.files import temporary_folder
from simcore.games.contract import Game
from simcore.inputs.values import shown
from simcore.questions import find_question, registry, suited
from simcore.runs.pace import Portion, Steps, steps
from simcore.stats.estimate import Estimate
from simcore.stats.measures import Measure
from simcore.stats.movement import (
    Shift,
    across_learnings,
    batched_difference,
    from_interval,
    least_that_matters,
    unpaired_difference,
)

Estimates = dict[Measure, Estimate]
USUAL_GAMES, PLAIN_GAMES = 5_000, 100_000


def headline_questions(game: Game) -> list[str]:
    return [name for name in registry() if (question := suited(name, game)) and question.headline]


def find_questions(game: Game, given: Sequence[str] | Mapping[str, Any]) -> dict[str, Question]:
    """From their names, or from a table of each one's own options."""
    known, found = [name for name, variants in registry().items() if variants[0].nests], {}
    for name, own in (given if isinstance(given, Mapping) else {name: {} for name in given}).items():
        if name not in known:
            raise InputError(
                f"There is no question {shown(name)} to ask of each version. {nearest(name, known)}"
            )
        if not isinstance(own, Mapping):
            raise InputError(f"The options of {name} must be a table, not {shown(own)}.")
        question = find_question(name, game)
        for key in own.keys() - question.own_options().keys():
            raise InputError(f"{name} has no option {shown(key)}. {nearest(key, question.own_options())}")
        found[name] = question.of({"game": game.address, **own})
    return found


def default_games(question: Question) -> int:
    return getattr(question.module("measure"), "DEFAULT_GAMES", USUAL_GAMES)


def effort_of(question: Question) -> float:
    """Roughly what one of its games costs, in plain games: each question's default takes about as long."""
    return PLAIN_GAMES / default_games(question)


def asked_shifts(
    setup: Setup,
    versions: Sequence[Version],
    asked: Collection[Question],
    games: int | None,
    batches: int,
    plain: int,
) -> list[list[Shift]]:
    """For each question. `plain` is the games of each version that the caller has yet to play."""

    def work(question: Question) -> float:
        return (games or default_games(question)) * effort_of(question)

    total = sum(map(work, asked))
    with Portion(total / (total + plain)):
        return [figure_shifts(setup, versions, each, games, batches) for each in steps(asked, work)]


def by_measure(answer: Answer) -> dict[Measure, Figure]:
    return {Measure(figure.measure, figure.subject): figure for figure in answer.figures}


def estimate_of(figure: Figure, games: int) -> Estimate:
    return from_interval(figure.value, figure.low, figure.high, games)


def figure_shifts(
    setup: Setup, versions: Sequence[Version], question: Question, games: int | None, batches: int
) -> list[Shift]:
    """Each figure of a question under each version. With one batch the intervals ignore the pairing."""
    setups = learnings(setup, [each.rules for each in versions])
    if len(setups) > 1:
        games, batches = math.ceil((games or default_games(question)) / len(setups)), 1
    return across_learnings([_shifts(each, versions, question, games, batches) for each in steps(setups)])


def _shifts(
    setup: Setup, versions: Sequence[Version], question: Question, games: int | None, batches: int
) -> list[Shift]:
    with _stored(replace(setup, games=games, precision=None)) as asked:
        shares = Steps([1] * (1 + len(versions)))
        shares.begin(0)
        answer = question.answer(asked)
        stops = sorted({answer.games * batch // batches for batch in range(1, batches)} - {0})
        if stops and question.answer(replace(asked, games=stops[0])).games != stops[0]:
            stops = []  # it adds up the games of several parts, so these are not steps of its run

        def history(of: Setup, last: Answer) -> list[Estimates]:
            """The games are stored by now, so most questions only read the shorter runs."""
            return [
                *(_estimates(question.answer(replace(of, games=stop))) for stop in stops),
                _estimates(last),
            ]

        base, shifts = history(asked, answer), []
        for place, version in enumerate(versions, 1):
            changed = replace(asked, rules=version.rules)
            shares.begin(place)
            again = question.answer(changed)
            other, alike = history(changed, again), plays_alike(setup, version.rules)
            withheld = answer.withheld or again.withheld
            for measure in base[-1] | other[-1]:
                pairs = [
                    [each.get(measure, Estimate()) for each in pair] for pair in zip(base, other, strict=True)
                ]
                before, after = pairs[-1]
                difference = _difference([*stops, answer.games], pairs, alike)
                matters = least_that_matters(measure, before)
                shifts.append(Shift(version.name, measure, before, after, difference, matters, withheld))
    return shifts


def _estimates(answer: Answer) -> Estimates:
    return {measure: estimate_of(figure, answer.games) for measure, figure in by_measure(answer).items()}


def _difference(stops: list[int], pairs: list[list[Estimate]], alike: bool) -> Estimate:
    differences = [unpaired_difference(*pair) for pair in pairs]
    unpaired = differences[-1]
    if unpaired.error is None:
        return unpaired
    if alike and unpaired.value == 0:
        return Estimate(0.0, 0.0, 0.0, 0.0, unpaired.games)
    steps = [[each.bounded for each in pair] for pair in pairs if pair[0].error and pair[1].error]
    if any(before == after for before, after in pairwise(steps)):
        return unpaired  # its games don't grow with the run's, so the steps would agree for no reason
    running = [
        (stop, each.value) for stop, each in zip(stops, differences, strict=True) if each.value is not None
    ]
    return batched_difference(running) or unpaired


@contextmanager
def _stored(setup: Setup) -> Iterator[Setup]:
    if setup.execution.out is not None:
        yield setup
        return
    with temporary_folder() as folder:
        yield replace(setup, execution=replace(setup.execution, out=folder))
