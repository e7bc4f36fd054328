"""Strict xlsx and .ods, read and written back."""

import zipfile

import pytest

from simcore.inputs.rules import differences
from simcore.inputs.write_back import edited_table
from tests.inputs.garden import CARDS, ROWS, problems, read, repacked, save_workbook

SPACES = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for name in ("office", "table", "text", "style")
)
STYLES = (
    '<style:style style:name="cut" style:family="table-cell">'
    '<style:text-properties style:text-line-through-style="solid"/></style:style>'
    '<style:style style:name="away" style:family="table"><style:table-properties table:display="false"/>'
    "</style:style>"
)


def cell(value, more="", kind="float"):
    kind = "string" if isinstance(value, str) else f'{kind}" office:value="{value}'
    return f'<table:table-cell office:value-type="{kind}" {more}><text:p>{value}</text:p></table:table-cell>'


def row(*cells, more=""):
    inside = "".join(each if str(each).startswith("<") else cell(each) for each in cells)
    rest = '<table:table-cell table:number-columns-repeated="1000"/>'
    return f"<table:table-row {more}>{inside}{rest}</table:table-row>"


def save_ods(folder, *rows):
    blank = row(more='table:number-rows-repeated="2"')
    rows = [blank, row("name", "effect", "cost", "copies"), *rows, blank.replace('"2"', '"1000000"')]
    sheets = (
        f'<table:table table:name="Old" table:style-name="away">{rows[1]}</table:table>'
        f'<table:table table:name="New">{"".join(rows)}</table:table>'
    )
    with zipfile.ZipFile(folder / "cards.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f'<office:document-content {SPACES} xmlns:calcext="urn:org:documentfoundation:names:experimental:'
            f'calc:xmlns:calcext:1.0"><office:automatic-styles>{STYLES}</office:automatic-styles><office:body>'
            f"<office:spreadsheet>{sheets}</office:spreadsheet></office:body></office:document-content>",
        )
    return folder / "cards.ods"


def test_ods_with_repeats_merges_and_marks_is_read_and_written_back(tmp_path):
    path = save_ods(
        tmp_path,
        row("Fern", "none", cell(3, 'table:number-columns-repeated="2"')),
        row(cell("Moss", 'table:style-name="cut"'), "none", cell(5, 'table:number-rows-spanned="2"'), 1),
        row("Ivy", "none", "<table:covered-table-cell/>", 2, more='table:visibility="collapse"'),
    )
    before = read(path)
    assert [(card.cost, card.copies) for card in before.cards("seeds")] == [(3, 3), (5, 1), (5, 2)]
    assert "'New', row 5: this row is struck out" in before.warnings[0]
    assert "row 6: this row is hidden" in before.warnings[1]
    assert "this sheet is hidden" in read(f"{path}:old").warnings[0]
    cells = {("Fern", "cost"): 4, ("Moss", "cost"): 6, ("Ivy", "if"): "first<2"}
    path.write_bytes(edited_table(before, "seeds", cells)[1])
    assert differences(before, read(path)) == [
        ("seeds.Fern.cost", 3, 4),
        ("seeds.Moss.cost", 5, 6),
        ("seeds.Ivy.if", None, "first<2"),
    ]


@pytest.mark.parametrize(
    ("copies", "words"),
    [
        (cell(1, kind="percentage"), "'100%' is a percentage"),
        (cell("#REF!", 'calcext:value-type="error"'), "the error #REF!"),
        ('<table:table-cell table:formula="of:=1+1"/>', "no saved result"),
        (cell(1, 'table:number-columns-repeated="9999999"'), "256 columns"),
    ],
)
def test_ods_cells_that_hold_no_number(tmp_path, copies, words):
    assert words in problems(read, save_ods(tmp_path, row("Fern", "none", 1, copies)))[0]


def test_an_ods_cell_under_an_array_formula_is_refused(tmp_path):
    array = 'table:formula="of:=LEN([.A4:.A5])" table:number-matrix-rows-spanned="2"'
    rules = read(save_ods(tmp_path, row("Fern", "none", cell(4, array)), row("Moss", "none", 4)))
    assert "cell C5: an array formula" in problems(edited_table, rules, "seeds", {("Moss", "cost"): 1})[0]


def test_strict_xlsx_is_read_and_stays_strict(tmp_path):
    usual, strict = "http://schemas.openxmlformats.org/", "http://purl.oclc.org/ooxml/"
    path = repacked(
        save_workbook(tmp_path, Seeds=ROWS),
        (f"{usual}spreadsheetml/2006/main", f"{strict}spreadsheetml/main"),
        (f"{usual}officeDocument/2006/relationships", f"{strict}officeDocument/relationships"),
    )
    before = read(path)
    assert before.cards("seeds") == CARDS
    path.write_bytes(edited_table(before, "seeds", {("Piñón", "cost"): 1})[1])
    assert differences(before, read(path)) == [("seeds.Piñón.cost", 12, 1)]
    with zipfile.ZipFile(path) as archive:
        assert usual.encode() not in archive.read("xl/worksheets/sheet1.xml")


@pytest.mark.parametrize(("part", "words"), [("Index/Document.iwa", "Numbers"), ("xl/workbook.bin", ".xlsb")])
def test_other_files_are_named_for_what_they_are(tmp_path, part, words):
    with zipfile.ZipFile(tmp_path / "cards", "w") as archive:
        archive.writestr(part, "")
    assert words in problems(read, tmp_path / "cards")[0]
