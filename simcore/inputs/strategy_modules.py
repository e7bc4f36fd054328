"""Running a strategy's file, and the files beside it that it imports, always from their source.

They stay out of `sys.modules`. So the next load sees every edit, a user's `strategies.py` shadows nothing,
and cloudpickle sends their code to workers instead of their names.
"""

import sys
import threading
import traceback
from importlib.machinery import FileFinder, ModuleSpec, SourceFileLoader
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from simcore.errors import InputError

_PACKAGE = "_simcore_strategy_folder"
_LOADING = threading.RLock()


class _SourceLoader(SourceFileLoader):
    def get_code(self, fullname: str) -> CodeType:
        # A .pyc file misses an edit of the same length within the same second.
        return self.source_to_code(self.get_data(self.path), self.path)


class _Beside:
    """Finds the modules of one folder, and remembers them."""

    def __init__(self, folder: Path, siblings: bool) -> None:
        self.folder, self.siblings = folder, siblings
        self.found = {_PACKAGE}

    def claims(self, name: str) -> bool:
        return self.siblings and name not in sys.stdlib_module_names and name not in ("simcore", "__main__")

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        if not (name.rpartition(".")[0] in self.found if path else self.claims(name)):
            return None
        spec = FileFinder(path[0] if path else str(self.folder), (_SourceLoader, [".py"])).find_spec(name)
        if spec is None or (spec.loader is None and not path):
            return None
        self.found.add(name)
        return spec


def load_module(path: Path, siblings: bool = True) -> ModuleType:
    """`from .other import x` always works; with `siblings`, so does `import other`."""
    if not path.is_file():
        raise InputError(f"There is no strategy file {path}. Check the path.")
    finder = _Beside(path.resolve().parent, siblings)
    with _LOADING:
        stale = [
            file.stem
            for file in finder.folder.glob("*.py")
            if finder.claims(file.stem) and getattr(sys.modules.get(file.stem), "__file__", None) == str(file)
        ]
        outer = [name for name in sys.modules if name.startswith(_PACKAGE)]  # one strategy may load another
        hidden = {name: sys.modules.pop(name) for name in stale + outer}
        sys.meta_path.insert(0, finder)
        try:
            return _execute(path, finder)
        finally:
            sys.meta_path.remove(finder)
            for name in finder.found:
                sys.modules.pop(name, None)
            sys.modules.update(hidden)


def _execute(path: Path, finder: _Beside) -> ModuleType:
    package = sys.modules[_PACKAGE] = ModuleType(_PACKAGE)
    package.__path__ = [str(finder.folder)]
    name = f"{_PACKAGE}.{path.stem.replace('.', '_')}"
    loader = _SourceLoader(name, str(path))
    spec = spec_from_file_location(name, path, loader=loader)
    assert spec is not None
    module = sys.modules[name] = module_from_spec(spec)
    finder.found.add(name)
    try:
        loader.exec_module(module)
    except SyntaxError as error:
        raise InputError(f"{error.filename}, line {error.lineno}: {error.msg}. Mend that line.") from error
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        own = [frame for frame in frames if Path(frame.filename).resolve().parent == finder.folder]
        place = f"{own[-1].filename}, line {own[-1].lineno}" if own else path
        raise InputError(f"{place}: {type(error).__name__}: {error}") from error
    return module
