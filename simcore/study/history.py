"""The nightly history: one JSON file, with each night's figures and the rules that gave them."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from math import isfinite
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import TypeAdapter

from simcore.asking.answer import Answer, Figure
from simcore.engine.strategy import Strategy
from simcore.errors import InputError
from simcore.files import bundled, write_whole
from simcore.inputs.rules import rules_to_json
from simcore.inputs.toml_files import check_format
from simcore.runs.fingerprint import sources_digest
from simcore.runs.job import strategy_code
from simcore.study.commits import present_commit
from simcore.study.plan import Part, ReportPlan
from simcore.version import __version__

FORMAT = 1
KIND = "simcore history"
BY_SOURCE = (
    "source:"  # a strategy's digest without this is of bytecode, and can't be compared with one that has it
)


class Standing(NamedTuple):
    verdict: str
    since: int  # the night


def figure_key(measure: str, subject: str) -> str:
    return f"{measure}/{subject}"


@dataclass(frozen=True)
class Entry:
    """One section on one night."""

    games: int
    rules: dict[str, Any]  # as `rules_to_json` gives them
    asked: dict[str, str]  # the players and the question's own options
    strategies: dict[str, str]  # a digest of each one's code and weights
    figures: tuple[Figure, ...]  # with that night's own verdicts
    standing: dict[str, Standing] = field(default_factory=dict)  # by `figure_key`

    def figure(self, key: str) -> Figure | None:
        return next((each for each in self.figures if figure_key(each.measure, each.subject) == key), None)


@dataclass(frozen=True)
class Night:
    number: int
    date: str
    seed: int
    version: str
    sections: dict[str, Entry]
    commit: str = ""


_NIGHTS = TypeAdapter(tuple[Night, ...])


def read_history(path: Path) -> tuple[Night, ...]:
    """No file is an empty history. One that can't be read is refused, and so never overwritten."""
    if not path.exists():
        return ()
    try:
        stored = json.loads(path.read_bytes())
        if stored["kind"] != KIND:
            raise ValueError(KIND)
        check_format(path, stored["format"], FORMAT)
        fields = list(Figure.__dataclass_fields__)
        for night in stored["nights"]:
            for entry in night["sections"].values():
                entry["rules"] = stored["rules"][entry["rules"]]
                entry["figures"] = [dict(zip(fields, row, strict=False)) for row in entry["figures"]]
        return _NIGHTS.validate_python(stored["nights"])
    except OSError as error:
        raise InputError(f"{path} can't be read: {error.strerror}. Name the history's file.") from error
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        raise InputError(
            f"{path} is damaged, or is not a simcore history. It was left as it is. "
            "Restore an earlier copy, or move it away to start afresh."
        ) from error


def write_history(path: Path, nights: Sequence[Night]) -> None:
    """Each rule set and each night is a line, so that version control stores a night as one line more."""
    rule_sets: dict[str, Any] = {}
    lines = []
    for night in nights:
        sections = {}
        for key, entry in night.sections.items():
            rule_sets[name := _digest(entry.rules)] = entry.rules
            figures = [list(vars(figure).values()) for figure in entry.figures]
            sections[key] = _given(entry, "standing") | {"rules": name, "figures": figures}
        lines.append(_compact(_given(night, "commit") | {"sections": sections}))
    rules = ",\n".join(f'"{name}":{_compact(each)}' for name, each in rule_sets.items())
    body = ",\n".join(lines)
    write_whole(
        path, f'{{"kind":"{KIND}","format":{FORMAT},"rules":{{\n{rules}\n}},"nights":[\n{body}\n]}}\n'
    )


def _given(part: Entry | Night, optional: str) -> dict[str, Any]:
    """So that a night which lacks that key is written as it was read."""
    return {key: value for key, value in vars(part).items() if value or key != optional}


def night_seed(study_seed: int, number: int) -> int:
    """Fresh each night, and the same again if the night was interrupted."""
    return int(_digest([study_seed, number])[:8], 16)


def record_night(plan: ReportPlan, answers: Mapping[str, Answer], number: int) -> Night:
    sections = {part.key: _entry(plan, part, answers[part.key]) for part in plan.parts if part.key in answers}
    is_bundled = plan.study.path.parent == bundled("experiments")
    commit = present_commit(Path() if is_bundled else plan.study.path.parent)
    return Night(number, f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}", plan.seed, __version__, sections, commit)


def _entry(plan: ReportPlan, part: Part, answer: Answer) -> Entry:
    setup = part.setup
    asked = {"players": setup.players, "strategies": ", ".join(setup.strategy_names), **part.section.options}
    strategies = {entrant.name: _strategy_digest(entrant.strategy) for entrant in setup.lineup}
    figures = tuple(_storable(figure, plan) for figure in answer.figures)
    written = {key: plan.portable(str(value)) for key, value in asked.items()}
    return Entry(answer.games, rules_to_json(setup.rules), written, strategies, figures)


def _strategy_digest(strategy: Strategy) -> str:
    """Plain Python goes by its files, since what it reads includes what it has cached in play."""
    code = strategy_code(strategy) if strategy.compiled else sources_digest(strategy.function)
    return BY_SOURCE + _digest([code, repr(dict(strategy.weights))])


def _storable(figure: Figure, plan: ReportPlan) -> Figure:
    value, low, high = (
        float(f"{each:.12g}") if each is not None and isfinite(each) else None
        for each in (figure.value, figure.low, figure.high)
    )
    return Figure(figure.measure, plan.portable(str(figure.subject)), value, low, high, figure.verdict)


def _compact(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"), allow_nan=False)


def _digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]
