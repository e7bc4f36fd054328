"""How long a user waits, as whole commands: `python -m benchmarks.waiting`. Run nothing beside it."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median


def main() -> int:
    missed = False
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "bad.csv").write_text("name,cost,copies,effect,order,amount\nDam,3,2,incom,,1\n", "utf-8")
        environment = os.environ | {"SIMCORE_CACHE": str(folder / "cache")}
        environment.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package has its bytecode

        def seconds(command: str, status: int) -> float:
            with tempfile.TemporaryDirectory() as out:  # a new one, so that no game is found stored
                words = command.split() + ([] if "--help" in command else ["--out", out])
                began = time.perf_counter()
                done = subprocess.run(
                    [sys.executable, "-m", "simcore", *words],
                    cwd=folder,
                    env=environment,
                    capture_output=True,
                )
                spent = time.perf_counter() - began
            if done.returncode != status:
                raise SystemExit(f"simcore {command}: {done.stderr.decode()}")
            return spent

        cases = [  # what, the command, its exit status, the limit in seconds, repeats
            ("help", "--help", 0, 0.5, 5),
            ("a wrong flag", "run evolution --gmaes 5", 2, 0.5, 5),
            ("a flag's wrong value", "run evolution --games 0", 2, 0.5, 5),
            ("an error in a table", "costs why-humans-why --set abilities=bad.csv", 2, 1, 5),
            ("first compilation", "traits evolution --games 10", 0, 60, 1),
            ("first compilation", "costs why-humans-why --games 10", 0, 60, 1),
            ("compiling the last piece", "run evolution --games 10", 0, 60, 1),
            ("warm", "run evolution --games 10000", 0, 2, 5),
            ("warm", "run why-humans-why --games 10000", 0, 2, 5),
            ("warm", "costs why-humans-why --precision 0.5", 0, 10, 3),
        ]
        for what, command, status, limit, repeats in cases:
            spent = median(seconds(command, status) for _ in range(repeats))
            verdict = "ok" if spent < limit else "MISSED"
            print(f"{what} (simcore {command}): {spent:.2f} s, limit {limit} {verdict}")
            missed |= spent >= limit
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
