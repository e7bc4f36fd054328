"""From a diary to better weights.

A sight that foresees trains one network to guess the final score. Any other trains a policy by PPO, and a
critic that guesses the result. Each share of a lesson sums its own slopes, and the shares are added in a
fixed order, so the number of cores changes nothing.
"""

import math
from typing import Annotated

from simcore.engine.eye import MOST_OPTIONS, MOST_ROWS, PARTS, Decision, Diary, Network, Seen, add_rows
from simcore.engine.primitives import clear, local, outlined, scratch
from simcore.engine.records import Record, Row
from simcore.engine.shapes import MutableRef, Ref
from simcore.engine.vectors import Vector, add_scaled, climb, gated, set_slopes
from simcore.learning.games import Lesson

SHARES = 4
CLIP = 0.2  # how far one lesson may move the chance of a choice
STRIDE = 1_000_003  # a prime, with which a diary is read in a scattered order
Rows = Annotated[Row[Vector], MOST_ROWS]


class Slopes(Record):
    rows: Rows
    touched: Annotated[Row[bool], MOST_ROWS]


class Pupil(Record):
    """A network that is learning."""

    means: Rows
    squares: Rows
    shares: Annotated[Row[MutableRef[Slopes]], SHARES]
    network: MutableRef[Network]
    rate: float


class Study(Record):
    player: MutableRef[Pupil]
    critic: MutableRef[Pupil]
    spread: float  # of the lesson's errors
    curiosity: float  # the worth of keeping its options open


class Sums(Record):
    of: Annotated[Row[Vector], MOST_OPTIONS]
    chances: Annotated[Row[float], MOST_OPTIONS]
    logs: Annotated[Row[float], MOST_OPTIONS]


def read_diary(study: Study, lesson: Ref[Lesson], share: int, part: int, parts: int) -> None:
    """Sum the slopes of one part of a share's diary."""
    player, critic, diary = study.player.network, study.critic.network, lesson.diary
    slopes, critic_slopes = study.player.shares[share], study.critic.shares[share]
    for place in range(diary.count * part // parts, diary.count * (part + 1) // parts):
        decision = diary.decisions[place * STRIDE % diary.count]
        if decision.options == 0:
            continue
        seen = diary.seen[decision.first_seen :]
        if player.keeps_all:
            _guess_better(critic, critic_slopes, seen[: decision.settled], decision.worth + decision.error)
            _choose_better(study, slopes, diary, decision)
        else:
            option = diary.options[decision.first_option]
            _guess_better(player, slopes, seen[: option.end], (option.worth + decision.error) / player.unit)


def _spread(slopes: Slopes, seen: Row[Seen], slope: Vector) -> None:
    for each in seen:
        add_scaled(slopes.rows[each.row], slope, each.amount / PARTS)
        slopes.touched[each.row] = True


@outlined
def _guess_better(network: Network, slopes: Slopes, seen: Row[Seen], target: float) -> None:
    total, slope = scratch(Vector), scratch(Vector)
    add_rows(total, network.rows[0], network, seen)
    set_slopes(slope, total, min(max(target - gated(total), -2.0), 2.0))
    _spread(slopes, seen, slope)
    add_scaled(slopes.rows[0], slope, 1.0)
    slopes.touched[0] = True


@outlined
def _choose_better(study: Study, slopes: Slopes, diary: Diary, decision: Decision) -> None:
    network, seen, count = study.player.network, diary.seen[decision.first_seen :], decision.options
    options = diary.options[decision.first_option : decision.first_option + count]
    position, sums, begin, highest = scratch(Vector), scratch(Sums), decision.settled, -math.inf
    add_rows(position, network.rows[0], network, seen[:begin])
    for place, option in enumerate(options):
        add_rows(sums.of[place], position, network, seen[begin : option.end])
        sums.logs[place], begin = gated(sums.of[place]), option.end
        highest = max(highest, sums.logs[place])
    now = then = entropy = 0.0
    for place, option in enumerate(options):
        sums.chances[place] = math.exp(sums.logs[place] - highest)
        now += sums.chances[place]
        then += math.exp(option.worth - options[decision.chosen].worth)
    shift = highest + math.log(now)
    for place in range(count):
        sums.chances[place] /= now
        sums.logs[place] -= shift
        entropy -= sums.chances[place] * sums.logs[place]
    ratio, advantage = sums.chances[decision.chosen] * then, decision.error / study.spread
    pull = 0.0 if (ratio > 1 + CLIP if advantage > 0 else ratio < 1 - CLIP) else min(ratio, 3.0) * advantage
    slope, of_position, begin = scratch(Vector), local(Vector), decision.settled
    for place, option in enumerate(options):
        chance = sums.chances[place]
        push = pull * ((place == decision.chosen) - chance)
        push -= study.curiosity * chance * (sums.logs[place] + entropy)
        if abs(push) > 1e-3:
            set_slopes(slope, sums.of[place], push)
            _spread(slopes, seen[begin : option.end], slope)
            add_scaled(of_position, slope, 1.0)
        begin = option.end
    _spread(slopes, seen[: decision.settled], of_position)
    add_scaled(slopes.rows[0], of_position, 1.0)
    slopes.touched[0] = True


def take_step(study: Study, first: int, stop: int) -> None:
    """Move these rows up their slopes, and clear those."""
    _move(study.player, first, stop)
    if study.player.network.keeps_all:
        _move(study.critic, first, stop)


@outlined
def _move(pupil: Pupil, first: int, stop: int) -> None:
    total = scratch(Vector)
    for row in range(first, stop):
        touched = False
        clear(total)
        for share in pupil.shares:
            if share.touched[row]:
                add_scaled(total, share.rows[row], 1.0)
                clear(share.rows[row])
                touched, share.touched[row] = True, False
        if touched:
            climb(pupil.network.rows[row], pupil.means[row], pupil.squares[row], total, pupil.rate)
