"""No run is ever lost, mixed with another, or passed off as whole."""

import errno
import json
import os
import shutil
import signal
import subprocess
import sys
import time

import pytest

import simcore
from simcore.cli.main import execute


def chunks(out):
    return sorted(out.glob("runs/*/*.parquet"))


def command(pig, out, games):
    arguments = [
        "run",
        pig,
        f"--games={games}",
        "--set=goal=1000",
        "--chunk-size=2000",
        "--json",
        f"--out={out}",
    ]
    return subprocess.Popen(
        [sys.executable, "-m", "simcore", *arguments],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    )


def result_of(process):
    out, errors = process.communicate(timeout=200)
    assert process.returncode == 0, errors
    return json.loads(out)


@pytest.mark.skipif(os.name != "posix", reason="sends POSIX signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGKILL"])
def test_a_stopped_run_resumes_to_the_same_digest(pig, tmp_path, name):
    process = command(pig, tmp_path, 80_000)
    while not chunks(tmp_path) and process.poll() is None:
        time.sleep(0.005)
    process.send_signal(getattr(signal, name))
    out, errors = process.communicate(timeout=60)
    assert out == ""
    assert "Traceback" not in errors
    assert process.returncode == (3 if name == "SIGINT" else -9)
    with pytest.raises(simcore.InputError, match="unfinished"):
        simcore.list_runs(tmp_path)[0].to_polars()
    resumed = result_of(command(pig, tmp_path, 80_000))
    assert 0 < resumed["games_reused"] < 80_000
    assert resumed["digest"] == simcore.run(pig, games=80_000, set={"goal": 1000}).digest


def test_two_runs_on_one_folder_agree(pig, tmp_path):
    first, second = map(result_of, [command(pig, tmp_path, 20_000), command(pig, tmp_path, 20_000)])
    assert first["digest"] == second["digest"]
    assert first["games_reused"] + second["games_reused"] == 20_000


def test_a_full_disk_leaves_only_whole_chunks(pig, tmp_path, monkeypatch):
    def flush(descriptor):
        if len(chunks(tmp_path)) == 3:
            raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch, pytest.raises(simcore.RunError, match="No space left"):
        patch.setattr(os, "fsync", flush)
        simcore.run(pig, games=1000, chunk_size=100, out=tmp_path)
    assert not list(tmp_path.rglob("*.draft"))
    resumed = simcore.run(pig, games=1000, out=tmp_path)
    assert (resumed.games_reused, resumed.digest) == (300, simcore.run(pig, games=1000).digest)


def test_more_games_extend_a_run_and_fewer_read_part_of_it(pig, tmp_path):
    simcore.run(pig, games=333, out=tmp_path)
    for games, reused in ((1000, 333), (50, 50)):
        result = simcore.run(pig, games=games, out=tmp_path)
        assert (result.games_reused, result.digest) == (reused, simcore.run(pig, games=games).digest)
    assert len(simcore.list_runs(tmp_path)) == 1


def test_whatever_decides_the_games_gets_its_own_folder(pig, tmp_path):
    other = simcore.load_strategy(pig, "balanced").with_weights("balanced", enough=9)
    variants = [{}, {"seed": 1}, {"players": 2}, {"set": ["goal=50"]}, {"strategies": other}]
    assert [simcore.run(pig, games=50, out=tmp_path, **each).games_reused for each in variants] == [0] * 5


def test_damaged_and_foreign_chunks_are_played_again(pig, tmp_path):
    ours, theirs = tmp_path / "ours", tmp_path / "theirs"
    digest = simcore.run(pig, games=400, chunk_size=100, out=ours).digest
    simcore.run(pig, games=400, chunk_size=100, out=theirs, seed=1)
    first, second, third, _ = chunks(ours)
    first.write_bytes(first.read_bytes()[:-5])
    second.unlink()
    shutil.copy(chunks(theirs)[1], second.parent)
    third.write_bytes(third.read_bytes().replace(b"\x05", b"\x06", 1))
    (first.parent / "manifest.json").write_text("{")
    again = simcore.run(pig, games=400, out=ours)
    assert (again.games_reused, again.digest) == (100, digest)


def test_runs_are_listed_and_cleared_and_other_files_stay(pig, tmp_path, capsys):
    for seed in (0, 1):
        simcore.run(pig, games=40, seed=seed, out=tmp_path)
    notes = chunks(tmp_path)[0].parent / "my notes.parquet"
    notes.write_text("mine")
    assert execute(["runs", "list", "--json", "--out", str(tmp_path)]) == 0
    listed = json.loads(capsys.readouterr().out)["runs"]
    assert sorted((run["seed"], run["games"], run["complete"]) for run in listed) == [
        (0, 40, True),
        (1, 40, True),
    ]
    assert execute(["runs", "clear", "nonesuch", "--out", str(tmp_path)]) == 2
    assert execute(["runs", "clear", "--out", str(tmp_path)]) == 0
    assert (simcore.list_runs(tmp_path), chunks(tmp_path)) == ([], [notes])


def test_a_newer_format_is_refused_and_left_alone(pig, tmp_path):
    simcore.run(pig, games=40, out=tmp_path)
    manifest = chunks(tmp_path)[0].parent / "manifest.json"
    newer = manifest.read_text().replace('"format": 1', '"format": 99', 1)
    manifest.write_text(newer)
    for attempt in (
        lambda: simcore.run(pig, games=40, out=tmp_path),
        lambda: simcore.open_run(manifest.parent),
    ):
        with pytest.raises(simcore.InputError, match=r"format 99.*Upgrade"):
            attempt()
    assert manifest.read_text() == newer
