"""Finds and reads a study file, and words its mistakes."""

import re
from collections.abc import Collection, Mapping
from os import PathLike
from pathlib import Path
from typing import Any, TypeVar

from pydantic import (
    BaseModel,
    ValidationError,
)

from simcore.errors import InputError, nearest
from simcore.files import bundled, path_of
from simcore.games.contract import Game, find_game
from simcore.inputs.toml_files import check_format, read_toml
from simcore.inputs.values import explain, shown
from simcore.study.entries import FORMAT, Accept, Check, Defaults, Heading, Section, Study

OWN_STUDY = "study.toml"  # of a workspace or a game's folder
_FILE = r"\.(?:toml|py|npz|csv|tsv|xlsx|xlsm|ods)"

Model = TypeVar("Model", bound=BaseModel)


class StudyError(InputError):
    """Every mistake in a study at once, since a report is slow to try again."""

    def __str__(self) -> str:
        if len(self.problems) == 1:
            return self.problems[0]
        return "\n- ".join([f"The study has {len(self.problems)} mistakes.", *self.problems])


def load_study(source: str | PathLike[str], found: list[str]) -> Study:
    """Read a study file, or a bundled study by its name. The files that it names are relative to it.

    Mistakes are added to `found`, and the parts at fault are left out.
    """
    path = _find(path_of(source))
    data = read_toml(path)
    check_format(path, data.get("format", FORMAT), FORMAT)
    heading = _parse(Heading, data, str(path), found) or Heading()
    games: dict[str, Game] = {}
    sections = _entries(Section, data, path, games, found)
    defaults = {}
    given = data.get("defaults", {})
    if not isinstance(given, dict) or not all(isinstance(each, dict) for each in given.values()):
        found.append(f"{path}: defaults belong to a game. Put them under [defaults.GAME].")
        given = {}
    for name, entry in given.items():
        place = f"{path}, [defaults.{name}]"
        shared = _parse(Defaults, _anchored(entry, path.parent), place, found)
        if (game := _game(name, path, games, place, found)) and shared:
            defaults[game] = shared
    if not data.get("section"):
        found.append(f"{path} asks nothing. Add a [[section]] with a question and a game.")
    whole = not found
    checks = _entries(Check, data, path, games, found)
    for number, check in checks.items():
        if whole and not any(map(check.covers, sections.values())):
            names = [each.title or each.question for each in sections.values()]
            hint = nearest(check.section, names) if check.section else "Add a section for its game."
            found.append(f"{path}, check {number}: no section fits it. {hint}")
    accepted = (*_entries(Accept, data, path, games, found).values(),)
    return Study(
        path,
        heading.title,
        heading.seed,
        heading.budget,
        games,
        defaults,
        sections,
        (*checks.values(),),
        accepted,
    )


def _find(path: Path) -> Path:
    studies = {file.stem: file for file in sorted(bundled("experiments").glob("*.toml"))}
    if path.is_dir() and str(path) not in studies:
        if not (path / OWN_STUDY).is_file():
            raise InputError(
                f'{path} has no {OWN_STUDY}. Write one with a [[section]], question = "run" and game = ".".'
            )
        return path / OWN_STUDY
    # A missing .toml file of one's own must not become ours in silence.
    if path.is_file() or len(path.parts) != 1 or path.suffix == ".toml":
        return path
    if path.name not in studies:
        raise InputError(f"There is no file or bundled study {shown(path)}. {nearest(path.name, studies)}")
    return studies[path.name]


def _entries(
    model: type[Model], data: Mapping[str, Any], path: Path, games: dict[str, Game], found: list[str]
) -> dict[int, Model]:
    kind = model.__name__.lower()
    given = data.get(kind, [])
    if not isinstance(given, list) or not all(isinstance(each, dict) for each in given):
        found.append(f"{path}: start each {kind} with [[{kind}]], in double brackets.")
        return {}
    entries = {}
    for number, entry in enumerate(given, 1):
        place, before = f"{path}, {kind} {number}", len(found)
        if model is Section:
            entry |= _anchored({key: each for key, each in entry.items() if key != "title"}, path.parent)
        if isinstance(entry.get("question"), str):
            entry["question"] = entry["question"].strip().lower().replace("-", "_")
        if isinstance(entry.get("game"), str):
            entry["game"] = _game(entry["game"], path, games, place, found)
        parsed = _parse(model, entry, place, found)
        if parsed and len(found) == before:
            entries[number] = parsed
    return entries


def _game(name: str, path: Path, games: dict[str, Game], place: str, found: list[str]) -> str:
    """Its name. Once a section has given a game's folder, that name finds it too."""
    try:
        game = games.get(name) or find_game(name, path.parent)
    except InputError as error:
        found.append(f"{place}: {error}")
        return ""
    if (first := games.setdefault(game.name, game)).address != game.address:
        found.append(f"{place}: {first.address} and {game.address} are both called {game.name}. Rename one.")
    return game.name


def _parse(model: type[Model], data: Mapping[str, Any], place: str, found: list[str]) -> Model | None:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        faults = {each["loc"][:1]: each for each in error.errors()}  # one for each key
        found += (_worded(each, place, model.model_fields) for each in faults.values())
        return None


def _worded(error: Mapping[str, Any], place: str, keys: Collection[str]) -> str:
    key = str(error["loc"][0]) if error["loc"] else ""
    if error["type"] == "extra_forbidden":
        return f"{place}: there is no key {shown(key)}. {nearest(key, keys)}"
    if error["type"] == "missing":
        return f'{place}: it needs a {key}. Add {key} = "...".'
    return f"{place}{key and ', ' + key}: {explain(error)}"


def _anchored(value: Any, folder: Path) -> Any:
    """The value with each file that it names (FILE, KEY=FILE, FILE.py:NAME,...) looked for in the folder."""
    if isinstance(value, dict):
        return {key: _anchored(each, folder) for key, each in value.items()}
    if isinstance(value, list):
        return [_anchored(each, folder) for each in value]
    if not isinstance(value, str):
        return value

    def anchor(found: re.Match[str]) -> str:
        name = found["file"].strip().replace("\\", "/")
        return name if path_of(name) != Path(name) else (folder / name).as_posix()

    # A name may itself hold a comma.
    for whole in re.finditer(rf"(?:^|(?<==))(?P<file>[^=]+{_FILE})(?=$|:)", value, re.IGNORECASE):
        if "," in whole["file"] and path_of(anchor(whole)).is_file():
            return value[: whole.start()] + anchor(whole) + value[whole.end() :]
    # A colon ends a version's name, unless it is a drive letter's.
    drive = r"(?:(?<!\w)[a-z]:[/\\])?"
    return re.sub(rf"(?P<file>{drive}[^,;=:]+{_FILE})(?=$|[:,;])", anchor, value, flags=re.IGNORECASE)
