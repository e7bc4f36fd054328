"""Planted truths, each worked out on paper, and the search for prices against trying them all."""

import pytest

import simcore
from simcore.asking.setup import make_setup
from simcore.questions.costs.forks import Quote
from simcore.questions.costs.survey import play_quotes
from simcore.questions.costs.values import CardValues
from simcore.stats.crossing import crossing

GAME = "why-humans-why"
# One turtle lives on two algae for ever, so a player has 2, 4 ... 12 points at the offers of rounds 2 to 7.
TURTLE = {"income": 0, "start__second": 1, "start__producer": 2}
QUIET = {"jobs": 1, "progress": None}


def cards(options, **own):
    return {card["name"]: card for card in simcore.costs(GAME, **options, **own).to_dict()["cards"]}


def by_round(card, key):
    return [each[key] for each in card["by_round"]]


@pytest.mark.parametrize("players", [1, 2, 3])
def test_two_points_a_round_are_worth_eight_in_round_four_and_a_blank_nothing(planted, players):
    found = cards(planted(["Two,7,35,points,,2", "Blank,1,35,none"], players=players))
    for key in ("value", "value_low", "value_high", "own_points"):
        assert by_round(found["Two"], key) == [14, 12, 10, 8, 6, 4, 2]
        assert by_round(found["Blank"], key) == [0] * 7
    assert (found["Blank"]["fair_cost"], found["Blank"]["verdict"]) == (0, "dead")


def test_the_fair_cost_counts_only_offers_that_can_be_afforded(planted):
    # The free pick gives 3, 6 ... 18 points at the offers, where the card is worth 18, 15 ... 3.
    # At 7 and 8 only rounds 4 to 7 can pay, and they average 7.5: G is 0.5 and -0.5.
    card = cards(planted(["Three,7,70,points,,3"]))["Three"]
    assert (card["fair_cost"], card["low"], card["high"], card["verdict"]) == (7.5, 7.5, 7.5, "fair")
    assert card["value"] == 10.5
    assert by_round(card, "affordable") == [1, 0, 0, 1, 1, 1, 1]
    assert by_round(card, "bought") == [1, 0, 0, 0, 0, 0, 0]
    assert by_round(card, "gain_at_fair_cost") == [None, None, None, 4.5, 1.5, -1.5, -4.5]


def test_the_first_of_several_crossings_is_the_fair_cost(planted):
    # Worth 23 in round 7 alone. G(5) = 23/4 - 5 and G(6) = 23/4 - 6, but G(7) = 23/3 - 7 and G(12) = 11.
    card = cards(planted(["Late,1,70,points,,23,1,,round=7"], **TURTLE))["Late"]
    assert (card["fair_cost"], card["verdict"]) == (5.75, "cheap")


def test_a_card_that_is_worth_every_price_is_unpriceable(planted):
    card = cards(planted(["Late,1,70,points,,30,1,,round=7"], **TURTLE))["Late"]
    assert (card["fair_cost"], card["high"], card["verdict"]) == (None, None, "unpriceable")


def test_a_high_fair_cost_is_found_between_whole_prices_and_judged_by_five_percent(planted):
    result = simcore.costs(GAME, **planted(["Big,340,70,points,,101"], games=12, start__score=5000))
    assert result.cards.select("fair_cost", "verdict").row(0) == (353.5, "fair")
    assert {353, 354} <= set(result.prices["price"])


def test_hurting_rivals_is_worth_lead_but_no_points_and_helping_all_is_dead(planted):
    found = cards(planted(["Spite,1,35,points,,-1,,others", "Aid,1,35,points,,2,,all"], start__score=100))
    assert by_round(found["Spite"], "value") == [7, 6, 5, 4, 3, 2, 1]
    assert by_round(found["Spite"], "own_points") == [0] * 7
    assert (found["Aid"]["value"], found["Aid"]["verdict"]) == (0, "dead")
    assert by_round(found["Aid"], "own_points")[3] == 8


@pytest.mark.parametrize(
    ("cost", "own", "verdict"),
    [(5, {}, "cheap"), (6, {}, "fair"), (8, {}, "fair"), (9, {}, "dear"), (9, {"tolerance": 2}, "fair")],
)
def test_verdicts_and_figures_follow_the_tolerance(planted, cost, own, verdict):
    result = simcore.costs(GAME, **planted([f"Two,{cost},70,points,,2"], start__score=100), **own)
    figures = [(each.measure, each.value, each.verdict) for each in result.figures]
    assert figures == [("fair_cost", 7, ""), ("cost_error", cost - 7, verdict)]


