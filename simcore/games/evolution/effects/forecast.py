"""What a choice about a trait would do, so that a strategy can weigh any trait without knowing it."""

from typing import Annotated

from simcore.engine.actions import kind_of, subject_of, target_of
from simcore.engine.formulas import FACES
from simcore.engine.groups import Group
from simcore.engine.primitives import bits, local, outlined
from simcore.engine.records import Record, Row
from simcore.engine.shapes import U8
from simcore.games.evolution.actions import PICK
from simcore.games.evolution.effects.choices import place_of, used_effects, used_row
from simcore.games.evolution.effects.names import ability_at, amount_of, holds
from simcore.games.evolution.effects.reach import ANY, find_targets, reach
from simcore.games.evolution.effects.terms import ANY_MINE, INSTEAD, ONCE
from simcore.games.evolution.state import FEEDING, NOBODY, View
from simcore.games.lean import extra

MOST_CHANGES = 64


class Change(Record):
    effect: U8  # its place in EFFECTS
    species: U8  # that it acts on, or that is stolen from
    amount: float  # of what could be done, on average over the faces of a die


class Forecast(Record):
    takes_go: bool
    spends: bool  # the trait can't be used again
    count: int
    changes: Annotated[Row[Change], MOST_CHANGES]


@extra
@outlined
def forecast(view: View, action: int, foreseen: Forecast) -> None:
    """Of a legal USE or PICK. A target that is yet to be picked is taken as the one it can do most in."""
    number, is_pick, targets = subject_of(action), kind_of(action) == PICK, local(Group)
    place = view.acting.place if is_pick else place_of(view, number, used_row(action))
    other = NOBODY if view.stage == FEEDING else view.acting.other
    ability = ability_at(view, number, place)
    foreseen.count, foreseen.takes_go, foreseen.spends = 0, ability.moment == INSTEAD, ability.use == ONCE
    for index in bits(view.acting.effects if is_pick else used_effects(view, action)):
        effect, first = ability.effects[index], foreseen.count
        faces = FACES if effect.test_rolls or effect.amount_rolls else 1
        find_targets(view, effect, number, other, target_of(action) if is_pick else ANY, targets)
        for target in targets:
            total = 0
            for face in range(1, faces + 1):
                if is_pick or holds(view, effect, number, place, other, face):
                    total += reach(
                        view, effect, number, target, amount_of(view, effect, number, place, other, face)
                    )
            if effect.target >= ANY_MINE and foreseen.count > first:
                if abs(total / faces) <= abs(foreseen.changes[first].amount):
                    continue
                foreseen.count = first
            if total != 0 and foreseen.count < MOST_CHANGES:
                change = foreseen.changes[foreseen.count]
                change.effect, change.species, change.amount = effect.kind, target, total / faces
                foreseen.count += 1
