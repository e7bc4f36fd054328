"""The pages on tables and rule files say what the readers do."""

import re
from pathlib import Path

import pytest

from simcore.games.contract import find_game, game_names
from simcore.inputs.rules import change_rules, differences, load_rules, value_of
from simcore.inputs.values import fold

DOCS = Path(__file__).parents[2] / "docs"
SPECS = [spec for game in game_names() for spec in find_game(game).tables]
READ_BACK = {
    "Tree Nursery": "+2 to the income of the producers",
    "Nest Boxes": "-1 to the breeding cost of the first order (easier)",
    "Planting Day": "For one round",
    "Runoff": "each rival's board",
    "Plantation": "no breeding of the second order",
    "Turtle Festival": "at least 3",
    "Land Swap": "Not modelled",
    "Red Tide": "the marine board: 50% of the producers lost",
    "Trophy Hunters": "before feeding",
}


def page(name):
    return (DOCS / name).read_text(encoding="utf-8")


def test_the_rows_for_card_texts_are_read_and_cover_every_effect(tmp_path):
    files = {}
    for key, table in re.findall(r"^## (Abilities|Events)$[^|]+((?:\|.*\n)+)", page("card-text.md"), re.M):
        header, _, *rows = table.splitlines()
        files[key] = tmp_path / f"{key}.csv"
        files[key].write_text("\n".join([header, *rows]), encoding="utf-8")
    rules = load_rules("why-humans-why", changes=files)
    rules.game.pack(rules, 3)
    cards = [(key, card) for key in rules.tables for card in rules.cards(key)]
    texts = {card.name: rules.game.describe_card(rules, key, card) for key, card in cards}
    assert rules.warnings == ()
    assert len(texts) == 21
    assert {name: words for name, words in READ_BACK.items() if words not in texts[name]} == {}
    assert len({each.effect for _, card in cards for each in card.effects}) == 16


def test_the_example_rule_file(tmp_path):
    (text,) = re.findall("```toml\n(.*?)```", page("rule-files.md"), re.S)
    rules = load_rules("why-humans-why")
    (tmp_path / "abilities.csv").write_bytes(rules.tables["abilities"].path.read_bytes())
    (tmp_path / "rules.toml").write_text(text, encoding="utf-8")
    changed = load_rules("why-humans-why", tmp_path / "rules.toml")
    assert changed.cards("events") == ()
    assert value_of(changed, "abilities.Seed Bank.cost") == 4
    assert [changed.settings.of_board(board).income for board in ("marine", "amazon")] == [5, 6]


def test_empty_points_follow_a_changed_need():
    rules = load_rules("evolution")
    changed = change_rules(rules, ["traits.carnivore.need=3"])
    assert differences(rules, changed) == [("traits.carnivore.need", 1, 3)]
    assert "Scores 4." in rules.game.describe_card(changed, "traits", changed.cards("traits")[0])


@pytest.mark.parametrize("spec", SPECS, ids=lambda spec: spec.key)
def test_the_page_has_every_spanish_word_and_row_limit(spec):
    text = page("tables.md")
    listed = {fold(word) for cell in re.findall(r"\|([^|\n]+)", text) for word in cell.split(",")}
    assert [word for word in (*spec.headers, *spec.words) if fold(word) not in listed] == []
    assert re.search(rf"\b{spec.most_rows} (\w+ or )?{spec.key}|\b{spec.most_rows} {spec.key}", text)
