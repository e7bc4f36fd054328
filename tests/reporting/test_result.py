import csv
import json
import pickle
import shlex
from dataclasses import replace

import openpyxl
import polars as pl
import pytest

import simcore
from simcore.asking.answer import Answer
from simcore.asking.setup import make_setup
from simcore.cli.main import execute
from simcore.inputs.rules import load_rules
from simcore.questions import present
from simcore.questions.run import Run
from simcore.reporting.presentation import Finding, Presentation
from simcore.reporting.provenance import byline
from simcore.reporting.terminal import as_text
from tests.reporting.fixtures import AWKWARD


@pytest.fixture
def result(toy):
    return simcore.toy("evolution", seed=4, extra=[*AWKWARD, "+1", "-1", "@here"])


def test_json_is_strict_and_says_where_it_came_from(result):
    data = json.loads(result.to_json(), parse_constant=pytest.fail)
    assert data == result.to_dict()
    assert (data["game"], data["players"], data["seed"], data["games"]) == ("evolution", 3, 4, 1000)
    assert (data["version"], data["missing"], data["count"]) == (simcore.__version__, None, 3)
    assert data["effects"][4]["name"] == "=1+1"
    assert [finding["severity"] for finding in data["findings"]] == ["problem", "note"]


def test_tables_plots_and_attributes(result):
    assert result.count == 3 and result.effects is result.to_polars()
    assert result.to_pandas("effects")["effect"].tolist() == result.effects["effect"].to_list()
    assert result.to_polars("effects_by_round").columns == ["name", "round", "value"]
    assert result.plot("effects")._repr_png_().startswith(b"\x89PNG")
    with pytest.raises(simcore.InputError, match="Did you mean 'effects'"):
        result.plot("efects")
    with pytest.raises(AttributeError, match="Did you mean 'count'"):
        _ = result.cuont
    assert pickle.loads(pickle.dumps(result.findings)) == result.findings


def test_names_stay_text_in_a_notebook_and_a_terminal(result):
    html, text = result._repr_html_(), repr(result)
    assert "&lt;b&gt;bold&lt;/b&gt; &amp; co" in html and "<b>bold" not in html and "data:image/png" in html
    assert "[red]loud[/red]" in text and "bell\\x07\\x1b[31m" in text
    assert not {"\x07", "\x1b"} & set(html + text)


def test_export_writes_everything_and_no_formula(result, tmp_path):
    written = result.export(tmp_path / "out")
    assert sorted(path.name for path in written) == [
        *("effects.csv", "effects.parquet", "effects.png", "effects.svg", "effects_by_round.csv"),
        *("replay.html", "toy.html", "toy.json", "toy.xlsx"),
    ]
    assert pl.read_parquet(tmp_path / "out" / "effects.parquet").equals(result.effects)
    with (tmp_path / "out" / "effects.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [row["name"] for row in rows if row["name"][0] == "'"] == ["'=1+1", "'+1", "'-1", "'@here"]
    assert float(rows[-1]["effect"]) == result.effects["effect"][-1] < 0
    book = openpyxl.load_workbook(tmp_path / "out" / "toy.xlsx")
    assert book.sheetnames == ["effects", "effects_by_round"]
    assert [(cell.value, cell.data_type) for cell in book["effects"][6][:5:4]] == [
        ("=1+1", "s"),
        ("a, b", "s"),
    ]


def test_export_of_one_file(result, tmp_path):
    result.export(tmp_path / "rounds.csv", name="effects_by_round")
    assert pl.read_csv(tmp_path / "rounds.csv").height == 2 * result.effects.height
    with pytest.raises(simcore.InputError, match="Did you mean 'xlsx'"):
        result.export(tmp_path, "xls")


@pytest.mark.parametrize("as_object", [False, True])
def test_the_command_gives_the_result_again(toy, capsys, as_object):
    first = load_rules("evolution").cards("traits")[0].name
    changes = {f"traits.{first}.need": 3, "divergence": True}
    rules = {"rules": load_rules("evolution", None, changes)} if as_object else {"set": changes}
    options = {"games": 50, "seed": 9, "strategies": "random,balanced", **rules}
    result = simcore.toy("evolution", **options, noise=0.5, extra=["a b", "it's $5"])
    capsys.readouterr()
    assert execute([*shlex.split(result.command)[1:], "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["effects"] == result.to_dict()["effects"]
    assert toy[0].rules.settings == toy[1].rules.settings


def test_a_rule_warning_is_shown_once(toy, caplog):
    rules = replace(load_rules("evolution"), warnings=("A column was ignored.",))
    for _ in range(2):
        simcore.toy("evolution", rules=rules)
    assert caplog.messages == ["A column was ignored."]


@pytest.mark.parametrize(
    ("rates", "error", "severity", "words"),
    [
        ((0.40, 0.30, 0.30), 0.005, "warning", "The first player (seat 0) is favoured"),
        ((0.35, 0.35, 0.30), 0.005, "warning", "The third player (seat 2) is at a disadvantage"),
        ((0.34, 0.33, 0.33), 0.002, "good", "within 0.9 percentage points"),
        ((0.40, 0.30, 0.30), 0.060, "note", "No seat has a clear edge"),  # the furthest of three, by a hair
    ],
)
def test_what_is_said_of_the_seats(rates, error, severity, words):
    rows = [
        {"name": f"seat {seat}", "win_rate": rate, "low": rate - error, "high": rate + error}
        for seat, rate in enumerate(rates)
    ]
    tables = {"seats": pl.DataFrame(rows), "strategies": pl.DataFrame(rows[:1])}
    summary = {"mean_turns": 6, "mean_score": 9, "max_score": 30}
    finding = present(Answer(Run("evolution"), make_setup("evolution", {}), 100, tables, summary)).findings[0]
    assert finding.severity == severity and words in finding.text


def test_a_command_in_a_terminal_stays_on_one_line():
    command = "`simcore tune why-humans-why --strategies expert --rules my_rules.toml`"
    assert command in as_text(
        Presentation("", [Finding("Too dear.", f"To mend it, run {command}.")]), width=40
    )


def test_the_byline_tells_of_the_rules_as_they_were_played(toy, tmp_path):
    table = tmp_path / "mine.csv"
    table.write_text("name,copies,need,negative,mechanic\nplain,80,0,no,none\n", encoding="utf-8")
    result = simcore.toy("evolution", set={"traits": str(table)})
    table.write_text("name,copies,need,negative,mechanic\nplain,90,0,no,none\n", encoding="utf-8")
    assert "with the bundled rules and traits=" in byline(result.answer)
    changed = result.answer.setup.with_rules({"extra_cards": 1})
    assert "made in Python" in byline(replace(result.answer, setup=changed))
    rules = simcore.load_rules("evolution", changes={"extra_cards": 1})
    assert "made in Python" in byline(simcore.toy("evolution", rules=rules).answer)
