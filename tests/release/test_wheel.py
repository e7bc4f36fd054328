"""The wheel holds all that simcore needs, and works with no checkout in sight."""

import json
import os
import subprocess
import sys
import sysconfig
import venv
import zipfile
from pathlib import Path

import pytest

from simcore import __version__

ROOT = Path(__file__).parents[2]
# Where each folder of the checkout goes.
SHIPPED = {"simcore": "simcore"} | {
    name: f"simcore/{name}"
    for name in (
        "strategies",
        "experiments",
        "notebooks",
        "examples/deck",
        "examples/deckbuilder",
        "examples/traits",
    )
}
STUDY = """
[[section]]
question = "traits"
game = "evolution"
rules = "evolution.toml"

[[section]]
question = "costs"
game = "why-humans-why"
rules = "why-humans-why.toml"
"""


def call(*command, cwd=None, status=0):
    environment = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}
    # Python then warns of any file opened without an encoding, which would be misread on Windows.
    environment |= {"PYTHONWARNDEFAULTENCODING": "1", "PYTHONIOENCODING": "utf-8"}
    done = subprocess.run(
        list(map(str, command)), cwd=cwd, env=environment, capture_output=True, encoding="utf-8", timeout=900
    )
    assert done.returncode == status, done.stdout + done.stderr
    assert not [
        line for line in done.stderr.splitlines() if "EncodingWarning" in line and f"simcore{os.sep}" in line
    ]
    return done.stdout


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """Built by way of the source archive, which so has to be whole too."""
    folder = tmp_path_factory.mktemp("dist")
    call(sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, ROOT, cwd=folder)
    (built,) = folder.glob("*.whl")
    return built


@pytest.fixture(scope="module")
def scripts(wheel, tmp_path_factory):
    """An environment with the wheel, which borrows our libraries but not the link to the checkout."""
    home = tmp_path_factory.mktemp("environment")
    venv.create(home, symlinks=os.name != "nt")
    paths = sysconfig.get_paths("venv", vars={"base": home, "platbase": home})
    python = Path(paths["scripts"], "python" + sysconfig.get_config_var("EXE"))
    call(
        sys.executable,
        "-m",
        "pip",
        "--python",
        python,
        "install",
        "--no-deps",
        "--no-index",
        "--no-compile",
        wheel,
    )
    # Python doesn't read the .pth files of a folder that a .pth file names.
    libraries = dict.fromkeys(sysconfig.get_path(kind) for kind in ("purelib", "platlib"))
    Path(paths["purelib"], "libraries.pth").write_text("\n".join(libraries), encoding="utf-8")
    return Path(paths["scripts"])


@pytest.fixture
def folder(tmp_path):
    for name in ("strategies", "experiments", "notebooks"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit('the user has this name')", encoding="utf-8")
    return tmp_path


def test_its_files_are_those_of_the_checkout_and_no_others(wheel):
    with zipfile.ZipFile(wheel) as archive:
        names = set(archive.namelist())
    assert wheel.name == f"simcore-{__version__}-py3-none-any.whl"
    assert {name.split("/")[0] for name in names} == {"simcore", f"simcore-{__version__}.dist-info"}
    files = {
        f"{place}/{path.relative_to(ROOT / source).as_posix()}"
        for source, place in SHIPPED.items()
        for path in (ROOT / source).rglob("*")
        if path.is_file()
    }
    wanted = {name for name in files if "/." not in name and "__pycache__" not in name}
    for_github = {"constraints.txt", ".github/workflows/nightly.yml", ".github/workflows/review.yml"}
    assert {name for name in names if name.startswith("simcore/")} == wanted | {
        f"simcore/{name}" for name in for_github
    }
    kinds = {
        ".py",
        ".pyi",
        ".npz",
        ".typed",
        ".csv",
        ".toml",
        ".ipynb",
        ".html",
        ".css",
        ".js",
        ".svg",
        ".md",
    }
    assert {Path(name).suffix for name in wanted} == kinds
    assert names >= {
        "simcore/games/evolution/tables/traits.csv",
        "simcore/games/why_humans_why/tables/abilities.csv",
        "simcore/reporting/templates/report.html",
        "simcore/strategies/evolution/balanced.py",
        "simcore/strategies/why_humans_why/balanced.py",
        "simcore/experiments/default.toml",
        "simcore/notebooks/1-first-steps.ipynb",
    }


def test_python_finds_the_wheel_and_not_the_checkout(scripts, folder):
    script = (
        "import json, sys, simcore\n"
        "for name in simcore.__all__: getattr(simcore, name)\n"
        "players = [simcore.load_strategy(game, 'balanced') for game in ('evolution', 'why-humans-why')]\n"
        "files = [simcore.__file__, *(each.function.__code__.co_filename for each in players)]\n"
        "print(json.dumps([files, sys.path]))"
    )
    files, search_path = json.loads(call(scripts / "python", "-c", script, cwd=folder))
    assert all(Path(file).is_relative_to(scripts.parent) for file in files)
    assert str(ROOT) not in search_path


@pytest.mark.parametrize("kind", [[], ["--workbook"]], ids=["csv", "workbook"])
def test_a_new_workspace_is_sound(scripts, folder, kind):
    call(scripts / "simcore", "init", "mi juego ñ", *kind, cwd=folder)
    workspace = folder / "mi juego ñ"
    assert len(list(workspace.glob("notebooks/*.ipynb"))) == len(list(ROOT.glob("notebooks/*.ipynb")))
    checkup = json.loads(call(scripts / "simcore", "check", "--json", cwd=workspace))
    assert checkup["ok"] and {card["game"] for card in checkup["cards"]} == {"evolution", "why-humans-why"}


def test_it_reports_on_both_games(scripts, folder):
    call(scripts / "simcore", "init", ".", cwd=folder)
    (folder / "small.toml").write_text(STUDY, encoding="utf-8")
    # With -m, the user's folder comes first on the path, so its strategies.py could shadow ours.
    call(scripts / "python", "-m", "simcore", "report", "small.toml", "--games", 40, "--jobs", 1, cwd=folder)
    page = (folder / "reports" / "latest" / "index.html").read_text(encoding="utf-8")
    assert "carnivore" in page and "Seed Bank" in page and "<figure" in page
    assert str(folder) not in page and str(scripts.parent) not in page


def test_a_new_game_is_the_example_and_plays(scripts, folder):
    made = json.loads(call(scripts / "simcore", "init", "mine", "--new-game", "--json", cwd=folder))
    source = ROOT / "examples" / "deckbuilder"
    files = [file for file in source.rglob("*.*") if "__pycache__" not in file.parts]
    assert {name: (folder / "mine" / name).read_bytes() for name in made["written"]} == {
        file.relative_to(source).as_posix(): file.read_bytes() for file in files
    }
    call(scripts / "simcore", "check", "mine", cwd=folder)
    (folder / "mine" / "study.toml").write_text(
        '[[section]]\nquestion = "costs"\ngame = "."', encoding="utf-8"
    )
    call(scripts / "simcore", "report", "mine", "--games", 30, "--jobs", 1, cwd=folder)
    page = (folder / "reports" / "latest" / "index.html").read_text(encoding="utf-8")
    assert "Chart Room" in page and "Fair cost" in page
