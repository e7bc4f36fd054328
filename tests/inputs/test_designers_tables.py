"""Tables in the shapes that designers keep. The samples are the project's own, made by a model."""

from dataclasses import replace
from pathlib import Path

import pytest
import xlsxwriter

import simcore
from simcore.api.result import Result
from simcore.inputs.receipts import receipts
from simcore.inputs.rules import change_rules, load_rules, value_of
from simcore.inputs.write_back import edited_table
from tests.inputs.garden import problems, save_workbook

SAMPLES = Path(__file__).with_name("samples")
ABILITIES, TRAITS = ((SAMPLES / f"clean-{key}.csv").read_text("utf-8") for key in ("abilities", "traits"))
ROWS = [line.split(",") for line in ABILITIES.splitlines()]


def load(file, key="abilities"):
    return load_rules("evolution" if key == "traits" else "why-humans-why", changes={key: SAMPLES / file})


def typed(tmp_path, text, key="abilities"):
    (tmp_path / "mine.csv").write_text(text, encoding="utf-8")
    return load(tmp_path / "mine.csv", key)


def cards(file, key="abilities"):
    return load(file, key).cards(key)


def warns(rules, *words):
    return len(rules.warnings) == len(words) and all(map(str.__contains__, rules.warnings, words))


@pytest.mark.parametrize(
    ("file", "twin", "words"),
    [
        *(
            (file, "abilities", [])
            for file in ("duration.csv", "affects.csv", "colour-first.csv", "qty.csv", "count-title.csv")
        ),
        *((file, "abilities", []) for file in ("dashes.csv", "filled-down.xlsx", "cards.ods")),
        ("printed-points.csv", "abilities", []),
        ("second-effect.csv", "two-effects", []),
        (
            "habilidades-cantidad.csv",
            "abilities",
            ["'Cantidad' is read as 'copies', and 'Valor', in column F"],
        ),
        ("eventos-cantidad.csv", "events", ["'Cantidad' is read as 'copies'"]),
        ("traits-total-cards.csv", "traits", ["row 8: this looks like a row of totals"]),
        ("bare-sum.xlsx", "abilities", ["row 9: this looks like a row of totals"]),
        ("hidden-sheet.xlsx", "abilities", ["'abilities v2': this sheet is played, and not the hidden"]),
    ],
)
def test_a_sample_gives_the_cards_of_its_clean_twin(file, twin, words):
    key = twin if twin in ("events", "traits") else "abilities"
    rules = load(file, key)
    assert rules.cards(key) == cards(f"clean-{twin}.csv", key)
    assert warns(rules, *words), rules.warnings


@pytest.mark.parametrize(
    ("file", "words"),
    [
        ("skip.csv", ["'skip' is ignored. To leave a row out"]),
        ("ditto.tsv", ["row 3, column I: its quotation marks enclose what looks like a row, 'Otter Watch"]),
        ("struck.xlsx", ["row 8: this row is struck out, and is still played"]),
        ("mac-roman.csv", ["read as Windows-1252, which gives 'Algas del Ca–—n'. Save it as UTF-8"]),
        ("bonus2.csv", ["mean 'effect_2'?", "mean 'order_2'?", "mean 'amount_2'?"]),
    ],
)
def test_a_sample_in_doubt_is_warned_of(file, words):
    assert warns(load(file), *words), load(file).warnings


@pytest.mark.parametrize(
    ("file", "words"),
    [
        ("stacked.csv", "row 8: this looks like the header of another table"),
        ("two-row-header.xlsx", "two rows, with 'Effect' in D1"),
    ],
)
def test_a_sample_that_is_refused_has_one_problem(file, words):
    (problem,) = problems(load, file)
    assert words in problem


def test_events_have_copies():
    assert [card.copies for card in cards("events-copies.csv", "events")] == [3, 1, 0, 1, 1]


def test_a_curly_apostrophe_is_typed_straight():
    rules = change_rules(load("curly.csv"), ["abilities.Diver's Guild.cost=9"])
    assert value_of(rules, "abilities.Diver’s Guild.cost") == 9


def test_check_takes_a_partial_table_for_the_nearest_and_points_at_its_columns():
    found = simcore.check(SAMPLES / "name-cost-points.csv").problems
    assert ["'copies' column" in found[0], "'effect' column" in found[1], len(found)] == [True, True, 2]
    assert "your columns 'text' (B), 'points' (D), 'art' (E)" in found[0]
    assert "'Description' (D)" in simcore.check(SAMPLES / "name-qty-vp.csv").problems[0]


