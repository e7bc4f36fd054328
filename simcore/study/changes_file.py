"""`changes.json`: the played changes of a study, for scripts."""

from collections.abc import Callable, Iterable
from typing import Any

from simcore.asking.advice import Change
from simcore.asking.answer import Answer
from simcore.reporting import provenance
from simcore.reporting.export import as_json
from simcore.stats.estimate import Estimate

FORMAT = 1


def changes_json(answers: Iterable[Answer], portable: Callable[[str], str], mark: str) -> str:
    lists: dict[str, list[Any]] = {"changes": [], "unmended": [], "moved": []}
    for answer in answers:
        if answer.advice:
            source = {"game": answer.setup.game.name, "command": portable(provenance.command(answer))}
            for change in answer.advice.changes:
                lists["changes" if change.cells else "unmended"].append(source | _entry(change))
            lists["moved"] += (source | _entry(change) for change in answer.advice.moved)
    return as_json({"note": mark, "format": FORMAT, **lists}) + "\n"


def _entry(change: Change) -> dict[str, Any]:
    return {
        "set": [cell.assignment for cell in change.cells],
        "cells": change.cells,
        "measure": change.measure,
        "subject": change.subject,
        "why": change.why,
        **change.before.columns("before"),
        **(change.after or Estimate()).columns("after"),
    }
