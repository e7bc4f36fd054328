"""How strong each trait is."""

from collections.abc import Iterable, Sequence
from typing import Any

import polars as pl

from simcore.asking.answer import Answer
from simcore.games.evolution.cards import traits_in_play
from simcore.questions.evolution.traits.charts import EffectDots
from simcore.questions.evolution.traits.estimates import SELDOM, disagreements
from simcore.questions.evolution.traits.panel import EFFECT, TESTED, TRAIT, effect_plot, effect_table
from simcore.reporting.presentation import Column, Finding, Parts, Plot, Table, presents, ranged
from simcore.reporting.provenance import follow_up, who
from simcore.reporting.text import FALSE_ALARMS, bare, counted, listing, number, text_of
from simcore.stats.tables import highest_first
from simcore.stats.verdicts import FEWEST_GAMES

FLATTERING = 0.05  # how far above an even share its holders must win for an idle trait to mislead


@presents("Trait strength")
def present(answer: Answer) -> Parts:
    traits, strategies = highest_first(answer.tables["traits"], "effect"), answer.tables["strategies"]
    band, even = tuple(answer.summary["band"]), 1 / answer.setup.players
    yield from _caused(traits, band, answer)
    yield from mark_findings(answer)
    yield from seldom_findings(strategies)
    yield from _observed(traits, even)
    yield Table("Each trait as it was played", traits, [TRAIT, Column("text", "Its row says")], detail=True)
    plays = [
        ranged("trait_plays", "Trait plays a game", ".1f"),
        Column("share_of_cards", "Share of its cards", ".0%"),
    ]
    yield Table(
        "How often each strategy plays traits", strategies, [Column("name", "Strategy"), *plays], detail=True
    )
    if (split := answer.tables.get("by_strategy")) is not None:
        yield from gap_findings(split, "strategy", "The strategies disagree on", "for {}")
        columns = [TRAIT, Column("strategy"), EFFECT, TESTED]
        yield Table("By the strategy that revealed it", split, columns, detail=True)
    yield from [
        f"At {answer.summary['forks']:,} trait plays, each picked with a chance of "
        f"{answer.summary['fork_chance']:.3g}, the game was copied and played out on the same luck: "
        "once with a blank card (1 point, no effect), and once with each trait. The effect is the difference "
        "in that player's chance of winning. A negative trait can be declined, so its effect may be above 0.",
        f"Ordinary effects lie {band_text(band)}; a negative trait may lie below that. Strong and weak "
        f"traits have their whole likely range outside the band. {FALSE_ALARMS}",
        "The held rates are observed at the game's end and show no cause: players who are doing well keep "
        "more traits of every kind.",
    ]
    if traits["for_plants"].any():
        yield "A plant trait scores nothing and no species holds it, so it has no observed win rate."


def band_text(band: Sequence[float]) -> str:
    return f"from {bare(band[0], '+.1%')} to {number(band[1], '+.1%')}"


def effects_text(rows: Iterable[dict[str, Any]]) -> str:
    return listing(f"{row['name']} ({bare(row['effect'], '+.1%')})" for row in rows)


def _caused(traits: pl.DataFrame, band: Sequence[float], answer: Answer) -> Parts:
    yield effect_table(traits)
    yield effect_plot(traits, band)
    if not traits["forks"].sum():
        advice = "Play more games, raise --fork-chance, or use a strategy that plays traits."
        yield Finding("No trait play was tested, so no trait has an effect to report.", advice, "warning")
        return
    if (games := traits["forked_games"][0]) < FEWEST_GAMES:
        text = f"Only {counted(games, 'game')} had a test, and a verdict on a trait needs {FEWEST_GAMES}."
        yield Finding(text, "Play more games.")
        return
    strong, weak, ordinary, unsure = (
        traits.filter(verdict=word).to_dicts() for word in ("strong", "weak", "ordinary", "unsure")
    )
    judged = counted(int(traits["modelled"].sum()), "trait")
    players = who(answer.setup)
    scale = f"The figures are the added chance of winning, where ordinary is {band_text(band)}."
    for word, rows in (("strong", strong), ("weak", weak[::-1])):
        if rows:
            advice = f"To look for a change that works: `{follow_up(answer, 'tune')}`"
            yield Finding(f"Too {word} among {players}: {effects_text(rows)}. {scale}", advice, "warning")
    if ordinary:
        text = (
            f"{len(ordinary)} of {judged} {'is' if len(ordinary) == 1 else 'are'} ordinary among {players}."
        )
        yield Finding(text, "", "good")
    if unsure:
        text = f"Too close to call, of {judged} tested: {effects_text(unsure)}. {scale}"
        yield Finding(text, "Play more games. A trait at the very edge may never be called.")


def mark_findings(answer: Answer) -> Parts:
    cards = traits_in_play(answer.setup.rules)
    yield from Finding.naming(
        "Not modelled yet, so not judged. Their figures are for their need and points alone",
        (card.name for card in cards if not card.modelled),
        "Fill in the mechanic or the effect. For a trait that does nothing else, write none as its mechanic.",
        most=len(cards),
    )
    yield from Finding.naming(
        "These rows only resemble their cards, so their figures may not hold for the cards",
        (card.name for card in cards if card.approximate),
        "Try them at a table.",
        "warning",
        len(cards),
    )


def seldom_findings(strategies: pl.DataFrame) -> Parts:
    for row in strategies.filter("seldom").to_dicts():
        text = f"{row['name']} never plays traits, so no effect here comes from its own cards."
        if row["trait_plays"]:
            text = (
                f"{row['name']} seldom plays traits: {row['trait_plays']:.2g} a game, "
                f"{row['share_of_cards']:.1%} of its cards (seldom is under {SELDOM:.0%}). "
                "The effects describe only those rare plays."
            )
        yield Finding(text, "Measure again with a strategy that plays more traits.", "warning")


def gap_findings(table: pl.DataFrame, group: str, opening: str, place: str) -> Parts:
    """`place` words a group, as in "with {} players"."""
    if not (gaps := disagreements(table, group)):
        return
    most, least = gaps[0]["most"], gaps[0]["least"]
    yield Finding(
        f"{opening} {listing(gap['name'] for gap in gaps)}. The widest gap: {most['name']} is worth "
        f"{text_of(most, 'effect')} {place.format(most[group])}, and {text_of(least, 'effect')} "
        f"{place.format(least[group])}.",
        "Check a change to these traits in both cases.",
    )


def _observed(traits: pl.DataFrame, even: float) -> Parts:
    flattered = traits.filter("modelled", pl.col("held_win_rate_low") > even + FLATTERING, pl.col("high") < 0)
    for row in flattered.sort("effect").head(1).to_dicts():
        yield Finding(
            f"Observed win rates mislead here. Players who end with {row['name']} win "
            f"{row['held_win_rate']:.1%} of games, yet revealing it changes the chance of winning by "
            f"{text_of(row, 'effect')}.",
            "Judge traits by what they add.",
        )
    rates = [
        ranged("held_rate", "Held at the end", ".1%"),
        ranged("held_win_rate", "Holders' win rate", ".1%"),
    ]
    yield Table("Observed, not caused: who ends with it", traits, [TRAIT, *rates, Column("holders")])
    edges = traits.with_columns(edge=pl.col("held_win_rate") - even, series=pl.lit("caused by the trait"))
    beside = ("edge", "observed: its holders' win rate, above an even share")
    caption = "Rings lie far to the right because it is mostly winners who keep any trait alive."
    yield Plot(
        "observed", "Observed against caused", EffectDots(edges, series="series", beside=beside), caption
    )
