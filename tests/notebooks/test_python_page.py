"""docs/commands.md names the whole API, and its examples run."""

import re
from pathlib import Path

import simcore
from simcore.asking.options import SHARED

PAGE = (Path(__file__).parents[2] / "docs" / "commands.md").read_text(encoding="utf-8")


def test_it_names_every_public_name_and_shared_option():
    names = {*simcore.__all__, *SHARED} - {"__version__"}
    assert not {name for name in names if f"`{name}`" not in PAGE}


def test_its_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    made = {}
    exec("".join(re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)), made)
    assert len(made["seats"]) == 4 and "round" in made["by_round"]
    assert made["games"].height == 1000
    assert made["figures"].games.max() == 2_000
    assert made["fuller"].to_pandas("changes").key.tolist() == ["abilities.Seed Bank.cost"]
    assert {path.name for path in tmp_path.iterdir()} == {"costs.xlsx", "rounds.png", "costs", "results"}
    assert {path.suffix for path in (tmp_path / "costs").iterdir()} == {".csv", ".svg"}
