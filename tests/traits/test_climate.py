import polars as pl
import pytest

import simcore
from simcore.questions.evolution.climate.estimates import TraitFortunes

PLANTS = "name,copies,starts,most\nstone,6,0,0\nbush,0,1,1\nfeast,0,9,9\n"


def by_name(table):
    return {row["name"]: row for row in table.to_dicts()}


def test_a_rare_traits_survival_rests_on_its_own_games():
    """Trait 0 is on the table in 500 games. Trait 1 is in 20 of them, and always survives."""
    rows = {"game": [*range(500), *range(20)], "trait": [0] * 500 + [1] * 20}
    fortunes = TraitFortunes(events=1, traits=2)
    fortunes.add(pl.DataFrame(rows).with_columns(event=0, holders=1, usual=1, survivors=1))
    assert fortunes.table()["survival_low"].to_list() == pytest.approx([0.9924, 1 - 0.1611], abs=5e-5)


def test_a_famine_and_a_glut_are_worth_what_paper_says(planted):
    # Two animals worth 3 each, and 0 to 3 food: 0, 1, 2 and 2 of them live, 1.25 on average. A famine kills
    # those, for 1.25 * 3 / 2 a seat; a glut saves the other 0.75. Nobody takes shelters or parasites.
    result = simcore.events("evolution", games=4000, **planted(food="d4-1"))
    events = by_name(result.events)
    famine, glut = events["famine"], events["glut"]
    assert famine["low"] < -1.875 < famine["high"] < -1.7
    assert famine["extinctions_low"] < 1.25 < famine["extinctions_high"]
    assert famine["wiped_out"] == famine["deaths"] == famine["extinctions"]
    assert 1 < glut["low"] < 1.125 < glut["high"]
    assert [row["verdict"] for row in events.values()] == ["harms", "helps", "slight", "slight"]
    for name, tokens in (("scarce_shelters", -2.5), ("parasite_outbreak", 2.5)):
        assert [events[name][key] for key in ("score_effect", "low", "high", "winner_changes")] == [0] * 4
        assert events[name]["tokens_low"] < tokens < events[name]["tokens_high"]


def test_a_hungry_trait_loses_in_a_famine_and_gains_in_a_glut(planted):
    # A glutton needs 2 and its rival 1, so with 2 or 3 food it lives half the time, and the rest always do.
    traits = simcore.climate(games=1000, **planted("glutton,1,1,1,no,", fillers=3, food="d2+1")).traits
    famine, glut = (by_name(traits.filter(event=event)) for event in ("famine", "glut"))
    assert (famine["glutton"]["gain"], famine["glutton"]["verdict"]) == (-1, "loses")
    assert (glut["glutton"]["survival"], glut["glutton"]["verdict"]) == (1, "gains")
    assert glut["glutton"]["low"] < 2 * 7 / 8 - 1 < glut["glutton"]["high"]
    assert famine["filler0"]["verdict"] == "gains"


def test_under_plantarium_the_climate_acts_on_the_plants():
    events = by_name(simcore.climate(games=150, set={"expansions": "plantarium"}, jobs=1).events)
    assert events["famine"]["tokens_high"] < 0 < events["glut"]["tokens_low"]
    assert events["famine"]["high"] < 0 < events["famine"]["extinctions_low"]
    assert events["scarce_shelters"]["tokens_high"] < 0


def test_planted_plants_are_worth_what_paper_says(planted, tmp_path):
    # Only stones grow, so all starve in turn 1, and in the last turn each player founds one species with
    # their one card. A bush feeds one of the two animals, for 2 points over two seats; a feast feeds both.
    (tmp_path / "plants.csv").write_text(PLANTS, encoding="utf-8")
    changes = {"plants": str(tmp_path / "plants.csv"), "fresh_start_cards": 1, "most_turns": 2}
    changes["limit_is_rule"] = True
    result = simcore.plants(games=100, **planted(player="founder", fillers=6, changes=changes))
    figures = {
        name: (row["score_effect"], row["eaten"], row["extinctions"], row["verdict"])
        for name, row in by_name(result.plants).items()
    }
    assert figures == {
        "stone": (0, 0, 0, "slight"),
        "bush": (1, 1, -1, "helps"),
        "feast": (2, 2, -2, "helps"),
    }
    assert any("it was turned on" in finding.text for finding in result.findings)


def test_the_expansions_traits_are_measured():
    traits = by_name(simcore.traits(games=40, set={"expansions": "plantarium,variation"}, jobs=1).traits)
    assert len(traits) == 30
    assert traits["spiky"]["stayed_rate"] > 0.5
    assert traits["spiky"]["held_win_rate"] is None
    assert traits["shy"]["held_rate"] > 0


@pytest.mark.parametrize("question", ["climate", "plants"])
def test_one_game_still_shows_everything(planted, question):
    result = getattr(simcore, question)(games=1, **planted())
    assert set(result.to_polars()["verdict"]) == {"unsure"}
    assert "NaN" not in result.to_json()
    assert result.plots and all(result.plot(name).axes for name in result.plots)


@pytest.mark.parametrize("question", ["traits", "selection", "climate", "plants"])
def test_the_other_game_is_told_which_command_to_use(question):
    with pytest.raises(simcore.InputError, match=r"use `simcore \w+ why-humans-why`"):
        getattr(simcore, question)("why-humans-why")
