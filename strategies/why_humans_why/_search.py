"""A beam search over the breeding and hunting of the rounds that are left."""

from typing import Annotated

from simcore.kit import Record, Row, copy_record, outlined
from simcore.kit.why_humans_why import FIRST, PRODUCER, SECOND

from ._drafts import Draft, Drafts, Exchanges, Stage, draw_up, outcome, worth_of
from ._economy import AS_NEEDED, Counts, Herds, arrive, four_of, set_four, value_of
from ._future import Future, play_to_the_end

WIDEST = 64
DEEPEST = 6  # rounds; each line then plays on by its best drafts
# Small changes to how many times a draft makes each exchange.
STEPS = (
    (0, 0, 0, 0),
    (1, 0, 0, 0),
    (-1, 0, 0, 0),
    (2, 0, 0, 0),
    (0, 1, 0, 0),
    (0, -1, 0, 0),
    (1, -1, 0, 0),
    (2, -1, 0, 0),
    (-1, 1, 0, 0),
    (0, 0, 1, 0),
    (0, 0, 0, 1),
    (3, 0, 0, 1),
)


class Line(Record):
    """A line of play, up to the end of some round."""

    herds: Counts
    points: float
    promise: float  # its points, and what its herds are worth
    opening: Draft


class Beam(Record):
    width: int
    count: int
    lines: Annotated[Row[Line], WIDEST]  # the most promising first


class Search(Record):
    thorough: bool  # whether it looks beyond the drafts
    beams: Annotated[Row[Beam], 2]
    opening: Line
    drafts: Drafts


@outlined
def offer(
    stage: Stage, herds: Herds, times: Exchanges, hunt: int, parent: Line, opens: bool, beam: Beam
) -> None:
    """Put a line in the beam, if it beats the worst there and any other that leaves the same herds."""
    left = outcome(stage, herds, times, hunt)
    promise, lines = parent.points + worth_of(stage, left), beam.lines
    if beam.count == beam.width and promise <= lines[beam.count - 1].promise:
        return
    place = 0
    while place < beam.count and four_of(lines[place].herds) != left:
        place += 1
    if place == beam.count:
        beam.count = min(beam.count + 1, beam.width)
        place = beam.count - 1
    elif lines[place].promise >= promise:
        return
    while place and lines[place - 1].promise < promise:
        copy_record(lines[place], lines[place - 1])
        place -= 1
    line = lines[place]
    set_four(line.herds, left)
    line.points, line.promise = parent.points + value_of(stage.economy.points, left), promise
    copy_record(line.opening, parent.opening)
    if opens:
        set_four(line.opening.times, times)
        line.opening.hunt = hunt


def branch(stage: Stage, herds: Herds, parent: Line, opens: bool, search: Search, beam: Beam) -> None:
    """Try each draft, and the ways of breeding and hunting that are a small step from one."""
    economy, drafts = stage.economy, search.drafts
    draw_up(stage, herds, drafts)
    for draft in drafts.drafts[: drafts.count]:
        offer(stage, herds, four_of(draft.times), draft.hunt, parent, opens, beam)
        if not search.thorough:
            continue
        for more_batches, more_seconds, more_from_first, more_thirds in STEPS:
            batches, seconds, from_first, thirds = four_of(draft.times)
            batches, seconds = batches + more_batches, seconds + more_seconds
            from_first, thirds = from_first + more_from_first, thirds + more_thirds
            producers = herds[PRODUCER] - batches - seconds * economy.second_price
            first = herds[FIRST] + batches * economy.batch
            first -= from_first * economy.second_price_in_first + thirds * economy.third_price
            if min(batches, seconds, producers, first) < 0 or (batches and not economy.batch):
                continue
            times = (batches, seconds, from_first, thirds)
            offer(stage, herds, times, AS_NEEDED, parent, opens, beam)
            most = min(herds[SECOND] + seconds + from_first, first // economy.second_ration_in_first)
            if most and (herds[FIRST] or draft.hunt > 0):  # else breeding fewer comes to the same
                for hunt in range(0, most + 1, max(1, most // 4)):
                    offer(stage, herds, times, hunt, parent, opens, beam)


@outlined
def best_opening(future: Future, herds: Herds, width: int, search: Search, plan: Draft) -> None:
    """Fill `plan` with this round's part of the best line. `herds` has had this round's income."""
    depth = min(future.rounds, DEEPEST)
    for later in range(depth):
        stage, beam, before = future.stages[later], search.beams[later & 1], search.beams[1 - (later & 1)]
        beam.count, beam.width = 0, max(1, min(width, WIDEST))
        if later == 0:
            branch(stage, herds, search.opening, True, search, beam)
        else:
            for line in before.lines[: before.count]:
                branch(stage, arrive(stage.economy, four_of(line.herds)), line, False, search, beam)
    last, most = search.beams[(depth - 1) & 1], -1e300
    for line in last.lines[: last.count]:
        total = line.points + play_to_the_end(future, depth, four_of(line.herds), search.drafts)
        if total > most:
            most = total
            copy_record(plan, line.opening)
