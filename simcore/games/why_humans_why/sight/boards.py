"""A board as features. `coming` is the first round whose breeding is still ahead."""

from simcore.engine.eye import Eye, see
from simcore.engine.primitives import bits, outlined
from simcore.engine.records import Row
from simcore.games.why_humans_why.effects import POINTS
from simcore.games.why_humans_why.moments import PLAYED
from simcore.games.why_humans_why.prices import active_limit
from simcore.games.why_humans_why.sight.clauses import IN_HAND, see_clauses
from simcore.games.why_humans_why.sight.features import (
    CARD,
    COUNT,
    EFFECT,
    FARTHEST,
    GAP,
    HELD,
    HERD,
    INVADERS,
    PROMISE,
    ROOM,
    ROUNDS_LEFT,
    SCORE,
    SEAT,
    SIZE,
    SUPPLY,
    group_of,
    strength_of,
)
from simcore.games.why_humans_why.state import Board, Card, Life, View
from simcore.games.why_humans_why.terms import ALWAYS, OF_ROUND, OF_SCORE, ORDERS, SECOND, THIRD

PLAIN, CONDITIONAL, BOTH = 1, 2, 3  # kinds of card. One with clauses is conditional


def stage_of(view: View, coming: int) -> int:
    return coming - view.turn


def rounds_from(view: View, coming: int, last_round: int) -> int:
    return min(min(last_round, view.rules.rounds) - coming + 1, FARTHEST)


def see_clock(eye: Eye, view: View, board: Board, coming: int) -> None:
    see(eye, ROUNDS_LEFT, view.rules.rounds - coming + 1, stage_of(view, coming))
    see(eye, SEAT, board.seat)


def see_life(eye: Eye, view: View, life: Life, coming: int) -> None:
    stage, left = stage_of(view, coming), view.rules.rounds - coming + 1
    for order in range(ORDERS):
        count = life.species[order]
        if count:
            size = min(count, 400) / 8
            see(eye, COUNT, count, stage * ORDERS + order)
            see(eye, HERD, left, stage * ORDERS + order, size)
            see(eye, SIZE, order, 0, size * min(left, FARTHEST) / 4)
    for order in (SECOND, THIRD):
        if life.invaders[order]:
            see(eye, INVADERS, order, 0, min(life.invaders[order], 8) / 2)


def _gap(card: Card, counts: Row[int], score: int, coming: int) -> int:
    """How far the card's condition is from holding. At 0 or less it holds, with so much to spare."""
    tested = (
        coming if card.subject == OF_ROUND else score if card.subject == OF_SCORE else counts[card.subject]
    )
    gap = max(card.least - tested, tested - card.most)
    if card.outside:
        return int(gap <= 0)
    return -(-gap // 5) if card.subject == OF_SCORE else gap


@outlined
def see_card(
    eye: Eye, view: View, board: Board, card: Card, rounds: int, coming: int, life: Life, score: int
) -> int:
    """A card that reaches this board for so many more rounds. Returns the points that it is sure to give."""
    certain, stage, gap, sure = rounds, stage_of(view, coming), 0, 0
    if card.subject != ALWAYS:
        gap = _gap(card, life.species, score, coming)
        now = gap if stage else _gap(card, board.opening, board.opening_score, coming)
        certain = int(now <= 0)
        if card.subject == OF_ROUND and not card.outside:
            rounds = min(card.most, coming + rounds - 1) - max(card.least, coming) + 1
            certain *= rounds
        if rounds > certain:
            see(eye, GAP, gap + 2, card.subject, min(rounds - certain, 6) / 4)
    for effect in card.effects[: card.effect_count * (rounds > 0)]:
        if effect.kind == POINTS:
            sure += effect.amount * (rounds if card.subject == OF_ROUND and not card.outside else certain)
        for order in bits(effect.orders):
            group, strength = (
                group_of(effect.kind, order, effect.amount, card.when),
                strength_of(effect.kind, effect.amount),
            )
            if certain and effect.kind != POINTS:
                see(eye, EFFECT, certain - 1, group, strength)
                see(eye, SUPPLY, stage, group, strength * certain / 4)
            if rounds > certain and not (effect.kind == POINTS and card.subject == OF_ROUND):
                see(eye, PROMISE, int(gap > 0) + int(gap > 2), group, strength * (rounds - certain) / 4)
    return sure


@outlined
def see_held(eye: Eye, view: View, card: Card, seat: int, coming: int) -> None:
    rounds = min(card.rounds, view.rules.rounds - view.turn, FARTHEST)
    if card.clause_count and rounds > 0:
        see(eye, CARD, IN_HAND, card.mark, (1 + rounds) / 5)
    for effect in card.effects[: card.effect_count * (card.reach[seat] >> seat & 1) * (rounds > 0)]:
        for order in bits(effect.orders):
            strength = strength_of(effect.kind, effect.amount) * (1 + rounds) / 5
            see(
                eye,
                HELD,
                int(card.subject != ALWAYS),
                group_of(effect.kind, order, effect.amount, card.when),
                strength,
            )


@outlined
def see_in_force(
    eye: Eye, view: View, board: Board, coming: int, life: Life, score: int, owners: int, kinds: int
) -> int:
    """The events, and the active cards of some `owners`, that are of these `kinds`."""
    rules, sure = view.rules, 0
    for held in view.events[: view.event_count]:
        card, rounds = rules.events[held.row], rounds_from(view, coming, held.last_round)
        if rounds > 0 and not view.event_marks[held.since].ignored >> board.seat & 1:
            if card.reach[0] >> board.seat & kinds >> (card.subject != ALWAYS) & 1:
                sure += see_card(eye, view, board, card, rounds, coming, life, score)
            if card.clause_count and kinds & CONDITIONAL:
                sure += see_clauses(
                    eye, view, board, card, board.seat, held.since, rounds, coming, life, score
                )
    for owner in bits(owners):
        for held in view.boards[owner].active[: view.boards[owner].active_count]:
            card, rounds = rules.abilities[held.row], rounds_from(view, coming, held.last_round)
            if rounds > 0 and card.reach[owner] >> board.seat & kinds >> (card.subject != ALWAYS) & 1:
                sure += see_card(eye, view, board, card, rounds, coming, life, score)
            if (
                card.clause_count
                and kinds & CONDITIONAL
                and rounds > 0
                and _concerns(card, owner, board.seat)
            ):
                sure += see_clauses(eye, view, board, card, owner, held.since, rounds, coming, life, score)
    return sure


def _concerns(card: Card, owner: int, seat: int) -> bool:
    return owner == seat or card.touches[owner] >> seat & 1 != 0


@outlined
def see_before_income(eye: Eye, view: View, seat: int) -> int:
    """A whole board, and the points that it has or is sure of."""
    board, everyone = view.boards[seat], (1 << view.players) - 1
    see_clock(eye, view, board, view.turn)
    see_life(eye, view, board.life, view.turn)
    see(eye, SCORE, board.score // 4)
    room = active_limit(board)
    for held in board.active[: board.active_count]:
        room -= takes_a_slot(view.rules.abilities[held.row], seat)
    see(eye, ROOM, room)
    for held in board.hand[: board.hand_count]:
        see_held(eye, view, view.rules.abilities[held.row], seat, view.turn)
    return board.score + see_in_force(eye, view, board, view.turn, board.life, board.score, everyone, BOTH)


def takes_a_slot(card: Card, seat: int) -> bool:
    """One that does nothing is as good as an empty slot."""
    return (card.effect_count > 0 and card.reach[seat] != 0) or card.due & ~(1 << PLAYED) != 0
