"""The strategies and the game that a release's manual showed still play the games that they played then."""

from pathlib import Path

import pytest

import simcore
from simcore.cli.main import execute
from simcore.conformance import check_game

FOLDER = Path(__file__).parent / "strategies"
# Against `random`, as version 0.1.0 played them: the game, how many, and the start of the digest.
RELEASED = {
    "forager.py:forager": ("evolution", 200, "16d35271d6fb464e"),
    "rancher.py:rancher": ("why-humans-why", 200, "c4b96f0b26486d2d"),
    "rationer.py:rationer": ("evolution", 200, "7a899ebd97842fdb"),
    "gambler.py:gambler": ("evolution", 200, "1f4e3624d656952e"),
    "learner.py:learner": ("evolution", 40, "06eb5df0bf73c906"),
    "patient.toml": ("evolution", 200, "1355c14a2cfc3157"),
    "thrifty.toml": ("why-humans-why", 200, "e857e8a35b8867bd"),
    "deep.toml": ("evolution", 20, "70937659b1d2a86e"),
}


@pytest.fixture(autouse=True)
def beside_the_files(monkeypatch):
    monkeypatch.chdir(FOLDER)


def test_every_file_is_played():
    assert {path.name for path in FOLDER.glob("*.*")} == {source.split(":")[0] for source in RELEASED}


@pytest.mark.parametrize("source", RELEASED)
def test_a_strategy_plays_the_same_games(source):
    game, games, digest = RELEASED[source]
    assert simcore.run(game, strategies=[source, "random"], games=games, jobs=1).digest[:16] == digest


@pytest.mark.parametrize(
    "source",
    ["forager.py:forager", "rancher.py:rancher", "rationer.py:rationer", "patient.toml", "thrifty.toml"],
)
def test_plain_python_plays_the_same_games(source):
    player = simcore.load_strategy(RELEASED[source][0], source)
    compiled, plain = (
        simcore.run(player.game, strategies=[form, "random"], games=4, jobs=1)
        for form in (player, player.in_python())
    )
    assert compiled.digest == plain.digest


def test_a_strategy_runs_from_the_command_line(tmp_path):
    flags = ["--strategies", "rancher.py:rancher,random", "--games=4", f"--out={tmp_path}"]
    assert execute(["run", "why-humans-why", *flags]) == 0


def test_weights_have_a_value_and_a_meaning():
    rollouts = simcore.load_strategy("evolution", "lookahead").weights["rollouts"]
    assert rollouts.value == 4 and rollouts.meaning


def test_an_installed_game_plays_the_same_games_and_conforms(pig):
    players = [simcore.load_strategy(pig, name) for name in ("balanced", "random")]
    assert simcore.run(pig, strategies=players, games=200, jobs=1).digest[:16] == "8ad97ad953b2f5e2"
    assert max(check_game(simcore.load_rules(pig, changes={"goal": 10}), players, 0).scores) >= 10


def test_pig_as_it_was_released_plays_the_same_games():
    found = simcore.run(Path(__file__).parent / "pig", strategies="balanced,random", games=200, jobs=1)
    assert found.digest[:16] == "8ad97ad953b2f5e2"
