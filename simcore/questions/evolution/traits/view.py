"""How strong each trait is."""

from collections.abc import Iterable, Sequence
from typing import Any

import polars as pl

from simcore.asking.answer import Answer
from simcore.questions.evolution.traits.charts import BandedDots, LabelledPoints
from simcore.questions.evolution.traits.estimates import SELDOM, disagreements
from simcore.reporting.presentation import Column, Finding, Plot, Presentation, Table, ranged
from simcore.reporting.provenance import players_of
from simcore.reporting.text import FALSE_ALARMS, counted, listing, number, text_of
from simcore.stats.verdicts import FEWEST_GAMES

EFFECT = Column("effect", "Effect on win share", "+.1%", ("low", "high"))
POINTS = ranged("points", "In points", "+.2f")
FLATTERING = 0.05  # how far above an even share its holders must win for an idle trait to mislead


def present(answer: Answer) -> Presentation:
    traits = answer.tables["traits"].sort("effect", descending=True, nulls_last=True, maintain_order=True)
    band, even = answer.summary["band"], 1 / answer.setup.players
    findings = [
        *_verdict_findings(traits, band, players_of(answer)),
        *seldom_findings(answer.tables["strategies"]),
        *_observed_findings(traits, even),
    ]
    tables = _tables(traits, answer.tables["strategies"])
    if (split := answer.tables.get("by_strategy")) is not None:
        findings += gap_findings(split, "strategy", "The strategies disagree on", "for {}")
        columns = [Column("name", "Trait"), Column("strategy"), EFFECT, Column("forks", "Times tested")]
        tables.append(Table("By the strategy that revealed it", split, columns, detail=True))
    notes = [
        f"At {answer.summary['forks']:,} trait plays, each picked with a chance of "
        f"{answer.summary['fork_chance']:.3g}, the game was copied and played out on the same luck: "
        "once with a blank card (1 point, no effect), and once with each trait. The effect is the difference "
        "in that player's win share. A negative trait can be declined, so its effect may be above 0.",
        f"Ordinary effects lie {band_text(band)}; a negative trait may lie below that. Strong and weak "
        f"traits are surely outside the band. {FALSE_ALARMS}",
        "The held rates are observed at the game's end and show no cause: players who are doing well keep "
        "more traits of every kind.",
    ]
    if traits["for_plants"].any():
        notes.append("A plant trait scores nothing and no species holds it, so it has no observed win rate.")
    return Presentation("Trait strength", findings, tables, _plots(traits, band, even), notes)


def band_text(band: Sequence[float]) -> str:
    return f"from {number(band[0], '+.1%')} to {number(band[1], '+.1%')}"


def effects_text(rows: Iterable[dict[str, Any]]) -> str:
    return listing(f"{row['name']} {text_of(row, 'effect')}" for row in rows)


def _verdict_findings(traits: pl.DataFrame, band: Sequence[float], players: str) -> list[Finding]:
    if not traits["forks"].sum():
        return [
            Finding(
                "No trait play was forked, so no trait has an effect to report.",
                "Play more games, raise --fork-chance, or use a strategy that plays traits.",
                "warning",
            )
        ]
    if (games := traits["forked_games"][0]) < FEWEST_GAMES:
        text = f"Only {counted(games, 'game')} had a fork, and a verdict on a trait needs {FEWEST_GAMES}."
        return [Finding(text, "Play more games.")]
    strong, weak, ordinary, unsure = (
        traits.filter(verdict=word).to_dicts() for word in ("strong", "weak", "ordinary", "unsure")
    )
    against = f"against a blank card, with {players} playing; ordinary is {band_text(band)}"
    findings = []
    if strong:
        text = f"Too strong: {effects_text(strong)}. That is the change in win share {against}."
        advice = "Lower the points or raise the need. `simcore tune evolution` looks for the least change."
        findings.append(Finding(text, advice, "problem"))
    if weak:
        text = f"Too weak: {effects_text(reversed(weak))}. That is the change in win share {against}."
        advice = "Raise the points or lower the need. `simcore tune evolution` looks for the least change."
        findings.append(Finding(text, advice, "problem"))
    if ordinary:
        text = (
            f"{len(ordinary)} of {counted(traits.height, 'trait')} {'is' if len(ordinary) == 1 else 'are'} "
            f"ordinary with {players} playing: the effect on win share lies {band_text(band)}, or below that "
            "for a negative trait."
        )
        findings.append(Finding(text, "", "good"))
    if unsure:
        text = (
            f"With {counted(traits.height, 'trait')} tested at once, it is not yet clear whether these lie "
            f"{band_text(band)}: {effects_text(unsure)}."
        )
        findings.append(Finding(text, "Play more games. A trait at the band's very edge may stay unsure."))
    return findings


