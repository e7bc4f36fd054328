"""A quick look while tuning: `python -m benchmarks.quick GAME STRATEGY,STRATEGY [SECONDS] [KEY=VALUE...]`.

It prints decisions and games for each second of processor time, on one core, and who won.
"""

import hashlib
import sys
import time

import polars as pl

from simcore.asking.setup import make_setup
from simcore.engine.contract import WHOLE_WIN
from simcore.runs.run import Run


def main(game: str, strategies: str, seconds: str = "1", *changes: str) -> None:
    players = strategies.count(",") + 1
    setup = make_setup(game, {"strategies": strategies, "players": players, "set": changes})
    began = time.process_time()
    worker = Run(setup.plan()).worker
    print(f"loaded in {time.process_time() - began:.1f} s")
    chunks, games, began = [], 0, time.process_time()
    while (spent := time.process_time() - began) < float(seconds):
        stop = games + min(max(games // 2, 12), 24_000)
        chunks.append(worker.play(games, stop)[2])
        games = stop
    frame = pl.concat(map(pl.read_parquet, chunks))
    decisions = int(frame["decisions"].sum())
    print(f"{decisions / spent / 1e6:.3f} million decisions/s, {games / spent:,.0f} games/s, {games:,} games")
    print(f"{decisions / games:.1f} decisions and {int(frame['turns'].sum()) / games:.2f} turns a game")
    print("first 12 games:", hashlib.sha256(frame.head(12).write_csv().encode()).hexdigest()[:12])
    seats = pl.concat(
        frame.select(player=f"player_{seat}", share=f"share_{seat}", score=f"score_{seat}")
        for seat in range(players)
    )
    for player, share, score in seats.group_by("player").mean().sort("player").iter_rows():
        print(f"{setup.strategy_names[player]}: wins {share / WHOLE_WIN:.3f}, scores {score:.1f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
