from collections.abc import Mapping, Sequence
from typing import Any

from simcore.asking.options import Model, option
from simcore.asking.question import Question
from simcore.asking.readers import ANY_REPEATED

Definitions = str | Sequence[str] | Mapping[str, Any]
DEFINE = "A measure of your own: NAME=EXPRESSION [WHERE CONDITION] [BY COLUMN], or NAME=FILE.py:FUNCTION."


class Defining(Model):
    define: Definitions = option(ANY_REPEATED, "MEASURE", DEFINE, default=())


class OwnMeasure(Question):
    """Measures of your own over the recorded games, each with its interval.

    In Python, `define` may also map names to polars expressions or to functions. See docs/records.md.
    """

    names, nests = ("measure",), False
    judges = False

    define: Definitions = option(
        ANY_REPEATED, "MEASURE", DEFINE, default=(), kw_only=False, argument="measures"
    )
