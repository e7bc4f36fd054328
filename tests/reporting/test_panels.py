"""The report as a designer meets it: the first screen, the panels, and the tables."""

import csv
import json
import re
from dataclasses import replace

import pytest

import simcore
from simcore.asking.advice import Advice, Cell, Change
from simcore.reporting.changes import advice_findings, change_finding
from simcore.reporting.text import estimate, plain
from simcore.stats.estimate import Estimate
from simcore.study.plan import plan_report
from simcore.study.report import StudyAnswer, report

LAPTOP, PHONE = {"width": 1280, "height": 720}, {"width": 360, "height": 700}
WHY, NESTS = "why-humans-why", "why-humans-why-abilities-nesting-sites"
SECTIONS = [
    (WHY, "costs", 60, 'strategies = "balanced"'),
    (WHY, "costs", 40, 'strategies = "expert"\ntitle = "Experts"'),
    (WHY, "cards", 100, 'parts = "pairs"'),
    (WHY, "events", 300, ""),
    ("evolution", "traits", 1500, ""),
]
SMALLEST = "Math.min(...all('.chart *').map(each => parseFloat(getComputedStyle(each).fontSize)))"
ALL_TEXT = "all('body *').flatMap(each => [...each.childNodes].map(node => node.data ?? ''))"
OPEN_ALL = "document.querySelectorAll('details').forEach(each => each.open = true)"
IN_VIEW = """() => {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const range = new Range(), seen = [];
  while (walker.nextNode()) {
    range.selectNode(walker.currentNode);
    const { top, height } = range.getBoundingClientRect();
    const { parentNode, data } = walker.currentNode;
    if (height && top < innerHeight && parentNode.checkVisibility()) seen.push(data);
  }
  return seen.join(" ").replace(/ :/g, ":");
}"""


def sure(value):
    return Estimate.around(value, abs(value) / 10, 500)


def repricing(row):
    cell = Cell(f"abilities.{row['name']}.cost", row["name"], "cost", row["cost"], round(row["fair_cost"]))
    return Change(row["name"], f"too {row['verdict']}", "cost_error", (cell,), sure(-11.2), sure(0.3))


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    folder = tmp_path_factory.mktemp("panels")
    (folder / "mine.toml").write_text("income = 5", encoding="utf-8")
    sections = (
        f'[[section]]\ngame = "{game}"\nquestion = "{question}"\ngames = {games}\n{more}\n'
        for game, question, games, more in SECTIONS
    )
    text = f'[defaults.{WHY}]\nrules = "mine.toml"\n{"".join(sections)}'
    (folder / "study.toml").write_text(text, encoding="utf-8")
    return report(plan_report(folder / "study.toml", {"jobs": 1}))


@pytest.fixture(scope="module")
def tuned(played, tmp_path_factory):
    """With changes, as the tuner gives them."""
    answers, (costs, traits) = dict(played.answers), (f"{WHY}/costs/Experts", "evolution/traits")
    rows = [row for row in answers[costs].tables["cards"].to_dicts() if row["verdict"] in ("cheap", "dear")]
    rows.sort(key=lambda row: row["name"] != "Nesting Sites")
    answers[costs] = replace(answers[costs], advice=Advice(tuple(map(repricing, rows))))
    cell = Cell("traits.carnivore.points", "carnivore", "points", None, 0)
    changes = (
        Change("carnivore", "too strong", "trait_effect", (cell,), sure(0.092), sure(0.041)),
        Change("obligate_carnivore", "too strong", "trait_effect", (), sure(0.085), None),
    )
    moved = (Change("scavenger", "", "trait_effect", (), sure(0.03), sure(0.01)),)
    answers[traits] = replace(answers[traits], advice=Advice(changes, moved))
    return simcore.Report(StudyAnswer(played.plan, answers), tmp_path_factory.mktemp("tuned"))


@pytest.fixture
def visit(browser):
    pages, faults = [], []

    def open_page(path, size=LAPTOP, **options):
        pages.append(page := browser.new_page(viewport=size, **options))
        page.on("pageerror", lambda error: faults.append(error))
        page.goto(path.as_uri())
        return page

    yield open_page
    for page in pages:
        page.close()
    assert faults == []


