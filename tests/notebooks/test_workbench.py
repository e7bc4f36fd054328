"""The workbench, worked through its controls without a browser."""

import subprocess
import sys
import threading
import time

import ipywidgets as widgets
import pytest

import simcore
from simcore.kit import strategy
from simcore.reporting.text import number
from simcore.workbench.trial import FOCUSED

CARDS = "why-humans-why"
ENDLESS = 10**10
PATIENCE = 300  # seconds: only so that a fault can't hang the tests


@pytest.fixture
def bench():
    made = []

    def make(game=CARDS, **options):
        made.append(simcore.workbench(game, **{"games": 300, "jobs": 1, "strategies": "random"} | options))
        return made[-1]

    yield make
    for each in made:
        each.close()


def controls(widget, kind):
    found = [widget] if isinstance(widget, kind) else []
    return found + [each for child in getattr(widget, "children", ()) for each in controls(child, kind)]


def named(widget, description):
    return next(
        each
        for each in controls(widget, (widgets.ValueWidget, widgets.Button))
        if each.description == description
    )


def box(widget, description):
    return next(
        row for row in controls(widget, widgets.HBox) if row.children[0].description == description
    ).children[1]


def text(widget):
    return "".join(each.value for each in controls(widget, widgets.HTML))


def games(widget):
    return widget.to_polars().filter(measure="mean_score")["games"].max() or 0


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def working():
    return [thread for thread in threading.enumerate() if thread.name == "simcore workbench"]


@pytest.mark.parametrize(
    ("game", "card", "slider", "key", "question", "measure"),
    [
        (CARDS, "Seed Bank", "Cost", "abilities.Seed Bank.cost", "costs", "fair_cost"),
        ("evolution", "swimming", "Need", "traits.swimming.need", "traits", "trait_effect"),
    ],
)
def test_a_slider_gives_the_figures_of_compare_and_what_the_card_causes(
    bench, game, card, slider, key, question, measure
):
    made = bench(game)
    named(made, "Card").value = card
    named(made, slider).value = 1
    assert made.wait(PATIENCE) and made.changes == {key: 1}
    expected = simcore.compare(game, made.changes, games=300, jobs=1, strategies="random").to_pandas()
    columns = ["base", "value", "difference", "low", "high"]
    shown, expected = (
        each[~each.observed].set_index(["measure", "subject"])[columns]
        for each in (made.to_pandas(), expected)
    )
    caused, shown = shown.loc[measure, card], shown[shown.index.isin(expected.index)]
    own = {"fork_chance": FOCUSED["fork_chance"]} if question == "traits" else {}
    asked = getattr(simcore, question)(game, set=made.changes, games=300, jobs=1, strategies="random", **own)
    (figure,) = (each for each in asked.figures if (each.measure, each.subject) == (measure, card))
    assert caused.value == pytest.approx(figure.value)
    assert shown.difference.abs().sum() > 0
    assert shown.to_numpy() == pytest.approx(expected.loc[shown.index].to_numpy())
    page = text(made)
    assert "Finished" in page and "300 games" in page and "those who play" not in page
    assert f"<b>{number(figure.value, '.1f' if question == 'costs' else '+.1%')}</b>" in page


def test_the_box_takes_numbers_beyond_the_slider(bench):
    made = bench(card="seed bank")
    box(made, "Cost").value = 9_000
    assert made.wait(PATIENCE)
    played = made.to_pandas().set_index("measure").loc["played_rate"]
    assert played.value < played.base / 2 and made.changes == {"abilities.Seed Bank.cost": 9_000}


def test_it_sharpens_stops_and_plays_on(bench):
    made = bench(games=ENDLESS)
    made.move(cost=0)
    until(lambda: games(made) >= 200)
    named(made, "Stop").click()
    early = made.to_pandas().set_index("measure").loc["mean_score"]
    assert made.wait(PATIENCE) and games(made) == early.games and "Stopped" in text(made)
    named(made, "Play on").click()
    until(lambda: games(made) >= 9 * early.games)
    late = made.to_pandas().set_index("measure").loc["mean_score"]
    assert late.high - late.low < (early.high - early.low) / 1.5


