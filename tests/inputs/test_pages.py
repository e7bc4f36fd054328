"""The page on tables and rule files says what the readers do."""

import csv
import re
from pathlib import Path

import pytest

from simcore.games.contract import find_game, game_names
from simcore.games.evolution.effects import terms
from simcore.games.why_humans_why.effects import EFFECTS
from simcore.inputs.rules import change_rules, differences, load_rules, value_of
from simcore.inputs.values import fold

PAGE, RECIPES = (
    (Path(__file__).parents[2] / "docs" / name).read_text(encoding="utf-8")
    for name in ("tables.md", "recipes.md")
)
SPECS = [spec for game in game_names() for spec in find_game(game).tables]
READ_BACK = {
    "Gain 2 more producers each round.": "Each round, gain 2 producers.",
    "A producer breeds 3 first-order animals, not 2.": "breed 1 first-order animal more with each producer",
    "Gain a producer for every 3 of the first order, at most 4.": "every 3 first-order animals, at most 4",
    "You may spend 3 producers to score 4.": "you may pay 3 producers to score 4 points",
    "Rivals lose a first-order animal after feeding.": "after feeding, each rival loses 1",
    "Score 3 if you began the round with 3 of the second order.": "at least 3",
    "Swap boards with a rival.": "Not modelled",
    "The sea loses half of its algae.": "the marine player loses 50% of the producers",
}


def example_rows(sort, **required):
    tables = re.findall(rf"^\| {sort} \| effect .*\n.*\n((?:\|.*\n)+)", RECIPES, re.M)
    for line in "".join(tables).splitlines():
        text, effect, order, amount, others = (cell.strip() for cell in line.split("|")[1:-1])
        amount = amount.strip("`")
        cells = dict(re.findall(r"`(\w+)` ([^,]+)", others))
        yield {"name": text, **required, "effect": effect, "order": order, "amount": amount, **cells}


def test_the_rows_for_card_texts_are_read_and_cover_every_effect(tmp_path):
    files = {}
    for key, rows in {
        "abilities": list(example_rows("ability", cost=5, copies=2)),
        "events": list(example_rows("event", deck="early")),
    }.items():
        files[key] = tmp_path / f"{key}.csv"
        with files[key].open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, list({column: None for row in rows for column in row}))
            writer.writeheader()
            writer.writerows(rows)
    rules = load_rules("why-humans-why", changes=files)
    rules.game.pack(rules, 3)
    cards = [(key, card) for key in rules.tables for card in rules.cards(key)]
    texts = {card.name: rules.game.describe_card(rules, key, card) for key, card in cards}
    assert rules.warnings == ()
    assert [text for text in texts.values() if re.search("[<>=*/_]", text)] == []
    assert {name: words for name, words in READ_BACK.items() if words not in texts[name]} == {}
    assert {each.effect for _, card in cards for each in card.effects} >= EFFECTS.keys()


def test_the_rows_for_traits_are_read_and_cover_every_effect(tmp_path):
    page = (Path(__file__).parents[2] / "docs" / "traits.md").read_text(encoding="utf-8")
    lines = "".join(re.findall(r"^\| trait \| cells .*\n.*\n((?:\|.*\n)+)", page, re.M)).splitlines()
    usual = {"copies": 2, "need": 0, "negative": "no", "mechanic": ""}
    rows = [
        usual | {"name": line.split("|")[1], **dict(re.findall(r"`(\w+)` ([^;|]+)", line))} for line in lines
    ]
    with (tmp_path / "traits.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list({column: None for row in rows for column in row}))
        writer.writeheader()
        writer.writerows(rows)
    rules = load_rules("evolution", changes={"traits": tmp_path / "traits.csv"})
    rules.game.pack(rules, 3)
    cards = rules.cards("traits")
    assert rules.warnings == ()
    assert "do nothing" not in " ".join(rules.game.caveats(rules))
    assert not re.search(
        "[<>=*/_]", " ".join(rules.game.describe_card(rules, "traits", each) for each in cards)
    )
    assert {each.effect for card in cards for each in card.effects} == set(terms.EFFECTS)


def test_the_example_rule_file(tmp_path):
    (text,) = re.findall("```toml\n(.*?)```", PAGE, re.S)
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
    entries = re.findall(r"`\w+` ([^;.`]+)", PAGE.split("## Spanish")[1])
    listed = {fold(word) for entry in entries for word in entry.split(",")}
    listed |= {one + other for one in listed for other in listed if spec.repeated}  # tercero nace
    assert [word for word in (*spec.headers, *spec.words) if fold(word) not in listed] == []
    assert re.search(rf"\b{spec.most_rows} (\w+ or )?{spec.key}|\b{spec.most_rows} {spec.key}", PAGE)
