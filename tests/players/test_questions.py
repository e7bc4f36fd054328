"""tournament, skill and restricted, on players whose order is known."""

import json
import math

import polars as pl
import pytest

import simcore
from simcore.cli.main import execute
from simcore.kit import below, kind_of, strategy
from simcore.kit.evolution import SHELTER
from simcore.questions.tournament import measure as tournament_study


def by_name(frame, key="name"):
    return {row[key]: row for row in frame.to_dicts()}


def test_a_tournament_agrees_with_plain_runs(pig, holder):
    weak, strong = holder(4), holder(20)
    result = simcore.tournament(pig, strategies=[weak, strong, holder(10)], games=4000, jobs=1)
    assert result.ratings["name"].to_list() == ["at20", "at10", "at4"]
    assert result.ratings["beats"].to_list() == [2, 1, 0] and result.cycles.is_empty()
    plain = by_name(simcore.run(pig, strategies=[weak, strong], games=4000, jobs=1).strategies)
    for one, other in (("at4", "at20"), ("at20", "at4")):
        cell = result.matrix.filter(name=one, against=other).row(0, named=True)
        assert all(cell[key] == pytest.approx(plain[one][key]) for key in ("win_rate", "low", "high"))
    assert result.seats["low"][0] > 0  # the first player leads the race
    assert "--strategies at4,at20,at10" in result.command


@pytest.mark.parametrize("players", [2, 3, 4])
def test_twins_are_level_at_any_table(pig, holder, players):
    twins = [holder(20), holder(20).with_weights("twin")]
    result = simcore.tournament(pig, strategies=twins, players=players, games=1200, jobs=1)
    twin, cell = by_name(result.ratings)["twin"], result.matrix.row(0, named=True)
    assert twin["low"] < 0 < twin["high"] < 0.3 and cell["low"] < 0.5 < cell["high"]
    assert result.total_games == (1200 if players == 2 else 2400) and result.seats.height == players


def test_a_planted_cycle_is_reported(pig):
    @strategy(pig, weights={"sign": 0})
    def hand(view, actions, weights, rng, memory):
        """Shows its sign by banking 1 more than a multiple of 3, or 2, or 0. Then the beaten one gives up."""
        own, other = view.banked[view.seat], view.banked[1 - view.seat]
        if own and other and (other - int(weights.sign)) % 3 == 1 and view.turn < 300:
            return actions[0]
        return actions[1] if (own + view.at_risk) % 3 == weights.sign else actions[0]

    hands = [hand.with_weights(name, sign=sign) for sign, name in enumerate(("rock", "paper", "scissors"))]
    result = simcore.tournament(pig, strategies=hands, games=200, jobs=1)
    assert result.cycles["strategies"].to_list() == [["rock", "scissors", "paper"]]
    assert any(
        "rock beats scissors, which beats paper, which beats rock" in each.text for each in result.findings
    )


def test_slow_entrants_play_fewer_games_unless_games_are_given(pig, holder, monkeypatch):
    monkeypatch.setattr(tournament_study, "SLOW_GAMES", 6)
    field = [holder(10), holder(20), holder(15).in_python()]

    def games(**options):
        return sorted(set(simcore.tournament(pig, strategies=field, jobs=1, **options).matrix["games"]))

    assert games() == [6, 2000]
    assert games(games=10) == [10]
    assert games(games=50, slow_games=4) == [4, 50]


def test_a_tournament_does_not_depend_on_how_it_is_played(pig, holder):
    field = [holder(10), holder(20), holder(30)]
    first = simcore.tournament(pig, strategies=field, precision=0.025, jobs=1)
    second = simcore.tournament(pig, strategies=field, games=first.games, jobs=2, chunk_size=77)
    assert first.precision_reached and first.games > 500
    assert first.ratings.equals(second.ratings) and first.matrix.equals(second.matrix)


def test_skill_finds_where_more_stops_paying(pig, holder):
    result = simcore.skill(
        pig, strategy=holder(1), weight="enough", values="4,12,21,20.5,50", games=3000, jobs=1
    )
    assert result.rungs["verdict"].to_list() == ["", "stronger", "stronger", "level", "weaker"]
    assert result.steps_up == 2 and result.players == 2
    plain = simcore.run(pig, strategies=[holder(12), holder(4)], games=3000, jobs=1)
    assert result.rungs["step"][1] == pytest.approx(plain.strategies["win_rate"][0])


def test_a_game_without_a_searcher_gets_the_ladder(pig):
    result = simcore.skill(pig, games=400, jobs=1)
    assert result.rungs["name"].to_list() == ["random", "balanced"]
    assert result.rungs["low"][1] < 0.5 < result.rungs["high"][1]
    assert "rewards skill" in result.findings[0].text


def test_a_barred_action_is_taken_only_when_forced(pig, holder):
    result = simcore.restricted(pig, strategies=holder(20), games=600, jobs=1)
    hold, roll = (by_name(result.restrictions)[name] for name in ("hold", "roll"))
    assert hold["win_rate"] == 0 == hold["forced"] and hold["verdict"] == "essential"
    assert hold["effect"] == pytest.approx(-result.unrestricted["win_rate"])
    assert 0 < roll["forced"] < roll["taken"]  # each turn's first roll


