"""Forks at trait plays: the card is a blank in one copy of the game, and each trait in turn in the others."""

from simcore.engine.actions import kind_of, subject_of
from simcore.engine.contract import Outcome
from simcore.engine.experiment import Experiment
from simcore.engine.primitives import as_record, bits, local, outlined, scale
from simcore.engine.random import derive
from simcore.engine.records import Record, Row
from simcore.engine.shapes import I16, I32, U8, Bits, Ref
from simcore.engine.table import FORK_LUCK, Line, Table, begin, choose, copy_line, game_key, play_out, step
from simcore.games.evolution.actions import ADD_ANIMAL, DIVERGE, NEW_SPECIES
from simcore.games.evolution.interventions import is_trait_play, set_trait_card, stayed_as_trait
from simcore.games.evolution.rules import BLANK, MOST_CARDS, MOST_PLAYERS
from simcore.games.evolution.state import KEEPING, PLACING, State, species_of

COIN = 1 << 20  # a chance is so many in this


class Design(Record):
    traits: Bits  # the rows to fork
    chance: int


class TraitRow(Record):
    """A game's first rows are its seats at the end. Each later one is a trait at a fork, less the blank."""

    held: Bits  # of a seat
    points: I32
    share: I16
    turn: I16
    plays: I16  # of a seat: cards played as traits
    cards: I16  # of a seat: cards played in any way
    survival: I16  # whether the chosen species lived to the end
    trait: U8
    player: U8
    forked: bool
    last_turn: bool
    stayed: bool
    landed: bool  # it stayed on the chosen species


def trait_plays(traits: list[int], chance: float) -> Experiment:
    design = Design()
    design.traits, design.chance = sum(1 << row for row in traits), coin_faces(chance)
    most_rows = MOST_PLAYERS + MOST_CARDS * len(traits)  # no card is revealed twice
    return Experiment("traits", fork_trait_plays, TraitRow, most_rows, design, largest_chunk=1 << 9)


def coin_faces(chance: float) -> int:
    return max(round(chance * COIN), 1)


def fork_key(table: Table, game: int, moment: int) -> int:
    return derive(derive(game_key(table, game), FORK_LUCK), moment)


def is_forked(table: Table, game: int, moment: int, chance: int) -> bool:
    return scale(fork_key(table, game, moment), COIN) < chance


def fork_trait_plays(table: Table, game: int, design: Ref[Design], rows: Row[TraitRow]) -> int:
    line, outcome = table.lines[0], local(Outcome)
    begin(table, line, game)
    view = as_record(State, line.state).view
    count = table.players
    while not view.over:
        action = choose(table, line)
        kind = kind_of(action)
        if is_trait_play(action):
            rows[view.seat].plays += 1
            rows[view.seat].cards += 1
            if is_forked(table, game, view.reveal_count, design.chance):
                count = _fork(table, action, design.traits, rows, count)
        elif kind in (NEW_SPECIES, ADD_ANIMAL, DIVERGE):
            rows[view.seat].cards += 1
        table.apply(line.state, action)
    play_out(table, line, outcome)
    for seat in range(table.players):
        row = rows[seat]
        row.player = line.seats[seat].player
        row.share = outcome.shares[seat]
        for number in species_of(view, seat):
            row.held |= view.species[number].traits
    return count


@outlined
def reveal_as(table: Table, line: Line, action: int, trait: int) -> int:
    """Make this trait play with this card, and let its owner settle where it goes. Gives the reveal."""
    state = as_record(State, line.state)
    reveal = set_trait_card(state, trait)
    table.apply(line.state, action)
    while state.view.stage == KEEPING or state.view.stage == PLACING:
        step(table, line)
    return reveal


@outlined
def _fork(table: Table, action: int, traits: int, rows: Row[TraitRow], count: int) -> int:
    line, branch = table.lines[0], table.lines[1]
    view, forked = as_record(State, line.state).view, as_record(State, branch.state).view
    seat, species = view.seat, forked.species[subject_of(action)]
    blank, outcome = local(Outcome), local(Outcome)
    copy_line(table, branch, line)
    reveal_as(table, branch, action, BLANK)
    play_out(table, branch, blank)
    lived = int(species.population > 0)
    for trait in bits(traits):
        row = rows[count]
        count += 1
        copy_line(table, branch, line)
        reveal = reveal_as(table, branch, action, trait)
        row.stayed = stayed_as_trait(forked, reveal)
        row.landed = species.trait_cards > 0 and species.latest == reveal
        play_out(table, branch, outcome)
        row.forked = True
        row.trait = trait
        row.player = line.seats[seat].player
        row.turn = view.turn
        row.last_turn = view.last_turn
        row.share = outcome.shares[seat] - blank.shares[seat]
        row.points = outcome.scores[seat] - blank.scores[seat]
        row.survival = int(species.population > 0) - lived
    return count
