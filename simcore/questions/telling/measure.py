"""A run's telling games: its extremes, a typical one, and one that a card decided."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import takewhile
from typing import Any

import polars as pl

from simcore.asking.sampling import open_run
from simcore.asking.setup import Setup
from simcore.engine.contract import NO_ITEM
from simcore.errors import InputError
from simcore.questions.replay.measure import (
    Watched,
    compare_with_run,
    drawing_notices,
    find_item,
    from_run,
    require_same,
)
from simcore.questions.run.measure import DEFAULT_GAMES
from simcore.questions.telling import Telling
from simcore.questions.telling.forks import bans
from simcore.questions.telling.picking import MEASURES, median, pick
from simcore.runs.pace import Portion
from simcore.runs.playthrough import Bar, Playthrough, play_through
from simcore.runs.recall import Recalled

SEARCHES = (500, 5_000, 50_000)  # how far to look for a game that a card decided, until there is one
MOST_TRIED = 20  # of each search's upsets are replayed, to see that the winner did play the card
PICKS: dict[str, Any] = {
    "kind": pl.String,
    "index": pl.Int64,
    "winners": pl.List(pl.Int64),
    "scores": pl.List(pl.Int64),
    "margin": pl.Int64,
    "turns": pl.Int64,
    "decisions": pl.Int64,
    "card": pl.String,
    "seat": pl.Int64,
}


def measure(setup: Setup, options: Telling) -> Watched:
    card, (setup, recalled) = options.card, from_run(setup, options.run)
    item = NO_ITEM if card is None else find_item(setup.rules, card)
    if card is not None and setup.players == 1:
        raise InputError(
            "A solo game has no other winner, so no card decides it. Add players, or drop --card."
        )
    plan, items = setup.plan(), setup.game.items(setup.rules)
    with Portion(0.9):
        games, frames = _stored_rows(recalled, setup.games) if recalled else _fresh_rows(setup)
    rows, counts = pick(frames, setup.players)
    shown = {kind: play_through(plan, row["game"]) for kind, row in rows.items()}
    searched = 0
    if items and setup.players > 1:
        searched, decided = _find_decided(setup, games, item, len(items))
        shown |= decided
    notices = []
    for kind, game in shown.items():
        if recalled and not game.bar:
            notices += compare_with_run(game, recalled)
        elif kind in rows:
            require_same(game, rows[kind])
        notices += drawing_notices(game)
    bar = shown["barred"].bar if "barred" in shown else None
    picks = [_describe(kind, game, bar, items) for kind, game in shown.items()]
    summary = {
        "medians": {name: median(counts[name]) for name in MEASURES},
        "fixed_turns": len(counts["turns"]) == 1,
        "card": items[bar.item] if bar else None if card is None else items[item],
        "searched": searched,
        "notices": list(dict.fromkeys(notices)),
    }
    tables = {"picks": pl.DataFrame(picks, PICKS)}
    return Watched(options, setup, games, tables, summary, (), shown)


def _fresh_rows(setup: Setup) -> tuple[int, Callable[[], Iterator[pl.DataFrame]]]:
    played = open_run(setup).play(setup.games or DEFAULT_GAMES)
    return played.games, played.frames


def _stored_rows(recalled: Recalled, most: int | None) -> tuple[int, Callable[[], Iterator[pl.DataFrame]]]:
    stored = recalled.stored
    if not recalled.plain:
        raise InputError(
            f"{stored.folder} holds forks ('{stored.manifest['experiment']}'), not whole games. "
            "Name a folder with '-games-' in its name: `simcore runs list` shows them."
        )
    games = min(stored.games, most or stored.games)

    def frames() -> Iterator[pl.DataFrame]:
        wanted = (frame.filter(pl.col("game") < games) for frame in stored.frames())
        return takewhile(lambda frame: frame.height, wanted)

    return games, frames


def _find_decided(setup: Setup, games: int, item: int, items: int) -> tuple[int, dict[str, Playthrough]]:
    """How many games were searched, and one that the card decided: as played, and with the card barred."""
    search = open_run(replace(setup, execution=replace(setup.execution, out=None)), bans(item, items))
    plan, start = setup.plan(), 0
    for stop in sorted({min(games, size) for size in SEARCHES}):
        upsets = pl.concat(search.play(stop).frames(start)).with_columns(upsets=pl.len().over("item"))
        order = ["upsets", "held", "clearness", "game", "item"]
        ranked = upsets.sort(order, descending=[True, True, True, False, False])
        for row in ranked.head(MOST_TRIED).iter_rows(named=True):
            played = play_through(plan, row["game"])
            # Barring a card that was only on offer can also turn a game, by shifting a strategy's luck.
            if (row["winner"], row["item"]) in played.used:
                barred = play_through(plan, row["game"], Bar(row["winner"], row["item"]))
                if barred.winners and row["winner"] in set(played.winners) - set(barred.winners):
                    return stop, {"decided": played, "barred": barred}
        start = stop
    return start, {}


def _describe(kind: str, game: Playthrough, bar: Bar | None, items: tuple[str, ...]) -> dict[str, Any]:
    ranked = sorted(game.scores or (), reverse=True)
    about = bar if kind in ("decided", "barred") else None
    return {
        "kind": kind,
        "index": game.index,
        "winners": game.winners,
        "scores": game.scores,
        "margin": ranked[0] - ranked[1] if len(ranked) > 1 else None,
        "turns": game.turns,
        "decisions": game.decisions,
        "card": items[about.item] if about else None,
        "seat": about.seat if about else None,
    }
