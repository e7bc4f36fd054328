"""What a table of events says of each."""

from collections.abc import Iterable, Mapping
from typing import Any

import polars as pl

from simcore.asking.answer import Answer
from simcore.reporting.profiles import Appraisal, Profile, Worth, round_chart
from simcore.stats.tables import bounded

AXIS = "Change in each player's final score"


def appraise(answer: Answer, events: pl.DataFrame) -> Appraisal:
    word = answer.setup.game.turn_word
    profiles = [profile(row, row["by_round"], ("round", "draws"), word) for row in largest_first(events)]
    return Appraisal(answer.setup.events.table, profiles)


def largest_first(events: pl.DataFrame) -> list[dict[str, Any]]:
    size = pl.col("score_effect").abs()
    return events.sort(size, descending=True, nulls_last=True, maintain_order=True).to_dicts()


def profile(
    row: Mapping[str, Any],
    rounds: Iterable[Mapping[str, Any]] = (),
    keys: tuple[str, str] = ("", ""),
    word: str = "",
) -> Profile:
    """`keys` are the columns of the round and of its count of tests."""
    turned = row["winner_changes"]
    return Profile(
        row["name"],
        Worth(AXIS, "+.1f", bounded(row, "score_effect")),
        row["verdict"],
        facts=[("Changes the winner in", f"{turned:.0%} of games")] if turned else [],
        by_round=round_chart(rounds, (keys[0], "score_effect", keys[1]), word, AXIS),
        text=f"One {word} with {row['meaning']}." if "meaning" in row else "",
    )
