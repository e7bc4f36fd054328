"""A question that compiles nothing: each trait's effect is its need, plus noise."""

import numpy as np
import polars as pl

from simcore.asking.answer import Answer, Figure
from simcore.asking.setup import Setup
from simcore.errors import InputError

PLAYED = []  # the setup of each call that got as far as playing


def measure(setup: Setup, options) -> Answer:
    noise, extra = options.noise, options.extra
    if noise < 0:
        raise InputError("The noise can't be below 0.")
    games = setup.games or 1000
    if setup.execution.progress:
        bar = setup.execution.progress("toy", games)
        bar.advance(games)
        bar.close()
    setup.execution.look()  # as a real run does
    PLAYED.append(setup)
    if setup.execution.out:
        (setup.execution.out / "runs" / str(setup.seed)).mkdir(parents=True, exist_ok=True)
    rng, error = np.random.default_rng(setup.seed), noise / games**0.5
    table = "traits" if "traits" in setup.rules.tables else "abilities"
    truths = {card.name: getattr(card, "need", 0) for card in setup.rules.cards(table)[:4]}
    rows = []
    for name, truth in (truths | dict.fromkeys(extra or (), -1)).items():
        effect = rng.normal(truth, error)
        rounds = [{"round": each, "value": effect * each} for each in (1, 2)]
        rows.append((name, effect, effect - 1.96 * error, effect + 1.96 * error, ["a", "b"], rounds))
    frame = pl.DataFrame(rows, ["name", "effect", "low", "high", "tags", "by_round"], orient="row")
    figures = tuple(Figure("toy_effect", *row[:4], "strong" if row[1] > 2.5 else "fair") for row in rows)
    summary = {"missing": float("nan"), "count": np.int64(3)}
    return Answer(options, setup, games, {"effects": frame}, summary, figures)
