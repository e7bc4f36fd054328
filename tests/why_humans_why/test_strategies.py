from itertools import combinations

import polars as pl
import pytest

from benchmarks.solo_optimum import VARIANTS, random_variants, solo_scores
from benchmarks.solo_search import best_solo_score
from simcore.engine.contract import WHOLE_WIN
from simcore.errors import InputError
from simcore.games.why_humans_why.terms import BREED_SECOND, BREED_SECOND_FROM_FIRST, BREEDING
from simcore.inputs.rules import load_rules
from simcore.inputs.strategies import load_strategy
from simcore.runs.arena import Arena
from simcore.runs.job import Job
from simcore.runs.plan import Entrant, Plan
from simcore.runs.run import Run
from tests.why_humans_why.positions import ability, event, rule_set

GAME = "why-humans-why"


def plan_of(rules, *names):
    return Plan(rules, tuple(Entrant(load_strategy(GAME, name)) for name in names))


def first_ones_win_rate(names, games):
    played = pl.read_parquet(Run(plan_of(load_rules(GAME), *names)).worker.play(0, games)[2])
    shares = (
        played.filter(pl.col(f"player_{seat}") == 0)[f"share_{seat}"].sum() for seat in range(len(names))
    )
    return sum(shares) / WHOLE_WIN / games


def moves(plan, game=0):
    """Each step of a game, as (step, seat, action), and how it ended."""
    arena = Arena(Job.of(plan))
    arena.begin(game)
    view, made = arena.state().view, []
    while not view.over:
        made.append((view.step, view.seat, arena.choose()))
        arena.apply(made[-1][2])
    return made, arena.play_out()


def test_the_solo_optimum():
    assert best_solo_score(rule_set().settings) == 84
    assert best_solo_score(rule_set(changes=["rounds=4"]).settings) == 36
    with pytest.raises(InputError, match="too many positions"):
        best_solo_score(
            rule_set(changes=["income=9999", "breeding.second_in_producers=1", "ceiling=30000"]).settings
        )


def test_the_planner_reaches_the_optimum_through_the_machine():
    assert solo_scores("", ["planner"]) == (84, [84])


@pytest.mark.parametrize("variant", [*VARIANTS, *random_variants(20, seed=1)])
def test_solo_strength(variant):
    best, (balanced, planner) = solo_scores(variant, ["balanced", "planner"])
    assert 0.90 * best <= balanced <= best
    assert 0.97 * best <= planner <= best


def test_balanced_beats_random():
    assert first_ones_win_rate(["balanced", "random"], 1000) >= 0.99


def test_the_planner_beats_balanced():
    assert first_ones_win_rate(["planner", "balanced"], 800) > 0.54


def test_the_styles_play_differently():
    names = ("balanced", "miser", "collector", "grazer", "predator", "saboteur")
    plans = {name: plan_of(load_rules(GAME), name, name, name) for name in names}
    played = {name: [moves(plan, game)[0] for game in range(10)] for name, plan in plans.items()}
    for one, other in combinations(names, 2):
        assert sum(mine != theirs for mine, theirs in zip(played[one], played[other], strict=True)) >= 5


@pytest.mark.parametrize("name", ["balanced", "planner"])
def test_blanks_never_change_breeding_or_feeding(name):
    def husbandry(rules):
        return [move for move in moves(plan_of(rules, name, name))[0] if move[0] >= BREEDING]

    cards = [ability(copies=9), ability(name="brief", copies=9, rounds=1, target="all")]
    events = [event(), event(name="long", rounds=9), event(name="late", deck="late")]
    assert husbandry(rule_set(cards, events)) == husbandry(rule_set())


@pytest.mark.parametrize("name", ["balanced", "planner"])
@pytest.mark.parametrize(
    ("better", "worse"),
    [
        (ability("points 3"), ability("points 2")),
        (ability("income 2"), ability("points 1")),
        (ability("income -2", target="others"), ability("points 1")),
        (ability("points 1"), ability("points 5", target="all")),
        (ability("points 1"), ability("points 9", board="andean")),
        (ability("points 1"), ability("points 3", rounds=2)),
        (ability("points 1"), ability("points 3", condition="round>=7")),
        (ability("score second 1"), ability("ration second 1")),
    ],
)
def test_cards_are_judged_by_their_effects(name, better, worse):
    for cards in ([better, worse], [worse, better]):
        named = [card.model_copy(update={"name": label}) for card, label in zip(cards, "ab", strict=True)]
        arena = Arena(Job.of(plan_of(rule_set(named), name, name)))
        arena.begin(0)
        assert arena.choose() >> 8 == cards.index(better)


@pytest.mark.parametrize(("cost", "buys"), [(4, True), (12, False)])
def test_balanced_pays_no_more_than_a_card_returns(cost, buys):
    rules = rule_set([ability("points 10", cost=cost, rounds=1)], (), ["cards.free=0", "start.score=20"])
    plain = moves(plan_of(rule_set(changes=["start.score=20"]), "balanced"))[1].scores[0]
    assert moves(plan_of(rules, "balanced"))[1].scores[0] - plain == (7 * (10 - cost) if buys else 0)


@pytest.mark.parametrize("name", ["balanced", "planner"])
def test_a_player_barred_from_the_second_order_lives_on_the_others(name):
    barred = Entrant(load_strategy(GAME, name), barred_kinds=1 << BREED_SECOND | 1 << BREED_SECOND_FROM_FIRST)
    assert moves(Plan(rule_set(), (barred,)))[1].scores[0] >= 45


@pytest.mark.parametrize("name", ["balanced", "planner"])
def test_huge_counts_take_few_decisions(name):
    rules = rule_set([ability("refund 9, breeding -9", copies=9)], (), ["income=900", "rounds=30"])
    made, outcome = moves(plan_of(rules, name))
    assert outcome.capped and len(made) < 30 * 15 and outcome.scores[0] > 25 * 9999
