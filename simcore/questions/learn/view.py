"""What the expert has learned."""

from collections.abc import Iterator

import polars as pl

from simcore.asking.answer import Answer
from simcore.reporting.charts import Curves
from simcore.reporting.presentation import Column, Finding, Plot, Presentation, Table, ranged
from simcore.reporting.provenance import quoted
from simcore.reporting.text import BANDS, counted, listing, text_of

WINS = Column("win_rate", "Expert wins", ".1%", ("low", "high"))
MOST_NAMED = 4


def present(answer: Answer) -> Presentation:
    tables, alone = answer.tables, answer.setup.players == 1
    wins, lead = [] if alone else [WINS], ranged("lead", "Points ahead", "+.1f")
    key, ends = ("lead", ("lead_low", "lead_high")) if alone else ("win_rate", ("low", "high"))
    points = tables["curve"].filter(pl.col("games") > 0)
    start = tables["curve"].filter(games=0)[key].to_list()
    curve = Curves(
        points,
        "games",
        key,
        interval=ends,
        across_axis="Games of self-play",
        axis="Mean score" if alone else "Win rate against balanced",
        format="" if alone else ".0%",
        reference=start[0] if start else None if alone else 1 / answer.setup.players,
        log=points.height > 1,
    )
    line = " The dashed line is " + ("the network that it started from." if start else "an even share.")
    before, after = Column("before", "balanced", ".1f"), Column("after", "expert", ".1f")
    held = [Column("name"), Column("before", "balanced", ".0%"), Column("after", "expert", ".0%")]
    return Presentation(
        "What the expert has learned",
        [_where(answer), _strength(answer), _trend(answer), *_habits(answer)],
        [
            Table(
                "Against others", tables["against"], [Column("name", "Rivals"), *wins, lead, Column("games")]
            ),
            Table("As it learned", tables["curve"], [Column("games"), *wins, lead], detail=True),
            Table("Actions in a game", tables["habits"], [Column("kind"), before, after], detail=True),
            Table("Held at the end", tables["holdings"], held, detail=True),
        ],
        [
            Plot(
                "curve",
                "Strength as it learned",
                curve,
                BANDS + line * bool(start or not alone),
            )
        ],
        [
            "It is measured on games that it never learned from, through every seat. Points ahead are of "
            "the average rival. Actions and holdings are counted with each among its own kind."
        ],
    )


def _where(answer: Answer) -> Finding:
    summary = answer.summary
    earlier = f", after the {summary['earlier_games']:,} of the network that it started from"
    text = f"It learned from {counted(answer.games, 'game')}{earlier * bool(summary['earlier_games'])}."
    own = f"`--strategies {quoted(summary['file'])}`"
    if summary["kept"]:
        return Finding(text, f"Play it with {own}, or with `--strategies expert` on these rules.")
    return Finding(
        text, f"Play it with {own}. That is too few games for `--strategies expert` to take it up."
    )


def _strength(answer: Answer) -> Finding:
    rows, players = answer.tables["against"].to_dicts(), answer.setup.players
    if players == 1:
        each = listing(f"{text_of(row, 'lead', '+.1f')} against {row['name']}" for row in rows)
        text = f"Alone, its score is {each}."
        behind = [row["name"] for row in rows if row["lead_high"] is not None and row["lead_high"] < 0]
    else:
        each = listing(f"{text_of(row, 'win_rate', '.0%')} against {row['name']}" for row in rows)
        text = f"It wins {each}. An even share is {1 / players:.0%}."
        behind = [row["name"] for row in rows if row["high"] is not None and row["high"] < 1 / players]
    if behind:
        return Finding(
            text, f"Let it learn for longer before you trust it over {listing(behind)}.", "warning"
        )
    return Finding(text)


def _trend(answer: Answer) -> Finding:
    trend, earlier = answer.summary["trend"], answer.summary["compared_at"]
    then = f"it was after {earlier:,} games" if earlier else "the network that it started from"
    more = f"Run this again with --games {4 * answer.games} to go on."
    if trend == "level":
        return Finding(f"It has levelled off: it is little or no stronger than {then}.")
    if trend == "rising":
        return Finding(f"It has not levelled off: it is still stronger than {then}.", more)
    return Finding("It is too early to say whether it has levelled off.", more)


def _habits(answer: Answer) -> Iterator[Finding]:
    size = pl.col("change").abs()
    actions = answer.tables["habits"].sort(size / (pl.col("before") + pl.col("after") + 1), descending=True)
    held = answer.tables["holdings"].sort(size, descending=True)
    for word in ("more", "less"):
        if rows := actions.filter(verdict=word).head(MOST_NAMED).to_dicts():
            each = (
                f"{row['kind'].replace('_', ' ')} ({row['after']:.1f} to its {row['before']:.1f})"
                for row in rows
            )
            yield Finding(f"In a game it takes these actions {word} often than balanced: {listing(each)}.")
    for word in ("more", "less"):
        if rows := held.filter(verdict=word).head(MOST_NAMED).to_dicts():
            each = (f"{row['name']} ({row['after']:.0%} to its {row['before']:.0%})" for row in rows)
            yield Finding(f"It ends the game with these {word} often than balanced: {listing(each)}.")
