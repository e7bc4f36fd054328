"""A tuned strategy: how much stronger it is, and what it does differently."""

from typing import Any

import polars as pl

from simcore.asking.answer import Answer
from simcore.questions.adapt.strategy_file import file_name, strategy_toml
from simcore.reporting.charts import Dots, HeatMap
from simcore.reporting.presentation import Column, Finding, Parts, Plot, SideFile, Table, presents
from simcore.reporting.provenance import players_of
from simcore.reporting.text import BARS, BOUNDS, counted, listing, number, text_of

MOST_TOLD = 4
FILE = "The tuned strategy"
NO_FILE = "The strategy has no file, so none was written: use `.with_weights(NAME, **result.tuned_weights)`."


@presents("The strongest style")
def present(answer: Answer) -> Parts:
    tables, solo, turn = answer.tables, answer.setup.players == 1, answer.setup.game.turn_word
    spec, rate = "+.1f" if solo else "+.1%", Column("win_rate", "Win rate", ".1%", BOUNDS)
    lead = Column(
        "lead", "Score" if solo else "Points ahead of the average rival", ".1f", ("lead_low", "lead_high")
    )
    yield _verdict(answer, spec)
    yield from _elsewhere(answer)
    yield from _differences(answer, spec)

    weight, worth = Column("name", "Weight", code=True), Column("worth", "", spec, BOUNDS)
    counts = [
        Column("before", "Was", ".1f"),
        Column("after", "Now", ".1f"),
        Column("change", "", "+.1f", BOUNDS),
    ]
    weights, by_players, by_turn = tables["weights"], tables["by_players"], tables["actions_by_turn"]
    shown = [
        Table("On fresh seeds", tables["strategies"], [Column("name", "Strategy"), *[rate][solo:], lead]),
        Table(
            "The weights that moved",
            weights,
            [weight, Column("before", "Was"), Column("after", "Now"), worth],
        ),
        Table("The tuned strategy against each bundled script", tables["field"], [Column("against"), rate]),
        Table("With other numbers of players", by_players, [Column("players"), rate, Column("verdict")]),
        Table("What those weights mean", weights, [weight, Column("meaning")], detail=True),
        Table("Actions in a game", tables["actions"], [Column("kind"), *counts], detail=True),
        Table(
            f"Actions by {turn}",
            by_turn,
            [Column("kind"), Column("turn", turn.capitalize()), *counts],
            detail=True,
        ),
    ]
    yield from (table for table in shown if table.frame.height)
    axis = "Change in actions a game"
    heat = HeatMap(
        by_turn,
        "kind",
        "turn",
        "change",
        column_axis=turn.capitalize(),
        axis=axis,
        format="+.1f",
        reference=0,
    )
    reading = f"Blue is more than before, brown fewer. Each game's last {turn} is counted only under 'last'."
    yield Plot("actions", "What the tuned strategy does differently", heat, reading)
    if weights.height:
        axis = f"{'Score' if solo else 'Win rate'} lost by putting it back"
        dots = Dots(weights, "name", "worth", axis=axis, format=spec, reference=0)
        yield Plot("weights", "What each weight's move is worth", dots, BARS)
    yield (
        f"optuna tried {counted(answer.summary['trials'], 'set')} of weights, for "
        f"{counted(answer.summary['trial_games'], 'game')} each. Every figure here comes from other seeds. "
        "A weight's worth is what is lost by putting it alone back, so the worths need not add up."
    )
    yield "The search covers only the styles that this strategy's weights can express."
    if answer.summary.get("file"):
        yield SideFile(FILE, answer.summary["file"])
    elif text := strategy_toml(answer):
        yield SideFile(FILE, file_name(answer.setup.game.name, answer.summary["name"]), lambda: text)
    else:
        yield NO_FILE


def _rate(row: dict[str, Any]) -> str:
    return text_of(row, "win_rate", ".1%")


