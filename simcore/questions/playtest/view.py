import polars as pl

from simcore.asking.answer import Answer
from simcore.reporting.charts import Dots
from simcore.reporting.presentation import Column, Finding, Parts, Plot, Table, presents
from simcore.reporting.text import BOUNDS, counted, listing

TITLES = {"score": "Mean score", "margin": "Winning margin", "cards_held": "Different cards held"}
MOST_DRAWN = 15  # cards


@presents("Playtests beside the simulation")
def present(answer: Answer) -> Parts:
    summary, measures = answer.summary, answer.tables["measures"]
    games = counted(summary["playtests"], "game")
    yield _scores(answer, games)
    yield from _cards(answer)
    yield _limits(answer, games)
    yield from Finding.naming("These columns were not read", summary["unread_columns"])

    bars = f"Each bar is where the mean of {games} usually falls for that level."
    scores = measures.filter(measure="score")
    dots = Dots(scores, "level", "simulated", axis="Mean score", format=".1f", reference=summary["score"])
    yield Plot("scores", "Scores", dots, f"{bars} The dashed line is your players.")
    named = measures.with_columns(pl.col("measure").replace(TITLES))
    named = named.sort(pl.col("measure").cast(pl.Enum(list(TITLES.values()))), maintain_order=True)
    yield Table("Your players and each level", named, [Column("measure"), *_columns(".1f")])
    if level := summary["nearest_in_cards"]:
        cards = answer.tables["cards"]
        own = cards.filter(level=level).sort(-(pl.col("people") - pl.col("simulated")).abs(), "name")
        beside = ("people", "your players")
        dots = Dots(
            own.head(MOST_DRAWN),
            "name",
            "simulated",
            axis="Share who end with it",
            format=".0%",
            beside=beside,
        )
        caption = f"Bars show where so few games of {level} usually fall. A card may lie outside by luck."
        yield Plot("cards", "The cards that differ most", dots, caption)
        yield Table("Who ends with each card", cards, [Column("name", "Card"), *_columns(".0%")], detail=True)
    yield (
        "Each level plays itself, with as many players as each of your games had. A figure fits when 19 in "
        "20 sheets of that level, as short as yours, have room for it. Games by the same few people are "
        "alike, so they show less than this says about players at large."
    )


def _columns(spec: str) -> list[Column]:
    return [
        Column("level"),
        Column("people", "Your players", spec),
        Column("simulated", "That level", spec, BOUNDS),
        Column("reading", "Yours"),
    ]


def _scores(answer: Answer, games: str) -> Finding:
    levels, summary = answer.tables["levels"], answer.summary
    nearest = levels.row(by_predicate=pl.col("name") == summary["nearest"], named=True)
    text = (
        f"Your players scored {summary['score']:.1f} on average. The nearest level is {nearest['name']}, "
        f"with {nearest['score']:.1f}."
    )
    fitting = levels.filter("score_fits")["name"].to_list()
    if len(fitting) > 1:
        return Finding(
            f"{text} But with {games}, {listing(fitting)} can't be told apart.", "Note more games."
        )
    if fitting:
        return Finding(
            f"{text} Only {fitting[0]} scores as they do.",
            f"Trust the figures of `--strategies {fitting[0]}` most.",
        )
    gaps = levels["score_gap"]
    if (gaps > 0).any() and (gaps < 0).any():
        return Finding(
            f"{text} They lie between the levels, and fit none.", "Trust what the levels agree on."
        )
    return Finding(
        f"{text} They score {'more' if gaps[0] > 0 else 'less'} than every level, and luck can't explain it.",
        "Check that the table and the simulation play by the same rules and cards.",
        "warning",
    )


def _cards(answer: Answer) -> Parts:
    level = answer.summary["nearest_in_cards"]
    if level is None:
        if answer.setup.game.items(answer.setup.rules):
            yield Finding(
                "No game lists every player's cards, so only the scores are compared.",
                "Add a column `cards`, with none for a player who held none.",
            )
        return
    fitting = answer.tables["levels"].filter("cards_fit")["name"].to_list()
    fit = (
        f"They could have come from {' or '.join(fitting)}." if fitting else "No level ends with such cards."
    )
    games = counted(answer.summary["playtests_with_cards"], "game")
    yield Finding(f"The cards that they held in {games} are nearest to those of {level}. {fit}")
    for reading, word in (("above", "more"), ("below", "less")):
        rows = answer.tables["cards"].filter(level=level, reading=reading).iter_rows(named=True)
        said = (f"{row['name']} ({row['people']:.0%} against {row['simulated']:.0%})" for row in rows)
        yield from Finding.naming(f"They hold these {word} often than {level} does", said)


def _limits(answer: Answer, games: str) -> Finding:
    reach = ((pl.col("high") - pl.col("low")) / 2).max()
    points = (
        answer.tables["measures"]
        .filter(measure="score", level=answer.summary["nearest"])
        .select(reach)
        .item()
    )
    text = f"What {games} can't show: luck alone moves the mean score by up to {points:.1f}"
    if (
        share := answer.tables["cards"]
        .filter(level=answer.summary["nearest_in_cards"] or "")
        .select(reach)
        .item()
    ):
        text += f", and the share who hold a card by up to {100 * share:.0f} percentage points"
    return Finding(f"{text}. Smaller differences go unseen.", "Four times the games would halve that.")
