"""Forks in which a player reveals two cards on one species at once: each a trait or a blank."""

from typing import Annotated

from simcore.engine.contract import Outcome
from simcore.engine.experiment import Experiment
from simcore.engine.primitives import as_record, local, outlined
from simcore.engine.records import Record, Row
from simcore.engine.shapes import I16, I32, U8, Ref
from simcore.engine.table import Table, begin, choose, copy_line, play_out
from simcore.games.evolution.interventions import is_trait_play
from simcore.games.evolution.rules import BLANK, MOST_CARDS, MOST_TRAITS
from simcore.games.evolution.state import State
from simcore.questions.evolution.traits.forks import coin_faces, fork_key, is_forked, reveal_as


class Design(Record):
    chance: int


class PairRow(Record):
    """What both gain over two blanks, less what each gains with a blank in the other's place."""

    points: I32
    share: I16
    trait: U8
    other: U8  # a later row of the table


class Ending(Record):
    points: int
    share: int


class Singles(Record):
    first: Annotated[Row[Ending], MOST_TRAITS]
    second: Annotated[Row[Ending], MOST_TRAITS]


def trait_pairs(traits: int, chance: float) -> Experiment:
    design = Design()
    design.chance = coin_faces(chance)
    most_rows = max(MOST_CARDS * traits * (traits - 1) // 2, 1)
    return Experiment("pairs", fork_pairs, PairRow, most_rows, design, largest_chunk=1 << 9)


def fork_pairs(table: Table, game: int, design: Ref[Design], rows: Row[PairRow]) -> int:
    line, count = table.lines[0], 0
    begin(table, line, game)
    view = as_record(State, line.state).view
    while not view.over:
        action = choose(table, line)
        eligible = is_trait_play(action) and view.seats[view.seat].cards >= 2
        if eligible and is_forked(table, game, view.reveal_count, design.chance):
            count = _fork(table, action, fork_key(table, game, view.reveal_count) & 1 == 1, rows, count)
        table.apply(line.state, action)
    return count


@outlined
def _fork(table: Table, action: int, backwards: bool, rows: Row[PairRow], count: int) -> int:
    """The order of the two cards matters to some traits, so a coin picks it."""
    traits = as_record(State, table.lines[0].state).view.rules.trait_count
    blanks, both, alone = local(Ending), local(Ending), local(Singles)
    _play_two(table, action, BLANK, BLANK, blanks)
    for trait in range(traits):
        _play_two(table, action, trait, BLANK, alone.first[trait])
        _play_two(table, action, BLANK, trait, alone.second[trait])
    for trait in range(traits):
        for other in range(trait + 1, traits):
            first, second = (other, trait) if backwards else (trait, other)
            _play_two(table, action, first, second, both)
            row = rows[count]
            count += 1
            row.trait = trait
            row.other = other
            row.points = both.points - alone.first[first].points - alone.second[second].points + blanks.points
            row.share = both.share - alone.first[first].share - alone.second[second].share + blanks.share
    return count


@outlined
def _play_two(table: Table, action: int, first: int, second: int, ending: Ending) -> None:
    branch, outcome = table.lines[1], local(Outcome)
    copy_line(table, branch, table.lines[0])
    view = as_record(State, branch.state).view
    seat = view.seat
    reveal_as(table, branch, action, first)
    view.seat = seat  # the player has a card left, so the phase can't have ended
    view.active = seat
    reveal_as(table, branch, action, second)
    play_out(table, branch, outcome)
    ending.points = outcome.scores[seat]
    ending.share = outcome.shares[seat]
