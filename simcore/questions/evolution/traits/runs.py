"""What the questions about Evolution's traits share: the band, and runs of forked games."""

import math
from dataclasses import replace

import polars as pl

from simcore.asking.sampling import open_run
from simcore.asking.setup import Setup
from simcore.engine.experiment import Experiment
from simcore.errors import InputError
from simcore.games.evolution.cards import traits_in_play
from simcore.questions.evolution.traits import FORK_CHANCE
from simcore.questions.evolution.traits.estimates import UNMODELLED, Band
from simcore.questions.evolution.traits.forks import trait_plays
from simcore.runs.run import Run
from simcore.stats.tables import table_of

FEW_GAMES = 256


def read_range(given: object) -> tuple[float, float] | None:
    """The ends of "LOW:HIGH" or of a list of two numbers; None if it is neither, or runs backwards."""
    ends = given.split(":") if isinstance(given, str) else given
    try:
        low, high = (float(end) for end in ends)  # type: ignore[attr-defined]
    except (TypeError, ValueError):
        return None
    return (low, high) if math.isfinite(low) and math.isfinite(high) and low <= high else None


def read_band(given: float | str) -> Band:
    single = isinstance(given, int | float) or (isinstance(given, str) and ":" not in given)
    ends = read_range(f"-{str(given).strip()}:{given}" if single else given)
    if ends is None or not -1 <= ends[0] < ends[1] <= 1:
        raise InputError(
            f"band must be a share of a win either way, such as 0.03, or LOW:HIGH within -1 to 1, "
            f"such as -0.02:0.04, not {given!r}."
        )
    return Band(*ends)


def open_forks(setup: Setup, experiment: Experiment) -> Run:
    """A run in which a few games, as slow strategies get, still spread over the workers."""
    if setup.games and setup.games < FEW_GAMES and setup.execution.chunk_size is None:
        setup = replace(setup, execution=replace(setup.execution, chunk_size=math.ceil(setup.games / 8)))
    return open_run(setup, experiment)


def open_trait_forks(setup: Setup, chance: float = FORK_CHANCE) -> Run:
    rows = [row for row, card in enumerate(traits_in_play(setup.rules)) if setup.values(card.name)]
    return open_forks(setup, trait_plays(rows, chance))


def named(setup: Setup, table: pl.DataFrame) -> pl.DataFrame:
    """The table with each trait's name in place of its number, and with its marks."""
    cards = enumerate(traits_in_play(setup.rules))
    rows = ((row, card.name, card.modelled, card.approximate) for row, card in cards)
    marks, numbers = {"modelled": bool, "approximate": bool}, pl.col("^(trait|other)$").cast(pl.Int64)
    traits = table_of(rows, trait=int, name=str, **marks)
    table = traits.join(table.with_columns(numbers), on="trait", maintain_order="left_right")
    if "other" in table.columns:  # a pair has the marks of either trait
        table = table.join(traits, left_on="other", right_on="trait", maintain_order="left").with_columns(
            other="name_right",
            modelled=pl.col("modelled") & pl.col("modelled_right"),
            approximate=pl.col("approximate") | pl.col("approximate_right"),
        )
    if "verdict" in table.columns:
        table = table.with_columns(verdict=pl.when("modelled").then("verdict").otherwise(pl.lit(UNMODELLED)))
    return table.select(pl.exclude("trait", "^.*_right$", *marks), *marks)