def _verdict(answer: Answer, spec: str) -> Finding:
    summary, field = answer.summary, answer.tables["field"]
    before, after = answer.tables["strategies"].to_dicts()
    gain = text_of(summary, "gain", spec)
    if answer.setup.players == 1:
        showing = f"it scores {after['lead']:.1f}, a change of {gain}"
    else:
        rivals = players_of(answer, 1)
        showing = f"against {rivals} it wins {_rate(after)}, up from {before['win_rate']:.1%}"
    if summary["verdict"] not in ("stronger", "dominant"):
        slight = summary["low"] is not None and summary["low"] > 0
        found = "improved {} too little to matter" if slight else "did not clearly improve {}"
        return Finding(
            f"Tuning {found.format(before['name'])}: on fresh seeds the change is {gain}.",
            "Keep the strategy as it is, or search harder with --trials and --trial-games.",
        )
    hardest = ""
    if field.height:
        worst = field.row(0, named=True)
        hardest = f" Among the scripts it does worst against {worst['against']}, at {worst['win_rate']:.1%}."
    if summary["verdict"] == "stronger":
        return Finding(
            f"Tuning makes {before['name']} stronger: {showing}.{hardest}",
            "Ask the other questions with the tuned file too, and see whether their answers hold.",
        )
    moved = answer.tables["weights"].filter("matters").head(1).to_dicts()
    key = f" Its chief change is to {_move(moved[0])}." if moved else ""
    return Finding(
        f"With {answer.setup.players} players, one style dominates every bundled script. "
        f"It is {before['name']}, tuned: {showing}.{hardest}{key}",
        "To look for a counter, run `adapt` again with the tuned file as the rivals.",
        "warning",
    )


def _elsewhere(answer: Answer) -> Parts:
    worse = answer.tables["by_players"].filter(verdict="weaker").to_dicts()
    told = (f"with {row['players']} players it wins {_rate(row)}" for row in worse)
    sizes = ",".join(str(row["players"]) for row in worse)
    advice = f"For one that plays well there too, add --also-players {sizes}."
    return Finding.naming("The tuned strategy is weaker than before at other tables", told, advice)


def _move(row: dict[str, Any]) -> str:
    meaning = row["meaning"].rstrip(".")
    meaning = f" ({meaning[:1].lower()}{meaning[1:]})" if meaning else ""
    way = "up" if row["after"] > row["before"] else "down"
    return f"`{row['name']}`{meaning}, {way} from {row['before']:g} to {row['after']:g}"


def _differences(answer: Answer, spec: str) -> Parts:
    if answer.summary["verdict"] not in ("stronger", "dominant"):
        return
    turn = answer.setup.game.turn_word
    if moved := answer.tables["weights"].filter("matters").head(MOST_TOLD).to_dicts():
        told = "; ".join(f"{_move(row)}, worth {number(row['worth'], spec)}" for row in moved)
        yield Finding(f"The tuned weights that matter most: {told}.")

    def largest(table: str) -> list[dict[str, Any]]:
        changed = answer.tables[table].filter(pl.col("verdict") != "")
        return changed.sort(-pl.col("change").abs(), maintain_order=True).head(MOST_TOLD).to_dicts()

    def counts(row: dict[str, Any]) -> str:
        return f"{row['verdict']} often ({row['after']:.1f} times, from {row['before']:.1f})"

    if rows := largest("actions"):
        told = listing(f"'{row['kind']}' {counts(row)}" for row in rows)
        yield Finding(f"In a whole game, the tuned strategy chooses {told}.")
    if rows := largest("actions_by_turn"):
        when = [f"the last {turn}" if row["turn"] == "last" else f"{turn} {row['turn']}" for row in rows]
        told = listing(f"'{row['kind']}' in {at} {counts(row)}" for row, at in zip(rows, when, strict=True))
        yield Finding(f"By {turn}, the tuned strategy differs most in choosing {told}.")
