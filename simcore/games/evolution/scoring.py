"""The score, and who wins."""

from simcore.engine.contract import WHOLE_WIN, Outcome
from simcore.engine.primitives import read_only, scale
from simcore.engine.random import derive
from simcore.engine.shapes import Ref
from simcore.games.evolution.effects.standing import end_points_of
from simcore.games.evolution.species import plain_score
from simcore.games.evolution.state import TIE_LUCK, State, View, has_effects, species_of


def score(view: Ref[View], seat: int) -> int:
    """As if the game ended now."""
    if has_effects(view):
        return plain_score(view, seat) + end_points_of(read_only(view), seat)
    return plain_score(view, seat)


def animal_count(view: Ref[View], seat: int) -> int:
    total = 0
    for number in species_of(view, seat):
        total += view.species[number].population
    return total


def finish(state: Ref[State], outcome: Outcome) -> None:
    """Ties go to the larger discard pile, and then to a die."""
    view = state.view
    winner = 0
    for seat in range(view.players):
        outcome.scores[seat] = score(view, seat)
        lead = outcome.scores[seat] - outcome.scores[winner]
        if lead == 0:
            lead = view.seats[seat].discards - view.seats[winner].discards
        if lead == 0:
            lead = tie_die(state, seat) - tie_die(state, winner)
        if lead > 0:
            winner = seat
    outcome.shares[winner] = WHOLE_WIN
    outcome.capped = view.capped


def tie_die(state: State, seat: int) -> int:
    """So many sides that nobody rolls again."""
    return scale(derive(state.luck[TIE_LUCK], seat), 1 << 62)


def wiped_out(view: Ref[View], seat: int) -> bool:
    return view.seats[seat].species_count == 0


def holds(view: Ref[View], seat: int, item: int) -> bool:
    """Whether a living species of this player has that row of the traits table, inherited or not."""
    traits = 0
    for number in species_of(view, seat):
        traits |= view.species[number].traits
    return traits & view.rules.traits[item].bit != 0
