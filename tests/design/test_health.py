from itertools import pairwise

import pytest

from simcore.asking.sampling import open_run
from simcore.runs.arena import Arena


def measures(result):
    return {name: rest for name, *rest in result.measures.select("name", "value", "low", "high").iter_rows()}


def luck(result, source):
    return result.luck.filter(source=source).row(0, named=True)


def test_a_toss_has_its_known_health(ask, pig, coin, near):
    result = ask("health", pig, games=20_000, luck_games=20_000, **coin)
    found = measures(result)
    near(1 / 6, *found["seat_advantage"])
    near(2, *found["mean_turns"])
    near(8 / 9, *found["luck"])
    assert [found[name][0] for name in ("margin", "ties", "lead_changes", "runaways")] == [2, 0, 0, 0]
    assert found["halfway_leader_wins"][0] is None  # nobody scores before the end
    dice, choices = luck(result, "dice"), luck(result, "strategies")
    near(2 * 2 / 3 * 1 / 3, dice["winner_changes"], dice["low"], dice["high"])
    assert dice["explains"] == found["luck"][0]
    assert choices["winner_changes"] == choices["explains"] == choices["score_changes"] == 0
    assert result.lengths["share"][:2].to_list() == pytest.approx([1 / 2, 1 / 4], abs=0.015)


def test_without_cards_or_events_all_luck_is_the_players_own(ask):
    bare = {"abilities": "none", "events": "none"}
    result = ask("health", "why-humans-why", games=300, set=bare, strategies="random")
    assert luck(result, "abilities")["winner_changes"] == luck(result, "events")["explains"] == 0
    assert luck(result, "strategies")["winner_changes"] == luck(result, "all")["winner_changes"] > 0.4


def test_with_nothing_to_live_on_everyone_is_wiped_out_and_level(ask):
    barren = {"abilities": "none", "events": "none", "income": 0}
    result = ask("health", "why-humans-why", games=50, set=barren, strategies="random")
    found = measures(result)
    assert [found[name][0] for name in ("wiped_out", "ended_wiped_out", "ties", "shared_wins")] == [1] * 4
    assert any("Luck played no part" in each.text for each in result.findings)


def test_a_board_that_alone_has_income_always_runs_away(ask):
    rules = {"abilities": "none", "events": "none", "income": 0, "boards.amazon.income": 50}
    result = ask("health", "why-humans-why", games=50, set=rules | {"points.producer": 1})
    found = {name: each[0] for name, each in measures(result).items()}
    assert (found["runaways"], found["halfway_leader_wins"], found["luck"]) == (1, 1, 0)
    assert found["wiped_out"] == pytest.approx(2 / 3)
    assert any("runs away" in each.text for each in result.findings)


def test_leads_are_as_seen_by_watching_each_game(ask, pig):
    result = ask("health", pig, games=60, luck_games=1, set="goal=50")
    arena = Arena(open_run(result.answer.setup).job)
    changes, runaways, comebacks, held = 0, 0, [], []
    for game in range(60):
        arena.begin(game)
        view, after = arena.state().view, {}
        while not view.over:
            turn = view.turn
            arena.apply(arena.choose())
            after[turn] = list(view.banked[:3])
        leaders = [each.index(max(each)) if each.count(max(each)) == 1 else None for each in after.values()]
        changes += sum(old != new for old, new in pairwise(each for each in leaders if each is not None))
        half = view.turn // 2
        runaways += set(leaders[half - 1 :]) == {view.seat}
        held += [leaders[half - 1] == view.seat] * (leaders[half - 1] is not None)
        comebacks += [after[half][view.seat] == min(after[half])] * (after[half].count(min(after[half])) == 1)
    found = {name: each[0] for name, each in measures(result).items()}
    assert changes and runaways and any(comebacks)
    assert (found["lead_changes"], found["runaways"]) == pytest.approx((changes / 60, runaways / 60))
    assert found["halfway_leader_wins"] == pytest.approx(sum(held) / len(held))
    assert found["comebacks"] == pytest.approx(sum(comebacks) / len(comebacks))
