"""A better card table. Each game's search has a view of its own."""

from importlib import import_module

from simcore.reporting.presentation import Presentation
from simcore.studies.answer import Answer
from simcore.studies.tune import TUNERS


def present(answer: Answer) -> Presentation:
    module, _ = TUNERS[answer.setup.game.name]
    presentation: Presentation = import_module(f"simcore.reporting.views.{module}").present(answer)
    return presentation
