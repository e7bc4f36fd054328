"""The few plain ways to spend a round's breeding, and what each would leave."""

from typing import Annotated

from simcore.kit import Record, Row, outlined
from simcore.kit.why_humans_why import FIRST, ORDERS, PRODUCER, SECOND, THIRD

from ._economy import AS_NEEDED, Counts, Economy, Herds, Values, fits, four_of, meal, set_four, value_of
from ._outlook import Outlook, higher

Exchanges = tuple[int, int, int, int]  # how many times each, from BREED_FIRST on
MOST_DRAFTS = 6 * 10  # ways with the third order, by ways to share out the rest


class Stage(Record):
    """One round, as breeding sees it."""

    economy: Economy
    doomed: Counts  # what culls and invaders will take between breeding and the meal
    keeping: Values  # what a survivor is worth, this round's points included
    keeping_free: Values  # and how much more, if it will go on being fed for nothing


class Draft(Record):
    times: Counts
    hunt: int  # how many of the second order hunt, or AS_NEEDED


class Drafts(Record):
    count: int
    best: int
    most: float  # what the best one leaves
    drafts: Annotated[Row[Draft], MOST_DRAFTS]


def set_keeping(stage: Stage, later: Economy, rounds: int, outlook: Outlook, patience: float) -> None:
    """`outlook` is the next round's, and `later` the economy of the `rounds` that follow this one."""
    for order in range(ORDERS):
        ahead = patience * outlook.worth[order]
        stage.keeping[order] = stage.economy.points[order] + ahead
        for_free = patience * later.points[order] * rounds * (later.free[order] > 0)
        stage.keeping_free[order] = higher(for_free - ahead, 0.0)


def outcome(stage: Stage, herds: Herds, times: Exchanges, hunt: int) -> Herds:
    """What these exchanges and the meal would leave."""
    economy, doomed = stage.economy, stage.doomed
    batches, seconds, from_first, thirds = times
    producers = herds[PRODUCER] - batches - seconds * economy.second_price
    first = min(herds[FIRST] + batches * economy.batch, economy.ceiling)
    first -= from_first * economy.second_price_in_first + thirds * economy.third_price
    bred = (
        max(0, producers - doomed[PRODUCER]),
        max(0, first - doomed[FIRST]),
        max(0, min(herds[SECOND] + seconds + from_first, economy.ceiling) - doomed[SECOND]),
        max(0, min(herds[THIRD] + thirds, economy.ceiling) - doomed[THIRD]),
    )
    return meal(economy, bred, hunt)


def worth_of(stage: Stage, herds: Herds) -> float:
    total, extra, free = value_of(stage.keeping, herds), stage.keeping_free, stage.economy.free
    if free[FIRST] | free[SECOND] | free[THIRD]:
        total += (
            min(herds[FIRST], free[FIRST]) * extra[FIRST] + min(herds[SECOND], free[SECOND]) * extra[SECOND]
        )
        total += min(herds[THIRD], free[THIRD]) * extra[THIRD]
    return total


def add(drafts: Drafts, times: Exchanges, hunt: int = AS_NEEDED) -> None:
    draft = drafts.drafts[drafts.count]
    set_four(draft.times, times)
    draft.hunt = hunt
    drafts.count += 1


@outlined
def draw_up(stage: Stage, herds: Herds, drafts: Drafts) -> None:
    """Fill `drafts`, and mark the best. The third order is settled first: let go, kept, or grown."""
    economy, keeping = stage.economy, stage.keeping
    drafts.count = 0
    share_out(stage, herds, 0, False, drafts)
    batch, each = economy.batch, economy.third_price + economy.third_ration
    wealth = (herds[PRODUCER] - stage.doomed[PRODUCER]) * batch + herds[FIRST] - stage.doomed[FIRST]
    hungry = herds[THIRD] - economy.free[THIRD]
    if hungry > 0:
        share_out(stage, herds, 0, True, drafts)
    if hungry < 0 and wealth >= economy.third_price:
        share_out(stage, herds, min(-hungry, fits(wealth, economy.third_price)), True, drafts)
    rival_use = higher(keeping[PRODUCER], keeping[SECOND] / (economy.second_price + economy.second_ration))
    if keeping[THIRD] * max(batch, 1) >= rival_use * each:
        spare = wealth - hungry * economy.third_ration
        lent = max(0, herds[SECOND] - economy.free[SECOND]) * economy.second_ration * batch
        most = min(fits(spare, each), fits(wealth, economy.third_price))
        beside_second = min(fits(spare - lent, each), most)
        if most > 0:
            share_out(stage, herds, most, True, drafts)
        if 0 < beside_second < most:
            share_out(stage, herds, beside_second, True, drafts)
        if most > 1 and beside_second != most - 1 and keeping[THIRD] * batch > 1.1 * keeping[FIRST] * each:
            share_out(stage, herds, most - 1, True, drafts)

    best, most_worth = 0, -1e300
    for place in range(drafts.count):
        draft = drafts.drafts[place]
        worth = worth_of(stage, outcome(stage, herds, four_of(draft.times), draft.hunt))
        if worth > most_worth + 1e-9:
            best, most_worth = place, worth
    drafts.best, drafts.most = best, most_worth


