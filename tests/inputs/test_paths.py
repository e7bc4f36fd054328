"""Paths on designers' own computers: `~`, the length that Windows allows, and files that a scanner holds."""

import json
import os
import shutil
from pathlib import Path

import pytest

import simcore
from simcore import files
from simcore.cache import cache_folder
from simcore.cli.main import execute
from simcore.reporting.text import file_slug
from simcore.study.plan import plan_report

WORKSPACE = Path(__file__).parents[1] / "release" / "format-1" / "workspace"
NOBODY = "~no-such-user-here"


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("SIMCORE_CACHE", str(cache_folder()))  # it would move with the home
    home = shutil.copytree(WORKSPACE, tmp_path / "home")
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(home))
    (tmp_path / "here").mkdir()
    monkeypatch.chdir(tmp_path / "here")
    yield home
    assert not list(tmp_path.rglob("~"))


def write(name, text):
    Path(name).write_text(text, encoding="utf-8")
    return name


def test_flags_read_the_home(pig, home, capsys):
    write(home / "short.toml", "goal = 30")
    write(home / "long.toml", "goal = 60")
    write(home / "bold.toml", "[weights]\nenough = 30")
    shared = ["--games=20", "--jobs=1", "--json", "--out=~/out", "--rules=~/short.toml"]
    assert execute(["run", pig, *shared, "--strategies=~/bold.toml,balanced", "--export=csv"]) == 0
    assert (home / "out" / "pig-run" / "seats.csv").is_file()
    capsys.readouterr()
    assert execute(["runs", "list", "--json", "--out=~/out"]) == 0
    (run,) = json.loads(capsys.readouterr().out)["runs"]
    assert simcore.open_run(f"~/out/runs/{run['name']}").rules.settings.goal == 30
    assert execute(["replay", pig, f"--run=~/out/runs/{run['name']}", "--json", "--out=~/out"]) == 0
    assert execute(["compare", pig, "~/long.toml", *shared]) == 0
    assert execute(["runs", "clear", "--out=~/out"]) == 0
    assert not simcore.list_runs(home / "out")


def test_python_reads_the_home(pig, home, monkeypatch):
    result = simcore.run(pig, games=20, out=Path("~/out"))
    assert result.export("~/seats.csv") == [home / "seats.csv"]
    result.to_html("~/page.html")
    write(home / "study.toml", f'[[section]]\nquestion = "run"\ngame = "{pig}"')
    simcore.nightly("~/study.toml", games=20, out="~/site", history="~/past.json").export("~/all", "json")
    assert all((home / name).is_file() for name in ("page.html", "site/index.html", "past.json"))
    assert list(home.glob("all/pig-run/*.json"))
    assert simcore.load_rules("evolution", "~/evolution.toml").settings.starting_cards == 6
    assert simcore.load_strategy("evolution", "patient.toml", "~/strategies").name == "Patient"
    assert simcore.init("~/new", new_game=True).folder == home / "new" and simcore.check("~/new").ok
    assert simcore.load_rules("~/new").game.folder == (home / "new").resolve()
    monkeypatch.setenv("SIMCORE_CACHE", "~/cache")
    assert cache_folder() == home / "cache"


def test_files_name_the_home(home):
    Path("sub").mkdir()
    for rules in (
        simcore.load_rules("evolution", write("sub/rules.toml", "traits = '~\\traits.csv'")),
        simcore.load_rules("evolution", changes=["traits=~/traits.csv"]),
    ):
        assert rules.tables["traits"].path == home / "traits.csv"
    based = write("sub/based.toml", 'base = "~/strategies/patient.toml"')
    assert simcore.load_strategy("evolution", based).weights["hold"].value == 0.9
    section = 'question = "run"\ngame = "evolution"\nrules = "~/evolution.toml"\n'
    section += 'strategies = ["~/strategies/patient.toml"]\nset = { traits = "~/traits.csv" }'
    plan = plan_report(write("sub/study.toml", f"[[section]]\n{section}"), {})
    setup = plan.parts[0].setup
    assert (setup.rules.settings.starting_cards, setup.strategy_names[0]) == (6, "Patient")
    assert plan.portable(str(setup.rules.tables["traits"].path)) == "traits.csv"
    write("simcore.toml", '[rules]\nevolution = "~/evolution.toml"')
    bare = write("bare.toml", '[[section]]\nquestion = "run"\ngame = "evolution"')
    assert plan_report(bare, {}).parts[0].setup.rules.settings.starting_cards == 6


