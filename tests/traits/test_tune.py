from pathlib import Path

import pytest

import simcore
from simcore.asking.setup import make_setup
from simcore.inputs.rules import differences
from simcore.questions.evolution.tune.search import Search
from simcore.questions.tune.files import check_destination, write_tuned

GOLD = "gold,1,0,4,no,"


def tune(options, **own):
    return simcore.tune("evolution", games=600, **options, **own)


def test_a_planted_trait_is_mended_by_one_cell_of_the_designers_file(planted, tmp_path):
    # Any points but the blank's 1 decide these games, so 1 is the only cure.
    options = planted(GOLD)
    original = (tmp_path / "mine.csv").read_bytes()
    result = tune(options, out=tmp_path / "out")
    assert result.changes.rows() == [("traits.gold.points", "4", "1")]
    assert (result.before["verdict"][-1], result.after["effect"][-1], result.goals_met) == ("strong", 0, True)
    assert (tmp_path / "out" / "mine.csv").read_bytes() == original.replace(b"gold,1,0,4", b"gold,1,0,1")
    assert (tmp_path / "mine.csv").read_bytes() == original
    assert result.seed not in result.search_seeds
    assert result.command.startswith("simcore tune evolution")
    assert result.plot()


def test_a_sound_table_is_left_alone(planted):
    result = tune(planted())
    assert (result.changes.height, result.goals_met, result.files) == (0, True, [])


def test_a_small_search_changes_nothing_for_luck():
    # With no mechanics or needs every trait is nearly a blank, but random play scatters the estimates.
    blanks = {"traits.*.mechanic": "none", "traits.*.need": 0, "traits.*.negative": False}
    result = simcore.tune("evolution", games=3, band=0.02, strategies="random", set=blanks, jobs=1)
    assert result.changes.is_empty()


@pytest.mark.parametrize("keep", ["gold", "gold.points,need", ["points", "traits.gold.need"]])
def test_a_goal_out_of_reach_is_reported_as_missed(planted, keep):
    result = tune(planted(GOLD), keep=keep, trials=2)
    assert not result.goals_met
    assert result.changes.is_empty()
    assert result.findings[0].text.startswith("gold: no small change works")


def test_a_rule_key_mends_the_seats_and_gets_a_rule_file(planted, tmp_path):
    # One food goes to the first player, who always wins. A second makes the game a toss-up.
    options = planted(food=1)
    result = tune(options, band="none", seats=0.05, search="climate.extra_food=0:5", out=tmp_path / "out")
    assert result.changes.rows() == [("climate.extra_food", "0", "1")]
    assert result.goals["before", "status"].rows() == [(1, "met"), (0, "met")]
    written = simcore.load_rules("evolution", Path(result.files[1]))
    expected = simcore.load_rules("evolution", None, options["set"] | {"climate.extra_food": 1})
    assert differences(written, expected) == []
    assert written.tables["traits"].path == tmp_path / "out" / "mine.csv"


def test_a_longer_game_takes_more_cards_in_one_row_and_the_search_repeats(planted):
    # With no card left after the set-up the first turn is the last. One more card makes a second.
    first, again = (tune(planted(), turns="1.5:2.5") for _ in range(2))
    assert first.changes.rows() == [("traits.filler0.copies", "1", "2")]
    assert first.goals.filter(goal="turns")["before", "after"].rows() == [(1, 2)]
    assert (first.trials, first.after.rows()) == (again.trials, again.after.rows())


