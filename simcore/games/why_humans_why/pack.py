"""A rule set as the record that the machine plays by."""

import hashlib
import unicodedata
from collections import Counter
from collections.abc import Sequence

from simcore.engine.groups import join
from simcore.engine.primitives import copy_record
from simcore.errors import InputError
from simcore.games.contract import RuleSet
from simcore.games.why_humans_why.cards import Ability, EffectCard, Event
from simcore.games.why_humans_why.pack_cards import CardPacker
from simcore.games.why_humans_why.settings import BoardSettings
from simcore.games.why_humans_why.state import Numbers, Rules
from simcore.games.why_humans_why.terms import (
    BLANK,
    BOARD_NAMES,
    DECK_NAMES,
    MOST_ACTIVE,
    MOST_CARDS,
    MOST_PLAYERS,
    MOST_ROWS,
    ORDER_NAMES,
    PRODUCER,
)


def pack(rule_set: RuleSet, players: int) -> Rules:
    if not 1 <= players <= MOST_PLAYERS:
        raise InputError(f"Why Humans Why? is for 1 to {MOST_PLAYERS} players, not {players}.")
    settings, abilities, events = rule_set.settings, rule_set.cards("abilities"), rule_set.cards("events")
    boards = [settings.of_board(name) for name in BOARD_NAMES]
    _check_room(rule_set, boards[:players])

    rules = Rules()
    rules.rounds, rules.early_rounds = settings.rounds, settings.early_rounds
    rules.ability_count, rules.event_count = len(abilities), len(events)
    for numbers, board in zip(rules.boards, boards, strict=True):
        _pack_numbers(numbers, board)
    packer = CardPacker(rules, players)
    packer.pack(rules.abilities[BLANK], Ability(name="blank", cost=0), 0)
    _pack_abilities(rules, abilities, packer)
    _pack_events(rules, events, packer)
    return rules


def _pack_abilities(rules: Rules, abilities: Sequence[Ability], packer: CardPacker) -> None:
    row_of, labels, size = rules.row_of, rules.card_labels, 0
    for row, ability in enumerate(abilities):
        packer.pack(rules.abilities[row], ability, _label(ability.name, 0))
        first_round = ability.first_round or 1
        rules.releases[first_round] |= first_round > 1 and ability.copies > 0
        for copy in range(ability.copies):
            row_of[size], labels[size] = row, _label(ability.name, copy)
            for deck in (rules.whole_deck, rules.first_deck)[: 1 + (first_round == 1)]:
                join(deck, size)
            size += 1
    rules.deck_size = size


def _pack_events(rules: Rules, events: Sequence[Event], packer: CardPacker) -> None:
    size = len(events)
    for row, event in enumerate(events):
        packer.pack(rules.events[row], event, _label(event.name, 0))
        for copy in range(event.copies):
            number, size = size if copy else row, size + bool(copy)
            copy_record(rules.events[number], rules.events[row])  # so that `view.undrawn` reads as rows do
            rules.event_labels[number], rules.event_row_of[number] = _label(event.name, copy), row
            join(rules.event_decks[DECK_NAMES.index(event.deck)], number)
    late = {event.first_round for event in events if event.copies and event.first_round} - {1}
    for turn in range(rules.rounds + 1):
        rules.event_shuffles[turn] = sum(first_round <= turn for first_round in late)


def _plain(name: str) -> str:
    """One spelling for names that differ only in letter case, spacing or the form of an accent."""
    return " ".join(unicodedata.normalize("NFC", name.casefold()).split()).title()


def _label(name: str, copy: int) -> int:
    return int.from_bytes(hashlib.blake2b(f"{copy} {_plain(name)}".encode(), digest_size=7).digest())


def _check_room(rule_set: RuleSet, boards: Sequence[BoardSettings]) -> None:
    abilities = rule_set.cards("abilities")
    table = rule_set.tables["abilities"].path or "The abilities table"
    for key in ("abilities", "events"):
        for name, rows in Counter(_plain(card.name) for card in rule_set.cards(key)).items():
            if rows > 1:
                raise InputError(f"The {key} table has {rows} cards named '{name}'. Give each its own name.")
    cards = sum(ability.copies for ability in abilities)
    if cards > MOST_CARDS:
        raise InputError(f"{table} has {cards:,} cards, and the limit is {MOST_CARDS:,}. Lower some copies.")
    if (count := sum(max(event.copies, 1) for event in rule_set.cards("events"))) > MOST_ROWS:
        table = rule_set.tables["events"].path or "The events table"
        raise InputError(f"{table} has {count:,} cards, and the limit is {MOST_ROWS}. Lower some copies.")
    slots = sum(ability.copies * _slots_added(ability) for ability in abilities)
    slots += sum(event.copies * _slots_added(event) for event in rule_set.cards("events"))
    for name, board in zip(BOARD_NAMES, boards, strict=False):
        active = min(board.cards.active + slots, board.cards.dealt * rule_set.settings.rounds, cards)
        if active > MOST_ACTIVE:
            raise InputError(
                f"The {name} board could have {active} active cards, and the limit is {MOST_ACTIVE}. "
                "Lower cards.active, or the amounts or copies of the cards with a 'slots' effect."
            )
        for order in ORDER_NAMES:
            if getattr(board.start, order) > board.ceiling:
                raise InputError(
                    f"start.{order} is above the ceiling of {board.ceiling:,} on the {name} board. "
                    "Lower it, or raise the ceiling."
                )


def _slots_added(card: EffectCard) -> int:
    amounts = [entry.amount for entry in card.effects if entry.effect == "slots"]
    return sum(max(0, amount) for amount in amounts if isinstance(amount, int))


def _pack_numbers(numbers: Numbers, board: BoardSettings) -> None:
    numbers.income[PRODUCER] = board.income
    for order, name in enumerate(ORDER_NAMES):
        numbers.points[order] = getattr(board.points, name)
        numbers.start[order] = getattr(board.start, name)
    for prices, printed in ((numbers.rations, board.rations), (numbers.breeding, board.breeding)):
        for key, price in printed:
            setattr(prices, key, price)
    numbers.start_score, numbers.lowest_score = board.start.score, board.lowest_score
    numbers.ceiling = board.ceiling
    numbers.invader_least_meal, numbers.invader_feeds = board.invaders.least_meal, board.invaders.feeds
    numbers.dealt, numbers.free_picks = board.cards.dealt, board.cards.free
    numbers.active_limit, numbers.hand_limit = board.cards.active, board.cards.hand
    numbers.second_in_first_step = board.cards.second_in_first_step
