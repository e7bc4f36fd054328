"""Hints to LLVM, whose defaults suit long loops and branches that can be predicted. Games have neither.

llvmlite can't add them to a parsed module, so these edit its text. They change no result, and a line that
they don't recognise is only left as it was.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from typing import Any

from llvmlite import binding as llvm

from simcore.engine.tricks import tricks_on

_VALUE = r'%"[^"]*"|[%\w.$+-]+'
_BRANCH = re.compile(r"^  br (?!.*!llvm\.loop).*$", re.M)
_SELECT = re.compile(r"^  %.* = select (?!.*!(?:prof|unpredictable)).*$", re.M)
_COMPARISON_OF_FRACTIONS = re.compile(rf"^  ({_VALUE}) = fcmp ", re.M)
_TRUTH_AS_FRACTION = re.compile(rf"^  ({_VALUE}) = uitofp i1 ({_VALUE}) to double", re.M)
_SELECT_OF_FRACTIONS = re.compile(
    rf"^  ({_VALUE}) = select i1 ({_VALUE}), double ({_VALUE}), double ({_VALUE})(, !.*)?$", re.M
)


def keep_loops_short(module: str) -> str:
    """A loop over a few cards gains nothing from a second, wider copy, and choosing between the two costs."""
    number = 1 + max(map(int, re.findall(r"(?m)^!(\d+) = ", module)), default=0)
    each = {
        "unroll": '!{!"llvm.loop.unroll.runtime.disable"}',
        "vector": '!{!"llvm.loop.isvectorized", i32 1}',
    }
    hints = "".join(f", {hint}" for name, hint in each.items() if name in tricks_on())
    module = _BRANCH.sub(rf"\g<0>, !llvm.loop !{number}", module)
    return f"{module}\n!{number} = distinct !{{!{number}{hints}}}\n"


def keep_selects(module: str) -> str:
    """Choose between two values without a branch."""
    return _SELECT.sub(r"\g<0>, !unpredictable !{}", module)


def truth_as_select(module: str) -> str:
    return _TRUTH_AS_FRACTION.sub(r"  \1 = select i1 \2, double 1.0, double 0.0", module)


def fractions_as_integers(module: str) -> str:
    return "\ndefine ".join(map(_fractions_as_integers, module.split("\ndefine ")))


def _fractions_as_integers(function: str) -> str:
    """x86 needs a branch to choose between fractions, unless it is fractions that were compared."""
    comparisons, numbers = set(_COMPARISON_OF_FRACTIONS.findall(function)), count()

    def as_integers(select: re.Match[str]) -> str:
        result, condition, then, otherwise, notes = select.groups("")
        if condition in comparisons:
            return select[0]
        bits = f"%as-bits.{next(numbers)}"  # no Python name has a hyphen
        return (
            f"  {bits}.then = bitcast double {then} to i64\n"
            f"  {bits}.else = bitcast double {otherwise} to i64\n"
            f"  {bits} = select i1 {condition}, i64 {bits}.then, i64 {bits}.else{notes}\n"
            f"  {result} = bitcast i64 {bits} to double"
        )

    return _SELECT_OF_FRACTIONS.sub(as_integers, function)


Edits = dict[str, Callable[[str], str]]  # by the name of the trick
BEFORE_OPTIMISING: Edits = {"unroll": keep_loops_short, "vector": keep_loops_short}
AFTER_OPTIMISING: Edits = {
    "truth": truth_as_select,
    "fractions": fractions_as_integers,
    "selects": keep_selects,
}


def edited(module: Any, edits: Edits) -> Any:
    chosen = dict.fromkeys(edit for name, edit in edits.items() if name in tricks_on())
    if not chosen:
        return module
    text = str(module)
    for edit in chosen:
        text = edit(text)
    parsed = llvm.parse_assembly(text)
    parsed.name = module.name
    return parsed


@contextmanager
def conditional_moves_kept() -> Iterator[None]:
    """LLVM's x86 back end turns some into branches. The switch holds for the process, so it is set back."""
    if "x86" not in tricks_on() or not llvm.get_process_triple().startswith("x86"):
        yield
        return
    llvm.set_option("simcore", "-x86-cmov-converter=false")
    try:
        yield
    finally:
        llvm.set_option("simcore", "-x86-cmov-converter=true")
