"""What a card is worth, from its effects alone: how far it moves the outlook of the boards it reaches."""

from typing import Annotated

from simcore.kit import Record, Row, Weights, bits, local, outlined
from simcore.kit.why_humans_why import (
    ALWAYS,
    CARD_COST,
    CULL,
    CULL_PERCENT,
    FREE_MEALS,
    INCOME,
    INVADER,
    OF_ROUND,
    POINTS,
    PRODUCER,
    REPEL,
    SHIELD,
    SLOTS,
    START,
    Card,
    View,
    add_effects,
    reach_of,
)

from ._economy import Economy, Values, herds_of, read_economy, value_of
from ._outlook import HORIZON, Forecast, Outlook, arrivals, look_back, rounds_ahead, update_forecast

NOT_ACTIVE = 0  # as a card's last round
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


def share_in_force(view: View, card: Card, rounds: int, holds_now: bool) -> float:
    """A guess at the share of those rounds in which the card's condition will hold. Boards tend to grow."""
    if card.subject == ALWAYS:
        return 1.0
    if card.subject == OF_ROUND:
        inside = max(0, min(card.most, view.turn + rounds - 1) - max(card.least, view.turn) + 1) / rounds
        return 1 - inside if card.outside else inside
    if card.outside or card.most > 1 << 40:
        return 1.0 if holds_now else 0.5 * (rounds - 1) / rounds
    return min(1.0, 2.5 / rounds) if holds_now else 0.0


def rounds_of(view: View, card: Card, last_round: int) -> int:
    in_force = card.rounds if last_round == NOT_ACTIVE else last_round - view.turn + 1
    return min(in_force, rounds_ahead(view))


@outlined
def appraise(view: View, row: int, last_round: int, weights: Weights, known: Appraisals) -> float:
    """The lead that a card would give the deciding player from now on."""
    stamp = view.turn << 32
    for board in view.boards[: view.players]:  # a card that it has just activated may change only a rival's
        stamp += board.revision
    if known.stamp != stamp:
        known.stamp, known.count = stamp, 0
        update_forecast(view, view.seat, weights, known.forecast)
    for place in range(known.count):
        if known.cards[place] == row << 8 | last_round:
            return known.worths[place]

    card = view.rules.abilities[row]
    rounds, reach = rounds_of(view, card, last_round), reach_of(view, card, view.seat)
    lasts = last_round >= view.rules.rounds
    worth = 0.0
    for seat in bits(card.reach[view.seat]):
        holds_now = reach >> seat & 1 == 1
        sign, share = -1 if lasts and holds_now else 1, share_in_force(view, card, rounds, holds_now)
        if seat == view.seat:
            worth += share * change_to(view, card, rounds, sign, seat, known.forecast, weights, known)
        else:
            rival = local(Forecast)
            update_forecast(view, seat, weights, rival)
            share *= weights.spite / (view.players - 1)
            worth -= share * change_to(view, card, rounds, sign, seat, rival, weights, known)
    if card.when == START and not kinds_of(card) & ~STRIKES:
        worth *= (rounds - 1) / rounds  # this round's start is past
    if known.count < REMEMBERED:
        known.cards[known.count], known.worths[known.count] = row << 8 | last_round, worth
        known.count += 1
    return worth
