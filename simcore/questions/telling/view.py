from functools import partial
from typing import Any

import polars as pl

from simcore.questions.replay.measure import Watched
from simcore.questions.replay.page import page, replay_command
from simcore.reporting.presentation import Column, Finding, Parts, SidePage, Table, presents
from simcore.reporting.text import counted, listing
from simcore.runs.playthrough import Playthrough

LABELS = {
    "blowout": "The biggest blowout",
    "closest": "The closest game",
    "highest": "The highest score",
    "lowest": "The lowest score",
    "longest": "The longest game",
    "typical": "A typical game",
    "decided": "Decided by {card}",
    "barred": "The same game without {card}",
}


def labels(answer: Watched) -> dict[str, str]:
    return {kind: LABELS[kind].format(card=answer.summary["card"]) for kind in answer.playthroughs}


def page_of(answer: Watched, kind: str, back: str = "") -> str:
    game = answer.playthroughs[kind]
    return page(game, replay_command(answer, game), answer.summary["notices"], labels(answer)[kind], back)


def with_commands(answer: Watched) -> pl.DataFrame:
    commands = [replay_command(answer, game) for game in answer.playthroughs.values()]
    pages = [f"{kind}.html" for kind in answer.playthroughs]
    return answer.tables["picks"].with_columns(command=pl.Series(commands), page=pl.Series(pages))


@presents("Games to watch")
def present(answer: Watched) -> Parts:
    named, word = labels(answer), answer.setup.game.turn_word
    picks = with_commands(answer).with_columns(label=pl.Series(list(named.values())))
    yield from (Finding(notice, severity="warning") for notice in answer.summary["notices"])
    if answer.summary["searched"]:
        yield _card_finding(answer)
    for row in picks.to_dicts():
        yield SidePage(row["label"], row["page"], partial(page_of, answer, row["kind"]))
        if row["card"] is None:
            yield Finding(f"{row['label']} is game {row['index']}: {_story(answer, row)}.")
    columns = [
        Column("label", "Game"),
        Column("index", format="d"),
        Column("scores", "Scores by seat", "d"),
        Column("turns", f"{word.capitalize()}s"),
        Column("decisions"),
    ]
    yield Table("The games", picks, columns)
    yield Table("To replay them", picks, [columns[0], Column("command", code=True)])
    yield f"The typical game is nearest to the medians of the top score, the margin, {word}s and decisions."
    yield "These are single games, picked to be watched. None of them says how often such a thing happens."


def _story(answer: Watched, row: dict[str, Any]) -> str:
    game, medians = answer.playthroughs[row["kind"]], answer.summary["medians"]
    word = answer.setup.game.turn_word
    if row["kind"] == "longest" and answer.summary["fixed_turns"]:
        decisions = f"{counted(row['decisions'], 'decision')}, where the median is {medians['decisions']:,}"
        return f"{decisions} (every game has {counted(row['turns'], word)})"
    if row["kind"] == "longest":
        return f"{counted(row['turns'], word)}, where the median is {medians['turns']:,}"
    if row["margin"] is None:
        return f"{counted(row['scores'][0], 'point')}, where the median is {medians['top']:,}"
    usual = f", where the median margin is {medians['margin']:,}" if row["kind"] == "blowout" else ""
    return _result(game) + usual


def _result(game: Playthrough) -> str:
    best, second = sorted(game.scores or (), reverse=True)[:2]
    winners = listing(f"{game.names[seat]} ({game.strategies[seat]})" for seat in game.winners)
    if len(game.winners) > 1:
        return f"{winners} share the win with {best:,}"
    if best == second:
        return f"{winners} wins a tie at {best:,}"
    return f"{winners} wins by {best - second:,}, {best:,} to {second:,}"


def _card_finding(answer: Watched) -> Finding:
    card, searched = answer.summary["card"], counted(answer.summary["searched"], "game")
    if "barred" not in answer.playthroughs:
        text = f"No game was found that {card or 'one card'} decided, in a search of the first {searched}."
        return Finding(text, "Try more games, or strategies that play it more often.")
    played, barred = answer.playthroughs["decided"], answer.playthroughs["barred"]
    assert barred.bar
    step, winner = played.used[barred.bar.seat, barred.bar.item], played.names[barred.bar.seat]
    text = (
        f"{card} decided game {played.index}: {_result(played)}, with it in play from step {step}. "
        f"On the same luck, with {card} barred to {winner}, {_result(barred)}."
    )
    advice = (
        "Watch the two side by side. One change shifts all later play, so this is an example, not a measure."
    )
    if "card" not in answer.options.flags():
        advice += f" Of the cards that winners ended with, its ban turned the most of the first {searched}."
    return Finding(text, advice)
