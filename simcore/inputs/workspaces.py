"""The file that makes a folder a workspace, in which commands need no `--rules`."""

from pathlib import Path

from simcore.errors import InputError
from simcore.files import path_of, relative
from simcore.inputs.toml_files import check_format, read_toml

FILE = "simcore.toml"
FORMAT = 1
BUNDLED = "none"  # as `--rules`: no rule file, not even the workspace's


def read_workspace(file: Path) -> dict[str, Path]:
    """Each game's rule file, from the current folder."""
    data = read_toml(file)
    check_format(file, data.pop("format", FORMAT), FORMAT)
    rules = data.pop("rules", {})
    if data or not isinstance(rules, dict) or not all(isinstance(each, str) for each in rules.values()):
        raise InputError(
            f'{file} holds only its format and, under [rules], lines such as evolution = "FILE.toml".'
        )
    paths = {game: relative(file.parent / path_of(name)) for game, name in rules.items()}
    for game, path in paths.items():
        if not path.is_file():
            raise InputError(f"{file} names {path} for {game}, and there is no such file. Mend that line.")
    return paths


def workspace_rules(game: str) -> Path | None:
    """In the nearest workspace that holds the current folder."""
    here = Path.cwd()
    file = next(filter(Path.is_file, (each / FILE for each in (here, *here.parents))), None)
    return read_workspace(relative(file)).get(game) if file else None
