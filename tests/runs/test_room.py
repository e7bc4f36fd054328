"""Stored runs and the cache keep within their bounds, and lose nothing that is in use or the user's."""

import gc
import os
import shutil
import time
from pathlib import Path

import pytest
from filelock import FileLock

import simcore
from simcore import cache
from simcore.room import DAY, HOUR
from simcore.runs.store import FolderStore


def age(path, days):
    os.utime(path, (time.time() - days * DAY,) * 2)


@pytest.fixture
def store(pig, tmp_path):
    """Stores a run of two small files, 8 kB on disk, that was last used so many days ago."""

    def stored(seed, days=0):
        simcore.run(pig, games=10, seed=seed, out=tmp_path)
        gc.collect(1)
        (run,) = (each for each in simcore.list_runs(tmp_path) if each.manifest["seed"] == seed)
        age(run.folder, days)
        return run.folder

    return stored


def seeds(out):
    return sorted(run.manifest["seed"] for run in simcore.list_runs(out))


def test_the_runs_used_longest_ago_go_and_it_is_said(pig, store, tmp_path, monkeypatch, caplog):
    folders = [store(seed, days) for seed, days in enumerate((9, 8, 7, 6, 5))]
    assert simcore.run(pig, games=10, seed=0, out=tmp_path).games_reused == 10
    simcore.open_run(folders[1])
    assert "deleted" not in caplog.text
    monkeypatch.setenv("SIMCORE_RUNS_MB", "0.03")
    store(10)
    assert seeds(tmp_path) == [0, 1, 4, 10]
    assert "deleted the oldest 2 of the stored runs" in caplog.text and "SIMCORE_RUNS_MB" in caplog.text
    assert not list(tmp_path.rglob(folders[2].name))  # nor its lock


def test_what_stays_whatever_the_bound(pig, store, tmp_path, monkeypatch):
    store(0, 0.9)
    (store(1) / "notes.txt").write_bytes(b"")
    store(2).rename(tmp_path / "runs" / "spring")
    held, opened = store(3), store(4)
    store(9)
    shutil.copytree(
        Path(__file__).parents[1] / "release/format-1/runs", tmp_path / "runs", dirs_exist_ok=True
    )
    for run in simcore.list_runs(tmp_path):
        age(run.folder, 30 if run.manifest["seed"] else 0.9)
    in_use = FolderStore.open(opened)
    with in_use.writing(10):
        pass
    age(opened, 30)
    monkeypatch.setenv("SIMCORE_RUNS_MB", "0")
    with FileLock(tmp_path / "runs" / ".locks" / held.name):
        store(10)
    assert seeds(tmp_path) == [0, 1, 2, 3, 4, 5, 5, 10]
    assert all(run.complete for run in simcore.list_runs(tmp_path))


def test_a_bound_that_makes_no_sense_deletes_nothing(store, tmp_path, monkeypatch, caplog):
    store(0, 30)
    monkeypatch.setenv("SIMCORE_RUNS_MB", "-1 GB")
    store(1)
    assert seeds(tmp_path) == [0, 1] and "must be a number of megabytes" in caplog.text


@pytest.fixture
def put(tmp_path, monkeypatch):
    monkeypatch.setenv("SIMCORE_CACHE", str(tmp_path))

    def file(name, days, size=10_000):
        (path := tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(bytes(size))
        age(path, days)
        return path

    return file


def test_the_cache_drops_what_was_used_longest_ago(put, monkeypatch, caplog):
    files = [put(f"compiled/{number:024}.bin", 10 - number) for number in range(4)]
    assert cache.read_cached("compiled", files[0].name)
    monkeypatch.setenv("SIMCORE_CACHE_MB", "0.025")
    cache.write_cached("sources", "a" * 20, "{}")
    assert [file.exists() for file in files] == [True, False, False, True]
    assert "deleted the oldest 2 of the files" in caplog.text and "SIMCORE_CACHE_MB" in caplog.text


def test_it_keeps_todays_files_and_the_users(put, monkeypatch):
    key, digest = "a" * 24, "b" * 20
    names = (f"sources/{digest}", f"networks/g/quick/{key}.npz", f"networks/g/long/{key}.npz")
    going = [put(name, 2) for name in (*names, "compiled/.0123abcd.draft")]
    names = (f"networks/g/long/{digest}.npz", "learned/pig-2/0123abcd/learned.npz", "sources/rules.pdf")
    staying = [put(f"compiled/{key}.bin", 0.9), *(put(name, 99) for name in names)]
    monkeypatch.setenv("SIMCORE_CACHE_MB", "0")
    cache.write_cached("sources", "a" * 20, "{}")
    assert not any(map(Path.exists, going)) and all(map(Path.exists, staying))


def test_it_keeps_a_hundred_long_learnings(put, tmp_path):
    files = [put(f"networks/g/long/{number:024}.npz", 2 + number, 1) for number in range(103)]
    cache.trim_cache(tmp_path)
    assert [file.exists() for file in files] == [True] * 100 + [False] * 3


def test_it_is_measured_once_an_hour(put, tmp_path, monkeypatch):
    monkeypatch.setenv("SIMCORE_CACHE_MB", "0")
    cache.trim_cache(tmp_path)
    old = put(f"sources/{'a' * 20}", 2)
    cache.trim_cache(tmp_path)
    assert old.exists()
    age(tmp_path / ".measured", 2 * HOUR / DAY)
    cache.trim_cache(tmp_path)
    assert not old.exists()
