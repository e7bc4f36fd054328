"""The general questions, asked of a game that has no code above it."""

import shlex

import polars as pl
import pytest

import simcore
from simcore.asking.setup import make_setup
from simcore.questions.tune import Tune, repricing
from simcore.questions.tune.repricing import Repricing, read_bounds
from tests.deckbuilder.conformance import GAME, table

QUIET = {"players": 2, "jobs": 1, "progress": None}


def share(strategies, games=4_000, **options):
    rows = simcore.run(GAME, strategies=strategies, games=games, **QUIET, **options).to_dict()["strategies"]
    return next(row for row in rows if row["name"] == strategies.partition(",")[0])


def test_money_wins_as_often_as_in_pyminion():
    # From benchmarks/peer.py: 40,000 games of pyminion 0.4.0, with a standard error of 0.002.
    assert share("money,money_draw", 100_000)["win_rate"] == pytest.approx(0.2944, abs=0.007)


def test_balanced_beats_the_plain_bots_even_when_every_name_is_swapped(tmp_path):
    assert share("balanced,money")["low"] > 0.85 and share("balanced,money_draw")["low"] > 0.65
    header, *rows = (GAME / "cards.csv").read_text(encoding="utf-8").splitlines()
    renamed = [f"Card {number},{row.partition(',')[2]}" for number, row in enumerate(reversed(rows))]
    (tmp_path / "cards.csv").write_text("\n".join([header, *renamed]), encoding="utf-8")
    assert share("balanced,money_draw", set={"cards": str(tmp_path / "cards.csv")})["low"] > 0.65


def test_balanced_buys_a_card_more_when_it_is_cheaper_or_stronger():
    def bought(**cells):
        changes = {f"cards.Skiff.{column}": value for column, value in cells.items()}
        games = [simcore.replay(GAME, index=index, set=changes, **QUIET) for index in range(4)]
        return sum(str(game).count("buys Skiff") for game in games)

    assert bought(cost=7) == 0 < bought(cost=7, coins=5)
    assert bought(cost=9, coins=2) < bought(cost=4, coins=2)


@pytest.fixture
def planted(tmp_path):
    """One turn with 5 coins, each of which buys a point. So a card of 3 points is worth 3 coins."""
    rungs = [f"Rung {cost},victory,{cost},,,,,{cost},9," for cost in range(1, 6)]
    rows = ["Coin,treasure,0,1,,,,,,5", "Goal,victory,99,,,,,9,9,", *rungs, "Medal,action,9,,,,,3,9,"]
    changes = {"cards": table(tmp_path, [*rows, "Blank,action,2,,,,,,9,"]), "most_rounds": 1}
    changes["limit_is_rule"] = True
    greedy = simcore.load_strategy(GAME, "balanced").with_weights("greedy", growth=0)
    return {"set": changes, "strategies": greedy, "games": 60, **QUIET}


def test_costs_finds_a_planted_value(planted):
    result = simcore.costs(GAME, **planted)
    cards = {card["name"]: card for card in result.to_dict()["cards"]}
    assert [cards["Medal"][key] for key in ("value", "fair_cost", "low", "high")] == [3, 3, 3, 3]
    verdicts = [cards[name]["verdict"] for name in ("Medal", "Blank", "Coin", "Goal")]
    assert verdicts == ["dear", "dead", "fixed", "fixed"]
    text = " ".join(str(result).split())
    assert "takes coins but no buy" in text
    assert shlex.split(text.partition("`simcore tune ")[2].partition("`")[0])[0].endswith(
        "examples/deckbuilder"
    )


def test_tune_writes_the_planted_cost_and_leaves_the_fixed_ones(planted, tmp_path):
    simcore.tune(GAME, **planted, out=tmp_path / "out", bounds=["0:20"])
    tuned = simcore.load_rules(GAME, changes={"cards": str(tmp_path / "out" / "table.csv")})
    costs = {card.name: card.cost for card in tuned.cards("cards")}
    assert [costs[name] for name in ("Medal", "Blank", "Goal")] == [3, 0, 99]


def test_tune_settles_two_cards_that_overshoot_when_both_move(monkeypatch):
    def fair_costs(setup):
        costs = {card.name: card.cost for card in setup.cards}
        return costs, costs | {"Pilot": 14 - costs["Trawler"], "Trawler": 14 - costs["Pilot"]}

    def table_of(setup, limits):
        costs, fair = fair_costs(setup)
        rows = [(name, costs[name], *[float(fair[name])] * 3, "unsure", 1.0, 1) for name in costs]
        columns = ["name", "cost", "fair_cost", "low", "high", "verdict", "acting", "games"]
        return pl.DataFrame(rows, columns, orient="row")

    monkeypatch.setattr(Repricing, "survey", lambda search, setup, *rest: setup)
    monkeypatch.setattr(repricing, "card_table", table_of)
    setup = make_setup(GAME, {})
    search = Repricing([card.cost for card in setup.cards], read_bounds(setup, []), set(), Tune(GAME))
    for games in repricing.THOROUGH.passes:
        setup, _ = search.reprice(setup, games)
    costs, fair = fair_costs(setup)
    assert max(abs(costs[name] - fair[name]) for name in costs) <= 1


def test_the_printed_cards_are_priced_in_the_order_that_players_know():
    cards = simcore.costs(GAME, games=60, **QUIET).to_dict()["cards"]
    fair = {card["name"]: card["fair_cost"] for card in cards}
    assert fair["Pearl"] > fair["Chart Room"] > fair["Amber"] > fair["Skiff"]
    assert fair["Pearl"] == pytest.approx(6, abs=1.5) and fair["Cove"] == pytest.approx(5, abs=1.5)


def test_a_replay_tells_every_point_of_the_final_score():
    text = " ".join(str(simcore.replay(GAME, strategies="money,money_draw", **QUIET)).split())
    first, second = (3 + 6 * text.count(f"Seat {seat} buys Archipelago for 8.") for seat in (0, 1))
    assert first + second == 54 and f"Final score: Seat 0 {first} and Seat 1 {second}." in text
    assert "plays Trawler." in text
