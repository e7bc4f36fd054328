import pytest

import simcore
from simcore.asking.setup import Setup
from tests.inputs.garden import repacked, save_workbook

TABLES = {
    "why-humans-why": ("abilities", ["name", "cost", "amount", "effect", "copies"], "points"),
    "evolution": ("traits", ["name", "points", "need", "mechanic", "copies", "negative"], "none"),
}


class PlayedError(Exception):
    pass


@pytest.mark.parametrize(
    ("game", "column", "options", "is_refused"),
    [
        ("why-humans-why", "B", {}, True),
        ("why-humans-why", "B", {"keep": ["Moss", "Ivy"]}, False),
        ("why-humans-why", "C", {}, False),
        ("why-humans-why", "C", {"mend": True}, True),
        ("why-humans-why", "C", {"set": ["abilities.Ivy.amount=1"]}, True),
        ("evolution", "C", {}, True),
        ("evolution", "C", {"keep": ["need"]}, False),
    ],
)
def test_an_array_formula_in_the_way_is_refused_before_any_game(
    tmp_path, monkeypatch, game, column, options, is_refused
):
    def play(*_):
        raise PlayedError

    monkeypatch.setattr(Setup, "plan", play)
    table, header, effect = TABLES[game]
    rows = [[name, 2, 2, effect, 20, "no"][: len(header)] for name in ("Fern", "Moss", "Ivy")]
    array = f'"{column}3"><f t="array" ref="{column}3:{column}4">LEN(A3:A4)</f><v>2'
    path = repacked(save_workbook(tmp_path, Cards=[header, *rows]), (f'"{column}3"><v>2', array))
    options = {**options, "set": [f"{table}={path}", *options.get("set", ())]}
    refusal = pytest.raises(simcore.InputError, match=f"cell {column}[34]: an array formula")
    with refusal if is_refused else pytest.raises(PlayedError):
        simcore.tune(game, strategies="balanced", out=tmp_path / "out", jobs=1, progress=None, **options)
