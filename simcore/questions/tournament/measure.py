"""Every strategy against every other, through all seats."""

from dataclasses import replace
from itertools import combinations
from typing import Any

import numpy as np
import polars as pl

from simcore.asking.answer import Answer, Figure, figures_of
from simcore.asking.duels import (
    Strategies,
    blocks,
    effort_of,
    is_slow,
    load_all,
    play_run,
    read,
    source_of,
    widest,
)
from simcore.asking.sampling import open_run, sample
from simcore.asking.setup import Setup
from simcore.engine.contract import WHOLE_WIN
from simcore.engine.strategy import Strategy
from simcore.errors import InputError
from simcore.inputs.strategies import bundled_strategies
from simcore.questions.tournament import Tournament
from simcore.questions.tournament.ratings import Ratings, cycles, fit_ratings
from simcore.runs.pace import steps
from simcore.runs.plan import Entrant
from simcore.stats.duels import Showing, results
from simcore.stats.estimate import Bounded
from simcore.stats.tables import bounded, columns, table_of
from simcore.stats.verdicts import Words, off_centre, verdicts

DEFAULT_GAMES = 2_000  # for each pairing
SLOW_GAMES = 120
MOST_ENTRANTS = 64
GROUPS = 400  # of seeds, between which the ratings' noise is measured
MATTERS = 0.02  # how far above half a win rate must be to count as beating
ANCHOR = "balanced"
OPPOSITE = {"beats": "loses", "loses": "beats", "": ""}


class _Pairing:
    """With more than two players, each of the two plays alone against a table of the other."""

    def __init__(
        self, setup: Setup, entrants: list[Strategy], pair: tuple[int, int], most: int | None
    ) -> None:
        self.pair, self.most, self.games = pair, most, 0
        self._players = players = setup.players
        self._label = " against ".join(entrants[each].name for each in pair)
        lineups = [(pair[0],) * count + (pair[1],) * (players - count) for count in sorted({1, players - 1})]
        setups = [
            replace(setup, lineup=tuple(Entrant(entrants[each]) for each in lineup)) for lineup in lineups
        ]
        self._runs, self._effort = list(map(open_run, setups)), sum(map(effort_of, setups))
        self.seated = np.array(
            [
                [lineup[player] for player in seating]
                for lineup, run in zip(lineups, self._runs, strict=True)
                for seating in run.job.seatings
            ]
        )
        self.wins = np.zeros((len(self.seated), players, GROUPS), np.int64)
        self._showing = Showing(players)

    def work(self, stop: int) -> float:
        return (min(stop, self.most or stop) - self.games) * self._effort

    def play(self, stop: int) -> None:
        start, self.games = self.games, min(stop, self.most or stop)
        if start == self.games:
            return
        for run in steps(self._runs):
            play_run(run, self.games, self._label)
        for span in blocks(start, self.games):
            frames = [read(run, *span) for run in self._runs]
            self._showing.add(pl.concat(results(frame, self._players) for frame in frames))
            for place, frame in enumerate(frames):
                table = place * self._players + frame["seating"].to_numpy()
                # Every pairing's games of one seed fall in one group, since they share their luck.
                group = frame["game"].to_numpy() // self._players % GROUPS
                for seat in range(self._players):
                    np.add.at(self.wins, (table, seat, group), frame[f"share_{seat}"].to_numpy())

    def estimate(self) -> Bounded:
        """The first one's share of the wins."""
        return bounded(self._showing.row(self.games, self._players), "win_rate")

    @property
    def played(self) -> int:
        return self.games * len(self._runs)


