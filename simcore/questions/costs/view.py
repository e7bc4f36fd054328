"""What each card should cost."""

from collections.abc import Iterator, Sequence
from typing import Any

import polars as pl

from simcore.asking.answer import Answer
from simcore.games.parts import Market
from simcore.questions.costs.acting import is_unproven
from simcore.questions.costs.panel import GAINED, cost_plot, cost_table
from simcore.questions.costs.verdicts import FEWEST_GAMES
from simcore.reporting.charts import HeatMap
from simcore.reporting.presentation import Column, Finding, Plot, Presentation, Table, ranged
from simcore.reporting.provenance import expert_command, follow_up, who
from simcore.reporting.text import FALSE_ALARMS, counted, listing, number, text_of

LEAD = f"{GAINED} are how much further the player ends ahead of the average rival. Alone, they are the score."


def present(answer: Answer) -> Presentation:
    cards, market, title = answer.tables["cards"], answer.setup.market, "What each card should cost"
    if not cards.height:
        return Presentation(
            title, [Finding("There are no cards to price.", f"Name a table of {market.table}.")]
        )
    rounds = by_round(cards)
    findings = [*price_findings(cards, answer), *warning_findings(cards, answer)]
    tables = [cost_table("Fair costs", cards, market), _worth_table(cards, market), round_table(rounds)]
    if "by_strategy" in answer.tables:
        findings += strategy_findings(answer.tables["by_strategy"])
        tables.append(strategy_table(answer.tables["by_strategy"], market))
    enough = pl.col("offers_at_fair_cost") >= FEWEST_GAMES
    priced = rounds.filter(pl.col("round") >= market.first_priced_round)
    plots = [
        cost_plot(cards, market),
        round_plot("rounds", "Worth by round", rounds, "value", f"{GAINED} by taking it for free"),
        round_plot(
            "swing",
            "Gain at the fair cost, by round",
            priced.with_columns(pl.when(enough).then("gain_at_fair_cost")),
            "gain_at_fair_cost",
            f"{GAINED} by buying it at its fair cost",
        ),
    ]
    return Presentation(title, findings, tables, plots, method_notes(answer))


def when_priced(market: Market, words: str = ", from round {} on") -> str:
    return words.format(market.first_priced_round) if market.first_priced_round > 1 else ""


def by_round(cards: pl.DataFrame) -> pl.DataFrame:
    return cards.select("name", "by_round").explode("by_round").unnest("by_round")


def _worth_table(cards: pl.DataFrame, market: Market) -> Table:
    columns = [
        Column("name", "Card"),
        ranged("value", GAINED, "+.1f"),
        ranged("own_points", "Own points", "+.1f"),
        ranged("win_share", "Added chance of winning", "+.1%"),
        ranged("bought", "Bought", ".0%"),
        Column("offers"),
        *[Column("acting", "Acts in", ".0%")] * bool(market.acting),
    ]
    if market.has_free_pick:
        columns += [
            ranged("first_pick_win_rate", "Wins as the free pick", ".0%"),
            Column("first_picks", "Free picks"),
        ]
    return Table(f"What each card is worth for free{when_priced(market)}", cards, columns, detail=True)