def test_unmodelled_and_missing_cards_are_never_priced(planted, shown):
    rows = ["Two,7,35,points,,2", "Idea,3,35", "Gone,3,0,points,,2"]
    _, idea, gone = shown(simcore.costs(GAME, **planted(rows)))["cards"]
    assert (idea["fair_cost"], idea["verdict"], idea["warnings"]) == (None, "unmodelled", [])
    assert (gone["fair_cost"], gone["verdict"], by_round(gone, "value")) == (None, "unsure", [None] * 7)


def test_warnings(planted):
    # The only copy of Prize wins whenever it is the free pick. At its fair cost of about 35 it gains 25 in
    # round 2 and loses 25 in round 7. Crumb is always worth 1.
    rows = ["Prize,35,1,points,,10", "Crumb,1,62,points,,1,1"]
    found = cards(planted(rows, games=400, start__score=60))
    assert found["Prize"]["first_pick_win_rate"] == 1
    assert found["Prize"]["warnings"] == ["first_pick", "swingy", "unused"]
    assert found["Crumb"]["warnings"] == ["unused"]


def test_dropping_prices_gives_what_trying_them_all_would():
    options = {"games": 100, "seed": 5, "set": {"rounds": 5}, **QUIET}
    result, setup = simcore.costs(GAME, **options), make_setup(GAME, options)
    values = CardValues(setup)
    play_quotes(setup, [Quote(card, price, 0, 100) for card in range(30) for price in range(60)], values)
    assert len(values.curves()) == 30
    for card, points in values.curves().items():
        found = result.cards.select("fair_cost", "low", "high").row(card)
        assert found[:2] == pytest.approx(crossing(points)[:2])
        assert found[2] == pytest.approx(crossing(points).high)
    assert (
        result.prices["games"].sum()
        < sum(each.games for curve in values.curves().values() for each in curve) / 2
    )


def test_prices_that_luck_blurs_are_stepped_over_at_no_loss(planted, monkeypatch):
    rich = {"points__first": 40, "points__second": 200, "points__third": 400}
    options = planted(["Seeds,9,9,income,producer,1", "Gold,3,9,points,,100"], players=3, games=200, **rich)
    options["strategies"] = "balanced"  # it breeds, so that luck plays a part
    stepped = simcore.costs(GAME, **options)
    monkeypatch.setattr("simcore.questions.costs.survey.NOISY", 1e9)
    every = simcore.costs(GAME, **options)
    found, wanted = (each.cards.select("fair_cost", "low", "high").row(0) for each in (stepped, every))
    assert wanted[0] > 100 and found == pytest.approx(wanted, abs=(wanted[2] - wanted[1]) / 10)
    assert stepped.prices["games"].sum() < 0.7 * every.prices["games"].sum()


def test_precision_gives_noisy_cards_more_games(planted):
    rows = ["Noisy,5,5,points,,4", "Quiet,5,60,points,,5,1"]
    result = simcore.costs(GAME, **planted(rows, games=None, start__score=100), precision=0.15)
    noisy, quiet = result.cards.to_dicts()
    assert result.precision_reached
    assert noisy["high"] - noisy["low"] <= 0.3
    assert noisy["fair_cost"] == pytest.approx(14, abs=0.5)
    assert result.games == noisy["games"] > 2 * quiet["games"]


def test_workers_chunks_and_a_stored_run_change_nothing(tmp_path):
    options = {"games": 30, "strategies": "balanced,random", "progress": None}
    plain = simcore.costs(GAME, **options, jobs=1)
    assert set(plain.by_strategy["strategy"]) == {"balanced", "random"}
    for _ in range(2):
        assert simcore.costs(GAME, **options, jobs=2, chunk_size=7, out=tmp_path).cards.equals(plain.cards)


@pytest.mark.parametrize(
    ("changes", "count"),
    [({}, 33), ({"abilities": "none"}, 0), ({"rounds": 1}, 33), ({"cards.dealt": 0}, 33)],
)
def test_one_game_claims_nothing(changes, count, shown):
    found = shown(simcore.costs(GAME, games=1, set=changes, **QUIET))["cards"]
    assert [(card["verdict"], card["warnings"]) for card in found] == [("unsure", [])] * count


@pytest.mark.parametrize(
    ("game", "own", "words"),
    [
        ("evolution", {}, "simcore traits evolution"),
        (GAME, {"tolerance": -1}, "tolerance must be"),
        (GAME, {"relative_tolerance": 5}, "fraction"),
        (GAME, {"minimum": float("nan")}, "minimum must be"),
    ],
)
def test_bad_input(game, own, words):
    with pytest.raises(simcore.InputError, match=words):
        simcore.costs(game, **own)