def test_a_usual_name_gives_way_to_the_columns_own_and_to_notes(tmp_path):
    header = "Title,Count,name,cost,copies,effect,amount,Value,Duration,Second order"
    rules = typed(tmp_path, f"{header}\nDr,7,Fern,3,2,points,1,9,long,4")
    assert rules.cards("abilities") == typed(
        tmp_path, "name,cost,copies,effect,amount\nFern,3,2,points,1"
    ).cards("abilities")
    assert warns(rules, "'Duration' is ignored, as it seems to hold notes", "'Second order' is ignored")


def test_two_usual_names_for_a_column_are_not_chosen_between(tmp_path):
    (problem,) = problems(typed, tmp_path, "name,cost,Qty,Count,effect\nFern,1,2,3,none")
    assert "Is it 'Qty', in column C, or 'Count', in column D?" in problem
    rules = typed(tmp_path, "name,deck,Qty,Count,effect\nFern,early,2,3,none", "events")
    assert rules.cards("events")[0].copies == 1 and warns(rules, "Rename the one that is 'copies'")


def test_traits_under_usual_names(tmp_path):
    text = TRAITS.replace("name,copies", "Card Name,Quantity").replace("points", "VP")
    assert typed(tmp_path, text, "traits").cards("traits") == cards("clean-traits.csv", "traits")


@pytest.mark.parametrize(
    ("header", "row", "copies", "amount", "words"),
    [
        ("efecto,cantidad", "puntos,2", 1, 2, []),
        ("cantidad,efecto", "2,puntos", 1, 2, ["is read as 'amount'. Rename it"]),
        ("efecto,cantidad,valor", "puntos,2,3", 1, 2, ["'valor', in column E, is ignored"]),
        ("cantidad,efecto,cantidad", "3,puntos,2", 3, 2, ["is read as 'copies'"]),
        ("copias,cantidad,efecto", "3,2,puntos", 3, 2, []),
    ],
)
def test_cantidad_in_doubt_says_how_it_was_read(tmp_path, header, row, copies, amount, words):
    rules = typed(tmp_path, f"nombre,mazo,{header}\nPlaga,early,{row}", "events")
    (card,) = rules.cards("events")
    assert (card.copies, card.effects[0].amount) == (copies, amount)
    assert warns(rules, *words), rules.warnings


def test_missing_copies_point_at_cantidad(tmp_path):
    (problem,) = problems(typed, tmp_path, "nombre,costo,cantidad,efecto\nFaro,1,2,puntos")
    assert "Is it 'cantidad', in column C? That is read as 'amount'" in problem


@pytest.mark.parametrize(
    "row",
    [
        "Deck total,72",
        "TOTAL DE CARTAS:,70,-,-,-,-",
        "Total printed so far,75",
        "Whole deck,70",
        "Whole deck,70,4,,,3",
        "Average,11.7,0.7",
        ",70",
        ",70,,,Total",
        "Total,70,,1,6",
        "-- Hunters --",
        "Hunters:,-,-",
    ],
)
def test_totals_and_headings_are_no_cards(tmp_path, row):
    rules = typed(tmp_path, f"{TRAITS}{row}\n", "traits")
    assert rules.cards("traits") == cards("clean-traits.csv", "traits")
    assert warns(rules, "row 8: this looks like a")


def test_sections_with_their_sums_above_or_below_are_no_cards(tmp_path):
    header, *lines = TRAITS.splitlines()
    for rows in (
        ["Hunters,26", *lines[:2], "Others,44", *lines[2:]],
        [*lines[:2], "Hunters,26", *lines[2:], "Others,44", "Everything,70"],
    ):
        rules = typed(tmp_path, "\n".join([header, *rows]), "traits")
        assert rules.cards("traits") == cards("clean-traits.csv", "traits")


@pytest.mark.parametrize(
    "row", ["Total Immunity,4,0,,,", "Horns,12", "Horns,70,0,no", "Total,70,0,no,running"]
)
def test_a_card_that_only_resembles_a_total_is_played(tmp_path, row):
    rules = typed(tmp_path, f"{TRAITS}{row}\n", "traits")
    assert (len(rules.cards("traits")), rules.warnings) == (7, ())


def test_a_cost_that_is_a_sum_by_chance_is_a_cards(tmp_path):
    rules = typed(tmp_path, "name,cost,copies,effect\nFern,4,1,none\nMoss,6,1,none\nIdea,10,,")
    assert (len(rules.cards("abilities")), rules.warnings) == (3, ())


