"""Games that people played, beside as many games of each level of computer player.

Each level's own games are drawn into many sheets like the real one. So "fits" means that this level often
makes such a sheet, which holds for any number of games and any shape of scores.
"""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from os import fspath
from typing import Any

import numpy as np
import polars as pl

from simcore.asking.answer import Answer, Figure
from simcore.asking.duels import effort_of, load_all, source_of
from simcore.asking.frames import Recorder
from simcore.asking.setup import Setup
from simcore.errors import InputError
from simcore.questions.playtest import Playtest
from simcore.questions.playtest.sheet import Played, read_playtests
from simcore.runs.pace import steps
from simcore.stats.estimate import Estimate
from simcore.stats.tables import table_of
from simcore.stats.verdicts import standing

DEFAULT_GAMES = 2_000  # for each level and number of players
FEWEST_EACH = 50  # of those for each real game, so that the simulation's own luck is slight
SHEETS = 4_000
CHANCE = 0.05
MEASURES = ("score", "margin", "cards_held")  # a game's first numbers. Each card's share of players follows
SCORE, MARGIN, HELD = range(3)
_COMPARED = {"people": float, "simulated": float, "low": float, "high": float, "reading": str}


def measure(setup: Setup, options: Playtest) -> Answer:
    if options.sheet is None:
        raise InputError("Name the sheet of games, as in `simcore playtest GAME games.csv`.")
    played, unread = read_playtests(setup.rules, fspath(options.sheet))
    usual = ["random", "balanced", *["expert"] * bool(setup.game.sight)]
    levels = load_all(setup.game, options.levels or usual)
    items, games = setup.game.items(setup.rules), max(setup.games or DEFAULT_GAMES, FEWEST_EACH * len(played))
    sizes = Counter(len(game.scores) for game in played)
    real = np.array([_numbers_of(game, items) for game in played])
    # Which games say anything about each number: a solo game has no margin.
    known = np.array([[True, len(game.scores) > 1, *[game.has_cards] * (1 + len(items))] for game in played])
    counts = known.sum(0)
    seen = (real * known).sum(0) / counts.clip(1)

    overview, measures, cards = list[Any](), list[Any](), list[Any]()
    for level in steps(levels, lambda each: effort_of(setup.with_strategies([each]))):
        simulated = {
            size: _simulate(setup.with_strategies([level], size), items, games) for size in steps(sizes)
        }
        means = {size: pool.mean(0) for size, pool in simulated.items()}
        rng = np.random.default_rng(setup.seed)
        mean, sheets = np.zeros(len(seen)), np.zeros((SHEETS, len(seen)))
        for game, says in zip(played, known, strict=True):
            mean += means[len(game.scores)] * says
            sheets += simulated[len(game.scores)][rng.integers(games, size=SHEETS)] * says
        mean, sheets = mean / counts.clip(1), sheets / counts.clip(1)
        lows, highs = np.quantile(sheets, [CHANCE / 2, 1 - CHANCE / 2], axis=0, method="inverted_cdf")
        chances = np.minimum(_chance(sheets, seen), _chance(-sheets, -seen))
        odd_cards = standing(dict(list(enumerate(chances.tolist()))[HELD + 1 :]))
        outside = (seen < lows - 1e-9) | (seen > highs + 1e-9)
        odd = [place in odd_cards if place > HELD else bool(each) for place, each in enumerate(outside)]
        for place, name in enumerate((*MEASURES, *items)):
            if counts[place]:
                reading = "fits" if not odd[place] else "above" if seen[place] > mean[place] else "below"
                row = (name, level.name, seen[place], mean[place], lows[place], highs[place], reading)
                (measures if place <= HELD else cards).append(row)
        gap, fits = None, None
        if counts[HELD] and items:
            gaps = np.abs(np.vstack([seen, sheets]) - mean)[:, HELD + 1 :].mean(1)
            gap, fits = gaps[0], bool(_chance(gaps[1:], gaps[0]) >= CHANCE)
        overview.append((level.name, mean[SCORE], seen[SCORE] - mean[SCORE], not odd[SCORE], gap, fits))

    table = table_of(
        overview, name=str, score=float, score_gap=float, score_fits=bool, card_gap=float, cards_fit=bool
    )
    nearest = int(table["score_gap"].abs().to_numpy().argmin())
    people = _mean(real[:, SCORE])
    summary = {
        "playtests": len(played),
        "playtests_with_cards": int(counts[HELD]),
        **people.columns("score"),
        "nearest": levels[nearest].name,
        "nearest_in_cards": table.drop_nulls("card_gap")
        .sort("card_gap", maintain_order=True)["name"]
        .first(),
        "unread_columns": unread,
    }
    tables = {
        "levels": table,
        "measures": table_of(measures, measure=str, level=str, **_COMPARED),
        "cards": table_of(cards, name=str, level=str, **_COMPARED),
    }
    options = replace(options, levels=options.levels and list(map(source_of, levels)))
    shown = setup.with_strategies([levels[nearest]], sizes.most_common(1)[0][0])
    if len(levels) > 1:
        summary["lineup"] = shown.strategy_names
        shown = shown.standing_for(levels, f"each of {len(levels)} levels")
    return Answer(options, shown, games, tables, summary, (Figure("playtest_score", "", *people.bounded),))


def _numbers(scores: Any, holders: Any) -> Any:
    """For each game, from its players' scores and how many of them held each card."""
    ranked, shares = np.sort(scores), holders / scores.shape[1]
    margin = ranked[:, -1] - ranked[:, -min(scores.shape[1], 2)]
    return np.column_stack([scores.mean(1), margin, shares.sum(1), shares])


def _numbers_of(game: Played, items: Sequence[str]) -> Any:
    holders = [sum(name in (held or ()) for held in game.cards) for name in items]
    return _numbers(np.array([game.scores], float), np.array([holders]))[0]


def _simulate(setup: Setup, items: Sequence[str], games: int) -> Any:
    recorder = Recorder(setup, ["players"])
    recorder.run.play(games, f"{setup.game.title}: {setup.strategy_names[0]}")
    players = pl.concat(batch["players"] for batch in recorder.batches(0, games))
    holders = np.zeros((games, len(items)))
    for place, name in enumerate(items):
        holders[:, place] = players["held"].list.contains(name).to_numpy().reshape(games, -1).sum(1)
    return _numbers(players["score"].to_numpy().reshape(games, -1), holders)


def _chance(sheets: Any, seen: Any) -> Any:
    """Of a sheet with this much or more."""
    return ((sheets >= seen - 1e-9).sum(0) + 1) / (len(sheets) + 1)


def _mean(values: Any) -> Estimate:
    if len(values) < 2:
        return Estimate(float(values[0]), games=1)
    return Estimate.around(
        float(values.mean()), float(values.std(ddof=1)) / math.sqrt(len(values)), len(values)
    )
