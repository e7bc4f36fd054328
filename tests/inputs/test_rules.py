import json
import subprocess
import sys

import numpy as np
import pytest

from simcore.inputs.rules import (
    change_rules,
    differences,
    load_rules,
    rules_from_json,
    rules_to_json,
    value_of,
)
from simcore.inputs.sources import split_source
from tests.inputs.garden import CARDS, CLEAN, GARDEN, problems

RULES = load_rules(GARDEN)


def test_the_bundled_table_is_read_as_written():
    wort = CARDS[1]
    assert [card.name for card in CARDS] == ["Rose bed", "St. John's wort", "Piñón"]
    assert (wort.cost, wort.copies, wort.points, wort.rare, wort.condition) == (0, 1, 5, True, "second>=3")
    assert [(each.effect, each.order, each.amount) for each in wort.effects] == [
        ("cull_percent", "second", 50),
        ("points", None, -1),
    ]
    assert CARDS[2].effects == ()


@pytest.mark.parametrize(
    ("change", "key", "value"),
    [
        ("rounds=10", "rounds", 10),
        (" Rounds = 10.0 ", "rounds", 10),
        ("frost=sí", "frost", True),
        ("dice=3d6+4", "dice", "3d6+4"),
        ("expansions=pond, Green House", "expansions", ("pond", "green_house")),
        ("expansions=none", "expansions", ()),
        ("points.first=5", "points.first", 5),
        ("north.rounds=3", "north.rounds", 3),
        ("seeds.rose BED.cost=4", "seeds.Rose bed.cost", 4),
        ("seeds.rose_bed.costo=4", "seeds.Rose bed.cost", 4),
        ("seeds.pinon.if=round>=2", "seeds.Piñón.if", "round>=2"),
        ("seeds.St. John's wort.amount_2=7", "seeds.St. John's wort.amount_2", 7),
        ("seeds.St. John's wort.points=", "seeds.St. John's wort.points", None),
        ("seeds.*.copies=4", "seeds.*.copies", (4, 4, 4)),
    ],
)
def test_a_change_moves_its_key_and_nothing_else(change, key, value):
    before = change_rules(RULES, ["expansions=pond"])  # so that `none` has something to empty
    changed = change_rules(before, [change])
    assert value_of(changed, key) == value
    assert {each.key for each in differences(before, changed)} == {key.replace("*", c.name) for c in CARDS}


def test_a_nested_change_keeps_its_neighbours_default():
    assert change_rules(RULES, ["points.first=5"]).settings.points.second == 4


def test_typed_values():
    changed = change_rules(
        RULES, {"points": {"first": np.int64(3)}, "frost": np.True_, "expansions": ["pond"]}
    )
    assert differences(RULES, changed) == [
        ("frost", False, True),
        ("expansions", (), ("pond",)),
        ("points.first", 1, 3),
    ]


def test_cells_that_only_make_sense_together():
    changed = change_rules(RULES, ["seeds.Rose bed.amount_2=3", "seeds.Rose bed.effect_2=points"])
    assert changed.cards("seeds")[0].effects[1].amount == 3


def test_a_name_may_hold_an_equals_sign():
    renamed = change_rules(RULES, ["seeds.Rose bed.name==A1+1"])
    assert value_of(change_rules(renamed, ["seeds.=A1+1.if=first>=1"]), "seeds.=A1+1.if") == "first>=1"


def test_files_apply_before_cells(tmp_path):
    (tmp_path / "mine.csv").write_text("name,cost,effect\nFern,1,none\n", encoding="utf-8")
    rules = load_rules(GARDEN, changes=["seeds.fern.cost=9", f"seeds={tmp_path / 'mine.csv'}"])
    assert value_of(rules, "seeds.Fern.cost") == 9
    assert not rules.tables["seeds"].example


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ("ronds=3", "Did you mean 'rounds'"),
        ("rounds", "KEY=VALUE"),
        ("rounds=0", "The least is 1"),
        ("rounds=2.5", "not a whole number"),
        ("rounds=1e999", "far too large"),
        ("points=3", "such as points.first"),
        ("expansions=pnd", "Did you mean 'pond'"),
        ("weeds=none", "can't be played without weeds"),
        ("seeds=", "needs a file's name"),
        ("seeds=missing.csv", "There is no file missing.csv"),
        ("seeds.Rose bad.cost=1", "Did you mean 'Rose bed'"),
        ("seeds.Rose bed.cots=1", "Did you mean 'cost'"),
        ("seeds.Rose bed.cost=", "needs a value"),
        ("seeds.Rose bed.name=PIÑÓN", "two seeds would be named"),
        ("seeds.St. John's wort.amount=101", "at most 100"),
    ],
)
def test_a_bad_change_names_its_fix(change, words):
    (problem,) = problems(change_rules, RULES, [change])
    assert words in problem