def test_headings_in_a_workbook_are_no_cards(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "cards.xlsx") as book:
        sheet = book.add_worksheet()
        for number, row in zip((0, 2, 3, 4, 6, 7, 8), ROWS, strict=True):
            sheet.write_row(number, 0, row)
        sheet.merge_range("A2:H2", "Early cards")
        sheet.write_row("A6", ["Late cards", "=F6*2"])
        sheet.write_formula("J1", "=1", None, 1)
    rules = load(tmp_path / "cards.xlsx")
    assert rules.cards("abilities") == cards("clean-abilities.csv")
    assert warns(rules, "row 2: this looks like a heading", "row 6: this looks like a heading")


def test_a_dash_that_makes_a_copy_is_warned_of(tmp_path):
    assert warns(typed(tmp_path, ABILITIES.replace("3,4,income", "3,–,income")), "which is 1 here")


def test_a_header_in_two_rows_is_never_passed_over(tmp_path):
    text = "name,cost,copies,effect,,\n,,,type,order,amount\nFern,1,1,none"
    assert "row 2: the header seems to take two rows" in problems(typed, tmp_path, text)[0]
    rules = typed(tmp_path, ",,,,,,Rounds\n" + ABILITIES.replace("rounds", ""))
    assert warns(rules, "column G: this column is ignored, as its name 'Rounds' is a row too high")


def test_check_reads_the_sheet_that_is_played(tmp_path):
    (table,) = simcore.check(SAMPLES / "hidden-sheet.xlsx").tables
    assert table.read.sheet == load("hidden-sheet.xlsx").tables["abilities"].sheet == "abilities v2"
    checkup = simcore.check(save_workbook(tmp_path, draft=ROWS[:3], abilities=ROWS))
    assert [table.read.sheet for table in checkup.tables] == ["abilities"]
    assert warns(checkup, "'draft' was not checked")
    assert warns(simcore.check(save_workbook(tmp_path, A=ROWS, B=ROWS)), "could each be the abilities")


def test_a_hidden_sheet_is_played_with_a_warning(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "cards.xlsx") as book:
        book.add_worksheet("Notes").write("A1", "Ideas")
        sheet = book.add_worksheet("abilities")
        sheet.hide()
        for number, row in enumerate(ROWS):
            sheet.write_row(number, 0, row)
    path = tmp_path / "cards.xlsx"
    for found in (load(path), load(f"{path}:abilities"), simcore.check(path)):
        assert warns(found, "this sheet is hidden, and is still played")


def test_a_sheet_under_the_columns_own_names_comes_first(tmp_path):
    path = save_workbook(tmp_path, Print=[["Title", "Price", "Qty", "Effect"], ["Fern", 1, 1]], Data=ROWS)
    assert load(path).tables["abilities"].sheet == "Data"


def test_what_was_read_is_said(tmp_path):
    rows = [["Title", "cost", "Qty", "effect", "text", "empty"], ["Fern", 1, 4, "none", "Hi", None, "stray"]]
    path = save_workbook(tmp_path, v2=rows)
    said = "4 cards in 1 row. Took 'Title' as name, 'Qty' as copies. Ignored 'text', column G."
    assert receipts(change_rules(load(path), ["abilities.Fern.cost=2"])) == [
        f"Read the abilities from cards.xlsx, sheet 'v2': {said}"
    ]
    checkup = simcore.check(path)
    assert said in " ".join(repr(checkup).split())
    (read,) = checkup.to_dict()["tables_read"]
    assert read["ignored"] == [{"column": "E", "header": "text"}, {"column": "G", "header": ""}]
    assert (read["sheet"], read["rows"], read["cards"]) == ("v2", 1, 4)


def test_a_result_says_what_was_read():
    changes = {"abilities": SAMPLES / "printed-points.csv"}
    rules = load_rules("why-humans-why", changes=changes)
    result = simcore.run("why-humans-why", rules=rules, strategies="random", games=2, jobs=1, progress=None)
    assert "from printed-points.csv: 20 cards in 6 rows. Ignored 'points'." in repr(result)
    assert "from printed-points.csv: 20 cards" in result._repr_html_()
    assert [each["table"] for each in result.to_dict()["tables_read"]] == ["abilities"]
    compared = Result(replace(result.answer, versions=(load("skip.csv"),)))
    assert "from skip.csv: 23 cards in 7 rows. Ignored 'skip'." in repr(compared)
    assert "'skip' is ignored" in compared.to_dict()["warnings"][0]


def test_a_column_under_a_usual_name_is_written_back_in_place():
    _, content = edited_table(load("count-title.csv"), "abilities", {("Kelp Farm", "copies"): 9})
    assert content == (SAMPLES / "count-title.csv").read_bytes().replace(b"4,Kelp", b"9,Kelp")