def test_the_first_screen_is_the_changes_in_under_150_words(tuned, visit):
    page = visit(tuned.page)
    seen = " ".join(page.evaluate(IN_VIEW).split())
    assert 90 < len(seen.split()) < 150
    assert re.search(r"Fix Nesting Sites: cost 5 → \d+ Too cheap. Gap to fair cost: 11.2 → 0.3\.", seen)
    assert "points empty → 0 Too strong. Added chance of winning: +9.2 → +4.1 percentage points." in seen
    assert "Watch obligate carnivore: no small change works" in seen
    assert page.locator("figure:visible").count() == 2
    assert page.evaluate("document.documentElement.scrollHeight") < 12 * LAPTOP["height"]
    page.click("#findings [data-game='2'] summary")
    assert "also move scavenger (added chance of winning: +3.0 → +1.0" in page.inner_text("#findings")


def test_only_a_played_change_is_a_fix_and_commands_carry_their_rules(played, tuned, visit, tmp_path):
    untuned = simcore.Report(played, tmp_path)
    page = visit(untuned.page)
    seen = " ".join(page.evaluate(IN_VIEW).split())
    assert "Watch Nesting Sites is too cheap Printed cost: 5. Fair cost:" in seen and len(seen.split()) < 150
    assert "Fix" not in page.locator(".badge").all_text_contents()
    commands = [
        each for each in page.locator("code").all_text_contents() if re.match(rf"simcore \w+ {WHY}", each)
    ]
    assert any(each.startswith("simcore tune") for each in commands)
    assert all("--rules mine.toml" in each for each in commands)
    assert json.loads((tmp_path / "changes.json").read_bytes())["changes"] == []
    fixes = [each.text for each in tuned.findings if each.label == "Fix"]
    assert len(fixes) > 5 and all("→" in each for each in fixes)


def test_changes_json_can_be_played(tuned):
    stored = json.loads(tuned.page.with_name("changes.json").read_bytes())
    last = stored["changes"][-1]
    assert stored["format"] == 1 and "--rules mine.toml" in stored["changes"][0]["command"]
    wanted = {"game": "evolution", "set": ["traits.carnivore.points=0"], "measure": "trait_effect"}
    assert last | wanted | {"subject": "carnivore", "before": 0.092, "after": 0.041} == last
    assert [each["subject"] for key in ("unmended", "moved") for each in stored[key]] == [
        "obligate_carnivore",
        "scavenger",
    ]
    changes = [change for each in stored["changes"] if each["game"] == WHY for change in each["set"]]
    costs = {card.name: card.cost for card in simcore.load_rules(WHY, changes=changes).cards("abilities")}
    assert costs["Nesting Sites"] == stored["changes"][0]["cells"][0]["new"] > 5


def test_a_panel_is_reached_by_search_and_by_mention_and_leads_to_a_game(tuned, visit):
    page, sections = visit(tuned.page), tuned.sections
    page.fill("#search", "NEST")
    page.keyboard.press("Enter")
    text = " ".join(page.inner_text(".panel[open]").split())
    for who, name in (("Fair cost, among experts", f"{WHY}-experts"), ("among beginners", f"{WHY}-costs")):
        assert f"{who} {sections[name].cards.filter(name='Nesting Sites')['fair_cost'].item():.1f} (" in text
    for words in (
        "TOO CHEAP",
        "to breed",
        "Printed cost 5",
        "Best partners, among beginners",
        "Worth by round",
    ):
        assert words in text
    page.click(".panel[open] .watch a")
    assert "Nesting Sites" in page.inner_text("#caption")
    page.click("#home")
    assert page.locator(".panel[open]").get_attribute("id") == NESTS
    page.keyboard.press("Escape")
    for place in ("#findings", "#game-2 .chart"):
        page.click(f"{place} a.mention:text-is('obligate carnivore')")
        assert "no small change works" in page.inner_text(".panel[open]")
        page.click(".panel[open] button")
    rules = simcore.load_rules(WHY)
    assert page.locator("#game-1 .panel").count() == len(rules.cards("abilities")) + len(
        rules.cards("events")
    )
    assert page.locator("#game-1 .panel[id*='-events-'] .watch a").count() == len(rules.cards("events"))


def test_a_beginners_figures_have_no_verdict(tuned, visit):
    page = visit(tuned.page)
    beginners, experts = (page.text_content(f"#{WHY}-{name} table") for name in ("costs", "experts"))
    assert "too cheap" in experts and "too cheap" not in beginners
    assert page.locator(f"#{WHY}-costs :is(.wrong, .sound, .warning)").count() == 0
    assert "among beginners" in page.inner_text(f"#{WHY}-costs > summary")
    assert not any("among beginners" in each.text or "for beginners" in each.text for each in tuned.findings)


