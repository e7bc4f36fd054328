"""Species: their birth, their traits and their end."""

from simcore.engine.contract import note
from simcore.engine.groups import join, leave
from simcore.engine.primitives import bits, lowest_bit, outlined, rarely
from simcore.games.evolution import log
from simcore.games.evolution.mechanics import DIETS, LESS_IS_BETTER
from simcore.games.evolution.rules import Rules, TraitRule
from simcore.games.evolution.state import KEPT, Player, Species, State, View, having, species_of

LAST_MARK = 15  # a species' later traits share it


def found_species(state: State, seat: int, origin: int, place: int) -> int:
    """A card becomes one animal with no traits, at this place in the row. Gives the species' number."""
    view = state.view
    player = view.seats[seat]
    number = view.species_born
    view.species_born += 1
    species = view.species[number]
    species.owner = seat
    species.population = 1
    species.need = view.rules.animal_need
    join(view.groups.living, number)
    join(view.groups.owned[seat], number)
    for moved in range(player.species_count, place, -1):
        player.row[moved] = player.row[moved - 1]
    player.row[place] = number
    player.species_count += 1
    note(state, log.SPECIES_BORN, seat, number, origin, place)
    return number


def new_species(state: State, seat: int, origin: int) -> None:
    """New species go to the right end of the row."""
    found_species(state, seat, origin, state.view.seats[seat].species_count)


def place_in_row(view: View, number: int) -> int:
    """Where a living species lies in its owner's row, from 0 at the left."""
    row = view.seats[view.species[number].owner].row
    place = 0
    while row[place] != number:
        place += 1
    return place


def can_take(species: Species, trait: TraitRule) -> bool:
    """One animal, no duplicate, and no second diet."""
    conflict = (trait.mechanic & DIETS != 0) & (species.mechanics & DIETS != 0)
    return (species.population == 1) & (species.traits & trait.bit == 0) & (not conflict)


def add_trait(state: State, number: int) -> None:
    """The card just revealed becomes this species' latest trait."""
    view = state.view
    species, card = view.species[number], view.reveals[view.reveal_count - 1]
    trait = view.rules.traits[card.row]
    card.fate = KEPT
    card.under = species.latest
    species.latest = view.reveal_count - 1
    species.trait_count += 1
    species.trait_cards += 1
    species.traits |= trait.bit
    if rarely(species.traits & view.rules.uneven != 0):
        add_up_traits(view, number)
    else:
        species.mechanics |= trait.mechanic
        join(having(view, trait.mechanic), number)
        species.need += trait.need
    species.points += trait.points
    note(state, log.TRAIT_GAINED, species.owner, number, card.row)


def remove_latest_trait(state: State, number: int) -> bool:
    """Gives whether that trait was a card: an inherited one is not."""
    view = state.view
    species = view.species[number]
    card = view.reveals[species.latest]
    trait = view.rules.traits[card.row]
    was_card = species.trait_cards > 0
    species.latest = card.under
    species.trait_count -= 1
    species.trait_cards -= int(was_card)
    species.traits &= ~trait.bit
    add_up_traits(view, number)  # another of its traits may do the same
    if species.trait_count <= LAST_MARK:
        past, kept = view.pasts[number], mark_of(species.trait_count) - 1
        past.used, past.used_before, past.spent = past.used & kept, past.used_before & kept, past.spent & kept
    if was_card or view.rules.inherited_traits_score:
        species.points -= trait.points
    note(state, log.TRAIT_LOST, species.owner, number, card.row, int(not was_card))
    return was_card


def trait_row(view: View, species: Species, age: int) -> int:
    """The row of one of a species' traits: its latest at age 0, its first at `trait_count` - 1."""
    card = species.latest
    for _ in range(age):
        card = view.reveals[card].under
    return view.reveals[card].row


def mark_of(place: int) -> int:
    return 1 << min(place, LAST_MARK)


@outlined
def add_up_traits(view: View, number: int) -> None:
    """Its mechanics and its need, afresh. An animal needs at least 1 food."""
    species = view.species[number]
    mechanics, need = 0, view.rules.animal_need
    for row in bits(species.traits):
        mechanics |= view.rules.traits[row].mechanic
        need += view.rules.traits[row].need
    species.need = max(need, 1)
    set_mechanics(view, number, 0 if species.numbed else mechanics)


def own_number(view: View, species: Species, mechanic: int, usual: int) -> int:
    """A mechanic's number for this species. `usual` is the rules' own."""
    if rarely(species.traits & view.rules.numbered != 0):
        return _best_number(view.rules, species.traits, mechanic, usual)
    return usual


@outlined
def _best_number(rules: Rules, traits: int, mechanic: int, usual: int) -> int:
    """Of two traits with one mechanic, the number that suits the species better."""
    best = -1
    for row in bits(traits):
        if rules.traits[row].mechanic & mechanic:
            number = rules.abilities[row].numbers[lowest_bit(mechanic)]
            if best < 0 or (number < best if mechanic & LESS_IS_BETTER else number > best):
                best = number
    return usual if best < 0 else best


def plain_score(view: View, seat: int) -> int:
    """Points for each animal and for each species' traits, and those won already. Not effects at the end."""
    total = view.seats[seat].points
    for number in species_of(view, seat):
        species = view.species[number]
        total += view.rules.animal_points * species.population + species.points
    return total


def set_mechanics(view: View, number: int, mechanics: int) -> None:
    before = view.species[number].mechanics
    for lost in bits(before & ~mechanics):
        leave(view.groups.having[lost], number)
    for gained in bits(mechanics & ~before):
        join(view.groups.having[gained], number)
    view.species[number].mechanics = mechanics


def discard_animals(view: View, owner: Player, number: int, dead: int) -> None:
    """They go to their owner's discard pile, and with the last one go the trait cards."""
    species = view.species[number]
    species.population -= dead
    extinct = species.population == 0
    owner.discards += dead + species.trait_cards * extinct
    leave(view.groups.living, number, extinct)


def close_row(view: View, seat: int) -> None:
    """Extinct species leave the row."""
    player, kept = view.seats[seat], 0
    for number in species_of(view, seat):
        player.row[kept] = number
        kept += view.species[number].population > 0
    player.species_count = kept