def measure(setup: Setup, options: Tournament) -> Answer:
    field = _field(setup, options.entrants)
    most = options.slow_games
    if most is None and setup.games is None and setup.precision is None:
        most = SLOW_GAMES
    slow = [is_slow(setup.game, each) for each in field]
    pairings = [
        _Pairing(setup, field, (first, second), most if slow[first] or slow[second] else None)
        for first, second in combinations(range(len(field)), 2)
    ]

    def play(start: int, stop: int) -> None:
        for pairing in steps(pairings, lambda each: each.work(stop)):
            pairing.play(stop)

    def width(games: int) -> float:
        growing = [each for each in pairings if each.games == games] or pairings
        return widest(each.estimate() for each in growing)

    sampled = sample(setup, DEFAULT_GAMES, play, width)
    names = [each.name for each in field]
    anchor = names.index(ANCHOR) if ANCHOR in names else 0
    seated = np.concatenate([each.seated for each in pairings])
    ratings = fit_ratings(seated, np.concatenate([each.wins for each in pairings]) / WHOLE_WIN, anchor)
    tables = _tables(field, pairings, ratings)
    summary = {
        "lineup": names,
        "anchor": names[anchor],
        "evened": ratings.evened,
        "total_games": sum(each.played for each in pairings),
    }
    figures = [Figure("rating", name, *rating) for name, rating in zip(names, ratings.players, strict=True)]
    del figures[anchor]
    figures += figures_of("seat_term", tables["seats"].head(-1), "term")
    shown = replace(
        setup.standing_for(field, f"each pair of {len(field)} strategies"),
        flags={**setup.flags, "strategies": [source_of(each) for each in field]},
    )
    games = max(each.games for each in pairings)
    return Answer(options, shown, games, tables, summary | sampled.summary, tuple(figures))


def _field(setup: Setup, entrants: Strategies | None) -> list[Strategy]:
    if setup.players < 2:
        raise InputError(
            "A tournament needs at least 2 players. For solo scores, use `simcore skill --ladder`."
        )
    if entrants is None:
        seated = list({each.name: each.strategy for each in setup.lineup}.values())
        entrants = seated if len(seated) > 1 else list(bundled_strategies(setup.game))
    field = load_all(setup.game, entrants)
    if not 2 <= len(field) <= MOST_ENTRANTS:
        raise InputError(
            f"A tournament needs 2 to {MOST_ENTRANTS} different strategies, not {len(field)}. "
            "List them, as in balanced,random, or leave the list out for all the bundled ones."
        )
    return field


def _tables(field: list[Strategy], pairings: list[_Pairing], ratings: Ratings) -> dict[str, pl.DataFrame]:
    names, estimates = [each.name for each in field], [each.estimate() for each in pairings]
    met: dict[tuple[int, int], tuple[Any, ...]] = {}
    words = verdicts((off_centre(each, 0.5, MATTERS) for each in estimates), Words("beats", "loses"))
    for pairing, estimate, word in zip(pairings, estimates, words, strict=True):
        rate, high, low = (None if each is None else 1 - each for each in estimate)
        met[pairing.pair] = (*estimate, pairing.played, word)
        met[pairing.pair[::-1]] = (rate, low, high, pairing.played, OPPOSITE[word])
    order = sorted(range(len(field)), key=lambda each: -(ratings.players[each][0] or 0))
    standings = []
    for one in order:
        own = [row for pair, row in met.items() if pair[0] == one]
        beats, loses = (sum(row[-1] == word for row in own) for word in ("beats", "loses"))
        games = sum(row[3] for row in own)
        standings.append((names[one], *ratings.players[one], beats, loses, games, field[one].idea))
    matrix = [
        (names[one], names[other], *met[one, other]) for one in order for other in order if one != other
    ]
    rings = []
    for ring in cycles([pair for pair, row in met.items() if row[-1] == "beats"]):
        links = [met[pair] for pair in zip(ring, [*ring[1:], ring[0]], strict=True)]
        rings.append(([names[each] for each in ring], *min(links)[:4]))
    seats = [(f"seat {seat}", *term) for seat, term in enumerate(ratings.seats)]
    return {
        "ratings": table_of(
            standings, name=str, **columns("rating"), beats=int, loses=int, games=int, idea=str
        ),
        "matrix": table_of(matrix, name=str, against=str, **columns("win_rate"), games=int, verdict=str),
        "seats": table_of(seats, name=str, **columns("term")),
        "cycles": table_of(rings, strategies=pl.List(pl.String), **columns("weakest_win_rate"), games=int),
    }
