"""A rule set as the record that the machine plays by."""

import hashlib
import unicodedata
from collections import Counter
from collections.abc import Sequence

from simcore.engine.groups import join
from simcore.errors import InputError
from simcore.games.contract import RuleSet
from simcore.games.why_humans_why.cards import Ability, EffectCard, Event, read_condition
from simcore.games.why_humans_why.effects import EFFECT_NAMES, EFFECTS, WHOLE_BOARD
from simcore.games.why_humans_why.settings import BoardSettings
from simcore.games.why_humans_why.state import Card, Numbers, Rules
from simcore.games.why_humans_why.terms import (
    ALWAYS,
    BLANK,
    BOARD_NAMES,
    DECK_NAMES,
    FOREVER,
    MOMENT_NAMES,
    MOST_ACTIVE,
    MOST_CARDS,
    MOST_PLAYERS,
    ORDER_NAMES,
    PRODUCER,
    SUBJECT_NAMES,
)

_UNBOUNDED = 1 << 62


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
    _pack_card(rules.abilities[BLANK], Ability(name="blank", cost=0), players)
    row_of, labels, whole_deck, size = rules.row_of, rules.card_labels, rules.whole_deck, 0
    for row, ability in enumerate(abilities):
        _pack_card(rules.abilities[row], ability, players)
        for copy in range(ability.copies):
            row_of[size], labels[size] = row, _label(ability.name, copy)
            join(whole_deck, size)
            size += 1
    rules.deck_size = size
    for row, event in enumerate(events):
        _pack_card(rules.events[row], event, players)
        rules.event_labels[row] = _label(event.name, 0)
        join(rules.event_decks[DECK_NAMES.index(event.deck)], row)
    return rules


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
    slots = sum(ability.copies * _slots_added(ability) for ability in abilities)
    slots += sum(_slots_added(event) for event in rule_set.cards("events"))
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
    return sum(max(0, entry.amount or 0) for entry in card.effects if entry.effect == "slots")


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


def _pack_card(packed: Card, card: Ability | Event, players: int) -> None:
    is_event = isinstance(card, Event)
    packed.cost = card.cost if isinstance(card, Ability) else 0
    packed.rounds = card.rounds or (1 if is_event else FOREVER)
    packed.when = MOMENT_NAMES.index(card.when or ("start" if is_event else "before_feeding"))
    everyone = (1 << players) - 1
    allowed = everyone & (1 << BOARD_NAMES.index(card.board)) if card.board else everyone
    for owner in range(players):
        targets = {"self": 1 << owner, "others": everyone ^ (1 << owner), "all": everyone}
        packed.reach[owner] = allowed & targets["all" if is_event else card.target or "self"]
    _pack_condition(packed, card.condition)
    for entry in card.effects if card.modelled else ():
        kind = EFFECTS[entry.effect or "none"]
        if kind.name != "none":
            effect = packed.effects[packed.effect_count]
            packed.effect_count += 1
            packed.strikes |= kind.strikes
            packed.breeds |= kind.breeds
            effect.kind = EFFECT_NAMES.index(kind.name)
            effect.amount = (entry.amount or 0) if kind.has_amount else 1
            for order in entry.orders or (WHOLE_BOARD,):
                effect.orders |= 1 << order
                effect.by_order[order] = effect.amount


def _pack_condition(packed: Card, text: str | None) -> None:
    packed.subject = ALWAYS
    if text:
        subject, sign, number = read_condition(text)
        packed.subject = SUBJECT_NAMES.index(subject)
        packed.least = {"<": -_UNBOUNDED, "<=": -_UNBOUNDED, ">": number + 1}.get(sign, number)
        packed.most = {">": _UNBOUNDED, ">=": _UNBOUNDED, "<": number - 1}.get(sign, number)
        packed.outside = sign == "!="
