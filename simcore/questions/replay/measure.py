"""One game, played alone from its seed and index."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import polars as pl

from simcore.asking.answer import Answer
from simcore.asking.experts import experts_of
from simcore.asking.readers import read_count
from simcore.asking.setup import Setup
from simcore.engine.contract import NO_ITEM, WHOLE_WIN
from simcore.errors import InputError, RunError, nearest
from simcore.games.contract import RuleSet
from simcore.games.narration import NO_SEAT, joined
from simcore.inputs.values import fold
from simcore.questions.replay import Replay
from simcore.questions.telling import Telling
from simcore.runs.playthrough import Bar, Playthrough, play_through
from simcore.runs.recall import Recalled, recall
from simcore.runs.stored import StoredRun

STEPS = {"step": pl.Int64, "turn": pl.Int64, "phase": pl.String, "seat": pl.Int64, "text": pl.String}


@dataclass(frozen=True)
class Watched(Answer):
    """An answer that comes with whole games to watch."""

    options: "Replay | Telling"
    playthroughs: Mapping[str, Playthrough] = field(default_factory=dict)


def measure(setup: Setup, options: Replay) -> Watched:
    index, run, bar, seat = options.index, options.run, options.bar, options.seat
    setup, recalled = from_run(setup, run)
    item = None if bar is None else find_item(setup.rules, bar)
    if seat is not None:
        seat = read_count("seat", seat, least=0, most=setup.players - 1)
        if item is None:
            raise InputError("--seat says who --bar applies to. Add --bar NAME, or leave --seat out.")
    if recalled and index >= (games := recalled.stored.manifest["games"]):
        raise InputError(f"{run} has no game {index}. Its games are numbered from 0 to {games - 1:,}.")
    plan = setup.plan()
    game = play_through(plan, index)
    notices = compare_with_run(game, recalled) if recalled else []
    if item is not None and not (game.fault and seat is None):
        seat = game.winners[0] if seat is None else seat
        if plan.lineup[game.players[seat]].barred_item != NO_ITEM:
            raise InputError(f"Seat {seat} has a card barred already in this run. Choose another --seat.")
        game = play_through(plan, index, Bar(seat, item))
    return answer_of(setup, game, run, notices + drawing_notices(game))


def answer_of(setup: Setup, game: Playthrough, run: Any, notices: list[str]) -> Watched:
    summary = {
        "index": game.index,
        "turns": game.turns,
        "decisions": game.decisions,
        "fault": str(game.fault) if game.fault else None,
        "notices": notices,
    }
    bar, seat = (setup.game.items(setup.rules)[game.bar.item], game.bar.seat) if game.bar else (None, None)
    options = Replay(setup.game.address, run=run, index=game.index, bar=bar, seat=seat)
    tables = {"steps": _steps(game), "seats": _seats(game)}
    return Watched(options, setup, 1, tables, summary, (), {"game": game})


def from_run(setup: Setup, run: Any) -> tuple[Setup, Recalled | None]:
    """The setup that a stored run was played with."""
    if run is None:
        return setup, None
    if not Path(run).is_dir():
        raise InputError(f"There is no folder {run}. Runs are in OUT/runs: `simcore runs list` names them.")
    stored = StoredRun(Path(run))
    if (game := stored.manifest.get("game")) != setup.game.name:
        raise InputError(f"{run} is a run of {game}, not {setup.game.name}. Name that game.")
    recalled = recall(
        stored, setup.game, [*experts_of(stored, setup.game), *(each.strategy for each in setup.lineup)]
    )
    plan = recalled.plan
    return replace(setup, rules=plan.rules, lineup=plan.lineup, seed=plan.seed), recalled


def find_item(rules: RuleSet, name: str) -> int:
    items = rules.game.items(rules)
    for same in (str, fold):
        for item, each in enumerate(items):
            if same(each) == same(str(name)):
                return item
    raise InputError(f"These rules have no card '{name}' that a player can use. {nearest(str(name), items)}")


def compare_with_run(game: Playthrough, recalled: Recalled) -> list[str]:
    """Refuses a game that is not the stored one. Returns what a reader should know of one that may be."""
    row, manifest = recalled.row(game.index), recalled.stored.manifest
    changed = f"The code of {joined(recalled.changed)} has changed since this run" if recalled.changed else ""
    if row is not None:
        require_same(game, row, changed, str(recalled.stored.folder))
        same = "The game still ends with the stored scores, turns and number of decisions."
        return [f"{changed}. {same}"] if changed else []
    if recalled.plain:
        unchecked = "The run stopped before it stored this game, so there is no result to check it against."
    else:
        unchecked = (
            f"This is the game before any fork ('{manifest['experiment']}'). Such a run stores no result to "
            "check it against, and a change in the code of the rules since then would go unseen."
        )
    return [unchecked, f"{changed}, so this may be another game."] if changed else [unchecked]


def require_same(game: Playthrough, row: Mapping[str, Any], changed: str = "", place: str = "") -> None:
    if game.scores is not None and all(row.get(key) == value for key, value in game.row.items()):
        return
    stored = [row.get(f"score_{seat}") for seat in range(len(game.players))]
    now = f"ends {game.scores} after {game.decisions:,}" if game.scores else f"fails ({game.fault})"
    cause = changed or "A strategy may use luck or memory other than its `rng` and `memory`"
    message = (
        f"Game {game.index}{f' of {place}' if place else ''} can't be replayed: in the run it ended {stored} "
        f"after {row.get('decisions')} decisions, and now it {now}. {cause}."
    )
    if changed:
        raise InputError(f"{message} Go back to that code, or play the run again and replay the new one.")
    raise RunError(message)


def drawing_notices(game: Playthrough) -> list[str]:
    if game.astray is None:
        return []
    return [
        f"From step {game.astray} of game {game.index}, the table shown differs from the one that was "
        "played: the game's log left something out. The final scores are the real ones."
    ]


def _steps(game: Playthrough) -> pl.DataFrame:
    rows = [
        (number, step.turn, step.phase, None if step.seat == NO_SEAT else step.seat, " ".join(step.lines))
        for number, step in enumerate(game.steps)
    ]
    return pl.DataFrame(rows, STEPS, orient="row")


def _seats(game: Playthrough) -> pl.DataFrame:
    missing = [None] * len(game.names)
    return pl.DataFrame(
        {
            "seat": range(len(game.names)),
            "name": game.names,
            "strategy": game.strategies,
            "score": game.scores or missing,
            "win_share": [share / WHOLE_WIN for share in game.shares] if game.shares else missing,
        },
        schema_overrides={"score": pl.Int64, "win_share": pl.Float64},
    )
