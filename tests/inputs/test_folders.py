"""A game in a folder: started by `init`, edited, checked, and asked by every road."""

import json
import shlex
import shutil
import sys
from functools import partial
from pathlib import Path

import pytest

import simcore
from simcore.cli.main import execute
from tests.inputs.garden import problems

ROOT = Path(__file__).parents[2]
FEW = {"strategies": "money,money_draw", "games": 200, "progress": None}


@pytest.fixture
def game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert execute(["init", "mi juego", "--new-game"]) == 0
    return Path("mi juego")


def edit(file, old, new):
    text = file.read_text(encoding="utf-8")
    assert old in text
    file.write_text(text.replace(old, new, 1), encoding="utf-8")


def digest(game, **options):
    return simcore.run(game, **FEW | options).digest


def test_a_new_game_is_the_example_by_any_path(game, monkeypatch):
    paths = [game, "mi juego", "./mi juego/", game / "game.py", game.absolute()]
    wanted = digest(ROOT / "examples" / "deckbuilder")
    assert {digest(path) for path in paths} == {wanted}
    monkeypatch.chdir(game)
    assert digest(".") == digest(".", backend="processes", jobs=2) == wanted
    assert not {"rules", "game", "market"} & sys.modules.keys() and not list(Path().rglob("__pycache__"))


def test_a_folder_laid_out_for_pip_needs_no_installing(pig):
    options = {"games": 50, "strategies": "balanced,random"}
    assert digest(ROOT / "examples" / "pig", **options) == digest(pig, **options)


def test_init_keeps_an_edited_game(game):
    edit(game / "cards.csv", "Skiff", "Dinghy")
    assert simcore.init(game, new_game=True).written == ()
    assert "Dinghy" in (game / "cards.csv").read_text(encoding="utf-8")
    assert "--workbook" in problems(lambda: simcore.init("other", new_game=True, workbook=True))[0]


def test_its_command_and_its_stored_run_find_it_again(game, capsys):
    result = simcore.run(game, **FEW, out="out")
    capsys.readouterr()
    assert execute([*shlex.split(result.command)[1:], "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["digest"] == result.digest
    (stored,) = simcore.list_runs("out")
    assert stored.rules.game.folder == game.resolve()
    moved = game.rename("moved")
    scores = stored.to_polars().select("score_0", "score_1").row(7)
    assert "Seat 0 {} and Seat 1 {}.".format(*scores) in str(
        simcore.replay(moved, run=stored.folder, index=7)
    )


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        ("cards.csv", "Pearl,treasure,6", "Pearl,treasure,7"),
        ("game.py", "hand: int = rule(5", "hand: int = rule(6"),
        ("rules.py", "view.coins = 1, 1, 0", "view.coins = 1, 1, 1"),
        ("strategies/money.py", "face.cards > most", "face.cards < most"),  # which money_draw imports
    ],
)
def test_an_edit_is_never_answered_from_the_games_before_it(game, file, old, new):
    before = digest(game, out="out")
    edit(game / file, old, new)
    assert before != digest(game, out="out") == digest(shutil.copytree(game, "fresh"))
    edit(game / file, new, old)
    assert digest(game, out="out") == before


def test_rules_from_before_an_edit_are_refused(game):
    rules = simcore.load_rules(game)
    assert digest(game, rules=rules) == digest(game)
    edit(game / "game.py", "rule(5", "rule(6")
    assert "Load them again" in problems(lambda: digest(game, rules=rules))[0]


@pytest.mark.parametrize(
    ("file", "old", "new", "words"),
    [
        ("rules.py", "def start(", "def start((", "rules.py, line "),
        ("market.py", "from rules import", "from rulez import", "market.py, line 6: ModuleNotFoundError"),
        ("game.py", "GAME = Game(", "GAME = dict(", "End it with GAME = Game(...)"),
        ("game.py", "name=rules.NAME", "name='My Game'", "can't name a game"),
        ("game.py", '"cards.csv"', '"card.csv"', "Did you mean 'cards.csv'?"),
        (
            "cards.csv",
            "Cove,victory,5,",
            "Cove,victory,5,2",
            "row 6, column D (coins): a victory card gives no",
        ),
        ("cards.csv", ",start", ",notes", "cards.csv: nobody has a first deck"),
    ],
)
def test_a_fault_gets_one_error_from_run_and_from_check(game, file, old, new, words):
    edit(game / file, old, new)
    for found in (problems(lambda: digest(game)), simcore.check(game).problems, simcore.check().problems):
        assert len(found) == 1 and words in found[0]


def test_what_is_no_game_is_named(game):
    assert "it has no game.py" in problems(digest, game / "strategies")[0]
    assert "There is no folder" in problems(digest, "./absent")[0]


def test_a_misspelt_column_is_not_ignored_in_silence(game):
    edit(game / "cards.csv", "buys", "buyz")
    for warnings in (simcore.load_rules(game).warnings, simcore.check(game).warnings):
        assert ["Did you mean 'buys'?" in warning for warning in warnings] == [True]


def test_check_reads_the_game_and_the_files_that_play_it(game):
    Path("six.toml").write_text('game = "deckbuilder"\nhand = 6', encoding="utf-8")
    (game / "bold.toml").write_text('game = "."\n[weights]\nrace = 2', encoding="utf-8")
    Path("game.py").write_text("GAME = 'evolution'\nraise SystemExit('ran')", encoding="utf-8")
    checkup = simcore.check()
    assert (checkup.problems, checkup.warnings) == ((), ())
    assert {"six.toml", "bold.toml", "balanced.py", "study.toml"} <= {file.name for file in checkup.files}
    for found in (checkup, simcore.check(game / "cards.csv")):
        assert found.tables[0].cards["Trawler"] == "Action, cost 4: +3 cards."
    edit(game / "bold.toml", "race", "rase")
    assert "Did you mean 'race'?" in simcore.check(game / "bold.toml").problems[0]


def test_a_study_finds_the_folder_from_its_own_place(game, tmp_path):
    study = tmp_path / "studies" / "mine.toml"
    study.parent.mkdir()
    text = """
        defaults.deckbuilder.strategies = "money,money_draw"
        section = [{question = "run", game = "../mi juego", games = 2000}]
        check = [{game = "deckbuilder", measure = "mean_turns", max = 10}]
    """
    study.write_text(text, encoding="utf-8")
    assert simcore.report(study, out="out", progress=None).exit_status == 1
    page = Path("out", "index.html").read_text(encoding="utf-8")
    assert "money_draw" in page and "mi juego" in page and str(tmp_path) not in page
    shutil.copytree(game, "twin")
    edit(study, "2000}", '2000}, {question = "run", game = "../twin"}')
    assert "are both called deckbuilder" in simcore.check(study).problems[0]


def test_a_report_on_a_folder_plays_its_own_study(game):
    edit(game / "study.toml", '"costs"', '"cost"')
    for asked in ({"study": game}, {"game": game}):
        assert "(cost): there is no such question" in problems(partial(simcore.report, **asked))[0]
    (game / "study.toml").unlink()
    assert "mi juego has no study.toml" in problems(simcore.report, game)[0]
