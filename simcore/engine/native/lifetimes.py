"""Refuses code that uses a `local` record after its place on the stack has gone, or been used again.

In Python each call of `local` makes a new record. Compiled, each call in the source has one place, in its
function's frame. So has each iterator. This follows all that refers to such a place, along every path.
"""

import re
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from numba import TypingError, types

from simcore.engine.native.steps import Step, Steps
from simcore.engine.shapes import Pointer

REUSED = (
    "this uses a `local` record or an iterator from an earlier pass of its loop, which is gone by now. "
    "Make one record before the loop, and keep the best with copy_record(best, other)"
)
OUTLIVES = (
    "a `local` record lasts only as long as its function, so it can't be returned, yielded or kept. "
    "Make it in the caller, and pass it in to be filled"
)
_NAMES_A_RECORD = re.compile(
    r"_[0-9a-f]{12}"
)  # or a row; the name of a tuple's or list's type has its items'


@dataclass
class Loans:
    """What a function does with its arguments, by their numbers."""

    returned: set[tuple[int, int | None]] = field(default_factory=set)  # each with its item in the result
    kept: set[int] = field(default_factory=set)


class Link(NamedTuple):
    """A variable may refer to this."""

    source: Step  # an argument, or what took a place on the stack
    stale: bool = False
    item: int | None = None  # of a tuple; None: any


Links = dict[str, frozenset[Link]]


def check_lifetimes(steps: Steps, loans: Loans) -> None:
    """Raises, or adds to `loans`."""
    first = min(steps.blocks)
    reaching: dict[int, Links] = {first: {}}
    waiting = {first}
    while waiting:
        waiting.remove(label := min(waiting))
        links = dict(reaching[label])
        for step in steps.blocks[label]:
            _follow(step, links, steps, loans)
        for following in steps.jumps[label]:
            known = reaching.get(following, {})
            merged = known | {name: held | known.get(name, held) for name, held in links.items() if held}
            if merged != reaching.get(following):
                reaching[following] = merged
                waiting.add(following)


def _follow(step: Step, links: Links, steps: Steps, loans: Loans) -> None:
    given = [links.get(name, frozenset()) for name in step.uses]
    kinds, result = [steps.types[name] for name in step.uses], steps.types.get(step.target)
    every = frozenset(link._replace(item=None) for held in given for link in held)
    held, kept = every, frozenset[Link]()
    if step.op in ("copy", "exhaust_iter"):
        held = given[0]
    elif step.op == "build_tuple":
        held = frozenset(link._replace(item=item) for item, each in enumerate(given) for link in each)
    elif step.op == "static_getitem" and isinstance(kinds[0], types.BaseTuple) and type(step.detail) is int:
        chosen = (None, step.detail % len(kinds[0]))
        held = frozenset(link._replace(item=None) for link in given[0] if link.item in chosen)
    elif any(link.stale for link in every):
        raise TypingError(f"{REUSED}\n{step.place}")
    elif step.op in ("cast", "yield"):
        loans.returned |= {(_argument(link, step), link.item) for link in given[0]}
        if step.op == "yield":  # the frame goes, and the generator holds on to its arguments
            loans.returned |= {(each.detail, None) for each in steps.all if each.op == "arg"}
            _expire(links, [each for each in steps.all if _is_local(each, steps)])
    elif step.op == "helper":
        callee, passed = step.detail
        passes = [given[number] if number is not None else every for number in passed]
        held = frozenset(
            link._replace(item=item) for number, item in callee.returned for link in passes[number]
        )
        kept = kept.union(*(passes[number] for number in callee.kept))
    elif step.op == "store":
        kept = _store(kept.union(*given[1:]), getattr(kinds[0], "this", kinds[0]), links, steps)
    elif step.op == "getattr" and _is_reference(kinds[0], step.detail):
        held = frozenset()  # nothing on the stack is ever stored in one
    elif step.op == "arg":
        held = frozenset([Link(step)])
    elif _is_local(step, steps) or (
        isinstance(result, types.IteratorType) and step.op in ("call", "getiter")
    ):
        _expire(links, [step])
        held |= {Link(step)}
    loans.kept |= {_argument(link, step) for link in kept}
    refers = held and (isinstance(result, types.IteratorType) or _NAMES_A_RECORD.search(str(result)))
    links[step.target] = held if refers else frozenset()


def _is_local(step: Step, steps: Steps) -> bool:
    """`local(kind)` or `scratch(kind)`: nothing else makes a record out of its kind alone."""
    return (
        step.op == "call"
        and len(step.uses) == 2
        and hasattr(steps.types[step.target], "points_to")
        and (isinstance(steps.types[step.uses[1]], types.TypeRef))
    )


def _is_reference(holder: Any, name: str) -> bool:
    return hasattr(holder, "points_to") and isinstance(holder.shape.fields[name][1], Pointer)


def _expire(links: Links, sources: list[Step]) -> None:
    for name, held in links.items():
        links[name] = frozenset(
            link._replace(stale=True) if link.source in sources else link for link in held
        )


def _argument(link: Link, step: Step) -> int:
    if link.source.op != "arg":
        raise TypingError(f"{OUTLIVES}\n{step.place}")
    return int(link.source.detail)


def _store(stored: frozenset[Link], holder: Any, links: Links, steps: Steps) -> frozenset[Link]:
    """What may outlive the function. A list is taken for every other of its type."""
    aliases = [name for name, kind in steps.types.items() if stored and str(holder) in str(kind)]
    if hasattr(holder, "writable") or any(each.op == "arg" and each.target in aliases for each in steps.all):
        return stored
    for name in aliases:
        links[name] = links.get(name, frozenset()) | {link._replace(item=None) for link in stored}
    return frozenset()
