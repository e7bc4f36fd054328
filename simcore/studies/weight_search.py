"""The search for a strategy's best weights. Its games are thrown away, and use seeds of their own."""

import warnings
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from typing import Any

from simcore.analysis.duels import results
from simcore.engine.contract import WHOLE_WIN
from simcore.engine.random import derive
from simcore.engine.strategy import Strategy
from simcore.errors import InputError
from simcore.runs.plan import Entrant
from simcore.studies.duels import Duel
from simcore.studies.setup import Setup

Values = dict[str, float]

FINALISTS = 8
FINAL_FACTOR = 4  # times a trial's games, for each finalist and each weight that may be put back
TOLERANCE = 0.005  # what putting weights back may cost: of a win, or solo of the score
SEARCH, FINAL, SAMPLER = 1, 2, 3  # labels of the seeds. Label 0 keys the games of the user's own seed


def ranges(strategy: Strategy) -> dict[str, tuple[float, float]]:
    """The weights that may be tuned. A range is widened to hold the weight's present value."""
    return {
        name: (min(weight.low, weight.value), max(weight.high, weight.value))
        for name, weight in strategy.weights.items()
        if weight.low is not None and weight.high is not None and weight.low < weight.high
    }


def search(setup: Setup, trials: int, games: int) -> Values:
    """The best weights found for the lineup's first strategy against the others: only those that moved."""
    strategy = setup.lineup[0].strategy
    bounds = ranges(strategy)
    start = {name: strategy.weights[name].value for name in bounds}
    # A cluster would be started afresh for each trial, which takes longer than its games.
    backend = setup.execution.backend if setup.execution.scheduler else "threads"
    quiet = replace(setup.execution, out=None, progress=None, backend=backend)
    with ExitStack() as stack:
        optuna = stack.enter_context(_optuna())
        total = games * (trials + FINAL_FACTOR * (FINALISTS + 1 + len(bounds)))
        opener = setup.execution.progress
        bar = opener and stack.enter_context(closing(opener(f"Tuning {strategy.name}", total)))

        def fitness(values: Mapping[str, float], label: int, count: int) -> float:
            trial = replace(setup, seed=derive(setup.seed, label) % 2**63, execution=quiet)
            run = Duel(trial, Entrant(strategy.with_weights(strategy.name, **values))).run.play(count)
            sums = [
                results(frame, setup.players).select("win", "lead").sum().row(0) for frame in run.frames()
            ]
            win, lead = (sum(each) / count for each in zip(*sums, strict=True))
            if bar:
                bar.advance(count)
            # The lead only breaks ties, which guides a player that never wins, or always does.
            return lead if setup.players == 1 else win / WHOLE_WIN + 1e-4 * lead

        sampler = optuna.samplers.TPESampler(seed=derive(setup.seed, SAMPLER) % 2**32, multivariate=True)
        study = optuna.create_study(direction="maximize", sampler=sampler)
        study.enqueue_trial(start)
        tried = []
        for _ in range(trials):
            trial = study.ask()
            values = {
                name: _rounded(trial.suggest_float(name, *span), *span) for name, span in bounds.items()
            }
            tried.append((fitness(values, SEARCH, games), values))
            study.tell(trial, tried[-1][0])

        # The best of many noisy trials was partly lucky, so the leaders play again on other seeds.
        leaders = [values for _, values in sorted(tried, key=lambda each: -each[0])[:FINALISTS]]
        finals = [(fitness(values, FINAL, FINAL_FACTOR * games), values) for values in (start, *leaders)]
        record, best = max(finals, key=lambda each: each[0])
        # A search moves every weight. Putting back those that don't matter leaves the ones that tell.
        for name in bounds:
            if best[name] != start[name]:
                plainer = best | {name: start[name]}
                reached = fitness(plainer, FINAL, FINAL_FACTOR * games)
                if reached >= record - TOLERANCE * max(1, abs(record)):
                    best, record = plainer, max(record, reached)
    return {name: value for name, value in best.items() if value != start[name]}


def _rounded(value: float, low: float, high: float) -> float:
    """To what a person would write, and the file will hold."""
    digits = 2 - int(f"{high - low:e}".partition("e")[2])
    return min(max(round(value, max(digits, 0)), low), high) + 0.0


@contextmanager
def _optuna() -> Iterator[Any]:
    try:
        import optuna
    except ImportError:
        raise InputError("Tuning a strategy needs optuna: pip install optuna.") from None
    verbosity = optuna.logging.get_verbosity()
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", optuna.exceptions.ExperimentalWarning)
            yield optuna
    finally:
        optuna.logging.set_verbosity(verbosity)
