"""A record holds the games of a run, and says of them what the log says."""

import json
import re
from collections import Counter
from pathlib import Path

import polars as pl
import pytest
from polars.testing import assert_frame_equal

import simcore
from simcore.asking.frames import FRAMES
from simcore.asking.setup import make_setup
from simcore.cli.main import execute
from simcore.games.evolution import log
from simcore.games.why_humans_why import log as ledger
from simcore.runs.arena import Arena
from simcore.runs.job import Job
from simcore.runs.playthrough import _read_log
from tests.deckbuilder.conformance import GAME as DECKBUILDER

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs" / "records.md").read_text(encoding="utf-8")
QUIET = {"jobs": 1, "progress": None}
MIXED = {"strategies": "balanced,random,balanced", "seed": 5, **QUIET}
WHY = "why-humans-why"
CASES = {
    "evolution": ("evolution", {}),
    "expansions": ("evolution", {"set": {"expansions": "plantarium,variation"}}),
    "humans": (WHY, {}),
    "second deck": (WHY, {"rules": ROOT / "examples" / "deck" / f"{WHY}.toml"}),
    "deck-builder": (DECKBUILDER, {}),
}


@pytest.fixture(scope="module", params=CASES)
def case(request):
    game, options = CASES[request.param]
    return game, options | MIXED, simcore.record(game, games=300, **options, **MIXED)


def test_they_are_the_games_of_a_run(case, tmp_path):
    game, options, record = case
    simcore.run(game, games=300, out=tmp_path, **options)
    run = simcore.list_runs(tmp_path)[0].to_polars()
    same = ("game", "turns", "decisions", "capped")
    assert record.games[same].rows() == run[same].rows()
    for seat in range(3):
        players = record.players.filter(seat=seat)
        assert players["score"].to_list() == run[f"score_{seat}"].to_list()
        assert players["win_share"].to_list() == [share / 60 for share in run[f"share_{seat}"]]
        assert (players["strategy"] == "random").to_list() == (run[f"player_{seat}"] == 1).to_list()
        assert (record.games["winner"] == seat).fill_null(False).equals(run[f"share_{seat}"] == 60)
    best = record.players.group_by("game", maintain_order=True).agg(pl.col("score").top_k(2).sort())
    assert record.games["margin"].to_list() == [first - second for second, first in best["score"]]


def test_every_seat_has_every_turn_and_the_last_has_the_final_score(case):
    _, options, record = case
    grid = [
        (game, turn + 1, seat)
        for game, turns in record.games["game", "turns"].rows()
        for turn in range(turns)
        for seat in range(3)
    ]
    assert record.turns["game", "turn", "seat"].rows() == grid
    last = record.turns.filter(pl.col("turn") == pl.col("turn").max().over("game"))
    assert "rules" in options or last["score"].equals(record.players["score"])  # that deck scores at the end


def test_the_events_are_the_lines_of_the_log(case):
    game, options, record = case
    setup = make_setup(game, options)
    arena, kinds = Arena(Job.of(setup.plan()), logging=True), setup.game.log(setup.rules).events
    for index in (0, 1, 299):
        arena.begin(index)
        arena.play_out()
        expected = []
        for line in _read_log(arena.table.lines[0].log):
            if line.kind in kinds:
                row = {"game": index, "turn": line.turn, "seat": line.seat if line.seat >= 0 else None}
                for number, cell in kinds[line.kind].cells():
                    given, meanings = getattr(line, number), cell.meanings
                    if cell.when and getattr(line, cell.when[0]) != cell.when[1]:
                        continue
                    if isinstance(meanings, range):
                        meanings = {given: given} if given in meanings else {}
                    elif isinstance(meanings, list | tuple):
                        meanings = dict(enumerate(meanings))
                    row[cell.column] = given if meanings is None else meanings.get(given)
                expected.append(dict.fromkeys(record.events.columns) | row | {"kind": kinds[line.kind].name})
        assert len(expected) > 100 and record.events.filter(game=index).to_dicts() == expected


def test_the_page_explains_every_column_and_kind(case):
    record = case[2]
    words = [column for frame in FRAMES for column in record.scan(frame).collect_schema()]
    assert [word for word in (*words, *record.kinds["name"]) if f"`{word}`" not in PAGE] == []
    assert all(len(record.to_pandas(frame)) == getattr(record, frame).height for frame in FRAMES)
    assert (
        dict(record.events["kind"].value_counts().rows()).items()
        <= dict(record.kinds["name", "count"].rows()).items()
    )


def test_no_kind_of_the_log_is_forgotten():
    kept = {game: set(simcore.record(game, games=1, **QUIET).kinds["name"]) for game in ("evolution", WHY)}
    assert set(log.KINDS) - kept["evolution"] == {"turn_scored", "animal_set"}
    assert set(ledger.KIND_NAMES) - kept[WHY] == {"given"}  # only experiments give