@pytest.mark.parametrize(
    "arguments",
    [
        ["check", NOBODY],
        ["adopt", NOBODY],
        ["watch", NOBODY],
        ["report", f"{NOBODY}/a.toml"],
        ["run", f"{NOBODY}/game"],
        ["run", "evolution", f"--rules={NOBODY}/a.toml"],
        ["run", "evolution", f"--set=traits={NOBODY}/a.csv"],
        ["run", "evolution", f"--strategies={NOBODY}/a.py"],
    ],
)
def test_an_unknown_user_is_just_a_name(home, capsys, arguments):
    assert execute(arguments) == 2
    assert NOBODY in "".join(capsys.readouterr())


def test_we_add_at_most_110_characters_to_a_folder(pig, tmp_path, monkeypatch):
    out, written, replace = tmp_path / "out", [], Path.replace

    def noted(draft, path):
        written.extend((draft, path))
        return replace(draft, path)

    monkeypatch.setattr(Path, "replace", noted)
    title = "Does a very patient player beat the others when the goal is far away " * 2
    sections = (f'[[section]]\nquestion = "replay"\ngame = "{pig}"\ntitle = "{title}{end}"\n' for end in "AB")
    study = write(
        tmp_path / "study.toml", f'[[section]]\nquestion = "run"\ngame = "{pig}"\n' + "".join(sections)
    )
    arguments = [str(study), "--games=20", "--jobs=1", "--export=csv,html", f"--out={out}"]
    assert execute(["nightly", *arguments]) == 0
    added = {str(path).removeprefix(str(out)) for path in written if path.is_relative_to(out)}
    chunks = {name for name in added if name.endswith(".parquet")}
    longest_names = len("why-humans-why-card-pairs") - len("pig-games")
    assert (
        max(map(len, chunks)) + longest_names <= 111 and max(map(len, added)) <= 111
    )  # with the first slash
    page = (out / "index.html").read_text(encoding="utf-8")
    replays = [path.relative_to(out).as_posix() for path in out.glob("pig-does*/*.html")]
    assert len(replays) == 2 and all(f'href="{each}"' in page for each in replays)
    assert not list(out.glob(".night*"))


def test_long_names_get_short_files_of_their_own():
    names = {file_slug(f"{'Ancient ' * 30}{end}") for end in ("oak", "elm")}
    assert len(names) == 2 and all(len(f"exports/{name}-99/{name}.parquet") <= 110 for name in names)


@pytest.fixture
def held(monkeypatch):
    """As on Windows while a scanner reads a file: each change is refused so many seconds."""

    def hold(seconds):
        waited = []

        def refusing(change):
            def refused(path, *arguments, **options):
                if sum(waited) < seconds:
                    raise PermissionError(13, "It is being used by another process")
                waited.clear()
                return change(path, *arguments, **options)

            return refused

        monkeypatch.setattr(files.time, "sleep", waited.append)
        for name in ("replace", "unlink", "rmdir"):
            monkeypatch.setattr(Path, name, refusing(getattr(Path, name)))
        monkeypatch.setattr(shutil, "rmtree", refusing(shutil.rmtree))

    return hold


def test_a_file_that_is_held_for_a_moment_is_waited_for(pig, tmp_path, held):
    held(1)
    simcore.run(pig, games=20, out=tmp_path)
    assert simcore.list_runs(tmp_path)[0].complete and simcore.clear_runs(tmp_path)
    assert not list(tmp_path.glob("runs/pig*"))
    with files.temporary_folder() as folder:
        files.write_whole(folder / "a", "a")
    assert not folder.exists()


def test_one_that_stays_held_is_left_as_it_was(tmp_path, held):
    files.write_whole(tmp_path / "cards.csv", "old")
    held(60)
    for change in (lambda path: files.write_whole(path, "new"), files.remove):
        with pytest.raises(simcore.RunError, match=r"cards\.csv.*Close it"):
            change(tmp_path / "cards.csv")
    assert (tmp_path / "cards.csv").read_bytes() == b"old"


def test_a_file_on_another_drive_keeps_its_whole_path(tmp_path, monkeypatch):
    def across(*paths):
        raise ValueError("path is on mount 'D:', start on mount 'C:'")

    monkeypatch.setattr(os.path, "relpath", across)
    assert files.relative(tmp_path / "rules.toml") == tmp_path / "rules.toml"
