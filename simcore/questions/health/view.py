"""A game's health."""

from typing import Any

import polars as pl

from simcore.asking.answer import Answer
from simcore.questions.health.estimates import ALL_LUCK, OWN_LUCK, STAGES
from simcore.reporting.charts import Curves, Dots
from simcore.reporting.limit_words import KEPT
from simcore.reporting.measure_words import capital, heading, spec_of, unit_of
from simcore.reporting.presentation import Column, Finding, Parts, Plot, Table, presents, ranged
from simcore.reporting.provenance import ask_experts
from simcore.reporting.text import BARS, BOUNDS, listing, number, text_of
from simcore.stats.verdicts import FEWEST_GAMES

# What to say of a measure whose whole interval is above its bound.
CONCERNS = {
    "seat_advantage": (0.02, "The best seat wins more than an even share of games, by {}."),
    "halfway_leader_wins": (0.85, "The leader runs away: whoever is ahead at halfway wins {} of games."),
    "ties": (0.10, "The best scores are level in {} of games."),
    "wiped_out": (0.10, "{} of players lose all that they have alive at some point."),
}
Rows = dict[str, dict[str, Any]]


@presents("Game health")
def present(answer: Answer) -> Parts:
    game, luck = answer.setup.game, answer.tables["luck"]
    rows = {row["name"]: row for row in answer.tables["measures"].iter_rows(named=True)}
    yield from _findings(answer, rows)
    yield _luck_finding(answer)
    labelled = [(capital(heading(game, name)), spec_of(name), unit_of(spec_of(name))) for name in rows]
    measures = answer.tables["measures"].hstack(
        pl.DataFrame(labelled, ["measure", "spec", "unit"], orient="row")
    )
    columns = [Column("measure"), Column("value", "", "", BOUNDS, "spec"), Column("unit"), Column("games")]
    luck_columns = [
        Column("source", "Redrawn"),
        Column("winner_changes", "Winner changes", ".1%", BOUNDS),
        ranged("explains", "Explains alone", ".1%"),
        Column("score_changes", "A score moves by", ".1f"),
    ]
    if answer.setup.players == 1:
        luck_columns = [luck_columns[0], luck_columns[-1]]
    yield Table("Health", measures, columns)
    yield Table("Luck by source", luck, luck_columns)
    yield from _plots(answer, rows)
    yield from [
        f"The leader has the best score after a {game.turn_word}. The leader's and the last player's "
        "win rates count the games in which one player held that place alone. A runaway winner led alone "
        "from halfway to the end.",
        f"For luck, {answer.summary['luck_games']:,} games are played again by the same players in the same "
        "seats, with one source drawn afresh. 'Winner changes' is how often someone else then wins; these "
        "overlap, and do not add up. 'Explains alone' is how much of the result that source decides by "
        f"itself. '{OWN_LUCK}' is the strategies' own random choices. Equal players "
        "leave little but luck to decide: name different strategies to see how far skill counts.",
    ]


def _findings(answer: Answer, rows: Rows) -> Parts:
    def said(name: str) -> str:
        return text_of(rows[name], "value", spec_of(name))

    def typical(table: str) -> str:
        frame = answer.tables[table]
        values, reached = frame[:, 0], frame["share"].cum_sum()
        low, high = (values.filter(reached >= share - 1e-9)[0] for share in (0.05, 0.95))
        return f"always {low:,}" if len(values) == 1 else f"{low:,} to {high:,} in nine games of ten"

    turn = answer.setup.game.turn_word
    for name, (bound, text) in CONCERNS.items():
        if name in rows and rows[name]["games"] >= FEWEST_GAMES and (rows[name]["low"] or 0) > bound:
            advice = ask_experts(answer) if name == "seat_advantage" else ""
            yield Finding(text.format(said(name)), advice, "warning", topic=name)
    text = f"A game lasts {rows['mean_turns']['value']:.1f} {turn}s on average ({typical('lengths')})."
    if answer.setup.players == 1:
        yield Finding(text, topic=KEPT)
        return
    yield Finding(
        f"{text} The winning margin is {rows['margin']['value']:.1f} ({typical('margins')}).", topic=KEPT
    )
    text = f"The leader changes {rows['lead_changes']['value']:.1f} times a game."
    halfway = rows["halfway_leader_wins"]
    if None not in (halfway["value"], rows["comebacks"]["value"]):
        text += (
            f" The leader at halfway wins {said('halfway_leader_wins')}, and the player who is last then "
            f"comes back to win {said('comebacks')}."
        )
    still_open = halfway["games"] >= FEWEST_GAMES and halfway["high"] < CONCERNS["halfway_leader_wins"][0]
    yield Finding(text, "", "good" if still_open else "note")


