"""Sheets made from a level's own games find that level, and seldom raise a false alarm."""

import re
from pathlib import Path

import openpyxl
import polars as pl
import pytest

import simcore
from simcore.cli.main import execute

WHY = "why-humans-why"
QUIET = {"jobs": 1, "progress": None}
LEVELS = {"levels": "random,balanced", **QUIET}


def rows_of(strategy, games, seed=9, **options):
    record = simcore.record(
        WHY, strategies=strategy, games=games, seed=seed, frames="players", **options, **QUIET
    )
    cards = pl.col("held").cast(pl.List(pl.String)).list.join("; ").replace("", "none")
    return record.players.select("game", "score", cards=cards)


def ask(rows, folder, **options):
    rows.write_csv(folder / "games.csv")
    return simcore.playtest(WHY, folder / "games.csv", **LEVELS | options)


@pytest.mark.parametrize("level", ["random", "balanced"])
def test_it_finds_the_level_that_played(level, tmp_path):
    result = ask(rows := rows_of(level, 30), tmp_path)
    assert result.nearest == result.nearest_in_cards == level
    assert result.levels.filter("score_fits")["name"].to_list() == [level]
    assert result.levels.filter("cards_fit")["name"].to_list() == [level]
    assert (
        result.score == pytest.approx(rows["score"].mean())
        and f"Only {level} scores" in result.findings[0].text
    )
    assert all(result.plot(name).axes for name in ("scores", "cards"))
    assert "(each of 2 levels)" in repr(result) and set(result.lineup) == {level}


def test_ten_games_of_a_level_fit_it_nineteen_times_in_twenty(tmp_path):
    rows = rows_of("balanced", 2_000)
    bounds = ask(rows.head(30), tmp_path).measures.filter(level="balanced")
    games = rows.group_by("game").agg(pl.col("score").mean(), margin=pl.col("score").sort().diff().last())
    sheets = games.group_by(pl.col("game") // 10).agg(pl.col("score", "margin").mean())
    for measure, low, high in bounds["measure", "low", "high"].head(2).rows():
        assert 0.9 < sheets[measure].is_between(low, high).mean() < 0.99


def test_it_names_a_card_that_people_love_and_scores_beyond_every_level(tmp_path):
    rows = rows_of("balanced", 10).with_columns(pl.col("score") + 500, pl.col("cards") + ", seed bank")
    result = ask(rows, tmp_path)
    odd = result.cards.filter(pl.col("reading") != "fits", level="balanced")
    assert odd["name", "people", "reading"].rows() == [("Seed Bank", 1, "above")]
    said = " ".join(each.text for each in result.findings)
    assert "more than every level" in said and "What 10 games can't show" in said


def test_each_game_is_set_beside_its_own_number_of_players(tmp_path):
    solo = rows_of("balanced", 3, players=1).with_columns(pl.col("game") + 10, cards=pl.lit(""))
    result = ask(pl.concat([rows_of("balanced", 1, players=2), solo]), tmp_path, levels="balanced", games=400)
    one, two = (simcore.run(WHY, players=each, games=400, **QUIET).mean_score for each in (1, 2))
    assert result.levels["score"][0] == pytest.approx((3 * one + two) / 4)
    assert (result.playtests, result.playtests_with_cards) == (4, 1)


def test_the_pages_sheet_is_read_as_text_and_as_a_workbook(tmp_path, monkeypatch, capsys):
    page = (Path(__file__).parents[2] / "docs" / "playtests.md").read_text(encoding="utf-8")
    text, book = re.search(r"```csv\n(.*?)```", page, re.DOTALL)[1], openpyxl.Workbook()
    monkeypatch.chdir(tmp_path)
    Path("games.csv").write_text(text)
    assert execute(f"playtest {WHY} games.csv --levels balanced --games 100 --jobs 1".split()) == 0
    assert "Your players scored 89.8" in capsys.readouterr().out
    for row in (["Our games"], ["Partida", "Puntos", "Notas"], [1, 96, "long"], [1, 71.0]):
        book.active.append(row)
    book.save("games.xlsx")
    result = simcore.playtest(WHY, "games.xlsx", games=100, **LEVELS)
    assert (result.score, result.score_low, result.unread_columns) == (83.5, None, ["Notas"])
    assert "only the scores are compared" in str(result)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("who,score\nAna,3", "needs the columns game and score"),
        ("game,score\n", "has no games"),
        ("game,score,points\n1,2,3", "two columns give the score"),
        ("game,score\n1,9\n,8", "cell A3: the game is missing"),
        ("game,score\n1,many", "cell B2: 'many'"),
        ("game,score,cards\n1,9,Sed Bank", "cell C2.*Did you mean 'Seed Bank'"),
        ("game,player,score\n1,Ana,9\n1,ana,8", "cell B3.*twice"),
        ("game,score\n" + "1,9\n" * 4, "row 2: .* this game has 4"),
    ],
)
def test_a_slip_names_its_cell(text, message, tmp_path):
    (tmp_path / "games.csv").write_text(text)
    with pytest.raises(simcore.InputError, match=message):
        simcore.playtest(WHY, tmp_path / "games.csv", **LEVELS)
