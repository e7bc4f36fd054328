"""Hints to LLVM, whose defaults suit long loops and branches that can be predicted. Games have neither.

llvmlite can't add them to a parsed module, so these edit its text. They change no result, and a line that
they don't recognise is only left as it was.
"""

import re
from itertools import count
from typing import Any

from llvmlite import binding as llvm

from simcore.engine.tricks import tricks_on

_VALUE = r'%"[^"]*"|[%\w.$+-]+'
_BRANCH = re.compile(r"^  br (?!.*!llvm\.loop).*$", re.M)
_SELECT = re.compile(r"^  %.* = select (?!.*!(?:prof|unpredictable)).*$", re.M)
_COMPARISON_OF_FRACTIONS = re.compile(rf"^  ({_VALUE}) = fcmp ", re.M)
_SELECT_OF_FRACTIONS = re.compile(
    rf"^  ({_VALUE}) = select i1 ({_VALUE}), double ({_VALUE}), double ({_VALUE})(, !.*)?$", re.M
)


def keep_loops_short(module: str) -> str:
    """A loop over a few cards gains nothing from a second, wider copy, and choosing between the two costs."""
    number = 1 + max(map(int, re.findall(r"(?m)^!(\d+) = ", module)), default=0)
    module = _BRANCH.sub(rf"\g<0>, !llvm.loop !{number}", module)
    return f'{module}\n!{number} = distinct !{{!{number}, !{{!"llvm.loop.unroll.runtime.disable"}}}}\n'


def keep_selects(module: str) -> str:
    """Choose between two values without a branch."""
    return _SELECT.sub(r"\g<0>, !unpredictable !{}", module)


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


EDITS = {"unroll": keep_loops_short, "fractions": fractions_as_integers, "selects": keep_selects}


def edited(module: Any, *tricks: str) -> Any:
    text = str(module)
    for name in tricks:
        text = EDITS[name](text) if name in tricks_on() else text
    parsed = llvm.parse_assembly(text)
    parsed.name = module.name
    return parsed