def _luck_finding(answer: Answer) -> Finding:
    *sources, everything = answer.tables["luck"].to_dicts()
    if not everything["score_changes"] and not everything["winner_changes"]:
        return Finding("Luck played no part: every game ended just as before when all its luck was redrawn.")
    solo = answer.setup.players == 1
    key, spec = ("score_changes", ".1f") if solo else ("winner_changes", ".1%")
    live = sorted((row for row in sources if row[key]), key=lambda row: -row[key])
    each = listing(f"{row['source']} {number(row[key], spec)}" for row in live) if live else "never"
    if solo:
        return Finding(
            f"Other luck moves the score by {everything[key]:.1f} on average. One source alone: {each}."
        )
    text = f"With all luck redrawn, the winner changes in {everything[key]:.1%} of games. "
    text += f"With one source redrawn: {each}."
    if everything["explains"] is not None:
        share = text_of(everything, "explains", ".0%")
        if len(set(answer.setup.strategy_names)) == 1:
            text += f" Between equal players, luck accounts for {share} of who wins, and seats for the rest."
            return Finding(text, "To weigh luck against skill, name a stronger and a weaker strategy.")
        text += f" Luck accounts for {share} of who wins, and seats and strategies for the rest."
    return Finding(text)


def _plots(answer: Answer, rows: Rows) -> Parts:
    tables, turn = answer.tables, answer.setup.game.turn_word
    luck = tables["luck"].with_columns(pl.col("source").replace(ALL_LUCK, "all together"))
    shared: Any = {"interval": None, "axis": "Share of games", "format": ".0%", "reference": 0}
    if answer.setup.players == 1:
        dots = Dots(luck, "source", "score_changes", axis="Points that the score moves by")
        yield Plot("luck", "Luck by source", dots, "With one source of luck redrawn.")
    else:
        even = 1 / answer.setup.players
        dots = Dots(
            luck, "source", "winner_changes", axis="Games whose winner changes", format=".0%", reference=0
        )
        yield Plot("luck", "Luck by source", dots, f"With that luck redrawn. {BARS}")
        stages = pl.DataFrame(
            [{**rows[f"{name}_leader_wins"], "stage": f"{at:.0%}"} for name, at in STAGES.items()]
        )
        curve = Curves(
            stages, "stage", "value", across_axis="How far through the game", axis="The leader's win rate",
            format=".0%", reference=even,
        )  # fmt: skip
        yield Plot("leaders", "Does the leader win?", curve, "The dashed line is an even share.")
        curve = Curves(_banded(tables["margins"]), "margin", "share", across_axis="Winning margin", **shared)
        yield Plot("margins", "Winning margins", curve, "The best score less the second best.")
    if tables["lengths"].height > 1:
        curve = Curves(
            _banded(tables["lengths"]), "turns", "share", across_axis=f"{capital(turn)}s", **shared
        )
        yield Plot("lengths", "Length of a game", curve)


def _banded(counts: pl.DataFrame, most: int = 60) -> pl.DataFrame:
    """In at most so many bands of equal width, the empty ones too."""
    key, values = counts.columns[0], counts[:, 0].to_list()
    width = (values[-1] - values[0]) // most + 1
    shares = dict.fromkeys(range(values[0], values[-1] + 1, width), 0.0)
    for value, share in zip(values, counts["share"], strict=True):
        shares[value - (value - values[0]) % width] += share
    return pl.DataFrame({key: list(shares), "share": list(shares.values())})
