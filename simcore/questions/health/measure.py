"""A game's health: seats, length, margins, comebacks, wipe-outs and luck."""

from typing import Any

import polars as pl

from simcore.asking.answer import Answer, Figure, figures_of
from simcore.asking.sampling import open_run, sample_table
from simcore.asking.setup import Setup
from simcore.questions.health import Health
from simcore.questions.health.estimates import ALL_LUCK, Course, Luck
from simcore.questions.health.forks import COURSE, luck
from simcore.runs.pace import Portion
from simcore.stats.outcomes import Outcomes
from simcore.stats.tables import columns, table_of

DEFAULT_GAMES = 20_000
LUCK_SHARE = 8  # one game in so many is replayed with other luck, as each costs about ten games
FEWEST_LUCK_GAMES = 200


def measure(setup: Setup, options: Health) -> Answer:
    played, sources = open_run(setup, COURSE), setup.game.machine.luck
    seatings = played.job.seatings
    outcomes = Outcomes(setup.strategy_names, seatings[0])
    course = Course(setup.strategy_names, len(seatings))
    luck_share = options.luck_games / (setup.games or DEFAULT_GAMES) if options.luck_games else 1 / LUCK_SHARE
    with Portion(1 / (1 + luck_share * (3 + 2 * len(sources)))):
        seats, sampled = sample_table(setup, played, DEFAULT_GAMES, outcomes, course)
    games = sampled.games
    replayed = options.luck_games or max(games // LUCK_SHARE, min(games, FEWEST_LUCK_GAMES))
    chance = Luck(sources, setup.players, len(seatings))
    for frame in open_run(setup, luck(len(sources))).play(replayed).frames():
        chance.add(frame)

    rows: list[Any] = [("seat_advantage", *outcomes.seat_advantage(), games)] if setup.players > 1 else []
    rows += [(name, *each.bounded, each.games) for name, each in course.estimates().items()]
    by_source = chance.table()
    if setup.players > 1:
        whole_luck = by_source.filter(source=ALL_LUCK).select(pl.col("^explains.*$"), "games")
        rows.append(("luck", *whole_luck.row(0)))
    tables = {
        "measures": table_of(rows, name=str, **columns("value"), games=int),
        "luck": by_source,
        "seats": seats,
        "lengths": course.distribution("mean_turns", "turns"),
        "margins": course.distribution("margin", "margin"),
    }
    figures = tuple(Figure(name, "", value, low, high) for name, value, low, high, _ in rows)
    changes = by_source.rename({"source": "name"}).drop_nulls("winner_changes")
    figures += figures_of("winner_changes", changes, "winner_changes")
    summary = {"luck_games": replayed, "capped": outcomes.capped, "digest": outcomes.digest.text}
    return Answer(options, setup, games, tables, summary | sampled.summary, figures)
