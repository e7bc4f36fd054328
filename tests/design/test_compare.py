import json
import shlex

import polars as pl
import pytest

import simcore
from simcore.asking.comparison import Comparison
from simcore.asking.setup import make_setup
from simcore.asking.versions import read_versions
from simcore.cli.main import execute
from simcore.games.contract import find_game
from simcore.study.plan import plan_report

WHY = "why-humans-why"
HEADER = "name,cost,copies,effect,order,amount\n"


def row(result, measure, subject=""):
    return result.differences.filter(measure=measure, subject=subject).row(0, named=True)


def test_a_version_differs_from_itself_by_exactly_nothing(ask):
    options = {
        "games": 300,
        "strategies": "random",
        "questions": "traits",
        "question_games": 60,
        "batches": 5,
    }
    result = ask("compare", "evolution", {"twin": {}}, **options)
    table = result.differences.drop_nulls("low")
    assert {"trait_effect", "held_win_rate", "seat_win_rate"} <= set(table["measure"])
    assert set(table["difference"]) | set(table["low"]) | set(table["high"]) == {0}
    assert "exactly as the base" in result.findings[0].text


def test_a_planted_change_is_measured(ask, pig, coin, near):
    """With three sides a turn wins 2/3 of the time: seat 0 wins 3/4, in 1.5 turns."""
    result = ask("compare", pig, "sides=3", games=20_000, **coin)
    seat, turns = row(result, "seat_win_rate", "seat 0"), row(result, "mean_turns")
    near(3 / 4 - 2 / 3, seat["difference"], seat["low"], seat["high"])
    near(-0.5, turns["difference"], turns["low"], turns["high"])
    assert [each["verdict"] for each in (seat, turns, row(result, "ties"))] == ["up", "down", "same"]
    assert "less fair" in result.findings[0].text
    unpaired = sum(((seat[f"{side}_high"] - seat[f"{side}_low"]) / 2) ** 2 for side in ("base", "value"))
    factor = unpaired / ((seat["high"] - seat["low"]) / 2) ** 2
    assert factor > 1.5
    assert result.versions["games_saved"][0] == pytest.approx(2 * 20_000 * (factor - 1), rel=0.01)


def test_the_base_is_what_run_gives(ask, pig):
    options = {"games": 900, "strategies": "balanced,random,balanced", "set": "goal=20"}
    result, plain = ask("compare", pig, "goal=21", **options), ask("run", pig, **options)
    rates = result.differences.filter(pl.col("measure").str.ends_with("win_rate"))
    expected = pl.concat([plain.seats, plain.strategies])
    assert rates["base"].to_list() == pytest.approx(expected["win_rate"].to_list())
    assert rates["base_low"].to_list() == pytest.approx(expected["low"].to_list())


def test_playing_on_gives_the_same_as_playing_at_once(pig):
    setup = make_setup(pig, {"jobs": 1, "strategies": "balanced,random"})
    stepwise = Comparison(setup, {"short": {"goal": 50}})
    assert stepwise.estimates().is_empty()
    at_once = Comparison(
        make_setup(pig, {"strategies": "balanced,random", "chunk_size": 77}), "short:goal=50"
    )
    assert stepwise.play(101).play(399).estimates().equals(at_once.play(500).estimates())


def test_batches_pair_another_questions_figures(ask, pig):
    """`health` gives `ties` and the rest again; its lead changes come only by batches."""
    own = {"games": 50, "questions": "health", "question_games": 1000}
    paired, unpaired = (
        row(ask("compare", pig, "goal=101", batches=batches, **own), "lead_changes") for batches in (8, 1)
    )
    assert paired["difference"] == unpaired["difference"] != 0
    assert unpaired["pairing"] == pytest.approx(1)
    assert paired["pairing"] > 3


def test_a_figure_whose_games_do_not_grow_with_the_run_is_not_paired_by_batches(ask, pig):
    """Luck is measured on 200 games at every step, and steps that agree for that reason prove nothing."""
    own = {"games": 50, "questions": {"health": {"luck_games": 200}}, "question_games": 400}
    batched, unpaired = (
        row(ask("compare", pig, "goal=90", batches=batches, **own), "luck") for batches in (5, 1)
    )
    assert batched["low"] < batched["difference"] < batched["high"]
    assert batched == unpaired


def test_a_question_of_several_parts_plays_as_many_games_of_each_version(ask):
    """`cards` counts the games of all its parts, which is not the number to ask of the next version."""
    own = {"questions": {"cards": {"parts": "rounds,pairs"}}, "question_games": 40, "batches": 5}
    result = ask("compare", WHY, {"twin": {}}, games=20, strategies="random", **own)
    values = result.differences.filter(measure="card_value").drop_nulls("low")
    assert set(values["difference"]) | set(values["low"]) | set(values["high"]) == {0}


def test_skill_is_the_challengers_win_rate(ask, pig, coin, near):
    result = ask("compare", pig, "goal=100;sides=6", games=50, strategies="random", skill="balanced", **coin)
    direct = ask("run", pig, games=600, strategies="balanced,random")
    skill = row(result, "skill", "balanced")
    assert skill["value"] == pytest.approx(direct.strategies["win_rate"][0])
    assert skill["verdict"] == "up"


def test_items_are_matched_by_name(ask, tmp_path):
    cards = [f"card {number},1,1,points,,1\n" for number in range(70)]
    (tmp_path / "old.csv").write_text(HEADER + "".join(cards) + "Gift,0,9,points,,9\nGone,1,5,points,,1\n")
    (tmp_path / "new.csv").write_text(
        HEADER + "GIFT,0,0,points,,9\n" + "".join(cards) + "Fresh,1,5,points,,1\n"
    )
    base = {"abilities": str(tmp_path / "old.csv")}
    result = ask("compare", WHY, tmp_path / "new.csv", set=base, games=400, strategies="random")
    gift = row(result, "held_rate", "Gift")
    assert gift["base"] > 0.1 and gift["value"] == 0 and gift["observed"]
    assert [row(result, "held_rate", name)["verdict"] for name in ("Gone", "Fresh")] == ["gone", "new"]
    assert result.versions["name"].to_list() == ["new.csv"]


