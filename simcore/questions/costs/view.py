"""What each card should cost."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import polars as pl

from simcore.asking.answer import Answer
from simcore.questions.costs.verdicts import FEWEST_GAMES
from simcore.reporting.charts import Dots, HeatMap
from simcore.reporting.presentation import Column, Finding, Plot, Presentation, Table
from simcore.reporting.text import counted, estimate, listing, number

LEAD = "Lead is a player's final score less the mean of their rivals' (alone, the score)."


def present(answer: Answer) -> Presentation:
    cards, title = answer.tables["cards"], "What each card should cost"
    if not cards.height:
        return Presentation(title, [Finding("There are no cards to price.", "Name a table of abilities.")])
    rounds = by_round(cards)
    findings = [*price_findings(cards, answer), *warning_findings(cards, answer.summary, players_of(answer))]
    tables = [cost_table("Fair costs", cards), _worth_table(cards), round_table(rounds)]
    if "by_strategy" in answer.tables:
        findings += strategy_findings(answer.tables["by_strategy"])
        tables.append(strategy_table(answer.tables["by_strategy"]))
    enough = pl.col("offers_at_fair_cost") >= FEWEST_GAMES
    plots = [
        Plot(
            "costs",
            "Fair cost against printed cost",
            Dots(
                cards.drop("by_round").sort(
                    "fair_cost", descending=True, nulls_last=True, maintain_order=True
                ),
                "name",
                "fair_cost",
                axis="Points",
                series="verdict",
                beside=("cost", "printed cost"),
            ),
            "Bars are 95% intervals. A ring to their left is a cheap card, and to their right a dear one.",
        ),
        round_plot("rounds", "Value by round", rounds, "value", "Lead gained by taking it for nothing"),
        round_plot(
            "swing",
            "Gain at the fair cost, by round",
            rounds.filter(pl.col("round") > 1).with_columns(pl.when(enough).then("gain_at_fair_cost")),
            "gain_at_fair_cost",
            "Lead gained by buying it at its fair cost",
        ),
    ]
    return Presentation(title, findings, tables, plots, method_notes(answer.summary, players_of(answer)))


def players_of(answer: Answer) -> str:
    return listing(dict.fromkeys(answer.setup.strategy_names))


def by_round(cards: pl.DataFrame) -> pl.DataFrame:
    return cards.select("name", "by_round").explode("by_round").unnest("by_round")


def with_interval(key: str, label: str, spec: str) -> Column:
    return Column(key, label, spec, (f"{key}_low", f"{key}_high"))


def cost_table(caption: str, cards: pl.DataFrame, detail: bool = False) -> Table:
    columns = [
        Column("name", "Card"),
        Column("cost"),
        Column("fair_cost", "Fair cost", ".1f", ("low", "high")),
        Column("verdict"),
        Column("warnings"),
        Column("first_pick_win_rate", "Wins as first pick", ".0%"),
        Column("games"),
    ]
    return Table(caption, cards, columns, detail)


def _worth_table(cards: pl.DataFrame) -> Table:
    columns = [
        Column("name", "Card"),
        with_interval("value", "Lead", "+.1f"),
        with_interval("own_points", "Own points", "+.1f"),
        with_interval("win_share", "Win share", "+.1%"),
        with_interval("bought", "Bought", ".0%"),
        Column("offers"),
        with_interval("first_pick_win_rate", "Wins as first pick", ".0%"),
        Column("first_picks"),
    ]
    return Table("What each card is worth for nothing, from round 2 on", cards, columns, detail=True)


def round_table(rounds: pl.DataFrame) -> Table:
    columns = [
        Column("name", "Card"),
        Column("round"),
        with_interval("value", "Lead", "+.1f"),
        Column("own_points", format="+.1f"),
        Column("win_share", format="+.1%"),
        Column("affordable", format=".0%"),
        Column("bought", format=".0%"),
        with_interval("gain_at_fair_cost", "Gain at the fair cost", "+.1f"),
        Column("offers"),
    ]
    return Table("By round", rounds, [each for each in columns if each.key in rounds.columns], detail=True)


def round_plot(name: str, title: str, rounds: pl.DataFrame, key: str, axis: str) -> Plot:
    chart = HeatMap(rounds, "name", "round", key, column_axis="Round", axis=axis, format="+.0f", reference=0)
    return Plot(name, title, chart, "A hatched cell had too few offers, or too few that could be afforded.")


def _having(cards: pl.DataFrame, verdict: str) -> list[dict[str, Any]]:
    rows = cards.filter(pl.col("verdict") == verdict).to_dicts()
    return sorted(rows, key=lambda row: -abs(row["cost"] - (row["fair_cost"] or 0)))


def _names(rows: list[dict[str, Any]]) -> str:
    return listing(row["name"] for row in rows)


def _are(rows: list[dict[str, Any]]) -> str:
    return f"{counted(len(rows), 'card')} {'is' if len(rows) == 1 else 'are'}"


def price_findings(cards: pl.DataFrame, answer: Answer) -> Iterator[Finding]:
    players = players_of(answer)
    for verdict, way in (("cheap", "Raise"), ("dear", "Lower")):
        if rows := _having(cards, verdict):
            worst = rows[0]
            fair = estimate(worst["fair_cost"], worst["low"], worst["high"], ".1f")
            yield Finding(
                f"{_are(rows)} too {verdict} for {players} players: {_names(rows)}. "
                f"{worst['name']} costs {worst['cost']}, and its fair cost is {fair}.",
                f"{way} each cost. Prices interact: `simcore tune why-humans-why` sets them together.",
                "problem",
            )
    yield from unpriced_findings(cards, answer.summary, players)
    if rows := _having(cards, "fair"):
        yield Finding(f"{_are(rows)} fairly priced for {players} players: {_names(rows)}.", "", "good")
    unsure = _having(cards, "unsure")
    if rows := [row for row in unsure if row["offers"]]:
        yield Finding(
            f"{_are(rows)} too close to the edge of the tolerance, or too noisy, to judge: {_names(rows)}.",
            "Play more games, or ask for a finer --precision.",
        )
    if rows := [row for row in unsure if not row["offers"]]:
        yield Finding(
            f"{_are(rows)} not priced, for want of an offer after round 1: {_names(rows)}.",
            "Check the copies and the rounds, or play more games.",
        )


def unpriced_findings(cards: pl.DataFrame, limits: Mapping[str, Any], players: str) -> Iterator[Finding]:
    if rows := _having(cards, "dead"):
        yield Finding(
            f"{_are(rows)} dead, worth under {limits['minimum']:g} points to {players} players "
            f"even for free: {_names(rows)}.",
            "No price mends that. Strengthen the effect, or drop the card.",
            "problem",
        )
    if rows := _having(cards, "unpriceable"):
        yield Finding(
            f"{_are(rows)} worth buying at any price that {players} players can afford: {_names(rows)}.",
            "Weaken the effect, or limit its rounds.",
            "problem",
        )
    if rows := _having(cards, "unmodelled"):
        yield Finding(
            f"{_are(rows)} not modelled yet, so played blank and not priced: {_names(rows)}.",
            "Fill in the effect column.",
        )


def _warned(cards: pl.DataFrame, warning: str) -> list[dict[str, Any]]:
    return cards.filter(pl.col("warnings").list.contains(warning)).to_dicts()


def warning_findings(cards: pl.DataFrame, limits: Mapping[str, Any], players: str) -> Iterator[Finding]:
    if rows := sorted(_warned(cards, "first_pick"), key=lambda row: -row["first_pick_win_rate"]):
        rates = [(row["name"], row["first_pick_win_rate"]) for row in rows]
        yield first_pick_finding(rates, limits["first_pick_limit"], players)
    if rows := _warned(cards, "swingy"):
        yield Finding(
            f"{_are(rows)} swingy, gaining over {limits['swing_limit']:.0f} points of lead in one round and "
            f"losing as much in another, even at the fair cost: {_names(rows)}.",
            "Limit the card's rounds, so that it matters less when it is bought.",
            "warning",
        )
    if rows := [row for row in _warned(cards, "unused") if row["verdict"] != "dead"]:
        yield Finding(
            f"{_are(rows)} almost never bought by {players} players: {_names(rows)}. "
            "The figures may describe those players, and not the card.",
            "Ask again with other --strategies before changing it.",
            "warning",
        )


def first_pick_finding(rates: Sequence[tuple[str, float]], limit: float, players: str) -> Finding:
    return Finding(
        f"As round 1's free pick, {counted(len(rates), 'card')} won over {limit:.0%} of games among "
        f"{players} players: {listing(f'{name} ({rate:.0%})' for name, rate in rates)}.",
        "No price mends a free card. Weaken it, limit its rounds, or keep it out of the first deal.",
        "problem",
        topic="first_pick",
    )


def strategy_findings(values: pl.DataFrame) -> list[Finding]:
    spread = (pl.col("value").max() - pl.col("value").min()).over("name")
    disputed = values.filter("disputed").sort(spread, descending=True, maintain_order=True)
    if not disputed.height:
        return []
    names = disputed["name"].unique(maintain_order=True)
    least, *_, most = disputed.filter(pl.col("name") == names[0]).sort("value").to_dicts()
    text = (
        f"The strategies disagree on {counted(len(names), 'card')}: {listing(names)}. {names[0]} is worth "
        f"{most['value']:.1f} to {most['strategy']}, and {least['value']:.1f} to {least['strategy']}."
    )
    return [Finding(text, "Price these cards for the strongest way of playing them.", "warning")]


def strategy_table(values: pl.DataFrame) -> Table:
    columns = [Column("name", "Card"), Column("strategy"), with_interval("value", "Value", "+.1f")]
    columns += [Column("bought", format=".0%"), Column("offers"), Column("disputed")]
    return Table("Value by strategy, from round 2 on", values, columns, detail=True)


def tolerance_words(limits: Mapping[str, Any]) -> str:
    points = limits["tolerance"]
    return f"{points:g} point{'' if points == 1 else 's'} or {100 * limits['relative_tolerance']:g}%"


def method_notes(limits: Mapping[str, Any], players: str) -> list[str]:
    return [
        "At each offer the game is copied: the player takes the card in one copy and not in the other, and "
        f"both are played out on the same luck. {LEAD} The fair cost is the first price at which buying the "
        "card gains no lead, over the offers from round 2 on that can be afforded at that price.",
        f"A cost is fair within {tolerance_words(limits)} of the fair cost, whichever is more. A card is "
        f"dead if it is surely worth under {limits['minimum']:g} for free. Warnings: first_pick, it wins "
        f"over {limits['first_pick_limit']:.0%} as the free pick; swingy, at its fair cost it gains over "
        f"{number(limits['swing_limit'], '.1f')} points in one round and loses as much in another; unused, "
        f"under {limits['unused_limit']:.0%} of its offers are bought. Each kind of flag has a false "
        "discovery rate of 5%.",
        f"Values hold for {players} players, and with the other cards at their printed costs. "
        "Affordable and bought are observed shares of offers, at the printed cost.",
    ]
