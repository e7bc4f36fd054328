"""Restricted play: what a player loses who must do without."""

import polars as pl

from simcore.asking.answer import Answer
from simcore.reporting.charts import Dots
from simcore.reporting.presentation import Column, Finding, Plot, Presentation, Table
from simcore.reporting.text import listing, text_of


def present(answer: Answer) -> Presentation:
    frame, solo = answer.tables["restrictions"], answer.setup.players == 1
    effect, spec = ("lead_effect", "+.1f") if solo else ("effect", "+.1%")
    bounds = ("lead_effect_low", "lead_effect_high") if solo else ("low", "high")
    change = Column(effect, "Change in score" if solo else "Change in win rate", spec, bounds)
    shown = [change] if solo else [Column("win_rate", "Win rate", ".1%"), change]
    frame = frame.with_columns(
        told=pl.Series([f"{row['name']} {change.text(row)}" for row in frame.to_dicts()], dtype=pl.String)
    )
    cards, actions = (frame.filter(pl.col("sort") == sort) for sort in ("card", "action"))
    tables, plots = [], []
    counts = [Column("taken", "Usually taken", ".1f"), Column("forced", "Still forced", ".1f")]
    for name, part, more in (("cards", cards, []), ("actions", actions, counts)):
        if part.height:
            columns = [Column("name", "Without"), *shown, *more, Column("verdict")]
            tables.append(Table(f"Barred {name}", part, columns))
            axis = f"{change.label} without it"
            dots = Dots(part, "name", effect, interval=bounds, axis=axis, format=spec, reference=0)
            reading = "Bars are 95% intervals. The further left, the more the player needs it."
            plots.append(Plot(name, f"Doing without: {name}", dots, reading))
    return Presentation("Doing without", _findings(answer, cards, actions), tables, plots, _notes(answer))


def _findings(answer: Answer, cards: pl.DataFrame, actions: pl.DataFrame) -> list[Finding]:
    player, unit = answer.summary["strategy"], "score" if answer.setup.players == 1 else "win rate"

    def judged(frame: pl.DataFrame, *verdicts: str, key: str = "told") -> str:
        return listing(frame.filter(pl.col("verdict").is_in(verdicts))[key], most=5)

    both, findings = pl.concat([cards, actions]), []
    if names := judged(cards, "essential"):
        text = f"{player} can't do without these cards, each of which carries over half its {unit}: {names}."
        findings.append(Finding(text, "Weaken each, or add other cards that do its job.", "problem"))
    if names := judged(both.sort("effect", "lead_effect", descending=True), "harmful"):
        text = f"{player} does better when it may not use these. The change in its {unit}: {names}."
        advice = (
            "Each is a trap, or this strategy misuses it. Ask again with a stronger one before changing it."
        )
        findings.append(Finding(text, advice, "warning"))
    if names := judged(cards, "useful"):
        findings.append(
            Finding(f"The cards that {player} misses most, by the change in its {unit}: {names}.")
        )
    if names := judged(actions, "essential", "useful"):
        findings.append(
            Finding(f"The actions that {player} misses most, by the change in its {unit}: {names}.")
        )
    if names := judged(cards, "unused", key="name"):
        text = f"Barring these cards changed no game, so {player} makes no use of them: {names}."
        findings.append(
            Finding(text, "See whether a stronger strategy does; if not, make them more tempting.")
        )
    if names := judged(actions, "forced", key="name"):
        findings.append(
            Finding(f"These can't be given up, as {player} takes them only when it must: {names}.")
        )
    if names := judged(both, "unsure", key="name"):
        findings.append(
            Finding(f"Too close to call: {names}.", "Play more games, naming them with --without.")
        )
    return findings or [Finding(f"No restriction made a difference that matters to {player}.", "", "good")]


def _notes(answer: Answer) -> list[str]:
    free = answer.summary["unrestricted"]
    rate = f", where it wins {text_of(free, 'win_rate', '.1%')}"
    return [
        f"One {answer.summary['strategy']} is restricted; its rivals are not. Each game is paired with the "
        f"unrestricted one on the same seed and seat{rate if answer.setup.players > 1 else ''}. "
        + answer.setup.game.barring,
        "A barred kind of action is left off the player's list, unless nothing else is legal: then it is "
        "forced, and the player chooses among those as usual. The counts are for each game.",
        "The strategy is not told of the restriction, so a person who planned round it would lose less.",
    ]
