"""The cards of Why Humans Why? in depth: by round and strategy, as first picks, in pairs, against events."""

from collections.abc import Sequence
from typing import Any

import polars as pl

from simcore.analysis import card_contrasts as contrasts
from simcore.analysis.card_values import CardValues, estimate_columns, named
from simcore.analysis.card_verdicts import Tolerance, first_pick_limit, first_picks
from simcore.errors import InputError, nearest
from simcore.inputs.strategies import bundled_strategies
from simcore.studies.answer import Answer, Figure
from simcore.studies.costs import PICKS, WORTH, card_table
from simcore.studies.measuring import card_combinations
from simcore.studies.measuring.price_survey import PriceSurvey, modelled_cards, play_quotes
from simcore.studies.options import WHY_HUMANS_WHY, listed, need_game, read_words
from simcore.studies.sampling import Sampled, sample
from simcore.studies.setup import Setup
from simcore.studies.trials.offers import Quote, rivals_of

PARTS = ("rounds", "strategies", "first_pick", "lengths", "pairs", "events", "beaten")
LENGTHS = (7, 10)
NOT_STYLES = ("random", "planner", "tuned")  # no way of playing, too slow, and a twin of another
VALUE_GAMES, STYLE_GAMES, LENGTH_GAMES = 2_000, 400, 500


def cards(
    setup: Setup, *, parts: Sequence[str] = (), styles: Sequence[str] = (), lengths: Sequence[int] = ()
) -> Answer:
    need_game(setup, WHY_HUMANS_WHY, "cards", "traits")
    options = {
        "parts": _split("parts", parts),
        "styles": _split("styles", styles),
        "lengths": _lengths(lengths),
    }
    wanted = _parts(options["parts"])
    players = _styles(setup, options["styles"]) if "strategies" in wanted else {}
    rounds = options["lengths"] or LENGTHS
    games = {count: setup.with_rules({"rounds": count}) for count in rounds} if "lengths" in wanted else {}
    for each in games.values():
        setup.game.pack(each.rules, setup.players)

    abilities = setup.rules.cards("abilities")
    tables: dict[str, pl.DataFrame] = {}
    samples: dict[str, list[Sampled]] = {}
    if wanted & {"rounds", "first_pick", "beaten"}:
        values, sampled = _values(setup, VALUE_GAMES)
        tables, samples = _value_tables(setup, values, wanted), {"values": [sampled]}
    if players:
        played = {name: _values(each, STYLE_GAMES) for name, each in players.items()}
        cells = {name: values.cells("cards", "card") for name, (values, _) in played.items()}
        tables["by_strategy"] = contrasts.strategy_table(abilities, cells)
        samples["strategies"] = [sampled for _, sampled in played.values()]
    if games:
        tables["lengths"], samples["lengths"] = _prices_by_length(games)
    for part, table, study in (
        ("pairs", "pairs", card_combinations.pairs),
        ("events", "blunting", card_combinations.blunting),
    ):
        if part in wanted:
            tables[table], sampled = study(setup)
            samples[part] = [sampled]

    counts = {part: sum(each.games for each in sampled) for part, sampled in samples.items()}
    summary = {"games_by_part": counts, "first_pick_limit": first_pick_limit(setup.players)}
    summary |= _precision([each.summary for sampled in samples.values() for each in sampled])
    return Answer("cards", setup, sum(counts.values()), tables, summary, _figures(tables), options)


def _split(option: str, given: Any) -> list[Any]:
    return list(dict.fromkeys(read_words(option, given)))


def _parts(words: list[str]) -> set[str]:
    parts = {word.casefold().replace("-", "_") for word in words}
    for word in sorted(parts - set(PARTS)):
        raise InputError(f"`cards` has no part '{word}'. {nearest(word, PARTS)}")
    return parts or set(PARTS)


def _lengths(given: Any) -> list[Any]:
    words = _split("lengths", [str(each) for each in listed(given)])
    if not all(word.isdecimal() and len(word) < 9 for word in words):
        raise InputError(f"lengths must be whole numbers of rounds, such as 7,10, not {given!r}.")
    return list(dict.fromkeys(map(int, words)))


