"""The public interface as it is today, as sets of words under headings.

`python -m tests.release.interface` adds what is new to interface.ini, and never takes anything out.
"""

import configparser
import inspect
import io
import json
import pkgutil
import subprocess
import tempfile
import textwrap
from collections import defaultdict
from contextlib import chdir, redirect_stdout
from importlib import import_module
from pathlib import Path
from unittest.mock import patch

import polars as pl
import typer

import simcore
from simcore.asking.options import SHARED
from simcore.cli.flags import OUTPUT
from simcore.cli.main import _application, execute

STORED = Path(__file__).with_suffix(".ini")
HEADING = """\
# What outside scripts and strategies may rely on. test_interface.py fails if any word here stops being true.
# `name@0` is a parameter that may come first, unnamed; `name?` is one that may be left out.
# `python -m tests.release.interface` adds what is new. To break the interface, delete the word by hand.
"""
SHARED_KEYS = ("question", "game", "players", "seed", "games", "version", "lineup", "command", "warnings")
SHARED_LISTS = ("findings", "figures")

CARDS = "name,cost,copies,effect,order,amount\nGold,3,9,points,,2\nSeeds,9,9,income,producer,1\n"
STUDY = """
[[section]]
question = "run"
game = "why-humans-why"

[[check]]
measure = "mean_turns"
max = 20
"""
REVIEWED = """[[section]]
question = "costs"
game = "why-humans-why"
set = ["abilities=cards.csv", "abilities.Gold.cost=1"]
"""
FEW_CARDS = "why-humans-why --set abilities=cards.csv"
# Each case's last command is the one that is read.
CASES = {
    "run evolution": ["run evolution"],
    "run why-humans-why": ["run why-humans-why"],
    "traits": ["traits evolution --strategies balanced,random"],
    "selection": ["selection evolution --pool random"],
    "events evolution": ["events evolution"],
    "climate": ["climate evolution"],
    "plants": ["plants evolution"],
    "tune evolution": ["tune evolution --trials 1 --strategies balanced"],
    "costs": [f"costs {FEW_CARDS} --strategies balanced,random"],
    "events why-humans-why": ["events why-humans-why"],
    "cards": [f"cards {FEW_CARDS} --styles random"],
    "tune why-humans-why": [f"tune {FEW_CARDS} --strategies balanced"],
    "advice evolution": ["advice evolution --trials 1 --strategies balanced"],
    "advice why-humans-why": [f"advice {FEW_CARDS} --strategies balanced"],
    "compare": [f"compare {FEW_CARDS} rounds=6"],
    "sweep": [f"sweep {FEW_CARDS} rounds=6,7"],
    "health": [f"health {FEW_CARDS}"],
    "sensitivity": [f"sensitivity {FEW_CARDS} --questions run --assumptions rounds --pool none"],
    "tournament": ["tournament why-humans-why --strategies balanced,random"],
    "skill": ["skill why-humans-why --ladder random,balanced"],
    "adapt": ["adapt why-humans-why --trials 2 --trial-games 12"],
    "learn": ["learn why-humans-why --trial-games 12 --against balanced"],
    "restricted": [f"restricted {FEW_CARDS} --without Gold"],
    "record": ["record why-humans-why"],
    "measure": ["measure why-humans-why top=MAX(score)"],
    "playtest": [f"playtest {FEW_CARDS} played.csv --levels balanced"],
    "replay": ["replay why-humans-why"],
    "telling": [f"telling {FEW_CARDS} --card Gold"],
    "report": ["report study.toml"],
    "nightly": ["nightly study.toml", "nightly study.toml --set rounds=8"],
    "review": ["review --study study.toml"],
    "adopt": [f"advice {FEW_CARDS} --strategies balanced", "adopt --rules rules.toml"],
    "init": ["init workspace"],
    "watch": ["init workspace", "watch workspace --no-open --game why-humans-why --strategies random"],
    "check": ["check cards.csv"],
    "runs list": ["run why-humans-why", "runs list"],
    "runs clear": ["run why-humans-why", "runs clear"],
}


def stored():
    parser = configparser.ConfigParser(delimiters="=", interpolation=None)
    parser.optionxform = str
    parser.read(STORED, encoding="utf-8")
    return {
        name: {key: set(words.split()) for key, words in parser.items(name)} for name in parser.sections()
    }


