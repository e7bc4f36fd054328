import csv
from pathlib import Path

import pytest

import simcore
from simcore.asking.advice import Advice, Cell, Change
from simcore.asking.setup import make_setup
from simcore.cli.main import execute
from simcore.inputs.rules import differences, value_of
from simcore.questions.tune.files import write_tuned
from simcore.questions.tune.sheet import sheet_of
from simcore.stats.estimate import Estimate

WHY = "why-humans-why"
COST = Cell("abilities.Seed Bank.cost", "Seed Bank", "cost", 3, 7)
LATER = Cell("abilities.Rewilding.first_round", "Rewilding", "first round", None, 2)
POINTS = Cell("traits.carnivore.points", "carnivore", "points", 2, -1)
START = Cell("head_start.seat_2.points", "", "head start seat 2 points", 0, 1)


def advice(*cells):
    return Advice(
        tuple(Change(cell.name, "too cheap", "cost_error", (cell,), Estimate(), None) for cell in cells)
    )


def write_sheet(game, *cells):
    setup = make_setup(game, {"out": "reports/latest"})
    return write_tuned(setup, setup.rules, [], sheet_of(setup.rules, advice(*cells)))[-1]


def changed(game):
    return {each.key: each.new for each in differences(simcore.load_rules(game), make_setup(game, {}).rules)}


@pytest.fixture(params=[False, True], ids=["csv", "workbook"])
def workspace(request, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    simcore.init(".", workbook=request.param)
    return Path("cards.xlsx" if request.param else "abilities.csv")


def test_both_games_changes_reach_the_workspace_and_the_old_files_are_kept(workspace):
    old = workspace.read_bytes()
    write_sheet(WHY, COST, LATER)
    write_sheet("evolution", POINTS, START)
    adoption = simcore.adopt()
    assert changed(WHY) == {COST.key: 7, LATER.key: 2}
    assert changed("evolution") == {POINTS.key: -1, START.key: 1}
    assert {file.resolve(): kept for file, kept in adoption.files.items()}[
        workspace.resolve()
    ].read_bytes() == old
    assert Path("evolution.toml").read_text(encoding="utf-8").count(START.key) == 1
    assert simcore.adopt().changes == ()
    assert (simcore.check().problems, simcore.check().warnings) == ((), ())


def test_some_changes_can_be_taken_and_the_sheet_can_be_edited(workspace):
    sheet = write_sheet(WHY, COST, LATER)
    rows = list(csv.reader(sheet.read_text(encoding="utf-8-sig").replace(",3,7,", ",3,6,").splitlines()))
    with sheet.open("w", encoding="cp1252", newline="") as file:
        csv.writer(file, delimiter=";").writerows(rows)
    assert execute(["adopt", str(sheet), "--skip", "rewilding"]) == 0
    assert changed(WHY) == {COST.key: 6}
    simcore.adopt(only="Rewilding")
    assert changed(WHY) == {COST.key: 6, LATER.key: 2}
    assert len(list(Path("before-adopt").iterdir())) == 2
    with pytest.raises(simcore.InputError, match="Did you mean 'Rewilding'"):
        simcore.adopt(only=["Rewildng"])


def test_a_cell_that_was_edited_since_stops_every_change(workspace):
    old = workspace.read_bytes()
    write_sheet(WHY, LATER, Cell(COST.key, COST.name, "cost", 4, 7))
    with pytest.raises(simcore.InputError, match=r"row 3: .* is 3 now, and was 4"):
        simcore.adopt()
    assert workspace.read_bytes() == old


def test_a_cell_that_the_rule_file_sets_is_changed_there(workspace):
    rules = Path(f"{WHY}.toml")
    rules.write_text(rules.read_text(encoding="utf-8") + '"abilities.seed_bank.cost" = 5\n', encoding="utf-8")
    write_sheet(WHY, Cell(COST.key, COST.name, "cost", 5, 7))
    assert list(simcore.adopt().files) == [rules]
    assert changed(WHY) == {COST.key: 7}


def test_the_bundled_tables_are_never_changed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_sheet(WHY, COST)
    with pytest.raises(simcore.InputError, match="--rules"):
        simcore.adopt()
    Path("mine.toml").write_text("rounds = 8\n", encoding="utf-8")
    assert list(simcore.adopt(rules="mine.toml").files) == [Path("mine.toml")]
    assert value_of(simcore.load_rules(WHY, Path("mine.toml")), COST.key) == 7


def test_a_workspace_opts_in_by_its_own_file_and_results_say_what_was_read(workspace, monkeypatch):
    Path(f"{WHY}.toml").write_text("rounds = 2\n", encoding="utf-8")
    few = {"games": 4, "strategies": "random", "jobs": 1, "progress": None}
    own, bundled = simcore.run(WHY, **few), simcore.run(WHY, rules="none", **few)
    assert (own.answer.setup.rules.settings.rounds, bundled.answer.setup.rules.settings.rounds) == (2, 7)
    assert f"with {WHY}.toml" in repr(own) and f"--rules {WHY}.toml" in own.command
    assert "with the bundled rules" in repr(bundled) and "--rules none" in bundled.command
    monkeypatch.chdir("notebooks")
    assert make_setup(WHY, {}).rules.settings.rounds == 2
    monkeypatch.chdir("..")
    Path("simcore.toml").unlink()
    assert make_setup(WHY, {}).rules.settings.rounds == 7


@pytest.mark.parametrize(
    ("text", "words"), [("format = 2", "Upgrade"), ('[rules]\nevolution = "x.toml"', "no such")]
)
def test_a_faulty_workspace_file(tmp_path, monkeypatch, text, words):
    monkeypatch.chdir(tmp_path)
    Path("simcore.toml").write_text(text, encoding="utf-8")
    with pytest.raises(simcore.InputError, match=f"simcore.toml.*{words}"):
        make_setup("evolution", {})


def test_text_that_still_has_the_old_number_is_named(tmp_path):
    (tmp_path / "cards.csv").write_text(
        "name,text,cost,copies,effect,amount\nA,Pay two to score 3.,2,1,points,3\n"
        "B,Score 2 each round.,2,1,points,2\nC,Score four each round.,1,1,points,4\nD,,1,1,points,4\n"
    )
    rules = simcore.load_rules(WHY, None, {"abilities": str(tmp_path / "cards.csv")})
    cells = [Cell(f"abilities.{name}.cost", name, "cost", 2, 5) for name in "AB"]
    cells += [Cell(f"abilities.{name}.amount", name, "amount", 4, 5) for name in "CD"]
    assert sheet_of(rules, advice(*cells)).drop_nulls("text")["card"].to_list() == ["A", "C"]
