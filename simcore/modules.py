"""Running a user's Python files, and the files beside them that they import, always from their source.

They stay out of `sys.modules`. So the next load sees every edit, a user's `strategies.py` shadows nothing,
and cloudpickle sends their code to workers instead of their names.
"""

import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.machinery import FileFinder, ModuleSpec, SourceFileLoader
from pathlib import Path
from types import CodeType
from typing import Any

from simcore.errors import InputError

_LOADING = threading.RLock()


class SourceLoader(SourceFileLoader):
    def get_code(self, fullname: str) -> CodeType:
        # A .pyc file misses an edit of the same length within the same second.
        return self.source_to_code(self.get_data(self.path), self.path)


class Beside:
    """Finds the modules of one folder, and remembers them."""

    def __init__(self, folder: Path, siblings: bool = True) -> None:
        self.folder, self.siblings = folder, siblings
        self.found: set[str] = set()

    def claims(self, name: str) -> bool:
        return self.siblings and name not in sys.stdlib_module_names and name not in ("simcore", "__main__")

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        if not (name.rpartition(".")[0] in self.found if path else self.claims(name)):
            return None
        spec = FileFinder(path[0] if path else str(self.folder), (SourceLoader, [".py"])).find_spec(name)
        if spec is None or (spec.loader is None and not path):
            return None
        self.found.add(name)
        return spec

    @contextmanager
    def importing(self, hides: Callable[[str], bool]) -> Iterator[None]:
        """Meanwhile `import` looks here first, and forgets the loaded modules that `hides` names."""
        with _LOADING:
            hidden = {name: sys.modules.pop(name) for name in list(sys.modules) if hides(name)}
            sys.meta_path.insert(0, self)
            try:
                yield
            finally:
                sys.meta_path.remove(self)
                for name in self.found:
                    sys.modules.pop(name, None)
                sys.modules.update(hidden)


@contextmanager
def blaming(file: Path) -> Iterator[None]:
    """Whatever goes wrong in running this file becomes one error, at its last line in the file's folder."""
    try:
        yield
    except SyntaxError as error:
        raise InputError(f"{error.filename}, line {error.lineno}: {error.msg}. Mend that line.") from error
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        own = [frame for frame in frames if Path(frame.filename).resolve().parent == file.resolve().parent]
        place = f"{own[-1].filename}, line {own[-1].lineno}" if own else file
        raise InputError(f"{place}: {type(error).__name__}: {error}") from error
