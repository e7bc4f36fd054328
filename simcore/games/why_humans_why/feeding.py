"""Step 5: feeding. Eaten animals are gone, one that can't get a full ration eats nothing, the unfed die.

`life` is the board's own, or a copy of it when a strategy asks what feeding would leave.
"""

from simcore.engine.contract import BaseState
from simcore.engine.primitives import rarely
from simcore.games.why_humans_why import log
from simcore.games.why_humans_why.effects import REPEL
from simcore.games.why_humans_why.life import count_starved, gain, lose, lose_invaders
from simcore.games.why_humans_why.log import tally
from simcore.games.why_humans_why.prices import diet, free_meals, rations, refund
from simcore.games.why_humans_why.state import Board, Life, View
from simcore.games.why_humans_why.strikes import strike
from simcore.games.why_humans_why.terms import (
    AFTER_FEEDING,
    BEFORE_FEEDING,
    FEEDING,
    FIRST,
    FIRST_PER_PRODUCER,
    GRAZING,
    HUNTING,
    PRODUCER,
    SECOND,
    SECOND_EATS,
    SECOND_IN_FIRST,
    SECOND_IN_PRODUCERS,
    THIRD,
    THIRD_EATS,
    THIRD_IN_FIRST,
)

FED = -1  # as a step: the board has finished


def feed(state: BaseState, view: View, board: Board, life: Life, step: int, chosen: int) -> int:
    """Feed from `step` on, with the player's answer if it asked. Returns the next step that asks, or FED."""
    if step == FEEDING:
        strike(state, view, board, life, BEFORE_FEEDING)
        if life.invaders[SECOND] or life.invaders[THIRD]:
            repel(state, board, life)
            invaders_eat(state, board, life)
        serve_free_meals(state, board, life, THIRD)
        if edible_invaders(board, life, THIRD):
            return THIRD_EATS
    if step <= THIRD_EATS or step == GRAZING:
        if step == GRAZING:
            eat(state, board, life, THIRD, chosen, PRODUCER, chosen * diet(board))
        else:
            eat_invaders(state, board, life, THIRD, chosen)
            if rarely(diet(board) > 0) and most_chosen(board, life, GRAZING):
                return GRAZING
        third_order_eats(state, board, life)
        serve_free_meals(state, board, life, SECOND)
        if edible_invaders(board, life, SECOND):
            return SECOND_EATS
        step, chosen = SECOND_EATS, 0
    if step == SECOND_EATS:
        eat_invaders(state, board, life, SECOND, chosen)
        if life.hungry and life.species[FIRST] >= rations(board)[SECOND_IN_FIRST]:
            return HUNTING
        chosen = 0
    second_order_eats(state, board, life, chosen)
    serve_free_meals(state, board, life, FIRST)
    first_order_eats(state, board, life)
    strike(state, view, board, life, AFTER_FEEDING)
    return FED


def most_chosen(board: Board, life: Life, step: int) -> int:
    """The player answers a step that asks with a number from 0 to this."""
    if step == HUNTING:
        return min(life.hungry, life.species[FIRST] // rations(board)[SECOND_IN_FIRST])
    if step == GRAZING:
        return min(life.hungry, life.species[PRODUCER] // max(diet(board), 1))
    return edible_invaders(board, life, THIRD if step == THIRD_EATS else SECOND)


def repel(state: BaseState, board: Board, life: Life) -> None:
    for order in (THIRD, SECOND):
        leaving = min(life.invaders[order], board.totals[REPEL][order])
        lose_invaders(state, board, life, order, leaving, log.REPELLED)


def invaders_eat(state: BaseState, board: Board, life: Life) -> None:
    """Third order first. Cards don't change an invader's ration."""
    printed = board.numbers.rations
    invaders = life.invaders[THIRD]
    if invaders:
        _, living = raid(state, board, life, THIRD, invaders, FIRST, printed.third_in_first)
        lose_invaders(state, board, life, THIRD, invaders - living, log.INVADERS_STARVED)
    invaders = life.invaders[SECOND]
    if invaders:
        grazed, living = raid(state, board, life, SECOND, invaders, PRODUCER, printed.second_in_producers)
        _, also_living = raid(state, board, life, SECOND, invaders - grazed, FIRST, printed.second_in_first)
        lose_invaders(state, board, life, SECOND, invaders - living - also_living, log.INVADERS_STARVED)


def raid(
    state: BaseState, board: Board, life: Life, order: int, invaders: int, food: int, ration: int
) -> tuple[int, int]:
    """Each invader in turn eats up to its ration. Returns how many found food, and how many enough."""
    eaten = min(life.species[food], invaders * ration)
    lose(state, board, life, food, eaten, log.RAIDED, order)
    full, scraps = eaten // ration, eaten % ration
    return full + (scraps > 0), full + (scraps >= board.numbers.invader_least_meal)


def serve_free_meals(state: BaseState, board: Board, life: Life, order: int) -> None:
    served = min(life.species[order], free_meals(board, order))
    life.hungry = life.species[order] - served
    tally(state, log.FED_FREE, board.seat, order, served)


def edible_invaders(board: Board, life: Life, order: int) -> int:
    """The order must outnumber its invaders, and each is eaten by a pair of unfed animals."""
    if life.invaders[order] == 0 or life.species[order] <= life.invaders[order]:
        return 0
    return min(life.invaders[order], life.hungry // board.numbers.invader_feeds)


def eat_invaders(state: BaseState, board: Board, life: Life, order: int, invaders: int) -> None:
    fed = invaders * board.numbers.invader_feeds
    life.hungry -= fed
    lose_invaders(state, board, life, order, invaders, log.INVADERS_EATEN, fed)


def eat(state: BaseState, board: Board, life: Life, order: int, fed: int, food: int, units: int) -> None:
    life.hungry -= fed
    tally(state, log.FED, board.seat, order, fed, food)
    lose(state, board, life, food, units, log.EATEN, order)


def starve(state: BaseState, board: Board, life: Life, order: int) -> None:
    lose(state, board, life, order, life.hungry, log.STARVED)
    count_starved(life, order)
    life.hungry = 0


def third_order_eats(state: BaseState, board: Board, life: Life) -> None:
    ration = rations(board)[THIRD_IN_FIRST]
    fed = min(life.hungry, life.species[FIRST] // ration)
    eat(state, board, life, THIRD, fed, FIRST, fed * ration)
    starve(state, board, life, THIRD)


def second_order_eats(state: BaseState, board: Board, life: Life, hunters: int) -> None:
    in_producers, in_first = rations(board)[SECOND_IN_PRODUCERS], rations(board)[SECOND_IN_FIRST]
    eat(state, board, life, SECOND, hunters, FIRST, hunters * in_first)
    grazers = min(life.hungry, life.species[PRODUCER] // in_producers)
    eat(state, board, life, SECOND, grazers, PRODUCER, grazers * in_producers)
    starve(state, board, life, SECOND)
    # The producers come back together, after the whole order has eaten.
    gain(state, board, life, PRODUCER, (hunters + grazers) * refund(board), log.REFUNDED)


def first_order_eats(state: BaseState, board: Board, life: Life) -> None:
    per_producer = rations(board)[FIRST_PER_PRODUCER]
    fed = min(life.hungry, life.species[PRODUCER] * per_producer)
    # A producer that is only partly eaten is used up too.
    eat(state, board, life, FIRST, fed, PRODUCER, (fed + per_producer - 1) // per_producer)
    starve(state, board, life, FIRST)
