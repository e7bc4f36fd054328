"""What the workbench shows under its sliders."""

from typing import Any

from simcore.asking.setup import Setup
from simcore.games.contract import Game
from simcore.reporting.measure_words import capital, change, level, phrase
from simcore.reporting.pages import render
from simcore.reporting.text import counted, listing
from simcore.workbench.live import Reading

LEAST_REACH = 4  # a bar's scale spans at least so many times the change that matters


def panel(setup: Setup, reading: Reading, limit: int) -> str:
    rows = [] if reading.estimates is None else reading.estimates.to_dicts()
    shown = [_row(setup.game, row) for row in rows]
    return render(
        "workbench.html",
        status=_status(reading, limit),
        problem=reading.problem,
        observed=[row for row in shown if row["observed"]],
        caused=[row for row in shown if not row["observed"]],
        players=f"{counted(setup.players, 'player')} ({listing(dict.fromkeys(setup.strategy_names))})",
        seed=setup.seed,
    )


def _status(reading: Reading, limit: int) -> str:
    games = f"{counted(reading.games, 'game')} of each version"
    return {
        "idle": "Move a number to see what it does.",
        "playing": f"Playing: {games}, of at most {limit:,}."
        if reading.games
        else "Playing the first games. Code that has never run is compiled first, which takes longer.",
        "stopped": f"Stopped after {games}.",
        "finished": f"Finished: {games}.",
        "failed": "",
    }[reading.stage]


def _row(game: Game, row: dict[str, Any]) -> dict[str, Any]:
    measure = row["measure"]
    return {
        "label": capital(phrase(game, measure, row["subject"]).removeprefix("the ")),
        "base": level(measure, row["base"]),
        "value": level(measure, row["value"]),
        "difference": change(measure, row["difference"], row["low"], row["high"]),
        "verdict": row["verdict"],
        "observed": row["observed"],
        "bar": _bar(row),
    }


def _bar(row: dict[str, Any]) -> dict[str, float] | None:
    """On a scale from -50 to 50."""
    if row["low"] is None or row["high"] is None:
        return None
    reach = max(LEAST_REACH * row["matters"], -row["low"], row["high"]) or 1
    return {key: round(50 * row[key] / reach, 1) for key in ("difference", "low", "high", "matters")}
