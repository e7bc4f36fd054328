"""The rules once more, as plainly as they can be put: one animal at a time, and nothing kept in totals."""

import operator
import re
from dataclasses import dataclass, field

from simcore.games.why_humans_why.provisions import provisions_of
from tests.why_humans_why.reference_clauses import Clauses, Held

ORDERS = ("producer", "first", "second", "third")
ANIMALS, BOARDS = ORDERS[1:], ("marine", "andean", "amazon")
IF_EMPTY = {"income": ORDERS[:1], "invader": ORDERS[2:], "repel": ORDERS[2:]}
IF_EMPTY |= dict.fromkeys(("cull", "cull_percent", "shield"), ORDERS)
SIGNS = {">=": "ge", "<=": "le", ">": "gt", "<": "lt", "=": "eq", "!=": "ne"}


@dataclass(eq=False)
class Player:
    name: str
    numbers: object
    score: int
    counts: dict
    invaders: dict = field(default_factory=lambda: {"second": 0, "third": 0})
    hand: list = field(default_factory=list)
    active: list = field(default_factory=list)  # of Held


class Reference(Clauses):
    """`choose(seat, legal)` gives an action in words. The rest say what the decks gave."""

    def __init__(self, settings, players, events, offers, draws, choose):
        self.players, self.events, self.choose, self.draws = [], [], choose, draws
        self.rounds = settings.rounds
        for name in BOARDS[:players]:
            numbers = settings.of_board(name)
            counts = {order: getattr(numbers.start, order) for order in ORDERS}
            self.players.append(Player(name, numbers, numbers.start.score, counts))
        for self.round in range(1, settings.rounds + 1):
            self.opening = {
                each: {**each.counts, "score": each.score, "round": self.round} for each in self.players
            }
            self.open_round()
            self.events += [Held(card, self.round) for card in events[self.round]]
            self.moment("event")
            for player in self.players:
                self.strike(player, "start")
            self.moment("start", "invades", "deal")
            for seat, player in enumerate(self.players):
                self.buy(player, offers[self.round, seat])
                self.arrange(player)
            for moments, step in (
                (("income",), self.earn),
                (("before_breeding", "breeding"), self.breed),
                (("bred", "before_feeding", "meal"), self.feed),
                (("rescue", "starves", "after_feeding", "invades_later", "scoring"), self.score),
            ):
                self.moment(*moments)
                for player in self.players:
                    step(player)
            self.moment(*["end"] * (self.round == settings.rounds))
            self.events = [held for held in self.events if self.lasts(held.card.rounds or 1, held.since)]
            for player in self.players:
                player.active = [held for held in player.active if self.lasts(held.card.rounds, held.since)]

    def lasts(self, rounds, since):
        return rounds is None or self.round - since + 1 < rounds

    def ask(self, player, legal):
        legal = list(dict.fromkeys(legal))
        return legal[0] if len(legal) == 1 else self.choose(self.players.index(player), legal)

    def effects(self, player):
        """The plain ones."""
        cards = [(held.card, "start") for held in self.events if player not in held.ignored]
        for owner in self.players:
            targets = ("all", "others") if owner is not player else ("all", "self", None)
            cards += [(held.card, "before_feeding") for held in owner.active if held.card.target in targets]
        return [effect for card, when in cards for effect in self.plain_effects(player, card, when)]

    def plain_effects(self, player, card, when):
        plain = [card.effects[each.place] for each in provisions_of(card) if each.plain]
        if plain and card.condition:
            subject, sign, number = re.fullmatch(r"(\w+)(\W+)(\d+)", card.condition).groups()
            if not getattr(operator, SIGNS[sign])(self.opening[player][subject], int(number)):
                return
        for entry in plain if card.board in (None, player.name) else ():
            orders = (entry.order,) if entry.order else IF_EMPTY.get(entry.effect, ANIMALS)
            yield (
                entry.effect,
                orders,
                1 if entry.effect == "no_breeding" else entry.amount,
                card.when or when,
            )

    def total(self, player, effect, order=None):
        found = [*self.effects(player), *self.extras[player]]
        amounts = [amount for kind, orders, amount, _ in found if kind == effect and order in (None, *orders)]
        return min(amounts, default=0) if effect == "diet" else sum(amounts)

    def add(self, player, counts, order, amount):
        added = min(amount, player.numbers.ceiling - counts[order])
        counts[order] += added
        return added

    def strike(self, player, now):
        for effect, orders, amount, when in self.effects(player):
            for order in orders if when == now else ():
                self.hit(player, effect, order, amount)

    def hit(self, player, effect, order, amount, noticed=True):
        if effect == "invader":
            self.lately[player]["invades", order] += noticed * self.add(
                player, player.invaders, order, amount
            )
        elif effect in ("cull", "cull_percent"):
            player.counts[order] -= self.culled(player, effect, order, amount)

    def culled(self, player, effect, order, amount):
        units = amount if effect == "cull" else player.counts[order] * min(amount, 100) // 100
        return min(player.counts[order], max(0, units - self.total(player, "shield", order)))

    def buy(self, player, offer):
        def take(verb, cards, *others):
            action = self.ask(player, [*(f"{verb} {card.name}" for card in cards), *others])
            for card in cards:
                if action == f"{verb} {card.name}":
                    offer.remove(card)
                    player.hand.append(card)
                    return card

        def price(card):
            return max(0, card.cost + self.total(player, "card_cost"))

        for _ in range(min(player.numbers.cards.free, len(offer)) if self.round == 1 else 0):
            take("take", offer)
        while card := take("buy", [card for card in offer if price(card) <= player.score], "done"):
            player.score -= price(card)

    def arrange(self, player):
        while True:
            spare = max(0, player.numbers.cards.active + self.total(player, "slots")) - len(player.active)
            hand_is_over = len(player.hand) > player.numbers.cards.hand
            legal = [f"activate {card.name}" for card in player.hand if spare > 0]
            if spare < 0 or (spare == 0 and player.hand):
                legal += [f"discard_active {card.name}" for card in (held.card for held in player.active)]
            legal += [f"discard_hand {card.name}" for card in player.hand if hand_is_over]
            legal += ["done"] if spare >= 0 and not hand_is_over else []
            verb, _, name = self.ask(player, legal).partition(" ")
            if verb == "done":
                return
            if verb == "discard_active":
                self.give_up(player, next(held for held in player.active if held.card.name == name))
                continue
            card = next(card for card in player.hand if card.name == name)
            player.hand.remove(card)
            if verb == "activate":
                player.active.append(Held(card, self.round))
                self.moment("played", only=player.active[-1])

    def earn(self, player):
        for order in ORDERS:
            basic = player.numbers.income if order == "producer" else 0
            self.add(player, player.counts, order, max(0, basic + self.total(player, "income", order)))

    def prices(self, player, printed, effect):
        first, second, third = (self.total(player, effect, order) for order in ANIMALS)
        step = player.numbers.cards.second_in_first_step
        prices = (printed.first_per_producer - first, printed.second_in_producers + second)
        prices += (printed.second_in_first + step * second, printed.third_in_first + third)
        return [max(1, price) for price in prices]

    def breed(self, player):
        batch, in_producers, in_first, third = self.prices(player, player.numbers.breeding, "breeding")
        exchanges = {
            "breed_first": ("producer", 1, "first", batch),
            "breed_second": ("producer", in_producers, "second", 1),
            "breed_second_from_first": ("first", in_first, "second", 1),
            "breed_third": ("first", third, "third", 1),
        }
        while True:
            legal = [
                name
                for name, (payer, price, bred, _) in exchanges.items()
                if player.counts[payer] >= price and not self.total(player, "no_breeding", bred)
            ]
            if (action := self.ask(player, [*legal, "done"])) == "done":
                return
            payer, price, bred, made = exchanges[action]
            player.counts[payer] -= price
            self.add(player, player.counts, bred, made)
            self.lately[player]["bred", bred] += made

    def how_many(self, player, verb, most):
        return int(self.ask(player, [f"{verb} {count}" for count in range(most + 1)]).split()[1])

    def unfed(self, player, order):
        """After free meals, and the invaders that the order eats."""
        unfed = max(0, player.counts[order] - self.total(player, "free_meals", order))
        if order != "first" and player.counts[order] > player.invaders[order]:
            pair = player.numbers.invaders.feeds
            eaten = self.how_many(player, "eat_invaders", min(player.invaders[order], unfed // pair))
            player.invaders[order] -= eaten
            unfed -= pair * eaten
        return unfed

    def eat(self, player, order, animals, food, ration):
        fed = 0
        for _ in range(animals):
            if player.counts[food] >= ration:
                player.counts[food] -= ration
                fed += 1
            else:
                player.counts[order] -= 1
                self.lately[player]["starves", order] += 1
        return fed

    def feed(self, player):
        counts, printed = player.counts, player.numbers.rations
        self.strike(player, "before_feeding")
        for order in ("third", "second"):
            player.invaders[order] = max(0, player.invaders[order] - self.total(player, "repel", order))
            for _ in range(player.invaders[order]):
                food = "producer" if order == "second" and counts["producer"] else "first"
                ration = getattr(printed, f"{order}_in_{'producers' if food == 'producer' else 'first'}")
                meal = min(ration, counts[food])
                counts[food] -= meal
                player.invaders[order] -= meal < min(ration, player.numbers.invaders.least_meal)
        per_producer, in_producers, in_first, third = self.prices(player, printed, "ration")
        unfed, diet = self.unfed(player, "third"), self.total(player, "diet")
        most = min(unfed, counts["producer"] // diet) if diet else 0
        grazers = self.ask(player, ["done", *(f"graze {count + 1}" for count in range(most))]).partition(" ")[
            2
        ]
        unfed -= self.eat(player, "third", int(grazers or 0), "producer", diet)
        self.eat(player, "third", unfed, "first", third)
        unfed = self.unfed(player, "second")
        hunters = self.how_many(player, "hunt", min(unfed, counts["first"] // in_first))
        fed = self.eat(player, "second", hunters, "first", in_first)
        fed += self.eat(player, "second", unfed - hunters, "producer", in_producers)
        self.add(player, counts, "producer", fed * max(0, in_producers + self.total(player, "refund")))
        bites = 0
        for _ in range(self.unfed(player, "first")):
            if not bites and counts["producer"]:
                counts["producer"] -= 1
                bites = per_producer
            counts["first"] -= not bites
            self.lately[player]["starves", "first"] += not bites
            bites = max(0, bites - 1)
        self.strike(player, "after_feeding")

    def score(self, player):
        points = self.total(player, "points")
        for order, count in player.counts.items():
            points += count * (getattr(player.numbers.points, order) + self.total(player, "score", order))
        player.score = max(player.numbers.lowest_score, player.score + points)
