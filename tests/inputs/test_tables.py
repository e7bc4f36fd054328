import datetime

import openpyxl
import pytest
import xlsxwriter

from simcore.inputs.rules import change_rules
from tests.inputs.garden import CARDS, CLEAN, ROWS, problems, read, repacked, save_workbook

HEADER, *LINES = CLEAN.splitlines()
SPANISH = """Nombre;Costo;Copias;Puntos;Rara;Si;Efecto;Orden;Cantidad;Efecto 2;Orden 2;Cantidad 2
Rose bed;3,0;2;;no;;Ingreso;Productor;2
St. John's wort;0;1;5;Sí;second>=3;Cull percent;Segundo orden;50,00;points;;−1
Piñón;12;3;;NO
"""
SAME = {
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "sep line": "sep=~\r\n" + CLEAN.replace(",", "~"),
    "windows lines": CLEAN.replace("\n", "\r\n"),
    "old mac lines": CLEAN.replace("\n", "\r"),
    "spaces": CLEAN.replace(",", " ,\u00a0 ").replace("Rose bed", "Rose  bed\u200b"),
    "quotes": "\n".join(", ".join(f'"{cell}"' for cell in row) for row in ROWS),
    "title": f"Name\nCards; second draft; June\n\n{CLEAN}",
    "blank rows": CLEAN.replace("\n", "\n\n,,,\n") + ",,,,\n" * 20_000,
    "quoted blank rows": CLEAN + '"","",""\n' * 20_000,
    "reordered": "\n".join(",".join(reversed(row)) for row in ROWS),
    "extra columns": "\n".join([f"id,{HEADER},notes,notes", *(f'7,{line},"a,\nb",c' for line in LINES)]),
    "trailing separators": CLEAN.replace("\n", ",,\n").replace(",,\n", "\n", 1),
    "short rows": "\n".join(line.rstrip(",") for line in CLEAN.splitlines()),
    "capitals": "\n".join([HEADER.upper(), *LINES]).replace("income", "INCOME").replace("yes", "TRUE"),
    "ticks": CLEAN.replace("yes", "x").replace(",no,", ",,"),
    "decimals": CLEAN.replace(",3,", ",3.0,").replace(",12,", ',"12,00",').replace(",50,", ",+5e1,"),
    "split accents": CLEAN.replace("ñ", "n\u0303"),
    "notes": f"{HEADER}\n# Flowers\n{LINES[0]}\n{HEADER}\n{LINES[1]}\n{LINES[2]}\n#end",
    "spanish": SPANISH,
}


def text_file(tmp_path, text, encoding="utf-8"):
    (tmp_path / "mine.csv").write_bytes(text.encode(encoding))
    return tmp_path / "mine.csv"


@pytest.mark.parametrize("way", SAME)
def test_the_same_cards_however_they_were_typed(tmp_path, way):
    rules = read(text_file(tmp_path, SAME[way]))
    assert (rules.cards("seeds"), rules.warnings, rules.tables["seeds"].example) == (CARDS, (), True)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_encodings(tmp_path, encoding):
    assert read(text_file(tmp_path, CLEAN, encoding)).cards("seeds") == CARDS


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "cp1252"])
def test_text_full_of_signs_and_accents(tmp_path, encoding):
    names = [f"¿ÁÉÍÓÚ Ñ? “{number}” — ¡ya!" for number in range(9)]
    rules = read(text_file(tmp_path, "name;cost;effect\n" + ";1;none\n".join([*names, ""]), encoding))
    assert [card.name for card in rules.cards("seeds")] == names
    assert [names[0] in each for each in rules.warnings] == [True] * (encoding == "cp1252")


