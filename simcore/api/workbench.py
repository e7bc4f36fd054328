from typing import TYPE_CHECKING, Unpack

from simcore.api.asking import warn_once
from simcore.errors import InputError
from simcore.reporting.progress import messages
from simcore.studies.setup import Options, make_setup

if TYPE_CHECKING:
    from simcore.api.workbench_widget import Workbench


def workbench(game: str, *, card: str | None = None, **options: Unpack[Options]) -> "Workbench":
    """Sliders for Jupyter: move a card's cost, or a trait's need, points or copies, and watch what it does.

    Each position is set against the base on the same seeds, in the background, for at most `games` games
    (50,000 by default). `card` is the card or trait to start with.
    """
    setup = make_setup(game, options)
    try:
        import ipywidgets  # noqa: F401
    except ImportError:
        raise InputError(
            "The workbench needs ipywidgets, from simcore's `notebooks` extra. "
            "Install it with `pip install ipywidgets notebook`, then start Jupyter again."
        ) from None
    from simcore.api.workbench_widget import Workbench

    with messages():
        warn_once(setup.rules.warnings)
    return Workbench(setup, card)
