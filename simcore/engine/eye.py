"""How a game shows a decision to a network, which then picks among its options.

A game's `look` calls `see` for the features of the position, then `settle`. For each option it calls `see`
for what sets that option apart, then `weigh`. `decide` gives the choice. Each feature is a row of the
network: the rows that were seen are added up, and `gated` makes one number of the sum.
"""

import math
from typing import Annotated, NamedTuple

from simcore.engine.primitives import copy_record, outlined, rarely, scratch
from simcore.engine.random import Stream, uniform
from simcore.engine.records import Record, Row
from simcore.engine.shapes import I16, I32, U8, U16, MutableRef, Ref
from simcore.engine.vectors import Vector, add_scaled, gated, set_scaled

MOST_ROWS = 1 << 13
MOST_SEEN = 1 << 12  # in one decision that is to be learned from
MOST_OPTIONS = 256  # likewise
PARTS = 64  # an amount is kept in so many parts of 1
DIARY_DECISIONS = 1 << 15


class Feature(NamedTuple):
    """A small whole number, from 0 to `values` - 1, in each of some groups. Each has a row."""

    first: int
    values: int


class Features:
    """All that a game's sight can see. Row 0 is always seen."""

    def __init__(self) -> None:
        self.shapes: dict[str, tuple[int, int]] = {}
        self.rows = 1

    def add(self, name: str, values: int = 1, groups: int = 1) -> Feature:
        self.shapes[name] = (values, groups)
        self.rows += values * groups
        if self.rows > MOST_ROWS:
            raise ValueError(f"with {name}, the features have over {MOST_ROWS:,} values in all")
        return Feature(self.rows - values * groups, values)


class Network(Record):
    rows: Annotated[Row[Vector], MOST_ROWS]
    unit: float  # what its output is multiplied by
    keeps_all: bool  # whether learning needs the options that were not chosen


class Seen(Record):
    row: U16
    amount: I16


class Option(Record):
    end: int  # where its features end, counted from its decision's first
    worth: float  # the network's part of it


class Decision(Record):
    first_seen: I32
    first_option: I32
    settled: I32  # how many features the position has
    options: I32  # 0 if it is not to be learned from
    chosen: I32
    seat: U8
    worth: float  # of the choice, to the deciding player
    best: float  # of the choice that they would have made without exploring
    error: float  # how much better than `worth` things turned out


class Diary(Record):
    """What learning players saw and did. When it is full, the rest goes unrecorded."""

    noise: float  # how far they explore
    count: int
    seen_count: int
    option_count: int
    decisions: Annotated[Row[Decision], DIARY_DECISIONS]
    options: Annotated[Row[Option], 16 * DIARY_DECISIONS]
    seen: Annotated[Row[Seen], 128 * DIARY_DECISIONS]


class Learner(Record):
    """The start of an expert's memory."""

    learning: bool
    diary: MutableRef[Diary]


class Eye(Record):
    position: Vector
    network: Ref[Network]
    rng: MutableRef[Stream]
    noise: float
    keeps_all: bool
    count: int  # features so far
    begun: int  # where the present option's begin
    settled: int
    option_count: int
    choice: int
    chosen: int
    liking: float  # for the choice, with the noise
    worth: float
    best_liking: float  # without the noise
    best: float
    options: Annotated[Row[Option], MOST_OPTIONS]
    seen: Annotated[Row[Seen], MOST_SEEN]


def open_eye(eye: Eye, network: Network, rng: Stream, learner: Learner) -> None:
    eye.network, eye.rng = network, rng
    eye.noise = learner.diary.noise if learner.learning else 0.0
    eye.keeps_all = learner.learning and network.keeps_all
    eye.count = eye.begun = eye.settled = eye.option_count = 0
    eye.liking = eye.best_liking = -math.inf
    set_scaled(eye.position, network.rows[0], 1.0)


