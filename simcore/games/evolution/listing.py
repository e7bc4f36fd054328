"""Writing one action for each species of a group.

The end of a short loop can't be predicted, and costs more than a few writes. So these write `width` actions
at a time, and count only the real ones.
"""

from simcore.engine.actions import make_action
from simcore.engine.groups import Members, first_word
from simcore.engine.primitives import count_bits, lowest_bit
from simcore.engine.records import Row

# Widths that are mostly enough for one player's species, and for the whole table's.
FEW, MANY = 5, 8


def offer_each(actions: Row[int], count: int, kind: int, subjects: Members, width: int) -> int:
    """An action of this kind for each species. Gives the new count."""
    return _offer(actions, count, make_action(kind), make_action(0, 1), subjects, width)


def offer_targets(actions: Row[int], count: int, kind: int, subject: int, targets: Members) -> int:
    """Likewise, with each species as the target."""
    return _offer(actions, count, make_action(kind, subject), make_action(0, 0, 1), targets, MANY)


def _offer(actions: Row[int], count: int, first: int, step: int, members: Members, width: int) -> int:
    word = members.words[0]
    place, end = count, count + count_bits(word)
    while True:
        for _ in range(width):
            actions[place] = first + step * lowest_bit(word)
            word &= word - 1
            place += 1
        if place >= end:
            break
    for number in members - first_word():
        actions[end] = first + step * number
        end += 1
    return end
