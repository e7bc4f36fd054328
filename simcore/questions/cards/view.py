"""A market's cards in depth, part by part."""

import polars as pl

from simcore.asking.answer import Answer
from simcore.questions.costs import view as costs
from simcore.questions.costs.contrasts import MATTERS, ROUND_SLACK
from simcore.questions.costs.panel import GAINED
from simcore.questions.costs.view import LEAD, when_priced
from simcore.reporting.charts import Dots, HeatMap
from simcore.reporting.presentation import Column, Finding, Parts, Plot, Table, presents, ranged
from simcore.reporting.provenance import follow_up, who
from simcore.reporting.text import BARS, FALSE_ALARMS, counted, listing, text_of
from simcore.stats.tables import highest_first, pair_grid

CARD, OFFERS, GAMES = Column("name", "Card"), Column("offers"), Column("games")
GRID = 16  # cards in the plot of pairs
SHOWN = 12  # rows of a long table that the terminal shows


@presents("Cards in depth")
def present(answer: Answer) -> Parts:
    views = {
        "cards": _rounds,
        "first_picks": _first_picks,
        "by_strategy": _strategies,
        "lengths": _lengths,
        "pairs": _pairs,
        "blunting": _blunting,
        "beaten": _beaten,
    }
    yield f"A card is worth the points gained on rivals by taking it for free. {LEAD} {FALSE_ALARMS}"
    filled = [name for name in views if len(answer.tables.get(name, ()))]
    for name in filled:
        yield from views[name](answer, answer.tables[name])
    if not filled:
        yield Finding("These parts found nothing to show.", "Check the tables, or play more games.")


def _rounds(answer: Answer, cards: pl.DataFrame) -> Parts:
    rounds, ranked = answer.tables["by_round"], highest_first(cards, "value")
    best, favourite = ranked.row(0, named=True), cards.sort("bought", maintain_order=True).row(-1, named=True)
    market = answer.setup.market
    yield Finding(
        f"{when_priced(market, 'From round {} on, the') or 'The'} card worth most to {who(answer.setup)} "
        f"is {best['name']}: {text_of(best, 'value', '+.1f')} points gained on rivals. They buy "
        f"{favourite['name']} most often, at {favourite['bought']:.0%} of its offers."
    )
    shares = [Column(key, format=".0%") for key in ("affordable", "bought")]
    columns = [CARD, Column("cost"), ranged("value", GAINED, "+.1f"), *shares, OFFERS]
    by_round = rounds.sort("round", maintain_order=True)
    yield Table(f"Worth and pick rate{when_priced(market)}", ranked, columns)
    yield costs.round_table(rounds)
    yield costs.round_plot("rounds", "Worth by round", by_round, "value", f"{GAINED} by taking it for free")
    heat = HeatMap(
        by_round, "name", "round", "bought", column_axis="Round", axis="Offers taken", format=".0%"
    )
    free = " Round 1 has the free pick." * market.has_free_pick
    yield Plot("picks", "Pick rate by round", heat, f"Observed, at the printed costs.{free}")


def _first_picks(answer: Answer, picks: pl.DataFrame) -> Parts:
    even, limit = 1 / answer.setup.players, answer.summary["first_pick_limit"]
    if rows := picks.filter("decisive").select("name", "win_rate").rows():
        yield costs.first_pick_finding(rows, limit, answer)
    columns = [CARD, ranged("win_rate", "Win rate", ".0%"), ranged("value", GAINED, "+.1f")]
    columns += [Column("picked", format=".0%"), OFFERS]
    yield Table("As round 1's free pick", picks, columns, detail=True)
    key, axis, spec = ("win_rate", "Win rate", ".0%") if even < 1 else ("value", "Points gained", "")
    dots = Dots(picks, "name", key, axis=axis, format=spec, reference=even % 1)
    caption = f"{BARS} Rivals pick as they please, so most cards win less than an even share."
    yield Plot("first_picks", "Each card as round 1's free pick", dots, caption)


def _strategies(answer: Answer, values: pl.DataFrame) -> Parts:
    yield from costs.strategy_findings(values)
    yield costs.strategy_table(values, answer.setup.market)
    axis = f"{GAINED}{when_priced(answer.setup.market)}"
    heat = HeatMap(values, "name", "strategy", "value", axis=axis, format="+.1f", reference=0)
    yield Plot("strategies", "Worth by strategy", heat, "Each strategy plays against its own kind.")


def _lengths(answer: Answer, prices: pl.DataFrame) -> Parts:
    counts = prices["rounds"].unique(maintain_order=True).to_list()
    wide, columns = prices.select("name", "cost", "moves").unique(maintain_order=True), [CARD, Column("cost")]
    for count in counts:
        ends = {"fair_cost": f"at{count}", "low": f"at{count}_low", "high": f"at{count}_high"}
        wide = wide.hstack(prices.filter(pl.col("rounds") == count).select(*ends).rename(ends))
        columns.append(ranged(f"at{count}", f"At {counted(count, 'round')}", ".1f"))
    keys = [f"at{count}" for count in counts]
    spread = pl.max_horizontal(keys) - pl.min_horizontal(keys)
    if (moved := highest_first(wide.filter("moves"), spread)).height:
        most = moved.row(0, named=True)
        each = listing(
            f"{most[f'at{count}']:.1f} at {count}" for count in counts if most[f"at{count}"] is not None
        )
        yield Finding(
            f"The number of rounds moves the fair cost of {counted(moved.height, 'card')} for "
            f"{who(answer.setup)}: {listing(moved['name'])}. "
            f"That of {most['name']} is {each} rounds.",
            "Settle the number of rounds before printing costs.",
            "warning",
        )
    named = prices.with_columns(length=pl.format("{} rounds", "rounds"))
    dots = Dots(
        named, "name", "fair_cost", axis="Fair cost", series="length", beside=("cost", "printed cost")
    )
    yield Table("Fair cost by length of game", wide, [*columns, Column("moves")])
    yield Plot("lengths", "Fair cost by length of game", dots, BARS)