def seldom_findings(strategies: pl.DataFrame) -> list[Finding]:
    findings = []
    for row in strategies.filter("seldom").to_dicts():
        text = f"{row['name']} never plays traits, so no effect here comes from its own cards."
        if row["trait_plays"]:
            text = (
                f"{row['name']} seldom plays traits: {row['trait_plays']:.2g} a game, "
                f"{row['share_of_cards']:.1%} of its cards (seldom is under {SELDOM:.0%}). "
                "The effects describe only those rare plays."
            )
        findings.append(Finding(text, "Measure again with a strategy that plays more traits.", "warning"))
    return findings


def gap_findings(table: pl.DataFrame, group: str, opening: str, place: str) -> list[Finding]:
    """`place` words a group, as in "with {} players"."""
    gaps = disagreements(table, group)
    if not gaps:
        return []
    most, least = gaps[0]["most"], gaps[0]["least"]
    return [
        Finding(
            f"{opening} {listing(gap['name'] for gap in gaps)}. The widest gap: {most['name']} is worth "
            f"{text_of(most, 'effect')} {place.format(most[group])}, and {text_of(least, 'effect')} "
            f"{place.format(least[group])}.",
            "Check a change to these traits in both cases.",
        )
    ]


def _observed_findings(traits: pl.DataFrame, even: float) -> list[Finding]:
    flattered = traits.filter(pl.col("held_win_rate_low") > even + FLATTERING, pl.col("high") < 0)
    if flattered.is_empty():
        return []
    row = flattered.sort("effect").row(0, named=True)
    return [
        Finding(
            f"Observed win rates mislead here. Players who end with {row['name']} win "
            f"{row['held_win_rate']:.1%} of games, yet revealing it changes the win share by "
            f"{text_of(row, 'effect')}.",
            "Judge traits by their effect.",
        )
    ]


def _tables(traits: pl.DataFrame, strategies: pl.DataFrame) -> list[Table]:
    name = Column("name", "Trait")
    caused = [name, EFFECT, POINTS, Column("stayed_rate", "Stayed", ".0%"), Column("verdict")]
    observed = [
        name,
        ranged("held_rate", "Held at the end", ".1%"),
        ranged("held_win_rate", "Holders' win rate", ".1%"),
        Column("holders"),
    ]
    plays = [
        Column("name", "Strategy"),
        ranged("trait_plays", "Trait plays a game", ".1f"),
        Column("share_of_cards", "Share of its cards", ".0%"),
    ]
    return [
        Table(f"Caused: what revealing it is worth ({counted(traits['forks'][0], 'fork')})", traits, caused),
        Table("Observed, not caused: who ends with it", traits, observed),
        Table("How often each strategy plays traits", strategies, plays, detail=True),
    ]


def _plots(traits: pl.DataFrame, band: Sequence[float], even: float) -> list[Plot]:
    marked = pl.when("negative").then(pl.col("name") + " (negative)").otherwise("name")
    axis = "Win share gained over a blank"
    effects = BandedDots(
        traits.with_columns(name=marked),
        "name",
        "effect",
        axis=axis,
        format="+.1%",
        reference=0,
        series="verdict",
        band=(band[0], band[1]),
    )
    points = LabelledPoints(
        traits,
        "name",
        "effect",
        "held_win_rate",
        across_axis=f"Caused: {axis.lower()}",
        axis="Observed: holders' win rate",
        origin=(0, even),
    )
    return [
        Plot(
            "effects",
            "What each trait causes",
            effects,
            "Bars are 95% intervals. The shaded band is ordinary.",
        ),
        Plot(
            "observed",
            "Observed against caused",
            points,
            "The dashed lines are no effect and an even share. A trait in the upper left looks good only "
            "because it is mostly winners who keep it alive.",
        ),
    ]
