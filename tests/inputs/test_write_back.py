import io
import zipfile
from dataclasses import replace
from xml.etree.ElementTree import canonicalize

import openpyxl
import pytest
import xlsxwriter
from PIL import Image

from simcore.games.schema import CardTable
from simcore.inputs.rules import change_rules, differences, load_rules
from simcore.inputs.write_back import edited_table, edited_tables
from tests.inputs.garden import CARDS, GARDEN, ROWS, problems, read, repacked, save_workbook


def edit_text(tmp_path, text, cells, encoding="utf-8"):
    (tmp_path / "mine.csv").write_bytes(text.encode(encoding))
    name, content = edited_table(read(tmp_path / "mine.csv"), "seeds", cells)
    assert name == "mine.csv"
    return content


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
def test_text_keeps_every_other_byte(tmp_path, encoding):
    text = (
        'sep=;\r\nMías;;\r\n\r\nNombre;notas;COSTO;efecto\r\n"Piñón";"dos; ""tres""\nlíneas";{};none\r\n'
        ';;;\r\nFern;;"{}";none\r\nMoss ;x;3,0;none\r\n# the end'
    )
    cells = {("piñón", "cost"): 10, ("Fern", "cost"): 0, ("Moss", "cost"): 3}
    assert edit_text(tmp_path, text.format("  4 ", 2), cells, encoding) == text.format("  10 ", 0).encode(
        encoding
    )


@pytest.mark.parametrize("encoding", ["utf-16-be", "utf-32-be"])
def test_text_keeps_its_order_of_bytes(tmp_path, encoding):
    text = "\ufeffname,cost,effect\nPiñón,{},none\n"
    assert edit_text(tmp_path, text.format(1), {("Piñón", "cost"): 2}, encoding) == text.format(2).encode(
        encoding
    )


@pytest.mark.parametrize("name", ["Fern", "Moss"])
def test_a_cell_under_an_array_formula_is_refused(tmp_path, name):
    rows = [["name", "cost", "effect"], ["Fern", 4, "none"], ["Moss", 4, "none"], ["Ivy", 3, "none"]]
    array = ('"B2"><v>4', '"B2"><f t="array" ref="B2:B3">LEN(A2:A3)</f><v>4')
    rules = read(repacked(save_workbook(tmp_path, Seeds=rows), array))
    (problem,) = problems(edited_table, rules, "seeds", {(name, "cost"): 9})
    assert f"cell {'B2' if name == 'Fern' else 'B3'}: an array formula fills it" in problem
    assert (
        b't="array"'
        in parts_of(edited_table(rules, "seeds", {("Ivy", "cost"): 9})[1])["xl/worksheets/sheet1.xml"]
    )


def test_text_gains_a_missing_column_and_fills_a_short_row(tmp_path):
    text = "Title\nname,cost,effect,order,amount\nFern,1,points\nMoss,2,none,,\n"
    cells = {("Moss", "rare"): True, ("Fern", "amount"): -2, ("Fern", "name"): '=a,"b"'}
    assert edit_text(tmp_path, text, cells).decode() == (
        'Title\nname,cost,effect,order,amount,rare\n"\'=a,""b""",1,points,,-2,\nMoss,2,none,,,yes\n'
    )


def test_an_effect_is_changed_where_the_row_has_it(tmp_path):
    text = "name,cost,effect,amount,effect_2,amount_2\nFern,1,,,points,{}\n"
    assert edit_text(tmp_path, text.format(1), {("Fern", "amount"): 5}).decode() == text.format(5)


def test_a_bad_edit_is_refused():
    assert "The least is 0" in problems(edited_table, load_rules(GARDEN), "seeds", {("Piñón", "cost"): -1})[0]


def test_a_table_with_no_file_becomes_a_csv(tmp_path):
    rules = replace(load_rules(GARDEN), tables={"seeds": CardTable(CARDS), "weeds": CardTable(CARDS)})
    name, content = edited_table(rules, "seeds", {("Piñón", "cost"): 1})
    (tmp_path / name).write_bytes(content)
    assert differences(rules, read(tmp_path / name)) == [("seeds.Piñón.cost", 12, 1)]


