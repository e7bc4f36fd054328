"""The networks that come with the games."""

import random

import pytest

import simcore
from benchmarks.networks import NETWORKS
from simcore.asking.setup import make_setup
from simcore.conformance import check_game
from simcore.games.contract import find_game
from simcore.games.expert import expert_of
from simcore.learning import shelf

EVOLUTION, WHY = "evolution", "why-humans-why"
QUIET = {"jobs": 1, "progress": None}
APEX = "name,cost,copies,effect,amount,if\nApex,1,6,points,12,third>=1\nBlank,1,60,none,,\n"


def test_every_table_of_the_bundled_rules_has_its_own_and_all_are_small():
    for name, networks in NETWORKS.items():
        game = find_game(name)
        assert {each.players for each in networks} == set(game.players)
        for _, changes, players, *_ in networks:
            rules = simcore.load_rules(name, changes=changes)
            assert shelf.course_from(shelf.shipped(game), rules, players)[1] == 0
    files = [file for name in NETWORKS for file in find_game(name).sight.networks.iterdir()]
    assert sum(file.stat().st_size for file in files) <= 2_000_000


@pytest.mark.parametrize(
    "game, least, digest", [(EVOLUTION, 0.8, "eb9b3112ae12eec3"), (WHY, 0.5, "a8c3e20d83a3a2b2")]
)
def test_it_beats_balanced_in_the_same_games_on_every_processor(game, least, digest):
    found = simcore.run(game, strategies="expert,balanced,balanced", games=1500, **QUIET)
    assert found.strategies["low"][0] > least and found.digest[:16] == digest


@pytest.mark.parametrize("game", [EVOLUTION, WHY])
def test_it_plays_legally_and_cannot_peek_whatever_the_rules(game):
    draw = random.Random(0)
    for seed, learned in enumerate(shelf.shipped(find_game(game)) * (4 if game == WHY else 1)):
        changes = {
            "income": draw.randint(0, 60),
            "rounds": draw.randint(1, 14),
            "cards.dealt": draw.randint(0, 8),
        }
        changes |= {
            "cards.active": draw.randint(0, 6),
            "cards.hand": draw.randint(0, 5),
            "cards.free": draw.randint(0, 3),
        }
        rules = simcore.load_rules(game, changes=changes) if game == WHY else learned.rules
        outcome = check_game(rules, [expert_of(rules.game, learned)] * learned.players, seed)
        assert sum(outcome.shares) == 60


def test_a_card_that_needs_a_plan_is_not_judged_by_a_script_and_is_found_by_the_expert(tmp_path):
    (tmp_path / "cards.csv").write_text(APEX)
    options = {"set": "abilities=cards.csv", "games": 120, **QUIET}
    scripted = simcore.costs(WHY, **options)
    apex, blank = scripted.cards.to_dicts()
    assert (apex["verdict"], blank["verdict"], blank["acting"]) == ("unsure", "dead", None)
    assert apex["acting"] < 1 / 3 and any("--strategies expert" in each.advice for each in scripted.findings)
    assert (
        simcore.tune(WHY, mend=True, strategies="balanced", **options).changes.filter(name="Apex").is_empty()
    )

    apex, blank = simcore.costs(WHY, strategies="expert", **options).cards.to_dicts()
    assert apex["acting"] > 0.6 and apex["value_low"] > 10 and apex["verdict"] in ("cheap", "unpriceable")
    assert abs(blank["value"]) < 0.5


def test_acting_is_the_share_of_active_rounds_in_which_a_condition_held(tmp_path):
    rows = "Always,0,20,points,1,\nLate,0,20,points,1,round>=8\nNever,0,20,repel,1,\n"
    (tmp_path / "cards.csv").write_text("name,cost,copies,effect,amount,if\n" + rows)
    found = simcore.costs(WHY, set=["abilities=cards.csv", "events=none"], games=12, **QUIET)
    assert found.cards["acting"].to_list() == [1, 0, 0]


def test_the_verdict_on_the_seats_is_the_experts_in_a_study(tmp_path):
    section = '[[section]]\nquestion = "run"\ngame = "evolution"\n'
    (tmp_path / "alone.toml").write_text(f"{section}games = 40000\n")
    (tmp_path / "both.toml").write_text(
        f'{section}games = 40000\n{section}games = 6000\nstrategies = "expert"\n'
    )
    alone, both = (simcore.report(f"{name}.toml", out=None, **QUIET).findings for name in ("alone", "both"))
    assert any("among beginners" in each.text and each.severity == "warning" for each in alone)
    assert not any("among beginners" in each.text for each in both)
    assert any(each.text.startswith("Beginners") and "experts" in each.text for each in both)


def test_unequal_players_never_show_that_the_seats_are_fair():
    found = simcore.run(EVOLUTION, strategies="balanced,random,random", games=30_000, **QUIET)
    assert found.seats["high"].max() < 1 / 3 + 0.02 and "seats are fair" not in repr(found)
    assert make_setup(EVOLUTION, {"strategies": "expert"}).all_experts


def test_a_field_with_one_expert_is_not_headed_as_experts(tmp_path):
    options = {"games": 40, "jobs": 1, "progress": None}
    met = simcore.tournament("why-humans-why", strategies="expert,balanced", **options)
    assert "2 computer players (each pair of 2 strategies)" in repr(met)
    (tmp_path / "games.csv").write_text("game,score\n1,150\n1,170\n2,160\n2,181\n", encoding="utf-8")
    seen = simcore.playtest("why-humans-why", tmp_path / "games.csv", levels="expert,random", **options)
    assert seen.nearest == "expert" and "2 computer players (each of 2 levels)" in repr(seen)
