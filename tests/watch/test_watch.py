"""`simcore watch`, as a designer with a spreadsheet and a browser meets it."""

import http.client
import re
import shutil
import threading
from pathlib import Path
from urllib.parse import urlsplit

import pytest

import simcore
from benchmarks.watching import save
from simcore.asking.setup import make_setup
from simcore.cli.main import execute
from simcore.inputs.rules import change_rules
from simcore.runs.plan import Execution
from simcore.workbench.edits import edits_of
from simcore.workbench.panel import Moves
from simcore.workbench.trial import Base, Trial

WHY = "why-humans-why"
QUICK = {"game": WHY, "strategies": "balanced", "games": 60, "jobs": 1}
ALARM = """new MutationObserver(() => window.alarmed ||= !!all('#live [role=alert]').length)
    .observe(live, { childList: true })"""
PATIENCE = 90_000  # milliseconds: only so that a fault can't hang the tests


@pytest.fixture
def workspace(tmp_path):
    simcore.init(tmp_path, workbook=True)
    return tmp_path


@pytest.fixture
def page(browser):
    page, faults = browser.new_page(), []
    page.set_default_timeout(PATIENCE)
    page.on("pageerror", lambda error: faults.append(error))
    yield page
    page.close()
    assert faults == []


def finished(page, edit=""):
    page.locator(".game", has_text=edit).locator("[role=status]", has_text="Finished").wait_for()


def test_a_save_a_slip_and_its_mending(workspace, page):
    book = workspace / "cards.xlsx"
    with simcore.watch(workspace, **QUICK) as watching:
        page.goto(watching.address)
        finished(page)
        page.evaluate(ALARM)
        page.fill("#search", "nesting")
        page.keyboard.press("Enter")
        save(book, "abilities", "Nesting Sites", "cost", 60)
        finished(page, "Nesting Sites: cost 5 → 60")
        assert not page.evaluate("window.alarmed")  # the file was gone for a moment
        asked = simcore.costs(rules=workspace / f"{WHY}.toml", **QUICK).cards.filter(name="Nesting Sites")
        figure = f"{asked['fair_cost'].item():.1f} (likely"
        assert figure in page.inner_text(".panel[open]") and "Costs 60" in page.inner_text(".panel[open]")
        told = page.locator(".moves li").first.inner_text()
        assert figure in told and re.search("TOO CHEAP → TOO DEAR", told)

        save(book, "abilities", "Seed Bank", "cost", "lots")
        slip = page.inner_text("#live [role=alert]")
        assert re.search(r"cards.xlsx.*row 2, column B.*lots", slip, re.DOTALL)
        assert page.locator(".moves li").first.inner_text() == told
        save(book, "abilities", "Seed Bank", "cost", 0)
        finished(page, "Seed Bank: cost 3 → 0")
        assert not page.locator("#live [role=alert]").count()

        page.click(".panel[open] button")
        page.click(".afresh")
        page.get_by_text("Edit a cell and save").wait_for()
        rules = workspace / f"{WHY}.toml"
        rules.write_text(
            rules.read_text(encoding="utf-8").replace("rounds = 7", "rounds = 6"), encoding="utf-8"
        )
        finished(page, "rounds: 7 → 6")
        assert "down" in page.inner_text(
            "tr:has-text('Length in rounds')"
        ) and "3 → 0" not in page.inner_text("main")

        page.click(".chips a:text-is('Wildfire')")
        page.click(".panel[open] .watch a")
        assert "Wildfire" in page.inner_text("#caption")
        page.click("#home")
        assert page.inner_text(".panel[open] h3") == "Wildfire"
    page.locator("#lost").wait_for()
    assert not [each for each in threading.enumerate() if each.name.startswith("simcore w")]