def parts_of(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_a_workbook_keeps_its_formats_formulas_results_charts_and_pictures(tmp_path):
    path, picture = tmp_path / "cards.xlsx", tmp_path / "art.png"
    Image.new("RGB", (4, 4)).save(picture)
    with xlsxwriter.Workbook(path) as book:
        bold = book.add_format({"bold": True})
        for name in ("Seeds", "Weeds"):
            sheet = book.add_worksheet(name)
            sheet.write_row(0, 0, ["name", "cost", "copies", "effect", "double"], bold)
            sheet.write_row(1, 0, ["Fern", 3, 1, "none"], bold)
            sheet.write_row(2, 0, ["Moss", 5, None, "none"])
            sheet.write_formula("C3", "=1+1", None, 2)
            sheet.write_formula("E2", "=B2*2", None, 6)
            chart = book.add_chart({"type": "bar"})
            chart.add_series({"values": f"={name}!$B$2:$B$3"})
            sheet.insert_chart("H2", chart)
            sheet.insert_image("H20", picture)
            sheet.insert_textbox("H30", "A note")
    rules = load_rules(GARDEN, changes={"seeds": path, "weeds": path})
    before = parts_of(path.read_bytes())
    files = edited_tables(rules, {"seeds": {("Fern", "cost"): 9}, "weeds": {("Moss", "if"): "first<2"}})
    after = parts_of(files["cards.xlsx"])
    assert list(before) == list(after)
    assert [name for name in before if before[name] != after[name]] == [
        "xl/worksheets/sheet1.xml",
        "xl/worksheets/sheet2.xml",
    ]
    sheet = "xl/worksheets/sheet1.xml"
    expected = before[sheet].replace(b'"B2" s="1"><v>3', b'"B2" s="1"><v>9')
    assert canonicalize(after[sheet]) == canonicalize(expected.replace(b'"2" spans="1:5"', b'"2"'))
    path.write_bytes(files["cards.xlsx"])
    assert differences(rules, change_rules(rules, {"seeds": path, "weeds": path})) == [
        ("seeds.Fern.cost", 3, 9),
        ("weeds.Moss.if", None, "first<2"),
    ]
    added = next(openpyxl.load_workbook(path, read_only=True)["Weeds"].iter_rows())[-1]
    assert (added.value, added.font.bold) == ("if", True)


def test_a_filled_down_formula_survives_the_loss_of_its_first_cell(tmp_path):
    path = save_workbook(
        tmp_path, Seeds=[["name", "cost", "effect"], ["Fern", 0, "none"], ["Moss", 7, "none"]]
    )
    chain = '<Relationship Id="c" Type="http://example.org/calcChain" Target="calcChain.xml"/>'
    repacked(
        path,
        ('"B2"><v>0</v>', '"B2"><f t="shared" ref="B2:B3" si="0">LEN(A2)*0</f><v>0</v>'),
        ('"B3"><v>7</v>', '"B3"><f t="shared" si="0"/><v>0</v>'),
        ('<calcPr calcId="124519" fullCalcOnLoad="1"/>', ""),
        ('Target="styles.xml"/>', f'Target="styles.xml"/>{chain}'),
    )
    with zipfile.ZipFile(path, "a") as archive:
        archive.writestr("xl/calcChain.xml", '<calcChain><c r="B2" i="1"/></calcChain>')
    _, content = edited_table(read(path), "seeds", {("Fern", "cost"): 4})
    book = openpyxl.load_workbook(io.BytesIO(content))
    assert [cell.value for cell in book["Seeds"]["B"]] == ["cost", 4, "=LEN(A3)*0"]
    assert b'fullCalcOnLoad="1"' in parts_of(content)["xl/workbook.xml"]
    assert not any(b"calcChain" in part for part in parts_of(content).values())


def test_a_merged_cell_is_split_for_a_value_of_its_own(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "cards.xlsx") as book:
        sheet = book.add_worksheet()
        for number, name in enumerate(["name", "Fern", "Moss", "Ivy"]):
            sheet.write_row(number, 0, [name, "none" if number else "effect", None if number else "cost"])
        sheet.merge_range("C2:C4", 5)
    _, content = edited_table(read(tmp_path / "cards.xlsx"), "seeds", {("Moss", "cost"): 6})
    assert [cell.value for cell in openpyxl.load_workbook(io.BytesIO(content)).active["C"]] == [
        "cost",
        5,
        6,
        5,
    ]


def test_a_name_stays_text_in_a_workbook(tmp_path):
    rules = read(save_workbook(tmp_path, Seeds=ROWS))
    _, content = edited_table(rules, "seeds", {("Piñón", "name"): "=1<2 & co", ("Piñón", "copies"): None})
    row = openpyxl.load_workbook(io.BytesIO(content)).active[4]
    assert (row[0].value, row[0].data_type, row[2].value) == ("=1<2 & co", "s", None)


@pytest.mark.parametrize(("cell", "warned"), [("C2", True), ("E2", False), ("B2", False)])
def test_a_formula_that_is_read_and_stays_gets_a_warning(tmp_path, caplog, cell, warned):
    with xlsxwriter.Workbook(tmp_path / "cards.xlsx") as book:
        sheet = book.add_worksheet("Seeds")
        sheet.write_row(0, 0, ["name", "cost", "copies", "effect", "double"])
        sheet.write_row(1, 0, ["Fern", 3, 1, "none"])
        sheet.write_formula(cell, "=LEN(A2)-2" if cell == "B2" else "=B2-1", None, 2)
    edited_table(read(tmp_path / "cards.xlsx"), "seeds", {("Fern", "cost"): 9})
    assert ("has formulas under" in caplog.text, "under copies." in caplog.text) == (warned, warned)
