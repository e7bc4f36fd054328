"""The log as the columns of a record. docs/records.md says what each kind means."""

from typing import Any

from simcore.games.contract import RuleSet
from simcore.games.logs import YES_OR_NO, Cell, Line, Log
from simcore.games.why_humans_why import log
from simcore.games.why_humans_why.terms import MOST_PLAYERS, NO_SEAT, ORDER_NAMES

HERDS = ("producers", "first_order", "second_order", "third_order")


def read_log(rules: RuleSet) -> Log:
    abilities, events = ([card.name for card in rules.cards(table)] for table in ("abilities", "events"))
    decks = {NO_SEAT: events} | dict.fromkeys(range(MOST_PLAYERS), abilities)
    sources = {
        log.source_of(owner, row): name for owner, names in decks.items() for row, name in enumerate(names)
    }
    owners = {source: owner for source in sources if (owner := log.source_owner(source)) != NO_SEAT}
    ability, event, source = Cell("card", abilities), Cell("card", events), Cell("card", sources)
    order, other = Cell("order", ORDER_NAMES), Cell("other_order", ORDER_NAMES)
    counted, between = (order, "", "amount"), (order, other, "amount")
    by_card = [source, Cell("other_seat", owners)]
    moves = (log.OFFERED, log.TAKEN, log.PASSED, log.ACTIVATED, log.DISCARDED_ACTIVE, log.DISCARDED_HAND)
    plain = (log.STARTED, log.INCOME, log.REFUNDED, log.STARVED, log.REPELLED, log.INVADERS_STARVED)
    caused = (log.CULLED, log.INVADED, log.SHIELDED, log.GAINED, log.GAVE_UP, log.RESCUED)
    numbers: dict[int, tuple[Any, ...]] = {
        log.EVENT: (event, "", Cell("acts", YES_OR_NO)),
        **dict.fromkeys((log.EVENT_ENDED, log.IGNORED), (event,)),
        **dict.fromkeys((*moves, log.EXPIRED, log.DREW, log.RECOVERED), (ability,)),
        log.BOUGHT: (ability, "", "amount"),
        **dict.fromkeys((*plain, log.INVADERS_EATEN, log.FED_FREE, log.SURVIVED), counted),
        **dict.fromkeys((log.BRED, log.SPENT, log.EATEN, log.RAIDED, log.FED), between),
        **dict.fromkeys(caused, (order, by_card, "amount")),
        **dict.fromkeys((log.SHUFFLED, log.RELEASED, log.CARD_POINTS, log.SCORED), ("", "", "amount")),
        log.SCORE_CHANGED: ("", by_card, "amount"),
        log.USED: (source, Cell("other_seat", range(MOST_PLAYERS))),
    }
    herds = [Cell(name, when=("subject", number)) for number, name in enumerate(HERDS)]
    return Log(
        {kind: Line(log.KIND_NAMES[kind], *cells) for kind, cells in numbers.items()},
        {log.SCORED: Line("scored", amount="score"), log.SURVIVED: Line("survived", target=herds)},
    )