def test_it_starts_on_a_slip_and_follows_a_table_to_another_folder(workspace, tmp_path_factory, page):
    table, rules = tmp_path_factory.mktemp("elsewhere") / "few.csv", workspace / f"{WHY}.toml"
    table.write_text(
        "name,cost,copies,effect,amount\n<i>Gift</i>,1,3,points,1\nBlank,1,30,none,\n", encoding="utf-8"
    )
    rules.write_text("rounds = ", encoding="utf-8")
    with simcore.watch(workspace, **QUICK) as watching:
        page.goto(watching.address)
        assert f"{WHY}.toml" in page.inner_text("#live [role=alert]")
        rules.write_text(f"abilities = '{table}'", encoding="utf-8")
        finished(page)
        table.write_text(table.read_text(encoding="utf-8").replace("points,1", "points,4"), encoding="utf-8")
        finished(page, "<i>Gift</i>: amount 1 → 4")
        before, after = map(float, re.search(r"([\d.]+) → ([\d.]+) \(", page.inner_text(".worth")).groups())
        assert after > 2 * before > 0 and "No clear change" not in page.locator(".worth").first.inner_text()


def test_it_follows_a_game_in_a_folder(tmp_path, page):
    folder = shutil.copytree(Path(__file__).parents[2] / "examples" / "deckbuilder", tmp_path / "mine")
    with simcore.watch(folder, strategies="balanced", games=30, jobs=1) as watching:
        page.goto(watching.address)
        finished(page)
        table = folder / "cards.csv"
        table.write_text(
            re.sub(r"Chart Room,action,\d+", "Chart Room,action,0", table.read_text(encoding="utf-8")),
            encoding="utf-8",
        )
        finished(page, "Chart Room: cost")
        assert "TOO CHEAP" in page.locator(".moves li").first.inner_text()


def test_it_answers_only_its_own_page(workspace):
    with simcore.watch(workspace, **QUICK) as watching:
        own = urlsplit(watching.address)

        def status(method="GET", path="/", **headers):
            connection = http.client.HTTPConnection(own.hostname, own.port)
            connection.request(method, path, headers=headers)
            return connection.getresponse().status

        assert watching._server.socket.getsockname()[0] == "127.0.0.1"
        assert [status(), status(Host=f"localhost:{own.port}"), status(Origin=f"http://{own.netloc}")] == [
            200
        ] * 3
        for headers in (
            {"Host": f"other.test:{own.port}"},
            {"Origin": "http://other.test"},
            {"Origin": "null"},
        ):
            assert status(**headers) == status("POST", "/afresh", **headers) == 403
        assert [status(path="/afresh"), status(path="/cards.xlsx"), status(path="/game/none")] == [
            405,
            404,
            404,
        ]
        with pytest.raises(simcore.InputError, match="Leave out --port"):
            simcore.watch(workspace, port=own.port, **QUICK)


def test_mistakes_in_the_command_are_refused(workspace, tmp_path_factory, capsys):
    for arguments, words in [
        ([tmp_path_factory.mktemp("empty")], "simcore init"),
        ([workspace, "--strategies", "exprt"], "expert"),
        ([workspace, "--rules", "x.toml"], "--game"),
    ]:
        assert execute(["watch", "--no-open", *map(str, arguments)]) == 2
        assert words in capsys.readouterr().err


def test_an_expert_first_plays_as_it_did_and_says_so_until_it_has_adapted():
    setup = make_setup(WHY, {"strategies": "expert", "games": 12, "jobs": 1})
    trial = Trial(Base(setup), change_rules(setup.rules, {"abilities.Seed Bank.cost": 0}), "Seed Bank")
    told = []
    while not trial.reading().games:
        trial.step(Execution(jobs=1))
    for _ in range(2):
        moves = Moves(setup, trial.reading())
        network = moves.reading.after[0].setup.plan().lineup[0].strategy.learned
        told.append(
            (
                "adapting" in moves.status,
                "before the expert adapted" in moves.table.caption,
                network.rules.cards("abilities") == trial.rules.cards("abilities"),
            )
        )
        for _ in range(2 * trial.adapting):
            trial.step(Execution(jobs=1))
    assert told == [(True, True, False), (False, True, True)]


def test_edits_name_cards_rules_and_rows():
    rules = simcore.load_rules(WHY)
    changes = {"rounds": 9, "abilities.Seed Bank.name": "No. 1", "abilities.Lobbying.first_round": 2}
    assert edits_of(rules, change_rules(rules, changes)) == {
        ("", "rounds"): ["7 → 9"],
        ("abilities", "Seed Bank"): ["removed"],
        ("abilities", "No. 1"): ["added"],
        ("abilities", "Lobbying"): ["first round empty → 2"],
    }
