"""Tuned rules as changes: each missed goal, the cells that serve it, and its figure before and after."""

from collections.abc import Mapping

from simcore.asking.advice import Advice, Cell, Change
from simcore.games.contract import RuleSet
from simcore.games.evolution.cards import points_of, traits_in_play
from simcore.inputs.rules import differences
from simcore.questions.evolution.tune.goals import Reading, Target

Readings = Mapping[Target, Reading]
MEASURES = {"band": "trait_effect", "seats": "seat_win_rate", "turns": "mean_turns"}
WORDS = {"band": ("weak", "strong"), "seats": ("far behind", "far ahead"), "turns": ("low", "high")}


def total_miss(readings: Readings) -> float:
    return sum(target.miss(reading) for target, reading in readings.items() if reading.value is not None)


def cells_of(given: RuleSet, tuned: RuleSet) -> list[Cell]:
    """An empty `points` cell is shown as what it scored."""
    scored = {f"traits.{card.name}.points": points_of(given, card) for card in traits_in_play(given)}
    cells = []
    for key, old, new in differences(given, tuned):
        table, _, rest = key.partition(".")
        name, _, label = rest.rpartition(".") if table in given.tables else ("", "", key.replace(".", " "))
        cells.append(Cell(key, name, label.replace("_", " "), scored.get(key, old), new))
    return cells


def advice_of(cells: list[Cell], before: Readings, after: Readings) -> Advice:
    """A cell serves its own trait or seat if that was amiss, and otherwise the goal that gained most."""
    gains = {
        each: each.miss(before[each]) - each.miss(after[each])
        for each in before
        if before[each].value is not None
    }
    ranked = sorted(gains, key=lambda each: -gains[each])

    def served(cell: Cell) -> Target:
        own = (each for each in ranked if each.subject == cell.name or f" {each.subject} " in cell.label)
        return next(own, ranked[0])

    def change(target: Target, why: str, own: tuple[Cell, ...] = ()) -> Change:
        was, now = before[target].estimate, after[target].estimate
        return Change(target.subject, why, MEASURES[target.goal], own, was, now)

    changes, moved = [], []
    for target in sorted(gains, key=lambda each: -each.miss(before[each])):
        was, now = before[target], after[target]
        own = tuple(cell for cell in cells if served(cell) == target)
        if own:
            fault = _fault(target, was) if target.status(was) == "missed" else "near its limit"
            changes.append(change(target, fault, own))
        if target.status(now) == "missed" and target.miss(was):
            changes.append(change(target, _fault(target, now)))
        elif target.status(now) == "missed":
            moved.append(change(target, f"now {_fault(target, now)}"))
        elif not own and target.status(was) == "missed" and not target.miss(now):
            moved.append(change(target, f"no longer {_fault(target, was)}"))
        elif not own and was.estimate.is_apart(now.estimate):
            moved.append(change(target, "higher" if (now.value or 0) > (was.value or 0) else "lower"))
    return Advice(tuple(changes), tuple(moved))


def _fault(target: Target, reading: Reading) -> str:
    return f"too {WORDS[target.goal][target.is_high(reading)]}"