def test_evolutions_births_and_deaths_add_up_to_its_turns_and_its_holdings():
    record = simcore.record("evolution", games=200, **MIXED)
    events, last = record.events, record.turns.group_by("game", "seat", maintain_order=True).last()
    born, kind = pl.col("kind") == "species_born", pl.col("kind")
    counts = events.group_by("game", "seat").agg(
        animals=(born | (kind == "animal_added")).sum() - (kind == "died").sum(),
        species=born.sum() - (kind == "extinct").sum(),
    )
    assert counts.sort("game", "seat").rows() == last["game", "seat", "animals", "species"].rows()
    assert (last["wiped_out"] == (last["species"] == 0)).all()
    living = events.join(events.filter(kind="extinct"), on=["game", "species_id"], how="anti")
    gained, lost = (
        Counter(living.filter(kind=each)["game", "seat", "trait"].rows())
        for each in ("trait_gained", "trait_lost")
    )
    assert {
        (game, seat, name)
        for game, seat, held in record.players["game", "seat", "held"].rows()
        for name in held
    } == set(gained - lost)


def test_the_ledger_adds_up_to_the_herds_even_in_large_numbers():
    rich = {"boards.marine.start.producer": 9_000, "ceiling": 30_000}
    record = simcore.record(WHY, games=50, set=rich, **QUIET)
    sign = {ledger.KIND_NAMES[kind]: 1 - 2 * (kind in ledger.LOSSES) for kind in ledger.GAINS + ledger.LOSSES}
    change = pl.col("amount") * pl.col("kind").cast(str).replace_strict(sign, default=0)
    totals = record.events.filter(order="producer").group_by("game", "seat").agg(change.sum())
    assert record.events["amount"].max() >= 9_000
    assert (
        totals.sort("game", "seat").rows() == record.turns.filter(turn=7)["game", "seat", "producers"].rows()
    )


def test_frames_and_kinds_can_be_chosen():
    whole = simcore.record(WHY, games=40, **QUIET)
    some = simcore.record(WHY, games=40, frames="turns,events", kinds="bought,taken", **QUIET)
    assert_frame_equal(some.events, whole.events.filter(pl.col("kind").is_in(["bought", "taken"])))
    assert_frame_equal(some.turns, whole.turns)
    assert_frame_equal(simcore.record(WHY, games=40, frames="players", **QUIET).players, whole.players)
    with pytest.raises(simcore.InputError, match="no frame 'players'"):
        _ = some.players


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"kinds": "buoght"}, "Did you mean 'bought'"),
        ({"frames": "event"}, "Did you mean 'events'"),
        ({"frames": "games", "kinds": "bought"}, "Add events to --frames"),
        ({"precision": 0.1}, "no --precision"),
        ({"games": 10**10}, "can be recorded"),
    ],
)
def test_bad_options_are_refused(options, message):
    with pytest.raises(simcore.InputError, match=message):
        simcore.record(WHY, **options, **QUIET)


def test_a_game_without_a_log_records_its_actions(pig):
    record = simcore.record(pig, games=20, players=2, **QUIET)
    assert set(record.events["kind"]) == {"roll", "hold"}
    assert record.events.height >= record.games["decisions"].sum()
    assert record.players.filter(win_share=1)["score"].min() >= 100


def test_the_command_writes_the_same_frames_on_another_backend(tmp_path, capsys):
    out = tmp_path / "odd [name]"
    line = f"record {WHY} --games 2100 --backend processes --jobs 2 --chunk-size 300 --json --out"
    assert execute([*line.split(), str(out)]) == 0
    folder, record = (
        Path(json.loads(capsys.readouterr().out)["folder"]),
        simcore.record(WHY, games=2100, **QUIET),
    )
    later = simcore.record(WHY, games=10, out=out, **QUIET)
    for frame in FRAMES:
        assert_frame_equal(
            pl.read_parquet(sorted((folder / frame).iterdir()), glob=False), getattr(record, frame)
        )
        assert_frame_equal(getattr(later, frame), getattr(record, frame).filter(pl.col("game") < 10))


def test_a_large_record_is_scanned_from_files_that_outlast_the_result(monkeypatch):
    monkeypatch.setattr("simcore.questions.record.measure.MOST_IN_MEMORY", 5)
    scan = simcore.record(WHY, games=10, **QUIET).scan("games")
    assert "Parquet SCAN" in scan.explain() and scan.collect().height == 10


def test_the_pages_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    made = {}
    exec("".join(re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)), made)
    assert made["by_species"]["win_share"][0] < 1 / 3 < made["by_species"]["win_share"][4]
    assert made["poison"]["len"].sum() > 50
    assert 0 < made["figures"].value[0] < 1 / 3 and made["figures"].measure.nunique() == 3
