"""What long commands say in a pipe of the time left, against the time that was left.

`python -m benchmarks.forecasts [WORD...]` runs the commands with one of the words. Run nothing beside it.
"""

import re
import subprocess
import sys
import tempfile
import time

COMMANDS = (
    "run evolution --games 3000000",
    "traits evolution --games 120000",
    "costs why-humans-why --games 10000",
    "costs why-humans-why --games 20000",
    "costs why-humans-why --set rounds=40",
    "sweep evolution extra_cards=1:4 --games 600000",
    "tournament evolution --games 4000",
    "tune why-humans-why --strategies balanced",
    "tune evolution --strategies balanced",
    "report",
)
FORECAST = re.compile(r"About (\d+) (second|minute|hour|day)s? left in all")
UNITS = {"second": 1, "minute": 60, "hour": 3_600, "day": 86_400}
WORST = 2  # times too long or too short, for the first forecast


def forecasts(command: str) -> tuple[float, list[tuple[float, float]]]:
    """The seconds that it took, and when it foretold how many."""
    with tempfile.TemporaryDirectory() as folder:  # a new one, so that no game is found stored
        words, began = [sys.executable, "-m", "simcore", *command.split()], time.perf_counter()
        with subprocess.Popen(words, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as child:
            assert child.stderr
            lines = [(time.perf_counter() - began, line.decode()) for line in child.stderr]
        took = time.perf_counter() - began
    if child.returncode:
        raise SystemExit(f"simcore {command}: {''.join(line for _, line in lines)}")
    if any(line.startswith("Compiling") for _, line in lines):  # forecasts leave that out
        return forecasts(command)
    found = ((when, FORECAST.match(line)) for when, line in lines)
    return took, [(when, int(said[1]) * UNITS[said[2]]) for when, said in found if said]


def main(wanted: list[str]) -> int:
    missed = False
    for command in COMMANDS:
        if wanted and not any(word in command for word in wanted):
            continue
        took, said = forecasts(command)
        ratios = [seconds / (took - when) for when, seconds in said]
        is_ok = 1 / WORST <= ratios[0] <= WORST if ratios else took < 30
        told = ", ".join(
            f"{ratio:.2f} at {when:.0f} s" for ratio, (when, _) in zip(ratios, said, strict=True)
        )
        print(
            f"simcore {command}: {took:.0f} s. Said over true: {told or 'none'} {'ok' if is_ok else 'MISSED'}"
        )
        missed |= not is_ok
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
