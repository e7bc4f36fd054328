"""A study and the command's flags, as one checked setup for each section."""

import logging
import re
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import cycle, islice
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

from pydantic import TypeAdapter, ValidationError

from simcore.asking.question import Question
from simcore.asking.setup import Setup, make_setup
from simcore.errors import InputError, nearest
from simcore.files import path_of
from simcore.games.contract import Game, RuleSet, find_game
from simcore.inputs.changes import Changes, find_key, flattened
from simcore.inputs.rules import load_rules
from simcore.inputs.strategies import load_strategy
from simcore.inputs.values import explain, shown
from simcore.questions import find_question, registry, suited
from simcore.runs.pace import Clock
from simcore.runs.plan import Execution, Stopped
from simcore.study.entries import Check, Defaults, Section, Study
from simcore.study.study_file import StudyError, load_study

if TYPE_CHECKING:
    from simcore.asking.answer import Answer

log = logging.getLogger("simcore")
PER_GAME = ("players", "strategies", "rules", "set")


@dataclass(frozen=True)
class Part:
    """A section, ready to play."""

    key: str  # its name in the history, which moving it or adding others doesn't change
    place: str
    section: Section
    setup: Setup
    question: Question

    @property
    def options(self) -> dict[str, Any]:
        """Those that the section gives, as they were read."""
        return {key: getattr(self.question, key) for key in self.section.options}

    @property
    def label(self) -> str:
        section = self.section
        return f'{section.game} "{section.title}"' if section.title else f"{section.game} {section.question}"

    def play(self, **changes: Any) -> "Answer":
        return self.question.answer(replace(self.setup, **changes))


@dataclass(frozen=True)
class ReportPlan:
    study: Study
    seed: int
    parts: tuple[Part, ...]
    checks: tuple[Check, ...]

    def portable(self, text: str) -> str:
        """Text without this computer's folders, for a page or a history that others will read."""
        return self._folders.sub("", text)

    @cached_property
    def _folders(self) -> re.Pattern[str]:
        folders = {self.study.path.parent.absolute(), Path.cwd()}
        named: list[Any] = []
        for setup in (part.setup for part in self.parts):
            named += [setup.flags["rules"], *dict(setup.flags["set"]).values(), *setup.flags["strategies"]]
            named.append(setup.game.folder)
            named.append(setup.execution.out and setup.execution.out / "index.html")
        files = [path_of(each) for each in named if isinstance(each, str | PathLike)]
        folders |= {file.parent for file in files if file.is_absolute() and folders.isdisjoint(file.parents)}
        forms = {form for each in folders if each != each.parent for form in (str(each), each.as_posix())}
        longest_first = "|".join(map(re.escape, sorted(forms, key=len, reverse=True))) or "(?!)"
        return re.compile(rf"(?<![\w/.])(?:{longest_first})[/\\]")


def plan_report(source: str | PathLike[str], flags: Mapping[str, Any], game: str | None = None) -> ReportPlan:
    """Raises StudyError with every mistake that can be found without compiling anything."""
    problems: list[str] = []
    if game and source == "default":  # the bundled study knows nothing of a game in a folder
        source = find_game(game).folder or source
    study = load_study(source, problems)
    only = game and (study.games.get(game) or find_game(game)).name
    sections = {number: each for number, each in study.sections.items() if only in (None, each.game)}
    if not sections:
        raise StudyError(*problems or [f"{study.path} has no section for {only}. Leave out --game."])
    games = [study.games[name] for name in dict.fromkeys(each.game for each in sections.values())]
    general = {key: value for key, value in flags.items() if key not in PER_GAME and value is not None}
    seed = make_setup(games[0].address, {"seed": study.seed, **general}).seed
    shares = routed(flags, games)
    parts, seen = [], Counter[str]()
    blamed: dict[str, str] = {}  # so that a mistake in the defaults is told once, not for each section
    for number, section in sections.items():
        place, found = study.place(number), study.games[section.game]
        key = "/".join(filter(None, (section.game, section.question, section.title)))
        seen[key] += 1
        setup = None
        try:
            layers = (_given(study.defaults.get(found.name)), shares[found.name], _given(section))
            merged = _merged(found, layers) | {"precision": section.precision} | general | {"seed": seed}
            asked = section.question in registry() and suited(section.question, found)
            setup = make_setup(found.address, merged, by_experts=bool(asked and asked.by_experts))
        except InputError as error:
            blamed = dict.fromkeys(error.problems, place) | blamed
        question = _question(section, found, place, problems)
        if setup and question:
            if section.most_games:
                setup = replace(setup, games=min(setup.games or section.most_games, section.most_games))
            parts.append(Part(key + f"/{seen[key]}" * (seen[key] > 1), place, section, setup, question))
    problems += (f"{place}: {problem}" for problem, place in blamed.items())
    if problems:
        raise StudyError(*problems)
    checks = [check for check in study.checks if any(map(check.covers, sections.values()))]
    return ReportPlan(study, seed, tuple(parts), tuple(checks))


