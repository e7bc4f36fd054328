"""The plot that the questions about traits share."""

from dataclasses import KW_ONLY, dataclass

from simcore.reporting.charts import Dots

AXIS = "Added chance of winning"


@dataclass
class EffectDots(Dots):
    """Each trait's effect on the chance of winning."""

    label: str = "name"
    value: str = "effect"
    _: KW_ONLY
    axis: str = AXIS
    format: str = "+.1%"
    reference: float | None = 0
