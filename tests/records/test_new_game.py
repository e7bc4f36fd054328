"""A game played by hand is the game that a run plays."""

import copy
import random
import re
from pathlib import Path

import pytest

import simcore
from simcore.asking.setup import make_setup
from simcore.runs.arena import Arena
from simcore.runs.job import Job
from tests.deckbuilder.conformance import GAME as DECKBUILDER

ROOT = Path(__file__).parents[2]
WHY = "why-humans-why"
GAMES = ["evolution", WHY, DECKBUILDER]
QUIET = {"jobs": 1, "progress": None}


def steps(log):
    return log[log.index("\n\n") :]


@pytest.mark.parametrize("name", GAMES)
def test_a_runs_actions_give_its_deal_its_story_and_its_scores(name):
    game, arena = simcore.new_game(name, seed=4, index=9), Arena(Job.of(make_setup(name, {"seed": 4}).plan()))
    arena.begin(9)
    while not game.over:
        assert game.legal() == arena.legal() and game.seat == arena.state().view.seat
        assert game.win_shares is None
        game.step(action := arena.choose())
        arena.apply(action)
    replay = simcore.replay(name, seed=4, index=9, **QUIET)
    assert [game.scores, game.win_shares] == [replay.seats[key].to_list() for key in ("score", "win_share")]
    assert steps(game.log) == steps(replay.log)
    assert game.legal() == [] and game.seat is None


@pytest.mark.parametrize("name", GAMES)
def test_strategies_sit_where_they_are_put(name):
    record = simcore.record(name, strategies="balanced,random,balanced", games=3, frames="players", **QUIET)
    for (index,), seats in record.players.group_by("game"):
        game = simcore.new_game(name, index=index, strategies=seats["strategy"].to_list())
        assert game.over and game.scores == seats["score"].to_list()


@pytest.mark.parametrize(
    "strategies", [{0: "balanced", 2: "random"}, "balanced,hand,random", ["balanced", None, "random"]]
)
def test_only_your_seat_waits(strategies):
    game, seats = simcore.new_game("evolution", strategies=strategies), set()
    while not game.over:
        seats.add(game.seat)
        game.step(game.legal()[0])
    assert seats == {1} and "Gold (seat 1): by hand\nPink (seat 2): random" in game.log


@pytest.mark.parametrize(
    ("name", "options", "phrases"),
    [
        (
            "evolution",
            {"set": {"expansions": "plantarium,variation"}},
            ["attack G", " from ", "put ", "keep "],
        ),
        (
            "evolution",
            {"rules": ROOT / "examples/traits/evolution.toml"},
            ["use ", "lose animal", "shelter B"],
        ),
        (
            WHY,
            {"rules": ROOT / f"examples/deck/{WHY}.toml"},
            ["use ", "buy ", "breed the third", "activate "],
        ),
        (DECKBUILDER, {"set": {"most_rounds": 9}}, ["buy Pearl for", "play ", "finish buying"]),
    ],
)
def test_each_legal_action_has_words_of_its_own(name, options, phrases):
    rng, said = random.Random(0), set()
    for index in range(3):
        game = simcore.new_game(name, index=index, **options)
        while not game.over:
            words = list(map(str, legal := game.legal()))
            assert len(set(words)) == len(words), words
            said.update(words)
            game.step(rng.choice(legal[:-1] or legal) if rng.random() < 0.8 else legal[-1])
    assert [phrase for phrase in phrases if not any(phrase in each for each in said)] == []


def test_species_have_the_names_that_the_replay_gives_them():
    game = simcore.new_game("evolution", seed=2)
    for _ in range(7):
        game.step("play a new species")
    name = (words := next(str(each) for each in reversed(game.legal()) if "add an" in str(each))).split()[-1]
    game.step(words)
    assert name[1] > "1" and f"adds an animal to {name}, which has 2." in game.log


def test_a_clone_plays_on_alike_and_apart():
    def finish(game, place):
        while not game.over:
            game.step(game.legal()[place])
        return game.scores, game.log

    game = simcore.new_game(WHY, strategies={1: "balanced", 2: "random"})
    for _ in range(12):
        game.step(game.legal()[0])
    before, twin, other = game.log, game.clone(), copy.deepcopy(game)
    ending = finish(twin, 0)
    assert finish(other, -1) != ending and game.log == before and not game.over
    assert finish(game, 0) == ending


@pytest.mark.parametrize(
    "action", [-1, 63, 2**70, "play a species", None, 1.0, True, 1 | 1 << 40, 1 - (1 << 40)]
)
def test_an_illegal_action_is_refused_and_changes_nothing(action):
    game = simcore.new_game("evolution")
    before = game.log, game.legal()
    with pytest.raises(simcore.InputError, match=r"not legal for seat \d|times at once"):
        game.step(action)
    assert (game.log, game.legal()) == before


def test_an_exchange_can_be_repeated_as_far_as_it_can_be_paid():
    game, breed = simcore.new_game(WHY, players=1), "breed the first order from producers"
    while breed not in map(str, game.legal()):
        game.step(game.legal()[0])
    twin = game.clone()
    with pytest.raises(simcore.InputError, match="The most is"):
        game.step(breed, times=500)
    game.step(breed, times=2)
    twin.step(breed)
    twin.step(breed)
    assert game.log == twin.log


def test_bad_options_are_refused():
    with pytest.raises(simcore.InputError, match="from 0 to 2, not 3"):
        simcore.new_game(WHY, strategies={3: "random"})
    with pytest.raises(simcore.InputError, match="index must be"):
        simcore.new_game(WHY, index=-1)
    with pytest.raises(simcore.InputError, match="is over"):
        simcore.new_game(WHY, strategies="random").step(0)
    with pytest.raises(TypeError, match="read-only"):
        simcore.new_game(WHY).view.turn = 5


def test_a_notebook_draws_the_table_as_it_stands(browser):
    name = "evolution"
    game, page, errors = (
        simcore.new_game(name, strategies={1: "balanced", 2: "balanced"}),
        browser.new_page(),
        [],
    )
    page.on("pageerror", lambda error: errors.append(error))
    for actions in (0, 9):
        for _ in range(actions):
            game.step(game.legal()[0])
        page.set_content(game._repr_html_())
        assert str(game.legal()[0]) in page.inner_text("p") and str(game.legal()[0]) in repr(game)
        assert re.fullmatch(r"Step (\d+) of \1", page.frame_locator("iframe").locator("#link").text_content())
    assert errors == []


def test_the_pages_examples_run():
    made, page = {}, (ROOT / "docs" / "playing.md").read_text(encoding="utf-8")
    exec("".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL)), made)
    assert made["game"].over and not made["other"].over and made["env"].game.over
