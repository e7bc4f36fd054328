"""Selection at work: how long species last with each trait, and whether bad mutations are weeded out."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import polars as pl

from simcore.games.evolution.cards import TraitCard
from simcore.games.evolution.log import CAUSES, HOST_DIED
from simcore.games.evolution.state import DECLINED, KEPT
from simcore.stats.estimate import Estimate
from simcore.stats.means import Means
from simcore.stats.tables import as_main, estimate_in, with_ends
from simcore.stats.totals import Sums, Totals
from simcore.stats.verdicts import FEWEST_GAMES, UNSURE, Case, Words, away, verdicts

HORIZON = 3  # turns of a survival curve
KILLERS = tuple(cause for number, cause in enumerate(CAUSES) if number != HOST_DIED)
MATTERS = 0.01  # the least change in a species' chance of surviving that counts as selection
GOOD, BAD = 0, 1
STEPS = ("revealed", "placed", "kept", "survived")


def _of_trait(values: Sequence[int]) -> pl.Expr:
    return pl.col("trait").replace_strict(dict(enumerate(values)), return_dtype=pl.Int64)


class Lifetimes:
    """Kaplan-Meier curves from the turn in which a trait is gained, so the life before it earns no credit.

    A card leaves the count, without a death, when the game ends or simplification removes it.
    """

    def __init__(self, traits: int) -> None:
        values = {}
        for age in range(1, HORIZON + 1):
            values[f"met{age}"] = pl.col("turns") >= age
            values[f"died{age}"] = pl.col("died") & (pl.col("turns") == age)
        self._curves = [Totals(values, pl.lit(0), 1) for _ in range(traits)]
        causes = {cause: pl.col("cause") == CAUSES.index(cause) for cause in KILLERS}
        self._causes = Means(causes, ["trait"], rates=KILLERS)

    def add(self, frame: pl.DataFrame) -> None:
        for (trait,), cards in frame.filter(fate=KEPT).group_by("trait"):
            self._curves[trait].add(cards)
        self._causes.add(frame.filter("died"))

    def table(self) -> pl.DataFrame:
        rows = []
        for trait, curve in enumerate(self._curves):
            row: dict[str, Any] = {"trait": trait, "cards": curve.total("met1", 0)}
            row |= curve.estimate(partial(_turns_lived, curve)).columns("turns_lived")
            for age in range(1, HORIZON + 1):
                row |= curve.estimate(partial(_survival, curve, age), rate=True).columns(f"alive_{age}")
            rows.append(row)
        return frame_of(rows)

    def causes(self, games: int, seatings: int) -> pl.DataFrame:
        wide = self._causes.estimates(games, seatings)
        seen = [cause for cause in KILLERS if wide[cause].sum() or cause == KILLERS[0]]
        parts = (
            wide.select("trait", pl.lit(cause).alias("cause"), *as_main("share", cause), extinctions="n")
            for cause in seen
        )
        return pl.concat(parts).sort("trait", maintain_order=True)


def _survival(curve: Totals, turns: int, sums: Sums) -> Any:
    alive = 1
    for age in range(1, turns + 1):
        alive *= 1 - sums[f"died{age}"][0] / sums[f"met{age}"][0]
        if curve.total(f"died{age}", 0) == curve.total(f"met{age}", 0):
            break
    return alive


def _turns_lived(curve: Totals, sums: Sums) -> Any:
    return sum(_survival(curve, age, sums) for age in range(1, HORIZON + 1))


def frame_of(rows: list[dict[str, Any]]) -> pl.DataFrame:
    """A column with no figure at all is still one of numbers."""
    return pl.DataFrame(rows, infer_schema_length=None).cast({pl.Null: pl.Float64})


class Claim:
    """Bad mutations are the table's negative traits. Plant traits and unmodelled ones are left out."""

    def __init__(self, cards: Sequence[TraitCard]) -> None:
        self._cards = cards
        self._of_animals = _of_trait([int(not card.for_plants) for card in cards]) == 1
        self._modelled = _of_trait([int(card.modelled) for card in cards]) == 1
        kind = _of_trait([int(card.negative) for card in cards])
        copies = _of_trait([card.copies for card in cards])
        self._forks = Totals({"weight": copies, "lived": copies * pl.col("survival")}, kind, 2)
        self._each = Means({"survival_effect": pl.col("survival")}, ["trait"])
        kept = pl.col("fate") == KEPT
        counted = (pl.lit(1), kept | (pl.col("fate") == DECLINED), kept, kept & ~pl.col("died"))
        self._steps = Totals(dict(zip(STEPS, counted, strict=True)), kind, 2)

    def add_forks(self, frame: pl.DataFrame) -> None:
        # Where a card lands is settled before any luck is met, so this picks moments and not outcomes.
        landed = frame.filter("landed", self._of_animals)
        self._forks.add(landed.filter(self._modelled))
        self._each.add(landed)

    def add_lives(self, frame: pl.DataFrame) -> None:
        self._steps.add(frame.filter(self._of_animals, self._modelled))

    def by_trait(self, games: int, seatings: int) -> pl.DataFrame:
        table = self._each.estimates(games, seatings)
        cases = (away(estimate_in(row, "survival_effect"), MATTERS) for row in table.to_dicts())
        words = verdicts(cases, Words("favoured", "weeded out", "neither", "neither"))
        return table.select(
            "trait",
            *with_ends("survival_effect"),
            verdict=pl.Series(words, dtype=pl.String),
            negative=_of_trait([int(card.negative) for card in self._cards]) == 1,
            forks="n",
        )

    def verdicts(self) -> pl.DataFrame:
        """What a kept mutation does to its species' chance of living to the end: good, bad and the gap."""

        def effect(kind: int, sums: Sums) -> Any:
            return sums["lived"][kind] / sums["weight"][kind]

        parts = {
            "keeps_good": (self._forks.estimate(partial(effect, GOOD)), 1),
            "weeds_out_bad": (self._forks.estimate(partial(effect, BAD)), -1),
            "good_over_bad": (self._forks.estimate(lambda sums: effect(GOOD, sums) - effect(BAD, sums)), 1),
        }
        rows = [
            {"name": name, "survival_effect": found.value, "low": found.low, "high": found.high}
            | {"verdict": _verdict(found, sign), "forked_games": self._forks.games}
            for name, (found, sign) in parts.items()
        ]
        return frame_of(rows)

    def steps(self) -> pl.DataFrame:
        """Observed: the bad mutations' share of the cards that pass each step, and that step's change."""

        def share(step: str, sums: Sums) -> Any:
            return sums[step][BAD] / (sums[step][GOOD] + sums[step][BAD])

        def change(step: str, before: str, sums: Sums) -> Any:
            return share(step, sums) - share(before, sums)

        rows = []
        for before, step in zip((None, *STEPS), STEPS, strict=False):
            changed = self._steps.estimate(partial(change, step, before)) if before else Estimate()
            rows.append(
                {"step": step, "cards": self._steps.total(step, GOOD) + self._steps.total(step, BAD)}
                | self._steps.estimate(partial(share, step), rate=True).columns("bad_share")
                | changed.columns("change")
            )
        return frame_of(rows)


def _verdict(found: Estimate, sign: int) -> str:
    if found.value is None or found.low is None or found.high is None or found.games < FEWEST_GAMES:
        return UNSURE
    least, most = sorted((sign * found.low, sign * found.high))
    case = Case(0.0, least > 0 and sign * found.value >= MATTERS, most < MATTERS)
    return verdicts([case], Words("holds", "", "fails", UNSURE))[0]


def overall(halves: pl.DataFrame) -> str:
    """The claim rests on the gap, and holds only in part if either half of it fails."""
    good, bad, gap = halves["verdict"]
    return "partly" if gap == "holds" and "fails" in (good, bad) else str(gap)
