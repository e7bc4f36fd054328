"""The files of a new workspace, made from each game's schema, tables and default strategy."""

import json
import re
import textwrap
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from importlib.util import find_spec
from itertools import groupby
from pathlib import Path
from typing import Any

import tomlkit

from simcore.files import bundled
from simcore.games.contract import Game
from simcore.inputs import workspaces
from simcore.inputs.keys import Key, keys_of, setting_at
from simcore.inputs.rules import FORMAT
from simcore.inputs.strategies import load_strategy
from simcore.inputs.tables import bundled_table
from simcore.inputs.write_back import as_csv

WORKBOOK = "cards.xlsx"
STUDY = "study.toml"
BASE = "balanced"
NEW_GAME_COMMANDS = ("simcore check", "simcore run .", "simcore costs .", f"simcore report {STUDY}")

_RULES_HEAD = """\
# {title}
# Change a value, save, and run a command in this folder. Elsewhere, add `--rules` and this file.
# A line that you delete goes back to its default. Each key also works for one run, as `--set KEY=VALUE`.
#
# Each rule has its standing:
#   published  the game's makers say so
#   related    taken from a related game or source
#   assumed    our own guess, so check it against your copy of the game

format = {format}
game = "{game}"

# The card tables, relative to this file. They start as the bundled ones.
"""

_IGNORED = "reports/\nbefore-adopt/\n__pycache__/\n.ipynb_checkpoints/\n.venv/\n~$*\n.~lock.*\n"
_NEEDS_SIMCORE = """\
# First, under Settings > Secrets and variables > Actions, set the variable SIMCORE to what pip installs:
# git+REPOSITORY_URL@COMMIT, or the path of a wheel in this repository. simcore is not on PyPI.
#
"""

_WEIGHTS = """\
# A strategy with no code: the bundled `{base}`, with weights of your own. Change some, then try
#   simcore run {game} --strategies {file},{base}

game = "{game}"
base = "{base}"
idea = "Plays as {base} does, with my weights."

[weights]
"""

_SCRIPT = '''\
"""A strategy in Python. Try it with

simcore run {game} --strategies {file}:careless,{base}
"""

from simcore import load_strategy
from simcore.kit import Record, Row, Stream, Weight, Weights, below, strategy, uniform
from {view_module} import {view}

{base} = load_strategy("{game}", "{base}")
WEIGHTS = {{**{base}.weights, "slips": Weight(0.1, 0, 0.5, "The share of its choices made at random")}}


@strategy("{game}", weights=WEIGHTS, memory={base}.memory)
def careless(view: {view}, actions: Row[int], weights: Weights, rng: Stream, memory: Record) -> int:
    """Plays as {base} does, but now and then takes any legal action."""
    if uniform(rng) < weights.slips:
        return actions[below(rng, len(actions))]
    return {base}(view, actions, weights, rng, memory)
'''

_STUDY_HEAD = f"# Your study: `simcore report {STUDY}` plays it with the rule files in this folder.\n\n"

_SECTION = """
[[section]]
question = "run"
game = "{game}"
"""

_CHECK = """
# A balance check. Remove each # below, and a report that fails it ends with exit status 1.
# [[check]]
# measure = "seat_advantage"
# max = 0.03
"""

_README = """\
# Your workspace

| file | what it is |
|---|---|
{files}
| `strategies/` | Players of your own: weights in a `.toml` file, or code in a `.py` file. |
| `{study}` | What the report asks, and the balance checks. |
| `notebooks/` | Questions to explore in Jupyter. |

Edit a table and save it. Then, in this folder:

{commands}

Where a game's cards are not published, the bundled ones are examples of our own.
Commands in this folder read your rules and tables. For the bundled ones, add `--rules none`.
"""

_WORKSPACE = """\
# Commands in this folder, or below it, read these rule files unless --rules names another.
format = {format}

[rules]
"""


def starter_files(games: Sequence[Game], workbook: bool) -> dict[str, bytes | str]:
    """Each file's content, by its path in the workspace."""
    uses = Counter(spec.key for game in games for spec in game.tables)
    files: dict[str, bytes | str] = {}
    sheets, listed = {}, []
    for game in games:
        sources = {}
        for spec in game.tables:
            title = spec.key if uses[spec.key] == 1 else f"{game.name}-{spec.key}"[-31:]
            sheets[title] = spec
            if workbook:
                sources[spec.key] = WORKBOOK if title == spec.key else f"{WORKBOOK}:{title}"
            else:
                sources[spec.key] = f"{title}.csv"
                files[f"{title}.csv"] = as_csv(spec, bundled_table(spec).cards)
        files[rule_file_name(game)] = rule_file(game, sources)
        files |= _strategies(game)
        if sources and not workbook:
            names = ", ".join(f"`{name}`" for name in sources.values())
            listed.append(f"| {names} | The cards of {game.title}, as bundled: replace them with your own. |")
        listed.append(
            f"| `{rule_file_name(game)}` | The numbers of {game.title}, and where its tables are. |"
        )
    if workbook:
        from simcore.inputs.starter_workbook import starter_workbook  # openpyxl is slow to import

        files[WORKBOOK] = starter_workbook(sheets)
        listed.insert(0, f"| `{WORKBOOK}` | The cards, as bundled: replace them with your own. |")
    files[STUDY] = _study(games)
    named = "".join(f"{game.name} = {_toml(rule_file_name(game))}\n" for game in games)
    files[workspaces.FILE] = _WORKSPACE.format(format=workspaces.FORMAT) + named
    for notebook in sorted(bundled("notebooks").glob("*.ipynb")):
        files[f"notebooks/{notebook.name}"] = notebook.read_bytes()
    commands = textwrap.indent("\n".join(next_commands(games)), "    ")
    files["README.md"] = _README.format(files="\n".join(listed), study=STUDY, commands=commands)
    return files


