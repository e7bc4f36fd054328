"""The tutorial's steps, taken as written in an empty folder, print what it shows."""

import re
import shlex
from pathlib import Path

from simcore.cli.main import execute

PAGE = (Path(__file__).parents[2] / "docs" / "tutorial.md").read_text(encoding="utf-8")
STEP = r"^    ((?:simcore|cd) [^\n]+)|^\|---[^\n]+\n\|([^\n]+)\|$|^```text\n(.*?)^```"


def test_the_tutorial_goes_from_a_spreadsheet_to_a_repriced_deck(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    printed, outputs = "", 0
    for command, row, shown in re.findall(STEP, PAGE, re.MULTILINE | re.DOTALL):
        if command.startswith("cd "):
            monkeypatch.chdir(command.removeprefix("cd "))
        elif command:
            assert execute(shlex.split(command)[1:]) == 0
            printed = " ".join(capsys.readouterr().out.replace("\\", "/").split())
        elif row:
            with Path("abilities.csv").open("a", encoding="utf-8") as table:
                print(*(cell.strip() for cell in row.split("|")), sep=",", file=table)
        else:
            assert [line for line in shown.splitlines() if " ".join(line.split()) not in printed] == []
            outputs += 1
    assert outputs == 4
    assert "Night Safari,4," in Path("tuned/abilities.csv").read_text(encoding="utf-8")
    assert "Night Safari,12," in Path("abilities.csv").read_text(encoding="utf-8")