def _styles(setup: Setup, names: list[str]) -> dict[str, Setup]:
    """Each strategy at a table of its own kind: those of the lineup, and these or the bundled styles."""
    others = names or [name for name in bundled_strategies(setup.game) if name not in NOT_STYLES]
    styles = {entrant.name: setup.with_strategies(entrant.strategy) for entrant in setup.lineup}
    for name in others:
        style = setup.with_strategies([name])
        own_name = style.strategy_names[0]
        styles.setdefault(name if own_name in styles else own_name, style)  # a namesake goes by its file
    return styles


def _values(setup: Setup, default: int) -> tuple[CardValues, Sampled]:
    values, rows = CardValues(rivals_of(setup.players)), modelled_cards(setup)

    def play(start: int, stop: int) -> None:
        play_quotes(setup, [Quote(row, 0, start, stop) for row in rows], values)

    def width(games: int) -> float:
        cells = [cell for cell in values.cells("cards", "card").values() if cell["games"] > 1]
        return max((cell["lead_high"] - cell["lead"] for cell in cells), default=0.0)

    return values, sample(setup, default, play, width)


def _value_tables(setup: Setup, values: CardValues, wanted: set[str]) -> dict[str, pl.DataFrame]:
    abilities, tables = setup.rules.cards("abilities"), {}
    overall, rounds = values.cells("cards", "card"), values.cells("rounds", "card", "round")
    if "rounds" in wanted:
        worth = estimate_columns(*WORTH, *PICKS) | {"offers": pl.Int64}
        rows = [
            {"name": abilities[row].name, "cost": abilities[row].cost, "offers": cell["n"]}
            | named(cell, **WORTH, **PICKS)
            for row, cell in overall.items()
        ]
        tables["cards"] = pl.DataFrame(rows, schema={"name": pl.String, "cost": pl.Int64} | worth)
        rows = [
            {"name": abilities[row].name, "round": turn, "offers": cell["n"]} | named(cell, **WORTH, **PICKS)
            for (row, turn), cell in rounds.items()
        ]
        tables["by_round"] = pl.DataFrame(rows, schema={"name": pl.String, "round": pl.Int64} | worth)
    if "first_pick" in wanted:
        picks, names = values.cells("picks", "card"), {"win_rate": "won", "value": "lead", "picked": "bought"}
        flagged = first_picks(picks, setup.players)
        rows = [
            {"name": abilities[row].name, "offers": cell["n"], "decisive": row in flagged}
            | named(cell, **names)
            for row, cell in sorted(picks.items(), key=lambda item: (-item[1]["won"], -item[1]["lead"]))
        ]
        schema = {"name": pl.String, **estimate_columns(*names), "offers": pl.Int64, "decisive": pl.Boolean}
        tables["first_picks"] = pl.DataFrame(rows, schema=schema)
    if "beaten" in wanted:
        tables["beaten"] = contrasts.beaten_table(abilities, overall, rounds)
    return tables


def _prices_by_length(games: dict[int, Setup]) -> tuple[pl.DataFrame, list[Sampled]]:
    frames, samples = [], []
    for rounds, setup in games.items():
        survey = PriceSurvey(setup)
        samples.append(survey.run(LENGTH_GAMES))
        table = card_table(survey, Tolerance()).with_columns(rounds=pl.lit(rounds, pl.Int64))
        frames.append(table.select("name", "rounds", "cost", "fair_cost", "low", "high", "verdict", "games"))
    prices = pl.concat(frames)
    moved = contrasts.moved_prices(prices, Tolerance())
    return prices.with_columns(
        moves=pl.Series([name in moved for name in prices["name"]], dtype=pl.Boolean)
    ), samples


def _precision(summaries: list[dict[str, Any]]) -> dict[str, Any]:
    """That of the part which came off worst."""
    return max(summaries, key=lambda each: (not each.get("precision_reached"), each.get("half_width") or 0))


def _figures(tables: dict[str, pl.DataFrame]) -> tuple[Figure, ...]:
    figures = []
    if "cards" in tables:
        rows = tables["cards"].select("name", "value", "value_low", "value_high").rows()
        figures += [Figure("card_value", *row) for row in rows]
    if "first_picks" in tables:
        verdict = pl.when("decisive").then(pl.lit("first_pick")).otherwise(pl.lit("")).alias("verdict")
        rows = (
            tables["first_picks"].select("name", "win_rate", "win_rate_low", "win_rate_high", verdict).rows()
        )
        figures += [Figure("first_pick_win_rate", *row) for row in rows]
    return tuple(figures)