@pytest.mark.parametrize("typed", ["1000", "1 000", "1'000", "1,000.00", "1.000,00", "1000.000", "1.0E+03"])
def test_a_thousand_beyond_doubt(tmp_path, typed):
    assert read(text_file(tmp_path, f"name;cost;effect\nFern;{typed};")).cards("seeds")[0].cost == 1000


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (",12,", ",1.234,", "row 4, column B (cost): '1.234' could mean 1234 or 1.234"),
        (",12,", ',"1,000",', "'1,000' could mean 1000 or 1."),
        (",12,", ",2.5,", "not a whole number"),
        (",12,", ",-,", "column B (cost): it is empty"),
        (",12,", ",nan,", "not a number"),
        (",12,", ",-1,", "The least is 0"),
        (",12,", ",,", "column B (cost): it is empty"),
        (",50,", ",50%,", "such as 50 for 50%"),
        (",50,", ",101,", "row 3, column I (amount): a percentage is at most 100"),
        ("points,,-1", "cull_percent,,101", "row 3, column L (amount_2)"),
        ("points,,-1", ",,-1", "column J (effect_2): it is empty"),
        ("cull_percent", "cull%", "is not a word"),
        (
            "income",
            "ingresso",
            "row 2, column G (effect): 'ingresso' is not a word for this. Did you mean 'income'",
        ),
        ("yes", "maybe", "neither yes nor no"),
        ("Piñón", "ROSE BED", "also the name in row 2"),
        ("Piñón", "#¡REF!", "the error #¡REF!"),
        ("Piñón", "", "column A (name): it is empty"),
        ("Piñón", '"Piñón', "never closes"),
        ("Piñón", '"Fern\nPiñón', "row 4, column A (name): it opens a quotation mark"),
        ("Piñón", "Pi\x1b[31m", "control character"),
        ("Piñón", "Flowers\nPiñón", "'Flowers' is alone in its row"),
        ("St. John's", "St, John's", "row 3: it has 13 cells, and the header has 12"),
        ("cost", "cots", "there is no 'cost' column. Is it 'cots', in column B?"),
        ("rare", "Costo", "column E: 'Costo' is a second 'cost' column, after column B"),
        (CLEAN, "", "it is empty"),
        (HEADER, "", "no header was found"),
        (CLEAN, "\0\0\0", "not a text file"),
    ],
)
def test_a_problem_names_its_place_and_fix(tmp_path, old, new, words):
    (problem,) = problems(read, text_file(tmp_path, CLEAN.replace(old, new, 1)))
    assert words in problem
    assert "mine.csv" in problem


def test_all_problems_come_together(tmp_path):
    text = CLEAN.replace("Rose bed,3,2", "Rose bed,x,y").replace(",12,", ",-1,")
    assert len(problems(read, text_file(tmp_path, text))) == 3


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (CLEAN.replace("copies", "copeis"), "column C: 'copeis' is ignored. Did you mean 'copies'?"),
        (CLEAN.replace("order_2", "ordr 2"), "Did you mean 'order_2'?"),
        (CLEAN + "#Fern,1,1\n", "row 5: this row starts with #"),
        (CLEAN.replace("Rose bed", "#1 fan") + "Total,15,6\n", "row 5: this looks like a row of totals"),
    ],
)
def test_a_warning_lasts_as_long_as_its_table(tmp_path, text, words):
    rules = change_rules(read(text_file(tmp_path, text)), ["rounds=2", "seeds.Piñón.cost=1"])
    assert len(rules.cards("seeds")) == 3
    assert words in rules.warnings[0]
    assert change_rules(rules, ["seeds=none"]).warnings == ()


def test_limits_of_text(tmp_path):
    def refusal(text):
        return problems(read, text_file(tmp_path, text))[0]

    assert "limit of 2 MB" in refusal(CLEAN + " " * 2_000_000)
    assert "limit of 20" in refusal(CLEAN + "".join(f"Fern {number},1\n" for number in range(18)))
    assert "by row 5,000" in refusal(CLEAN + "\n" * 5000 + "Fern,1")
    assert "256 columns" in refusal(CLEAN + "x," * 300)


