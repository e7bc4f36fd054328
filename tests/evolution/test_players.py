"""The bundled scripts, in whole games and in positions."""

from collections import Counter

import pytest

from simcore.engine.contract import WHOLE_WIN
from simcore.games.evolution.actions import ACTION_KINDS
from simcore.games.evolution.game import GAME
from simcore.inputs.rules import load_rules
from simcore.inputs.strategies import load_strategy
from simcore.kit import kind_of
from simcore.runs.arena import Arena
from simcore.runs.job import Job
from simcore.runs.plan import Entrant, Plan
from tests.evolution.position import developing, feeding

EVERYTHING = ("expansions=plantarium,variation", "divergence=true")
STYLES = ["balanced", "breeder", "hoarder", "hunter", "mutator"]


def arena_for(strategies, changes=(), logging=False):
    lineup = tuple(Entrant(load_strategy(GAME, each)) for each in strategies)
    return Arena(Job.of(Plan(load_rules(GAME, None, changes), lineup)), logging=logging)


def kinds_taken(strategy, changes=(), games=40):
    arena, kinds = arena_for([strategy] * 3, changes), Counter()
    view = arena.state().view
    for game in range(games):
        arena.begin(game)
        while not view.over:
            action = arena.choose()
            kinds[ACTION_KINDS[kind_of(action)]] += 1 / games
            arena.apply(action)
    return kinds


@pytest.mark.parametrize("changes", [(), EVERYTHING], ids=["base", "everything"])
@pytest.mark.parametrize("name", STYLES)
def test_each_script_beats_random(name, changes):
    arena, wins = arena_for([name, "random"], changes), 0
    for game in range(600):
        arena.begin(game)
        wins += arena.play_out().shares[game % 2] / WHOLE_WIN
    assert wins / 600 >= (0.9 if name == "balanced" else 0.8)


def test_the_styles_differ_as_their_ideas_say():
    kinds = {name: kinds_taken(name, games=12) for name in STYLES}
    usual = kinds["balanced"]
    assert usual["trait"] > usual["animal"] + usual["new_species"]
    assert kinds["breeder"]["trait"] < usual["trait"] / 2
    assert kinds["mutator"]["animal"] < usual["animal"]
    assert kinds["hunter"]["attack"] > usual["attack"]
    assert [developing("running", "-").choice_of(name) for name in ("balanced", "hoarder")] == [
        "trait A1",
        "pass",
    ]
    assert developing("running", "-", last_turn=True).choice_of("hoarder") != "pass"


@pytest.mark.parametrize("name", STYLES)
def test_each_script_uses_the_expansions_actions(name):
    kinds = kinds_taken(name, EVERYTHING, games=10)
    assert min(kinds["diverge"], kinds["place"]) > 0
    assert (
        feeding("-", "- | budding", plants=["carnivorous 0"], rules=EVERYTHING).choice_of(name)
        == "aim_plant P1 B2"
    )
    assert (
        feeding("homeothermy", "-", food=2, rules="expansions=variation").play("eat A1").choice_of(name)
        == "eat A1"
    )


def test_balanced_feeds_its_best_species_and_attacks_the_rivals_best():
    assert feeding("- | running swimming", "-", food=1).choice_of("balanced") == "eat A2"
    table = feeding("obligate_carnivore | -", "- | grazing budding | poisonous grazing budding", food=0)
    assert table.choice_of("balanced") == "attack A1 B2"


def test_balanced_judges_a_negative_trait_by_its_numbers():
    def answer(*rules):
        table = developing("-", "-", decks=["bark_beetle running"] * 2, rules=rules)
        return table.play("trait A1").choice_of("balanced")

    assert (answer("traits.bark_beetle.points=5"), answer("traits.bark_beetle.need=3")) == ("keep", "decline")


def test_balanced_uses_plants_sensibly():
    def choice(*rows, plants):
        return feeding(*rows, plants=plants, rules=EVERYTHING).choice_of("balanced")

    assert choice("-", "-", plants=["carnivorous 3", "grass 3"]) == "eat A1 P2"
    assert choice("high_body_weight", "-", plants=["grass 3", "grass 3 nutritious"]) == "eat A1 P2"
    assert choice("grazing", "swimming", plants=["grass 3", "grass 3 aquatic"]) == "graze A1 P2"
    assert choice("-", "swimming", plants=["grass 3 aquatic", "parasite 0 host=P1"]) == "drain_host P2"


def test_balanced_keeps_a_rich_plant_for_itself_and_not_for_its_rival():
    def placed(*rows):
        table = developing(*rows, decks=["aquatic"] * 2, plants=["grass 1", "grass 5"], rules=EVERYTHING)
        return table.play("trait A1").choice_of("balanced")

    assert (placed("swimming", "-"), placed("-", "swimming")) == ("place P2", "place P1")
