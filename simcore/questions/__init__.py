"""One folder a question, and the registry that finds them. See `simcore.asking.question`."""

import pkgutil
import sys
from collections.abc import Iterator
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

from simcore.asking.options import Option
from simcore.asking.question import Question
from simcore.errors import InputError

if TYPE_CHECKING:
    from simcore.asking.answer import Answer
    from simcore.games.contract import Game
    from simcore.reporting.presentation import Presentation

Variants = tuple[type[Question], ...]


def registry() -> dict[str, Variants]:
    """By name: the question for any game, if there is one, and then the games' own."""
    found: dict[str, Variants] = {}
    for question in sorted(_declared(sys.modules[__name__]), key=lambda each: each.about):
        for name in question.names:
            found[name] = (*found.get(name, ()), question)
    return dict(sorted(found.items()))


def _declared(package: ModuleType) -> Iterator[type[Question]]:
    for folder in pkgutil.iter_modules(package.__path__, f"{package.__name__}."):
        if folder.ispkg:
            module = import_module(folder.name)
            classes = (each for each in vars(module).values() if isinstance(each, type))
            own = [each for each in classes if issubclass(each, Question) and each.__module__ == folder.name]
            yield from own or _declared(module)


def options_of(variants: Variants) -> dict[str, Option]:
    """All that any of them takes."""
    options: dict[str, Option] = {}
    for question in variants:
        options |= {name: each for name, each in question.options().items() if name not in options}
    return options


def suited(name: str, game: "Game") -> type[Question] | None:
    return next((each for each in reversed(registry()[name]) if each.suits(game)), None)


def find_question(name: str, game: "Game") -> type[Question]:
    if found := suited(name, game):
        return found
    from simcore.games.contract import find_game

    question = registry()[name][0]
    other = f"`simcore {question.instead if suited(question.instead, game) else 'run'} {game.address}`"
    if question.about:
        about = find_game(question.about).title
        raise InputError(f"`{name}` is a question about {about}, so for {game.title} use {other}.")
    raise InputError(f"{game.title} gives no {question.needs}, which `{name}` needs. Use {other}.")


def present(answer: "Answer") -> "Presentation":
    from dataclasses import replace

    from simcore.reporting.changes import advice_findings
    from simcore.reporting.limit_words import with_limits_told
    from simcore.reporting.presentation import Finding

    shown: Presentation = answer.options.module("view").present(answer)
    if answer.advice:
        shown = replace(shown, findings=[*advice_findings(answer.setup.game, answer.advice), *shown.findings])
    shown = with_limits_told(shown, answer)
    if answer.summary.get("precision_reached") is False and not answer.withheld:
        text = f"The games ran out before the intervals had narrowed to ±{answer.setup.precision:g}."
        return replace(shown, findings=[*shown.findings, Finding(text, "Allow more games.")])
    return shown
