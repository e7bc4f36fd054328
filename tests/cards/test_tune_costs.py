import pytest

import simcore
from simcore.asking.setup import make_setup
from simcore.games.why_humans_why.parts import MARKET
from simcore.questions.costs import survey as price_survey
from simcore.questions.tune import Tune
from simcore.questions.tune.mends import Mending

GAME = "why-humans-why"
# A card of one round is worth its points whenever it is bought.
ROWS = ["Four,20,15,points,,4,1", "Five,0,15,points,,5,1", "Blank,3,15,none", "Idea,9,15"]


def tuned(options, out=None, **own):
    return simcore.tune(GAME, **options, out=out, **own)


def costs(result):
    return dict(result.after.select("name", "cost").rows())


def test_only_the_costs_change_and_the_designers_file_stays(planted, tmp_path, shown):
    options = planted(ROWS, start__score=50)
    draft = (tmp_path / "abilities.csv").read_bytes()
    result = tuned(options, tmp_path / "out")
    found = shown(result)
    assert [card["verdict"] for card in found["before"]] == ["dear", "cheap", "dead", "unmodelled"]
    assert [card["verdict"] for card in found["after"]] == ["fair", "fair", "dead", "unmodelled"]
    wanted = (
        draft.replace(b"Four,20", b"Four,4").replace(b"Five,0", b"Five,5").replace(b"Blank,3", b"Blank,0")
    )
    assert (tmp_path / "out" / "abilities.csv").read_bytes() == wanted
    assert (tmp_path / "abilities.csv").read_bytes() == draft
    assert (result.within, result.settled) == (["Four", "Five"], True)
    assert costs(tuned(options, tmp_path / "out", keep=["four"]))["Four"] == 20  # its own file is replaced


def test_the_check_plays_seeds_that_the_search_never_did(planted, monkeypatch):
    seeds, play = [], price_survey.play_quotes
    monkeypatch.setattr(
        price_survey, "play_quotes", lambda setup, *rest: (seeds.append(setup.seed), play(setup, *rest))
    )
    result = tuned(planted(ROWS[:2], start__score=50, seed=3))
    assert list(dict.fromkeys(seeds)) == [*result.search_seeds, result.fresh_seed]


def test_it_takes_every_threshold_of_costs(planted):
    options = planted(["Four,4,30,points,,4,1", "Twenty,23,30,points,,20,1"], start__score=200)
    assert costs(simcore.tune(GAME, **options)) == {"Four": 4, "Twenty": 20}
    result = simcore.tune(GAME, minimum=5, relative_tolerance=0.5, **options)
    assert costs(result) == {"Four": 0, "Twenty": 23}
    assert result.after["verdict"].to_list() == ["dead", "fair"]


def test_bounds(planted, tmp_path):
    result = tuned(planted(ROWS, start__score=50), bounds=["Five=:2", "1:12"])
    assert costs(result) == {"Four": 4, "Five": 2, "Blank": 1, "Idea": 9}
    assert (result.at_bound, result.outside) == (["Five"], [])
    draft = (tmp_path / "abilities.csv").read_bytes()
    ((_, path),) = result.write_side_files(tmp_path)
    assert b"Five,2," in path.read_bytes()
    assert (tmp_path / "abilities.csv").read_bytes() == draft


@pytest.mark.parametrize("folder", [".", "other"])
def test_no_file_of_the_designers_is_replaced_and_no_game_is_played_first(planted, tmp_path, folder):
    options = planted(ROWS)
    (tmp_path / "other").mkdir()
    (tmp_path / "other" / "abilities.csv").write_text("notes", encoding="utf-8")
    files = {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}
    with pytest.raises(simcore.InputError, match="--out"):
        tuned(options, tmp_path / folder)
    assert files == {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}


@pytest.mark.parametrize("mend", [False, True])
def test_a_dead_card_gets_the_smallest_amount_that_revives_it(planted, mend, shown):
    # 10% of 4 turtles rounds down to none. 25% is the least that kills one.
    options = planted(
        ["Smog,2,70,cull_percent,second,10,1,others"],
        **{"income": 0, "cards__free": 0},
        start__second=4,
        start__producer=8,
        start__score=50,
    )
    result = tuned(options, mend=mend, stretch=3)
    assert result.mends.select("problem", "column", "old", "new", "applied").rows() == [
        ("dead", "amount", 10, 25, mend)
    ]
    assert shown(result)["after"][0]["verdict"] == ("fair" if mend else "dead")
    assert costs(result) == {"Smog": 7 if mend else 0}
    assert ("amount of its cull percent effect" in result.sheet["what"]) == mend


def test_no_amount_is_more_than_doubled_unasked(planted):
    rules = {"income": 0, "cards__free": 0, "start__second": 4, "start__producer": 8, "start__score": 50}
    result = tuned(planted(["Smog,2,70,cull_percent,second,10,1,others"], **rules), mend=True)
    assert result.changes.rows() == [("Smog", "cost", 2, 0)]
    left = [each for each in result.answer.advice.changes if each.measure == "card_value"]
    assert [(each.why, each.cells) for each in left] == [("worthless even for free", ())]


def test_a_mend_makes_no_twin(planted):
    rows = ["Small,3,30,points,,3,1", "Four,4,30,points,,4,1"]
    result = tuned(planted(rows, start__score=50, cards__free=0), mend=True, minimum=3.5)
    assert result.mends.select("name", "column", "new").rows() == [("Small", "amount", 5)]
    assert costs(result) == {"Small": 5, "Four": 4}


def test_a_card_that_does_more_costs_more(planted):
    rows = ["Four,4,30,points,,4,1", "Five,4,30,points,,5,1", "Die,4,3,points,,d6,1"]
    found = costs(tuned(planted(rows, start__score=50), tolerance=3))
    assert found["Five"] == found["Four"] + 1


@pytest.mark.parametrize(("earliest", "mend"), [("first_round", (None, 2)), ("", (None, 5))])
def test_a_first_pick_is_dealt_later_or_else_gets_the_smallest_change(planted, monkeypatch, earliest, mend):
    # Rivals' free picks give 11 points. Prize gives 14: 10 with two rounds fewer, or 7 with half the amount.
    monkeypatch.setitem(vars(MARKET), "earliest", earliest)
    result = tuned(
        planted(["Prize,5,1,points,,2", "Usual,11,62,points,,11,1"], games=200, start__score=50), mend=True
    )
    assert result.mends.select("name", "column", "old", "new").rows() == [
        ("Prize", earliest or "rounds", *mend)
    ]
    assert "first_pick" in result.before["warnings"][0]
    assert "first_pick" not in result.after["warnings"][0]


@pytest.mark.parametrize(
    ("own", "words"),
    [
        ({"bounds": ["3"]}, "LOW:HIGH"),
        ({"bounds": ["5:2"]}, "low to high"),
        ({"bounds": ["5:9", "Four=:2"]}, "no cost"),
        ({"bounds": ["Fuor=1:2"]}, "Did you mean 'Four'"),
        ({"keep": ["Fiev"]}, "Did you mean 'Five'"),
        ({"mend": "yes"}, "true or false"),
    ],
)
def test_bad_input(planted, own, words):
    with pytest.raises(simcore.InputError, match=words):
        tuned(planted(ROWS), **own)


def test_a_pick_that_was_seen_in_a_single_game_is_played_on(planted):
    setup = make_setup(GAME, planted(["Usual,4,62,points,,4,1"], start__score=50))
    mending = Mending(Tune(GAME), set(), games=3)  # its first look is of one game
    assert mending.tame(setup) is setup and not mending.mends
