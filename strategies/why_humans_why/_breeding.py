"""A round's breeding and feeding: choose a draft, and carry it out."""

from simcore.kit import Row, Weights, copy_record, local, outlined, repeat
from simcore.kit.why_humans_why import (
    BEFORE_FEEDING,
    BREED_FIRST,
    BREED_SECOND,
    FIRST,
    HUNTING,
    ORDERS,
    PRODUCER,
    REPEL,
    SECOND,
    THIRD,
    Life,
    View,
    hunters_needed,
    most_repeats,
    my_board,
    try_strikes,
)

from ._drafts import Draft, Drafts, Stage, draw_up, outcome, play_round, set_keeping, times_of
from ._economy import NEVER, Herds, arrive, herds_of, read_economy, value_of
from ._outlook import Forecast, rounds_ahead

FEW_THIRDS = 6  # an income that feeds fewer than this is lumpy: a spare animal costs a large share of it
GLIMPSE = 3  # rounds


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


def choose_draft(
    view: View, actions: Row[int], weights: Weights, forecast: Forecast, drafts: Drafts
) -> Draft:
    stage, herds, later, ahead = (
        local(Stage),
        herds_of(my_board(view)),
        forecast.economy,
        rounds_ahead(view) - 1,
    )
    read_stage(view, actions, weights, stage)
    set_keeping(stage, later, ahead, forecast.outlooks[ahead], weights.patience)
    draw_up(stage, herds, drafts)
    third_pays = (
        later.points[THIRD] * later.batch > 1.1 * later.points[FIRST] * later.first_fed * later.third_ration
    )
    if ahead and third_pays and later.income[PRODUCER] * later.batch < FEW_THIRDS * later.third_ration:
        drafts.best = best_in_a_glimpse(stage, herds, ahead, weights, forecast, drafts)
    return drafts.drafts[drafts.best]


@outlined
def best_in_a_glimpse(
    stage: Stage, herds: Herds, ahead: int, weights: Weights, forecast: Forecast, drafts: Drafts
) -> int:
    """Where whole animals matter too much for the outlook, play each draft on for a few rounds."""
    later, spare = local(Stage), local(Drafts)
    copy_record(later.economy, forecast.economy)
    best, most = 0, -1e300
    for place in range(drafts.count):
        draft = drafts.drafts[place]
        left = outcome(stage, herds, times_of(draft), draft.hunt)
        total, points = 0.0, value_of(stage.economy.points, left)
        for after in range(ahead - 1, max(ahead - GLIMPSE, 0) - 1, -1):
            set_keeping(later, later.economy, after, forecast.outlooks[after], weights.patience)
            left = play_round(later, arrive(later.economy, left), spare)
            total, points = total + points, value_of(later.economy.points, left)
        if total + spare.most > most + 1e-9:
            best, most = place, total + spare.most
    return best


def follow(view: View, actions: Row[int], plan: Draft) -> int:
    """The plan's next exchange, all at once. When none is left: DONE, which is listed last."""
    for action in actions:
        if action >= BREED_FIRST and plan.times[action - BREED_FIRST] > 0:
            times = min(plan.times[action - BREED_FIRST], most_repeats(view, action))
            plan.times[action - BREED_FIRST] = 0
            return repeat(action, times)
    return actions[len(actions) - 1]


def feed(view: View, actions: Row[int], hunt: bool) -> int:
    """Eat every invader that can be eaten. The answers are listed from none to the most."""
    if view.step == HUNTING and not hunt:
        return actions[hunters_needed(my_board(view), my_board(view).life)]
    return actions[len(actions) - 1]
