import json
import os
import re
import subprocess
import sys
from pathlib import Path

import nbclient
import nbformat
import pytest

import simcore
from simcore.cli.main import execute
from tests.reporting.fixtures import TOY_SECTION

RUN = ["run", "evolution", "--games", "60", "--strategies", "random", "--jobs", "1"]
HEAVY = {"polars", "matplotlib", "numba", "pandas", "scipy"}


def process(arguments, folder, python=(), **options):
    command = [sys.executable, *python, "-m", "simcore", *arguments]
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
    return subprocess.run(command, cwd=folder, timeout=600, check=False, **options)


def imported(finished):
    return set(re.findall(r"\| +(\w+)$", finished.stderr.decode(), re.MULTILINE))


def test_json_is_all_that_is_printed_and_draws_nothing(tmp_path):
    finished = process([*RUN, "--json"], tmp_path, ["-X", "importtime"])
    data = json.loads(finished.stdout)
    assert data["games"] == 60 and data["strategies"][0]["name"] == "random"
    assert data["digest"] == simcore.run("evolution", games=60, strategies="random").digest
    assert "polars" in imported(finished) and "matplotlib" not in imported(finished)


@pytest.mark.parametrize(
    ("arguments", "status", "unwanted"),
    [
        (["--help"], 0, {"numpy"}),
        (["--version"], 0, {"numpy"}),
        (["run", "evolution", "--gaems", "3"], 2, {"numpy"}),
        (["run", "evolution", "--export", "pdf"], 2, {"numpy"}),
        (["run", "evolution", "--games", "0"], 2, {"numpy"}),
        (["costs", "why-humans-why", "--backend", "gpu"], 2, {"numpy"}),
        (["run", "evolution", "--set", "traits.nope.need=1"], 2, set()),
        (["report", "gone.toml"], 2, set()),
        (["nightly", "--set", "nope=1"], 2, set()),
    ],
    ids=str,
)
def test_help_and_mistakes_wait_for_no_heavy_import(tmp_path, arguments, status, unwanted):
    finished = process(arguments, tmp_path, ["-X", "importtime"])
    assert finished.returncode == status
    assert "typer" in imported(finished) and not imported(finished) & (HEAVY | unwanted)


def test_a_windows_console_and_a_closed_pipe(tmp_path):
    # No font has the first letter, which is for private use.
    (tmp_path / "mine.toml").write_text('base = "random"\nname = "\U0010fa01漢 ñ [red]"', encoding="utf-8")
    arguments = [*RUN, "--strategies", "mine.toml,random"]
    finished = process(arguments, tmp_path, env={**os.environ, "PYTHONIOENCODING": "cp1252"})
    assert finished.returncode == 0 and "?? ñ [red]" in finished.stdout.decode("cp1252")
    assert finished.stderr.count(b"Warning: Install a font") == finished.stderr.count(b"Warning") == 1
    (tmp_path / "mine.toml").write_text('base = "random"\nname = "δ ñ [red]"', encoding="utf-8")
    reader, writer = os.pipe()
    os.close(reader)
    for each in ([*arguments, "--out", "piped"], ["--help"]):
        finished = process(each, tmp_path, stdout=writer)
        assert (finished.returncode, finished.stderr) == (0, b"")
    os.close(writer)
    assert (tmp_path / "piped" / "evolution-run" / "seats.png").read_bytes().startswith(b"\x89PNG")


def test_a_question_prints_and_saves(toy, capsys):
    assert execute(["toy", "evolution", "--export", "csv,svg"]) == 0
    printed = capsys.readouterr().out
    assert printed.index("Reprint it.") < printed.index("All is calm.") < printed.index("Likely range")
    saved = sorted(path.name for path in Path("reports", "latest", "evolution-toy").iterdir())
    assert saved == ["effects.csv", "effects.png", "effects.svg", "effects_by_round.csv", "replay.html"]


