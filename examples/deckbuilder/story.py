"""The game in words: its actions, its log as the columns of a record, and its replay."""

from collections import Counter
from itertools import groupby

from rules import BUY, COUNT, DONE, DRAW, PLAY, SHUFFLE, View

from simcore.kit import kind_of, subject_of
from simcore.kit.game import NO_SEAT, SHORT, Cell, Happened, Line, Log, Narrator, RuleSet, joined, some


def describe_action(rule_set: RuleSet, view: View, action: int) -> str:
    if action == DONE:
        return "finish buying" if view.buying else "go on to buying"
    card = rule_set.cards("cards")[subject_of(action)]
    return f"buy {card.name} for {card.cost}" if kind_of(action) == BUY else f"play {card.name}"


def read_log(rule_set: RuleSet) -> Log:
    card = Cell("card", [row.name for row in rule_set.cards("cards")])
    return Log(
        {
            DRAW: Line("drew", card),
            SHUFFLE: Line("shuffled"),
            PLAY: Line("played", card),
            COUNT: Line("counted", target=Cell("buys", SHORT), amount="coins"),
            BUY: Line("bought", card, amount="coins"),
            DONE: Line("finished", amount=Cell("gained", SHORT)),
        }
    )


class Story(Narrator):
    def expect(self, action: int) -> None:
        """The log says it all."""

    def hear(self, happenings: list[Happened]) -> None:
        for kind, (line, *more) in groupby(happenings, key=lambda line: line.kind):
            who, card = self.names[line.seat], self.items[line.subject]
            if kind == PLAY:
                self.tell(line, f"{who} plays {card}.")
            elif kind == SHUFFLE:
                self.tell(line, f"{who} shuffles.")
            elif kind == DRAW:
                drawn = Counter(self.items[each.subject] for each in (line, *more))
                self.tell(line, f"{who} draws {joined(f'{count} {name}' for name, count in drawn.items())}.")
            elif kind == COUNT:
                self.tell(line, f"That makes {some(line.amount, 'coin')} and {some(line.target, 'buy')}.")
            elif kind == BUY:
                self.tell(line, f"{who} buys {card} for {line.amount}.")
            elif kind == DONE and not line.amount:
                self.tell(line, f"{who} buys nothing.")

    def piles(self, seat: int) -> dict[str, dict[int, int]]:
        label, pile = ("Supply", self.view.supply) if seat == NO_SEAT else ("Owns", self.view.owned[seat])
        return {label: dict(enumerate(pile))}

    def tie_break(self, tied: list[int]) -> str:
        return "The fewest turns win a tie." if tied[0] <= self.view.seat < tied[-1] else ""
