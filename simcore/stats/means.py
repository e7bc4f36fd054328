"""Means with 95% intervals, gathered batch by batch in flat memory.

The game is the unit of sampling: rows of one game are summed before any variance is taken. Seatings are
dealt in turn, not drawn, so differences between them are not counted as noise. Only integers are summed,
which makes the result the same however the rows are batched.
"""

from collections.abc import Collection, Mapping, Sequence

import polars as pl

from simcore.stats.estimate import Estimate

_SMALL = 1 << 20  # below this, a batch's sums of squares fit in 64 bits


class Means:
    """The mean of each value over the rows of each group.

    Frames need `game` and `seating` columns, and a game's rows must come in one frame. Values are integer or
    boolean expressions with no nulls. `units` divides a value (win shares come in sixtieths). `rates` names
    those that lie from 0 to 1, which get Wilson intervals. `single` promises one row for each game and group.
    Rows that fail `where` are left out.
    """

    def __init__(
        self,
        values: Mapping[str, pl.Expr],
        by: Sequence[str] = (),
        *,
        units: Mapping[str, float] | None = None,
        rates: Collection[str] = (),
        single: bool = False,
        where: pl.Expr | bool = True,
    ) -> None:
        self._values, self._by, self._where = values, list(by), where
        self._units, self._rates, self._single = units or {}, rates, single
        self._sums: pl.DataFrame | None = None

    def add(self, frame: pl.DataFrame) -> "Means":
        keys = [*self._by, "seating"]
        names = [f"y{index}" for index in range(len(self._values))]
        values = dict(zip(names, self._values.values(), strict=True))
        rows = frame.filter(self._where).select(*keys, "game", **values)
        if any(rows[name].dtype.is_float() or rows[name].has_nulls() for name in names):
            raise TypeError("Means needs whole numbers with no nulls: scale fractions with `units`")
        rows = rows.cast(dict.fromkeys(names, pl.Int64))
        if self._single:
            games = rows.with_columns(n=pl.lit(1, pl.Int64))
        else:
            games = rows.group_by(*keys, "game").agg(pl.col(names).sum(), n=pl.len().cast(pl.Int64))
        largest = games.select(pl.max_horizontal(pl.col(*names, "n").abs().max())).item() or 0
        if largest >= _SMALL or games.height >= _SMALL * 4:
            games = games.cast(dict.fromkeys([*names, "n"], pl.Int128))
        n = pl.col("n")
        sums = games.group_by(keys).agg(
            pl.len().alias("games"),
            n.sum(),
            (n * n).sum().alias("nn"),
            pl.col(names).sum(),
            *[(pl.col(name) * pl.col(name)).sum().alias(f"{name}y") for name in names],
            *[(pl.col(name) * n).sum().alias(f"{name}n") for name in names],
        )
        sums = sums.with_columns(pl.exclude(keys).cast(pl.Int128))
        self._sums = sums if self._sums is None else pl.concat([self._sums, sums]).group_by(keys).sum()
        return self

    def estimates(self, games: int, seatings: int = 1) -> pl.DataFrame:
        """A row for each group, sorted: its keys, `n` rows, `games` with any, and for each value NAME,
        NAME_se, NAME_low and NAME_high. `games` counts all that were played. One game gives no interval.
        """
        assert self._sums is not None, "add a frame first"
        keys = self._by or ["_all"]
        sums = self._sums.with_columns(_all=pl.lit(0))
        if games < 10 * seatings:  # too few to tell seatings apart
            sums, seatings = sums.with_columns(seating=pl.lit(0)).group_by(*keys, "seating").sum(), 1
        sums = sums.sort(*keys, "seating").with_columns(pl.selectors.by_dtype(pl.Int128).cast(pl.Float64))
        seated = (games - pl.col("seating").cast(pl.Int64) + seatings - 1) // seatings
        total = pl.col("n").sum().over(keys)
        for index in range(len(self._values)):
            y, yy, yn = (pl.col(f"y{index}{suffix}") for suffix in ("", "y", "n"))
            mean = y.sum().over(keys) / total
            squares = yy - 2 * mean * yn + mean * mean * pl.col("nn")
            spread = squares - (y - mean * pl.col("n")) ** 2 / seated
            spread = pl.when(spread > 1e-12 * yy).then(spread).otherwise(0.0)  # rounding, not noise
            sums = sums.with_columns((spread * seated / (seated - 1).clip(1)).alias(f"v{index}"))
        # Python adds the few strata in a fixed order; polars' float sums vary from run to run.
        groups = sums.group_by(keys, maintain_order=True).agg(pl.exclude(keys))
        table = groups.select(*self._by, pl.col("n", "games").list.sum().cast(pl.Int64))
        for index, name in enumerate(self._values):
            parts = zip(groups[f"y{index}"].to_list(), groups[f"v{index}"].to_list(), strict=True)
            rows = [
                self._estimate(name, sum(totals), sum(spreads), count, used)[:4]
                for (totals, spreads), count, used in zip(parts, table["n"], table["games"], strict=True)
            ]
            schema = dict.fromkeys([name, f"{name}_se", f"{name}_low", f"{name}_high"], pl.Float64)
            table = table.hstack(pl.DataFrame(rows, schema=schema, orient="row"))
        return table

    def table(self, games: int, seatings: int) -> pl.DataFrame:
        """The estimates, as a subclass lays them out."""
        return self.estimates(games, seatings)

    def _estimate(self, name: str, total: float, spread: float, count: int, games: int) -> Estimate:
        size = count * self._units.get(name, 1)
        mean, error = total / size, spread**0.5 / size
        if games < 2:
            return Estimate(mean, games=games)
        if name in self._rates:
            return Estimate(mean, error, games=games).as_rate()
        return Estimate.around(mean, error, games)
