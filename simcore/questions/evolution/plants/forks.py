"""Forks before a plant arrives: it is a blank in one copy, and each plant in turn in the others."""

from simcore.engine.contract import Outcome
from simcore.engine.experiment import Experiment
from simcore.engine.primitives import as_record, clear, local, outlined
from simcore.engine.records import Record, Row
from simcore.engine.shapes import I16, I32, U8, Ref
from simcore.engine.table import Table, begin, copy_line, play_out, play_until
from simcore.games.evolution.interventions import plant_arrived, set_next_plant
from simcore.games.evolution.log import ATE, DIED, EXTINCT, FOOD_TAKEN
from simcore.games.evolution.rules import BLANK_PLANT, MOST_PLANTS
from simcore.games.evolution.state import State
from simcore.questions.evolution.climate.forks import play_to_feeding
from simcore.questions.evolution.traits.forks import coin_faces, is_forked


class Design(Record):
    plants: int
    chance: int


class PlantRow(Record):
    """The rest of the game with this plant, less that with the blank."""

    points: I32  # of all the seats together
    extinctions: I16
    deaths: I16
    eaten: I16  # from the plant itself
    plant: U8
    winner_changed: bool


class Aftermath(Record):
    extinctions: int
    deaths: int
    eaten: int
    outcome: Outcome


def plant_arrivals(plants: int, chance: float) -> Experiment:
    design = Design()
    design.plants, design.chance = plants, coin_faces(chance)
    return Experiment("plants", fork_plants, PlantRow, MOST_PLANTS * max(plants, 1), design, 1 << 10)


def fork_plants(table: Table, game: int, design: Ref[Design], rows: Row[PlantRow]) -> int:
    line, count, turn = table.lines[0], 0, 0
    blank, after = local(Aftermath), local(Aftermath)
    begin(table, line, game)
    view = as_record(State, line.state).view
    while play_to_feeding(table, line, turn) and view.plant_deck > 0 and not view.last_turn:
        turn = view.turn
        # Whether there is room for a plant is settled before it is seen, so it is the same in every copy.
        if is_forked(table, game, turn, design.chance) and _play_with(table, BLANK_PLANT, blank):
            for plant in range(design.plants):
                _play_with(table, plant, after)
                row = rows[count]
                count += 1
                row.plant = plant
                row.extinctions = after.extinctions - blank.extinctions
                row.deaths = after.deaths - blank.deaths
                row.eaten = after.eaten
                for seat in range(table.players):
                    row.points += after.outcome.scores[seat] - blank.outcome.scores[seat]
                    row.winner_changed |= after.outcome.shares[seat] != blank.outcome.shares[seat]
    return count


@outlined
def _play_with(table: Table, plant: int, aftermath: Aftermath) -> bool:
    """Gives whether the plant arrived at this turn's end. If not, the game is left unfinished."""
    branch = table.lines[1]
    copy_line(table, branch, table.lines[0])
    state = as_record(State, branch.state)
    view = state.view
    mark, number = set_next_plant(state, plant), view.plants_born
    play_until(table, branch, view.turn + 1)
    if not plant_arrived(view, mark):
        return False
    clear(aftermath)
    state.logging = True
    while not view.over:
        play_until(table, branch, view.turn + 1)
        for happening in branch.log.happenings[: branch.log.count]:
            aftermath.extinctions += int(happening.kind == EXTINCT)
            aftermath.deaths += int(happening.kind == DIED)
            if happening.kind in (ATE, FOOD_TAKEN) and happening.target == number:
                aftermath.eaten += happening.amount
        branch.log.count = 0
    play_out(table, branch, aftermath.outcome)
    return True