def new_game_files() -> dict[str, bytes | str]:
    source = bundled("examples") / "deckbuilder"
    files = filter(Path.is_file, [*source.glob("[!.]*"), *source.glob("strategies/*.py")])
    return {file.relative_to(source).as_posix(): file.read_bytes() for file in files}


def github_files() -> dict[str, bytes | str]:
    """simcore's own workflows, turned to a workspace's study."""
    pins = ".github/simcore-constraints.txt"
    settings = {"STUDY": STUDY, "SIMCORE": "${{ vars.SIMCORE }}", "PINS": pins}
    files: dict[str, bytes | str] = {pins: bundled("constraints.txt").read_bytes(), ".gitignore": _IGNORED}
    for name in ("nightly", "review"):
        text = (bundled(".github/workflows") / f"{name}.yml").read_text(encoding="utf-8")
        text = re.sub(
            f"(?m)^  ({'|'.join(settings)}): .*", lambda line: f"  {line[1]}: {settings[line[1]]}", text
        )
        files[f".github/workflows/{name}.yml"] = _NEEDS_SIMCORE + text
    return files


def next_commands(games: Sequence[Game]) -> tuple[str, ...]:
    tunings = [f"simcore tune {game.name}{' --mend' * bool(game.market)}" for game in games]
    return ("simcore check", f"simcore report {STUDY}", *tunings, "simcore adopt")


def rule_file_name(game: Game) -> str:
    return f"{game.name}.toml"


def rule_file(game: Game, sources: Mapping[str, str]) -> str:
    """Every rule at its default. Keys are dotted, with no [sections], so a new line may go anywhere."""
    head = _RULES_HEAD.format(title=game.title, format=FORMAT, game=game.name)
    tables = [
        (f"{spec.key} = {_toml(sources[spec.key])}", 'or "none"' if spec.optional else "")
        for spec in game.tables
    ]
    defaults = game.settings()
    keys = sorted(keys_of(game.settings).values(), key=lambda key: len(key.path) > 1)
    groups = groupby(keys, key=lambda key: key.path[:-1][:1])
    blocks = [_aligned(list(_rule_lines(defaults, list(group)))) for _, group in groups]
    return head + "\n".join([_aligned(tables), *blocks])


def _rule_lines(defaults: Any, keys: list[Key]) -> Iterator[tuple[str, str]]:
    unset = [key for key in keys if setting_at(defaults, key) is None]
    for key in keys:
        if key not in unset:
            yield f"{key} = {_toml(setting_at(defaults, key))}", _remark(key)
    if unset:  # overrides, of which there may be very many
        yield "# These have no value unless you give one. Remove the # and add a value:", ""
    for parent, group in groupby(unset, key=lambda key: key.path[:2] if len(unset) > 10 else key.path):
        first, *others = group
        more = f". So too {'.'.join(parent)}.KEY" if others else ""
        yield f"# {first} =", f"{first.field.description}{more}"


def _remark(key: Key) -> str:
    extra: Any = key.field.json_schema_extra or {}
    remark = f"{extra.get('standing', 'assumed')}: {(key.field.description or '').rstrip('.')}"
    if choices := (key.kind.item or key.kind).choices:
        remark += f" (from {', '.join(map(_toml, choices))})"
    if others := extra.get("plausible"):
        remark += f". May be {' or '.join(map(_toml, others))}"
    return remark


def _strategies(game: Game) -> dict[str, bytes | str]:
    module = game.name.replace("-", "_")
    weights, script = f"strategies/my_{module}.toml", f"strategies/careless_{module}.py"
    lines = [
        (f"{name} = {weight.value!r}", weight.meaning)
        for name, weight in load_strategy(game, BASE).weights.items()
    ]
    view, kit = game.machine.view, f"simcore.kit.{module}"
    view_module = kit if find_spec(kit) else view.__module__
    return {
        weights: _WEIGHTS.format(game=game.name, base=BASE, file=weights) + _aligned(lines),
        script: _SCRIPT.format(
            game=game.name, base=BASE, file=script, view=view.__name__, view_module=view_module
        ),
    }


def _study(games: Sequence[Game]) -> str:
    """The default study, played with the workspace's rule files."""
    default = bundled("experiments") / "default.toml"
    study: Any = tomlkit.parse(re.sub(r"\A(#.*\n)+", "", default.read_text(encoding="utf-8")))
    for game in games:
        defaults = study.setdefault("defaults", tomlkit.table(is_super_table=True))
        defaults.setdefault(game.name, {})["rules"] = rule_file_name(game)
    asked = {section["game"] for section in study.get("section", ())}
    more = [_SECTION.format(game=game.name) for game in games if game.name not in asked]
    return "".join([_STUDY_HEAD, tomlkit.dumps(study), *more, "" if "check" in study else _CHECK])


def _toml(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)  # the same as TOML, for text, numbers, switches and lists


def _aligned(lines: Sequence[tuple[str, str]]) -> str:
    width = max((len(line) for line, remark in lines if remark), default=0)
    return "".join(f"{line:{width}}  # {remark}\n" if remark else f"{line}\n" for line, remark in lines)
