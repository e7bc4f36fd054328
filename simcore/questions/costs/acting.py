"""How often players make a card act: at each offer, a copy of the game takes it and is watched to its end."""

from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, Any

import polars as pl

from simcore.asking.sampling import open_run
from simcore.asking.setup import Setup
from simcore.engine.contract import NO_ITEM
from simcore.engine.experiment import Experiment
from simcore.engine.primitives import as_record, outlined
from simcore.engine.records import Record, Row
from simcore.engine.shapes import I32, U8, Ref
from simcore.engine.table import Table, begin, copy_line, step
from simcore.games.parts import ACTING, MOST_CARDS, Market

GAMES = 60  # at most. It only has to tell seldom from often
SELDOM = 1 / 3  # of its active rounds


class Watched(Record):
    count: int
    cards: Annotated[Row[U8], MOST_CARDS]


class ActingRow(Record):
    card: U8
    active: I32  # rounds
    acting: I32


def _trial(market: Market, state_type: Any) -> Callable[..., int]:
    is_offer, is_on_offer, take, acting = market.is_offer, market.is_on_offer, market.take, market.acting
    assert acting

    def watch_cards(table: Table, game: int, design: Ref[Watched], rows: Row[ActingRow]) -> int:
        line = table.lines[0]
        begin(table, line, game)
        view = as_record(state_type, line.state).view
        while not view.over:
            for place, card in enumerate(design.cards[: design.count]):
                rows[place].card = card
                if is_offer(view) and is_on_offer(view, card):
                    watch(table, rows[place])
            step(table, line)
        return design.count

    @outlined
    def watch(table: Table, row: ActingRow) -> None:
        copy = table.lines[1]
        copy_line(table, copy, table.lines[0])
        state = as_record(state_type, copy.state)
        view, seat, active_in, acting_in = state.view, state.view.seat, 0, 0
        take(state, row.card, 0)
        while True:
            found, turn = acting(view, seat, row.card), view.turn + view.over
            if found != NO_ITEM and active_in != turn:
                row.active, active_in = row.active + 1, turn
            if found == ACTING and acting_in != turn:
                row.acting, acting_in = row.acting + 1, turn
            if view.over:
                return
            step(table, copy)

    return watch_cards


def is_unproven(card: Mapping[str, Any], setup: Setup) -> bool:
    """Whether a better player might make more of this row of a table of costs. An expert has tried."""
    return card["acting"] is not None and card["acting"] < SELDOM and not setup.all_experts


def acting_shares(setup: Setup, cards: Sequence[int]) -> dict[int, float]:
    """For each card that was ever active, the share of those rounds in which it did something."""
    if setup.market.acting is None or not cards:
        return {}
    design = Watched()
    design.count = len(cards)
    for place, card in enumerate(cards):
        design.cards[place] = card
    experiment = Experiment(
        "acting", _trial(setup.market, setup.game.machine.state), ActingRow, len(cards), design
    )
    frame = open_run(setup, experiment).play(min(setup.games or GAMES, GAMES)).frame()
    totals = frame.group_by("card").agg(pl.col("active", "acting").sum())
    return {card: acting / active for card, active, acting in totals.rows() if active}
