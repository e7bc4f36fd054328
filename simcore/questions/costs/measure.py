"""What each card should cost."""

from collections.abc import Sequence
from typing import Any

import polars as pl

from simcore.asking.answer import Answer, Figure
from simcore.asking.setup import Setup
from simcore.games.parts import is_approximate, is_modelled
from simcore.questions.costs import Costs, Tolerance
from simcore.questions.costs import verdicts as judge
from simcore.questions.costs.acting import is_unproven
from simcore.questions.costs.contrasts import strategy_table
from simcore.questions.costs.survey import PriceSurvey
from simcore.stats.crossing import Crossing, Point, crossing
from simcore.stats.estimate import Estimate
from simcore.stats.tables import Cell, columns, intervals, named, table_of
from simcore.stats.verdicts import UNSURE

DEFAULT_GAMES = 1_000
WORTH = {"value": "lead", "own_points": "own", "win_share": "share"}
PICKS = {"affordable": "affordable", "bought": "bought"}
SIZES = {"offers": int, "offers_at_fair_cost": int}
ROUND = pl.Schema({"round": int, **intervals(*WORTH, *PICKS, "gain_at_fair_cost"), **SIZES})
CARD = {"name": str, "cost": int, **columns("fair_cost"), "verdict": str, "warnings": pl.List(pl.String)}
CARD |= intervals("first_pick_win_rate", *WORTH, *PICKS)
CARD |= {"games": int, "offers": int, "first_picks": int, "by_round": pl.List(pl.Struct(ROUND))}
CARD |= {"acting": float, "approximate": bool}


def measure(setup: Setup, options: Costs) -> Answer:
    survey = PriceSurvey(setup)
    sampled = survey.run(DEFAULT_GAMES)
    cards = card_table(survey, options)
    tables = {"cards": cards, "prices": _price_table(survey)}
    if len(set(setup.strategy_names)) > 1:
        tables["by_strategy"] = _strategy_table(survey)
    summary = thresholds(survey, options) | sampled.summary
    return Answer(options, setup, sampled.games, tables, summary, cost_figures(cards))


def thresholds(survey: PriceSurvey, limits: Tolerance) -> dict[str, Any]:
    score = survey.values.mean_score
    return {
        **{name: getattr(limits, name) for name in Tolerance.options()},
        "first_pick_limit": judge.first_pick_limit(survey.setup.players),
        "swing_limit": None if score is None else judge.SWING * abs(score),
        "unused_limit": judge.UNUSED,
        "score_without_card": score,  # the mean over the forks, which `swingy` is judged against
    }


def cost_error(card: dict[str, Any]) -> Estimate:
    """Its cost less its fair cost."""
    error, high, low = (
        None if card[key] is None else card["cost"] - card[key] for key in ("fair_cost", "low", "high")
    )
    return Estimate(error, None, low, high, card["games"])


def cost_figures(cards: pl.DataFrame) -> tuple[Figure, ...]:
    figures = []
    for card in cards.drop("by_round").to_dicts():
        figures += [
            Figure("fair_cost", card["name"], card["fair_cost"], card["low"], card["high"]),
            Figure("cost_error", card["name"], *cost_error(card).bounded, card["verdict"]),
        ]
    return tuple(figures)


def card_table(survey: PriceSurvey, limits: Tolerance) -> pl.DataFrame:
    setup, values = survey.setup, survey.values
    cards, market = setup.cards, setup.market
    overall, picks = values.cells("cards", "card"), values.cells("picks", "card")
    free = values.cells("rounds", "card", "round")
    last = market.most_rounds(setup.rules) if market.length else max((turn for _, turn in free), default=1)
    rounds = range(1, last + 1)
    priced = values.cells("priced", "card", "round", "price")
    priced |= {
        (card, turn, 0): cell for (card, turn), cell in free.items() if turn >= market.first_priced_round
    }
    found = {card: crossing(points) for card, points in survey.curves.items()}
    at_fair = {
        card: {
            turn: cell
            for turn in rounds
            if (cell := _at_price(priced, card, turn, fair.value, survey.curves[card]))
        }
        for card, fair in found.items()
    }
    verdicts = judge.price_verdicts(survey.curves, [card.cost for card in cards], limits)
    verdicts |= dict.fromkeys(market.fixed(setup.rules), "fixed")
    swing = judge.SWING * abs(values.mean_score or 0)
    warned = {
        "first_pick": judge.first_picks(picks, setup.players),
        "swingy": judge.swingy({card: list(cells.values()) for card, cells in at_fair.items()}, swing),
        "unused": judge.unused(overall),
    }
    rows = []
    for row, card in enumerate(cards):
        fair = found.get(row, Crossing(None, None, None))
        by_round = [_round(turn, free.get((row, turn)), at_fair.get(row, {}).get(turn)) for turn in rounds]
        rows.append(
            {
                "name": card.name,
                "cost": card.cost,
                "fair_cost": fair.value,
                "low": fair.low,
                "high": fair.high,
            }
            | {"verdict": verdicts.get(row, "unsure") if is_modelled(card) else "unmodelled"}
            | {"warnings": [word for word, flagged in warned.items() if row in flagged]}
            | named(picks.get(row), first_pick_win_rate="won")
            | named(overall.get(row), **WORTH, **PICKS)
            | {"games": survey.games.get(row, 0), "offers": _size(overall.get(row))}
            | {"first_picks": _size(picks.get(row)), "by_round": by_round}
            | {"acting": survey.acting.get(row), "approximate": is_approximate(card)}
        )
        if rows[-1]["verdict"] in ("dead", "dear", "fair") and is_unproven(rows[-1], setup):
            rows[-1]["verdict"] = UNSURE
    return pl.DataFrame(rows, schema=CARD)


def _size(cell: Cell | None) -> int:
    return cell["n"] if cell else 0


def _round(turn: int, free: Cell | None, at_fair: Cell | None) -> dict[str, Any]:
    sizes = {"round": turn, "offers": _size(free), "offers_at_fair_cost": _size(at_fair)}
    return sizes | named(free, **WORTH, **PICKS) | named(at_fair, gain_at_fair_cost="lead")


def _at_price(
    priced: dict[Any, Cell], card: int, turn: int, price: float | None, tried: Sequence[Point]
) -> Cell | None:
    """G in one round, between the prices tried on either side. None if nobody could afford it then."""
    if price is None:
        return None
    low = max((point.price for point in tried if point.price <= price), default=price)
    high = min((point.price for point in tried if point.price >= price), default=price)
    below, above = (priced.get((card, turn, each)) for each in (low, high))
    if not below or not above or min(below["games"], above["games"]) < 2:
        return above if below else None
    part, keys = (price - low) / (high - low or 1), ("lead", "lead_se", "lead_low", "lead_high")
    return dict(above) | {key: (1 - part) * below[key] + part * above[key] for key in keys}


def _strategy_table(survey: PriceSurvey) -> pl.DataFrame:
    names = survey.setup.strategy_names
    cells: dict[str, dict[int, Cell]] = {name: {} for name in names}
    for (card, player), cell in survey.values.cells("players", "card", "player").items():
        cells[names[player]][card] = cell
    return strategy_table(survey.setup.cards, cells)


def _price_table(survey: PriceSurvey) -> pl.DataFrame:
    cards = survey.setup.cards
    rows = [
        (cards[card].name, point.price, point.mean)
        + ((point.bound(-1), point.bound(1)) if point.games > 1 else (None, None))
        + (point.games,)
        for card, points in survey.curves.items()
        for point in points
    ]
    return table_of(rows, name=str, price=int, **columns("gain"), games=int)
