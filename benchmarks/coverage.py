"""Do the 95% intervals cover the truth? `python -m benchmarks.coverage [--studies N] [--seed N] [PART...]`.

Each part runs the product's estimators on many small studies of real games. It exits with 1 if a kind of
interval covers less than 93% or more than 97% of the time, or if fair cards are flagged too often.
"""

import argparse
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import combinations
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from benchmarks.coverage_worlds import Coverage, Intervals, Pool, coverages, to_precision
from simcore.asking.sampling import open_run
from simcore.asking.setup import Setup, make_setup
from simcore.asking.tally import tally
from simcore.engine.contract import WHOLE_WIN
from simcore.questions.costs import Tolerance
from simcore.questions.costs import verdicts as card_verdicts
from simcore.questions.costs.forks import Quote, offers_experiment
from simcore.questions.costs.values import CardValues
from simcore.questions.events.estimates import EventEffects
from simcore.questions.events.forks import draws_experiment
from simcore.questions.evolution.traits.estimates import Effects
from simcore.questions.evolution.traits.runs import open_trait_forks
from simcore.questions.health.estimates import Luck
from simcore.questions.health.forks import luck
from simcore.questions.tournament.ratings import fit_ratings
from simcore.stats.crossing import crossing
from simcore.stats.measures import by_seat, stacked, tally_terms
from simcore.stats.movement import batched_difference
from simcore.stats.outcomes import Outcomes
from simcore.stats.ratios import Ratios

LEAST, MOST = 0.93, 0.97
MOST_FLAGGED = 0.065  # 5%, and twice the noise of a thousand studies
WHY = "why-humans-why"
Report = Iterator[Coverage | tuple[str, float]]


class Bench:
    def __init__(self, studies: int, seed: int) -> None:
        self.studies, self.seed, self.rng = range(studies), seed, np.random.default_rng(seed)

    def setup(self, game: str, **options: Any) -> Setup:
        return make_setup(game, {"seed": self.seed, "jobs": 1, **options})

    def drawn(self, pool: Pool, size: int, read: Callable[[pl.DataFrame, int], Intervals]) -> list[Coverage]:
        studies = ((read(pool.draw(self.rng, 0, size), size), size) for _ in self.studies)
        return coverages(read(pool.rows, pool.games), studies)


def _named(kind: str, table: pl.DataFrame, *columns: str) -> Intervals:
    return {(kind, str(name)): (value, low, high) for name, value, low, high in table.select(columns).rows()}


def outcomes(bench: Bench) -> Report:
    setup, size = bench.setup("evolution", strategies="balanced,hunter,breeder"), 120
    run = open_run(setup)
    pool = Pool(run, size * len(bench.studies))

    def fresh() -> Outcomes:
        return Outcomes(setup.strategy_names, run.job.seatings[0])

    def rates(found: Outcomes, games: int, kind: str) -> Intervals:
        found.conclude(games, pool.seatings)
        return _named(kind, pl.concat([found.seats(), found.strategies()]), "name", "win_rate", "low", "high")

    def read(rows: pl.DataFrame, games: int) -> Intervals:
        (found := fresh()).add(rows)
        return rates(found, games, "win rate, mixed seatings") | {
            ("mean", name): (found.means[name], found.means[f"{name}_low"], found.means[f"{name}_high"])
            for name in ("score", "turns")
        }

    def precise() -> tuple[Intervals, int]:
        found, asked = fresh(), replace(setup, precision=0.03)
        return to_precision(asked, pool, bench.rng, found.add, lambda games: rates(found, games, kind))

    slices = ((read(pool.slice(study, size), size), size) for study in bench.studies)
    yield from coverages(read(pool.rows, pool.games), slices)
    kind, whole = "win rate, --precision", fresh()
    whole.add(pool.rows)
    yield from coverages(rates(whole, pool.games, kind), (precise() for _ in bench.studies))