def test_every_shared_flag_arrives(toy, capsys):
    flags = "--games 7 --precision 0.5 --players 2 --strategies random --seed 3 --jobs 5 --backend dask"
    flags += (
        " --scheduler here:1 --chunk-size 9 --out there --set starting_cards=5 --set divergence=true --json"
    )
    assert execute(["toy", "evolution", *flags.split()]) == 0
    assert json.loads(capsys.readouterr().out)["lineup"] == ["random", "random"]
    (setup,) = toy
    assert (setup.games, setup.precision, setup.seed) == (7, 0.5, 3)
    assert (setup.rules.settings.starting_cards, setup.rules.settings.divergence) == (5, True)
    execution = setup.execution
    assert (execution.jobs, execution.backend, execution.scheduler) == (5, "dask", "here:1")
    assert (execution.chunk_size, execution.out, execution.progress) == (9, Path("there"), None)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["rnu"], "Did you mean 'run'"),
        (["run"], "GAME"),
        (["run", "evolutoin"], "Did you mean 'evolution'"),
        (["run", "evolution", "--games", "1,000"], "'--games': write a whole number in digits"),
        (["run", "evolution", "--precision", "0,5"], "such as 0.05. See --help."),
        (["run", "evolution", "--rules", "mine.csv"], "--set traits=FILE or --set plants=FILE"),
        (["run", "evolution", "--strategies", "\x1b[2Jx"], "\\x1b[2Jx"),
        (["nightly", "--budget", "soon"], "not a length of time"),
    ],
    ids=str,
)
def test_bad_input_is_one_line_and_status_2(toy, capsys, arguments, words):
    assert execute(arguments) == 2
    printed = capsys.readouterr()
    assert printed.out == "" and words in printed.err and printed.err.count("\n") == 1


@pytest.mark.parametrize(
    ("failure", "words"),
    [
        (KeyboardInterrupt(), "same command resumes"),
        (simcore.RunError("Disk full."), "Disk full."),
        (KeyError(1), "KeyError"),
    ],
)
def test_a_run_that_cannot_finish_is_one_line_and_status_3(toy, capsys, monkeypatch, failure, words):
    def fail(*_, **__):
        raise failure

    monkeypatch.delenv("SIMCORE_DEBUG", raising=False)
    monkeypatch.setattr("simcore.questions.toy.measure.measure", fail)
    assert execute(["toy", "evolution"]) == 3
    printed = capsys.readouterr().err
    assert words in printed and printed.count("\n") == 1


@pytest.mark.parametrize("command", ["report", "nightly"])
@pytest.mark.parametrize(("bound", "status"), [(99, 0), (-99, 1)])
def test_checks_set_the_exit_status(study, capsys, command, bound, status):
    path = study(f'{TOY_SECTION}[[check]]\nmeasure = "toy_effect"\nmax = {bound}')
    assert execute([command, str(path), "--json", "--games", "50", "--export", "csv"]) == status
    printed = capsys.readouterr()
    data = json.loads(printed.out)
    assert (data["games"], data["exit_status"], len(data["sections"][0]["effects"])) == (50, status, 4)
    assert Path(data["page"]).is_file() and ("Check failed" in printed.err) == bool(status)
    assert Path("reports/latest/exports/evolution-toy/effects.csv").is_file()


def test_a_terminal_gets_a_bar_and_its_cursor_back(toy, capsys, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert execute(["toy", "evolution", "--json"]) == 0
    printed = capsys.readouterr()
    assert "0 of 1,000" in printed.err and "\x1b[?25h" in printed.err
    assert json.loads(printed.out)["games"] == 1000


def test_a_notebook_shows_progress_and_the_result(tmp_path):
    cells = [
        "import simcore, simcore.reporting.progress as progress\nprogress.REDRAW_SECONDS = 1e-9",
        "result = simcore.run('evolution', games=60, strategies='random', jobs=1)\nresult",
        "result.plot()",
    ]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])
    nbclient.execute(notebook, cwd=tmp_path, timeout=600)
    bar, shown = (output.data for output in notebook.cells[1].outputs if "data" in output)
    assert bar["text/html"] == ""  # it was there, and is cleared
    assert "<table" in shown["text/html"] and "<img" in shown["text/html"]
    assert "image/png" in notebook.cells[2].outputs[0].data
