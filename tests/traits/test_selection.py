import numpy as np
import polars as pl
import pytest

import simcore
from simcore.games.evolution.state import KEPT
from simcore.questions.evolution.selection.lives import Lifetimes
from simcore.stats.totals import Totals


def by(table, *keys):
    return {row[keys[0]] if len(keys) == 1 else tuple(map(row.get, keys)): row for row in table.to_dicts()}


def test_a_pair_that_starves_together_is_worth_four_less(planted):
    # With 5 food and a rival who eats 1, an animal can meet a need of 3 but not of 5. So it scores 4 with
    # two blanks or either trait, and 0 with both. Points alone simply add up.
    rows = "big,0,2,1,no, tall,0,2,1,no, gold,0,0,7,no,"
    pairs = by(
        simcore.selection(parts="pairs", games=1500, **planted(rows, cards=2, food=5)).pairs, "name", "other"
    )
    assert (pairs["big", "tall"]["points"], pairs["big", "tall"]["verdict"]) == (-4, "less")
    assert (pairs["big", "gold"]["points"], pairs["big", "gold"]["verdict"]) == (0, "same")


def test_the_claim_holds_in_part_when_only_bad_traits_matter(planted):
    result = simcore.selection(parts="claim", games=1500, **planted("curse,1,30,1,yes,", fillers=3))
    claim, steps = by(result.claim, "name"), by(result.claim_steps, "step")
    assert [row["survival_effect"] for row in claim.values()] == pytest.approx([0, -1, 1])
    assert [row["verdict"] for row in claim.values()] == ["fails", "holds", "holds"]
    assert result.verdict == "partly"
    assert steps["kept"]["change"] == pytest.approx(0)
    assert steps["survived"]["change_low"] < -0.25 < steps["survived"]["change_high"]


def test_declining_is_not_taken_for_selection(planted):
    result = simcore.selection(
        parts="claim", games=1500, **planted("curse,1,30,1,yes,", fillers=3, player="picky")
    )
    steps = by(result.claim_steps, "step")
    assert steps["kept"]["change_low"] < -0.25 < steps["kept"]["change_high"]
    assert steps["survived"]["change"] == 0
    assert result.verdict == "unsure"


def test_the_claim_fails_when_a_negative_trait_is_harmless(planted):
    assert (
        simcore.selection(parts="claim", games=1500, **planted("mild,1,0,1,yes,", fillers=3)).verdict
        == "fails"
    )


def test_survival_and_its_causes_in_planted_games(planted):
    result = simcore.selection(parts="survival", games=200, **planted("glutton,1,30,1,no,", fillers=3))
    lives, causes = by(result.survival, "name"), by(result.causes, "name", "cause")
    assert [lives["glutton"][key] for key in ("alive_1", "alive_3", "turns_lived")] == [0, 0, 0]
    # The game lasts one turn, so nothing is known of a second.
    assert [lives["filler0"][key] for key in ("alive_1", "alive_2", "turns_lived")] == [1, None, None]
    assert causes["glutton", "starved"]["share"] == 1


def test_lives_cut_short_by_the_end_do_not_count_as_deaths():
    rng = np.random.default_rng(1)
    life, left = rng.geometric(0.3, 20_000), rng.integers(1, 5, 20_000)
    cards = pl.DataFrame({"turns": np.minimum(life, left), "died": life <= left}).with_row_index("game")
    lifetimes = Lifetimes(1)
    lifetimes.add(cards.with_columns(trait=0, fate=KEPT, cause=0, seating=0))
    row = lifetimes.table().row(0, named=True)
    assert row["alive_3_low"] < 0.7**3 < row["alive_3_high"] < row["alive_3_low"] + 0.02
    assert row["turns_lived_low"] < 0.7 + 0.7**2 + 0.7**3 < row["turns_lived_high"]


def test_intervals_of_a_difference_of_ratios_cover_it_with_clustered_rows():
    rng, covered, studies = np.random.default_rng(2), 0, 400
    for _ in range(studies):
        game = np.repeat(np.arange(150), rng.integers(1, 8, 150))
        cell = rng.integers(0, 2, len(game))
        chance = 0.5 + cell * (0.1 + rng.choice([-0.35, 0.35], 150)[game])
        totals = Totals({"hits": pl.col("hit"), "rows": pl.lit(1)}, pl.col("cell"), 2)
        totals.add(pl.DataFrame({"game": game, "cell": cell, "hit": rng.random(len(game)) < chance}))
        gap = totals.estimate(
            lambda sums: sums["hits"][1] / sums["rows"][1] - sums["hits"][0] / sums["rows"][0]
        )
        covered += gap.low < 0.1 < gap.high
    assert 0.92 < covered / studies < 0.98


def test_effects_split_by_strategy_turn_and_players(planted):
    options = planted("curse,0,30,9,yes,")
    pool = [options["strategies"].replace(":stacker", f":{name}") for name in ("stacker", "picky", "founder")]
    result = simcore.selection(parts=["strategies", "turns", "players"], pool=pool, games=600, **options)
    points = by(result.by_strategy, "name", "strategy")
    assert (points["curse", "stacker"]["points"], points["curse", "picky"]["points"]) == (-3, 1)
    assert by(result.by_turn, "name", "turn")["curse", 1]["points"] == -3
    assert by(result.by_players, "name", "players")["curse", 2]["points"] == -3
    assert result.skipped_players == [3, 4]
    assert any("founder never plays traits" in finding.text for finding in result.findings)


def test_the_whole_game_splits_add_up_and_ignore_chunks():
    # With no simplification, every card that is kept meets a feeding phase.
    options = {"games": 60, "set": ["traits.simplification.copies=0"], "jobs": 1}
    whole = simcore.traits(**options).traits
    options["parts"] = "claim,survival,turns,players"
    result = simcore.selection(**options)
    assert result.by_players.filter(players=3)["effect"].equals(whole["effect"])
    assert result.by_turn.filter(name="running")["forks"].sum() == whole["forks"][0]
    assert result.claim_steps["cards"][2] == result.survival["cards"].sum()
    again = simcore.selection(chunk_size=7, **options)
    assert all(table.equals(again.tables[name]) for name, table in result.tables.items())


@pytest.mark.parametrize("player", ["stacker", "founder"])
def test_one_game_still_shows_everything(planted, player):
    options = planted(player=player)
    result = simcore.selection(games=1, pool=options["strategies"], **options)
    assert result.verdict == "unsure"
    assert "can't be tested" in result.to_json()
    assert result.plots and all(result.plot(name).axes for name in result.plots)


def test_an_unknown_part_gets_the_nearest():
    with pytest.raises(simcore.InputError, match="Did you mean 'pairs'"):
        simcore.selection(parts="pears")
