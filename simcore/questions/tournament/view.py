"""Every strategy against every other."""

from itertools import product

import polars as pl

from simcore.asking.answer import Answer
from simcore.reporting.charts import Dots, HeatMap
from simcore.reporting.presentation import Column, Finding, Parts, Plot, Table, presents
from simcore.reporting.provenance import follow_up
from simcore.reporting.text import BARS, BOUNDS, counted, listing, text_of
from simcore.stats.tables import table_of

NOTICEABLE = 0.08  # a seat term that moves an even game of two by 2 percentage points
MOST_CYCLES = 3
WIDEST_GRID = 10


@presents("Tournament")
def present(answer: Answer) -> Parts:
    ratings, matrix = answer.tables["ratings"], answer.tables["matrix"]
    anchor, names, strategy = answer.summary["anchor"], ratings["name"], Column("name", "Strategy")
    yield _leader(ratings, matrix)
    yield from _cycles(answer)
    yield from _seat(answer)
    yield from _notes(answer)
    record = [Column("rating", "Rating", "+.2f", BOUNDS), Column("beats"), Column("loses", "Loses to")]
    yield Table(f"Ratings, with {anchor} at 0", ratings, [strategy, *record, Column("games")])
    yield _grid(names.to_list(), matrix)
    pairs = [strategy, Column("against"), Column("win_rate", "", ".1%", BOUNDS), Column("games")]
    yield Table("Each pairing", matrix, pairs, detail=True)
    seats = [Column("name", "Seat"), Column("term", "Seat term", "+.2f", BOUNDS)]
    yield Table("Seats, with the last at 0", answer.tables["seats"], seats, detail=True)
    yield Table("The strategies", ratings, [strategy, Column("idea")], detail=True)
    dots = Dots(ratings, "name", "rating", axis=f"Rating, with {anchor} at 0", reference=0)
    yield Plot("ratings", "Ratings", dots, f"{BARS} One that the games leave open is not drawn.")
    # With its diagonal, so that rows and columns come in the same order.
    square = table_of(product(names, names), name=str, against=str)
    square = square.join(matrix, on=["name", "against"], how="left", maintain_order="left")
    heat = HeatMap(
        square,
        "name",
        "against",
        "win_rate",
        column_axis="Against",
        axis="Win rate",
        format=".0%",
        reference=0.5,
    )
    yield Plot(
        "matrix", "Who beats whom", heat, "The row's share of the wins in its games against the column."
    )


def _grid(names: list[str], matrix: pl.DataFrame) -> Table:
    rates = {(row["name"], row["against"]): f"{row['win_rate']:.0%}" for row in matrix.to_dicts()}
    cells = {"name": [f"{place} {name}" for place, name in enumerate(names, 1)]}
    cells |= {
        str(place): [rates.get((one, other), "-") for one in names] for place, other in enumerate(names, 1)
    }
    columns = [Column(key, "Strategy" if key == "name" else key) for key in cells]
    caption = "The row's win rate against the column"
    return Table(caption, pl.DataFrame(cells), columns, detail=len(names) > WIDEST_GRID)


def _leader(ratings: pl.DataFrame, matrix: pl.DataFrame) -> Finding:
    best = ratings.row(0, named=True)
    own = matrix.filter(pl.col("name") == best["name"]).sort("win_rate", maintain_order=True)
    worst = own.row(0, named=True)
    closest = f"{text_of(worst, 'win_rate', '.1%')} against {worst['against']}"
    if best["beats"] == own.height:
        return Finding(
            f"{best['name']} beats every other strategy. In its closest pairing it wins {closest}.",
            f"Check key card values with `--strategies {best['name']}`: weak players misjudge cards.",
        )
    unbeaten = own.filter(pl.col("verdict") != "beats")["against"]
    return Finding(
        f"{best['name']} has the highest rating, but does not clearly beat {listing(unbeaten)}. "
        f"In its hardest pairing it wins {closest}.",
        "" if best["loses"] else "Play more games to tell them apart.",
    )


def _cycles(answer: Answer) -> Parts:
    rings = answer.tables["cycles"].sort("weakest_win_rate", descending=True, maintain_order=True)
    if rings.is_empty() and answer.tables["ratings"].height > 2:
        yield Finding("No cycle was found: no three or more strategies clearly beat each other in a ring.")
    for ring in rings.head(MOST_CYCLES).to_dicts():
        first, *others = ring["strategies"]
        weakest = text_of(ring, "weakest_win_rate", ".1%")
        yield Finding(
            f"There is a cycle: {first} beats {', which beats '.join([*others, first])}. "
            f"Its weakest link wins {weakest}.",
            "Each of these styles has a counter. Judge them by the win rates: ratings can't rank a ring.",
            "good",
        )


def _seat(answer: Answer) -> Parts:
    first = answer.tables["seats"].row(0, named=True)
    near = first["low" if first["term"] > 0 else "high"]
    if near is not None and near * first["term"] > 0 and abs(first["term"]) >= NOTICEABLE:
        yield Finding(
            f"Seat 0 is {'better' if first['term'] > 0 else 'worse'} than the last seat: it counts for "
            f"{text_of(first, 'term', '+.2f')} of rating.",
            f"For the seats' win rates among equal players: `{follow_up(answer, 'run')}`",
        )


def _notes(answer: Answer) -> Parts:
    counts = answer.tables["matrix"]["games"].unique().sort(descending=True)
    slow = f", or {counts[-1]:,} with a search or plain Python (--slow-games)" if len(counts) > 1 else ""
    yield from [
        f"Each pairing played {counted(counts[0], 'game')} through all seats{slow}. Shared wins are split.",
        "Ratings allow for the seats. Between two players, one that is "
        "rated 1 higher wins 73%, and 2 higher 88%. The intervals allow for pairings sharing their seeds.",
    ]
    if answer.setup.players > 2:
        yield "Each of a pair played alone against a table of the other, so equals take half the wins."
    if answer.summary["evened"]:
        yield (
            "Some results were clean sweeps, which no finite rating fits best. Each pairing was given one "
            "more game, drawn, and a bound that the games don't set is left open."
        )
