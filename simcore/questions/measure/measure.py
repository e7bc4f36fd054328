"""A user's own measures of one rule set."""

from dataclasses import replace

import polars as pl

from simcore.asking.answer import Answer, Figure
from simcore.asking.sampling import half_width, sample
from simcore.asking.setup import Setup
from simcore.errors import InputError
from simcore.questions.measure import DEFINE, OwnMeasure
from simcore.questions.measure.definitions import read_definitions
from simcore.questions.measure.estimates import BATCH, Gatherer, Side
from simcore.stats.tables import columns, table_of

DEFAULT_GAMES = 5_000


def measure(setup: Setup, options: OwnMeasure) -> Answer:
    definitions = read_definitions(setup, options.define)
    if not definitions:
        raise InputError(f'Say what to measure, as in --define "top=MAX(score)". {DEFINE}')
    side = Side(setup, definitions)
    gatherers = [Gatherer(each.name, side.seatings) for each in definitions]

    def play(start: int, stop: int) -> None:
        side.recorder.run.play(stop)
        for first in range(start, stop, BATCH):
            last = min(first + BATCH, stop)
            for gatherer, values in zip(gatherers, side.values(first, last), strict=True):
                gatherer.add(first, last, values)

    def table() -> pl.DataFrame:
        found = (each for gatherer in gatherers for each in gatherer.estimates((1,)))
        rows = ((*name, *estimate.bounded, estimate.games) for name, (estimate,) in found)
        return table_of(rows, measure=str, subject=str, **columns("value"), games=int)

    sampled = sample(setup, DEFAULT_GAMES, play, lambda games: half_width(table()))
    figures = tuple(Figure(*row) for row in table().drop("games").rows())
    summary = {"defined": [each.name for each in definitions], **sampled.summary}
    options = replace(options, define=[each.text for each in definitions])
    return Answer(options, setup, sampled.games, {"measures": table()}, summary, figures)
