"""A run whose manifest can't be read is still listed, and can be cleared."""

import json
import shutil
from pathlib import Path

import pytest

import simcore
from simcore.cli.main import execute
from simcore.runs.manifest import KEYS

RELEASED = Path(__file__).parents[1] / "release" / "format-1" / "runs"
HURT, SOUND = "evolution-games-06f66a4684f3", "why-humans-why-games-85335cac1938"


def edited(**changes):
    def edit(content):
        manifest = json.loads(content) | changes
        return json.dumps({key: value for key, value in manifest.items() if value is not None}).encode()

    return edit


DAMAGE = {
    "cut short": lambda content: content[:100],
    "empty": lambda content: b"",
    "not text": lambda content: b"\xff\xfe\x00\x81",
    "a list": lambda content: b"[1]",
    "too deep": lambda content: b"[" * 100_000,
    "another's": lambda content: b'{"name": "x"}',
    "missing": None,
    "nameless strategies": edited(strategies=[{}]),
    "games in words": edited(games="many"),
    **{f"no {key}": edited(**{key: None}) for key in ("kind", *KEYS)},
}


@pytest.fixture
def out(tmp_path):
    shutil.copytree(RELEASED, tmp_path / "runs")
    return tmp_path


def hurt(out, damage):
    manifest = out / "runs" / HURT / "manifest.json"
    manifest.write_bytes(damage(manifest.read_bytes())) if damage else manifest.unlink()


def runs(out, capsys, *arguments, status=0):
    assert execute(["runs", *arguments, f"--out={out}"]) == status
    printed = capsys.readouterr()
    return json.loads(printed.out) if "--json" in arguments else printed.out + printed.err


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_it_is_listed_and_cleared(out, capsys, damage):
    hurt(out, damage)
    (notes := out / "runs" / HURT / "notes.parquet").write_bytes(b"mine")
    damaged, sound = runs(out, capsys, "list", "--json")["runs"]
    assert damaged.keys() == sound.keys() and damaged["bytes"] > 0
    assert [(each["name"], each["damaged"], each["complete"]) for each in (damaged, sound)] == [
        (HURT, True, False),
        (SOUND, False, True),
    ]
    assert f"{HURT}: damaged" in runs(out, capsys, "list")
    for read in (simcore.list_runs(out)[0].to_polars, lambda: simcore.open_run(notes.parent)):
        with pytest.raises(simcore.InputError, match=r"damaged or missing.*runs clear"):
            read()
    assert runs(out, capsys, "clear", HURT, "--json") == {"cleared": [HURT]}
    assert list(notes.parent.iterdir()) == [notes]
    assert [each.folder.name for each in simcore.list_runs(out)] == [SOUND]


def test_one_with_no_chunks_yet_is_cleared_too(out):
    hurt(out, DAMAGE["empty"])
    for chunk in (out / "runs" / HURT).glob("*.parquet"):
        chunk.unlink()
    assert simcore.clear_runs(out) == [HURT, SOUND]
    assert [path for path in (out / "runs").rglob("*") if path.name != ".locks"] == []


def test_the_users_own_folders_are_no_runs(out):
    theirs = {
        "mine/manifest.json": b"{",
        "lab-trial-0123456789ab/manifest.json": b'{"rate": 1}',
        "a.txt": b"",
    }
    for name, content in theirs.items():
        (out / "runs" / name).parent.mkdir(exist_ok=True)
        (out / "runs" / name).write_bytes(content)
    assert simcore.clear_runs(out) == [HURT, SOUND]
    assert {name: (out / "runs" / name).read_bytes() for name in theirs} == theirs


def test_a_newer_format_is_listed_and_left_alone(out, capsys, caplog):
    hurt(out, edited(format=99, strategies=None))
    before = sorted((out / "runs" / HURT).iterdir())
    newer, sound = runs(out, capsys, "list", "--json")["runs"]
    assert "format 99" in newer["problem"] and not newer["damaged"] and sound["complete"]
    assert f"{HURT}: stored by a newer simcore" in runs(out, capsys, "list")
    assert "A newer simcore" in runs(out, capsys, "clear", SOUND, HURT, status=2)
    assert simcore.clear_runs(out) == [SOUND] and HURT in caplog.text
    assert sorted((out / "runs" / HURT).iterdir()) == before


def test_its_command_mends_it(pig, tmp_path):
    simcore.run(pig, games=40, out=tmp_path)
    (manifest,) = tmp_path.glob("runs/*/manifest.json")
    manifest.write_bytes(edited(seed=None)(manifest.read_bytes()))
    assert simcore.run(pig, games=40, out=tmp_path).games_reused == 40
    assert simcore.list_runs(tmp_path)[0].describe()["seed"] == 0
