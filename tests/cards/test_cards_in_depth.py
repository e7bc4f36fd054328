import polars as pl
import pytest

import simcore

GAME = "why-humans-why"
TURTLES = {"income": 0, "start__second": 4, "start__producer": 8}


def test_pairs(planted):
    # In a game of one round, a new turtle scores 2, and 3 under Fame, which alone is worth nothing.
    rows = ["Turtle,1,9,income,second,1", "Fame,1,9,score,second,1", "Points,1,9,points,,5"]
    result = simcore.cards(
        GAME,
        parts="pairs",
        **planted(rows, rounds=1, cards__free=0),
    )
    assert result.pairs.select("name", "other", "together", "synergy").rows() == [
        ("Turtle", "Fame", 3, 1),
        ("Turtle", "Points", 7, 0),
        ("Fame", "Points", 5, 0),
    ]
    assert list(result.tables) == ["pairs"]


def test_pairs_are_flagged_only_when_they_matter(planted, shown):
    rows = ["Turtle,1,9,income,second,1", "Fame,1,9,score,second,4", "Points,1,9,points,,5"]
    result = simcore.cards(GAME, parts="pairs", **planted(rows, rounds=1, cards__free=0))
    assert [pair["verdict"] for pair in shown(result)["pairs"]] == ["more", None, None]


def test_a_shield_blunts_a_cull(planted, shown):
    # Two turtles die in round 5, for 12 points. A card of one round comes after the cull at its start.
    rows = ["Shield,1,9,shield,second,1", "Points,1,9,points,,5", "Brief,1,9,shield,second,2,1"]
    options = planted(rows, ["Net,late,cull,second,2"], games=120, cards__free=0, **TURTLES)
    found = shown(simcore.cards(GAME, parts="events", **options))["blunting"]
    assert [(row["without_card"], row["saved"], row["verdict"]) for row in found] == [
        (-12, 6, "blunts"),
        (-12, 0, None),
        (-12, 0, None),
    ]


def test_prices_by_length(planted, shown):
    # The mean of 12, 10 ... 2, and of 18, 16 ... 2.
    result = simcore.cards(GAME, parts="lengths", **planted(["Two,7,99,points,,2"], start__score=100))
    found = [(row["rounds"], row["fair_cost"], row["moves"]) for row in shown(result)["lengths"]]
    assert found == [(7, 7, True), (10, 10, True)]


def test_beaten_needs_no_higher_cost_and_no_better_round(planted, shown):
    # Burst is worth 5 in every round: less than Two on the whole, but more in the last two rounds.
    rows = ["One,3,16,points,,1", "Two,3,16,points,,2", "Three,4,16,points,,3", "Burst,3,16,points,,5,1"]
    result = simcore.cards(GAME, parts="beaten,rounds,first-pick", **planted(rows, games=200))
    assert [(row["name"], row["beaten_by"]) for row in shown(result)["beaten"]] == [("One", "Two")]
    assert result.by_round.filter(name="Two", round=4)["value"].item() == 8
    assert result.first_picks.select("name", "value").rows() == [
        ("Three", 21),
        ("Two", 14),
        ("One", 7),
        ("Burst", 5),
    ]


def test_strategies_that_disagree(planted, shown):
    # More algae are nothing to a player who never breeds.
    options = planted(["Algae,9999,35,income,producer,5", "Points,9999,35,points,,5,1"], cards__active=9)
    result = simcore.cards(GAME, parts="strategies", styles="balanced", **options)
    disputed = result.by_strategy.filter(pl.col("disputed")).select("name", "strategy").rows()
    assert disputed == [("Algae", "idle"), ("Algae", "balanced")]
    assert "disagree on 1 card: Algae" in shown(result)["findings"][0]["text"]


@pytest.mark.parametrize("changes", [{"rounds": 1}, {"abilities": "none"}, {"events": "none"}])
def test_one_solo_game(changes):
    result = simcore.cards(GAME, games=1, players=1, styles="balanced", set=changes, jobs=1, progress=None)
    assert "NaN" not in result.to_json()
    assert {finding.severity for finding in result.findings} == {"note"}


@pytest.mark.parametrize(
    ("own", "words"),
    [
        ({"parts": ["pears"]}, "Did you mean 'pairs'"),
        ({"parts": 3}, "parts must be"),
        ({"lengths": ["seven"]}, "whole numbers"),
        ({"lengths": [0]}, "rounds"),
        ({"styles": ["balancd"]}, "balanced"),
    ],
)
def test_bad_input(own, words):
    with pytest.raises(simcore.InputError, match=words):
        simcore.cards(GAME, **own)
