"""The notebooks run in a real kernel: as they are, and as a workspace's copies with its own tables."""

import shutil
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

import simcore

FOLDER = Path(__file__).parents[2] / "notebooks"
NAMES = sorted(path.name for path in FOLDER.glob("*.ipynb"))
# Added to each notebook: what its prose takes for granted.
CLAIMS = {
    "1-first-steps.ipynb": "assert len(rates) == 3 and len(moves) == 3",
    "2-trait-strength.ipynb": "assert placebo.held_win_rate_low > even and abs(placebo.effect) < 0.015",
    "3-pricing-cards.ipynb": "assert bench.to_pandas().games.max() == 10_000 and abs(card.gap) >= 1",
    "4-event-impact.ipynb": "assert len(by_board) == len(events) and len(whole) == 6",
    "5-your-own-strategy.ipynb": "assert abs(win_rates[0] - 0.5) < 0.03 and trial.strategies['low'][0] > 0.5",
    "6-your-own-questions.ipynb": "assert len(by_round) == 12 and by_turn['deaths'].sum() > 0.1",
}


def executed(path, last_cell):
    notebook = nbformat.read(path, as_version=4)
    notebook.cells.append(nbformat.v4.new_code_cell(last_cell))
    NotebookClient(notebook, timeout=900, resources={"metadata": {"path": str(path.parent)}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    printed = "".join(output.get("text", "") for output in outputs)
    assert "Warning" not in printed
    assert any("image/png" in output.get("data", {}) for output in outputs)
    return printed


@pytest.mark.parametrize("name", CLAIMS)
def test_it_runs_on_the_bundled_cards(name, tmp_path):
    copy = Path(shutil.copy(FOLDER / name, tmp_path))
    assert "Playing the bundled cards" in executed(copy, CLAIMS[name])
    assert list(tmp_path.iterdir()) == [copy]


@pytest.mark.parametrize("name", [NAMES[0], NAMES[3]])  # one for each game: the others find it alike
def test_a_workspace_copy_plays_that_workspace(name, tmp_path):
    simcore.init(tmp_path)
    for table in ("traits.csv", "abilities.csv", "events.csv"):
        header, *rows = (tmp_path / table).read_text(encoding="utf-8").splitlines()
        rows[0] = rows[0].upper()  # which changes no game, so that the expert has nothing to learn
        (tmp_path / table).write_text("\n".join([header, *rows]), encoding="utf-8")
    every_result_is_ours = (
        "results = [each for each in list(globals().values()) if isinstance(each, simcore.Result)]\n"
        "tables = [each.answer.setup.rules.tables for each in results]\n"
        "assert {each.get('traits', each.get('abilities')).cards[0].name.isupper() for each in tables} == {1}"
    )
    assert "Playing .." in executed(tmp_path / "notebooks" / name, every_result_is_ours)


def test_they_are_stored_without_outputs():
    assert list(CLAIMS) == NAMES
    for name in NAMES:
        notebook = nbformat.read(FOLDER / name, as_version=4)
        nbformat.validate(notebook)
        assert notebook.metadata.keys() == {"kernelspec", "language_info"}
        assert not any(cell.get("outputs") or cell.get("execution_count") for cell in notebook.cells)
