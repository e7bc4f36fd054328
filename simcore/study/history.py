"""The nightly history: one JSON file, with each night's figures and the rules that gave them."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from math import isfinite
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from simcore.asking.answer import Answer, Figure
from simcore.errors import InputError
from simcore.files import write_whole
from simcore.inputs.rules import rules_to_json
from simcore.inputs.toml_files import check_format
from simcore.runs.job import strategy_code
from simcore.study.plan import Part, ReportPlan
from simcore.version import __version__

FORMAT = 1
KIND = "simcore history"
BY_SOURCE = (
    "source:"  # a strategy's digest without this is of bytecode, and can't be compared with one that has it
)


@dataclass(frozen=True)
class Entry:
    """One section on one night."""

    games: int
    rules: dict[str, Any]  # as `rules_to_json` gives them
    asked: dict[str, str]  # the players and the question's own options
    strategies: dict[str, str]  # a digest of each one's code and weights
    figures: tuple[Figure, ...]


@dataclass(frozen=True)
class Night:
    number: int
    date: str
    seed: int
    version: str
    sections: dict[str, Entry]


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
            sections[key] = vars(entry) | {"rules": name, "figures": figures}
        lines.append(_compact(vars(night) | {"sections": sections}))
    rules = ",\n".join(f'"{name}":{_compact(each)}' for name, each in rule_sets.items())
    body = ",\n".join(lines)
    write_whole(
        path, f'{{"kind":"{KIND}","format":{FORMAT},"rules":{{\n{rules}\n}},"nights":[\n{body}\n]}}\n'
    )


def night_seed(study_seed: int, number: int) -> int:
    """Fresh each night, and the same again if the night was interrupted."""
    return int(_digest([study_seed, number])[:8], 16)


def record_night(plan: ReportPlan, answers: Mapping[str, Answer], number: int) -> Night:
    sections = {part.key: _entry(plan, part, answers[part.key]) for part in plan.parts if part.key in answers}
    return Night(number, f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}", plan.seed, __version__, sections)


def _entry(plan: ReportPlan, part: Part, answer: Answer) -> Entry:
    setup = part.setup
    asked = {"players": setup.players, "strategies": ", ".join(setup.strategy_names), **part.section.options}
    strategies = {
        entrant.name: BY_SOURCE
        + _digest([strategy_code(entrant.strategy), repr(dict(entrant.strategy.weights))])
        for entrant in setup.lineup
        if entrant.strategy.compiled  # plain Python's digest also moves with what it has cached in play
    }
    figures = tuple(_storable(figure, plan) for figure in answer.figures)
    written = {key: plan.portable(str(value)) for key, value in asked.items()}
    return Entry(answer.games, rules_to_json(setup.rules), written, strategies, figures)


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
