"""Phase 1, development: players turn the cards of their decks into species, animals and traits, unseen."""

from simcore.engine.actions import kind_of, make_action, subject_of, target_of
from simcore.engine.contract import note
from simcore.engine.primitives import outlined, rarely
from simcore.engine.records import Row
from simcore.games.evolution import log
from simcore.games.evolution.actions import (
    ADD_ANIMAL,
    DECLINE,
    DIVERGE,
    KEEP,
    NEW_SPECIES,
    PASS,
    PLACE,
    PLAY_TRAIT,
    offer,
)
from simcore.games.evolution.decks import take_top_card
from simcore.games.evolution.divergence import diverge, list_divergences
from simcore.games.evolution.effects.acting import act_at_once
from simcore.games.evolution.effects.terms import PLAYED
from simcore.games.evolution.mechanics import BUDDING, EXTREMOPHILE, PLANT_TRAITS, SIMPLIFICATION
from simcore.games.evolution.plantarium.traits import has_place, place_trait
from simcore.games.evolution.species import (
    add_trait,
    can_take,
    new_species,
    own_number,
    place_in_row,
    remove_latest_trait,
)
from simcore.games.evolution.state import (
    BARRED,
    CLIMATE,
    DECLINED,
    DEVELOPING,
    KEEPING,
    NO_ROOM,
    NOBODY,
    PLACING,
    SIMPLIFIED,
    Species,
    State,
    View,
    first_from,
    has_effects,
    having,
    species_of,
)


def begin_development(state: State) -> None:
    view = state.view
    view.developing = 0
    bud(state)
    for seat in range(view.players):
        view.seats[seat].passed = False
        view.developing |= int(view.seats[seat].cards > 0) << seat
    give_go(view, first_from(view.developing, view.first_player))


def bud(state: State) -> None:
    """Budding ignores the population limit and extremophile's surcharge."""
    view = state.view
    budding = view.groups.living & having(view, BUDDING)
    if not budding:
        return
    for seat in range(view.players):
        if not budding & view.groups.owned[seat]:
            continue
        for number in species_of(view, seat):
            if view.species[number].mechanics & BUDDING:
                buds = own_number(view, view.species[number], BUDDING, view.rules.budding_animals)
                for _ in range(min(buds, view.seats[seat].cards)):
                    take_top_card(state, seat)
                    view.species[number].population += 1
                    note(state, log.ANIMAL_ADDED, seat, number, 1)


def give_go(view: View, seat: int) -> None:
    """The phase ends when nobody is left who has cards and has not passed."""
    if rarely(view.developing == 0):
        view.stage = CLIMATE
        return
    view.seat = seat
    view.active = view.seat
    view.stage = DEVELOPING


def list_development(view: View, actions: Row[int]) -> int:
    player = view.seats[view.seat]
    # A player who can't pay extremophile's surcharge counts its bit as animals: more than any limit allows.
    too_dear = EXTREMOPHILE if player.cards <= view.rules.extremophile_cards else 0
    if rarely(view.rules.numbered != 0):
        too_dear = 0
    count = offer(actions, 0, make_action(NEW_SPECIES))
    for number in species_of(view, view.seat):
        species = view.species[number]
        may_grow = species.population + (species.mechanics & too_dear) < player.species_count
        count = offer(actions, count, make_action(ADD_ANIMAL, number), may_grow)
        count = offer(actions, count, make_action(PLAY_TRAIT, number), species.population < 2)
    if rarely(view.rules.numbered != 0):
        count = without_dear_animals(view, actions, count)
    if rarely(view.rules.divergence):
        count = list_divergences(view, actions, count)
    return offer(actions, count, make_action(PASS))


@outlined
def without_dear_animals(view: View, actions: Row[int], count: int) -> int:
    """Where extremophiles' surcharges may differ."""
    kept = 0
    for action in actions[:count]:
        cards = surcharge(view, view.species[subject_of(action)]) if kind_of(action) == ADD_ANIMAL else 0
        kept = offer(actions, kept, action, cards < view.seats[view.seat].cards)
    return kept


def surcharge(view: View, species: Species) -> int:
    if rarely(species.mechanics & EXTREMOPHILE != 0):
        return own_number(view, species, EXTREMOPHILE, view.rules.extremophile_cards)
    return 0


def list_keeping(view: View, actions: Row[int]) -> int:
    row = view.reveals[view.reveal_count - 1].row
    actions[0] = make_action(KEEP, view.landing, row)
    actions[1] = make_action(DECLINE, view.landing, row)
    return 2


