"""Ways to go faster that change no result. `benchmarks/tricks.py` measures each alone.

SIMCORE_TRICKS_OFF=all switches them off, and SIMCORE_TRICKS_OFF=NAME,NAME some of them.
"""

import os

from simcore.errors import InputError, nearest

SWITCH = "SIMCORE_TRICKS_OFF"
TRICKS = ("unroll", "vector", "selects", "fractions", "truth", "x86", "proof", "quiet", "painter", "fork")


def tricks_on() -> tuple[str, ...]:
    off = os.environ.get(SWITCH, "").replace(",", " ").split()
    for name in off:
        if name not in (known := ("all", *TRICKS)):
            raise InputError(f"{SWITCH} names '{name}', which is no trick. {nearest(name, known)}")
    return () if "all" in off else tuple(name for name in TRICKS if name not in off)
