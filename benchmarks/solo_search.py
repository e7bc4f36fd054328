"""The best score that one player can reach with no cards or events, by exhaustive search.

It shares no code with the machine, so each checks the other.
"""

from typing import Any, NamedTuple

import numpy as np

from simcore.errors import InputError
from simcore.games.why_humans_why.settings import BoardSettings, GameSettings
from simcore.games.why_humans_why.terms import BOARD_NAMES, FIRST, ORDER_NAMES, PRODUCER, SECOND, THIRD

MOST_POSITIONS = 30_000_000  # about 2 GB
_Array = np.ndarray[Any, Any]


class _Positions(NamedTuple):
    counts: _Array  # a row for each order, a column for each position
    scores: _Array


def best_solo_score(settings: GameSettings) -> int:
    board = settings.of_board(BOARD_NAMES[0])
    prices = board.breeding
    start = [[getattr(board.start, order)] for order in ORDER_NAMES]
    positions = _Positions(np.array(start, np.int32), np.array([board.start.score], np.int64))
    for _ in range(settings.rounds):
        positions.counts[PRODUCER] += board.income
        _check_ceiling(positions, board)
        # What is bred never pays for an earlier exchange, so this order reaches every position.
        positions = _exchange(positions, board, PRODUCER, 1, FIRST, prices.first_per_producer)
        positions = _exchange(positions, board, PRODUCER, prices.second_in_producers, SECOND, 1)
        positions = _exchange(positions, board, FIRST, prices.second_in_first, SECOND, 1)
        positions = _exchange(positions, board, FIRST, prices.third_in_first, THIRD, 1)
        positions = _feed(positions, board)
    return int(positions.scores.max())


def _branch(positions: _Positions, most: _Array) -> tuple[_Positions, _Array]:
    """Each position once for every number from 0 to its `most`, and those numbers."""
    options = most.astype(np.int64) + 1
    if options.sum() > MOST_POSITIONS:
        raise InputError("These rules have too many positions to search. Lower the rounds or the income.")
    chosen = (np.arange(options.sum()) - np.repeat(np.cumsum(options) - options, options)).astype(np.int32)
    return _Positions(np.repeat(positions.counts, options, 1), np.repeat(positions.scores, options)), chosen


def _check_ceiling(positions: _Positions, board: BoardSettings) -> None:
    if positions.counts.max() > board.ceiling:  # the order of exchanges would then matter
        raise InputError("The search needs counts that stay under the ceiling. Raise the ceiling.")


def _keep_best(positions: _Positions, board: BoardSettings) -> _Positions:
    _check_ceiling(positions, board)
    keys = np.ravel_multi_index(tuple(positions.counts), positions.counts.max(axis=1) + 1)
    ranked = np.argsort(keys)
    firsts = np.flatnonzero(np.diff(keys[ranked], prepend=-1))
    return _Positions(
        positions.counts[:, ranked[firsts]], np.maximum.reduceat(positions.scores[ranked], firsts)
    )


def _exchange(
    positions: _Positions, board: BoardSettings, payer: int, price: int, bred: int, batch: int
) -> _Positions:
    positions, times = _branch(positions, positions.counts[payer] // price)
    positions.counts[payer] -= times * price
    positions.counts[bred] += times * batch
    return _keep_best(positions, board)


def _feed(positions: _Positions, board: BoardSettings) -> _Positions:
    rations = board.rations
    _, first, second, third = positions.counts
    np.minimum(third, first // rations.third_in_first, out=third)
    first -= third * rations.third_in_first

    positions, hunters = _branch(positions, np.minimum(second, first // rations.second_in_first))
    producers, first, second, _ = positions.counts
    first -= hunters * rations.second_in_first
    np.minimum(second, hunters + producers // rations.second_in_producers, out=second)
    producers += hunters * rations.second_in_producers  # the others return just what they ate
    _check_ceiling(positions, board)

    np.minimum(first, producers * rations.first_per_producer, out=first)
    producers -= -(-first // rations.first_per_producer)
    points = np.array([getattr(board.points, order) for order in ORDER_NAMES], np.int64)
    scores = np.maximum(board.lowest_score, positions.scores + points @ positions.counts)
    return _keep_best(_Positions(positions.counts, scores), board)
