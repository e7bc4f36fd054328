import pytest

import simcore
from simcore.games.evolution import log as evolution_log
from simcore.games.evolution.replay.narrator import EvolutionNarrator
from simcore.games.why_humans_why import log as humans_log
from simcore.games.why_humans_why.replay.narrator import WhyHumansWhyNarrator
from tests.replay.players import eager, farmer
from tests.replay.record import EXPANSIONS, FOLDER, PLAYTHROUGHS, SECOND_DECK, played


@pytest.mark.parametrize("name", PLAYTHROUGHS)
def test_a_playthrough_is_as_recorded(name):
    replay, recorded = played(name), (FOLDER / f"{name}.txt").read_text(encoding="utf-8")
    advice = "If the change is meant, run `python -m tests.replay.record` and read the diff."
    assert replay.log.splitlines() == recorded.splitlines(), advice
    assert replay.notices == []


def test_every_kind_of_line_is_told():
    assert [kind for kind in evolution_log.KINDS if not hasattr(EvolutionNarrator, f"_{kind}")] == []
    untold = [kind for kind in humans_log.KIND_NAMES if not hasattr(WhyHumansWhyNarrator, f"_{kind}_line")]
    assert untold == ["given"]  # only experiments give cards


@pytest.mark.parametrize(
    ("game", "strategies", "changes"),
    [
        ("evolution", [eager, eager, "random", "random"], EXPANSIONS),
        ("evolution", [eager, "random"], [*EXPANSIONS, "inherited_traits_score=true", "must_eat=false"]),
        ("why-humans-why", [farmer, "random", "random"], ["rounds=12", "start.first=9", "start.third=3"]),
        ("why-humans-why", [farmer, "random"], ["ceiling=6"]),
        ("why-humans-why", ["random"] * 3, [*SECOND_DECK, "rounds=14", "start.score=20", "cards.active=6"]),
    ],
)
def test_the_drawn_table_is_the_played_one_after_every_action(game, strategies, changes):
    for index in range(5):
        replay = simcore.replay(game, index=index, seed=3, strategies=strategies, set=changes)
        assert (replay.notices, replay.fault) == ([], None)


@pytest.mark.parametrize(
    ("game", "narrator", "method"),
    [
        ("evolution", EvolutionNarrator, "_parasite_placed"),
        ("why-humans-why", WhyHumansWhyNarrator, "_passed_line"),
    ],
)
def test_a_drawn_table_that_goes_astray_is_reported(monkeypatch, game, narrator, method):
    monkeypatch.setattr(narrator, method, lambda self, line: None)
    assert "differs from the one that was played" in simcore.replay(game, strategies="random").notices[0]
