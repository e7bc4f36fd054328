from typing import TYPE_CHECKING

from simcore.api.functions import takes
from simcore.asking.options import Shared, game_option, option
from simcore.asking.readers import ANY
from simcore.asking.setup import make_setup, warn_once
from simcore.errors import InputError
from simcore.reporting.progress import messages

if TYPE_CHECKING:
    from simcore.workbench.widget import Workbench


class WorkbenchOptions(Shared):
    """Sliders for Jupyter: move a card's numbers, such as its cost or copies, and watch what it does.

    Each position is set against the base on the same seeds, in the background, for at most `games` games
    (50,000 by default). It shows what the card causes: its fair cost, or the chance of winning that it adds.
    """

    game: str = game_option(kw_only=False)
    card: str | None = option(ANY, "NAME", "The card or trait to start with.", default=None)


@takes(WorkbenchOptions)
def workbench(options: WorkbenchOptions) -> "Workbench":
    setup = make_setup(options.game, options.shared())
    try:
        import ipywidgets  # noqa: F401
    except ImportError:
        raise InputError(
            "The workbench needs ipywidgets, from simcore's `notebooks` extra. "
            "Install it with `pip install ipywidgets notebook`, then start Jupyter again."
        ) from None
    from simcore.workbench.widget import Workbench

    with messages():
        warn_once(setup.rules.warnings)
    return Workbench(setup, options.card)
