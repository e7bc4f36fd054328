"""The reference's clauses: no bits, no totals, and formulas by Python's own arithmetic. It rolls no dice."""

import operator
from collections import Counter
from dataclasses import dataclass, field

from simcore.games.formulas.reading import read_formula
from simcore.games.why_humans_why.names import NAMES
from simcore.games.why_humans_why.provisions import provisions_of

GOODS = ("producer", "first", "second", "third", "points")
MOMENTS = """event start invades deal played income before_breeding breeding bred before_feeding meal
rescue starves after_feeding invades_later scoring end""".split()  # noqa: SIM905
REACTIONS = {
    "invades": "invades",
    "invades_later": "invades",
    "bred": "bred",
    "rescue": "starves",
    "starves": "starves",
}
SIGNS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": lambda a, b: a // b if b else 0}
SIGNS |= {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "=": operator.eq}
SIGNS |= {"!=": operator.ne, "and": lambda a, b: bool(a and b), "or": lambda a, b: bool(a or b), "min": min}
SIGNS |= {"max": max, "not": operator.not_, "neg": operator.neg, "if": lambda test, a, b: a if test else b}


@dataclass(eq=False)
class Held:
    card: object
    since: int
    ignored: list = field(default_factory=list)
    used: dict = field(default_factory=dict)  # by player and use: the round


def value(term, names):
    if term.kind in SIGNS:
        return int(SIGNS[term.kind](*(value(part, names) for part in term.parts)))
    return names[term.word] if term.word else term.number


def worked(cell, names):
    return value(read_formula(cell, NAMES), names) if isinstance(cell, str) else cell


