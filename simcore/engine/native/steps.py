"""A typed function as plain steps, for the checks that read it."""

from dataclasses import dataclass
from typing import Any


@dataclass(eq=False)
class Step:
    """`target = op(*uses)`. The operations have numba's names; "cast" is a return.

    Ours are "copy", "constant", "helper" for a call of one, and "store", which puts the rest in the first.
    """

    target: str
    op: str
    uses: tuple[str, ...]
    detail: Any  # an argument's number, a constant index, a field's name, or what is known of the helper
    place: str


@dataclass
class Steps:
    blocks: dict[int, list[Step]]
    jumps: dict[int, list[int]]  # where each block may go next
    types: dict[str, Any]  # of each variable

    @property
    def all(self) -> list[Step]:
        return [step for block in self.blocks.values() for step in block]
