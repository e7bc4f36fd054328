"""Games that reach a limit show the limit, not the game. So verdicts that rest on them are withheld."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import Any

import polars as pl

from simcore.asking.answer import Answer, AtLimit
from simcore.asking.versions import spelled
from simcore.games.contract import RuleSet
from simcore.inputs.rules import differences
from simcore.runs.limits import Ledger, Reached, is_broken, ledger
from simcore.stats.verdicts import WITHHELD

NOT_FROM_GAMES = ("", "unmodelled", "fixed")


def with_limits(answer: Answer, played: Ledger) -> Answer:
    """The answer as users get it. Rows about other rules are each question's own affair."""
    found = tuple(_at_limit(answer.setup.rules, played))
    if answer.advice:  # the other rules were only tried
        shown = {(), *(_changes(answer.setup.rules, rules) for rules in answer.versions)}
        found = tuple(each for each in found if each.changes in shown)
    if not answer.options.judges:
        found = tuple(replace(each, withheld=False) for each in found)
    answer = replace(answer, at_limit=found)
    if not answer.withheld:
        return answer
    keys = {"verdict", "warnings", *answer.options.judgements}
    return replace(
        answer,
        tables={
            name: table.clear() if name in keys else withheld(table, keys)
            for name, table in answer.tables.items()
        },
        summary={key: _blank(value) if key in keys else value for key, value in answer.summary.items()},
        figures=tuple(
            each if each.verdict in NOT_FROM_GAMES else replace(each, verdict=WITHHELD)
            for each in answer.figures
        ),
    )


def are_broken(rules: RuleSet) -> bool:
    """By the games that the question has played so far."""
    return any(each.withheld and not each.changes for each in _at_limit(rules, ledger()))


def withheld(table: pl.DataFrame, keys: Collection[str] = ("verdict",)) -> pl.DataFrame:
    def blank(key: str, kind: Any) -> pl.Expr:
        if kind == pl.String:
            return pl.when(pl.col(key).is_in(NOT_FROM_GAMES)).then(key).otherwise(pl.lit(WITHHELD))
        return pl.col(key).list.head(0) if isinstance(kind, pl.List) else pl.lit(None, kind)

    return table.with_columns(
        blank(key, kind).alias(key) for key, kind in table.schema.items() if key in keys
    )


def _blank(value: Any) -> Any:
    return WITHHELD if isinstance(value, str) else [] if isinstance(value, list) else None


def _at_limit(own: RuleSet, played: Ledger) -> Iterator[AtLimit]:
    """For each rule set and lineup that had any such game, the worst first."""
    if not any(reached.capped for _, reached in played.values()):
        return
    groups: dict[tuple[tuple[str, ...], tuple[str, ...]], tuple[RuleSet, Reached]] = {}
    for plan, reached in played.values():
        key = _changes(own, plan.rules), tuple(entrant.name for entrant in plan.lineup)
        groups[key] = plan.rules, reached.plus(groups[key][1] if key in groups else Reached())
    found = [
        AtLimit(
            *key, (limit := rules.game.limit(rules)).name, limit.advice, *reached, is_broken(rules, reached)
        )
        for key, (rules, reached) in groups.items()
        if reached.capped and not rules.game.limit(rules).is_rule
    ]
    yield from sorted(found, key=lambda each: -each.share)


def _changes(own: RuleSet, rules: RuleSet) -> tuple[str, ...]:
    return tuple(
        each.key if isinstance(each.new, dict) else f"{each.key}={spelled(each.new)}"
        for each in (() if rules is own else differences(own, rules))
    )
