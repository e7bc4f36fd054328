"""The deck-builder against pyminion, which has the same rules and the same two bots. Run nothing beside it.

    python -m benchmarks.peer [PYMINION_GAMES]

It exits with status 1 if the two disagree by more than chance, or if the ratio misses what it must reach.
"""

import logging
import random
import sys
import time
from math import hypot, sqrt
from pathlib import Path
from statistics import mean, median, quantiles, stdev
from typing import Any

import simcore

GAME = Path(__file__).parents[1] / "examples" / "deckbuilder"
ROUNDS = 10  # the two take turns, and the ratio is the median of this many
OUR_GAMES = 200_000  # in each
MUST, AIM = 100, 300
MOST_ERRORS = 3  # by chance, one of the four figures is further off than this in about 1 run in 100
FIGURES = ("money's win share", "the first seat's win share", "money's score", "rounds")


def theirs(games: int) -> list[tuple[float, ...]]:
    """Each game's figures. As here, the bots swap seats, a tie goes to fewer turns, and then is split."""
    from pyminion.bots.examples import BigMoney, BigMoneySmithy
    from pyminion.expansions.base import base_set, smithy
    from pyminion.game import Game

    money, draw = BigMoney(), BigMoneySmithy()
    tables = [
        Game(seats, [base_set], [smithy], random_order=False, log_stdout=False)
        for seats in ([money, draw], [draw, money])
    ]
    played = []
    for number in range(games):
        result = tables[number % 2].play()
        shares = [(bot in result.winners) / len(result.winners) for bot in (money, result.game.players[0])]
        played.append((*shares, money.get_victory_points(), max(money.turns, draw.turns)))
    return played


def ours(games: int, seed: int) -> tuple[float, ...]:
    """The mean of each figure, from all that `simcore run` does: loading, playing and estimating."""
    result: Any = simcore.run(
        GAME, strategies="money,money_draw", games=games, seed=seed, jobs=1, progress=None
    )
    answer = result.to_dict()
    money, first = answer["strategies"][0], answer["seats"][0]
    return money["win_rate"], first["win_rate"], money["mean_score"], answer["mean_turns"]


def main(games: int = 40_000) -> int:
    logging.disable()  # pyminion logs every move, and is quicker without
    random.seed(0)
    ours(100, 0), theirs(2)  # so that nothing is compiled or imported while it is timed
    our_means, their_games, rates = [], [], []
    for seed in range(ROUNDS):
        began = time.perf_counter()
        our_means.append(ours(OUR_GAMES, seed))
        between = time.perf_counter()
        their_games += theirs(games // ROUNDS)
        rates.append((OUR_GAMES / (between - began), games // ROUNDS / (time.perf_counter() - between)))
    print(f"{ROUNDS * OUR_GAMES:,} games here and {len(their_games):,} in pyminion")
    agree = True
    for place, name in enumerate(FIGURES):
        here, there = mean(each[place] for each in our_means), [each[place] for each in their_games]
        error = stdev(there) * hypot(1 / sqrt(len(there)), 1 / sqrt(ROUNDS * OUR_GAMES))
        apart = abs(here - mean(there)) / error
        agree &= apart <= MOST_ERRORS
        print(
            f"{name}: {here:.4f} against {mean(there):.4f}, {apart:.1f} standard errors of {error:.4f} apart"
        )
    low, ratio, high = quantiles((here / there for here, there in rates), n=4)
    here, peer = map(median, zip(*rates, strict=True))
    print(
        f"games a second on one core: {ratio:.0f}x (must {MUST}, aim {AIM}); quartiles {low:.0f} and "
        f"{high:.0f}; {here:,.0f} against {peer:,.0f}"
    )
    print("ok" if agree and ratio >= MUST else "MISSED")
    return int(not agree or ratio < MUST)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:2])))
