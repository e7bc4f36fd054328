"""A game may be a folder whose `game.py` has a `GAME`. Its files import each other by their plain names."""

import os
from contextlib import AbstractContextManager, nullcontext
from importlib import import_module
from pathlib import Path
from typing import Any

from simcore.modules import Beside, blaming

GAME_FILE = "game.py"


def game_file(folder: Path) -> Path | None:
    """A folder that is laid out for pip has it in its package."""
    packages = (each.parent for each in sorted(folder.glob("*/__init__.py")))
    return next((each / GAME_FILE for each in (folder, *packages) if (each / GAME_FILE).is_file()), None)


def sources(folder: Path) -> list[Path]:
    """The Python files that the game can import from its folder."""
    packages = [each.parent for each in folder.glob("*/__init__.py")]
    files = [*folder.glob("*.py"), *(file for each in packages for file in each.rglob("*.py"))]
    return sorted(filter(os.path.isfile, files))


def importing_from(folder: Path | None) -> AbstractContextManager[None]:
    """Meanwhile `import rules` means this game's, whatever else has that name."""
    if folder is None:
        return nullcontext()
    finder = Beside(folder)
    names = {Path(file.relative_to(folder).parts[0]).stem for file in sources(folder)}
    own = set(filter(finder.claims, names))
    return finder.importing(lambda name: name.partition(".")[0] in own)


def run_game_file(folder: Path, file: Path) -> dict[str, Any]:
    with importing_from(folder), blaming(file):
        return vars(import_module(".".join(file.relative_to(folder).with_suffix("").parts)))


def typed(folder: Path) -> str:
    """A game's folder as a command here names it. The slash tells it from an installed game."""
    if not folder.is_relative_to(Path.cwd()):
        return folder.as_posix()
    below = folder.relative_to(Path.cwd())
    return f"./{below}" if len(below.parts) == 1 else below.as_posix()