def _pairs(answer: Answer, pairs: pl.DataFrame) -> Parts:
    striking = highest_first(pairs, pl.col("synergy").abs())
    flagged = striking.drop_nulls("verdict")
    for verdict in ("more", "less"):
        rows = flagged.filter(verdict=verdict).to_dicts()
        each = (f"{row['name']} with {row['other']} ({row['synergy']:+.1f})" for row in rows)
        text = f"{counted(len(rows), 'pair')} of cards gave {who(answer.setup)} {verdict} points"
        yield from Finding.naming(f"{text} together than apart", each, most=4)
    if flagged.is_empty():
        text = f"No pair was shown to be worth over {counted(int(MATTERS), 'point')} more or less together."
        yield Finding(text, "More games would find smaller effects.")
    columns = [CARD, Column("other", "With"), ranged("synergy", "Extra", "+.1f")]
    columns += [Column("together", format="+.1f"), Column("apart", format="+.1f"), GAMES]
    yield from _flagged_tables("Pairs worth more or less together", flagged, columns)
    names = list(dict.fromkeys(name for pair in striking["name", "other"].rows() for name in pair))
    grid = pair_grid(pairs, "synergy", names[:GRID])
    heat = HeatMap(grid, "name", "other", "synergy", axis="Extra points together", format="+.0f", reference=0)
    caption = "The cards of the most striking pairs. Each cell is noisy: the table lists those that are sure."
    yield (
        "At one offer, a player is given both cards, each alone, and neither. A pair's extra is the gain "
        "from both, less the sum of the gains from each. Two good cards may be worth less for want of room."
    )
    yield Plot("pairs", "Cards in pairs", heat, caption)


def _blunting(answer: Answer, effects: pl.DataFrame) -> Parts:
    blunts = highest_first(effects.filter(verdict="blunts"), "saved")
    if rows := blunts.unique("event", keep="first", maintain_order=True).to_dicts():
        each = listing(f"{row['name']} against {row['event']} ({row['saved']:.1f})" for row in rows)
        yield Finding(f"For {who(answer.setup)}, these cards save the most points: {each}.")
        harmful = effects.filter(pl.col("without_card_high") < -MATTERS)["event"].unique(maintain_order=True)
        if bare := [event for event in harmful if event not in blunts["event"]]:
            advice = "More games would find smaller effects."
            yield Finding(f"No card was found that blunts {listing(bare)}.", advice)
    else:
        yield Finding("No card was shown to blunt an event.", "More games would find smaller effects.")
    columns = [CARD, Column("event"), ranged("saved", "Points saved", "+.1f")]
    columns += [Column("without_card", "Event alone", "+.1f"), Column("with_card", format="+.1f"), GAMES]
    heat = HeatMap(effects, "name", "event", "saved", axis="Points saved", format="+.0f", reference=0)
    caption = "Blue cards blunt the event. With brown ones it costs more, often as there is more to lose."
    yield (
        "A player is given the card in the round before an event (a card that lasts one round, in the "
        "event's own). Points saved is the event's effect on their score with the card, less that without."
    )
    yield Plot("blunting", "Cards against events", heat, caption)
    yield from _flagged_tables("Cards that blunt events", blunts, columns)


def _flagged_tables(caption: str, rows: pl.DataFrame, columns: list[Column]) -> list[Table]:
    if rows.height <= SHOWN:
        return [Table(caption, rows, columns)] if rows.height else []
    first = Table(f"{caption}: the largest {SHOWN}", rows.head(SHOWN), columns)
    return [first, Table(f"{caption}: all {rows.height}", rows, columns, detail=True)]


def _beaten(answer: Answer, beaten: pl.DataFrame) -> Parts:
    best = highest_first(beaten, "gap").unique("name", keep="first", maintain_order=True)
    each = listing((f"{name} by {other}" for name, other in best.select("name", "beaten_by").rows()), 4)
    yield Finding(
        f"For {who(answer.setup)}, {counted(best.height, 'card')} can be beaten by another "
        f"that costs no more: {each}.",
        f"To find costs that work together: `{follow_up(answer, 'tune')}`",
        "warning",
    )
    columns = [CARD, Column("cost"), Column("beaten_by"), Column("its_cost"), ranged("gap", "By", ".1f")]
    yield Table("Beaten at no higher cost", beaten, columns, detail=True)
    yield (
        f"A card beats another if it is worth over {counted(int(MATTERS), 'point')} more, and in "
        f"no round is its estimate more than {ROUND_SLACK:g} lower."
    )
