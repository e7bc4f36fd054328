"""What a table of costs says of each card."""

from typing import Any

import polars as pl

from simcore.asking.answer import Answer
from simcore.games.parts import Market
from simcore.reporting.charts import Dots
from simcore.reporting.presentation import Column, Plot, Table
from simcore.reporting.profiles import Appraisal, Profile, Worth, in_words, round_chart
from simcore.reporting.text import BARS, BOUNDS
from simcore.stats.tables import bounded

GAINED = "Points gained on rivals"


def appraise(answer: Answer, cards: pl.DataFrame) -> Appraisal:
    market, word = answer.setup.market, answer.setup.game.turn_word
    profiles = [_profile(row, word) for row in most_wrong_first(cards).to_dicts()]
    return Appraisal(
        market.table, profiles, cost_plot(cards, market), cost_table("Fair costs", cards, market)
    )


def most_wrong_first(cards: pl.DataFrame) -> pl.DataFrame:
    """What no price mends, then the costs that are wrong, each by how far."""
    grave = {"unpriceable": 2, "dead": 2, "cheap": 1, "dear": 1, "fixed": -1, "unmodelled": -1}
    keys = pl.col("verdict").replace_strict(grave, default=0), (pl.col("cost") - pl.col("fair_cost")).abs()
    return cards.sort(keys, descending=True, nulls_last=True, maintain_order=True)


def cost_plot(cards: pl.DataFrame, market: Market) -> Plot:
    ranked = in_words(most_wrong_first(cards).drop("by_round"))
    axis = f"Cost in {market.currency}s"
    dots = Dots(ranked, "name", "fair_cost", axis=axis, series="verdict", beside=("cost", "printed cost"))
    return Plot("costs", "Fair cost against printed cost", dots, f"Solid marks are fair costs. {BARS}")


def cost_table(caption: str, cards: pl.DataFrame, market: Market, detail: bool = False) -> Table:
    columns = [
        Column("name", "Card"),
        Column("cost", "Printed cost"),
        Column("fair_cost", "Fair cost", ".1f", BOUNDS),
        Column("error", "Printed less fair", "+.1f"),
        Column("verdict"),
        Column("warnings"),
        *[Column("first_pick_win_rate", "Wins as the free pick", ".0%")] * market.has_free_pick,
        Column("games"),
    ]
    ranked = most_wrong_first(cards).with_columns(error=pl.col("cost") - pl.col("fair_cost"))
    return Table(caption, in_words(ranked), columns, detail)


def _profile(row: dict[str, Any], word: str) -> Profile:
    facts = [
        (label, f"{row[key]:.0%}{unit}")
        for key, label, unit in (
            ("first_pick_win_rate", "As the free pick it wins about", " of games"),
            ("bought", "Bought at", " of its offers"),
        )
        if row[key] is not None
    ]
    if row["acting"] is not None:
        facts.append(("Does something in", f"{row['acting']:.0%} of its active {word}s"))
    return Profile(
        row["name"],
        Worth("Fair cost", ".1f", bounded(row, "fair_cost")),
        row["verdict"],
        row["warnings"],
        row["cost"],
        facts,
        round_chart(row["by_round"], ("round", "value", "offers"), word, f"{GAINED} by taking it for free"),
    )