def rehearse(plan: ReportPlan) -> None:
    """Let each question check its own options, and compile what it needs, without playing."""

    def stop(label: str, total: int) -> NoReturn:
        raise Stopped

    problems: list[str] = []
    for part in plan.parts:
        try:
            with suppress(Stopped), Clock().timing():
                part.play(execution=Execution(jobs=1, progress=stop))
        except InputError as error:
            problems += (f"{part.place}: {problem}" for problem in error.problems)
    if problems:
        raise StudyError(*problems)


def _question(section: Section, game: Game, place: str, problems: list[str]) -> Question | None:
    if section.question not in registry():
        problems.append(f"{place}: there is no such question. {nearest(section.question, registry())}")
        return None
    try:
        question = find_question(section.question, game)
    except InputError as error:
        problems.append(f"{place}: {error}")
        return None
    known, options = question.own_options(), {}
    for key, value in section.options.items():
        if key not in known:
            hint = nearest(key, [*known, *Section.model_fields])
            problems.append(f"{place}: there is no option {shown(key)}. {hint}")
            continue
        try:
            flag = known[key].kind.flag  # a number or a switch may stand in quotes
            options[key] = known[key].read(
                TypeAdapter(flag).validate_python(value) if flag in (int, float, bool) else value
            )
        except ValidationError as error:
            problems.append(f"{place}, {key}: {explain(error.errors()[0])}")
        except InputError as error:
            problems.append(f"{place}: {error}")
    return question.of({"game": game.address, **options})


def _given(layer: Defaults | None) -> dict[str, Any]:
    return layer.model_dump(include=set(Defaults.model_fields), exclude_none=True) if layer else {}


def _merged(game: Game, layers: tuple[Mapping[str, Any], ...]) -> dict[str, Any]:
    """Later layers win. Changes add up, and players and strategies from different layers are made to fit."""
    merged: dict[str, Any] = {"set": {}}
    for layer in layers:
        changes = _changes(game, layer.get("set", ()))
        kept = {key: value for key, value in merged["set"].items() if key not in changes}
        merged |= {**layer, "set": kept | changes}
        if "strategies" not in merged:  # then it is for the question to say who plays
            continue
        lineup = merged["strategies"] = _lineup(merged["strategies"])
        if len(lineup) > 1 and "players" not in layer and "strategies" in layer:
            merged["players"] = len(lineup)
        elif len(lineup) > 1 and "strategies" not in layer and layer.get("players") in game.players:
            merged["strategies"] = list(islice(cycle(lineup), layer["players"]))
    return merged


def _lineup(strategies: Any) -> list[Any]:
    listed = strategies if isinstance(strategies, list | tuple) else [strategies]
    if len(listed) == 1 and isinstance(listed[0], str):
        return [name.strip() for name in listed[0].split(",")]
    return list(listed)


def _changes(game: Game, given: Any) -> dict[str, Any]:
    reader = Changes(game)
    changes = dict(reader.pairs(given))
    if reader.problems:
        raise InputError(*reader.problems)
    return changes


def routed(flags: Mapping[str, Any], games: list[Game]) -> dict[str, dict[str, Any]]:
    """Each game's share of the flags: a flag goes to the games that it fits, and must fit one."""
    shares: dict[str, dict[str, Any]] = {game.name: {"set": {}} for game in games}
    changes = flags.get("set") or ()
    if isinstance(changes, Mapping):
        changes = [{key: value} for key, value in flattened(changes)]
    elif isinstance(changes, str):
        changes = [changes]
    given = [(key, flags[key]) for key in PER_GAME if key != "set" and flags.get(key) is not None]
    for key, value in given + [("set", each) for each in changes]:
        refusals = {}
        for game in games:
            try:
                _try_flag(game, key, value)
            except InputError as error:
                refusals[game.name] = str(error)
                continue
            share = shares[game.name]
            share[key] = share[key] | _changes(game, value) if key == "set" else value
        if len(refusals) == len(games):
            raise StudyError(*dict.fromkeys(refusals.values()))
        for name, reason in refusals.items():
            log.warning("--%s is left out for %s. %s", key, name, reason.partition(" Did you mean")[0])
    return shares


def _try_flag(game: Game, key: str, value: Any) -> None:
    if key == "set":
        for name in _changes(game, value):
            find_key(game, name)
    elif key == "rules" and not isinstance(value, RuleSet):
        load_rules(game, Path(value))
    elif key == "strategies":
        for each in _lineup(value):
            load_strategy(game, each)
        make_setup(game.address, {"strategies": value})
    else:
        make_setup(game.address, {key: value})
