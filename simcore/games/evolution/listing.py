"""Writing one action for each species of a group.

The end of a short loop can't be predicted, and costs more than a few writes. So these write `width` actions
at a time, and count only the real ones.
"""

from simcore.engine.actions import make_action
from simcore.engine.primitives import count_bits, lowest_bit
from simcore.engine.records import Row
from simcore.games.evolution.groups import WORD

# Widths that are mostly enough for one player's species, and for the whole table's.
FEW, MANY = 5, 8


def offer_subjects(actions: Row[int], count: int, kind: int, word: int, members: int, width: int) -> int:
    """An action of this kind for each species in one word of a group. Gives the new count."""
    return _offer(actions, count, make_action(kind, word * WORD), make_action(0, 1), members, width)


def offer_targets(actions: Row[int], count: int, kind: int, subject: int, word: int, members: int) -> int:
    """Likewise, with each species as the target."""
    return _offer(
        actions, count, make_action(kind, subject, word * WORD), make_action(0, 0, 1), members, MANY
    )


def _offer(actions: Row[int], count: int, first: int, step: int, members: int, width: int) -> int:
    place, end = count, count + count_bits(members)
    while True:
        for _ in range(width):
            actions[place] = first + step * lowest_bit(members)
            members &= members - 1
            place += 1
        if place >= end:
            return end
