"""Ways to go faster that change no result. `benchmarks/tricks.py` measures each alone.

SIMCORE_TRICKS_OFF=all switches them off, and SIMCORE_TRICKS_OFF=NAME,NAME some of them.
"""

import os

from simcore.errors import InputError, nearest

SWITCH = "SIMCORE_TRICKS_OFF"
OF_CODE = ("unroll", "selects", "fractions", "proof", "quiet")  # these change the machine code
TRICKS = (*OF_CODE, "painter", "fork")


def tricks_on() -> tuple[str, ...]:
    off = os.environ.get(SWITCH, "").replace(",", " ").split()
    for name in off:
        if name not in (known := ("all", *TRICKS)):
            raise InputError(f"{SWITCH} names '{name}', which is no trick. {nearest(name, known)}")
    return () if "all" in off else tuple(name for name in TRICKS if name not in off)
