"""A workspace's games as their files stand now, each against the rules that the watch began with."""

import threading
from collections.abc import Mapping
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from simcore.asking.setup import Setup, make_setup
from simcore.errors import InputError
from simcore.games.contract import Game, RuleSet
from simcore.inputs.rules import differences, load_rules
from simcore.inputs.tables import read_bundled
from simcore.workbench.live import LiveComparison, explained
from simcore.workbench.panel import Moves
from simcore.workbench.trial import Base, Reading, Trial


@dataclass
class Sheet:
    """One game's files."""

    game: Game
    flags: Mapping[str, Any]  # the shared options, with its rule file
    base: Base | None = None
    rules: RuleSet | None = None  # the last that could be read
    slips: tuple[str, ...] = ()  # why they can't be read now
    failure: str = ""  # why they can't be played
    moves: Moves | None = None  # the last good figures
    files: dict[Path, object] = field(default_factory=dict)  # all that it has read, as they then stood
    is_read: bool = False  # at the last try
    version: int = 0

    @property
    def is_saved(self) -> bool:
        """Whether any of its files has changed. One with a slip may name a file that is yet to come."""
        return not self.is_read or any(_stamp(file) != stamp for file, stamp in self.files.items())

    @property
    def folders(self) -> set[Path]:
        return {file.parent for file in self.files}.union(filter(None, [self.game.folder]))

    def read(self) -> RuleSet:
        file = self.flags["rules"]
        self.files = {each: _stamp(each) for each in [*self.files, *([file.resolve()] if file else ())]}
        if self.game.folder:  # its tables are the designer's own, and not a copy
            read_bundled.cache_clear()
        rules = load_rules(self.game, file, self.flags.get("set") or ())
        self.game.pack(rules, self.base.setup.players if self.base else self.setup(rules).players)
        tables = (table.path.resolve() for table in rules.tables.values() if table.path)
        self.files = (
            dict.fromkeys(tables) | self.files
        )  # a new one is read once more, with a stamp from before
        return rules

    def trial(self, rules: RuleSet) -> Trial:
        assert self.base
        return Trial(self.base, rules, earlier=self.moves.reading if self.moves else None)

    def setup(self, rules: RuleSet) -> Setup:
        return make_setup(self.game.address, {**self.flags, "rules": rules, "set": ()}, by_experts=True)


def _stamp(file: Path) -> object:
    with suppress(OSError):
        found = file.stat()
        return found.st_mtime_ns, found.st_size, found.st_ino
    return None


class Desk:
    """`version` counts every change in what there is to show. The game that was saved last comes first."""

    def __init__(self, sheets: list[Sheet]) -> None:
        self.sheets, self.version = sheets, 0
        self._news = threading.Condition()
        self._reading = threading.Lock()
        self.live = LiveComparison(self._hear)

    def reload(self, *, patient: bool = False) -> bool:
        """Whether all could be read. While `patient`, a slip is not yet shown: a save may be half done."""
        with self._reading:
            sound = True
            for sheet in [each for each in self.sheets[::-1] if each.is_saved]:
                try:
                    with nullcontext() if sheet.slips else self.live.held():
                        self._take(sheet, sheet.read())
                except Exception as error:  # whatever a half-written file raises, the watch goes on
                    sound, sheet.is_read = False, False
                    slips = error.problems if isinstance(error, InputError) else (explained(error),)
                    if not patient and slips != sheet.slips:
                        sheet.slips = slips
                        self._publish(sheet, first=True)
            return sound

    def start_afresh(self) -> None:
        """Set later edits against the rules as they are now."""
        with self._reading:
            for sheet in self.sheets[::-1]:
                if sheet.base and sheet.rules and differences(sheet.base.setup.rules, sheet.rules):
                    sheet.base = self.live.base(replace(sheet.base.setup, rules=sheet.rules))
                    self.live.start(sheet.trial(sheet.rules))

    def wait(self, version: int, seconds: float) -> None:
        with self._news:
            self._news.wait_for(lambda: self.version != version, seconds)

    def _take(self, sheet: Sheet, rules: RuleSet) -> None:
        old, slipped = sheet.rules, sheet.slips
        sheet.rules, sheet.slips, sheet.is_read = rules, (), True
        if old is None or differences(old, rules):
            sheet.base = sheet.base or self.live.base(sheet.setup(rules))
            self._publish(sheet, first=True)
            self.live.start(sheet.trial(rules))
        elif slipped or old.warnings != rules.warnings:
            self._publish(sheet)

    def _hear(self, game: str, reading: Reading) -> None:
        sheet = next(each for each in self.sheets if each.game.name == game)
        sheet.failure = reading.problem
        if sheet.base and not reading.problem:
            sheet.moves = Moves(sheet.base.setup, reading)
        self._publish(sheet)

    def _publish(self, sheet: Sheet, first: bool = False) -> None:
        with self._news:
            self.sheets = sorted(self.sheets, key=lambda each: first and each is not sheet)
            sheet.version = self.version = self.version + 1
            self._news.notify_all()
