import pytest

import simcore
from simcore.asking.setup import make_setup
from simcore.questions.sensitivity.assumptions import rule_variants, strategy_variants

WHY = "why-humans-why"


def varied(game, chosen="", vary=None, **options):
    return {
        each.condition.name: each for each in rule_variants(make_setup(game, options), chosen.split(), vary)
    }


def test_the_assumed_rules_in_play_are_varied():
    variants = varied("evolution", players=2)
    assert {"climate.two.food=d6+2", "climate.two.shelters=d3"} <= variants.keys()
    assert not any(word in name for name in variants for word in ("three", "four", "must_eat"))
    assert variants["traits.*.copies -1"].setup.rules.cards("traits")[0].copies == 4
    assert "inherited_traits_score=true" in varied("evolution", set="divergence=true")
    assert {"rounds=10", "points.third=2", "points.third=4"} <= varied(WHY).keys()


def test_assumptions_can_be_chosen_and_added():
    assert list(varied(WHY, "points.third", "income=5,6")) == ["points.third=2", "points.third=4", "income=6"]
    assert "must_eat=false" in varied("evolution", "all")
    assert varied(WHY, set="rounds=10").keys() == varied(WHY).keys() - {"rounds=10"}
    assert list(varied(WHY, "rounds", set="rounds=10")) == ["rounds=7"]


def test_slow_players_join_only_when_asked():
    setup = make_setup(WHY, {})
    usual = [each.condition.assumption for each in strategy_variants(setup, (), False)]
    assert usual and not {"balanced", "random", "planner"} & set(usual)
    (planner,) = strategy_variants(setup, ["none"], True)
    assert (planner.condition.kind, planner.slowness) == ("strong", 50)
    assert [each.games for each in strategy_variants(setup, ["planner=70", "random"], True)] == [70, None]


def test_a_planted_dependence_is_named(ask, pig, coin):
    """The first player wins 2/3 of tosses, whatever the die. Like boards are fair until one is richer."""
    holding = ask("sensitivity", pig, vary="sides=3,6", games=2000, **coin)
    assert holding.conclusions.select("verdict", "status").rows() == [
        ("favoured", "holds"),
        ("handicapped", "holds"),
    ]
    assert holding.conclusions["moves_with"].to_list() == [["sides"], ["sides"]]
    options = {"set": {"abilities": "none", "events": "none"}, "players": 2, "strategies": "random"}
    options |= {"vary": ["rounds=6", "boards.marine.income=9"], "questions": "run"}
    options |= {"assumptions": "none", "pool": "none"}
    result = ask("sensitivity", WHY, games=15_000, **options)
    assert (
        result.conclusions.select("verdict", "depends_on").rows() == [("fair", ["boards.marine.income"])] * 2
    )
    assert "the rule boards.marine.income" in result.findings[0].text
    few = ask("sensitivity", WHY, games=5, **options)
    assert set(few.conclusions["status"]) == {"unsettled"}


def test_a_slow_player_has_its_own_games_and_finding(ask, pig, coin):
    result = ask("sensitivity", pig, pool={"random": 300}, games=400, **coin)
    assert result.trials.filter(subject="seat 0")["games"].to_list() == [400, 300]
    assert any("random agrees with beginners" in each.text for each in result.findings)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"assumptions": "round"}, "Did you mean 'rounds'"),
        ({"assumptions": "none", "pool": "none"}, "needs 1 to 200"),
        ({"vary": "rounds=0,5"}, "rounds=0"),
        ({"pool": "planer"}, "Did you mean 'planner'"),
        ({"pool": "planner=few"}, "whole number"),
        ({"questions": "run,traits"}, "about Evolution"),
    ],
)
def test_bad_input_is_refused_before_play(ask, tmp_path, options, message):
    with pytest.raises(simcore.InputError, match=message):
        ask("sensitivity", WHY, out=tmp_path, **options)
    assert not any(tmp_path.iterdir())