def test_the_designers_folder_is_refused_before_any_game(planted, tmp_path):
    with pytest.raises(simcore.InputError, match="these rules are read from"):
        tune(planted(GOLD), out=tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["mine.csv"]


def test_only_an_unedited_tuned_file_is_replaced(tmp_path):
    setup, path = make_setup("evolution", {"out": tmp_path}), tmp_path / "traits.csv"
    path.write_text("mine", encoding="utf-8")
    with pytest.raises(simcore.InputError, match="did not write it"):
        check_destination(setup, ["traits"])
    path.unlink()
    for changes in ({"traits.running.need": 1, "extra_cards": 1}, {"traits.running.need": 2}):
        written = write_tuned(setup, setup.with_rules(changes).rules, ["traits"])
        assert sorted(written) == sorted(tmp_path.glob("[!.]*"))  # no rule file is left from before
    assert "running,5,2" in path.read_text(encoding="utf-8")
    with pytest.raises(simcore.InputError, match="read from"):
        check_destination(
            make_setup("evolution", {"out": tmp_path, "set": {"traits": str(path)}}), ["traits"]
        )
    path.write_bytes(path.read_bytes() + b"wings,5,0,,no,,\n")
    with pytest.raises(simcore.InputError, match="edited since"):
        write_tuned(setup, setup.rules, ["traits"])
    assert b"wings" in path.read_bytes()


def test_cells_that_were_set_reach_the_written_table(tmp_path):
    setup = make_setup("evolution", {"out": tmp_path, "set": ["traits.grazing.copies=2"]})
    (path,) = write_tuned(setup, setup.rules, ["traits"])
    assert differences(simcore.load_rules("evolution", None, {"traits": str(path)}), setup.rules) == []


@pytest.mark.parametrize(
    ("game", "wrong", "message"),
    [
        ("evolution", {"mend": True}, "--mend is for games with a market"),
        ("why-humans-why", {"seats": 0.02}, "--seats is for `tune evolution`"),
        ("evolution", {"keep": "runing"}, "Did you mean 'running'"),
        ("evolution", {"search": "extra_card=1:3"}, "Did you mean 'extra_cards'"),
        ("evolution", {"search": "extra_cards=-1:3"}, "extra_cards"),
        ("evolution", {"search": "expansions=variation"}, "can't be searched"),
        ("evolution", {"search": "traits.running.need=0:2", "keep": "need"}, "both search and keep"),
        ("evolution", {"turns": "7:5"}, "turns must be"),
        ("evolution", {"seats": 2}, "seats must be"),
        ("evolution", {"band": "none"}, "no goal"),
        ("evolution", {"trials": 0}, "trials must be"),
    ],
)
def test_bad_options_are_refused(game, wrong, message):
    with pytest.raises(simcore.InputError, match=message):
        simcore.tune(game, **wrong)


def test_replacing_a_workbook_that_the_other_game_was_tuned_into_is_told(tmp_path, caplog):
    simcore.init(tmp_path, workbook=True)
    for game, cell in (("why-humans-why", "abilities.Seed Bank.cost"), ("evolution", "traits.running.need")):
        assert "earlier tuning" not in caplog.text
        setup = make_setup(game, {"rules": tmp_path / f"{game}.toml", "out": tmp_path / "tuned"})
        write_tuned(setup, setup.with_rules({cell: 1}).rules, [cell.partition(".")[0]])
    assert "cards.xlsx held an earlier tuning" in caplog.text


def test_an_unmodelled_trait_is_no_goal_and_is_left_alone(planted):
    result = tune(planted("idea,1,0,4,no,-", fillers=3))
    assert result.changes.is_empty()
    assert "idea" not in result.goals["name"]
    assert result.after.filter(name="idea")["verdict"].item() == "unmodelled"


def test_changes_that_are_no_better_on_fresh_games_are_withdrawn(planted, monkeypatch):
    monkeypatch.setattr(Search, "run", lambda search: {"traits.filler0.points": 9})
    result = tune(planted())
    assert (result.changes.height, result.withdrawn, result.goals_met) == (0, True, True)


def test_it_keeps_to_the_number_of_changes_and_says_what_is_left(planted):
    result = tune(planted(f"{GOLD} silver,1,0,5,no,", fillers=8), changes=1)
    assert result.changes.height == 1
    (left,) = (change for change in result.answer.advice.changes if not change.cells)
    assert left.why == "too strong" and left.subject not in result.changes["key"][0]
    assert result.findings[0].label == "Fix" and "no small change works" in result.findings[1].text


def test_advice_describes_the_given_table_and_writes_only_the_sheet(planted, tmp_path):
    result = simcore.advice("evolution", games=600, **planted(GOLD), out=tmp_path / "out")
    (change,) = result.answer.advice.changes
    assert (str(*change.cells), change.why, change.after.value) == ("gold: points 4 → 1", "too strong", 0)
    assert result.answer.figures[-1].value == change.before.value > 0.05
    assert [Path(file).name for file in result.files] == ["evolution-changes.csv"]
