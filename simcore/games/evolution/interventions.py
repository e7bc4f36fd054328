"""What an experiment may change in one copy of a forked game. These run in Python and compiled."""

from simcore.engine.actions import kind_of
from simcore.games.evolution.actions import PLAY_TRAIT
from simcore.games.evolution.rules import PARASITES, Rules
from simcore.games.evolution.state import KEPT, ON_PLANT, State, View


def is_trait_play(action: int) -> bool:
    return kind_of(action) == PLAY_TRAIT


def set_trait_card(state: State, row: int) -> int:
    """Make the deciding player's top card this row of the traits in play, or BLANK.

    Call it just before applying a trait play. It gives the reveal's number, for `stayed_as_trait`.
    """
    deck = state.decks[state.view.seat]
    deck.rows[deck.top] = row
    return state.view.reveal_count


def fate_of(view: View, reveal: int) -> int:
    """What became of a card when it was revealed: one of the fates in state.py. It never changes later."""
    return view.reveals[reveal].fate


def stayed_as_trait(view: View, reveal: int) -> bool:
    """Whether it became a trait of a species or plant. Ask after its owner's choice, or at the game's end."""
    return fate_of(view, reveal) == KEPT or fate_of(view, reveal) == ON_PLANT


def is_rolled(rules: Rules, token: int) -> bool:
    """Whether dice bring this token. With Plantarium, food and shelters come from the plants instead."""
    return token == PARASITES or not rules.plantarium


def set_next_plant(state: State, row: int) -> int:
    """Make the next plant to arrive this row of the plants table, or BLANK_PLANT.

    The plant deck must have a card (`view.plant_deck > 0`). It gives a mark for `plant_arrived`.
    """
    if state.view.plant_deck == 0:
        raise ValueError("no plant is left to arrive")
    state.plant_deck[state.view.plant_deck - 1] = row
    return state.view.plant_deck


def plant_arrived(view: View, mark: int) -> bool:
    """The game may end first, or the table stay full."""
    return view.plant_deck < mark
