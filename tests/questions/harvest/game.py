"""A game with events and no market. It lasts 2 to 5 rounds, in which each player gathers 10 points."""

from pathlib import Path
from typing import Annotated

from simcore.kit import WHOLE_WIN, Outcome, Record, Row, Stream, copy_record, derive
from simcore.kit.game import BaseState, BaseView, Card, Events, Game, Machine, Ref, Settings, TableSpec

HERE = Path(__file__).parent


class Weather(Card):
    points: int


class Rules(Record):
    points: Annotated[Row[int], 3]


class View(BaseView):
    rules: Ref[Rules]
    each: int


class State(BaseState):
    view: View
    muted: int


def luck(state: State, turn: int, sides: int) -> int:
    return (derive(state.luck[0], turn) & 0xFFFF) % sides


def drawn(state: State, turn: int) -> int:
    return luck(state, turn, 3)


def mute(state: State, turn: int) -> None:
    state.muted = turn


def begin_round(state: State) -> None:
    view = state.view
    view.turn += 1
    view.seat = 0
    view.each += 10 + (view.rules.points[drawn(state, view.turn)] if state.muted != view.turn else 0)


def start(state: State, rules: Ref[Rules]) -> None:
    state.view.rules = rules
    begin_round(state)


def legal(view: Ref[View], actions: Row[int]) -> int:
    actions[0] = 0
    return 1


def apply(state: State, action: int) -> None:
    view = state.view
    if view.seat + 1 < view.players:
        view.seat += 1
    elif view.turn == 2 + luck(state, 0, 4):
        view.over = True
    else:
        begin_round(state)


def finish(state: Ref[State], outcome: Outcome) -> None:
    for seat in range(state.view.players):
        outcome.scores[seat], outcome.shares[seat] = state.view.each, WHOLE_WIN // state.view.players


def sample(view: Ref[View], state: State, rng: Stream) -> None:
    copy_record(state.view, view)


def score(view: Ref[View], seat: int) -> int:
    return view.each


def wiped_out(view: Ref[View], seat: int) -> bool:
    return False


def holds(view: Ref[View], seat: int, item: int) -> bool:
    return False


def pack(rule_set, players):
    packed = Rules()
    for row, card in enumerate(rule_set.cards("weather")):
        packed.points[row] = card.points
    return packed


RULES = (start, legal, apply, finish, sample, score, wiped_out, holds)
GAME = Game(
    name="harvest",
    title="Harvest",
    players=range(2, 4),
    settings=Settings,
    tables=(TableSpec("weather", Weather, HERE / "weather.csv", ("points",), 3),),
    machine=Machine(
        state=State,
        view=View,
        rules=Rules,
        most_actions=1,
        luck=("weather",),
        action_kinds=("gather",),
        **{each.__name__: each for each in RULES},
    ),
    strategies=HERE / "strategies",
    pack=pack,
    items=lambda rule_set: (),
    describe_card=lambda rule_set, table, card: "",
    caveats=lambda rule_set: (),
    events=Events("weather", lambda rule_set: 5, drawn, mute),
)