def test_a_sheet_is_found_by_its_name_or_its_columns(tmp_path):
    notes, old = [["Ideas"], ["name", "mood"]], ROWS[:2]
    for sheets in (
        {"Old": old, "SEEDS ": ROWS},
        {"Old": old, "Semillas": ROWS},
        {"Notes": notes, "Hoja2": [["Title"], [], *([None, *row] for row in ROWS)]},
    ):
        assert read(save_workbook(tmp_path, **sheets)).cards("seeds") == CARDS
    path = save_workbook(tmp_path, Old=old, New=ROWS)
    assert read(f"{path}:new").cards("seeds") == CARDS
    assert "'Old', 'New' could each be the seeds" in problems(read, path)[0]
    assert "Did you mean 'New'" in problems(read, f"{path}:nwe")[0]
    assert "no sheet has the columns" in problems(read, save_workbook(tmp_path, A=notes, B=notes))[0]


def one_cost(tmp_path, value, number_format="General"):
    book = openpyxl.Workbook()
    book.active.append(["name", "cost", "effect", "notes"])
    book.active.append(["Fern", value, "none", "=1/0"])
    book.active["B2"].number_format = number_format
    book.save(tmp_path / "cards.xlsx")
    return tmp_path / "cards.xlsx"


@pytest.mark.parametrize("value", [3, 3.0, 0.1 * 3 * 10, " 3,0 "])
def test_numbers_in_a_workbook(tmp_path, value):
    assert read(one_cost(tmp_path, value)).cards("seeds")[0].cost == 3


@pytest.mark.parametrize(
    ("value", "number_format", "words"),
    [
        ("=1+2", "General", "no saved result"),
        ("#REF!", "General", "the error #REF!"),
        (1, "0%", "'100%' is a percentage"),
        (datetime.date(2030, 1, 2), "d-mmm", "a date"),
        (True, "General", "not a number"),
    ],
)
def test_workbook_cells_that_hold_no_number(tmp_path, value, number_format, words):
    (problem,) = problems(read, one_cost(tmp_path, value, number_format))
    assert "cards.xlsx, sheet 'Sheet', row 2, column B (cost)" in problem
    assert words in problem


def test_a_formula_counts_by_its_saved_result_but_not_by_a_placeholder(tmp_path):
    path = save_workbook(tmp_path, Seeds=[["name", "cost", "effect"], ["Fern", "=1+2", "none"]])
    assert "no saved result" in problems(read, path)[0]
    assert read(repacked(path, ("</f><v>0", "</f><v>3"))).cards("seeds")[0].cost == 3


def test_merged_cells_and_hidden_rows(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "cards.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.merge_range("A1:D1", "Title")
        for number, row in enumerate([["name", "cost", "effect", "copies"], ["Fern", 1], ["Moss", 2]], 1):
            sheet.write_row(number, 0, row)
        sheet.merge_range("D3:D4", 5)
        sheet.set_row(3, options={"hidden": True})
    rules = read(tmp_path / "cards.xlsx")
    assert [card.copies for card in rules.cards("seeds")] == [5, 5]
    assert "row 4: this row is hidden" in rules.warnings[0]


@pytest.mark.parametrize("stated", ["A1", "A1:XFD1048576"])
def test_a_sheets_stated_size_is_not_believed(tmp_path, stated):
    far = '<row r="1048576"><c r="XFD1048576" s="0"/></row></sheetData>'
    path = repacked(save_workbook(tmp_path, Seeds=ROWS), ("A1:L4", stated), ("</sheetData>", far))
    assert read(path).cards("seeds") == CARDS


def test_limits_and_damage_of_workbooks(tmp_path):
    def refusal(ending):
        return problems(read, repacked(save_workbook(tmp_path, Seeds=ROWS), ("</sheetData>", ending)))[0]

    assert "by row 5,000" in refusal('<row r="999999"><c r="A999999"><v>1</v></c></row></sheetData>')
    assert "256 columns" in refusal('<row r="9"><c r="XFD9"><v>1</v></c></row></sheetData>')
    assert "limit of 20 MB" in refusal(" " * 21_000_000 + "</sheetData>")
    assert "damaged" in refusal("<")
    path = save_workbook(tmp_path, Seeds=ROWS)
    path.write_bytes(path.read_bytes()[:900])
    assert "damaged" in problems(read, path)[0]
    path.write_bytes(b"\xd0\xcf\x11\xe0")
    assert "old .xls" in problems(read, path)[0]
