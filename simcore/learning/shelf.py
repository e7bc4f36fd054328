"""The networks that are at hand, and the learning of those that aren't.

A small edit is always learned from a network that came with the game or was learned at length, and never from
another quick one. So the edits that were tried before don't change what this one gives.
"""

import hashlib
import logging
import math
import threading
from collections.abc import Iterator, Sequence
from contextlib import closing, nullcontext, suppress
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from simcore.cache import cache_folder, trim_cache
from simcore.engine.records import to_bytes
from simcore.errors import InputError, RunError
from simcore.games.contract import Game, RuleSet
from simcore.games.expert import Learned
from simcore.inputs.networks import SUFFIX, read_network, write_network
from simcore.inputs.rules import Difference, differences
from simcore.learning.school import School, code_of, method_of
from simcore.room import mark_used
from simcore.runs.plan import Execution

SMALL_EDIT = 8  # in cells
COST, RULE, PLAYERS = 0.2, 2, 100  # what a change of these counts as, in cells
_LOG = logging.getLogger("simcore")
_LEARNING = threading.RLock()
_KNOWN: dict[tuple[Path, int, str], Learned] = {}  # by file, its time and the game's code
_UNKEPT: dict[Path, Learned] = {}  # for want of a folder that can be written to


class Course(NamedTuple):
    """How some rules are to be learned."""

    start: Learned | None
    long: bool
    seed: int = 0
    learns: bool = True  # if not, `start` plays as it is


def distance(rules: RuleSet, players: int, other: RuleSet, other_players: int) -> float:
    """How much there is to learn. It is 0 if the game is handed the very same numbers."""
    game = rules.game
    if players == other_players and _packed(rules, players) == _packed(other, players):
        return 0
    tables = tuple(f"{spec.key}." for spec in game.tables)

    def cells(change: Difference) -> float:
        if change.key.startswith(tables):
            return COST if change.key.endswith(".cost") else 1
        # A network that has settled into one game may never find the way to play another.
        return math.inf if isinstance(change.new, bool | tuple | list) else RULE

    return max(sum(map(cells, differences(other, rules))), COST) + PLAYERS * abs(players - other_players)


def gap(learned: Learned, rules: RuleSet, players: int) -> float:
    """A network that came with the game has no code of its own: it stands for that of its release."""
    edited = learned.code not in ("", code_of(rules.game))
    return distance(rules, players, learned.rules, learned.players) + edited * (SMALL_EDIT + 1)


def _packed(rules: RuleSet, players: int) -> bytes:
    return to_bytes(rules.game.pack(rules, players))


def _folder(game: Game, kind: str) -> Path:
    return cache_folder() / "networks" / hashlib.sha256(game.name.encode()).hexdigest()[:12] / kind


def _read(path: Path, game: Game) -> Learned:
    key = (path, path.stat().st_mtime_ns, code_of(game))
    if key not in _KNOWN:
        _KNOWN[key] = read_network(path, game)
    return _KNOWN[key]


def shipped(game: Game) -> list[Learned]:
    folder = game.sight and game.sight.networks
    return [_read(path, game) for path in sorted(folder.glob(f"*{SUFFIX}"))] if folder else []


def _kept(game: Game, kind: str = "long") -> Iterator[tuple[Path, Learned]]:
    folder = _folder(game, kind)
    yield from (each for each in _UNKEPT.items() if each[0].parent == folder)
    for path in sorted(folder.glob(f"*{SUFFIX}")):
        with suppress(InputError, OSError):  # it will be learned again
            yield path, _read(path, game)


def with_digest(game: Game, code: str) -> Learned | None:
    """The network that ends a strategy's code in a stored run, if it is still at hand."""
    kept = (each for _, each in chain(_kept(game), _kept(game, "quick")))
    every = chain(shipped(game), kept)
    return next((each for each in every if code.endswith(each.digest)), None)


def course_from(networks: Sequence[Learned], rules: RuleSet, players: int) -> tuple[Course, float]:
    """From the nearest, and of those the most practised. Also returns its gap."""
    ranked = sorted((gap(each, rules, players), -each.games, place) for place, each in enumerate(networks))
    far, start = (ranked[0][0], networks[ranked[0][2]]) if ranked else (math.inf, None)
    return Course(start if far < math.inf else None, far > SMALL_EDIT), far


def network_for(rules: RuleSet, players: int, execution: Execution, course: Course | None = None) -> Learned:
    """The network for just these rules. It is learned now if need be, and kept."""
    with _LEARNING:
        if course is None:
            kept = dict(_kept(rules.game))
            course, far = course_from([*shipped(rules.game), *kept.values()], rules, players)
            for path in (path for path, each in kept.items() if each is course.start):
                mark_used(path)
            if course.start and not far:
                return course.start
        elif course.start and not course.learns:
            return course.start
        path = _folder(rules.game, "long" if course.long and not course.seed else "quick")
        path /= key_of(rules, players, course) + SUFFIX
        mark_used(path)
        with suppress(InputError, OSError):
            return _UNKEPT.get(path) or _read(path, rules.game)
        learned = _learn(rules, players, execution, course)
        _keep(path, learned)
        return learned


def key_of(rules: RuleSet, players: int, course: Course) -> str:
    start = course.start and course.start.digest
    recipe = repr((players, code_of(rules.game), method_of(rules.game), start, course.long, course.seed))
    return hashlib.sha256(recipe.encode() + _packed(rules, players)).hexdigest()[:24]


def lessons_of(game: Game, course: Course) -> int:
    return method_of(game).long if course.long else method_of(game).quick


def _learn(rules: RuleSet, players: int, execution: Execution, course: Course) -> Learned:
    lessons = lessons_of(rules.game, course)
    school = School(rules, players, course.seed, execution.jobs, course.start)
    opened = execution.progress and execution.progress("expert is learning these rules", lessons)
    if not course.seed:
        wait = "This may take a minute or two" if course.long else "This takes some seconds"
        _LOG.info("expert is learning these rules. %s, and happens once.", wait)

    def tick(given: int) -> None:
        execution.look()
        if opened:
            opened.advance(given)

    with closing(opened) if opened else nullcontext(), school:
        school.give_course(lessons, tick)
    return school.learned()


def keep_for_expert(learned: Learned) -> None:
    """From now on `expert` plays this on its rules, unless it has one that is more practised."""
    _keep(_folder(learned.rules.game, "long") / (learned.digest + SUFFIX), learned)


def _keep(path: Path, learned: Learned) -> None:
    try:
        write_network(path, learned)
    except RunError:
        _UNKEPT[path] = learned
    trim_cache(cache_folder())
