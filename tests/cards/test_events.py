import pytest

import simcore

GAME = "why-humans-why"
# Four turtles live on eight algae for ever, and score 8 a round.
TURTLES = {"income": 0, "start__second": 4, "start__producer": 8}


def events(options):
    return {event["name"]: event for event in simcore.events(GAME, **options).to_dict()["events"]}


@pytest.mark.parametrize("players", [1, 3])
def test_killing_a_turtle_costs_two_points_for_each_round_left(planted, players):
    rests = [f"Rest {number},early,none" for number in range(3)]
    rows = ["Net,early,cull,second,1", *rests, "Hook,late,cull,second,1"]
    found = events(planted(events=rows, players=players, **TURTLES))
    net = {each["round"]: (each["score_effect"], each["animals_lost"]) for each in found["Net"]["by_round"]}
    assert net == {1: (-14, 1), 2: (-12, 1), 3: (-10, 1), 4: (-8, 1)}
    hook, rest = found["Hook"], found["Rest 0"]
    assert (hook["score_effect"], hook["low"], hook["high"], hook["verdict"]) == (-6, -6, -6, "harmful")
    assert (hook["boards_wiped_out"], hook["winner_changes"], hook["draws"]) == (0, 0, 30)
    # A rest in the round before the net is not blamed for it.
    assert (rest["score_effect"], rest["animals_lost"], rest["verdict"]) == (0, 0, "harmless")


def test_wiping_out_one_board_in_the_last_round(planted):
    spill = events(planted(events=["Spill,late,cull_percent,,100,marine"], rounds=5, **TURTLES))["Spill"]
    assert [each["score_effect"] for each in spill["by_board"]] == [-8, 0, 0]
    measured = [spill[key] for key in ("score_effect", "animals_lost", "boards_wiped_out", "winner_changes")]
    assert measured == pytest.approx([-8 / 3, 4 / 3, 1 / 3, 1])


def test_verdicts(planted, shown):
    rows = ["Plague,early,cull,second,4", "Gift,late,points,,3", "Idea,late"]
    found = shown(simcore.events(GAME, **planted(events=rows, **TURTLES)))["events"]
    assert [event["verdict"] for event in found] == ["harsh", "helpful", "unmodelled"]


def test_a_blank_event_is_exactly_nothing_to_balanced_players():
    blank = events({"games": 200, "jobs": 1, "progress": None})["Climate Summit"]
    assert (blank["score_effect"], blank["low"], blank["high"], blank["winner_changes"]) == (0, 0, 0, 0)


@pytest.mark.parametrize(("changes", "count"), [({}, 12), ({"events": "none"}, 0), ({"rounds": 1}, 12)])
def test_one_game_claims_nothing(changes, count, shown):
    found = shown(simcore.events(GAME, games=1, set=changes, jobs=1, progress=None))["events"]
    assert [(event["verdict"], event["low"]) for event in found] == [("unsure", None)] * count
