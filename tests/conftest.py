import os
import shutil
import sys
import tomllib
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parent.parent
BY_GAME = {
    "evolution": ("tests/evolution/", "tests/traits/", "[evolution-"),
    "why-humans-why": ("tests/why_humans_why/", "tests/cards/", "[why-humans-why-"),
}
# These are long to compile or to play, and a cold run must stay short. `make test-all` runs them too.
SLOW = (
    "test_the_games_are_the_same_without_the_tricks[why-humans-why]",
    "test_a_card_that_needs_a_plan_is_not_judged",
    "test_a_save_a_slip_and_its_mending",
    *(f"test_it_runs_on_the_bundled_cards[{number}-" for number in (2, 3, 5)),
    "test_a_workspace_copy_plays_that_workspace[1-",
    "rules[evolution-lookahead]",
    "generated_rules[evolution-tuned]",
    "generated_rules[evolution-hoarder]",
    "test_strategies_that_disagree",
)
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its idle threads spin


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Compiling is most of a cold run. A worker that has one game to itself types its helpers only once."""
    for item in items:
        games = (game for game, marks in BY_GAME.items() if any(mark in item.nodeid for mark in marks))
        item.add_marker(pytest.mark.xdist_group(next(games, item.path.stem)))
        if any(name in item.nodeid for name in SLOW):
            item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="session")
def pig(tmp_path_factory):
    """The example third game, installed as pip would: in a folder of its own, with its entry point."""
    site, source = tmp_path_factory.mktemp("site"), ROOT / "examples" / "pig"
    shutil.copytree(source / "pig_game", site / "pig_game")
    project = tomllib.loads((source / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    info = site / "pig_game-1.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: pig-game\nVersion: 1\n")
    (info / "entry_points.txt").write_text(
        f"[simcore.games]\npig = {project['entry-points']['simcore.games']['pig']}\n"
    )
    sys.path.append(str(site))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(site), prepend=os.pathsep)
        yield "pig"


@pytest.fixture(scope="module")
def browser():
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if program is None and not os.environ.get("CI"):
        pytest.skip("There is no Chromium on the PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)
