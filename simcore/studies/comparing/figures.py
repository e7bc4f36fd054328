"""The headline figures of other questions, asked again under other rules or of other players."""

import inspect
import pkgutil
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from importlib import import_module
from itertools import pairwise
from pathlib import Path
from typing import Any

from simcore import studies
from simcore.analysis.estimate import Estimate
from simcore.analysis.measures import Measure
from simcore.analysis.movement import (
    Shift,
    batched_difference,
    from_interval,
    least_that_matters,
    unpaired_difference,
)
from simcore.errors import InputError, nearest
from simcore.games.contract import Game
from simcore.inputs.values import shown
from simcore.studies.answer import Answer, Figure
from simcore.studies.comparing.versions import Version, plays_alike
from simcore.studies.options import words
from simcore.studies.setup import Setup

Estimates = dict[Measure, Estimate]
Question = Callable[[Setup], Answer]
Questions = str | Sequence[str] | Mapping[str, Mapping[str, Any]]  # names, or each with its own options

USUAL_GAMES = 5_000
_OF_TABLES = {"traits": "traits", "abilities": "costs"}  # the question that values a table's rows
_TUNING = ("tune", "tune_costs", "tune_traits", "adapt")
_NOT_NESTED = ("compare", "sweep", "sensitivity", "replay", "telling", "report", "nightly", *_TUNING)


def headline_questions(game: Game) -> list[str]:
    return [_OF_TABLES[spec.key] for spec in game.tables if spec.key in _OF_TABLES]


def find_questions(given: Questions | None) -> dict[str, Question]:
    if not isinstance(given, Mapping):
        given = {str(name): {} for name in words(given)}
    return {name: _question(name, options) for name, options in given.items()}


def _question(name: str, options: Mapping[str, Any]) -> Question:
    modules = {module.name for module in pkgutil.iter_modules(studies.__path__)} - set(_NOT_NESTED)
    if not (found := name in modules and _function(name)):
        known = sorted(filter(_function, modules))
        raise InputError(f"There is no question {shown(name)} to ask of each version. {nearest(name, known)}")
    own = list(inspect.signature(found).parameters)[1:]
    if not isinstance(options, Mapping):
        raise InputError(f"The options of {name} must be a table, not {shown(options)}.")
    for key in options.keys() - set(own):
        raise InputError(f"{name} has no option {shown(key)}. {nearest(key, own)}")
    return partial(found, **options)


def _function(name: str) -> Any:
    found = getattr(import_module(f"{studies.__name__}.{name}"), name, None)
    return (
        found
        if inspect.isfunction(found) and found.__annotations__.get("return") in (Answer, "Answer")
        else None
    )


def default_games(question: str) -> int:
    return getattr(import_module(f"{studies.__name__}.{question}"), "DEFAULT_GAMES", USUAL_GAMES)


def by_measure(answer: Answer) -> dict[Measure, Figure]:
    return {Measure(figure.measure, figure.subject): figure for figure in answer.figures}


def estimate_of(figure: Figure, games: int) -> Estimate:
    return from_interval(figure.value, figure.low, figure.high, games)


def figure_shifts(
    setup: Setup, versions: Sequence[Version], question: Question, games: int | None, batches: int
) -> list[Shift]:
    """Each figure of a question under each version. With one batch the intervals ignore the pairing."""
    with _stored(replace(setup, games=games, precision=None)) as asked:
        answer = question(asked)
        stops = sorted({answer.games * batch // batches for batch in range(1, batches)} - {0})
        if stops and question(replace(asked, games=stops[0])).games != stops[0]:
            stops = []  # it adds up the games of several parts, so these are not steps of its run

        def history(of: Setup, last: Answer) -> list[Estimates]:
            """The games are stored by now, so most questions only read the shorter runs."""
            return [*(_estimates(question(replace(of, games=stop))) for stop in stops), _estimates(last)]

        base, shifts = history(asked, answer), []
        for version in versions:
            changed = replace(asked, rules=version.rules)
            other, alike = history(changed, question(changed)), plays_alike(setup, version.rules)
            for measure in base[-1] | other[-1]:
                pairs = [
                    [each.get(measure, Estimate()) for each in pair] for pair in zip(base, other, strict=True)
                ]
                before, after = pairs[-1]
                difference = _difference([*stops, answer.games], pairs, alike)
                matters = least_that_matters(measure, before)
                shifts.append(Shift(version.name, measure, before, after, difference, matters))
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
    with tempfile.TemporaryDirectory(prefix="simcore-") as folder:
        yield replace(setup, execution=replace(setup.execution, out=Path(folder)))
