"""A market's cards in depth: by round and strategy, as first picks, in pairs, against events."""

from collections.abc import Sequence

import polars as pl

from simcore.asking.answer import Answer, Figure, figures_of
from simcore.asking.duels import SEARCHERS
from simcore.asking.sampling import Sampled, sample
from simcore.asking.setup import Setup
from simcore.asking.withholding import are_broken, withheld
from simcore.errors import InputError
from simcore.inputs.strategies import bundled_strategies
from simcore.questions.cards import PARTS, Cards
from simcore.questions.cards import combinations as card_combinations
from simcore.questions.costs import Tolerance, contrasts
from simcore.questions.costs.forks import Quote
from simcore.questions.costs.measure import PICKS, WORTH, card_table
from simcore.questions.costs.survey import PriceSurvey, modelled_cards, play_quotes
from simcore.questions.costs.values import CardValues
from simcore.questions.costs.verdicts import first_pick_limit, first_picks
from simcore.runs.pace import Steps, steps
from simcore.stats.tables import intervals, named, table_of
from simcore.stats.verdicts import WITHHELD

NOT_STYLES = ("random", "tuned", *SEARCHERS)  # no way of playing, a twin of another, and too slow
VALUE_GAMES, STYLE_GAMES, LENGTH_GAMES = 2_000, 400, 500


def measure(setup: Setup, options: Cards) -> Answer:
    wanted, market = _parts(setup, options), setup.market
    players = _styles(setup, options.styles) if "strategies" in wanted else {}
    rounds = map(int, options.lengths or market.lengths)
    games = (
        {count: setup.with_rules({market.length: count}) for count in rounds} if "lengths" in wanted else {}
    )
    for each in games.values():
        setup.game.pack(each.rules, setup.players)

    tables: dict[str, pl.DataFrame] = {}
    samples: dict[str, list[Sampled]] = {}
    valued = bool(wanted & {"rounds", "first_pick", "beaten"})
    shares = _shares(setup, valued, len(players), len(games), wanted)
    shares.begin(0)
    if valued:
        values, sampled = _values(setup, VALUE_GAMES)
        tables, samples = _value_tables(setup, values, wanted), {"values": [sampled]}
    shares.begin(1)
    if players:
        played = {name: _values(each, STYLE_GAMES) for name, each in steps(players.items())}
        cells = {name: values.cells("cards", "card") for name, (values, _) in played.items()}
        tables["by_strategy"] = contrasts.strategy_table(setup.cards, cells)
        samples["strategies"] = [sampled for _, sampled in played.values()]
    shares.begin(2)
    if games:
        tables["lengths"], samples["lengths"] = _prices_by_length(games)
    for step, part, table, study in (
        (3, "pairs", "pairs", card_combinations.pairs),
        (4, "events", "blunting", card_combinations.blunting),
    ):
        shares.begin(step)
        if part in wanted:
            tables[table], sampled = study(setup)
            samples[part] = [sampled]

    counts = {part: sum(each.games for each in sampled) for part, sampled in samples.items()}
    summary = {"games_by_part": counts, "first_pick_limit": first_pick_limit(setup.players)}
    reached = [each.summary for sampled in samples.values() for each in sampled]  # the worst part's is given
    summary |= max(reached, key=lambda each: (not each.get("precision_reached"), each.get("half_width") or 0))
    return Answer(options, setup, sum(counts.values()), tables, summary, _figures(tables))


def _shares(setup: Setup, valued: bool, styles: int, lengths: int, wanted: set[str]) -> Steps:
    """Each part's runs, their games, and what one costs beside a game that values the cards."""
    combined = card_combinations.DEFAULT_GAMES
    parts = [(valued, VALUE_GAMES, 1), (styles, STYLE_GAMES, 1), (lengths, LENGTH_GAMES, 4)]
    parts += [("pairs" in wanted, combined, 1), ("events" in wanted, combined, 1)]
    return Steps([runs * (setup.games or games) * effort for runs, games, effort in parts])


def _parts(setup: Setup, options: Cards) -> set[str]:
    market = setup.market
    needs = {
        "first_pick": (market.has_free_pick, "no free pick"),
        "lengths": (market.length and (options.lengths or market.lengths), "no number of rounds to vary"),
        "pairs": (market.give, "no way to give a card for nothing"),
        "events": (market.give and setup.game.events, "no events to set a card against"),
    }
    lacking = {part: what for part, (has, what) in needs.items() if not has}
    for part in [*options.parts, *["lengths"] * bool(options.lengths)]:
        if part in lacking:
            raise InputError(f"{setup.game.title} has {lacking[part]}. Leave out '{part}'.")
    return set(options.parts or PARTS) - lacking.keys()


