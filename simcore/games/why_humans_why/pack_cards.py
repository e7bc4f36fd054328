"""A row of a table as the card that the machine plays."""

from simcore.games.formulas.packing import FormulaPacker
from simcore.games.formulas.reading import read_formula
from simcore.games.why_humans_why.cards import Ability, Event
from simcore.games.why_humans_why.effects import EFFECT_NAMES, WHOLE_BOARD
from simcore.games.why_humans_why.moments import WHENS
from simcore.games.why_humans_why.names import NAMES
from simcore.games.why_humans_why.provisions import Provision, plain_condition, provisions_of
from simcore.games.why_humans_why.state import Card, Clause, Rules
from simcore.games.why_humans_why.terms import (
    ALWAYS,
    BOARD_NAMES,
    FOREVER,
    MARKS,
    MOMENT_NAMES,
    RANK_NAMES,
    SUBJECT_NAMES,
    USE_NAMES,
)

_UNBOUNDED = 1 << 62


def _mask(members: tuple[int, ...] | list[int]) -> int:
    return sum(1 << member for member in members)


class CardPacker:
    def __init__(self, rules: Rules, players: int) -> None:
        self._rules, self._players = rules, players
        self._formulas, self._marks = FormulaPacker(rules.steps, NAMES), set[int]()

    def pack(self, packed: Card, card: Ability | Event, label: int) -> None:
        packed.cost = card.cost if isinstance(card, Ability) else 0
        packed.rounds = card.rounds or (1 if card.is_event else FOREVER)
        packed.first_round = card.first_round or 1
        usual = "start" if card.is_event else "before_feeding"
        packed.when = MOMENT_NAMES.index(card.when if card.when in MOMENT_NAMES else usual)
        for owner in range(self._players):
            reach = self._reach("all" if card.is_event else card.target or "self", card.board, owner)
            packed.reach[owner] = packed.touches[owner] = reach
        _pack_condition(packed, card.condition)
        provisions = provisions_of(card)
        for each in (each for each in provisions if each.plain):
            _pack_effect(packed, each)
        if clauses := [each for each in provisions if not each.plain]:
            self._pack_clauses(packed, clauses, card.is_event)
            free = (mark % MARKS for mark in range(label, label + MARKS) if mark % MARKS not in self._marks)
            packed.mark = next(free, label % MARKS)
            self._marks.add(packed.mark)

    def _reach(self, target: str, board: str | None, owner: int) -> int:
        everyone, own = (1 << self._players) - 1, 1 << owner
        left, right = (1 << (owner + way) % self._players for way in (1, -1))
        seats = {"self": own, "others": ~own, "rival": ~own, "left": left & ~own, "right": right & ~own}
        return everyone & seats.get(target, everyone) & (1 << BOARD_NAMES.index(board) if board else everyone)

    def _pack_clauses(self, packed: Card, provisions: list[Provision], is_event: bool) -> None:
        rules = self._rules
        packed.first_clause, packed.clause_count = rules.clause_count, len(provisions)
        rules.clause_count += len(provisions)
        for place, each in enumerate(provisions):
            clause = rules.clauses[packed.first_clause + place]
            self._pack_clause(clause, each)
            for owner in range(self._players):
                reach = self._reach(each.target, each.board, owner)
                reach &= 1 << owner if is_event else ~(1 << owner) if each.kind.name == "steal" else reach
                clause.reach[owner] = reach
                packed.touches[owner] |= reach | (each.kind.name == "steal") << owner
            packed.due |= clause.moments
            if clause.stands:
                for moment in each.kind.worked_out:
                    rules.kinds_at[moment] |= 1 << clause.kind
                continue
            packed.moments |= clause.moments
            packed.once |= (each.use == "once") << place
            rules.draws |= each.kind.name == "draw"
            if each.use != "always" or clause.chosen:
                packed.asks |= clause.moments
                clause.excludes = _mask(
                    [at for at, other in enumerate(provisions) if _choice(other) == _choice(each)]
                )
                clause.group = 1 << place if each.use == "either" else clause.excludes

    def _pack_clause(self, clause: Clause, each: Provision) -> None:
        clause.kind, clause.use = EFFECT_NAMES.index(each.kind.name), USE_NAMES.index(each.use)
        clause.orders, clause.least, clause.most = (
            _mask(each.orders or (WHOLE_BOARD,)),
            each.kind.least,
            each.kind.most,
        )
        clause.stands, clause.tests_early = not each.moments, each.tests_early
        clause.moments = _mask(each.moments or each.kind.worked_out)
        clause.watched = _mask(WHENS[each.when].watched) if each.when else 0
        clause.rank = RANK_NAMES.index(each.target) if each.target in RANK_NAMES else 0
        clause.chosen, clause.label = each.target == "rival", each.place + 1
        self._formulas.pack(clause.amount, each.amount)
        self._formulas.pack(clause.condition, each.condition or 1)
        cells = (each.amount, each.condition)
        clause.rolls = any(isinstance(cell, str) and read_formula(cell, NAMES).rolls for cell in cells)
        clause.shares_condition = each.shares_condition


def _choice(each: Provision) -> tuple[object, ...]:
    """Effects for which this is the same belong to one choice."""
    return each.use, each.when, each.use == "always" and each.target == "rival"


def _pack_effect(packed: Card, each: Provision) -> None:
    effect = packed.effects[packed.effect_count]
    packed.effect_count += 1
    packed.strikes |= each.kind.strikes
    packed.breeds |= each.kind.breeds
    effect.kind, effect.amount = EFFECT_NAMES.index(each.kind.name), int(each.amount)
    for order in each.orders or (WHOLE_BOARD,):
        effect.orders |= 1 << order
        effect.by_order[order] = effect.amount


def _pack_condition(packed: Card, text: str | None) -> None:
    packed.subject = ALWAYS
    if condition := plain_condition(text):
        subject, sign, number = condition
        packed.subject = SUBJECT_NAMES.index(subject)
        packed.least = {"<": -_UNBOUNDED, "<=": -_UNBOUNDED, ">": number + 1}.get(sign, number)
        packed.most = {">": _UNBOUNDED, ">=": _UNBOUNDED, "<": number - 1}.get(sign, number)
        packed.outside = sign == "!="
