"""A user's own strategies: edits count, every backend plays them, and faults are named."""

import re

import pytest

import simcore
from simcore.kit import below, strategy

FILE = """\
import numba, numpy as np
from simcore.kit import *
TABLE = np.arange(3)
@numba.njit
def look_up(values, index):
    return values[index]
@strategy("pig", compiled={compiled})
def mine(view, actions, weights, rng, memory):
    if view.turn == 40:
        {line}
    return actions[below(rng, len(actions))]
"""


def play(pig, folder, line, compiled=True, **options):
    (folder / "own.py").write_text(FILE.format(line=line, compiled=compiled))
    return simcore.run(pig, games=200, players=2, seed=3, strategies=f"{folder / 'own.py'}:mine", **options)


@pytest.mark.parametrize("compiled", [True, False])
@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("return 7", "chose 7, which is not legal"),
        ("return repeat(actions[0], 2)", r"roll\(0, 0\) 2 times, which is not legal"),
        ("raise ValueError('oops')", "own.py, line 10: ValueError: oops"),
        ("return actions[2]", "own.py, line 10: IndexError"),
        ("return view.banked[view.turn]", "own.py, line 10: IndexError"),
        ("return 1 // (view.turn - 40)", "own.py, line 10: ZeroDivisionError"),
    ],
)
def test_a_fault_names_the_strategy_the_place_and_the_game(pig, tmp_path, compiled, line, said):
    with pytest.raises(
        simcore.StrategyError, match=rf"'mine' failed in game \d+ of seed 3: .*{said}"
    ) as caught:
        play(pig, tmp_path, line, compiled, out=tmp_path)
    assert "\n" not in str(caught.value)
    assert [run.complete for run in simcore.list_runs(tmp_path)] == [False]


def test_a_users_own_jitted_helper_gets_bounds_checks(pig, tmp_path):
    with pytest.raises(simcore.StrategyError, match="IndexError"):
        play(pig, tmp_path, "return actions[look_up(TABLE, view.turn) & 1]")


def test_a_fault_in_another_process_reads_the_same(pig, tmp_path):
    with pytest.raises(simcore.StrategyError, match=r"own.py, line 10: IndexError"):
        play(pig, tmp_path, "return actions[2]", backend="processes", jobs=2)


@pytest.mark.parametrize(
    "line",
    [
        "view.at_risk = 99",
        "view.banked[0] += 1",
        "view.rules.goal = 1",
        "actions[0] = 1",
        "clear(view.banked)",
    ],
)
def test_a_strategy_cannot_change_the_game(pig, tmp_path, line):
    with pytest.raises(simcore.InputError, match=r"'mine' can't be compiled.*own.py, line 10: .*read-only"):
        play(pig, tmp_path, line)
    with pytest.raises(simcore.StrategyError, match=r"own.py, line 10: .*read-only"):
        play(pig, tmp_path, line, compiled=False)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("return view.at_rsk", "line 10: View has no 'at_rsk'. Did you mean 'at_risk'"),
        ("return view.dice", "line 10: View has no 'dice'"),
        ("return open('x')", "line 10: .*'open'"),
        ("return view.turn + 'a'", "line 10: it can't do add"),
        ("return [local(Stream) for _ in actions][0].key", "line 10: this uses a `local` .* copy_record"),
        ("return nonesuch", "line 10: .*nonesuch"),
        ("return mine(view, actions, weights, rng, memory)", "calls itself"),
        ("return (", "line 10: '\\(' was never closed"),
    ],
)
def test_code_that_cannot_be_compiled_gets_one_short_message(pig, tmp_path, line, said):
    with pytest.raises(simcore.InputError, match=said) as caught:
        play(pig, tmp_path, line)
    assert len(re.sub(r"\S*own.py", "", str(caught.value))) < 400


@pytest.mark.parametrize("compiled", [True, False])
@pytest.mark.parametrize("line", ["return None", "return 0.5", "return 'roll'"])
def test_an_answer_that_is_no_action_is_refused(pig, tmp_path, line, compiled):
    with pytest.raises(simcore.SimcoreError, match=r"'mine'.*one of the actions"):
        play(pig, tmp_path, line, compiled)


@pytest.mark.parametrize("compiled", [True, False])
def test_an_edit_of_an_imported_file_takes_effect_at_once(pig, tmp_path, compiled):
    (tmp_path / "strategies.py").write_text(
        "import limits\nfrom simcore.kit import strategy\n"
        f"@strategy('pig', compiled={compiled})\n"
        "def mine(view, actions, weights, rng, memory):\n"
        "    return actions[-1] if view.at_risk > limits.enough() else actions[0]\n"
    )
    digests = []
    for enough, backend in ((10, "threads"), (30, "processes"), (10, "processes")):
        (tmp_path / "limits.py").write_text(f"def enough():\n    return {enough}\n")
        source = f"{tmp_path / 'strategies.py'}:mine"
        digests.append(
            simcore.run(pig, games=70, strategies=source, backend=backend, jobs=2, out=tmp_path).digest
        )
    assert digests[0] == digests[2] != digests[1]


def test_a_strategy_from_a_cell_plays_the_same_compiled_or_not_on_any_backend(pig):
    cell = {"__name__": "__main__", "strategy": strategy, "below": below}
    exec(
        "from simcore.kit import Record\n"
        "class Memory(Record):\n    rolls: int\n"
        "@strategy('pig', weights={'most': 3}, memory=Memory)\n"
        "def mine(view, actions, weights, rng, memory):\n"
        "    memory.rolls += 1 + below(rng, 2)\n"
        "    return actions[memory.rolls % 7 >= weights.most]\n",
        cell,
    )
    digests = {
        simcore.run(pig, games=70, strategies=form, backend=backend, jobs=2).digest
        for form in (cell["mine"], cell["mine"].in_python())
        for backend in ("threads", "processes")
    }
    assert len(digests) == 1


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("[weights]\nenuogh = 3", "Did you mean 'enough'"),
        ("[weights]\nenough = 'a lot'", "must be a number"),
        ("bsae = 'random'", "Did you mean 'base'"),
        ("base = 'own.toml'", "circle"),
        ("game = 'evolution'", "plays evolution, not pig"),
        ("format = 2", "Upgrade"),
        ("[weights", "line 1|end of document"),
    ],
)
def test_a_bad_file_of_weights_is_explained(pig, tmp_path, text, said):
    (tmp_path / "own.toml").write_text(text)
    with pytest.raises(simcore.InputError, match=rf"own.toml.*({said})"):
        simcore.load_strategy(pig, str(tmp_path / "own.toml"))