def test_a_table_downloads_and_pastes_as_numbers_with_the_most_wrong_first(tuned, visit):
    page = visit(tuned.page)
    page.evaluate(OPEN_ALL)
    effects = dict(tuned.sections["evolution-traits"].traits["name", "effect"].rows())
    with page.expect_download() as download:
        page.click("#game-2 .overview .csv")
    rows = list(csv.DictReader(download.value.path().read_text(encoding="utf-8-sig").splitlines()))
    column = "Added chance of winning (percentage points)"
    assert {row["Trait"]: float(row[column]) / 100 for row in rows} == pytest.approx(effects, abs=1e-6)
    assert page.locator(".csv").count() == page.locator("table").count()
    page.locator("#game-1 .overview tbody").select_text()
    pasted = [line.split("\t") for line in page.evaluate("String(getSelection())").strip().splitlines()]
    assert all(float(row[3]) <= float(row[2]) <= float(row[4]) for row in pasted if "n/a" not in row[2:5])
    errors = [abs(float(row[5])) for row in pasted if row[6] in ("too cheap", "too dear")]
    assert len(errors) > 5 and errors == sorted(errors, reverse=True)


def test_the_words_are_plain_and_ordinary_is_not_red(tuned, visit):
    page = visit(tuned.page)
    colours = page.eval_on_selector_all(
        "#game-2 .overview .legend span",
        "all => all.map(each => [each.innerText, each.firstChild.classList[0]])",
    )
    assert {("too strong", "wrong"), ("ordinary", "sound")} <= set(map(tuple, colours))
    page.evaluate("document.querySelectorAll('code, script').forEach(each => each.remove())")
    for text in (" ".join(page.evaluate(ALL_TEXT)), re.sub("`.*?`", "", repr(tuned), flags=re.DOTALL)):
        assert (
            re.findall(r"(?i)\w+_\w+|win share|\bfork|\blead\b|stance\b|telling|surely|[+]\d[\d.]*%", text)
            == []
        )


def test_on_a_phone_in_the_dark_and_in_print(tuned, visit):
    page = visit(tuned.page, PHONE, color_scheme="dark")
    assert page.evaluate("document.documentElement.scrollHeight") < 12 * PHONE["height"]
    page.evaluate(OPEN_ALL)
    assert page.evaluate(SMALLEST) >= 11 and page.evaluate("document.documentElement.scrollWidth") == 360
    for box in (
        each.bounding_box() for each in page.locator("nav a, .caption:visible, figcaption:visible").all()
    ):
        assert box["x"] >= 0 and box["x"] + box["width"] <= 360
    brightness = "+getComputedStyle(document.body).color.match(/\\d+/)"
    assert page.evaluate(brightness) > 200
    page.emulate_media(media="print")
    assert page.evaluate(brightness) < 60 and page.is_visible("#game-1 .overview th:has-text('Fair cost')")


def test_a_change_of_several_cells_names_each_card_once():
    cells = (
        Cell("a", "Dam", "cost", 5, 7),
        Cell("b", "Dam", "first round", None, 2),
        Cell("c", "", "rounds", 7, 8),
    )
    change = Change("Oak", "too strong as the free pick", "first_pick_win_rate", cells, sure(0.67), sure(0.4))
    assert change_finding(simcore.load_rules(WHY).game, change).text == (
        "Dam: cost 5 → 7; first round empty → 2; rounds 7 → 8. Oak is too strong as the free pick. "
        "Win rate as the free pick: 67.0% → 40.0%."
    )


def test_what_is_to_be_typed_keeps_its_underscores():
    typed = "`a_b c_d` --set e_f my_file.csv traits.g_h.need i_j=2 dir/k_l"
    assert plain(f"(sharp_vision), r_strategy. {typed}") == f"(sharp vision), r strategy. {typed}"
    assert estimate(0.092, 0.087, 0.097, "+.1%") == "+9.2 percentage points (+8.7 to +9.7)"


def test_a_fault_that_outlasts_its_change_is_told_once():
    change = Change(
        "shy", "too weak", "trait_effect", (Cell("a", "shy", "points", 1, 2),), sure(-0.09), sure(-0.07)
    )
    (finding,) = advice_findings(
        simcore.load_rules("evolution").game, Advice((change, replace(change, cells=())))
    )
    assert finding.text.startswith("shy: points 1 → 2. Too weak, and still too weak afterwards.")
