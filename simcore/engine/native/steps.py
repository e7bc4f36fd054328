"""A typed function as plain steps, for the checks that read it."""

from dataclasses import dataclass
from typing import Any


@dataclass(eq=False)
class Step:
    """`target = op(*uses)`. The operations have numba's names."""

    target: str
    op: str
    uses: tuple[str, ...]
    detail: Any  # an argument's number
    place: str


@dataclass
class Steps:
    blocks: dict[int, list[Step]]
    types: dict[str, Any]  # of each variable

    @property
    def all(self) -> list[Step]:
        return [step for block in self.blocks.values() for step in block]
