from pathlib import Path

import pytest

import simcore
from simcore.asking.readers import read_budget
from simcore.files import bundled
from simcore.inputs.rules import value_of
from simcore.study.plan import plan_report
from simcore.study.study_file import load_study
from simcore.study.warming import later_players
from tests.reporting.fixtures import TOY_SECTION

OTHER_GAME = '[[section]]\nquestion = "toy"\ngame = "why-humans-why"\nstrategies = "random"\n'


def setups(path, **flags):
    return [part.setup for part in plan_report(path, flags).parts]


@pytest.mark.parametrize("name", [path.stem for path in bundled("experiments").glob("*.toml")])
def test_bundled_studies_are_sound_and_need_no_path(name):
    assert len(setups(name)) == len(load_study(name, []).sections)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "asks nothing"),
        (TOY_SECTION + '[[check]]\nmeasure = "m"\nnever = "daed"', "not a verdict. Did you mean 'dead'"),
        ('titel = "x"\n' + TOY_SECTION, "no key 'titel'. Did you mean 'title'"),
        ('budget = "soon"\n' + TOY_SECTION, "budget: 'soon' is not a length of time"),
        ('[section]\nquestion = "toy"', "double brackets"),
        ("[defaults]\nplayers = 2\n" + TOY_SECTION, "[defaults.GAME]"),
        ("[defaults.evolution]\nplayer = 2\n" + TOY_SECTION, "Did you mean 'players'"),
        ('[[section]]\nquestion = "toy"', "section 1: it needs a game"),
        ('[[section]]\nquestion = "tooy"\ngame = "evolution"', "Did you mean 'toy'"),
        ('[[section]]\nquestion = "toy"\ngame = "evolutoin"', "Did you mean 'evolution'"),
        (TOY_SECTION + 'games = "many"', "section 1, games"),
        (TOY_SECTION + "games = 0", "games must be a whole number from 1"),
        (TOY_SECTION + "players = 9", "2 to 4 players"),
        (TOY_SECTION + 'set = ["nonsense"]', "KEY=VALUE"),
        (TOY_SECTION + 'rules = "gone.toml"', "There is no file"),
        (TOY_SECTION * 2 + "noize = 2", "section 2 (toy): there is no option 'noize'. Did you mean 'noise'"),
        (TOY_SECTION * 2 + 'noise = "loud"', "section 2 (toy), noise"),
        (TOY_SECTION * 2 + "noise = -1", "section 2 (toy): The noise can't be below 0"),
        (TOY_SECTION + '[[check]]\nmeasure = "x"', "could never fail"),
        (TOY_SECTION + '[[check]]\nmeasure = "x"\nmax = nan', "check 1, max"),
        (TOY_SECTION + '[[check]]\nmeasure = "x"\nmin = 2\nmax = 1', "min is above max"),
        (TOY_SECTION + '[[check]]\nmeasure = "x"\nmax = 1\nsection = "tay"', "no section fits it"),
    ],
)
def test_a_mistake_is_named_before_any_game(study, toy, text, words):
    with pytest.raises(simcore.InputError) as caught:
        simcore.report(study(text))
    assert words in str(caught.value) and "study.toml" in str(caught.value)
    assert toy == []


def test_all_mistakes_come_at_once_and_each_once(study):
    text = 'sed = 1\n[defaults.evolution]\nset = ["nope=1"]\n' + TOY_SECTION * 3 + "noize = 2"
    with pytest.raises(simcore.InputError, match="3 mistakes") as caught:
        simcore.report(study(text))
    assert all(word in str(caught.value) for word in ("'sed'", "'nope'", "'noize'"))


def test_a_newer_format_and_a_missing_file_are_refused(toy, tmp_path):
    (tmp_path / "new.toml").write_text("format = 2\nfuture = 1", encoding="utf-8")
    for name, words in [("new.toml", "Upgrade"), ("default.toml", "no file"), ("defalt", "'default'")]:
        with pytest.raises(simcore.InputError, match=words):
            load_study(name, [])