def test_a_precision_ends_it(bench):
    made = bench(games=ENDLESS, precision=0.02)
    made.move(cost=0)
    assert made.wait(PATIENCE)
    seats = made.to_pandas().query("measure == 'seat_win_rate'")
    assert "Finished" in text(made) and (seats.high - seats.low).max() <= 0.04


def test_moving_again_abandons_the_old_work_and_closing_ends_all(bench):
    made = bench(games=ENDLESS, jobs=2)
    made.move(cost=0)
    until(lambda: games(made))
    for copies in (2, 1, 0):
        made.move(copies=copies)
    assert len(working()) == 1
    until(lambda: games(made))
    assert made.to_pandas().set_index("measure").value["played_rate"] == 0
    shown = controls(made, widgets.Widget)
    assert len(shown) > 1 and all(each.comm for each in shown)
    made.close()
    assert not working() and all(each.comm is None for each in shown)
    with pytest.raises(simcore.InputError, match="closed"):
        made.move(cost=1)


def test_python_exits_though_a_workbench_is_playing():
    script = (
        f"import simcore, time; bench = simcore.workbench('{CARDS}', games={ENDLESS}, strategies='random')\n"
        "bench.move(cost=0)\n"
        "while bench.to_polars().is_empty(): time.sleep(0.05)"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=PATIENCE)
    assert (done.returncode, done.stderr) == (0, b"")


def test_empty_points_follow_the_need_until_they_are_moved(bench):
    made = bench("evolution", card="running")
    named(made, "Need").value = 2
    assert named(made, "Points").value == 3 and made.changes == {"traits.running.need": 2}
    named(made, "Points").value = 1
    assert made.changes == {"traits.running.need": 2, "traits.running.points": 1}
    named(made, "Reset").click()
    assert made.wait(PATIENCE) and made.changes == {} and named(made, "Need").value == 0
    assert made.to_polars().is_empty() and "Move a number" in text(made)


@pytest.mark.parametrize(("description", "value"), [("Need", -10_000), ("Copies", 250)])
def test_a_bad_value_shows_a_message_and_no_stale_figures(bench, description, value):
    made = bench("evolution")
    made.move(copies=2)
    made.wait(PATIENCE)
    box(made, description).value = value
    assert 'role="alert"' in text(made) and "<table" not in text(made) and made.to_polars().is_empty()
    box(made, description).value = 3
    assert made.wait(PATIENCE) and 'role="alert"' not in text(made) and games(made) == 300


def test_a_faulty_strategy_shows_a_message(bench):
    @strategy(CARDS, compiled=False)
    def broken(view, actions, weights, rng, memory):
        raise ValueError("no idea")

    made = bench(strategies=broken)
    made.move(cost=0)
    assert made.wait(PATIENCE) and "no idea" in text(made) and made.to_polars().is_empty()


def test_names_stay_text(bench):
    name = "<b>x</b> $1.5$ = y"
    made = bench(set={"abilities.Seed Bank.name": name}, card=name)
    made.move(cost=0)
    made.wait(PATIENCE)
    assert text(made).count("&lt;b&gt;x&lt;/b&gt; $1.5$ = y") == 2
    made.move(cost=-1)
    assert "&lt;b&gt;x" in text(made) and "<b>x" not in text(made)


def test_mistakes_in_code_are_refused(bench):
    with pytest.raises(simcore.InputError, match="Did you mean 'Seed Bank'"):
        bench(card="Sed Bank")
    with pytest.raises(simcore.InputError, match="no cards to move"):
        bench(set="abilities=none")
    with pytest.raises(simcore.InputError, match="no 'need' to move"):
        bench().move(need=1)
    with pytest.raises(simcore.InputError, match="whole number"):
        bench().move(cost=1.5)


def test_without_ipywidgets_it_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "ipywidgets", None)
    with pytest.raises(simcore.InputError, match="pip install ipywidgets"):
        simcore.workbench(CARDS)
