"""Where a tuned table goes: into the output folder under its own name, and never over a designer's file.

A ledger there holds the digest of each file that tuning wrote. Only such a file, unedited, is replaced.
"""

import hashlib
import json
import logging
import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import polars as pl
import tomlkit

from simcore.asking.setup import Setup
from simcore.errors import InputError
from simcore.files import remove, write_whole
from simcore.games.contract import RuleSet
from simcore.inputs.change_sheets import sheet_bytes, sheet_name
from simcore.inputs.changes import Cell, find_key
from simcore.inputs.rules import FORMAT, Difference, differences, load_rules, value_of
from simcore.inputs.write_back import edited_tables, rehearse

LEDGER = ".simcore-tuned.json"
LEDGER_FORMAT = 1


def check_destination(setup: Setup, tables: Sequence[str], *, rule_file: bool = False) -> None:
    """Call this before searching. It refuses an output folder where these tables would replace a file."""
    if setup.execution.out is not None:
        names = [_file_name(setup.rules, table) for table in tables]
        _check(
            setup,
            setup.execution.out,
            [*names, sheet_name(setup.game), *([_rule_file_name(setup)] if rule_file else [])],
        )


def check_cells(setup: Setup, tables: Sequence[str], keys: Iterable[str]) -> None:
    """Call this too, with the keys that the search may change. It refuses a cell that can't be written."""
    given = differences(_as_on_disk(setup.rules), setup.rules)
    named = [
        *keys,
        *(
            each.key
            for each in given
            if not isinstance(each.old, dict | list) and not isinstance(each.new, dict)
        ),
    ]
    targets = [find_key(setup.game, key) for key in named]
    rehearse(setup.rules, [each for each in targets if isinstance(each, Cell) and each.spec.key in tables])


def write_tuned(
    setup: Setup, tuned: RuleSet, tables: Sequence[str], sheet: pl.DataFrame | None = None
) -> list[Path]:
    """Write these tables as `tuned` has them, a rule file if a setting has changed, and the advice's sheet.

    Cells that came from `--set` or a rule file are written too, so that the files hold what was measured.
    Gives the paths, the first table's first. With no output folder, nothing is written.
    """
    out = setup.execution.out
    if out is None:
        return []
    changed = differences(_as_on_disk(setup.rules), tuned)
    cells: dict[str, dict[tuple[str, str], Any]] = {table: {} for table in tables}
    others = []
    for change in changed:
        target = find_key(tuned.game, change.key) if not isinstance(change.old, dict | list) else None
        if isinstance(target, Cell) and target.spec.key in cells:
            cells[target.spec.key][target.name, str(target.column)] = change.new
        else:
            others.append(change)
    files, rule_file = edited_tables(setup.rules, cells), _rule_file_name(setup)
    if tables and tuned.settings != setup.rules.settings:
        files[rule_file] = _rule_file(tuned, files, others).encode()
    if sheet is not None:
        files[sheet_name(setup.game)] = sheet_bytes(setup.game, sheet.to_dicts())
    _check(setup, out, files)
    ledger = _read_ledger(out)
    stale = out / rule_file
    if tables and rule_file not in files and not _is_input(setup, stale) and _is_ours(stale, ledger):
        remove(stale)  # it would pair an earlier search's settings with this table
    for name in files.keys() & {
        table.path.name for table in tuned.tables.values() if table.path and table.sheet
    }:
        if (out / name).exists() and (out / name).read_bytes() != files[name]:  # it may hold both games
            logging.getLogger("simcore").warning(
                "%s held an earlier tuning, which this one replaces on every sheet. To tune two games in one "
                "workbook, tune the second from the first one's copy, with another --out.",
                out / name,
            )
    for name, content in files.items():
        # The ledger goes first and keeps the old digest, so that an interrupted write disowns nothing.
        old = [(out / name).read_bytes()] if (out / name).exists() else []
        ledger[name] = [_digest(each) for each in (*old, content)]
    write_whole(out / LEDGER, json.dumps({"format": LEDGER_FORMAT, "files": ledger}, indent=1))
    for name, content in files.items():
        write_whole(out / name, content)
    return [out / name for name in files]


def _check(setup: Setup, out: Path, names: Iterable[str]) -> None:
    ledger = _read_ledger(out)
    for path in (out / name for name in names):
        if _is_input(setup, path):
            raise InputError(
                f"{path} is a file that these rules are read from, and the tuned one would replace it. "
                "Name another folder with --out."
            )
        if os.path.lexists(path) and not _is_ours(path, ledger):
            raise InputError(
                f"{path} would be replaced, but `tune` did not write it, or it has been edited since. "
                "Move it, or name another folder with --out."
            )


def _is_input(setup: Setup, path: Path) -> bool:
    sources = [setup.flags.get("rules"), *(table.path for table in setup.rules.tables.values())]
    return path.exists() and any(each and Path(each).exists() and path.samefile(each) for each in sources)


def _is_ours(path: Path, ledger: dict[str, list[str]]) -> bool:
    known = ledger.get(path.name, [])
    return bool(known) and path.is_file() and not path.is_symlink() and _digest(path.read_bytes()) in known


def _read_ledger(out: Path) -> dict[str, list[str]]:
    """A ledger that can't be read vouches for nothing."""
    try:
        stored = json.loads((out / LEDGER).read_text(encoding="utf-8"))
        files = stored["files"] if stored["format"] == LEDGER_FORMAT else {}
        return {name: list(digests) for name, digests in files.items()}
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return {}


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _file_name(rules: RuleSet, table: str) -> str:
    path = rules.tables[table].path
    return path.name if path else f"{table}.csv"


def _rule_file_name(setup: Setup) -> str:
    return f"{setup.game.name}-tuned.toml"


def _as_on_disk(rules: RuleSet) -> RuleSet:
    """The game's own settings, with each table as its file has it. One that has no file is as given."""
    sources = {key: value_of(rules, key) for key, table in rules.tables.items() if table.path}
    read = load_rules(rules.game, None, sources)
    tables = {key: (read if key in sources else rules).tables[key] for key in rules.tables}
    return RuleSet(rules.game, read.settings, tables)


def _rule_file(tuned: RuleSet, files: dict[str, bytes], others: list[Difference]) -> str:
    values: dict[str, Any] = {"format": FORMAT, "game": tuned.game.name}
    bundled = load_rules(tuned.game)
    for key, table in tuned.tables.items():
        name, sheet = _file_name(tuned, key), f":{table.sheet}" if table.sheet else ""
        if name in files:
            values[key] = name + sheet
        elif table.path and table.path != bundled.tables[key].path:
            values[key] = table.path.resolve().as_posix() + sheet
    values |= {change.key: "" if change.new is None else change.new for change in others}
    return "# The tuned rules. Play them with --rules and this file's name.\n" + tomlkit.dumps(values)
