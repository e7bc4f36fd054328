import csv

import pytest

import simcore
from tests.replay.players import farmer
from tests.replay.record import played

AWKWARD = '</script><img src=x onerror="document.title=1"> <!-- $5 [red] & {{x}}'
# Draws every step, and gives the kinds of things that were drawn, and the steps that overflowed or misspoke.
WALK = """() => {
  const seen = new Set(), wrong = [];
  for (let number = 0; number <= LAST; number++) {
    if (number % 20 === 0 || number === LAST) show(number);  // laying out is the slow part
    step = STEPS[number];
    const table = el("", drawTable(piecesAt(number), piecesAt(Math.max(number - 1, 0))));
    for (const node of table.querySelectorAll("[class]")) node.classList.forEach(each => seen.add(each));
    const misspoke = /undefined|NaN|null|false|object/.test(table.textContent);
    if (misspoke || document.documentElement.scrollWidth > innerWidth) wrong.push(number);
  }
  return [[...seen], wrong];
}"""


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a page. None may raise an error or ask for anything but itself."""
    pages, faults = [], []

    def open_page(html, link="", width=1280):
        path = tmp_path / f"{len(pages)}.html"
        path.write_text(html, encoding="utf-8")
        pages.append(page := browser.new_page(viewport={"width": width, "height": 800}))
        page.on("pageerror", lambda error: faults.append(error))
        page.on(
            "request", lambda request: request.url.startswith(path.as_uri()) or faults.append(request.url)
        )
        page.goto(path.as_uri() + link)
        return page

    yield open_page
    for page in pages:
        page.close()
    assert faults == []


def current(page):
    return int(page.inner_text("#log [aria-current] span"))


def test_every_way_of_stepping(visit):
    replay = played("evolution-base-three")
    steps = replay.steps
    page, last = visit(replay.to_html(), "#step-24"), steps.height - 1
    second_turn, third_turn = (steps.filter(turn=turn)["step"][0] for turn in (2, 3))
    assert current(page) == 24 and steps["text"][24].replace("_", " ") in page.inner_text("#caption")
    for button, expected in (("next", 25), ("back", 24), ("last", last), ("next", last), ("first", 0)):
        page.click(f"#{button}")
        assert current(page) == expected
    keys = (("ArrowRight", 1), ("ArrowDown", second_turn), ("ArrowLeft", second_turn - 1), ("ArrowUp", 1))
    for key, expected in keys:
        page.keyboard.press(key)
        assert current(page) == expected
    page.select_option("#turn", label="Turn 3")
    assert current(page) == third_turn
    page.fill("#slider", "60")
    page.wait_for_url("**#step-60")
    page.locator("#log p").nth(62).click()
    page.locator("#table .trait").first.click()
    assert current(page) == 62 and "Scores" in page.inner_text("#detail")
    page.click("#play")
    page.wait_for_url("**#step-63")


@pytest.mark.parametrize("width", [1280, 360])
def test_next_stays_under_the_pointer_and_the_caption_is_whole(visit, width):
    page = visit(played("why-humans-why-three").to_html(), width=width)
    box = page.locator("#next").bounding_box()
    for _ in range(25):
        page.mouse.click(box["x"] + 5, box["y"] + 5)
        assert page.locator("#next").bounding_box() == box
        assert page.eval_on_selector("#caption", "each => each.scrollHeight <= each.clientHeight")
    assert current(page) == 25 and (width > 360 or page.evaluate("scrollY") > 0)


@pytest.mark.parametrize("name", ["why-humans-why-three", "evolution-base-three"])
def test_by_keyboard_a_card_is_read_and_the_end_has_the_score_by_round(visit, name):
    replay = played(name)
    page = visit(replay.to_html(), "#step-24")
    assert not page.is_visible("#ending") and not page.locator("#home").count()
    page.focus("#link")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    assert page.inner_text("#detail") == page.locator("[data-readable]").first.get_attribute("title")
    page.keyboard.press("Escape")
    assert not page.is_visible("#detail")
    page.keyboard.press("End")
    rows = [row.locator("td").all_inner_texts() for row in page.locator("#ending tbody tr").all()]
    assert len(rows) == replay.turns and rows[-1] == [str(score) for score in replay.seats["score"]]
    page.evaluate("number => show(number)", replay.steps.filter(turn=2)["step"][-1])
    assert rows[1] == page.locator(".score b").all_inner_texts()


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        ("evolution-expansions-three", "species animal trait food i-shelter i-parasite plant inherited dead"),
        ("why-humans-why-three", "board token i-invader event card active loose idle gone"),
    ],
)
def test_every_step_is_drawn_on_a_phone(visit, name, drawn):
    replay = played(name)
    assert len(replay.to_html().encode()) < 150_000
    page = visit(replay.to_html(), width=360)
    seen, wrong = page.evaluate(WALK)
    assert set(drawn.split()) - set(seen) == set() and wrong == []
    assert page.locator(".score b").all_inner_texts() == [str(score) for score in replay.seats["score"]]
    assert (
        page.locator(".mat:has(.won) h2").all_inner_texts()
        == replay.seats.filter(win_share=1)["name"].to_list()
    )


def test_the_animals_on_the_table_are_those_that_the_rules_count(visit):
    replay = played("evolution-base-three")
    scored = replay.steps.filter(replay.steps["text"].str.contains("worth")).row(0, named=True)
    page = visit(replay.to_html(), f"#step-{scored['step']}")
    assert page.locator(".mat").count() == 3
    for mat in page.locator(".mat").all():
        animals, species = mat.locator(".animal").count(), mat.locator(".species").count()
        assert (
            f"{mat.locator('h2').inner_text()} has {animals} animals of {species} species" in scored["text"]
        )


def test_names_stay_text(visit, tmp_path):
    table = tmp_path / "abilities.csv"
    with table.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(
            [["name", "cost", "copies", "effect", "amount"], [AWKWARD, 1, 30, "points", 1]]
        )
    replay = simcore.replay(
        "why-humans-why", strategies=farmer.with_weights(AWKWARD), set={"abilities": table}
    )
    page = visit(replay.to_html(), "#step-9999", width=360)
    assert page.locator(".card:not(.event) b").first.text_content() == AWKWARD
    assert AWKWARD in page.text_content(".player") and AWKWARD in page.text_content("#log")
    assert page.locator("img").count() == 0 and page.evaluate(WALK)[1] == []


def test_in_a_notebook_and_for_a_third_game(visit, pig):
    replay = simcore.replay(pig, players=6)
    frame = visit(f"<!doctype html><link rel=icon href=data:,>{replay._repr_html_()}").frame_locator("iframe")
    frame.locator("#last").click()
    assert "Final score" in frame.locator("#caption").inner_text()
    assert frame.locator(".score b").all_inner_texts() == [str(score) for score in replay.seats["score"]]