def test_paths_are_relative_to_the_study(study, tmp_path):
    text = 'rules = "rules.toml"\nstrategies = "calm.toml,random"\nset = ["traits=my, own.csv"]\n'
    path = study(TOY_SECTION + text + 'extra = ["a=b.csv", "plain"]', "far away/study.toml")
    (path.parent / "rules.toml").write_text("divergence = true", encoding="utf-8")
    (path.parent / "calm.toml").write_text('base = "random"', encoding="utf-8")
    (path.parent / "my, own.csv").write_bytes(
        simcore.load_rules("evolution").tables["traits"].path.read_bytes()
    )
    (part,) = plan_report(path, {}).parts
    assert part.setup.rules.settings.divergence and part.setup.strategy_names == ["calm", "random"]
    assert part.setup.rules.tables["traits"].path == path.parent / "my, own.csv"
    assert part.options["extra"] == [f"a={path.parent.as_posix()}/b.csv", "plain"]


def test_flags_beat_defaults_and_a_section_keeps_what_it_is_about(study):
    defaults = "seed = 3\n[defaults.evolution]\nplayers = 4\nset = {starting_cards = 5, animal_need = 3}\n"
    own = "players = 2\nset = {starting_cards = 4}\ngames = 70\nmost_games = 80\n"
    path = study(defaults + TOY_SECTION + TOY_SECTION + own)

    def summary(setup):
        cards, points = (value_of(setup.rules, key) for key in ("starting_cards", "animal_need"))
        return setup.seed, setup.games, setup.strategy_names, cards, points

    assert list(map(summary, setups(path))) == [
        (3, None, ["balanced"] * 4, 5, 3),
        (3, 70, ["balanced"] * 2, 4, 3),
    ]
    flags = {"seed": 0, "games": 900, "strategies": "random,balanced,random", "set": ["starting_cards=6"]}
    assert list(map(summary, setups(path, **flags))) == [
        (0, 900, ["random", "balanced", "random"], 6, 3),
        (0, 80, ["random", "balanced"], 4, 3),
    ]


def test_a_flag_goes_to_the_games_that_it_fits(study, caplog):
    path = study(TOY_SECTION + OTHER_GAME)
    evolution, humans = setups(path, set=["rounds=9"], players=4)
    assert (evolution.players, humans.players, value_of(humans.rules, "rounds")) == (4, 3, 9)
    assert "--players is left out for why-humans-why" in caplog.text
    for flags, words in [
        ({"set": ["runds=9"]}, "'rounds'"),
        ({"set": ["rounds=x"]}, "'x'"),
        ({"players": 7}, "not 7"),
    ]:
        with pytest.raises(simcore.InputError, match=words):
            setups(path, **flags)


def test_budgets():
    assert [read_budget(each) for each in (90, "90", "20m", "1h 30min", "0.5h")] == [90, 90, 1200, 5400, 1800]
    for wrong in ("", "0", "-5", "1h30", "2 days", True, float("inf")):
        with pytest.raises(simcore.InputError, match="not a length of time"):
            read_budget(wrong)


def test_the_manuals_example_is_sound(study):
    manual = (Path(__file__).parents[2] / "docs" / "studies.md").read_text(encoding="utf-8")
    example = manual.split("```toml\nformat = 1\n")[1].split("```")[0]
    assert [setup.players for setup in setups(study(example))] == [4, 3]


@pytest.mark.parametrize(("lengths", "wanted"), [('"7, 10"', [7, 10]), ("7", [7]), ("[7, 10]", [7, 10])])
def test_a_list_option_takes_what_its_flag_takes(study, lengths, wanted):
    section = '[[section]]\nquestion = "cards"\ngame = "why-humans-why"\nparts = "pairs,lengths"\n'
    (part,) = plan_report(study(f"{section}lengths = {lengths}"), {}).parts
    assert part.options == {"parts": ["pairs", "lengths"], "lengths": wanted}


def test_the_full_study_has_two_million_games_and_slow_players_compile_alongside():
    plan = plan_report("full", {})
    assert sum(part.setup.games or 0 for part in plan.parts) >= 2_000_000
    assert {"evolution:expert", "why-humans-why:expert"} <= set(later_players(plan_report("default", {})))
    assert {"evolution:lookahead", "why-humans-why:planner"} <= set(later_players(plan))


def test_experts_search_for_a_studys_changes_unless_others_are_named():
    for flags, wanted in (({}, "expert"), ({"players": 2}, "expert"), ({"strategies": "random"}, "random")):
        parts = [part for part in plan_report("default", flags).parts if part.section.question == "advice"]
        assert [set(part.setup.strategy_names) for part in parts] == [{wanted}] * 2
