"""A run's key changes with all that decides its games, and with nothing else."""

import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

import simcore
from simcore.runs.job import strategy_code

PACKAGE = Path(simcore.__file__).parent
RELEASED = Path(__file__).parents[1] / "release" / "format-1" / "runs"
KEY = """
import pathlib, simcore
from simcore.runs.plan import Entrant, Execution, Plan
from simcore.runs.run import Run
lineup = (Entrant(simcore.load_strategy("pig", "random")),) * 2
print(Run(Plan(simcore.load_rules("pig"), lineup), Execution(out=pathlib.Path("out"))).store.folder.name)
"""


def test_the_key_follows_the_engine_but_not_its_place_or_its_tricks(pig, tmp_path, monkeypatch):
    def key(folder):
        return subprocess.check_output([sys.executable, "-B", "-c", KEY], cwd=folder)

    copied = shutil.copytree(PACKAGE, tmp_path / "simcore")
    keys = [key(PACKAGE.parent)]
    monkeypatch.setenv("SIMCORE_TRICKS_OFF", "all")
    assert key(tmp_path) == keys[0]
    for file, old, new in (
        ("engine/primitives.py", "0x9E3779B97F4A7C15", "0x9E3779B97F4A7C17"),
        ("engine/native/intrinsics.py", "INT(31)", "INT(32)"),
        ("runs/arena.py", "job.seed, len", "job.seed + 1, len"),
    ):
        (copied / file).write_text((copied / file).read_text("utf-8").replace(old, new), "utf-8")
        keys.append(key(tmp_path))
    assert len(set(keys)) == 4


@pytest.fixture
def code_of(pig, tmp_path, monkeypatch):
    """The digest of a strategy whose helper is in another folder, as a new process would find it."""
    (tmp_path / "elsewhere").mkdir()
    monkeypatch.syspath_prepend(tmp_path / "elsewhere")
    monkeypatch.setattr(sys, "dont_write_bytecode", True)

    def code_of(helper, head="import far", body="return actions[far.pick()]", compiled=False):
        (tmp_path / "elsewhere" / "far.py").write_text(textwrap.dedent(helper))
        (tmp_path / "own.py").write_text(
            f"from simcore.kit import *\n{head}\n@strategy('pig', compiled={compiled})\n"
            f"def mine(view, actions, weights, rng, memory):\n    {body}\n"
        )
        try:
            return strategy_code(simcore.load_strategy(pig, f"{tmp_path / 'own.py'}:mine"))
        finally:
            sys.modules.pop("far", None)

    return code_of


PICK = "def pick(): return NUMBER"
HELPERS = [
    PICK,
    "LIMIT = NUMBER\ndef pick(): return LIMIT",
    "def pick(*, limit=NUMBER): return limit",
    "TABLE = {'a': lambda: NUMBER, 'b': lambda: 0}\ndef pick(): return TABLE['a']()",
    "import functools\n@functools.cache\n" + PICK,
    "import numba\n@numba.njit\n" + PICK,
    "pick = (lambda: 0, lambda: 1)[NUMBER]",
    "import functools\npick = functools.partial(max, NUMBER, 0)",
    "import numpy\nMODEL = numpy.array([NUMBER])\ndef pick(): return MODEL[0]",
    "import re\nWORDS = {'a', 'b', re.compile('NUMBER')}\ndef pick(): return len(WORDS)",
    "class Model:\n def __call__(self): return NUMBER\npick = Model()",
    "class A:\n @property\n def n(self): return NUMBER\nclass B(A): pass\ndef pick(): return B().n",
    "class Model:\n @classmethod\n def pick(cls): return NUMBER\npick = Model.pick",
    "class Model: pass\nmodel = Model()\nmodel.me, model.n = model, NUMBER\ndef pick(): return model.n",
    "class Model:\n n: int = NUMBER\ndef pick(): return Model.n",
    "import enum\nclass Mood(enum.IntEnum):\n BOLD = NUMBER\ndef pick(): return Mood.BOLD",
    "import typing\nclass Model(typing.NamedTuple):\n n: int = NUMBER\ndef pick(): return Model().n",
    "from dataclasses import *\n@dataclass\nclass M:\n n: int = field(default_factory=lambda: NUMBER)"
    "\npick = M",
]


@pytest.mark.parametrize("helper", HELPERS)
def test_a_plain_strategy_follows_its_helper_in_another_folder(code_of, helper):
    first, edited, again = (code_of(helper.replace("NUMBER", number)) for number in "010")
    assert first == again != edited


@pytest.mark.parametrize(
    "how",
    [
        {"head": "from far import pick", "body": "return actions[pick()]"},
        {"head": "", "body": "import far; return actions[far.pick()]"},
        {"body": "return actions[getattr(far, 'pick')()]"},
        {"compiled": True},
    ],
)
def test_however_the_helper_is_reached_its_code_counts_and_its_comments_do_not(code_of, how):
    texts = "def pick(): return 0", "def pick(): return 1", "# The first.\ndef pick():\n    return (0)"
    first, edited, reworded = (code_of(text, **how) for text in texts)
    assert first == reworded != edited


def test_a_strategy_that_hides_its_state_is_never_taken_for_an_earlier_one(code_of):
    helper = "import threading\nLOCK = threading.Lock()\ndef pick(): return LOCK.locked()"
    assert code_of(helper) != code_of(helper)


def test_code_that_was_loaded_before_an_edit_is_not_taken_for_the_new_code(pig, tmp_path):
    def load(answer):
        (tmp_path / "own.py").write_text(
            f"from simcore.kit import *\n@strategy('pig')\n"
            f"def mine(view, actions, w, r, m): return actions[{answer}]"
        )
        return simcore.load_strategy(pig, f"{tmp_path / 'own.py'}:mine")

    old, new = load("0"), load("-1")
    assert strategy_code(old) != strategy_code(new)


@pytest.mark.parametrize(
    ("compiled", "digest"), [(True, "e7d4a5c03672cbd21c3b"), (False, "d2307ef2c0eb5a6d3069")]
)
def test_the_digest_is_the_same_under_every_python(code_of, compiled, digest):
    """Bytecode would give another digest under each."""
    helper = "SIZES = 1, 2\ndef pick():\n    return sum([size * 2 for size in SIZES if size > 1]) % 2"
    assert code_of(helper, compiled=compiled) == digest


def test_a_released_run_replays_and_blames_no_edit():
    replay = simcore.replay("why-humans-why", run=next(RELEASED.glob("why-*")), index=3)
    assert replay.notices == [
        "The code of simcore has changed since this run. "
        "The game still ends with the stored scores, turns and number of decisions."
    ]