def differences(bench: Bench) -> Report:
    setup, size, batches = bench.setup("evolution", players=2), 150, 10
    items = setup.game.items(setup.rules)
    pools = [
        Pool(open_run(each, tally(items)), size * len(bench.studies))
        for each in (setup, setup.with_rules({"traits.carnivore.need": 2}))
    ]
    terms = [tally_terms(pool.rows, setup.strategy_names, items, (), 1) for pool in pools]
    kinds = dict.fromkeys(("seat_win_rate", "mean_score", "mean_turns", "margin"), "paired difference")
    kinds |= {"held_win_rate": "paired difference of holders' win rates"}
    measures = [each for each in terms[0] if each.name in kinds and each.subject not in items[4:]]
    sides = [stacked([side[each] for each in measures], pools[0].games) for side in terms]
    keys = [(kinds[each.name], str(each)) for each in measures]

    def add(ratios: Ratios, games: Any) -> Ratios:
        return ratios.add(np.zeros(len(games), int), *(side[..., games] for side in sides))

    def read(games: Any) -> Intervals:
        found = {
            key: each.bounded for key, each in zip(keys, add(Ratios(), games).estimates((-1, 1)), strict=True)
        }
        stops = [len(games) * batch // batches for batch in range(1, batches + 1)]
        running = [add(Ratios(), games[:stop]).estimates((-1, 1)) for stop in stops]
        for place, (_, subject) in enumerate(keys):
            values = [(stop, each[place].value) for stop, each in zip(stops, running, strict=True)]
            batched = batched_difference([(stop, value) for stop, value in values if value is not None])
            found["paired difference, by batches", subject] = batched.bounded if batched else (None,) * 3
        return found

    def precise() -> tuple[Intervals, int]:
        ratios = Ratios()
        return to_precision(
            replace(setup, precision=0.03),
            indexed,
            bench.rng,
            lambda rows: add(ratios, rows["index"].to_numpy()),
            lambda games: {(kind, ""): ratios.estimates((-1, 1))[0].bounded},
        )

    truth = read(np.arange(pools[0].games))
    yield from coverages(truth, ((read(np.arange(size) + study * size), size) for study in bench.studies))
    indexed, kind = pools[0], "paired difference, --precision"
    indexed.rows = indexed.rows.select("game", index="game")
    yield from coverages({(kind, ""): truth[keys[0]]}, (precise() for _ in bench.studies))


def traits(bench: Bench) -> Report:
    setup = bench.setup("evolution")
    pool = Pool(open_trait_forks(setup), 6_000, lambda rows: rows.filter("forked"))

    def effects(found: Effects, games: int, kind: str) -> Intervals:
        return _named(kind, found.table(games, pool.seatings), "trait", "effect", "low", "high")

    def read(rows: pl.DataFrame, games: int, kind: str = "trait effect") -> Intervals:
        (found := Effects()).add(rows)
        return effects(found, games, kind)

    def precise() -> tuple[Intervals, int]:
        found, asked = Effects(), replace(setup, precision=0.025)
        return to_precision(asked, pool, bench.rng, found.add, lambda games: effects(found, games, kind))

    yield from bench.drawn(pool, 200, read)
    kind = "trait effect, --precision"
    yield from coverages(read(pool.rows, pool.games, kind), (precise() for _ in bench.studies))


def _offers(setup: Setup, cards: list[int], prices: int, games: int) -> Pool:
    quotes = [Quote(card, price, 0, games) for card in cards for price in range(prices)]
    run = open_run(setup, offers_experiment(setup, quotes))
    return Pool(run, games, lambda rows: rows.filter(pl.col("round") > 1))


def _values(setup: Setup, rows: pl.DataFrame) -> CardValues:
    (values := CardValues(setup)).add(rows)
    return values


def cards(bench: Bench) -> Report:
    setup = bench.setup(WHY)
    names = ("Seed Bank", "Ecotourism", "Research Grant", "Restored Pastures", "Upstream Dam")
    rows = [setup.game.items(setup.rules).index(name) for name in names]

    def read(frame: pl.DataFrame, games: int) -> Intervals:
        found: Intervals = {}
        for card, points in _values(setup, frame).curves().items():
            found["card value", str(card)] = points[0].mean, points[0].bound(-1), points[0].bound(1)
            fair = crossing(points)
            found["fair cost", str(card)] = fair.value, fair.low, np.inf if fair.high is None else fair.high
        return found

    yield from bench.drawn(_offers(setup, rows, 16, 4_000), 100, read)


def fair_cards(bench: Bench) -> Report:
    """Identical cards at the whole price nearest their fair cost; and, harder, judged with no tolerance."""
    count, prices, size = 8, 14, 40
    with tempfile.TemporaryDirectory() as folder:
        table = Path(folder, "abilities.csv")
        lines = [f"card {number},5,3,income,producer,3,2\n" for number in range(count)]
        table.write_text("name,cost,copies,effect,order,amount,rounds\n" + "".join(lines), encoding="utf-8")
        setup = bench.setup(WHY, players=2, set={"abilities": table})
    for games in (100, 100, 100, 100, 1_500):  # prices change the play, and so the fair cost
        pool = _offers(setup, list(range(count)), prices, games)
        fair: list[Any] = [
            crossing(points).value or 0 for points in _values(setup, pool.rows).curves().values()
        ]
        printed: list[Any] = [card.cost for card in setup.rules.cards("abilities")]
        setup = setup.with_rules({"abilities.*.cost": round(float(np.mean(fair)))})
    curves = [_values(setup, pool.draw(bench.rng, 0, size)).curves() for _ in bench.studies]
    for label, costs, limits in (
        (f"cost {printed[0]}, fair at {np.mean(fair):.2f}", printed, Tolerance()),
        ("exactly fair, with no tolerance", fair, Tolerance(tolerance=0, relative_tolerance=0)),
    ):
        verdicts = (set(card_verdicts.price_verdicts(each, costs, limits).values()) for each in curves)
        flagged = float(np.mean([bool(each - {"fair", "unsure"}) for each in verdicts]))
        yield f"{count} identical cards, {size} games, {label}", flagged


def events(bench: Bench) -> Report:
    setup = bench.setup(WHY)
    pool = Pool(open_run(setup, draws_experiment(setup)), 20_000)

    def table(rows: pl.DataFrame, games: int) -> pl.DataFrame:
        (found := EventEffects(setup)).add(rows)
        return found.table(games, pool.seatings)

    noisy = table(pool.rows, pool.games).filter(pl.col("low") < pl.col("high"))["name"].to_list()

    def read(rows: pl.DataFrame, games: int) -> Intervals:
        found = table(rows, games).filter(pl.col("name").is_in(noisy))
        return _named("event effect", found, "name", "score_effect", "low", "high")

    yield from bench.drawn(pool, 300, read)


def ratings(bench: Bench) -> Report:
    names, size = ("balanced", "hunter", "breeder"), 100
    pairs = list(combinations(range(len(names)), 2))
    seated = np.array([seating for pair in pairs for seating in (pair, pair[::-1])])
    shares = []
    for pair in pairs:
        run = open_run(bench.setup("evolution", strategies=[names[each] for each in pair]))
        games = by_seat(Pool(run, size * len(bench.studies)).rows, "share", 2)
        shares += [games[:, 0::2], games[:, 1::2]]
    wins = np.stack(shares) / WHOLE_WIN  # tables, by seats, by groups of seeds

    def read(groups: Any) -> Intervals:
        found = fit_ratings(seated, groups)
        named = {**dict(zip(names[1:], found.players[1:], strict=True)), "seat": found.seats[0]}
        return {("Bradley-Terry rating", name): each for name, each in named.items()}

    yield from coverages(read(wins), ((read(each), size) for each in np.split(wins, len(bench.studies), 2)))


def luck_shares(bench: Bench) -> Report:
    setup = bench.setup(WHY)
    sources = setup.game.machine.luck
    pool = Pool(open_run(setup, luck(len(sources))), 10_000)

    def read(rows: pl.DataFrame, games: int) -> Intervals:
        (found := Luck(sources, setup.players, pool.seatings)).add(rows)
        table = found.table().filter(pl.col("source").is_in(sources))
        explains = _named("luck: explains", table, "source", "explains", "explains_low", "explains_high")
        return _named("luck: winner changes", table, "source", "winner_changes", "low", "high") | explains

    yield from bench.drawn(pool, 200, read)


PARTS = {
    each.__name__: each
    for each in (outcomes, differences, traits, cards, fair_cards, events, ratings, luck_shares)
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--studies", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    if given.studies < 1 or set(given.parts) - PARTS.keys():
        parser.error(f"give at least 1 study, and parts among: {', '.join(PARTS)}")
    print("| interval | games a study | studies | figures | covered | least and most of one figure |")
    print("|---|---|---|---|---|---|")
    flags, sound = [], True
    for name in given.parts or PARTS:
        for each in PARTS[name](Bench(given.studies, given.seed)):
            if isinstance(each, Coverage):
                sound &= (fits := LEAST <= each.rate <= MOST)
                cells = f"{each.kind} | {each.games:,} | {each.studies:,} | {each.subjects} | {each.rate:.1%}"
                print(
                    f"| {cells}{'' if fits else ' FAILS'} | {each.least:.1%} to {each.most:.1%} |", flush=True
                )
            else:
                sound &= (fits := each[1] <= MOST_FLAGGED)
                flags.append(f"{each[0]}: {each[1]:.1%} of studies flag any card{'' if fits else ' FAILS'}")
        print(f"{name}: done after {time.process_time():.0f} s of CPU", file=sys.stderr)
    print("", *flags, sep="\n")
    return 0 if sound else 1


if __name__ == "__main__":
    sys.exit(main())
