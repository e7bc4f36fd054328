"""A tuned table as changes: each fault, the cells that mend it, and its figure before and after."""

from collections.abc import Iterator, Sequence
from typing import Any

import polars as pl

from simcore.asking.advice import Advice, Cell, Change
from simcore.asking.setup import Setup
from simcore.questions.costs.measure import cost_error
from simcore.questions.costs.verdicts import first_pick_limit
from simcore.questions.tune.mends import Mend
from simcore.reporting.verdict_words import WORDS
from simcore.stats.estimate import Estimate

Card = dict[str, Any]  # a row of a table of costs
LATER = " once the other changes are made"


def advice_of(
    given: Setup,
    before: pl.DataFrame,
    after: pl.DataFrame,
    mends: Sequence[Mend],
) -> Advice:
    picks = after.filter(pl.col("first_picks") > 0).sort("first_pick_win_rate").to_dicts()
    changes: list[Change] = []
    moved: list[Change] = []
    for old, new in zip(before.to_dicts(), after.to_dicts(), strict=True):
        own = [each for each in mends if each.name == old["name"] and each.column]
        changes += _changes(given, old, new, own, picks[-1] if picks else new)
        changes += _left(old, new, {each.problem for each in mends if each.name == old["name"]})
        was, now = cost_error(old), cost_error(new)
        if (
            old["cost"] == new["cost"]
            and not own
            and new["verdict"] in ("cheap", "dear")
            and was.is_apart(now)
        ):
            moved.append(Change(old["name"], f"now {WORDS[new['verdict']]}", "cost_error", (), was, now))
    changes.sort(key=lambda change: -_gravity(change, given.players))
    return Advice(tuple(changes), tuple(moved))


def _changes(given: Setup, old: Card, new: Card, mends: Sequence[Mend], best_pick: Card) -> Iterator[Change]:
    name, table = old["name"], given.market.table
    pick = WORDS["first_pick"] + LATER * (
        (old["first_pick_win_rate"] or 0) <= first_pick_limit(given.players)
    )

    def cell(column: Any, label: str, was: int | None, now: int | None) -> Cell:
        return Cell(f"{table}.{name}.{column}", name, label or column.replace("_", " "), was, now)

    price = (cell("cost", "", old["cost"], new["cost"]),) * (old["cost"] != new["cost"])
    for mend in mends:
        cells = (cell(mend.column, mend.label, mend.old, mend.new),)
        if mend.problem == "dead":  # its new cost is for the new card
            yield Change(
                name, WORDS["dead"], "card_value", cells + price, _of(old, "value"), _of(new, "value")
            )
            price = ()
        elif new["first_picks"]:
            yield Change(name, pick, "first_pick_win_rate", cells, _pick(old), _pick(new))
        else:
            yield Change(name, pick, "best_pick_win_rate", cells, _pick(old), _pick(best_pick))
    if price:
        # The table's verdict is the only one: a card that it passes moves only because the others do.
        way = "cheap" if new["cost"] > old["cost"] else "dear"
        is_fault = old["verdict"] in (way, "dead", "unpriceable")
        why = WORDS[old["verdict"]] if is_fault else "repriced to suit the other changes"
        yield Change(name, why, "cost_error", price, cost_error(old), cost_error(new))


def _left(old: Card, new: Card, tried: set[str]) -> Iterator[Change]:
    """The faults that the tuned table still has, though mends were tried."""
    if new["verdict"] == "dead" and "dead" in tried:
        yield Change(new["name"], WORDS["dead"], "card_value", (), _of(old, "value"), _of(new, "value"))
    if "first_pick" in new["warnings"] and "first_pick" in tried:
        yield Change(new["name"], WORDS["first_pick"], "first_pick_win_rate", (), _pick(old), _pick(new))


def _of(card: Card, key: str) -> Estimate:
    return Estimate(card[key], None, card[f"{key}_low"], card[f"{key}_high"], card["games"])


def _pick(card: Card) -> Estimate:
    return _of(card, "first_pick_win_rate")


def _gravity(change: Change, players: int) -> float:
    """In points. A free pick that wins 10% more of its games counts as a cost that is 3 points off."""
    value = change.before.value or 0
    if change.measure == "cost_error":
        return abs(value)
    if change.measure == "card_value":
        return 2
    return 30 * (value - 1 / players) if value > first_pick_limit(players) else 0
