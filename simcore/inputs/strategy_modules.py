"""Running a strategy's file, afresh each time."""

import sys
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType

from simcore.errors import InputError
from simcore.modules import Beside, SourceLoader, blaming

_PACKAGE = "_simcore_strategy_folder"


def load_module(path: Path, siblings: bool = True) -> ModuleType:
    """`from .other import x` always works; with `siblings`, so does `import other`."""
    if not path.is_file():
        raise InputError(f"There is no strategy file {path}. Check the path.")
    finder, name = Beside(path.resolve().parent, siblings), f"{_PACKAGE}.{path.stem.replace('.', '_')}"
    stale = {
        file.stem
        for file in finder.folder.glob("*.py")
        if finder.claims(file.stem) and getattr(sys.modules.get(file.stem), "__file__", None) == str(file)
    }
    # One strategy may load another, so the package may be in use.
    with finder.importing(lambda loaded: loaded in stale or loaded.startswith(_PACKAGE)), blaming(path):
        finder.found |= {_PACKAGE, name}
        package = sys.modules[_PACKAGE] = ModuleType(_PACKAGE)
        package.__path__ = [str(finder.folder)]
        loader = SourceLoader(name, str(path))
        spec = spec_from_file_location(name, path, loader=loader)  # type: ignore[arg-type, unused-ignore]
        assert spec is not None
        module = sys.modules[name] = module_from_spec(spec)
        loader.exec_module(module)
        return module