def round_table(rounds: pl.DataFrame) -> Table:
    columns = [
        Column("name", "Card"),
        Column("round"),
        ranged("value", GAINED, "+.1f"),
        Column("own_points", format="+.1f"),
        Column("win_share", "Added chance of winning", "+.1%"),
        Column("affordable", format=".0%"),
        Column("bought", format=".0%"),
        ranged("gain_at_fair_cost", "Gain at the fair cost", "+.1f"),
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
    players, first = who(answer.setup), answer.setup.market.first_priced_round
    for verdict in ("cheap", "dear"):
        if rows := _having(cards, verdict):
            worst = rows[0]
            fair = text_of(worst, "fair_cost", ".1f")
            yield Finding(
                f"{_are(rows)} too {verdict} for {players}: {_names(rows)}. "
                f"{worst['name']} costs {worst['cost']}, and its fair cost is {fair}.",
                f"To find costs that work together: `{follow_up(answer, 'tune')}`",
                "warning",
            )
    yield from unpriced_findings(cards, answer)
    if rows := _having(cards, "fair"):
        yield Finding(f"{_are(rows)} fairly priced for {players}: {_names(rows)}.", "", "good")
    unsure = [row for row in _having(cards, "unsure") if not is_unproven(row, answer.setup)]
    if rows := [row for row in unsure if row["offers"]]:
        yield Finding(
            f"{_are(rows)} too close to call: {_names(rows)}.",
            "Play more games, or ask for a finer --precision.",
        )
    if rows := [row for row in unsure if not row["offers"]]:
        late = f" after round {first - 1}" if first > 1 else ""
        yield Finding(
            f"{_are(rows)} not priced, for want of an offer{late}: {_names(rows)}.",
            "Check the copies and the rounds, or play more games.",
        )


def unpriced_findings(cards: pl.DataFrame, answer: Answer) -> Iterator[Finding]:
    limits, players = answer.summary, who(answer.setup)
    if rows := _having(cards, "dead"):
        yield Finding(
            f"{_are(rows)} dead, worth under {limits['minimum']:g} points to {players} "
            f"even for free: {_names(rows)}.",
            mending(answer),
            "warning",
        )
    if rows := [row for row in _having(cards, "unsure") if is_unproven(row, answer.setup)]:
        each = listing(f"{row['name']} ({row['acting']:.0%} of its rounds)" for row in rows)
        asking = f"Ask the expert before you change it: `{expert_command(answer, 'costs')}`"
        yield Finding(
            f"{_are(rows)} not judged, since {players} seldom made such a card act: {each}.",
            asking if answer.setup.game.sight else "Ask again with other --strategies.",
            "warning",
        )
    if rows := _having(cards, "unpriceable"):
        yield Finding(
            f"{_are(rows)} worth buying at any price that {players} can afford: {_names(rows)}.",
            mending(answer),
            "warning",
        )
    if rows := _having(cards, "unmodelled"):
        yield Finding(
            f"{_are(rows)} not modelled yet, so played blank and not priced: {_names(rows)}.",
            "Fill in the effect column.",
        )
    yield from approximate_findings(cards)


def approximate_findings(cards: pl.DataFrame) -> Iterator[Finding]:
    opening = "These rows only resemble their cards, so their figures may not hold for the cards"
    return Finding.naming(
        opening, cards.filter("approximate")["name"], "Try them at a table.", "warning", 250
    )


def mending(answer: Answer) -> str:
    if answer.question == "tune":  # it has looked already
        return "No price mends that."
    return f"No price mends that. To look for another change: `{follow_up(answer, 'tune')} --mend`"


def _warned(cards: pl.DataFrame, warning: str) -> list[dict[str, Any]]:
    return cards.filter(pl.col("warnings").list.contains(warning)).to_dicts()


def warning_findings(cards: pl.DataFrame, answer: Answer) -> Iterator[Finding]:
    limits, players = answer.summary, who(answer.setup)
    if rows := sorted(_warned(cards, "first_pick"), key=lambda row: -row["first_pick_win_rate"]):
        rates = [(row["name"], row["first_pick_win_rate"]) for row in rows]
        yield first_pick_finding(rates, limits["first_pick_limit"], answer)
    if rows := _warned(cards, "swingy"):
        yield Finding(
            f"No one price suits {listing(row['name'] for row in rows)}. Even at its fair cost, such a card "
            f"gains over {limits['swing_limit']:.0f} points in one round and loses as many in another.",
            "",
            "warning",
        )
    if rows := [row for row in _warned(cards, "unused") if row["verdict"] != "dead"]:
        yield Finding(
            f"{_are(rows)} almost never bought by {players}: {_names(rows)}. "
            "The figures may describe those players, and not the card.",
            "Ask again with other --strategies before changing it.",
            "warning",
        )


def first_pick_finding(rates: Sequence[tuple[str, float]], limit: float, answer: Answer) -> Finding:
    return Finding(
        f"As round 1's free pick, {counted(len(rates), 'card')} won over {limit:.0%} of games among "
        f"{who(answer.setup)}: {listing(f'{name} ({rate:.0%})' for name, rate in rates)}.",
        mending(answer),
        "warning",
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
    return [Finding(text, "", "warning")]


def strategy_table(values: pl.DataFrame, market: Market) -> Table:
    columns = [Column("name", "Card"), Column("strategy"), ranged("value", GAINED, "+.1f")]
    columns += [Column("bought", format=".0%"), Column("offers"), Column("disputed")]
    return Table(f"Worth by strategy{when_priced(market)}", values, columns, detail=True)


def tolerance_words(answer: Answer) -> str:
    limits, unit = answer.summary, answer.setup.market.currency
    amount = f"{limits['tolerance']:g} {unit}{'s' * (limits['tolerance'] != 1)}"
    return f"{amount} or {100 * limits['relative_tolerance']:g}%"


def method_notes(answer: Answer) -> list[str]:
    limits, market = answer.summary, answer.setup.market
    free_pick = f"Too strong as the free pick: it then wins over {limits['first_pick_limit']:.0%} of games. "
    return [
        "At each offer the game is copied: the player takes the card in one copy and not in the other, and "
        f"both are played out on the same luck. {LEAD} At the fair cost, a player who can afford the "
        f"card does as well buying it as leaving it{when_priced(market)}.",
        *filter(None, [market.caveat]),
        f"A cost is fair within {tolerance_words(answer)} of the fair cost, whichever is more. A card is "
        f"dead, or worthless, if it is worth under {limits['minimum']:g} for free. "
        f"{free_pick * market.has_free_pick}Depends on the round: at its fair cost it gains over "
        f"{number(limits['swing_limit'], '.1f')} points in one round and loses as many in another. Seldom "
        f"bought: at under {limits['unused_limit']:.0%} of its offers. {FALSE_ALARMS}",
        f"Values hold for {who(answer.setup)}, and with the other cards at their printed costs. "
        "Affordable and bought are observed shares of offers, at the printed cost.",
    ]
