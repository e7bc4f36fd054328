"""A board as features. `coming` is the first round whose breeding is still ahead."""

from simcore.engine.eye import Eye, Features, see
from simcore.engine.primitives import bits, outlined
from simcore.engine.records import Row
from simcore.games.why_humans_why.effects import CULL, CULL_PERCENT, EFFECT_KINDS, INVADER, POINTS
from simcore.games.why_humans_why.state import Board, Card, Effect, Life, View
from simcore.games.why_humans_why.terms import ALWAYS, MOST_PLAYERS, OF_ROUND, OF_SCORE, ORDERS, SECOND, THIRD

EFFECTS = EFFECT_KINDS * ORDERS * 3  # of each kind and order: a gain or a loss, or a strike's moment
FARTHEST = 12  # rounds
PLAIN, CONDITIONAL, BOTH = 1, 2, 3  # kinds of card

FEATURES = Features()
# Some have a group for each stage: before this round's income, or after its feeding.
ROUNDS_LEFT = FEATURES.add("rounds left", FARTHEST + 1, 2)
SEAT = FEATURES.add("board", MOST_PLAYERS)
SCORE = FEATURES.add("score", 12, 2)
COUNT = FEATURES.add("count", 24, 2 * ORDERS)
HERD = FEATURES.add("herd by rounds left", FARTHEST + 1, 2 * ORDERS)
SIZE = FEATURES.add("herd", ORDERS)
INVADERS = FEATURES.add("invaders", ORDERS)
ROOM = FEATURES.add("free slots", 5, 2)
EFFECT = FEATURES.add("effect by rounds", 8, EFFECTS)
SUPPLY = FEATURES.add("effect", 2, EFFECTS)
PROMISE = FEATURES.add("effect with a condition", 3, EFFECTS)
GAP = FEATURES.add("gap to a condition", 12, ALWAYS)
HELD = FEATURES.add("effect in the hand", 2, EFFECTS)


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


def _group(card: Card, effect: Effect, order: int) -> int:
    strikes = effect.kind == CULL or effect.kind == CULL_PERCENT or effect.kind == INVADER
    return (effect.kind * ORDERS + order) * 3 + (card.when if strikes else int(effect.amount < 0))


def _strength(effect: Effect) -> float:
    usual = 30 if effect.kind == CULL_PERCENT else 6 if effect.kind == POINTS else 2
    return min(abs(effect.amount) / usual, 6.0)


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
            group, strength = _group(card, effect, order), _strength(effect)
            if certain and effect.kind != POINTS:
                see(eye, EFFECT, certain - 1, group, strength)
                see(eye, SUPPLY, stage, group, strength * certain / 4)
            if rounds > certain and not (effect.kind == POINTS and card.subject == OF_ROUND):
                see(eye, PROMISE, int(gap > 0) + int(gap > 2), group, strength * (rounds - certain) / 4)
    return sure


@outlined
def see_held(eye: Eye, view: View, card: Card, seat: int, coming: int) -> None:
    rounds = min(card.rounds, view.rules.rounds - view.turn, FARTHEST)
    for effect in card.effects[: card.effect_count * (card.reach[seat] >> seat & 1) * (rounds > 0)]:
        for order in bits(effect.orders):
            strength = _strength(effect) * (1 + rounds) / 5
            see(eye, HELD, int(card.subject != ALWAYS), _group(card, effect, order), strength)


def see_in_force(
    eye: Eye, view: View, board: Board, coming: int, life: Life, score: int, owners: int, kinds: int
) -> int:
    """The events, and the active cards of some `owners`, that are of these `kinds`."""
    rules, sure = view.rules, 0
    for held in view.events[: view.event_count]:
        card, rounds = rules.events[held.row], rounds_from(view, coming, held.last_round)
        if rounds > 0 and card.reach[0] >> board.seat & kinds >> (card.subject != ALWAYS) & 1:
            sure += see_card(eye, view, board, card, rounds, coming, life, score)
    for owner in bits(owners):
        for held in view.boards[owner].active[: view.boards[owner].active_count]:
            card, rounds = rules.abilities[held.row], rounds_from(view, coming, held.last_round)
            if rounds > 0 and card.reach[owner] >> board.seat & kinds >> (card.subject != ALWAYS) & 1:
                sure += see_card(eye, view, board, card, rounds, coming, life, score)
    return sure


def takes_a_slot(card: Card, seat: int) -> bool:
    """One that does nothing is as good as an empty slot."""
    return card.effect_count > 0 and card.reach[seat] != 0
