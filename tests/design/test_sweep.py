import numpy as np
import pytest

import simcore
from simcore.asking.ranges import read_ranges
from simcore.games.contract import find_game
from simcore.reporting.figures import figure

WHY = "why-humans-why"


def test_a_curve_follows_the_planted_truth(ask, pig, coin, near):
    result = ask("sweep", pig, "sides=2:6:2", games=8000, **coin)
    lengths = result.points.filter(measure="mean_turns")
    assert lengths["x"].to_list() == [2, 4, 6]
    assert lengths["verdict"].to_list() == ["same", "down", "down"]
    for sides, *found in lengths.select("x", "value", "low", "high").iter_rows():
        near(sides / (sides - 1), *found)


def test_each_point_of_a_map_is_that_run(ask, pig):
    result = ask("sweep", pig, {"goal": [10, 30], "sides": "4,8"}, measure="mean_score", games=200)
    assert result.points.height == 4
    for goal, sides, value in result.points.select("x", "y", "value").iter_rows():
        assert value == pytest.approx(
            ask("run", pig, set={"goal": goal, "sides": sides}, games=200).mean_score
        )


def test_the_maps_of_one_measure_share_a_scale_on_which_fair_seats_are_pale(ask, pig):
    result = ask("sweep", pig, {"goal": [60, 80], "sides": "4,8"}, measure="seat_win_rate", games=2000)
    meshes = [figure(plot).axes[0].collections[0] for plot in result.presentation.plots]
    assert len(meshes) == 3
    assert {mesh.get_clim() for mesh in meshes} == {meshes[0].get_clim()}
    assert meshes[0].get_clim() == pytest.approx((1 / 3 - 0.1, 1 / 3 + 0.1))


def test_a_cell_is_about_its_card_even_if_it_never_lasts(ask, tmp_path):
    table = tmp_path / "cards.csv"
    table.write_text("name,cost,copies,effect,amount,rounds\nOther,1,9,points,1,\nBrief,1,9,points,1,1\n")
    options = {"set": {"abilities": table, "cards.free": 0}, "strategies": "random", "games": 300}
    result = ask("sweep", WHY, "abilities.brief.cost=0,900", **options)
    assert set(result.points["subject"]) == {"Brief"}
    cheap, dear = result.points.filter(measure="played_rate")["value"]
    assert cheap > 0.5 and dear == 0
    held = ask("sweep", WHY, "abilities.brief.cost=0", measure="held_rate", **options)
    assert held.points["value"].to_list() == [0]


@pytest.mark.parametrize(
    ("given", "values"),
    [
        ("starting_cards=3:5", (3, 4, 5)),
        ("starting_cards=-1:4:2", (-1, 1, 3)),
        ("starting_cards=0.1:0.3:0.1", (0.1, 0.2, 0.3)),
        ("starting_cards=5, 3,5.0", (5, 3)),
        ("climate.two.food=2d6,d6+2", ("2d6", "d6+2")),
        ("expansions=none;plantarium,variation", ("none", "plantarium,variation")),
        ({"starting_cards": np.arange(2, 4)}, (2, 3)),
        ({"points": {"animal": range(2)}}, (0, 1)),
    ],
)
def test_ranges(given, values):
    assert read_ranges(find_game("evolution"), given)[0].values == values


@pytest.mark.parametrize(
    ("vary", "options", "message"),
    [
        ((), {}, "needs one rule"),
        (["goal=1:2", "GOAL=3:4"], {}, "two different"),
        ("goal", {}, "gives no values"),
        ("goal=", {}, "no values"),
        ("goal=5:1", {}, "LOW must not"),
        ("goal=1:5:0", {}, "STEP must"),
        ("goal=1:", {}, "not a range"),
        ("goal=1:999999999999", {}, "limit is 200"),
        ({"goal": range(10**12)}, {}, "limit is 200"),
        (["goal=1:100", "sides=2:6"], {}, "500 points"),
        ("sides=18:21", {}, "sides=21"),
        ("goal=1:2", {"measure": "mean_turn"}, "Did you mean 'mean_turns'"),
        ("goal=1:2", {"measure": "held_rate"}, "--item"),
        ("goal=1:2", {"item": "ace"}, "Nothing called 'ace'"),
    ],
)
def test_every_value_is_checked_before_play(ask, pig, tmp_path, vary, options, message):
    with pytest.raises(simcore.InputError, match=message):
        ask("sweep", pig, vary, out=tmp_path, **options)
    assert not any(tmp_path.iterdir())
