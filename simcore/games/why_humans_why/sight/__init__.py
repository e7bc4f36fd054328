"""What `expert` sees: each option as the board that it would leave."""

from pathlib import Path

from simcore.engine.eye import Eye
from simcore.engine.records import Row
from simcore.games.parts import Sight
from simcore.games.why_humans_why.sight.boards import see_before_income
from simcore.games.why_humans_why.sight.cards import choose_cards
from simcore.games.why_humans_why.sight.choices import choose_option
from simcore.games.why_humans_why.sight.features import FEATURES
from simcore.games.why_humans_why.sight.plans import Notes, breed, feed
from simcore.games.why_humans_why.state import View
from simcore.games.why_humans_why.terms import ARRANGING, BREEDING, USING


def look(view: View, actions: Row[int], eye: Eye, notes: Notes) -> int:
    if view.step <= ARRANGING:
        return choose_cards(view, actions, eye)
    if view.step == BREEDING:
        return breed(view, actions, eye, notes)
    if view.step >= USING:
        return choose_option(view, actions, eye)
    return feed(view, actions, notes)


def position(view: View, eye: Eye) -> None:
    see_before_income(eye, view, view.seat)


SIGHT = Sight(
    FEATURES,
    look,
    stake=50,
    foresees=True,
    notes=Notes,
    networks=Path(__file__).parents[1] / "networks",
    position=position,
)
