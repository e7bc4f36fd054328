import json
import re
from pathlib import Path

import openpyxl
import pytest

import simcore
from simcore.cli.main import execute
from simcore.games.contract import find_game, game_names
from simcore.inputs.keys import keys_of
from simcore.inputs.rules import load_rules, rules_to_json
from simcore.study.study_file import load_study
from tests.inputs.garden import problems


@pytest.fixture
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    simcore.init(".")
    return tmp_path


def edit(file, old, new):
    text = Path(file).read_text(encoding="utf-8")
    assert old in text
    Path(file).write_text(text.replace(old, new, 1), encoding="utf-8")


@pytest.mark.parametrize("workbook", [False, True])
def test_a_new_workspace_holds_the_default_rules_and_is_sound(tmp_path, workbook):
    folder = tmp_path / "mi juego, ñ"
    simcore.init(folder, workbook=workbook)
    checkup = simcore.check(folder)
    assert (checkup.problems, checkup.warnings) == ((), ())
    cards = 0
    for game in game_names():
        rules = load_rules(game, folder / f"{game}.toml")
        assert rules_to_json(rules) == rules_to_json(load_rules(game))
        assert all(table.path.parent == folder and table.example for table in rules.tables.values())
        assert Path(load_study(folder / "study.toml", []).defaults[game].rules) == folder / f"{game}.toml"
        cards += sum(len(table.cards) for table in rules.tables.values())
    assert len(checkup.to_dict()["cards"]) == cards


@pytest.mark.parametrize("game", game_names())
def test_the_rule_file_shows_every_rules_standing(here, game):
    text = Path(f"{game}.toml").read_text(encoding="utf-8")
    keys = [key for key in keys_of(find_game(game).settings).values() if key.field.default is not None]
    assert keys
    for key in keys:
        assert re.search(rf"^{key} = .*# {key.field.json_schema_extra['standing']}: ", text, re.MULTILINE)


@pytest.mark.parametrize("game", game_names())
def test_the_starter_strategies_grow_out_of_balanced(here, game):
    module, balanced = game.replace("-", "_"), simcore.load_strategy(game, "balanced")
    assert simcore.load_strategy(game, f"strategies/my_{module}.toml").weights == balanced.weights
    careless = simcore.load_strategy(game, f"strategies/careless_{module}.py:careless")

    def digest(strategy):
        return simcore.run(game, strategies=strategy.in_python(), games=3, jobs=1, progress=None).digest

    assert digest(careless.with_weights("careful", slips=0)) == digest(balanced) != digest(careless)


def test_the_workbook_keeps_names_as_text(tmp_path):
    simcore.init(tmp_path, workbook=True)
    book = openpyxl.load_workbook(tmp_path / "cards.xlsx")
    assert book.active.title == "traits"
    assert {cell.number_format for cell in book["abilities"]["A"]} == {"@"}
    assert not list(tmp_path.glob("*.csv"))


def test_init_overwrites_nothing(here):
    Path("traits.csv").write_text("mine", encoding="utf-8")
    Path("events.csv").unlink()
    assert simcore.init(".").written == ("events.csv",)
    assert Path("traits.csv").read_text(encoding="utf-8") == "mine"
    assert "is a file" in problems(simcore.init, "traits.csv")[0]


def test_check_lists_every_problem_once(here, capsys):
    edit("abilities.csv", "income", "incme")
    edit("abilities.csv", "target", "targt")
    edit("events.csv", "early", "soon")
    edit("why-humans-why.toml", "rounds = 7", "ronds = 7")
    edit("evolution.toml", "starting_cards = 7", "starting_cards = 25")
    edit("strategies/my_evolution.toml", "[weights]", "[weights]\nnonsense = 1")
    edit("strategies/careless_evolution.py", "WEIGHTS =", "print('hello')\nWEIGHTS ==")
    edit("study.toml", 'question = "run"', 'question = "rnu"')
    assert execute(["check", "--json"]) == 2
    found = json.loads(capsys.readouterr().out)
    questions = re.findall(r'^question = "(.*)"', Path("study.toml").read_text(encoding="utf-8"), re.M)
    for start in (
        "abilities.csv, row 2, column D (effect): 'incme'",
        "events.csv, row 2, column B (deck): 'soon'",
        "why-humans-why.toml: Why Humans Why? has no rule 'ronds'",
        "evolution.toml, with 4 players: ",
        f"{Path('strategies/my_evolution.toml')}, [weights]: ",
        f"{Path('strategies/careless_evolution.py')}, line ",
        f"study.toml, section {questions.index('rnu') + 1} (rnu): there is no such question",
    ):
        assert sum(start in problem for problem in found["problems"]) == 1, start
    assert len(found["problems"]) == 7
    assert ["'targt' is ignored" in warning for warning in found["warnings"]] == [True]
    assert len([card for card in found["cards"] if card["table"] == "abilities"]) > 20


@pytest.mark.parametrize(
    ("effect", "status", "words"), [("ingreso", 0, "gain 2 producers"), ("ingrso", 2, "'income'")]
)
def test_check_reads_a_bare_table(tmp_path, capsys, effect, status, words):
    text = f"nombre;costo;copias;efecto;cantidad\n[red]Piñón;3;2;{effect};2\n[red]=x;1;1;nada"
    (tmp_path / "cartas.csv").write_text(text, encoding="cp1252")
    assert execute(["check", str(tmp_path / "cartas.csv")]) == status
    output = " ".join(capsys.readouterr().out.split())
    assert words in output
    assert "[red]=x" in output


def test_check_leaves_other_files_alone(here):
    Path("budget.csv").write_text("name,cost\nPrinting,a lot\n", encoding="utf-8")
    Path("pyproject.toml").write_text("[project]\nname = 'mine'\n", encoding="utf-8")
    Path("script.py").write_text("raise SystemExit('ran')", encoding="utf-8")
    Path("~$cards.xlsx").write_bytes(b"lock")
    Path("draft.csv").write_bytes(Path("events.csv").read_bytes())
    checkup = simcore.check()
    assert checkup.problems == ()
    assert [warning.partition(":")[0] for warning in checkup.warnings] == ["draft.csv"]


def test_check_never_passes_what_it_could_not_read(tmp_path):
    assert "has no tables" in simcore.check(tmp_path).problems[0]
    assert "There is no file" in simcore.check(tmp_path / "missing.csv").problems[0]
    (tmp_path / "notes.txt").write_text("Ideas", encoding="utf-8")
    assert "is not a card table" in simcore.check(tmp_path / "notes.txt").problems[0]
    (tmp_path / "house.toml").write_text("divergence = true\nronds = 1", encoding="utf-8")
    assert "Evolution: Random Mutations has no rule 'ronds'" in simcore.check(tmp_path).problems[0]
