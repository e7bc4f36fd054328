"""Forks at the start of a feeding phase: the turn as it was, and with each extreme of the climate."""

from typing import Annotated

from simcore.engine.contract import Outcome
from simcore.engine.experiment import Experiment
from simcore.engine.primitives import as_record, bits, clear, local, outlined
from simcore.engine.records import Record, Row
from simcore.engine.shapes import I16, I32, U8, Ref
from simcore.engine.table import Line, Table, begin, copy_line, play_out, play_until, step
from simcore.games.evolution.climate import highest_roll, lowest_roll
from simcore.games.evolution.interventions import is_rolled
from simcore.games.evolution.log import DIED, EXTINCT
from simcore.games.evolution.rules import FOOD, MOST_TRAITS, PARASITES, SHELTERS
from simcore.games.evolution.state import FEEDING, State, View, living_plants
from simcore.questions.evolution.traits.forks import coin_faces, is_forked

EVENTS = ("famine", "glut", "scarce_shelters", "parasite_outbreak")
FAMINE, GLUT, SCARCE_SHELTERS, OUTBREAK = range(4)
WHOLE_TABLE = MOST_TRAITS  # in `trait`: the row is about the game


class Design(Record):
    chance: int


class ClimateRow(Record):
    """The event less the turn as it was, for the whole table; then a row for each trait on the table."""

    points: I32  # of all the seats together
    turn: I16
    tokens: I16  # of the event's kind
    extinctions: I16  # this turn, like the next two
    deaths: I16
    wiped_out: I16
    holders: I16  # species with the trait
    usual: I16  # of those, the survivors of the turn as it was
    survivors: I16  # and with the event
    event: U8
    trait: U8
    winner_changed: bool


class Aftermath(Record):
    extinctions: int
    deaths: int
    wiped_out: int
    survivors: Annotated[Row[I16], MOST_TRAITS]
    outcome: Outcome


def climate_turns(traits: int, most_turns: int, chance: float) -> Experiment:
    design = Design()
    design.chance = coin_faces(chance)
    most_rows = most_turns * len(EVENTS) * (traits + 1)
    return Experiment("climate", fork_climate, ClimateRow, most_rows, design, largest_chunk=1 << 10)


@outlined
def play_to_feeding(table: Table, line: Line, after: int) -> bool:
    """Play to the first go of a feeding phase later than this turn's. False if the game ends first."""
    view = as_record(State, line.state).view
    play_until(table, line, after + 1)
    while not view.over and view.stage != FEEDING:
        step(table, line)
    return not view.over


def fork_climate(table: Table, game: int, design: Ref[Design], rows: Row[ClimateRow]) -> int:
    line, count, turn = table.lines[0], 0, 0
    begin(table, line, game)
    view = as_record(State, line.state).view
    while play_to_feeding(table, line, turn):
        turn = view.turn
        if is_forked(table, game, turn, design.chance):
            count = _fork(table, rows, count)
    return count


def _fork(table: Table, rows: Row[ClimateRow], count: int) -> int:
    line, branch = table.lines[0], table.lines[1]
    view, forked = as_record(State, line.state).view, as_record(State, branch.state).view
    before, usual, after = local(Aftermath), local(Aftermath), local(Aftermath)
    _count_holders(view, view.species_born, before.survivors)
    copy_line(table, branch, line)
    _play_on(table, branch, usual)
    for event in range(len(EVENTS)):
        copy_line(table, branch, line)
        row = rows[count]
        count += 1
        row.tokens = _bring(forked, event)
        _play_on(table, branch, after)
        row.event = event
        row.trait = WHOLE_TABLE
        row.turn = view.turn
        row.extinctions = after.extinctions - usual.extinctions
        row.deaths = after.deaths - usual.deaths
        row.wiped_out = after.wiped_out - usual.wiped_out
        for seat in range(table.players):
            row.points += after.outcome.scores[seat] - usual.outcome.scores[seat]
            row.winner_changed |= after.outcome.shares[seat] != usual.outcome.shares[seat]
        for trait in range(view.rules.trait_count):
            if before.survivors[trait]:
                row = rows[count]
                count += 1
                row.event = event
                row.trait = trait
                row.holders = before.survivors[trait]
                row.usual = usual.survivors[trait]
                row.survivors = after.survivors[trait]
    return count


def _bring(view: View, event: int) -> int:
    """Nobody has had a go yet, so this is as if the dice had fallen so. Gives the change in tokens."""
    rules, tokens = view.rules, view.food + view.shelters + view.parasites
    if event == OUTBREAK:
        view.parasites = highest_roll(rules, PARASITES)
    elif event == SCARCE_SHELTERS and is_rolled(rules, SHELTERS):
        view.shelters = lowest_roll(rules, SHELTERS)
    elif is_rolled(rules, FOOD):
        rolled = highest_roll(rules, FOOD) if event == GLUT else lowest_roll(rules, FOOD)
        view.food = max(rolled - view.acting.taken, 0)  # traits may have helped themselves already
    else:
        _bring_to_plants(view, event)
    return view.food + view.shelters + view.parasites - tokens


def _bring_to_plants(view: View, event: int) -> None:
    """A famine leaves a plant its last food, so that the weather alone kills no plant."""
    for number in living_plants(view):
        plant = view.plants[number]
        food, shelters = plant.food, plant.shelters
        if event == FAMINE:
            plant.food = min(food, 1)
        elif event == GLUT:
            plant.food = max(food, view.rules.plants[plant.row].most)
        else:
            plant.shelters = 0
        view.food += plant.food - food
        view.shelters += plant.shelters - shelters


@outlined
def _play_on(table: Table, branch: Line, aftermath: Aftermath) -> None:
    view = as_record(State, branch.state).view
    turn, born = view.turn, view.species_born
    clear(aftermath)
    branch.state.logging = True
    branch.log.count = 0
    play_until(table, branch, turn + 1)
    branch.state.logging = False
    for happening in branch.log.happenings[: branch.log.count]:
        if happening.turn == turn:
            aftermath.deaths += int(happening.kind == DIED)
            aftermath.extinctions += int(happening.kind == EXTINCT)
    branch.log.count = 0
    for seat in range(view.players):  # the draw may have brought new species since, to the row's right
        aftermath.wiped_out += int(view.seats[seat].species_count == 0 or view.seats[seat].row[0] >= born)
    _count_holders(view, born, aftermath.survivors)
    play_out(table, branch, aftermath.outcome)


def _count_holders(view: View, born: int, holders: Row[I16]) -> None:
    for species in view.species[:born]:
        if species.population > 0:
            for trait in bits(species.traits):
                holders[trait] += 1
