import base64
import json
import re
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest

import simcore
from tests.reporting.fixtures import AWKWARD, TOY_SECTION

STUDY = f"""
title = "<i>Mine</i> & $5"
{TOY_SECTION}games = 300
extra = {json.dumps(AWKWARD)}
[[section]]
question = "toy"
game = "why-humans-why"
strategies = "random"
title = "Cards"
games = 400
[[check]]
measure = "toy_effect"
min = -0.9
"""


def test_the_page_in_a_browser(study, browser):
    report = simcore.report(study(STUDY))
    page, requests, errors = browser.new_page(viewport={"width": 360, "height": 700}), [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("pageerror", lambda error: errors.append(error))
    page.goto(report.page.absolute().as_uri())
    assert [url for url in requests if not url.startswith("data:")] == [page.url]
    assert page.inner_text("h1") == "<i>Mine</i> & $5"
    assert "700 games" in page.inner_text(".tally")
    assert page.locator("h2").all_inner_texts()[0] == "Main findings"
    assert page.inner_text("#checks li").startswith("FAULT\n\nCheck failed")
    assert "Example cards" in page.inner_text("#findings") and "assumed" in page.text_content("#rules-2")
    assert not page.is_visible("#evolution-toy table")
    page.click("#evolution-toy summary")
    assert page.inner_text("#evolution-toy .advice code") == "a<b"
    assert "<b>bold</b> & co" in page.inner_text("#evolution-toy .chart")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    links = page.locator("a:not(.csv)").evaluate_all("links => links.map(each => each.getAttribute('href'))")
    assert links
    for link in links:
        assert page.locator(link).count() == 1 if link[0] == "#" else (report.page.parent / link).is_file()

    effects = report.sections["evolution-toy"].effects.sort("effect")["name"].to_list()
    names = [name.replace("\x07", "\\x07").replace("\x1b", "\\x1b").replace("_", " ") for name in effects]
    for expected in (names[::-1], names):
        page.click("#evolution-toy th:has-text('Effect')")
        assert page.locator("#evolution-toy tbody td:first-child").all_inner_texts() == expected

    command = page.locator("#evolution-toy pre code")
    assert not command.is_visible()
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert command.is_visible() and command.inner_text().startswith("simcore toy evolution --games 300")
    assert errors == []


def test_nothing_names_this_computers_folders(study, tmp_path, tmp_path_factory):
    elsewhere = tmp_path_factory.mktemp("else_&_where") / "loose.toml"
    elsewhere.write_text("divergence = true", encoding="utf-8")
    path = study(TOY_SECTION + 'strategies = "calm.toml"\nextra = ["x.csv"]', "far/study.toml")
    (path.parent / "calm.toml").write_text('base = "random"', encoding="utf-8")
    simcore.nightly(path, rules=elsewhere, out=tmp_path / "out")
    texts = [file.read_text(encoding="utf-8") for file in (tmp_path / "out").glob("*.*")]
    everything = "".join(texts)
    assert "--strategies calm.toml" in everything and "loose.toml" in everything
    assert tmp_path.parent.name not in unquote(everything)
    sheets = [base64.b64decode(each).decode() for each in re.findall(r"text/csv;base64,([^\"]+)", everything)]
    assert "x.csv" in sheets[0] and tmp_path.parent.name not in "".join(sheets)


@pytest.mark.parametrize("name", ["index.html", "summary.md", "junit.xml", "changes.json"])
def test_someones_own_file_is_never_overwritten(study, toy, tmp_path, name):
    (tmp_path / name).write_text("mine", encoding="utf-8")
    with pytest.raises(simcore.InputError, match="was not written by simcore"):
        simcore.report(study(TOY_SECTION), out=tmp_path)
    assert toy == [] and (tmp_path / name).read_text(encoding="utf-8") == "mine"


def test_our_own_page_is_replaced(study):
    for seed in (111, 222):
        page = simcore.report(study(TOY_SECTION), seed=seed).page
    assert "seed 222" in page.read_text(encoding="utf-8")


def test_one_game_alone_and_nothing_written(study, tmp_path):
    report = simcore.report(study(STUDY), game="why-humans-why", out=None)
    assert (report.games, report.page, report.exit_status) == (400, None, 0)
    assert [path.name for path in tmp_path.iterdir()] == ["study.toml"]
    assert report.to_pandas()["measure"].tolist() == ["toy_effect"] * 4
    assert "Main findings" in report._repr_html_()


def test_a_failed_check_reaches_the_summary_and_junit(study):
    report = simcore.report(study(STUDY + '[[check]]\nmeasure = "toy_effect"\nwithin = 50'))
    assert report.exit_status == 1
    summary = report.page.with_name("summary.md").read_text(encoding="utf-8")
    assert "Check failed: Toy effect at least -0.9" in summary and r"\<b\>bold\</b\>" in summary
    (suite,) = ElementTree.parse(report.page.with_name("junit.xml")).getroot()
    assert [suite.get(key) for key in ("tests", "failures", "errors")] == ["2", "1", "0"]
    assert [case[0].tag for case in suite] == ["failure", "system-out"]
    assert "<b>bold</b> & co is -" in suite[0][0].text


def test_the_main_findings_speak_of_the_seats_once_and_name_a_board(tmp_path):
    sections = "".join(
        f'[[section]]\nquestion = "{question}"\ngame = "why-humans-why"\ngames = 300\n'
        'set = ["boards.marine.income=12"]\n'
        for question in ("run", "health")
    )
    (tmp_path / "seats.toml").write_text(f"format = 1\n{sections}", encoding="utf-8")
    report = simcore.report(tmp_path / "seats.toml", out=tmp_path)
    assert any("best seat" in each.text for each in report.sections["why-humans-why-health"].findings)
    summary = (tmp_path / "summary.md").read_text(encoding="utf-8")
    assert "The marine board (seat 0) is favoured" in summary
    assert "best seat" not in summary