def see(eye: Eye, feature: Feature, value: int = 0, group: int = 0, amount: float = 1.0) -> None:
    """A value out of range counts as the nearest in it. `amount` scales the feature: keep it near 1."""
    seen = eye.seen[eye.count]
    seen.row = feature.first + group * feature.values + min(max(value, 0), feature.values - 1)
    seen.amount = min(max(int(amount * PARTS), -32_000), 32_000)
    eye.count = min(eye.count + 1, MOST_SEEN - 1)


def add_rows(total: Vector, start: Vector, network: Network, seen: Row[Seen]) -> None:
    running = scratch(Vector)  # so that it stays in registers
    set_scaled(running, start, 1.0)
    for each in seen:
        add_scaled(running, network.rows[each.row], each.amount / PARTS)
    set_scaled(total, running, 1.0)


@outlined
def settle(eye: Eye) -> None:
    """What has been seen so far belongs to every option."""
    add_rows(eye.position, eye.position, eye.network, eye.seen[eye.settled : eye.count])
    eye.settled = eye.begun = eye.count


@outlined
def appraise(eye: Eye) -> float:
    """What the network makes of the position with the features seen since, which are then forgotten."""
    total = scratch(Vector)
    add_rows(total, eye.position, eye.network, eye.seen[eye.begun : eye.count])
    eye.count = eye.begun
    return gated(total) * eye.network.unit


@outlined
def weigh(eye: Eye, choice: int, points: float = 0.0, aside: float = 0.0) -> float:
    """End an option, and return how good it looks.

    A sight that foresees gives the `points` that the player is sure of with it, and the network guesses the
    rest of their score. `aside` is whatever else speaks for it, such as the points that it takes from rivals.
    """
    end = eye.count
    worth = points + appraise(eye)
    liking = worth + aside
    if liking > eye.best_liking:
        eye.best_liking, eye.best = liking, worth
    if rarely(eye.noise != 0):
        _explore(eye, choice, worth, worth - points, liking, end)
    elif liking > eye.liking:
        eye.liking, eye.choice = liking, choice
    return liking


def _explore(eye: Eye, choice: int, worth: float, guess: float, liking: float, end: int) -> None:
    """With Gumbel's noise, the chance of each option grows as the exponential of its liking."""
    liking -= eye.noise * math.log(-math.log(uniform(eye.rng) + 1e-300))
    leads = liking > eye.liking
    if leads:
        eye.liking, eye.choice, eye.worth = liking, choice, worth
    if not eye.keeps_all:
        if not leads:
            return
        copy_record(eye.seen[eye.settled :], eye.seen[eye.begun : end])
        eye.option_count, end = 0, eye.settled + end - eye.begun
    if leads:
        eye.chosen = eye.option_count
    if eye.option_count < MOST_OPTIONS and end < MOST_SEEN // 2:
        option = eye.options[eye.option_count]
        option.end, option.worth = end, guess
        eye.count = eye.begun = end
        eye.option_count += 1
    else:
        eye.option_count = MOST_OPTIONS + 1


def decide(eye: Eye) -> int:
    return eye.choice


@outlined
def write_down(eye: Eye, diary: Diary, seat: int) -> None:
    full = diary.seen_count + eye.begun > len(diary.seen) or diary.count == len(diary.decisions)
    if full or diary.option_count + MOST_OPTIONS > len(diary.options):
        diary.seen_count = len(diary.seen) + 1
    elif 0 < eye.option_count <= MOST_OPTIONS:
        decision = diary.decisions[diary.count]
        decision.first_seen, decision.first_option = diary.seen_count, diary.option_count
        decision.settled, decision.options, decision.chosen = eye.settled, eye.option_count, eye.chosen
        decision.seat, decision.worth, decision.best = seat, eye.worth, eye.best
        copy_record(diary.seen[diary.seen_count :], eye.seen[: eye.begun])
        copy_record(diary.options[diary.option_count :], eye.options[: eye.option_count])
        diary.count += 1
        diary.seen_count += eye.begun
        diary.option_count += eye.option_count
