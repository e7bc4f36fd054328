"""What plain effects are worth: how far they move the outlook of a board."""

from typing import Annotated

from simcore.kit import Record, Row, Weights, bits, local, outlined
from simcore.kit.why_humans_why import (
    CARD_COST,
    CULL,
    CULL_PERCENT,
    FREE_MEALS,
    INCOME,
    INVADER,
    POINTS,
    PRODUCER,
    REPEL,
    SHIELD,
    SLOTS,
    Card,
    View,
    add_effects,
)

from ._economy import Economy, Values, herds_of, read_economy, value_of
from ._outlook import HORIZON, Forecast, Outlook, arrivals, look_back, rounds_ahead

REMEMBERED = 12
PURCHASES_A_ROUND = 0.5
INVADER_DAMAGE = 3.0  # in producers, before it starves or is eaten
OUTSIDE_THE_ECONOMY = 1 << SHIELD | 1 << REPEL | 1 << SLOTS | 1 << CARD_COST
STRIKES = 1 << CULL | 1 << CULL_PERCENT | 1 << INVADER
# These effects leave the worth of each order as it was, so the outlook needn't be worked out again.
SAME_OUTLOOK = OUTSIDE_THE_ECONOMY | 1 << INCOME | 1 << POINTS | 1 << FREE_MEALS | 1 << CULL | 1 << INVADER


class Appraisals(Record):
    """What has been worked out in this round, since any board's lasting effects last changed."""

    stamp: int
    count: int
    cards: Annotated[Row[int], REMEMBERED]
    worths: Annotated[Row[float], REMEMBERED]
    knows_threats: bool
    culls: Values  # in an average event
    invasions: Values
    forecast: Forecast
    trial: Annotated[Row[Outlook], HORIZON]


def count_threats(view: View, known: Appraisals) -> None:
    known.knows_threats = True
    events = view.rules.events[: view.rules.event_count]
    for event in events:
        if event.strikes and event.reach[0] >> view.seat & 1:
            for effect in event.effects[: event.effect_count]:
                for order in bits(effect.orders):
                    if effect.kind in (CULL, CULL_PERCENT):
                        known.culls[order] += 1 / len(events)
                    elif effect.kind == INVADER:
                        known.invasions[order] += 1 / len(events)


@outlined
def side_worth(
    view: View, card: Card, rounds: int, seat: int, forecast: Forecast, weights: Weights, known: Appraisals
) -> float:
    """The effects that an economy doesn't show: insurance, slots and discounts."""
    if not known.knows_threats:
        count_threats(view, known)
    total, worth, life = 0.0, forecast.outlooks[rounds_ahead(view)].worth, view.boards[seat].life
    for effect in card.effects[: card.effect_count]:
        some = min(max(effect.amount, -3), 3)  # more is seldom used
        if effect.kind == SLOTS:
            total += weights.slot * (some - 1 if some > 0 else some) * (rounds - 1)
        elif effect.kind == CARD_COST:
            total -= min(max(effect.amount, -6), 6) * PURCHASES_A_ROUND * max(0, rounds - 2)
        for order in bits(effect.orders):
            if effect.kind == SHIELD and (order == PRODUCER or life.species[order]):
                total += weights.caution * known.culls[order] * some * rounds * worth[order] / 2
            elif effect.kind == REPEL:
                expected = known.invasions[order] * rounds + life.invaders[order]
                total += weights.caution * expected * min(some, 2) * INVADER_DAMAGE * worth[PRODUCER] / 2
    return total


def kinds_of(card: Card) -> int:
    kinds = 0
    for effect in card.effects[: card.effect_count]:
        kinds |= 1 << effect.kind
    return kinds


@outlined
def change_to(
    view: View,
    card: Card,
    rounds: int,
    sign: int,
    seat: int,
    forecast: Forecast,
    weights: Weights,
    known: Appraisals,
) -> float:
    """What so many rounds of the card add to one board. With a sign of -1 the forecast has it already."""
    kinds, total = kinds_of(card), 0.0
    if kinds & OUTSIDE_THE_ECONOMY:
        total = side_worth(view, card, rounds, seat, forecast, weights, known)
    if kinds & ~OUTSIDE_THE_ECONOMY or kinds & 1 << SHIELD:
        economy, ahead = local(Economy), rounds_ahead(view)
        add_effects(forecast.board, card, sign)
        read_economy(forecast.board, weights, economy)
        add_effects(forecast.board, card, -sign)
        now, later = forecast.outlooks[ahead], forecast.outlooks[ahead - rounds]
        change = -arrivals(forecast.economy, rounds, now, later)
        if kinds & ~SAME_OUTLOOK:
            look_back(economy, weights.patience, later, known.trial[:rounds])
            herds = herds_of(view.boards[seat])
            change += value_of(known.trial[rounds - 1].worth, herds) - value_of(now.worth, herds)
            now = known.trial[rounds - 1]
        total += sign * (change + arrivals(economy, rounds, now, later))
    return total
