"""A round's breeding: draft a few plain plans, and keep the one that leaves the most."""

from simcore.kit import Record, Row, Weights, clear, copy_record, local, outlined, repeat
from simcore.kit.why_humans_why import (
    BEFORE_FEEDING,
    BREED_FIRST,
    BREED_SECOND,
    FIRST,
    ORDERS,
    PRODUCER,
    REPEL,
    SECOND,
    THIRD,
    Life,
    View,
    most_repeats,
    my_board,
    try_strikes,
)

from ._economy import NEVER, Counts, Economy, Outlook, Values

Herds = tuple[int, int, int, int]  # by order


class Plan(Record):
    times: Counts  # of each exchange, from BREED_FIRST on
    hunt: bool  # whether all that can will hunt, or only those that must


class Position(Record):
    """All that breeding goes by."""

    economy: Economy
    counts: Counts
    doomed: Counts  # what culls and invaders will take before the meal
    keeping: Values  # what a survivor of this round is worth, its points now included
    keeping_free: Values  # how much more, if it will go on being fed for nothing


def read_counts(view: View, position: Position) -> None:
    board = my_board(view)
    for order in range(ORDERS):
        position.counts[order] = board.life.species[order]
        position.doomed[order] = 0
    if board.strikes[BEFORE_FEEDING] or board.life.invaders[SECOND] or board.life.invaders[THIRD]:
        struck, printed, repelled = local(Life), board.numbers.rations, board.totals[REPEL]
        copy_record(struck, board.life)
        try_strikes(view, struck, BEFORE_FEEDING)
        for order in range(ORDERS):
            position.doomed[order] = board.life.species[order] - struck.species[order]
        position.doomed[PRODUCER] += (
            max(0, struck.invaders[SECOND] - repelled[SECOND]) * printed.second_in_producers
        )
        position.doomed[FIRST] += max(0, struck.invaders[THIRD] - repelled[THIRD]) * printed.third_in_first


def forbid_unlisted(view: View, actions: Row[int], economy: Economy) -> None:
    """Restricted play may take away an exchange that the player could afford."""
    counts = my_board(view).life.species
    listed = 0
    for action in actions:
        listed |= 1 << action
    if counts[PRODUCER] and not listed >> BREED_FIRST & 1:
        economy.batch = 0
    if counts[PRODUCER] >= economy.second_price and not listed >> BREED_SECOND & 1:
        economy.second_price = NEVER


def set_worths(position: Position, later: Economy, outlook: Outlook, weights: Weights) -> None:
    for order in range(ORDERS):
        ahead = weights.patience * outlook.worth[order]
        position.keeping[order] = position.economy.points[order] + ahead
        for_free = weights.patience * later.points[order] * outlook.rounds
        position.keeping_free[order] = max(0.0, for_free - ahead) if later.free[order] else 0.0


