import sys
from pathlib import Path

import pytest

import simcore
from simcore.kit import Weight, strategy
from simcore.runs.run import Run

QUICK = {"trials": 4, "games": 40, "jobs": 1}


@pytest.fixture
def shy(tmp_path):
    (tmp_path / "shy.toml").write_text("[weights]\nenough = 4")
    return str(tmp_path / "shy.toml")


def test_it_finds_the_weight_that_matters_and_says_what_changed(pig, holder, capfd):
    result = simcore.adapt(
        pig, strategies=holder(4), players=2, trials=24, trial_games=300, games=1500, jobs=1
    )
    assert 14 < result.tuned_weights["enough"] < 32 and result.weights["name"].to_list() == ["enough"]
    assert result.weights["worth"][0] == pytest.approx(result.gain) and result.low > 0.25
    assert result.verdict == "stronger"  # and not dominant, since `balanced` is as good
    assert result.actions.filter(kind="hold")["verdict"][0] == "less"
    last = result.actions_by_turn.filter(kind="hold", turn="last").row(0, named=True)
    assert [last["before"], last["after"]] == pytest.approx(result.strategies["win_rate"].to_list())
    assert "`enough` (the total at which it stops), up from 4" in " ".join(
        each.text for each in result.findings
    )
    assert result.file is None and capfd.readouterr().out == ""


def test_a_style_that_beats_every_script_is_an_exploit(pig):
    """With a die of twenty sides, holding at twenty is far too shy."""
    result = simcore.adapt(pig, set=["sides=20", "goal=1000"], trials=12, trial_games=100, games=400, jobs=1)
    assert result.tuned_weights["enough"] > 30
    assert result.verdict == "dominant" and result.findings[0].severity == "warning"


def test_it_is_seeded_and_confirms_on_games_that_the_search_never_saw(pig, shy, monkeypatch):
    played, play = [], Run.play
    monkeypatch.setattr(Run, "play", lambda run, *given: played.append(run.plan.seed) or play(run, *given))
    first = simcore.adapt(pig, strategies=shy, seed=7, **QUICK)
    confirming = played[played.index(7) :]
    assert set(confirming) == {7} and len(set(played)) == 3
    again = simcore.adapt(pig, strategies=shy, seed=7, **QUICK | {"jobs": 2, "chunk_size": 7})
    assert first.tuned_weights == again.tuned_weights and first.strategies.equals(again.strategies)


def test_the_file_plays_as_it_was_measured(pig, shy, tmp_path):
    result = simcore.adapt(pig, strategies=shy, out=tmp_path / "out", **QUICK)
    replayed = simcore.run(pig, strategies=[result.file, shy, shy], games=40, jobs=1)
    assert replayed.strategies["win_rate"][0] == result.strategies["win_rate"][1] > 0.5
    assert f"# Made by: {result.command}" in Path(result.file).read_text(encoding="utf-8")


def test_the_file_finds_a_users_own_function(pig, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("own.py").write_text(
        "from simcore.kit import Weight, strategy\n@strategy('pig', weights={'at': Weight(3, 2, 30)})\n"
        "def mine(view, actions, weights, rng, memory):\n"
        "    return actions[int(view.at_risk >= weights.at)]\n"
    )
    Path("mine.toml").write_text("base = 'own.py:mine'")
    for source in ("own.py:mine", "own.py", "mine.toml"):
        result = simcore.adapt(pig, strategies=source, out="deep/out", **QUICK)
        assert simcore.load_strategy(pig, result.file).weights["at"].value == result.tuned_weights["at"]


def test_only_its_own_unedited_file_is_replaced(pig, shy, tmp_path):
    path = Path(simcore.adapt(pig, strategies=shy, out=tmp_path, **QUICK).file)
    simcore.adapt(pig, strategies=shy, out=tmp_path, seed=1, **QUICK)
    text = path.read_text(encoding="utf-8")
    assert "--seed 1" in text
    with pytest.raises(simcore.InputError, match="one of the players"):
        simcore.adapt(pig, strategies=f"balanced,{path}", out=tmp_path, **QUICK)
    for own in (text.replace("adapted", "mine"), text + "# keep\n", ""):
        path.write_text(own, encoding="utf-8")
        with pytest.raises(simcore.InputError, match="did not write it"):
            simcore.adapt(pig, strategies=shy, out=tmp_path, **QUICK)
        assert path.read_text(encoding="utf-8") == own


def test_without_optuna_it_says_what_to_install(pig, monkeypatch):
    monkeypatch.setitem(sys.modules, "optuna", None)
    with pytest.raises(simcore.InputError, match="pip install optuna"):
        simcore.adapt(pig)


def test_it_says_when_a_style_fails_at_another_table_and_can_tune_for_both(pig):
    @strategy(pig, weights={"lean": Weight(0, 0, 10)})
    def leaning(view, actions, weights, rng, memory):
        """Leaning far is best with three players and ruinous with two. A little helps with both."""
        enough = 2 if view.players == 2 and weights.lean > 5 else 6 + 1.5 * weights.lean
        return actions[int(view.at_risk >= enough)]

    options = {"strategies": leaning, "trials": 16, "trial_games": 400, "games": 400, "jobs": 1}
    narrow = simcore.adapt(pig, set=["goal=300"], **options)
    assert narrow.by_players.filter(verdict="weaker")["players"].to_list() == [2]
    assert any("--also-players 2" in each.advice for each in narrow.findings)
    broad = simcore.adapt(pig, set=["goal=300"], also_players=[2], **options)
    assert set(broad.by_players["verdict"]) == {"stronger"} and "--also-players 2" in broad.command
