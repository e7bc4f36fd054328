"""Study files: the questions that a report asks, and the balance checks that must hold."""

import math
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    field_validator,
    model_validator,
)

from simcore.asking.readers import seconds_in
from simcore.errors import InputError, nearest
from simcore.files import bundled, path_of
from simcore.games.contract import Game, find_game
from simcore.inputs.toml_files import check_format, read_toml
from simcore.inputs.values import explain, fold, shown

FORMAT = 1
OWN_STUDY = "study.toml"  # of a workspace or a game's folder
_FILE = r"\.(?:toml|py|npz|csv|tsv|xlsx|xlsm|ods)"
# All that a question may call a figure. A check on any other word would pass for ever.
_VERDICTS = """
    cheap dear fair dead unpriceable unmodelled first_pick unsure harmless helpful harmful harsh harms helps
    slight strong weak ordinary holds partly fails up down same new gone stronger weaker level unchanged
    dominant essential useful negligible unused forced met missed fixed
"""
VERDICTS = tuple(_VERDICTS.split())

Model = TypeVar("Model", bound=BaseModel)
Words = Annotated[list[str], BeforeValidator(lambda given: [given] if isinstance(given, str) else given)]
Bound = Annotated[float | None, Field(allow_inf_nan=False)]


class StudyError(InputError):
    """Every mistake in a study at once, since a report is slow to try again."""

    def __str__(self) -> str:
        if len(self.problems) == 1:
            return self.problems[0]
        return "\n- ".join([f"The study has {len(self.problems)} mistakes.", *self.problems])


def _are_verdicts(given: list[str]) -> list[str]:
    words = [word.strip() for text in given for word in text.split(",") if word.strip()]
    for word in words:
        if fold(word) not in map(fold, VERDICTS):
            raise ValueError(f"{shown(word)} is not a verdict. {nearest(word, VERDICTS)}")
    return words


class _Strict(BaseModel):
    model_config = ConfigDict(frozen=True, strict=True, extra="forbid")


class Defaults(_Strict):
    """What the sections of one game share, unless they say otherwise."""

    games: int | None = None
    players: int | None = None
    strategies: Words | None = None
    rules: str | None = None
    set: dict[str, Any] | Words | None = None


class Section(Defaults):
    model_config = ConfigDict(extra="allow")  # the question's own options

    question: str
    game: str
    title: str = ""
    precision: float | None = None
    most_games: int | None = Field(None, ge=1)  # what even --games can't raise

    @property
    def options(self) -> dict[str, Any]:
        return {key.replace("-", "_"): value for key, value in (self.model_extra or {}).items()}


class Check(_Strict):
    measure: str
    title: str = ""
    game: str | None = None
    section: str | None = None  # a section's title or question
    subject: Words = Field(default_factory=list)
    skip: Words = Field(default_factory=list)
    min: Bound = None
    max: Bound = None
    within: Bound = Field(None, ge=0)
    never: Words = Field(default_factory=list)  # verdicts
    surely: bool = False  # fail only when the whole interval is out of bounds

    @property
    def bounds(self) -> tuple[float, float]:
        reach = math.inf if self.within is None else self.within
        return (-reach if self.min is None else self.min, reach if self.max is None else self.max)

    @property
    def bounded(self) -> bool:
        return self.bounds != (-math.inf, math.inf)

    def covers(self, section: Section) -> bool:
        named = (section.title.casefold(), section.question.replace("_", "-"), section.question)
        return self.game in (None, section.game) and (not self.section or self.section.casefold() in named)

    _verdicts = field_validator("never")(_are_verdicts)

    @model_validator(mode="after")
    def _can_fail(self) -> "Check":
        if not self.bounded and not self.never:
            raise ValueError("it could never fail. Give it min, max, within or never")
        if self.within is not None and (self.min, self.max) != (None, None):
            raise ValueError("give within, or min and max, but not both")
        if self.bounds[0] > self.bounds[1]:
            raise ValueError("min is above max. Swap them")
        return self


class Accept(_Strict):
    """A known finding, which the nightly is no longer to raise."""

    subject: str
    verdict: Words = Field(default_factory=list)  # if none, any
    game: str | None = None
    why: str = ""

    _verdicts = field_validator("verdict")(_are_verdicts)

    def covers(self, game: str, subject: str, verdict: str) -> bool:
        is_named = fold(verdict) in map(fold, self.verdict or [verdict])
        return self.game in (None, game) and fold(subject) == fold(self.subject) and is_named


class _Heading(_Strict):
    format: int = FORMAT
    title: str = "Balance report"
    seed: int = Field(default=0, ge=0, le=2**63 - 1)
    budget: Annotated[float | None, BeforeValidator(seconds_in)] = None
    defaults: Any = None
    section: Any = None
    check: Any = None
    accept: Any = None


@dataclass(frozen=True)
class Study:
    path: Path
    title: str
    seed: int
    budget: float | None  # seconds, for a nightly
    games: Mapping[str, Game]  # by their names, which the rest of the study uses
    defaults: Mapping[str, Defaults]
    sections: Mapping[int, Section]  # by their number in the file
    checks: tuple[Check, ...]
    accepted: tuple[Accept, ...] = ()

    def place(self, number: int) -> str:
        return f"{self.path}, section {number} ({self.sections[number].question})"


def load_study(source: str | PathLike[str], found: list[str]) -> Study:
    """Read a study file, or a bundled study by its name. The files that it names are relative to it.

    Mistakes are added to `found`, and the parts at fault are left out.
    """
    path = _find(path_of(source))
    data = read_toml(path)
    check_format(path, data.get("format", FORMAT), FORMAT)
    heading = _parse(_Heading, data, str(path), found) or _Heading()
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
