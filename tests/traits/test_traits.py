import json

import polars as pl
import pytest

import simcore
from simcore.cli.main import execute
from simcore.questions.evolution.traits.estimates import Band, Effects, trait_verdicts


def by_name(table):
    return {row["name"]: row for row in table.to_dicts()}


def said(result):
    return " ".join(finding.text for finding in result.findings)


def test_planted_traits_are_worth_what_paper_says(planted):
    # Each player has one animal and one trait play, so with a blank they tie at 3 and a die decides.
    # gold scores 4: 3 more, and the win for certain. glutton can't be fed: 0 points, and the loss.
    rows = "gold,0,0,4,no, glutton,0,30,9,no, curse,0,30,9,yes, twin,0,0,1,no,"
    result = simcore.traits(games=200, fork_chance=1, **planted(rows))
    traits = by_name(result.traits)
    figures = {name: (row["effect"], row["points"], row["verdict"]) for name, row in traits.items()}
    assert figures["gold"] == (0.5, 3, "strong")
    assert figures["glutton"] == (-0.5, -3, "weak")
    assert figures["curse"] == (-0.5, -3, "ordinary")
    assert figures["twin"] == (0, 0, "ordinary")
    assert (traits["gold"]["forks"], traits["gold"]["stayed_rate"]) == (400, 1)
    assert (traits["gold"]["held_rate"], traits["gold"]["held_win_rate"]) == (0, None)
    assert sum(traits[f"filler{number}"]["held_rate"] for number in range(4)) == pytest.approx(1)
    assert ("trait_effect", "gold", 0.5, "strong") in [
        (each.measure, each.subject, each.value, each.verdict) for each in result.figures
    ]


# With a blank, an animal that needs 2 food scores 3 if it is fed. By trait: its cells, and its worth
# with 4 food in the bank, and with only 2.
PARTS = {
    "display": ("effect=points amount=5*animals", 5, 0),
    "gambler": ("effect=points amount=d6 when=after_feeding", 3.5, 3.5),
    "hibernation": ("effect=fed when=instead", 0, 3),
    "forager": ("effect=food", 0, 3),
    "small": ("need=-1", 0, 3),
    "chooser": ("when=go use=either effect=points amount=2 effect_2=points amount_2=7", 2, 2),
    "martyr": ("effect=kill when=after_feeding if=d6<=2", -1, 0),
}


@pytest.mark.parametrize("food", [4, 2])
def test_planted_effects_are_worth_what_paper_says(planted, food):
    cells = (f"traits.{name}.{cell}" for name, (row, *_) in PARTS.items() for cell in row.split())
    changes = {"animal_need": 2, "climate.two.parasites": "0"} | dict(cell.split("=", 1) for cell in cells)
    rows = " ".join(f"{name},0,0,1,no," for name in PARTS)
    options = planted(rows, player="user", food=food, changes=changes)
    traits = by_name(simcore.traits(games=2000, fork_chance=1, **options).traits)
    worth = {name: row[1 if food == 4 else 2] for name, row in PARTS.items()}
    assert {name: traits[name]["points"] for name in PARTS} == pytest.approx(worth, abs=0.1)
    assert "scores 5 points for each animal" in traits["display"]["text"]


def test_unmodelled_and_approximate_traits_are_marked_in_every_result(planted):
    rows = "idea,1,30,1,yes,- rough,0,0,4,no,"
    options = planted(rows, fillers=5, cards=2, changes={"traits.rough.approximate": True})
    traits = simcore.traits(games=100, fork_chance=1, **options)
    assert [by_name(traits.traits)[name]["verdict"] for name in ("idea", "rough")] == ["unmodelled", "strong"]
    assert " 6 traits " in said(traits)
    deeper = simcore.selection(games=400, parts="claim,survival,pairs,turns", **options)
    assert deeper.verdict == "unsure"  # its only negative trait is unmodelled
    assert set(deeper.pairs.filter(other="idea")["verdict"]) == {"unmodelled"}
    for result in (traits, deeper, simcore.climate(games=40, **options)):
        assert "need and points alone: idea." in said(result)
        assert "may not hold for the cards: rough." in said(result)
        for table in result.tables.values():
            for row in table.to_dicts():
                if row.get("name") == "idea":
                    assert (row["modelled"], row.get("verdict", "unmodelled")) == (False, "unmodelled")
                assert row.get("approximate", False) == ("rough" in (row.get("name"), row.get("other")))