def python_interface():
    kit = import_module("simcore.kit")
    games = (import_module(f"simcore.kit.{each.name}") for each in pkgutil.iter_modules(kit.__path__))
    found = {}
    for module in (simcore, kit, *games):
        section = found[module.__name__] = {"__all__": set(module.__all__)}
        for name in module.__all__:
            if inspect.isfunction(function := getattr(module, name)):
                section[f"{name}()"] = parameters(function)
    found["simcore"]["**options"] = set(SHARED)
    for kind in (simcore.Result, simcore.Report, import_module("simcore.runs.stored").StoredRun):
        members = {name: each for name, each in inspect.getmembers(kind) if not name.startswith("_")}
        methods = {
            f"{name}()": parameters(each) for name, each in members.items() if inspect.isfunction(each)
        }
        found[f"class {kind.__name__}"] = {"members": set(members), **methods}
    return found


def parameters(function):
    words = set()
    given = [each for each in inspect.signature(function).parameters.values() if each.name != "self"]
    for place, each in enumerate(given):
        if each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD):
            words.add(f"{'*' if each.kind is each.VAR_POSITIONAL else '**'}{each.name}")
            continue
        words.add(each.name if each.kind is each.KEYWORD_ONLY else f"{each.name}@{place}")
        if each.default is not each.empty:
            words.add(f"{each.name}?")
    return words


def flags():
    shared = {f"--{each.flag}" for each in (SHARED | OUTPUT).values() if each.flag}
    commands = dict(typer.main.get_command(_application("--help")).commands)
    commands |= {f"runs {name}": each for name, each in commands.pop("runs").commands.items()}
    found = {"SHARED": shared}
    for name, command in commands.items():
        own = {flag for each in command.params for flag in each.opts}
        found[name] = own - shared | {"SHARED"} if own >= shared else own
    return {"flags": found}


def printed(case, folder):
    """What the case prints with --json, and the columns of its tables, which an empty list doesn't show."""
    (folder / "cards.csv").write_text(CARDS, encoding="utf-8")
    (folder / "study.toml").write_text(STUDY, encoding="utf-8")
    if case == "adopt":
        (folder / "rules.toml").write_text('abilities = "cards.csv"', encoding="utf-8")
    if case == "review":
        git = ["git", "-C", folder, "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
        (folder / "study.toml").write_text(REVIEWED, encoding="utf-8")
        for words in ("init", "add .", "commit -m Draft"):
            subprocess.run([*git, *words.split()], check=True, capture_output=True)
        (folder / "study.toml").write_text(REVIEWED.replace("cost=1", "cost=9"), encoding="utf-8")
    (folder / "played.csv").write_text("game,score,cards\n1,90,Gold\n1,80,none\n", encoding="utf-8")
    for line in CASES[case]:
        plays = line.split()[0] not in ("init", "watch", "check", "runs", "adopt")
        with redirect_stdout(io.StringIO()) as output, patch("simcore.workbench.watch.Watch.wait"):
            status = execute(f"{line} --json {'--games 12 --jobs 1 --export parquet' * plays}".split())
        assert status == 0, line
    data = json.loads(output.getvalue(), parse_constant=_refuse)
    tables = {path.stem: path for path in folder.glob("reports/latest/*/*.parquet")}
    return data, {name: set(pl.read_parquet_schema(path)) for name, path in tables.items() if name in data}


def _refuse(constant):
    raise AssertionError(f"{constant} is not JSON. A figure that doesn't exist is null.")


def json_keys(case, data, columns):
    found = defaultdict(set, {f"{name}[]": set(names) for name, names in columns.items()})

    def walk(value, path):
        if isinstance(value, list):
            for each in value:
                walk(each, f"{path}[]")
        elif isinstance(value, dict):
            found[path or "keys"] |= {key for key in value if " " not in key}
            for key, each in value.items():
                # A section is what its own command prints, and the shared lists are pinned under `run`.
                if key != "sections" and (key not in SHARED_LISTS or case.split()[0] in ("run", "report")):
                    walk(each, f"{path}.{key}".lstrip("."))

    walk(data, "")
    for section in data.get("sections", ()):
        found["sections[]"] |= section.keys() & {"section", "title", *SHARED_KEYS, *SHARED_LISTS}
    return {f"json {case}": dict(found)}


def record():
    found = python_interface() | flags()
    for case in CASES:
        with tempfile.TemporaryDirectory() as folder, chdir(folder):
            found |= json_keys(case, *printed(case, Path(folder)))
    kept, lines = stored(), [HEADING.rstrip()]
    for name in kept | found:
        old, new = kept.get(name, {}), found.get(name, {})
        lines += ["", f"[{name}]"]
        for key in sorted(old | new, key=lambda key: (key not in ("keys", "members", "__all__"), key)):
            words = " ".join(sorted(old.get(key, set()) | new.get(key, set())))
            lines += textwrap.wrap(f"{key} = {words}", 110, subsequent_indent="    ", break_on_hyphens=False)
    STORED.write_text("\n".join(lines) + "\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    record()
