"""What may be otherwise: the assumed rules at their other plausible values, and other players."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from simcore.asking.duels import SEARCHERS, is_slow
from simcore.asking.ranges import Ranges, read_ranges
from simcore.asking.readers import read_count
from simcore.asking.setup import Setup
from simcore.asking.versions import make_version, plays_alike, spelled
from simcore.errors import InputError, nearest
from simcore.inputs.changes import EVERY_ROW
from simcore.inputs.keys import keys_of, setting_at
from simcore.inputs.strategies import bundled_strategies
from simcore.inputs.values import fold, shown
from simcore.questions.sensitivity.robustness import Condition

Pool = Sequence[str] | Mapping[str, int]
NONE = "none"
COPIES = "copies"
FEWEST_SLOW_GAMES = 40
SLOWNESS = 50  # a search, or plain Python, gets so many times fewer games
_NOT_PLAYERS = ("random",)  # nobody's findings should have to survive aimless play


class Variant(NamedTuple):
    condition: Condition
    setup: Setup
    games: int | None = None  # None: as the base, divided by `slowness`
    slowness: int = 1

    def games_of(self, base: int) -> int:
        return self.games or max(base // self.slowness, min(base, FEWEST_SLOW_GAMES))


class _Candidate(NamedTuple):
    assumption: str
    name: str
    changes: dict[str, Any]
    assumed: bool


def rule_variants(setup: Setup, names: Sequence[str], vary: Ranges | None) -> list[Variant]:
    """One rule at a time. One that is not in play, such as another player count's, is left out."""
    candidates = list(_candidates(setup))
    groups = [each.assumption for each in candidates]
    for name in names:
        if name not in (NONE, "all") and not any(_within(group, name) for group in groups):
            raise InputError(
                f"No assumption is called {shown(name)}. {nearest(name, groups)} --vary takes any rule."
            )
    if not names:
        candidates = [each for each in candidates if each.assumed]
    elif "all" not in names:
        candidates = [each for each in candidates if any(_within(each.assumption, name) for name in names)]
    variants = {}
    own = [
        _Candidate(each.key, f"{each.key}={spelled(value)}", {each.key: value}, True)
        for each in read_ranges(setup.game, vary)
        for value in each.values
    ]
    for candidate in candidates + own:
        try:
            rules = make_version(setup, candidate.name, candidate.changes).rules
        except InputError:
            if candidate in own:
                raise
            continue  # a plausible value that these rules have no room for
        if not plays_alike(setup, rules):
            condition = Condition(candidate.name, candidate.assumption, "rule")
            variants[candidate.name] = Variant(condition, replace(setup, rules=rules))
    return list(variants.values())


def _within(assumption: str, name: str) -> bool:
    return f"{fold(assumption)}.".startswith(f"{fold(name)}.")


def _candidates(setup: Setup) -> Iterator[_Candidate]:
    rules, items = setup.rules, set(setup.game.items(setup.rules))
    for key in keys_of(setup.game.settings).values():
        notes: Any = key.field.json_schema_extra or {}
        # A rule that the user has set is theirs, and no longer ours to doubt unless they ask.
        assumed = notes.get("standing") == "assumed" and setting_at(rules.settings, key) == key.field.default
        for value in [key.field.default, *notes["plausible"]] if notes.get("plausible") else []:
            yield _Candidate(str(key), f"{key}={spelled(value)}", {str(key): value}, assumed)
    for table, content in rules.tables.items():
        cards = [card for card in content.cards if card.name in items and getattr(card, COPIES, None)]
        for step in (-1, 1) if cards else ():
            changes = {f"{table}.{card.name}.{COPIES}": max(card.copies + step, 1) for card in cards}
            name = f"{table}.{EVERY_ROW}.{COPIES} {step:+}"
            yield _Candidate(f"{table}.{COPIES}", name, changes, content.example)


def strategy_variants(setup: Setup, pool: Pool, strong: bool) -> list[Variant]:
    """Each strategy in every seat."""
    bundled = list(bundled_strategies(setup.game))
    scripts = [name for name in bundled if name not in (*SEARCHERS, *_NOT_PLAYERS)]
    wanted = pool_entries(pool) if pool else dict.fromkeys(["scripts"])
    if "scripts" in wanted:
        wanted = dict.fromkeys(scripts, wanted.pop("scripts")) | wanted
    if strong:
        wanted = wanted | {name: wanted.get(name) for name in bundled if name in SEARCHERS}
    wanted.pop(NONE, None)
    variants: dict[str, Variant] = {}
    for source, games in wanted.items():
        changed = setup.with_strategies([source])
        name = changed.strategy_names[0]
        slowness = SLOWNESS if is_slow(setup.game, changed.lineup[0].strategy) else 1
        if name in variants:
            raise InputError(f"Two strategies of the pool are both called '{name}'. Rename one of them.")
        if {each.strategy.source for each in setup.lineup} != {source}:
            kind = "strong" if games or slowness > 1 else "strategy"
            variants[name] = Variant(Condition(f"{name} in every seat", name, kind), changed, games, slowness)
    return list(variants.values())


def pool_entries(pool: Pool) -> dict[str, int | None]:
    """Each strategy, with its own number of games if it was given as NAME=GAMES."""
    if isinstance(pool, Mapping):
        return {name: read_count(f"The games of {name}", games) for name, games in pool.items()}
    entries: dict[str, int | None] = {}
    for word in pool:
        name, equals, games = word.rpartition("=")
        if equals and not games.lower().endswith((".py", ".toml")) and ".py:" not in games:
            entries[name] = read_count(f"The games of {name}", int(games) if games.isdecimal() else games)
        else:
            entries[word] = None
    return entries