@outlined
def share_out(stage: Stage, herds: Herds, thirds: int, feed_third: bool, drafts: Drafts) -> None:
    """Breed so many of the third order, and draft the ways to share the rest between the other two."""
    economy, doomed, keeping = stage.economy, stage.doomed, stage.keeping
    batch, price, ration = economy.batch, economy.second_price, economy.second_ration
    producers = max(0, herds[PRODUCER] - doomed[PRODUCER])
    first = herds[FIRST] - doomed[FIRST] - thirds * economy.third_price
    meals = max(0, herds[THIRD] + thirds - economy.free[THIRD]) * economy.third_ration
    batches = 0
    if feed_third:
        first -= meals
        if first < 0 and batch:
            batches = min(herds[PRODUCER], fits(batch - 1 - first, batch))
            producers = max(0, producers - batches)
            first += batches * batch
    elif meals and first > 0:
        first = max(first - meals, first % economy.third_ration)
    hungry = herds[SECOND] - doomed[SECOND] - economy.free[SECOND]  # below 0: free meals to spare
    add(drafts, (batches, 0, 0, thirds))

    most = fits(producers - hungry * ration, price + ration)
    if hungry < 0:
        most = min(most, fits(producers, price))
    if most:
        add(drafts, (batches, most, 0, thirds))
    first_pays = keeping[FIRST] * batch * economy.first_fed > keeping[PRODUCER] * (economy.first_fed + batch)
    if batch and (first_pays or economy.free[FIRST]):
        add_grazers(economy, (batches, most, 0, thirds), producers, first, hungry, drafts)
    prey = min(economy.second_ration_in_first, economy.second_price_in_first)
    cheaper = ration * batch > economy.second_ration_in_first or price * batch > economy.second_price_in_first
    if cheaper or first >= prey:
        add_hunters(economy, (batches, 0, 0, thirds), producers, first, hungry, drafts)


def add_grazers(
    economy: Economy, begun: Exchanges, producers: int, first: int, hungry: int, drafts: Drafts
) -> None:
    """Breed the first order too. It eats what the second returns, so the two can share their producers."""
    batches, most, _, thirds = begun
    batch, price, ration = economy.batch, economy.second_price, economy.second_ration
    grazed = economy.first_fed * economy.refund
    surplus = (producers - hungry * ration) * batch - hungry * grazed + first
    even = min(most, fits(surplus, (price + ration) * batch + grazed))
    last = -1
    for seconds in (0, even, min(even + 1, most), most):
        if seconds != last:
            last = seconds
            left, fed = producers - seconds * price, max(0, hungry + seconds)
            food = left + fed * (economy.refund - ration)
            fed_batches = fits(
                food * economy.first_fed + economy.free[FIRST] - first, batch + economy.first_fed
            )
            beside_second = min(fed_batches, left - fed * ration)
            if beside_second > 0:
                add(drafts, (batches + beside_second, seconds, 0, thirds))
            if seconds == 0 and min(fed_batches, left) > max(beside_second, 0):
                add(drafts, (batches + min(fed_batches, left), 0, 0, thirds), 0)


def add_hunters(
    economy: Economy, begun: Exchanges, producers: int, first: int, hungry: int, drafts: Drafts
) -> None:
    """Grow the second order on first-order animals: those to spare, and new ones where that is cheaper."""
    bred, _, _, thirds = begun
    batch = max(economy.batch, 1)
    in_first, prey = economy.second_price_in_first, economy.second_ration_in_first
    price = min(economy.second_price * batch, in_first)  # all in first-order animals
    ration = min(economy.second_ration * batch, prey)
    wealth = producers * batch + first
    seconds = min(fits(wealth, price), fits(wealth - hungry * ration, price + ration))
    wanted = seconds * in_first if in_first < economy.second_price * economy.batch else 0
    if prey < economy.second_ration * economy.batch:
        wanted += max(0, hungry + seconds) * prey
    batches = min(producers, fits(wanted - first + batch - 1, batch)) if economy.batch else 0
    from_first = min(seconds, fits(first + batches * batch, in_first))
    from_producers = min(seconds - from_first, fits(producers - batches, economy.second_price))
    add(drafts, (bred + batches, from_producers, from_first, thirds), max(0, hungry + seconds))
    if first >= prey and hungry > 0:
        # Or keep the first order, but for those that would starve, and the rations that the second lacks.
        lacking = hungry - fits(producers, economy.second_ration)
        top_up = economy.batch > 0 and producers > 0 and lacking > 0 and first < lacking * prey
        surplus = first - economy.free[FIRST] - economy.first_fed * producers
        hunt = fits(surplus, prey + economy.first_fed * economy.second_ration)
        add(drafts, begun, hunt)
        if top_up:
            add(drafts, (bred + 1, 0, 0, thirds))


def play_round(stage: Stage, herds: Herds, drafts: Drafts) -> Herds:
    """What the best draft leaves."""
    draw_up(stage, herds, drafts)
    draft = drafts.drafts[drafts.best]
    return outcome(stage, herds, four_of(draft.times), draft.hunt)
