"""Cards that differ only in their numbers. A tuner must leave no twins, and none that another beats."""

from collections.abc import Iterator
from itertools import permutations
from typing import Any

from simcore.asking.setup import Setup
from simcore.inputs.columns import columns_of
from simcore.questions.costs.survey import modelled_cards

_NO_EFFECT = ("name", "cost", "copies", "approximate")


def _face(setup: Setup, card: Any) -> dict[str, Any]:
    """What it does, with an empty number as what it plays as."""
    market = setup.market
    (spec,) = (each for each in setup.game.tables if each.key == market.table)
    cells = {str(column): value for column, value in columns_of(spec).cells(card).items()}
    cells |= {dial.column: dial.start for dial in market.dials(setup.rules, card, True)}
    ignored = (*_NO_EFFECT, market.earliest)
    return {column: value for column, value in cells.items() if value is not None and column not in ignored}


def has_twin(setup: Setup, row: int) -> bool:
    face = _face(setup, setup.cards[row])
    return any(_face(setup, setup.cards[other]) == face for other in modelled_cards(setup) if other != row)


def outclassing(setup: Setup) -> Iterator[tuple[int, int]]:
    """Each card that does all that another does and more, with that other."""
    cards, market = setup.cards, setup.market
    faces = {row: _face(setup, cards[row]) for row in modelled_cards(setup)}
    better: dict[int, dict[str, set[bool]]] = {row: {} for row in faces}  # whether more is, by column
    for row in faces:
        for dial in market.dials(setup.rules, cards[row], True):
            better[row].setdefault(dial.column, set()).update(each > dial.start for each in dial.settings)
    for (strong, his), (weak, hers) in permutations(faces.items(), 2):
        apart = [column for column in his | hers if his.get(column) != hers.get(column)]
        if apart and all(
            column in better[strong]
            and column in better[weak]
            and better[weak][column] == {his[column] > hers[column]}
            for column in apart
        ):
            yield strong, weak
