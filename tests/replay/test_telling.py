import json
import re
import shlex
from pathlib import Path

import polars as pl
import pytest

import simcore
from simcore.questions.telling.picking import median, pick
from tests.replay.players import eager, farmer

HUMANS = "why-humans-why"


@pytest.mark.parametrize("batch", [1, 3, 7])
def test_planted_games_are_picked_whatever_the_batches(batch):
    rows = [
        (0, 5, 50, 0, 0),  # as close as game 4, but a tie at nothing
        (1, 6, 60, 20, 15),  # every median
        (2, 7, 80, 1, 41),
        (3, 7, 90, 30, 22),
        (4, 5, 40, 18, 18),
        (5, 6, 70, 42, 2),  # as wide as game 2, but later
        (6, 4, 30, 12, 10),
    ]
    frame = pl.DataFrame(rows, ["game", "turns", "decisions", "score_0", "score_1"], orient="row")
    picked, counts = pick(lambda: frame.iter_slices(batch), 2)
    games = {kind: row["game"] for kind, row in picked.items()}
    assert games == {"blowout": 2, "closest": 4, "longest": 3, "typical": 1}
    assert [median(counts[name]) for name in ("top", "margin", "turns", "decisions")] == [20, 5, 6, 60]


def test_each_pick_is_the_stored_game_and_its_command_replays_it(command):
    options = ("--games", 200, "--strategies", "random", "--seed", 8, "--set", "rounds=5", "--json")
    fresh = json.loads(command("telling", HUMANS, *options)[1])
    (stored,) = simcore.list_runs()
    again = json.loads(command("telling", HUMANS, "--run", stored.folder, "--json")[1])
    rows = stored.to_polars()
    scores = rows.select("score_0", "score_1", "score_2").rows()
    picks = {each["kind"]: each for each in fresh["picks"]}
    assert list(picks) == ["blowout", "closest", "longest", "typical", "decided", "barred"]
    assert picks["blowout"]["margin"] == max(sorted(each)[2] - sorted(each)[1] for each in scores)
    assert picks["longest"]["decisions"] == rows["decisions"].max()
    for first, second in zip(fresh["picks"], again["picks"], strict=True):
        assert (tuple(first["scores"]) == scores[first["index"]]) == (first["kind"] != "barred")
        assert Path("reports/latest/why-humans-why-telling", first["page"]).exists()
        for each in (first, second):
            replayed = json.loads(command(*shlex.split(each["command"])[1:], "--json")[1])
            assert [seat["score"] for seat in replayed["seats"]] == first["scores"]


def test_a_planted_card_is_found_to_decide_a_game():
    result = simcore.telling(
        HUMANS, games=200, strategies=farmer, jobs=1, set=["abilities.Ecotourism.amount=500"]
    )
    played, barred = result.picks.to_dicts()[-2:]
    assert result.card == "Ecotourism" and played["index"] == barred["index"]
    assert played["winners"] == [played["seat"]] and played["seat"] not in barred["winners"]
    winner = result.watch("decided").seats["name"][played["seat"]]
    assert f"{winner} activates Ecotourism" in result.watch("decided").log
    assert f"{winner} activates Ecotourism" not in result.watch("barred").log


def test_a_card_that_nobody_plays_decides_nothing():
    """Barring a card changes what `random` picks, and so the winner, though no card is ever active."""
    options = {"games": 300, "strategies": "random", "jobs": 1, "set": ["cards.active=0"]}
    result = simcore.telling(HUMANS, card="seed bank", **options)
    assert "decided" not in result.picks["kind"].to_list()
    assert "No game was found that Seed Bank decided" in result.findings[0].text


def test_a_plant_trait_can_decide_a_game():
    result = simcore.telling(
        "evolution", card="tree", games=60, strategies=eager, jobs=1, set="expansions=plantarium"
    )
    winner = result.watch("decided").seats["name"][result.picks["seat"][-1]]
    assert f"{winner} puts tree on" in result.watch("decided").log


def test_one_game_solo_play_and_a_game_without_cards(pig):
    assert set(simcore.telling("evolution", games=1, strategies="random", jobs=1).picks["index"]) == {0}
    solo = simcore.telling(HUMANS, games=30, players=1, strategies="random", jobs=1)
    assert solo.picks["kind"].to_list() == ["highest", "lowest", "longest", "typical"]
    assert "where the median is" in repr(solo)
    with pytest.raises(simcore.InputError, match="no other winner"):
        simcore.telling(HUMANS, players=1, card="Seed Bank")
    assert simcore.telling(pig, games=30, jobs=1).picks.height == 4


def test_the_report_links_to_the_games(tmp_path):
    study = tmp_path / "study.toml"
    section = f'[[section]]\ngame = "{HUMANS}"\nstrategies = "random"\nquestion = '
    study.write_text(f'{section}"telling"\ngames = 100\n{section}"replay"\nindex = 4\n', encoding="utf-8")
    page = simcore.report(study, out=tmp_path / "out", jobs=1).page
    links = re.findall(r'<a href="([^"#]+\.html)">', page.read_text(encoding="utf-8"))
    assert len(set(links)) == 7
    assert all('id="felt"' in (page.parent / link).read_text(encoding="utf-8") for link in links)