def test_a_declined_negative_trait_is_worth_more_than_a_blank(planted):
    # It becomes an animal, worth 2 to the blank's 1.
    result = simcore.traits(games=40, fork_chance=1, **planted("curse,0,30,9,yes,", player="picky"))
    curse = by_name(result.traits)["curse"]
    assert (curse["points"], curse["effect"], curse["stayed_rate"]) == (1, 0.5, 0)


def test_a_few_forks_that_changed_no_win_do_not_prove_no_effect():
    effects = Effects()
    forks = pl.DataFrame({"game": range(6), "points": [2, 0, 5, 0, 1, 0]})
    effects.add(forks.with_columns(seating=0, trait=0, share=0, forked=True, stayed=True))
    assert effects.table(6, 1)["effect", "low", "high"].row(0) == (0, -0.5, 0.5)


def test_holders_of_a_winning_trait_are_observed_to_win(planted):
    gold = by_name(simcore.traits(games=2000, **planted("gold,1,0,4,no,", fillers=3)).traits)["gold"]
    assert gold["held_win_rate"] == 1
    assert gold["held_rate_low"] < 0.25 < gold["held_rate_high"]


@pytest.mark.parametrize("strategy", ["balanced", "random"])
def test_a_twin_of_the_blank_is_worth_exactly_nothing_in_the_whole_game(strategy):
    twin = {f"traits.metabolic_syndrome.{key}": value for key, value in (("copies", 0), ("need", 0))}
    twin |= {"traits.metabolic_syndrome.negative": False, "traits.metabolic_syndrome.mechanic": ""}
    traits = by_name(simcore.traits(games=60, strategies=strategy, set=twin, jobs=1).traits)
    assert [traits["metabolic_syndrome"][key] for key in ("effect", "low", "high", "points_high")] == [0] * 4
    assert traits["carnivore"]["points_high"] > traits["carnivore"]["points_low"]


def test_the_sixty_fourth_trait_is_measured(planted):
    traits = by_name(simcore.traits(games=300, **planted("gold,9,0,4,no,", fillers=63)).traits)
    assert traits["gold"]["held_rate"] > 0
    assert traits["gold"]["effect"] > 0


def test_a_strategy_that_never_plays_traits_is_named(planted):
    result = simcore.traits(games=40, **planted(player="founder"))
    assert result.traits["effect"].null_count() == result.traits.height
    assert "founder never plays traits" in said(result)
    assert result.plots and all(result.plot(name).axes for name in result.plots)
    mixed = simcore.traits(games=40, fork_chance=1, **planted(player="founder,stacker"))
    assert mixed.by_strategy["strategy"].unique().to_list() == ["stacker"]
    assert "stacker never" not in said(mixed)


def test_strategies_that_disagree_are_named(planted):
    result = simcore.traits(games=100, fork_chance=1, **planted("curse,0,30,9,yes,", player="picky,stacker"))
    assert "The strategies disagree on curse." in said(result)


def test_chunks_and_workers_change_nothing():
    first = simcore.traits(games=40, jobs=1, chunk_size=7)
    assert first.traits.equals(simcore.traits(games=40, jobs=2).traits)


def test_one_lucky_interval_among_many_is_no_flag():
    def table(effects):
        rows = [(each, each - 0.0196, each + 0.0196, 0.01, False, 5000, 1000, True) for each in effects]
        columns = ["effect", "low", "high", "error", "negative", "forks", "forked_games", "modelled"]
        return pl.DataFrame(rows, schema=columns, orient="row")

    assert trait_verdicts(table([0.052]), Band(-0.03, 0.03)).to_list() == ["strong"]
    assert trait_verdicts(table([0.052] + [0.0] * 17), Band(-0.03, 0.03))[:2].to_list() == [
        "unsure",
        "ordinary",
    ]


def test_one_game_gives_json_with_no_verdicts(tmp_path, capsys):
    assert execute(["traits", "evolution", "--games", "1", "--json", "--out", str(tmp_path)]) == 0
    rows = json.loads(capsys.readouterr().out)["traits"]
    assert {"name", "held_rate", "held_win_rate", "effect", "low", "high"} <= rows[0].keys()
    assert {row["verdict"] for row in rows} == {"unsure"}


@pytest.mark.parametrize(
    "wrong",
    [{"band": 0}, {"band": "wide"}, {"band": "0.1:0"}, {"band": 3}, {"band": True}, {"fork_chance": 0}],
)
def test_bad_options_are_refused(wrong):
    with pytest.raises(simcore.InputError, match=next(iter(wrong))):
        simcore.traits(**wrong)
