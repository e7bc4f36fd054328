from pathlib import Path

import pytest

PLAYERS = Path(__file__).with_name("fixture_players.py")


@pytest.fixture
def planted(tmp_path):
    """Options for one-turn games of two players with one species and `cards` cards each, and a fixed bank.

    The deck is fillers, one copy each, which are blanks but for their names. `rows` are added to them,
    with `none` for an empty mechanic. A dash leaves it empty.
    """

    def options(rows="", *, player="stacker", cards=1, food=20, fillers=None, changes=None):
        count = 2 * (cards + 1) if fillers is None else fillers
        lines = [f"filler{number},1,0,1,no," for number in range(count)] + rows.split()
        lines = [line + "none" * line.endswith(",") for line in lines]
        table = tmp_path / "mine.csv"
        table.write_text("name,copies,need,points,negative,mechanic\n" + "\n".join(lines), encoding="utf-8")
        rules = {"traits": str(table), "starting_cards": cards, "starting_species": 1}
        rules |= {"climate.two.food": str(food), **(changes or {})}
        strategies = ",".join(f"{PLAYERS}:{name}" for name in player.split(","))
        return {"players": 2, "strategies": strategies, "set": rules, "jobs": 1, "progress": None}

    return options
