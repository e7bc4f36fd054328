import polars as pl
import pytest

from simcore.asking.setup import make_setup
from simcore.questions.tune.advising import advice_of
from simcore.questions.tune.mends import Mend


def card(name, cost, fair, verdict="fair", wins=0.1):
    figures = {"first_pick_win_rate": wins, "value": fair}
    row = {key + end: value for key, value in figures.items() for end in ("", "_low", "_high")}
    row |= {"name": name, "cost": cost, "verdict": verdict, "warnings": [""], "games": 99, "first_picks": 99}
    return row | dict.fromkeys(("fair_cost", "low", "high"), fair)


@pytest.mark.parametrize(
    ("players", "wins", "order"),
    [(2, 0.8, ["Cheap", "Prize"]), (3, 0.8, ["Prize", "Cheap"])],
)
def test_a_free_pick_is_as_grave_as_its_lead_over_an_even_share(players, wins, order):
    before = pl.DataFrame([card("Cheap", 2, 13.0, "cheap"), card("Prize", 5, 5.0, wins=wins)])
    after = pl.DataFrame([card("Cheap", 13, 13.0), card("Prize", 5, 5.0)])
    setup = make_setup("why-humans-why", {"players": players})
    advice = advice_of(setup, before, after, [Mend("Prize", "first_pick", "first_round", None, 2)])
    assert [change.subject for change in advice.changes] == order
