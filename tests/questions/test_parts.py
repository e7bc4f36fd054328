"""A question works through the part that a game gives, whatever the game and its tables are called."""

from pathlib import Path

import pytest

import simcore

HARVEST = str(Path(__file__).parent / "harvest")


def test_events_are_measured_in_a_game_of_varying_length():
    found = simcore.events(HARVEST, games=400, jobs=1, progress=None)
    assert found.events.select("name", "score_effect", "verdict").rows() == [
        ("Hail", -3, "harmful"),
        ("Calm", 0, "harmless"),
        ("Sun", 2, "helpful"),
    ]
    # Each round that was played drew once, and no other did.
    rounds = simcore.run(HARVEST, games=400, jobs=1, progress=None).mean_turns
    assert 3 < rounds < 4 and found.events["draws"].sum() == round(400 * rounds)
    assert "wiped out" not in repr(found)


@pytest.mark.parametrize("question", ["costs", "cards", "tune"])
def test_a_question_names_the_part_that_a_game_lacks(question):
    with pytest.raises(simcore.InputError, match=f"Harvest gives no market, which `{question}` needs"):
        getattr(simcore, question)(HARVEST)