def meal(economy: Economy, herds: Herds, hunt: bool) -> Herds:
    """What feeding leaves."""
    producers, first, second, third = herds
    free = economy.free
    if third > free[THIRD]:
        fed = min(third - free[THIRD], first // economy.third_ration)
        third = free[THIRD] + fed
        first -= fed * economy.third_ration
    if second > free[SECOND]:
        hungry, hunters = second - free[SECOND], 0
        if hunt or hungry * economy.second_ration > producers:
            grazers = producers // economy.second_ration
            hunters = min(hungry if hunt else hungry - grazers, first // economy.second_ration_in_first)
            hungry = min(hungry, hunters + grazers)
        second = free[SECOND] + hungry
        first -= hunters * economy.second_ration_in_first
        producers += hungry * economy.refund - (hungry - hunters) * economy.second_ration
    if first > free[FIRST]:
        fed = min(first - free[FIRST], producers * economy.first_fed)
        first = free[FIRST] + fed
        producers -= (fed + economy.first_fed - 1) // economy.first_fed
    return producers, first, second, third


def after_plan(position: Position, plan: Herds, hunt: bool) -> Herds:
    economy, counts, doomed = position.economy, position.counts, position.doomed
    batches, seconds, from_first, thirds = plan
    producers = counts[PRODUCER] - batches - seconds * economy.second_price
    first = counts[FIRST] + batches * economy.batch
    first -= from_first * economy.second_price_in_first + thirds * economy.third_price
    bred = (
        max(0, producers - doomed[PRODUCER]),
        max(0, first - doomed[FIRST]),
        max(0, counts[SECOND] + seconds + from_first - doomed[SECOND]),
        max(0, counts[THIRD] + thirds - doomed[THIRD]),
    )
    return meal(economy, bred, hunt)


def worth_of(position: Position, herds: Herds) -> float:
    producers, first, second, third = herds
    keeping, extra, free = position.keeping, position.keeping_free, position.economy.free
    total = producers * keeping[PRODUCER] + first * keeping[FIRST]
    total += second * keeping[SECOND] + third * keeping[THIRD]
    if free[FIRST] | free[SECOND] | free[THIRD]:
        total += min(first, free[FIRST]) * extra[FIRST] + min(second, free[SECOND]) * extra[SECOND]
        total += min(third, free[THIRD]) * extra[THIRD]
    return total


@outlined
def consider(position: Position, draft: Herds, hunt: bool, best: float, plan: Plan) -> float:
    """Make the draft the plan if it leaves more than `best`, and return the higher of the two."""
    worth = worth_of(position, after_plan(position, draft, hunt))
    if worth <= best + 1e-9:
        return best
    plan.times[0], plan.times[1], plan.times[2], plan.times[3] = draft
    plan.hunt = hunt
    return worth


@outlined
def best_plan(position: Position, plan: Plan) -> float:
    """The third order is settled first, since it eats first: let go, kept, or grown."""
    economy, counts, keeping = position.economy, position.counts, position.keeping
    clear(plan)
    best = share_out(position, 0, False, -1e300, plan)
    if counts[THIRD] > economy.free[THIRD]:
        best = share_out(position, 0, True, best, plan)
    batch, each = economy.batch, economy.third_price + economy.third_ration
    wealth = (counts[PRODUCER] - position.doomed[PRODUCER]) * batch + counts[FIRST] - position.doomed[FIRST]
    hungry = counts[THIRD] - economy.free[THIRD]
    if hungry < 0 and wealth >= economy.third_price:
        best = share_out(position, min(-hungry, wealth // economy.third_price), True, best, plan)
    rival_use = max(keeping[PRODUCER], keeping[SECOND] / (economy.second_price + economy.second_ration))
    if keeping[THIRD] * max(batch, 1) >= rival_use * each:
        spare = wealth - hungry * economy.third_ration
        lent = max(0, counts[SECOND] - economy.free[SECOND]) * economy.second_ration * batch
        most = min(spare // each, wealth // economy.third_price)
        beside_second = min((spare - lent) // each, most)
        if most > 0:
            best = share_out(position, most, True, best, plan)
        if 0 < beside_second < most:
            best = share_out(position, beside_second, True, best, plan)
    return best


@outlined
def share_out(position: Position, thirds: int, feed_third: bool, best: float, plan: Plan) -> float:
    """Breed so many of the third order, then try the ways to share the rest between the second and first."""
    economy, counts, doomed = position.economy, position.counts, position.doomed
    batch, price, ration = economy.batch, economy.second_price, economy.second_ration
    producers = max(0, counts[PRODUCER] - doomed[PRODUCER])
    first = counts[FIRST] - doomed[FIRST] - thirds * economy.third_price
    meals = max(0, counts[THIRD] + thirds - economy.free[THIRD]) * economy.third_ration
    batches = 0
    if feed_third:
        first -= meals
        if first < 0 and batch:
            batches = min(counts[PRODUCER], (batch - 1 - first) // batch)
            producers = max(0, producers - batches)
            first += batches * batch
    elif meals and first > 0:
        first = max(first - meals, first % economy.third_ration)
    hungry = counts[SECOND] - doomed[SECOND] - economy.free[SECOND]  # below 0: free meals to spare
    best = consider(position, (batches, 0, 0, thirds), False, best, plan)

    most = max(0, min(producers // price, (producers - hungry * ration) // (price + ration)))
    if most:
        best = consider(position, (batches, most, 0, thirds), False, best, plan)
    keeping = position.keeping
    if batch and (
        keeping[FIRST] * batch > keeping[PRODUCER] * (1 + batch / economy.first_fed) or economy.free[FIRST]
    ):
        # The first order eats what the second returns, so the two can share the same producers.
        grazed = economy.first_fed * economy.refund
        surplus = (producers - hungry * ration) * batch - hungry * grazed + first
        even = max(0, min(most, surplus // ((price + ration) * batch + grazed)))
        last = -1
        for seconds in (0, even, min(even + 1, most), most):
            if seconds != last:
                last = seconds
                left, fed = producers - seconds * price, max(0, hungry + seconds)
                food = left + fed * (economy.refund - ration)
                more = (food * economy.first_fed + economy.free[FIRST] - first) // (batch + economy.first_fed)
                more = min(more, left - fed * ration if seconds else left)
                if more > 0:
                    best = consider(position, (batches + more, seconds, 0, thirds), False, best, plan)
                if not seconds and 0 < left - fed * ration < more:
                    best = consider(
                        position, (batches + left - fed * ration, 0, 0, thirds), False, best, plan
                    )
    by_first = (
        ration * batch > economy.second_ration_in_first or price * batch > economy.second_price_in_first
    )
    if by_first or first >= min(economy.second_ration_in_first, economy.second_price_in_first):
        best = spend_first(position, (batches, 0, 0, thirds), producers, first, hungry, best, plan)
    return best


def spend_first(
    position: Position, begun: Herds, producers: int, first: int, hungry: int, best: float, plan: Plan
) -> float:
    """Grow the second order on first-order animals: those to spare, and new ones where that is cheaper."""
    economy = position.economy
    batch, in_first, prey = (
        max(economy.batch, 1),
        economy.second_price_in_first,
        economy.second_ration_in_first,
    )
    price = min(economy.second_price * batch, in_first)  # all in first-order animals
    ration = min(economy.second_ration * batch, prey)
    wealth = producers * batch + first
    seconds = max(0, min(wealth // price, (wealth - hungry * ration) // (price + ration)))
    wanted = seconds * in_first if in_first < economy.second_price * economy.batch else 0
    if prey < economy.second_ration * economy.batch:
        wanted += max(0, hungry + seconds) * prey
    batches = max(0, min(producers, (wanted - first + batch - 1) // batch))
    from_first = max(0, min(seconds, (first + batches * batch) // in_first))
    from_producers = min(seconds - from_first, (producers - batches) // economy.second_price)
    return consider(position, (begun[0] + batches, from_producers, from_first, begun[3]), True, best, plan)


def follow(view: View, actions: Row[int], plan: Plan) -> int:
    """The plan's next exchange, all at once. When none is left: DONE, which is listed last."""
    for action in actions:
        if action >= BREED_FIRST and plan.times[action - BREED_FIRST] > 0:
            times = min(plan.times[action - BREED_FIRST], most_repeats(view, action))
            plan.times[action - BREED_FIRST] = 0
            return repeat(action, times)
    return actions[len(actions) - 1]
