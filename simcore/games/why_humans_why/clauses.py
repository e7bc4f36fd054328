"""Working out a clause: which boards it acts on, whether its `if` holds there, and by how much."""

from simcore.engine.formulas import FACES, work_out
from simcore.engine.primitives import copy_record, outlined, scratch
from simcore.engine.random import derive
from simcore.engine.records import Row
from simcore.games.why_humans_why import names
from simcore.games.why_humans_why.state import Board, Card, Clause, Held, Life, Scene, State, View
from simcore.games.why_humans_why.terms import (
    DICE_LUCK,
    FIRST,
    LAST,
    LEADER,
    MOST_OF,
    MOST_PLAYERS,
    NO_CARD,
    NO_SEAT,
    OF_ROUND,
    OF_SCORE,
    ORDERS,
    SECOND,
    THIRD,
)

NO_LUCK = 0  # in a trial, where each amount is its average over the dice
DOES_NOT_HOLD = -1 << 20  # as an amount


def clauses_of(view: View, card: Card) -> Row[Clause]:
    return view.rules.clauses[card.first_clause : card.first_clause + card.clause_count]


@outlined
def rank_boards(view: View) -> None:
    """Ties count. Every card of one moment goes by the ranks as that moment began."""
    everyone = (1 << view.players) - 1
    for rank in range(len(view.ranks)):
        view.ranks[rank] = everyone
    for board in view.boards[: view.players]:
        for other in view.boards[: board.seat]:
            _rank(view, LEADER, board.seat, other.seat, board.score - other.score)
            _rank(view, LAST, board.seat, other.seat, other.score - board.score)
            for order in range(ORDERS):
                ahead = board.life.species[order] - other.life.species[order]
                _rank(view, MOST_OF + order, board.seat, other.seat, ahead)


def _rank(view: View, rank: int, seat: int, other: int, ahead: int) -> None:
    view.ranks[rank] &= ~(int(ahead < 0) << seat | int(ahead > 0) << other)


def targets_of(view: View, clause: Clause, actor: int) -> int:
    """A bit for each board. An ability's actor is its owner, and an event's is each player in turn."""
    ranks = view.opening_ranks if clause.stands else view.ranks
    return clause.reach[actor] & ranks[clause.rank]


@outlined
def set_scene(view: View, board: Board, life: Life, scene: Scene) -> None:
    """Every name but `age`, which is a card's own."""
    values, counts = scene.values, life.species
    for order in range(ORDERS):
        values[order] = counts[order]
    values[OF_SCORE], values[OF_ROUND], values[names.OF_ROUNDS] = board.score, view.turn, view.rules.rounds
    values[names.OF_ANIMALS] = counts[FIRST] + counts[SECOND] + counts[THIRD]
    values[names.OF_INVADERS] = life.invaders[SECOND] + life.invaders[THIRD]
    values[names.OF_CARDS], values[names.OF_HAND] = board.active_count, board.hand_count
    values[names.OF_LEADER] = view.ranks[LEADER] >> board.seat & 1
    values[names.OF_LAST] = view.ranks[LAST] >> board.seat & 1
    values[names.OF_THREATENED] = view.threatened[board.seat]


def luck_of(state: State, held: Held, owner: int) -> int:
    """Each copy of a card has its own dice in each round, whatever else has been rolled."""
    if state.luck[DICE_LUCK] == NO_LUCK:
        return NO_LUCK
    rules = state.view.rules
    if owner == NO_SEAT:
        label = rules.event_labels[held.copy]
    else:
        label = rules.card_labels[held.copy] if held.copy != NO_CARD else held.row << 8 | held.since
    return derive(derive(state.luck[DICE_LUCK], label), state.view.turn)


def _amount(view: View, clause: Clause, tested: Scene, scene: Scene, luck: int) -> int:
    steps, label = view.rules.steps, 0 if clause.shares_condition else 2 * clause.label
    if not work_out(clause.condition, steps, tested.values, luck, label):
        return DOES_NOT_HOLD
    amount = work_out(clause.amount, steps, scene.values, luck, 2 * clause.label + 1)
    return min(max(amount, clause.least), clause.most)


@outlined
def likely_amount(view: View, clause: Clause, tested: Scene, scene: Scene) -> float:
    """The average over a die's faces, counting 0 where its `if` fails in the scene that is `tested`."""
    total, faces = 0, FACES if clause.rolls else 1
    for face in range(faces):
        amount = _amount(view, clause, tested, scene, face + 1)
        total += amount if amount != DOES_NOT_HOLD else 0
    return total / faces


@outlined
def amount_on(view: View, clause: Clause, held: Held, seat: int, luck: int) -> int:
    """As that board now stands, or DOES_NOT_HOLD."""
    if clause.amount.end == 0 and clause.condition.end == 0:
        return clause.amount.number
    scene, tested = scratch(Scene), scratch(Scene)
    set_scene(view, view.boards[seat], view.boards[seat].life, scene)
    copy_record(tested, view.openings[seat] if clause.tests_early else scene)
    scene.values[names.OF_AGE] = tested.values[names.OF_AGE] = view.turn - held.since + 1
    if luck == NO_LUCK and clause.rolls:
        return int(likely_amount(view, clause, tested, scene) + 16_384.5) - 16_384  # rounded
    return _amount(view, clause, tested, scene, derive(luck, MOST_PLAYERS + seat))
