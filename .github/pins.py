"""`make check-pins`: do the pins have wheels for each Python and system that we claim?

pip reads a requirement's markers for the Python that runs it, whatever its --python-version and --platform.
So uv says what each system needs, and pip fetches just that.
"""

import os
import subprocess
import sys
import tempfile
import tomllib
from itertools import product
from pathlib import Path

from packaging.specifiers import SpecifierSet
from packaging.utils import parse_wheel_filename

OLDEST_GLIBC, OLDEST_MACOS = 28, 12


def linux(machine: str) -> tuple[str, list[str]]:
    versions = ["2014", *(f"_2_{minor}" for minor in range(17, OLDEST_GLIBC + 1))]
    return f"{machine}-manylinux_2_{OLDEST_GLIBC}", [f"manylinux{each}_{machine}" for each in versions]


# As uv names each, and as pip does.
SYSTEMS = {
    "Linux x86_64": linux("x86_64"),
    "Linux aarch64": linux("aarch64"),
    "Windows x64": ("x86_64-pc-windows-msvc", ["win_amd64"]),
    "macOS arm64": ("aarch64-apple-darwin", [f"macosx_{OLDEST_MACOS}_0_arm64"]),
}


def call(module: str, *arguments: str) -> str:
    environment = os.environ | {"MACOSX_DEPLOYMENT_TARGET": f"{OLDEST_MACOS}.0"}
    command = [sys.executable, "-m", module, *arguments, "--only-binary=:all:"]
    return subprocess.run(command, env=environment, check=True, stdout=subprocess.PIPE, text=True).stdout


def needs(python: str, system: str) -> set[str]:
    """Those of `make report`, `make test` and every extra."""
    what = ["pyproject.toml", "--all-extras", "--group=test", "--constraint=constraints.txt"]
    where = [f"--python-version={python}", f"--python-platform={system}", f"--python={sys.executable}"]
    return set(call("uv", "pip", "compile", *what, *where, "--no-header", "--no-annotate").split())


def main(folder: Path) -> None:
    project = tomllib.loads(Path("pyproject.toml").read_text(encoding="utf-8"))["project"]
    pythons = SpecifierSet(project["requires-python"]).filter(f"3.{minor}" for minor in range(100))
    pins = set(Path("constraints.txt").read_text(encoding="utf-8").split())
    for python, (name, (system, platforms)) in product(pythons, SYSTEMS.items()):
        print(f"Python {python} on {name}", flush=True)
        needed = needs(python, system)
        if needed - pins:
            sys.exit(f"Not pinned: {', '.join(sorted(needed - pins))}. Run `make pins`.")
        # A wheel that fits every system is fetched only once.
        fetched = (parse_wheel_filename(wheel.name) for wheel in folder.glob("*py3-none-any.whl"))
        wanted = needed - {f"{package}=={version}" for package, version, *_ in fetched}
        where = [f"--python-version={python}", *(f"--platform={each}" for each in platforms)]
        call("pip", "download", "--no-deps", f"--dest={folder}", *where, *wanted)
    print("The pins hold for all of these.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        try:
            main(Path(temporary))
        except subprocess.CalledProcessError:
            sys.exit("The pins don't hold there. The reason is above.")
