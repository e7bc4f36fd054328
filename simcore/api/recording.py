"""The result that is the games themselves."""

from functools import cached_property
from typing import TYPE_CHECKING

from simcore.api.result import Result
from simcore.errors import InputError, nearest

if TYPE_CHECKING:
    import polars as pl

    from simcore.questions.record.measure import Recorded


class Recording(Result):
    """`games`, `players`, `turns` and `events` are polars frames, read into memory on first use."""

    answer: "Recorded"

    def scan(self, frame: str) -> "pl.LazyFrame":
        """One of the frames, lazily: for a record that is too large for memory."""
        scans = self.answer.scans
        if frame not in scans:
            raise InputError(
                f"This record has no frame '{frame}'. Ask for it in `frames`. {nearest(frame, scans)}"
            )
        return scans[frame]

    @cached_property
    def games(self) -> "pl.DataFrame":
        return self.scan("games").collect()

    @cached_property
    def players(self) -> "pl.DataFrame":
        return self.scan("players").collect()

    @cached_property
    def turns(self) -> "pl.DataFrame":
        return self.scan("turns").collect()

    @cached_property
    def events(self) -> "pl.DataFrame":
        return self.scan("events").collect()

    def to_polars(self, table: str | None = None) -> "pl.DataFrame":
        return getattr(self, table) if table and table in self.answer.scans else super().to_polars(table)