def test_every_problem_is_collected():
    assert len(problems(change_rules, RULES, ["ronds=1", "rounds=0", "seeds.x.cost=1", "weeds=none"])) == 4


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_rule_file(tmp_path, encoding):
    (tmp_path / "cards").mkdir()
    (tmp_path / "cards" / "s.csv").write_text(CLEAN.replace(",12,", ",13,"), encoding="utf-8")
    text = """format = 1
        game = "garden"
        rounds\u00a0= 9\r
        seeds = 'cards\\s.csv'
        "seeds.Piñón.copies" = 5
        [points]
        first = 2
        [weeds."St. John's wort"]
        cost = 1
    """
    (tmp_path / "rules.toml").write_text(text, encoding=encoding)
    assert differences(RULES, load_rules(GARDEN, tmp_path / "rules.toml", ["rounds=8"])) == [
        ("rounds", 7, 8),
        ("points.first", 1, 2),
        ("seeds.Piñón.cost", 12, 13),
        ("seeds.Piñón.copies", 3, 5),
        ("weeds.St. John's wort.cost", 0, 1),
    ]
    replaced = load_rules(GARDEN, tmp_path / "rules.toml", ["seeds=none"])
    assert replaced.cards("seeds") == ()
    assert "left out" in replaced.warnings[-1]
    assert ("read as Windows-1252" in replaced.warnings[0]) == (encoding == "cp1252")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("format = 2", "Upgrade simcore"),
        ("format = 'one'", "Write format = 1"),
        ("game = 'chess'", "is for the game 'chess'"),
        ("rounds = ten", "line 1"),
        ("rounds = [1]", "takes one value"),
        ("rounds = true", "not a number"),
        ("[points]\nfrist = 1", "Did you mean 'points.first'"),
    ],
)
def test_a_bad_rule_file(tmp_path, text, words):
    (tmp_path / "rules.toml").write_text(text, encoding="utf-8")
    (problem,) = problems(load_rules, GARDEN, tmp_path / "rules.toml")
    assert words in problem
    assert "rules.toml" in problem


def test_stored_rules_come_back_the_same_and_name_no_file(tmp_path):
    (tmp_path / "copy.csv").write_text(CLEAN.replace(",", ";"), encoding="utf-16")
    copy = change_rules(RULES, {"seeds": tmp_path / "copy.csv", "rounds": 7})
    assert json.dumps(rules_to_json(copy)) == json.dumps(rules_to_json(RULES))
    changed = change_rules(RULES, ["weeds.Piñón.cost=1", "seeds=none", "expansions=pond", "north.rounds=2"])
    back = rules_from_json(json.loads(json.dumps(rules_to_json(changed))), GARDEN)
    assert back.settings == changed.settings
    assert differences(changed, back) == []
    assert (back.tables["weeds"].example, back.tables["seeds"].example) == (True, False)
    assert "Upgrade" in problems(rules_from_json, rules_to_json(RULES) | {"format": 2}, GARDEN)[0]
    assert "damaged" in problems(rules_from_json, {"format": 1}, GARDEN)[0]


def test_rows_added_removed_and_moved(tmp_path):
    header, rose, wort, _ = CLEAN.splitlines()
    (tmp_path / "s.csv").write_text("\n".join([header, wort, rose, "Fern,1"]), encoding="utf-8")
    removed, added, moved = differences(RULES, change_rules(RULES, {"seeds": tmp_path / "s.csv"}))
    assert (removed.key, removed.old["cost"], removed.new) == ("seeds.Piñón", 12, None)
    assert (added.key, added.old, added.new["cost"]) == ("seeds.Fern", None, 1)
    assert moved.new == ["St. John's wort", "Rose bed"]


@pytest.mark.parametrize(
    ("source", "sheet"),
    [(r"C:\cards\a.xlsx", None), ("C:a.csv", None), (r"C:\cards\a.XLSX:My cards", "My cards")],
)
def test_a_drive_letter_is_no_sheet(source, sheet):
    path, found = split_source(source)
    assert (str(path), found) == (source.removesuffix(f":{sheet}"), sheet)


def test_reading_text_imports_nothing_heavy():
    code = (
        "import sys, tests.inputs.garden; print({'numba', 'polars', 'pandas', 'openpyxl'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_a_cell_of_an_expansion_that_the_table_lacks_says_what_to_copy(tmp_path):
    path = tmp_path / "mine.csv"
    path.write_text("name,copies,need,points,negative,mechanic\nplain,80,0,,no,\n", encoding="utf-8")
    changes = {"traits": path, "expansions": "variation", "traits.shy.need": 1}
    (problem,) = problems(load_rules, "evolution", None, changes)
    assert "mine.csv has no row named 'shy'" in problem and "all the rows of variation" in problem
