"""A round's breeding and feeding: choose a draft, and carry it out."""

from simcore.kit import Row, Weights, copy_record, local, outlined, repeat
from simcore.kit.why_humans_why import (
    BEFORE_FEEDING,
    BREED_FIRST,
    BREED_SECOND,
    FIRST,
    GRAZING,
    HUNTING,
    ORDERS,
    PRODUCER,
    REPEL,
    SECOND,
    THIRD,
    Life,
    View,
    grazers_wanted,
    hunters_needed,
    most_repeats,
    my_board,
    try_strikes,
)

from ._drafts import Draft, Drafts, Stage, draw_up, set_keeping
from ._economy import AS_NEEDED, NEVER, Economy, herds_of, read_economy
from ._future import Choices, Future, lay_out
from ._outlook import Forecast, rounds_ahead
from ._search import Search, best_opening

FEW_THIRDS, VERY_FEW_THIRDS = 3.0, 2.1  # an income, as how many of the third order it could feed


@outlined
def read_stage(view: View, actions: Row[int], weights: Weights, stage: Stage) -> None:
    """This round's prices and coming losses. `stage` comes zeroed."""
    board, economy = my_board(view), stage.economy
    read_economy(board, weights, economy)
    # Restricted play may take away an exchange that the player could afford.
    if board.life.species[PRODUCER] and BREED_FIRST not in actions:
        economy.batch = 0
    if board.life.species[PRODUCER] >= economy.second_price and BREED_SECOND not in actions:
        economy.second_price = NEVER
    if board.strikes[BEFORE_FEEDING] or board.life.invaders[SECOND] or board.life.invaders[THIRD]:
        struck, printed, repelled = local(Life), board.numbers.rations, board.totals[REPEL]
        copy_record(struck, board.life)
        try_strikes(view, struck, BEFORE_FEEDING)
        for order in range(ORDERS):
            stage.doomed[order] = board.life.species[order] - struck.species[order]
        stage.doomed[PRODUCER] += (
            max(0, struck.invaders[SECOND] - repelled[SECOND]) * printed.second_in_producers
        )
        stage.doomed[FIRST] += max(0, struck.invaders[THIRD] - repelled[THIRD]) * printed.third_in_first


def is_lumpy(economy: Economy) -> bool:
    """Whether one animal is so large a share of the income that the outlook, which splits them, misleads."""
    meals = economy.income[PRODUCER] * economy.batch / economy.third_ration
    first_yield = economy.points[FIRST] * economy.first_fed * economy.third_ration
    third_pays = economy.points[THIRD] * economy.batch > 1.1 * first_yield
    return 0 < meals < (FEW_THIRDS if third_pays else VERY_FEW_THIRDS)


def draft_breeding(
    view: View, actions: Row[int], weights: Weights, forecast: Forecast, drafts: Drafts, plan: Draft
) -> None:
    """Fill `plan` with the draft that the outlook likes best."""
    stage, ahead = local(Stage), rounds_ahead(view) - 1
    read_stage(view, actions, weights, stage)
    set_keeping(stage, forecast.economy, ahead, forecast.outlooks[ahead], weights.patience)
    draw_up(stage, herds_of(my_board(view)), drafts)
    copy_record(plan, drafts.drafts[drafts.best])


@outlined
def search_breeding(
    view: View, actions: Row[int], weights: Weights, width: int, thorough: bool, plan: Draft
) -> None:
    """Fill `plan` with the start of the best line of play that a search finds."""
    future, search = local(Future), local(Search)
    lay_out(view, view.seat, local(Choices), 0, weights, future)
    read_stage(view, actions, weights, future.stages[0])
    search.thorough = thorough
    best_opening(future, herds_of(my_board(view)), width, search, plan)


def follow(view: View, actions: Row[int], plan: Draft) -> int:
    """The plan's next exchange, all at once. When none is left: DONE, which is listed last."""
    for action in actions:
        if action >= BREED_FIRST and plan.times[action - BREED_FIRST] > 0:
            times = min(plan.times[action - BREED_FIRST], most_repeats(view, action))
            plan.times[action - BREED_FIRST] = 0
            return repeat(action, times)
    return actions[len(actions) - 1]


def feed(view: View, actions: Row[int], hunt: int) -> int:
    """Eat every invader that can be eaten. The answers are listed from none to the most."""
    if view.step == GRAZING:
        return actions[min(grazers_wanted(my_board(view), my_board(view).life), len(actions) - 1)]
    if view.step == HUNTING:
        board = my_board(view)
        return actions[
            hunters_needed(board, board.life) if hunt == AS_NEEDED else min(hunt, len(actions) - 1)
        ]
    return actions[len(actions) - 1]
