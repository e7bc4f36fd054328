import pytest

from simcore.kit import Record, Row, Stream, Weights, kind_of, strategy
from simcore.kit.why_humans_why import ACTIVATE, DONE, View

ABILITIES = "name,cost,copies,effect,order,amount,rounds,target,if"
EVENTS = "name,deck,effect,order,amount,board"


@strategy("why-humans-why")
def idle(view: View, actions: Row[int], weights: Weights, rng: Stream, memory: Record) -> int:
    """Activates what it has. It never buys, breeds, discards or reads its score."""
    if kind_of(actions[0]) != ACTIVATE and DONE in actions:
        return DONE
    return actions[0]


@pytest.fixture
def planted(tmp_path):
    """Options for a game of these rows, played by `idle`. `__` in a rule's name stands for a dot."""

    def options(abilities=(), events=(), games=30, players=3, seed=0, **rules):
        changes = {key.replace("__", "."): value for key, value in rules.items()}
        for key, header, rows in (("abilities", ABILITIES, abilities), ("events", EVENTS, events)):
            path = tmp_path / f"{key}.csv"
            path.write_text("\n".join([header, *rows]) + "\n", encoding="utf-8")
            changes[key] = str(path) if rows else "none"
        shared = {"games": games, "players": players, "seed": seed, "jobs": 1, "progress": None}
        return {"set": changes, "strategies": idle, **shared}

    return options


@pytest.fixture
def shown():
    """Put a result through every medium, and give its JSON."""

    def show(result):
        assert result.title in repr(result)
        assert result.presentation.findings
        for name in result.plots:
            assert result.plot(name).axes
        assert "NaN" not in result.to_json()
        assert "Infinity" not in result.to_json()
        return result.to_dict()

    return show