class Clauses:
    def open_round(self):
        self.extras, self.lately = (
            {each: [] for each in self.players},
            {each: Counter() for each in self.players},
        )
        self.threatened, self.gained, self.owed = Counter(), Counter(), Counter()
        self.ranks = self.opening_ranks = self.ranked()
        self.scenes = {each: self.names(each) for each in self.players}

    def ranked(self):
        measures = {"leader": lambda each: each.score, "last": lambda each: -each.score}
        measures |= {f"most_{order}": lambda each, order=order: each.counts[order] for order in GOODS[:4]}
        return {
            rank: [each for each in self.players if measure(each) == max(map(measure, self.players))]
            for rank, measure in measures.items()
        }

    def names(self, player):
        names = {**player.counts, "score": player.score, "round": self.round, "rounds": self.rounds}
        names |= {
            "animals": sum(player.counts.values()) - player.counts["producer"],
            "hand": len(player.hand),
        }
        names |= {"invaders": sum(player.invaders.values()), "cards": len(player.active)}
        return (
            names
            | {rank: player in self.ranks[rank] for rank in ("leader", "last")}
            | {"threatened": self.threatened[player]}
        )

    def in_force(self):
        """Each card, with whom it acts for."""
        events = [(held, each) for held in self.events for each in self.players if each not in held.ignored]
        return events + [(held, each) for each in self.players for held in each.active]

    def boards(self, held, clause, actor):
        others, seat = [each for each in self.players if each is not actor], self.players.index(actor)
        left, right = ([self.players[(seat + way) % len(self.players)]] * bool(others) for way in (1, -1))
        named = {
            "self": [actor],
            "others": others,
            "rival": others,
            "all": self.players,
            "left": left,
            "right": right,
        }
        boards = (named | (self.ranks if clause.moments else self.opening_ranks))[clause.target]
        allowed = [actor] if held.card.is_event else others if clause.kind.name == "steal" else self.players
        return [each for each in boards if each in allowed and clause.board in (None, each.name)]

    def amounts(self, held, clause, actor, rival=None):
        for board in self.boards(held, clause, actor):
            now, age = self.names(board), {"age": self.round - held.since + 1}
            tested = self.scenes[board] if clause.tests_early else now
            if worked(clause.condition or 1, tested | age) and (
                clause.target != "rival" or rival in (None, board)
            ):
                yield board, min(max(worked(clause.amount, now | age), clause.kind.least), clause.kind.most)

    def stand(self, moment):
        def is_due(kind):
            return MOMENTS.index(moment) in kind.worked_out

        for extras in self.extras.values():
            extras[:] = [each for each in extras if each[3] is None or not is_due(each[3])]
        for held, actor in self.in_force():
            for clause in provisions_of(held.card):
                if not clause.plain and not clause.moments and is_due(clause.kind):
                    for board, amount in self.amounts(held, clause, actor):
                        self.extras[board].append(
                            (clause.kind.name, self.orders(clause), amount, clause.kind)
                        )

    def orders(self, clause):
        return [GOODS[order] for order in clause.orders]

    def size_up_event(self):
        self.struck = []
        for held in (held for held in self.events if held.since == self.round):
            for player in self.players:
                found = [each[:3] for each in self.plain_effects(player, held.card, "")]
                for clause in (each for each in provisions_of(held.card) if not each.plain):
                    found += [
                        (clause.kind.name, self.orders(clause), amount)
                        for _, amount in self.amounts(held, clause, player)
                    ]
                self.struck += [player] * any(
                    effect != "none" or held.card.use == "either" for effect, _, _ in found
                )
                culls = [
                    (kind, order, amount)
                    for kind, orders, amount in found
                    for order in orders
                    if kind.startswith("cull")
                ]
                self.threatened[player] = sum(
                    self.culled(player, *cull) for cull in culls if cull[1] != "producer"
                )

    def times(self, clause, actor, moment):
        if clause.plain or MOMENTS.index(moment) not in clause.moments:
            return 0
        if moment not in REACTIONS:
            return moment != "event" or actor in self.struck
        order = clause.when.rpartition("_")[0]
        count = sum(
            count
            for (what, which), count in self.lately[actor].items()
            if what == REACTIONS[moment] and order in ("", which)
        )
        return count if clause.use == "always" and clause.kind.name != "rescue" else min(count, 1)

    def moment(self, *moments, only=None):
        for moment in moments:
            self.ranks = self.ranked()
            self.stand(moment)
            if moment == "event":
                self.size_up_event()
            for held, actor in self.in_force():
                if only in (None, held):
                    unasked = [
                        each
                        for each in provisions_of(held.card)
                        if each.use == "always" and each.target != "rival"
                    ]
                    self.act(held, unasked, actor, moment)
            self.settle_debts()
            for actor in self.players:
                self.make_choices(actor, moment, only)
            for lately in self.lately.values() if moment == "invades" else ():
                lately["invades", "second"] = lately["invades", "third"] = 0

    def act(self, held, clauses, actor, moment, rival=None):
        deeds = [
            (clause, board, amount * times)
            for clause in clauses
            if (times := self.times(clause, actor, moment))
            for board, amount in self.amounts(held, clause, actor, rival)
        ]
        for clause, board, amount in deeds:
            if amount:
                self.deed(clause, actor, board, amount, moment)

    def has(self, player, goods):
        return max(player.score, 0) if goods == "points" else player.counts[goods]

    def change(self, player, goods, amount):
        if goods == "points":
            player.score = max(player.score + amount, player.numbers.lowest_score)
        else:
            self.add(player, player.counts, goods, max(amount, -player.counts[goods]))

    def deed(self, clause, actor, board, amount, moment):
        kind, orders = clause.kind.name, self.orders(clause)
        if kind in ("recover", "discard"):
            self.owed[board, kind] += amount
        elif kind == "draw":
            for _ in range(amount):
                self.take(board, self.draws(self.players.index(board)) if self.has_room(board) else None)
        elif kind == "rescue":
            for order in reversed(orders):
                saved = min(amount, self.lately[board]["starves", order]) * (
                    clause.when in ("starves", f"{order}_starves")
                )
                self.lately[board]["starves", order] -= saved
                self.change(board, order, saved)
                amount -= saved
        elif kind == "ignore_event":
            if board in self.struck:
                self.struck.remove(board)
                self.events[-1].ignored.append(board)
        elif kind == "points":
            self.change(board, "points", amount)
        elif kind in ("income", "pay", "steal", "cull", "cull_percent", "invader") or moment == "end":
            for order in orders:
                self.hit(board, kind, order, amount, moment not in REACTIONS)
                taken = min(amount, self.has(board, order)) * (kind in ("pay", "steal"))
                self.change(board, order, amount if kind == "income" else -taken)
                self.change(actor, order, taken * (kind == "steal"))
                self.change(board, "points", amount * self.has(board, order) * (kind == "score"))
        else:
            self.extras[board].append((kind, orders, amount, None))

    def has_room(self, player):
        return self.gained[player] < 8 and len(player.hand) < 16

    def take(self, player, card):
        if card:
            self.gained[player] += 1
            player.hand.append(card)

    def give_up(self, player, held):
        player.active.remove(held)
        self.stand("played")

    def settle_debts(self):
        for player in self.players:
            for _ in range(min(self.owed.pop((player, "discard"), 0), len(player.active))):
                chosen = self.ask(
                    player, [*(f"discard_active {held.card.name}" for held in player.active), "done"]
                )
                self.give_up(
                    player,
                    next(
                        held
                        for held in player.active
                        if chosen in ("done", f"discard_active {held.card.name}")
                    ),
                )
            for _ in range(self.owed.pop((player, "recover"), 0)):
                card = self.choose(self.players.index(player), None) if self.has_room(player) else None
                if not card:
                    break
                self.take(player, card)

    def options(self, actor, moment, only, spent):
        """By their words: the card, the clauses that would act, and the rival."""
        found = {}
        for held in (held for held, each in self.in_force() if each is actor and only in (None, held)):
            clauses = [
                each
                for each in provisions_of(held.card)
                if not each.plain and (each.use != "always" or each.target == "rival")
            ]
            for first in clauses:
                group = (
                    [first]
                    if first.use == "either"
                    else [each for each in clauses if (each.use, each.when) == (first.use, first.when)]
                )
                last_used = held.used.get((actor, first.use), 0)
                is_spent = (
                    (held, first.use, first.when) in spent
                    or last_used == self.round
                    or (last_used and first.use == "once")
                )
                if is_spent or first is not group[0] or not self.times(first, actor, moment):
                    continue
                rivals = [
                    each
                    for clause in group
                    if clause.target == "rival"
                    for each in self.boards(held, clause, actor)
                ]
                for rival in sorted(set(rivals), key=self.players.index) or [None]:
                    words = f"use {held.card.name}" + f" #{first.place + 1}" * (
                        first.use == "either" or first.place > 0
                    )
                    if self.can_use(held, group, actor, rival):
                        found.setdefault(
                            words + (f" on {self.players.index(rival)}" if rival else ""),
                            (held, group, rival),
                        )
        return found

    def can_use(self, held, group, actor, rival):
        bill, gains = Counter(), False
        for clause in group:
            for board, amount in self.amounts(held, clause, actor, rival):
                gains |= clause.kind.name != "pay" or len(group) == 1
                if clause.kind.name == "pay":
                    bill[self.orders(clause)[0]] += amount
                elif clause.kind.name == "discard" and board is actor and clause.use != "always":
                    bill["cards"] += amount
        cards = len(actor.active) - (group[0].use == "once" and not held.card.is_event)
        return (
            gains and bill["cards"] <= cards and all(bill[goods] <= self.has(actor, goods) for goods in GOODS)
        )

    def make_choices(self, actor, moment, only):
        spent = set()
        while options := self.options(actor, moment, only, spent):
            chosen = self.ask(actor, [*options, "done"])
            compulsory = [each for each in options.values() if each[1][0].use in ("always", "either")]
            if chosen == "done" and not compulsory:
                return
            held, group, rival = options.get(chosen) or compulsory[0]
            spent.add((held, group[0].use, group[0].when))
            held.used[actor, group[0].use] = self.round * (group[0].use != "always")
            self.act(held, group, actor, moment, rival)
            if group[0].use == "once" and not held.card.is_event:
                self.give_up(actor, held)
            self.settle_debts()