def test_the_ways_to_name_a_version(tmp_path):
    (tmp_path / "long.toml").write_text("rounds = 10\n")
    (tmp_path / "cards.csv").write_text(HEADER + "Act: One; Two,1,3,points,,1\n")
    changes = ["income=6", "rounds=8", f"abilities={tmp_path / 'cards.csv'}"]
    setup = make_setup(WHY, {"set": changes, "strategies": "random"})

    def read(given):
        return [
            (each.name, each.rules.settings.rounds, each.rules.settings.income)
            for each in read_versions(setup, given)
        ]

    assert read(["rounds=9", "rich: rounds=9; income=7"]) == [("rounds=9", 9, 6), ("rich", 9, 7)]
    assert read([tmp_path / "long.toml", f"ten:{tmp_path / 'long.toml'}"]) == [
        ("long.toml", 10, 6),
        ("ten", 10, 6),
    ]
    assert read({"rounds": 9}) == [("rounds=9", 9, 6)]
    assert read({"points": {"first": 2}}) == [("points.first=2", 8, 6)]
    assert read({"rounds": {"rounds": 9}, "plain": simcore.load_rules(WHY)}) == [
        ("rounds", 9, 6),
        ("plain", 7, 5),
    ]
    for text in ("abilities.Act: One; Two.cost=4", "dear:abilities.Act: One; Two.cost=4"):
        assert read_versions(setup, text)[0].rules.cards("abilities")[0].cost == 4
    (events,) = read_versions(setup, find_game(WHY).tables[1].bundled)
    assert events.rules.cards("abilities") == setup.rules.cards("abilities")


@pytest.mark.parametrize(
    ("versions", "options", "message"),
    [
        ((), {}, "needs 1 to 50 versions"),
        ("gaol=5", {}, "Did you mean 'goal'"),
        ("big:goal=5000", {}, "Version 'big'.*goal"),
        ("goal", {}, "not a version"),
        ("missing.toml", {}, "missing.toml"),
        ("cards.csv", {}, "no card tables"),
        (["a:goal=5", "a:goal=6"], {}, "Two versions are called 'a'"),
        ("goal=5", {"questions": "helth"}, "Did you mean 'health'"),
        ("goal=5", {"questions": "setup"}, "no question 'setup'"),
        ("goal=5", {"questions": "tune_costs"}, "no question 'tune_costs'"),
        ("goal=5", {"questions": "tuning"}, "no question 'tuning'"),
        ("goal=5", {"questions": "traits"}, "about Evolution"),
        ("goal=5", {"skill": "balanced"}, "in the lineup already"),
        ("goal=5", {"batches": 0}, "batches must be"),
    ],
)
def test_bad_input_is_refused_before_play(ask, pig, tmp_path, versions, options, message):
    with pytest.raises(simcore.InputError, match=message):
        ask("compare", pig, versions, out=tmp_path, **options)
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize(
    "arguments",
    [
        [
            "compare",
            "short:goal=20;sides=4",
            "--version",
            "goal=30",
            "--skill",
            "random",
            "--skill-games",
            "40",
        ],
        ["sweep", "goal=10:30:10", "sides=4,6", "--measure", "mean_turns"],
        ["health", "--luck-games", "30"],
        ["sensitivity", "--vary", "goal=5,10", "--pool", "random=40"],
    ],
)
def test_the_stated_command_gives_the_same_result(pig, tmp_path, capsys, arguments):
    def printed(words):
        assert execute([*words, "--json", "--jobs", "1", "--out", str(tmp_path)]) == 0
        return json.loads(capsys.readouterr().out)

    first = printed([arguments[0], pig, *arguments[1:], "--games", "100"])
    assert printed(shlex.split(first["command"])[1:]) == first


@pytest.mark.parametrize("options", [{"games": 1}, {"games": 40, "players": 1, "set": "abilities=none"}])
@pytest.mark.parametrize(
    ("question", "own"),
    [
        ("compare", {"versions": "rounds=3", "questions": "costs", "question_games": 2}),
        ("sweep", {"vary": "rounds=2,3"}),
        ("sweep", {"vary": ["rounds=2,3", "income=4"]}),
        ("health", {}),
        ("sensitivity", {"assumptions": "rounds", "pool": "none"}),
    ],
)
def test_tiny_and_solo_runs_are_shown(ask, question, own, options):
    result = ask(question, WHY, strategies="random", **own, **options)
    assert "NaN" not in result.to_json() and result.findings and repr(result)
    # Alone, there is no seat whose win rate `sensitivity` could plot.
    plotless = question == "sensitivity" and result.players == 1
    assert not result.plots if plotless else result.plot().axes


def test_precision_is_of_the_differences(ask, pig, coin):
    result = ask("compare", pig, "sides=3", precision=0.01, **coin)
    seat = row(result, "seat_win_rate", "seat 0")
    assert 0.008 < (seat["high"] - seat["low"]) / 2 <= 0.01


def test_the_bundled_study_names_every_expansion():
    (part,) = plan_report("expansions", {}).parts
    settings = [each.rules.settings for each in read_versions(part.setup, part.options["versions"])]
    expected = [(("plantarium",), False), (("variation",), False), ((), True)]
    assert [(each.expansions, each.divergence) for each in settings] == expected
