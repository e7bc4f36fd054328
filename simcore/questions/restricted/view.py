"""Restricted play: what a player loses who must do without."""

from functools import partial

import polars as pl

from simcore.asking.answer import Answer
from simcore.reporting.charts import Dots
from simcore.reporting.presentation import Column, Finding, Parts, Plot, Table, presents
from simcore.reporting.text import BARS, number, text_of


@presents("Doing without")
def present(answer: Answer) -> Parts:
    frame, solo = answer.tables["restrictions"], answer.setup.players == 1
    effect, spec = ("lead_effect", "+.1f") if solo else ("effect", "+.1%")
    bounds = ("lead_effect_low", "lead_effect_high") if solo else ("low", "high")
    change = Column(effect, "Change in score" if solo else "Change in win rate", spec, bounds)
    shown = [change] if solo else [Column("win_rate", "Win rate", ".1%"), change]
    frame = frame.with_columns(
        told=pl.Series(
            [f"{row['name']} {number(row[effect], spec)}" for row in frame.to_dicts()], dtype=pl.String
        )
    )
    cards, actions = (frame.filter(pl.col("sort") == sort) for sort in ("card", "action"))
    counts = [Column("taken", "Usually taken", ".1f"), Column("forced", "Still forced", ".1f")]
    for name, part, more in (("cards", cards, []), ("actions", actions, counts)):
        if part.height:
            columns = [Column("name", "Without"), *shown, *more, Column("verdict")]
            yield Table(f"Barred {name}", part, columns)
            axis = f"{change.label} without it"
            dots = Dots(part, "name", effect, axis=axis, format=spec, reference=0)
            reading = f"{BARS} The further left, the more the player needs it."
            yield Plot(name, f"Doing without: {name}", dots, reading)
    player, free = answer.summary["strategy"], answer.summary["unrestricted"]
    findings = list(_findings(player, "score" if solo else "win rate", cards, actions))
    yield from findings or [
        Finding(f"No restriction made a difference that matters to {player}.", "", "good")
    ]
    rate = "" if solo else f", where it wins {text_of(free, 'win_rate', '.1%')}"
    yield from [
        f"One {player} is restricted; its rivals are not. Each game is paired with the "
        f"unrestricted one on the same seed and seat{rate}. {answer.setup.game.barring}",
        "A barred kind of action is left off the player's list, unless nothing else is legal: then it is "
        "forced, and the player chooses among those as usual. The counts are for each game.",
        "The strategy is not told of the restriction, so a person who planned round it would lose less.",
    ]


def _findings(player: str, unit: str, cards: pl.DataFrame, actions: pl.DataFrame) -> Parts:
    both, say = pl.concat([cards, actions]), partial(Finding.naming, most=5)
    text = f"{player} can't do without these cards, each of which carries over half its {unit}"
    yield from say(text, cards.filter(verdict="essential")["told"], "", "warning")
    text = f"{player} does better when it may not use these. The change in its {unit}"
    advice = "Each is a trap, or this strategy misuses it. Ask again with a stronger one before changing it."
    harmful = both.sort("effect", "lead_effect", descending=True).filter(verdict="harmful")
    yield from say(text, harmful["told"], advice, "warning")
    missed = f"that {player} misses most, by the change in its {unit}"
    yield from say(f"The cards {missed}", cards.filter(verdict="useful")["told"])
    needed = actions.filter(pl.col("verdict").is_in(["essential", "useful"]))
    yield from say(f"The actions {missed}", needed["told"])
    text = f"Barring these cards changed no game, so {player} makes no use of them"
    advice = "See whether a stronger strategy does."
    yield from say(text, cards.filter(verdict="unused")["name"], advice)
    text = f"These can't be given up, as {player} takes them only when it must"
    yield from say(text, actions.filter(verdict="forced")["name"])
    advice = "Play more games, naming them with --without."
    yield from say("Too close to call", both.filter(verdict="unsure")["name"], advice)