def _styles(setup: Setup, names: Sequence[str]) -> dict[str, Setup]:
    """Each strategy at a table of its own kind: those of the lineup, and these or the bundled styles."""
    others = names or [name for name in bundled_strategies(setup.game) if name not in NOT_STYLES]
    styles = {entrant.name: setup.with_strategies(entrant.strategy) for entrant in setup.lineup}
    for name in others:
        style = setup.with_strategies([name])
        own_name = style.strategy_names[0]
        styles.setdefault(name if own_name in styles else own_name, style)  # a namesake goes by its file
    return styles


def _values(setup: Setup, default: int) -> tuple[CardValues, Sampled]:
    values, rows = CardValues(setup), modelled_cards(setup)

    def play(start: int, stop: int) -> None:
        play_quotes(setup, [Quote(row, 0, start, stop) for row in rows], values)

    def width(games: int) -> float:
        cells = [cell for cell in values.cells("cards", "card").values() if cell["games"] > 1]
        return max((cell["lead_high"] - cell["lead"] for cell in cells), default=0.0)

    return values, sample(setup, default, play, width)


def _value_tables(setup: Setup, values: CardValues, wanted: set[str]) -> dict[str, pl.DataFrame]:
    cards, tables = setup.cards, {}
    overall, rounds = values.cells("cards", "card"), values.cells("rounds", "card", "round")
    if "rounds" in wanted:
        worth = intervals(*WORTH, *PICKS)
        rows = [
            {"name": cards[row].name, "cost": cards[row].cost, "offers": cell["n"]}
            | named(cell, **WORTH, **PICKS)
            for row, cell in overall.items()
        ]
        tables["cards"] = table_of(rows, name=str, cost=int, **worth, offers=int)
        rows = [
            {"name": cards[row].name, "round": turn, "offers": cell["n"]} | named(cell, **WORTH, **PICKS)
            for (row, turn), cell in rounds.items()
        ]
        tables["by_round"] = table_of(rows, name=str, round=int, **worth, offers=int)
    if "first_pick" in wanted:
        picks, names = values.cells("picks", "card"), {"win_rate": "won", "value": "lead", "picked": "bought"}
        flagged = first_picks(picks, setup.players)
        rows = [
            {"name": cards[row].name, "offers": cell["n"], "decisive": row in flagged} | named(cell, **names)
            for row, cell in sorted(picks.items(), key=lambda item: (-item[1]["won"], -item[1]["lead"]))
        ]
        tables["first_picks"] = table_of(rows, name=str, **intervals(*names), offers=int, decisive=bool)
    if "beaten" in wanted:
        tables["beaten"] = contrasts.beaten_table(cards, overall, rounds)
    return tables


def _prices_by_length(games: dict[int, Setup]) -> tuple[pl.DataFrame, list[Sampled]]:
    frames, samples = [], []
    for rounds, setup in steps(games.items(), lambda each: each[0] ** 2):
        survey = PriceSurvey(setup)
        samples.append(survey.run(LENGTH_GAMES))
        table = card_table(survey, Tolerance()).with_columns(rounds=pl.lit(rounds, pl.Int64))
        table = withheld(table) if are_broken(setup.rules) else table
        frames.append(table.select("name", "rounds", "cost", "fair_cost", "low", "high", "verdict", "games"))
    prices = pl.concat(frames)
    moved = contrasts.moved_prices(prices.filter(pl.col("verdict") != WITHHELD), Tolerance())
    return prices.with_columns(moves=pl.col("name").is_in(list(moved))), samples


def _figures(tables: dict[str, pl.DataFrame]) -> tuple[Figure, ...]:
    figures = figures_of("card_value", tables["cards"], "value") if "cards" in tables else ()
    if (picks := tables.get("first_picks")) is not None:
        verdict = pl.when("decisive").then(pl.lit("first_pick")).otherwise(pl.lit(""))
        figures += figures_of("first_pick_win_rate", picks.with_columns(verdict=verdict), "win_rate")
    return figures
