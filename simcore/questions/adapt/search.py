"""The search for a strategy's best weights. Its games are thrown away, and use seeds of their own."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from typing import Any

from simcore.asking.duels import Duel
from simcore.asking.optuna_extra import quiet_optuna
from simcore.asking.setup import Setup
from simcore.engine.contract import WHOLE_WIN
from simcore.engine.random import derive
from simcore.engine.strategy import Strategy
from simcore.runs.pace import Portion, steps
from simcore.runs.plan import Entrant
from simcore.stats.duels import results

Values = dict[str, float]
Spans = dict[str, tuple[float, float]]

FINALISTS = 4  # from each half of the search
NEARBY = 0.15  # of a weight's range, either way: where the second half looks
FINAL_FACTOR = 4  # times a trial's games, for each finalist and each weight that may be put back
TOLERANCE = 0.05  # the share of the gain that putting weights back may cost
SEARCH, FINAL, SAMPLER = 1, 2, 3  # labels of the seeds. Label 0 keys the games of the user's own seed


def ranges(strategy: Strategy) -> Spans:
    """The weights that may be tuned. A range is widened to hold the weight's present value."""
    return {
        name: (min(weight.low, weight.value), max(weight.high, weight.value))
        for name, weight in strategy.weights.items()
        if weight.low is not None and weight.high is not None and weight.low < weight.high
    }


def search(tables: Sequence[Setup], trials: int, games: int) -> Values:
    """The best weights found for the lineup's first strategy against the others: only those that moved.

    The tables differ only in their number of players.
    """
    setup = tables[0]
    strategy = setup.lineup[0].strategy
    bounds = ranges(strategy)
    start = {name: strategy.weights[name].value for name in bounds}
    # A cluster would be started afresh for each trial, which takes longer than its games.
    backend = setup.execution.backend if setup.execution.scheduler else "threads"
    quiet = replace(setup.execution, out=None, progress=None, backend=backend)
    with ExitStack() as stack:
        optuna = stack.enter_context(quiet_optuna("adapt"))
        total = len(tables) * games * (trials + FINAL_FACTOR * (2 * FINALISTS + 1 + len(bounds)))
        opener, left = setup.execution.progress, total
        bar = opener and stack.enter_context(closing(opener(f"Tuning {strategy.name}", total)))

        def fitness(values: Mapping[str, float], label: int, count: int) -> float:
            player, seed = strategy.with_weights(strategy.name, **values), derive(setup.seed, label) % 2**63
            nonlocal left
            with Portion(count * len(tables) / left):
                edges = [
                    _edge(replace(each, seed=seed, execution=quiet), player, count) for each in steps(tables)
                ]
            left = max(left - count * len(tables), 1)
            if bar:
                bar.advance(count * len(tables))
            # The worst table counts for more, so that none is given up for the others.
            return (sum(edges) / len(edges) + min(edges)) / 2

        usual = fitness(start, FINAL, FINAL_FACTOR * games)
        record, best = usual, start
        # Half the trials look for other styles over the whole ranges. The rest polish the best so far.
        for stage, count in enumerate((trials - trials // 2, trials // 2)):
            spans = _around(best, bounds) if stage else bounds
            seed = derive(derive(setup.seed, SAMPLER), stage) % 2**32
            leaders = _leaders(
                optuna, seed, spans, best, count, lambda values: fitness(values, SEARCH, games)
            )
            # The best of many noisy trials was partly lucky, so the leaders play again on other seeds.
            finals = [(fitness(values, FINAL, FINAL_FACTOR * games), values) for values in leaders]
            record, best = max([(record, best), *finals], key=lambda each: each[0])
        # A search moves every weight. Putting back those that don't matter leaves the ones that tell.
        for name in bounds:
            if best[name] != start[name]:
                plainer = best | {name: start[name]}
                reached = fitness(plainer, FINAL, FINAL_FACTOR * games)
                if reached >= record - TOLERANCE * (record - usual):
                    best, record = plainer, max(record, reached)
    return {name: value for name, value in best.items() if value != start[name]}


def _edge(setup: Setup, player: Strategy, games: int) -> float:
    """The win rate above an even share; solo, the score."""
    frames = Duel(setup, Entrant(player)).run.play(games).frames()
    sums = [results(frame, setup.players).select("win", "lead").sum().row(0) for frame in frames]
    win, lead = (sum(each) / games for each in zip(*sums, strict=True))
    # The lead only breaks ties, which guides a player that never wins, or always does.
    return lead if setup.players == 1 else win / WHOLE_WIN - 1 / setup.players + 1e-4 * lead


def _leaders(
    optuna: Any, seed: int, spans: Spans, first: Values, trials: int, fitness: Callable[[Values], float]
) -> list[Values]:
    sampler = optuna.samplers.TPESampler(seed=seed, multivariate=True)
    study = optuna.create_study(direction="maximize", sampler=sampler)
    study.enqueue_trial(first)
    tried = []
    for _ in range(trials):
        trial = study.ask()
        values = {name: trial.suggest_float(name, *span) for name, span in spans.items()}
        if values != first:
            values = {name: _rounded(value, *spans[name]) for name, value in values.items()}
        tried.append((fitness(values), values))
        study.tell(trial, tried[-1][0])
    return [values for _, values in sorted(tried, key=lambda each: -each[0])[:FINALISTS]]


def _around(centre: Values, bounds: Spans) -> Spans:
    spans = {}
    for name, (low, high) in bounds.items():
        reach = NEARBY * (high - low)
        spans[name] = max(low, centre[name] - reach), min(high, centre[name] + reach)
    return spans


def _rounded(value: float, low: float, high: float) -> float:
    """To what a person would write: two or three figures of the span. It stays inside the span."""
    rounded = round(value, 2 - int(f"{high - low:e}".partition("e")[2])) + 0.0
    return rounded if low <= rounded <= high else value