def test_restricted_games_are_paired_by_seed_and_seat(tmp_path):
    @strategy("evolution")
    def exposed(view, actions, weights, rng, memory):
        """Never shelters, and draws the same numbers whether or not it could."""
        count = 0
        for action in actions:
            count += kind_of(action) != SHELTER
        place = below(rng, count) if count > 1 else 0
        for action in actions:
            place -= kind_of(action) != SHELTER
            if place < 0:
                return action
        return actions[0]

    (tmp_path / "traits.csv").write_text(
        'name,copies,need,points,negative,mechanic\n"gold, pure",10,0,30,no,\ndud,80,0,0,no,\neat,0,0,1,no,\n'
    )
    options = {
        "strategies": exposed,
        "games": 600,
        "jobs": 1,
        "set": {"traits": str(tmp_path / "traits.csv")},
    }
    rows = by_name(
        simcore.restricted("evolution", without=["gold, pure", "shelter,diverge"], **options).restrictions
    )
    assert rows["gold, pure"]["verdict"] in ("essential", "useful") and rows["gold, pure"]["high"] < -0.03
    for name in ("shelter", "diverge"):
        assert (rows[name]["changed"], rows[name]["effect"], rows[name]["verdict"]) == (0, 0, "unused")
        assert rows[name]["low"] < 0 < rows[name]["high"]


@pytest.mark.parametrize("game", ["evolution", "why-humans-why"])
def test_balanced_copes_with_every_barred_action(game):
    table = simcore.restricted(game, without="actions", games=60, jobs=1).restrictions
    assert table.filter(pl.col("effect") < -0.1).height >= 2


def test_solo_play_is_judged_by_the_score():
    options = {"players": 1, "games": 200, "jobs": 1}
    barred = simcore.restricted("why-humans-why", without="buy", **options)
    assert barred.restrictions["verdict"][0] in ("useful", "essential") and "score" in repr(barred)
    ladder = simcore.skill("why-humans-why", ladder="random,balanced", **options)
    assert ladder.rungs["step"][1] == pytest.approx(ladder.rungs["lead"][1] - ladder.rungs["lead"][0])
    assert ladder.steps_up == 1 and "scores +" in ladder.findings[0].text


@pytest.mark.parametrize("games", ["1", "3"])
@pytest.mark.parametrize("command", [["tournament"], ["skill"], ["restricted"], ["adapt", "--trials", "3"]])
def test_a_tiny_run_claims_nothing(pig, tmp_path, capsys, command, games):
    flags = ["--games", games, "--jobs", "1", "--out", str(tmp_path), "--json", "--export", "html"]
    assert execute([*command, pig, *flags]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert {finding["severity"] for finding in printed["findings"]} == {"note"}
    assert {math.isfinite(figure["value"]) for figure in printed["figures"]} == {True}


def test_a_study_file_asks_them_all(pig, tmp_path):
    (tmp_path / "shy.toml").write_text("[weights]\nenough = 5")
    sections = {
        "tournament": 'entrants = ["shy.toml", "balanced", "random"]\nslow_games = 10',
        "skill": 'strategy = "shy.toml"\nweight = "enough"\nvalues = [5, 20]',
        "restricted": 'without = ["hold"]',
        "adapt": "trials = 4",
    }
    text = "".join(f'[[section]]\nquestion = "{key}"\ngame = "pig"\n{own}\n' for key, own in sections.items())
    (tmp_path / "study.toml").write_text(text)
    page = simcore.report(tmp_path / "study.toml", games=100, jobs=1, out=tmp_path / "out").page
    assert "balanced beats every other strategy" in page.read_text(encoding="utf-8")
    (written,) = (tmp_path / "out").rglob("*-strategy.toml")
    assert simcore.load_strategy(pig, str(written)).name == "adapted"


@pytest.mark.parametrize(
    ("question", "game", "options", "said"),
    [
        ("tournament", "pig", {"strategies": "balanced,balanced"}, "2 to 64 different strategies, not 1"),
        ("tournament", "pig", {"slow_games": 0}, "slow_games must be a whole number"),
        ("tournament", "why-humans-why", {"players": 1}, "at least 2 players"),
        ("skill", "pig", {"weight": "enough"}, "--strategy"),
        ("skill", "pig", {"strategy": "balanced", "weight": "enuogh"}, "Did you mean 'enough'"),
        ("skill", "pig", {"strategy": "balanced", "weight": "enough"}, "which values"),
        ("skill", "evolution", {"values": "1,nan"}, "must be numbers"),
        ("skill", "evolution", {"values": "2,2"}, "at least two"),
        ("skill", "evolution", {"values": "1,2", "ladder": "random,balanced"}, "not both"),
        ("restricted", "evolution", {"without": "carnivor"}, "Did you mean 'carnivore'"),
        ("restricted", "evolution", {"without": []}, "Name a card"),
        ("adapt", "pig", {"strategies": "random"}, "no weight to tune"),
        ("adapt", "pig", {"trials": 0}, "trials must be"),
        ("adapt", "evolution", {"also_players": "5"}, "some of 2,4, not '5'"),
        ("adapt", "pig", {"name": " "}, "name must be"),
    ],
)
def test_bad_options_say_what_to_do(pig, question, game, options, said):
    with pytest.raises(simcore.InputError, match=said):
        getattr(simcore, question)(game, **options)
