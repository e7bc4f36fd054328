"""A study played twice: with the rules as they are, and as they were at a git commit."""

from collections.abc import Callable, Iterator
from contextlib import chdir
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import polars as pl

from simcore.asking.answer import Figure
from simcore.errors import InputError
from simcore.files import path_of, temporary_folder
from simcore.games.contract import RuleSet
from simcore.inputs.rules import (
    Difference,
    change_rules,
    differences,
    load_rules,
    rules_from_json,
    rules_to_json,
    value_of,
)
from simcore.questions import registry, suited
from simcore.reporting.verdict_words import tone_of
from simcore.runs.pace import steps
from simcore.stats.tables import intervals, table_of
from simcore.stats.verdicts import WITHHELD
from simcore.study.checks import Outcome
from simcore.study.commits import unpack
from simcore.study.history_changes import distance
from simcore.study.plan import Part, ReportPlan
from simcore.study.report import StudyAnswer, report

VALUING = ("costs", "traits", "advice", "events", "plants")
SHOWN = ("fair_cost", "trait_effect", "score_effect", "plant_effect")
APART = 3  # standard errors by which a card that wasn't edited must move for its new verdict to count


@dataclass(frozen=True)
class Reviewed:
    commit: str
    edits: dict[str, list[Difference]]  # by game
    before: StudyAnswer
    after: StudyAnswer

    @cached_property
    def cards(self) -> pl.DataFrame:
        """The edited cards, and those whose verdict flipped. The experts' figure comes first."""
        rows: dict[tuple[str, str, str], tuple[Any, ...]] = {}
        for part, answer in sorted(self.after.played, key=lambda each: not each[0].setup.all_experts):
            earlier, game = self.before.answers[part.key], part.section.game
            sides = [
                {each.subject: each for each in side.figures if each.measure in SHOWN}
                for side in (earlier, answer)
            ]
            was, now = (
                {each.subject: each.verdict for each in side.figures if each.verdict}
                for side in (earlier, answer)
            )
            for name, either in (sides[0] | sides[1]).items():
                old, new = (side.get(name, Figure("", name, None, None, None)) for side in sides)
                edited = any(f".{name}." in f"{each.key}." for each in self.edits[game])
                apart, words = distance(old, earlier.games, new, answer.games), (was.get(name), now.get(name))
                flipped = words[0] != words[1] and "wrong" in (tone_of(each or "") for each in words)
                flipped &= WITHHELD not in words
                flipped &= edited or (apart or 0) > APART
                figures = (old.value, old.low, old.high, new.value, new.low, new.high)
                rows.setdefault(
                    (game, either.measure, name),
                    (game, name, either.measure, *figures, *words, edited, flipped),
                )
        schema = {"game": str, "name": str, "measure": str, **intervals("before", "after")}
        table = table_of(rows.values(), **schema, verdict_before=str, verdict=str, edited=bool, flipped=bool)
        return table.filter(pl.col("edited") | pl.col("flipped"))

    @property
    def withheld(self) -> bool:
        return any(answer.withheld for side in (self.before, self.after) for _, answer in side.played)

    @property
    def newly_failed(self) -> Iterator[Outcome]:
        """Each with only the figures that did not fail before."""
        for was, now in zip(self.before.outcomes, self.after.outcomes, strict=True):
            known = {(each.part.key, each.figure.subject) for each in was.judged if each.failed}
            fresh = tuple(
                each
                for each in now.judged
                if each.failed and (each.part.key, each.figure.subject) not in known
            )
            if fresh or (now.error and not was.error):
                yield replace(now, judged=fresh)


def review(plan: ReportPlan, base: str, replan: Callable[[], ReportPlan]) -> Reviewed:
    """`replan` reads the study again, from whatever is then the current folder."""
    commit, earlier = _rules_at(plan, base, replan)
    edits: dict[str, list[Difference]] = {}
    parts = []
    for part in plan.parts:
        found = differences(earlier.get(part.key, part.setup.rules), part.setup.rules)
        known = edits.setdefault(part.section.game, [])
        known += [each for each in found if each not in known]
        if found and (
            part.section.question in VALUING or any(each.covers(part.section) for each in plan.checks)
        ):
            parts.append(_without_search(part))
    checks = tuple(check for check in plan.checks if any(check.covers(part.section) for part in parts))
    after = replace(plan, parts=tuple(parts), checks=checks)
    before = replace(
        after,
        parts=tuple(replace(each, setup=replace(each.setup, rules=earlier[each.key])) for each in parts),
    )
    return Reviewed(
        commit, edits, *(report(each) if parts else StudyAnswer(each, {}) for each in steps((before, after)))
    )


def _without_search(part: Part) -> Part:
    """`advice` has the same figures as the question that values the game's cards, which is quicker."""
    game = part.setup.game
    if part.section.question != "advice":
        return part
    question = next(each for name in registry() if (each := suited(name, game)) and each.headline)
    given = {
        key: value for key, value in part.options.items() if key in question.options() and value != "none"
    }
    return replace(part, question=question(game.address, **given))


def _rules_at(
    plan: ReportPlan, base: str, replan: Callable[[], ReportPlan]
) -> tuple[str, dict[str, RuleSet]]:
    with temporary_folder() as temporary:
        copy = (temporary / "base").resolve()
        root, commit = unpack(base, copy)
        (here := copy / Path.cwd().resolve().relative_to(root)).mkdir(parents=True, exist_ok=True)

        def then(path: Any) -> Path | None:
            """Where a file of the repository that was named by its whole path lies in the copy."""
            whole = path_of(path).resolve()
            moved = copy / whole.relative_to(root) if whole.is_relative_to(root) else None
            return moved if moved and moved.is_file() else None

        found = {}
        try:
            with chdir(here):
                for part in replan().parts:
                    rules, flags = part.setup.rules, part.setup.flags
                    if flags["rules"] and (file := then(flags["rules"])):
                        rules = load_rules(rules.game, file, flags["set"])
                    found[part.key] = _with_old_tables(rules, then)
        except InputError as error:
            problems = (each.replace(f"{here}/", "") for each in error.problems)
            raise InputError(*(f"At {base}: {each}" for each in problems)) from None
    games = {part.key: part.setup.game for part in plan.parts}
    return commit, {
        key: rules_from_json(rules_to_json(rules), games[key]) for key, rules in found.items() if key in games
    }


def _with_old_tables(rules: RuleSet, then: Callable[[Any], Path | None]) -> RuleSet:
    """For tables that were read from the repository itself, as the bundled ones are in simcore's own."""
    now = {
        key: str(value_of(rules, key))
        for key, table in rules.tables.items()
        if table.path and then(table.path)
    }
    if not now:
        return rules
    old = {
        key: source.replace(str(path := rules.tables[key].path), str(then(path)))
        for key, source in now.items()
    }
    cells = differences(change_rules(rules, now), rules)  # that a rule file or --set changes
    return change_rules(rules, old | {each.key: "" if each.new is None else each.new for each in cells})
