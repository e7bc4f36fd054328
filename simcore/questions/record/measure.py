"""The games themselves, as frames in memory or in Parquet files."""

import atexit
import io
import tempfile
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from simcore.asking.answer import Answer
from simcore.asking.frames import FRAMES, Recorder
from simcore.asking.setup import Setup
from simcore.engine.sources import digest_of
from simcore.errors import InputError
from simcore.files import remove, remove_folder, write_whole
from simcore.questions.record import Record
from simcore.stats.tables import table_of

DEFAULT_GAMES = 5_000
MOST_IN_MEMORY = 20_000  # games. More go to a temporary folder, if there is no other
RECORDS_FOLDER = "records"


@dataclass(frozen=True)
class Recorded(Answer):
    scans: Mapping[str, pl.LazyFrame] = field(default_factory=dict)


def measure(setup: Setup, options: Record) -> Recorded:
    frames, games = options.frames or FRAMES, setup.games or DEFAULT_GAMES
    if setup.precision is not None:
        raise InputError("A record estimates nothing, so it takes no --precision. Give --games.")
    if options.kinds and "events" not in frames:
        raise InputError("--kinds chooses among the events. Add events to --frames, or leave --kinds out.")
    recorder = Recorder(setup, frames, options.kinds or None)
    stored, folder = recorder.run.play(games).store.folder, None
    if stored and setup.execution.out:
        # Named by all that decides it, so that a later record never changes what an earlier one scans.
        key = digest_of(f"{stored.name}{games}{recorder.frames}{recorder.kinds}")[:12]
        folder = setup.execution.out.absolute() / RECORDS_FOLDER / f"{setup.game.name}-{key}"
    elif games > MOST_IN_MEMORY:
        folder = Path(tempfile.mkdtemp(prefix="simcore-"))
        atexit.register(remove_folder, folder)  # a scan may outlast its result

    parts: dict[str, list[Any]] = {name: [] for name in recorder.frames}
    rows, kinds = Counter[str](), Counter[str]()
    for number, batch in enumerate(recorder.batches(0, games)):
        for name, frame in batch.items():
            rows[name] += frame.height
            parts[name].append(_written(frame, folder / name / f"{number:07}.parquet") if folder else frame)
        if "events" in batch:
            kind = batch["events"]["kind"]
            counted = np.bincount(kind.to_physical().to_numpy()).tolist()
            kinds.update(dict(zip(kind.dtype.categories, counted, strict=False)))  # type: ignore[attr-defined]
    scans = {}
    for name, own in parts.items():
        if folder:
            for stale in {*(folder / name).glob("[0-9]" * 7 + ".parquet")} - {*own}:  # of other chunk sizes
                remove(stale)
        scans[name] = pl.scan_parquet(own, glob=False) if folder else pl.concat(own).lazy()

    listed = ((name, rows[name], list(frame.columns)) for name, frame in recorder.empty().items())
    counts = ((kind, kinds[kind], kinds[kind] / games) for kind in recorder.kinds if "events" in frames)
    tables = {
        "frames": table_of(listed, name=str, count=int, columns=pl.List(pl.String)),
        "kinds": table_of(counts, name=str, count=int, per_game=float),
    }
    summary = {"folder": str(folder) if stored else None}
    return Recorded(options, setup, games, tables, summary, (), scans)


def _written(frame: pl.DataFrame, path: Path) -> Path:
    content = io.BytesIO()
    frame.write_parquet(content, compression="lz4")
    write_whole(path, content.getvalue())
    return path