def develop(state: State, action: int) -> None:
    view = state.view
    seat, kind, number = view.seat, kind_of(action), subject_of(action)
    player = view.seats[seat]
    if rarely(view.stage != DEVELOPING):
        settle_trait(state, action)
    else:
        player.passed = kind == PASS
        row = take_top_card(state, seat, kind != PASS)
        if kind == PLAY_TRAIT:
            reveal_trait(state, seat, number, row)
        elif kind == ADD_ANIMAL:
            add_animal(state, seat, number)
        elif kind == NEW_SPECIES:
            new_species(state, seat, log.FROM_PLAY)
        elif rarely(kind == DIVERGE):
            diverge(state, seat, number)
        else:
            note(state, log.PASSED, seat)
    if view.stage == DEVELOPING:  # else the revealed card waits for its owner's choice
        # If this player is out, they come last among those who were in: so the next needn't wait to know it.
        following = first_from(view.developing, seat + 1)
        view.developing ^= int(player.passed | (player.cards == 0)) << seat
        give_go(view, following)


def settle_trait(state: State, action: int) -> None:
    """The owner's choice about the card just revealed."""
    state.view.stage = DEVELOPING
    if kind_of(action) == PLACE:
        place_trait(state, subject_of(action), target_of(action))
    elif kind_of(action) == KEEP:
        keep_trait(state, subject_of(action))
    else:
        refuse_trait(state, subject_of(action), DECLINED)


def add_animal(state: State, seat: int, number: int) -> None:
    view = state.view
    species = view.species[number]
    species.population += 1
    discarded = surcharge(view, species)
    if rarely(discarded > 0):
        for _ in range(discarded):
            take_top_card(state, seat)
        view.seats[seat].discards += discarded
    note(state, log.ANIMAL_ADDED, seat, number, 0, discarded)


def reveal_trait(state: State, seat: int, chosen: int, row: int) -> None:
    view = state.view
    trait = view.rules.traits[row]
    view.reveals[view.reveal_count].row = row
    note(state, log.REVEALED, seat, chosen, row, view.reveal_count)
    view.reveal_count += 1
    if rarely(row == view.barred[seat]):
        refuse_trait(state, NOBODY, BARRED)
        return
    if rarely(trait.mechanic & PLANT_TRAITS != 0):
        if has_place(view, trait.mechanic):
            view.stage = PLACING
        else:
            refuse_trait(state, NOBODY, NO_ROOM)
        return
    number = landing_place(view, chosen, row)
    if number == NOBODY:
        refuse_trait(state, NOBODY, NO_ROOM)
    elif trait.negative & (view.species[number].trait_count == 0):
        view.landing = number
        view.stage = KEEPING
    elif trait.mechanic == SIMPLIFICATION and view.species[number].trait_count > 0:
        simplify(state, number)
    else:
        keep_trait(state, number)


def keep_trait(state: State, number: int) -> None:
    add_trait(state, number)
    view = state.view
    if has_effects(view):
        act_at_once(state, PLAYED, number)
        for seat in range(view.players):  # one who had run out of cards may have been given more
            view.developing |= int(view.seats[seat].cards > 0 and not view.seats[seat].passed) << seat


def landing_place(view: View, chosen: int, row: int) -> int:
    """The first species that can take the trait, from the chosen one to the right; or NOBODY."""
    trait = view.rules.traits[row]
    if can_take(view.species[chosen], trait):
        return chosen
    player = view.seats[view.species[chosen].owner]
    for number in player.row[place_in_row(view, chosen) + 1 : player.species_count]:
        if can_take(view.species[number], trait):
            return number
    return NOBODY


@outlined
def refuse_trait(state: State, landed_on: int, fate: int) -> None:
    """The card just revealed becomes a new species."""
    view = state.view
    card = view.reveals[view.reveal_count - 1]
    card.fate = fate
    note(state, log.TRAIT_REFUSED, view.seat, landed_on, card.row, fate)
    new_species(state, view.seat, log.FROM_REFUSED_TRAIT)


def simplify(state: State, number: int) -> None:
    """The species loses its latest trait, and both cards become new species."""
    if remove_latest_trait(state, number):
        new_species(state, state.view.seat, log.FROM_LOST_TRAIT)
    refuse_trait(state, number, SIMPLIFIED)
