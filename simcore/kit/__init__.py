"""All that a strategy imports. `simcore.kit.evolution` and `simcore.kit.why_humans_why` add each game."""

from simcore.engine.actions import kind_of, make_action, repeat, subject_of, target_of
from simcore.engine.contract import WHOLE_WIN, Outcome
from simcore.engine.primitives import bits, clear, copy_record, count_bits, local, lowest_bit, outlined
from simcore.engine.random import Stream, below, derive, draw, open_stream, uniform
from simcore.engine.records import Record, Row
from simcore.engine.strategy import Strategy, Weight, Weights, strategy

__all__ = [
    "WHOLE_WIN", "Outcome", "Record", "Row", "Strategy", "Stream", "Weight", "Weights", "below", "bits",
    "clear", "copy_record", "count_bits", "derive", "draw", "kind_of", "local", "lowest_bit", "make_action",
    "open_stream", "outlined", "repeat", "strategy", "subject_of", "target_of", "uniform",
]  # fmt: skip
