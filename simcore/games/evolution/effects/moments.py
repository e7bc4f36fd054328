"""How the rules tell traits that a moment has come. `acting.py` takes it from there."""

from simcore.engine.groups import fill
from simcore.engine.primitives import clear, outlined, rarely
from simcore.games.evolution.state import ACTING, NOBODY, Species, View
from simcore.games.lean import extra


@extra
def waits_for(view: View, species: Species, moment: int) -> bool:
    return rarely(species.traits & view.rules.at_moment[moment] != 0) and not species.numbed


@extra
@outlined
def set_off(view: View, moment: int, number: int, other: int) -> None:
    """For one species' traits, oldest first. `other` is its attacker or its prey, or NOBODY."""
    acting = view.acting
    acting.moment, acting.species, acting.other = moment, number, other
    acting.place, acting.end = NOBODY, view.species[number].trait_count
    clear(acting.waiting)
    view.stage = ACTING


@extra
@outlined
def set_off_all(view: View, moment: int) -> None:
    """For every species, clockwise from the first player and from left to right."""
    set_off(view, moment, 0, NOBODY)
    view.acting.end = 0
    fill(view.acting.waiting, view.groups.living)
