"""Why Humans Why?'s part in the conformance suite: generated rule sets, and what must always hold."""

import csv

from simcore.engine.primitives import bits
from simcore.games.why_humans_why.breeding import OUT_OF_REACH, exchange_terms
from simcore.games.why_humans_why.effects import EFFECT_KINDS, EFFECTS
from simcore.games.why_humans_why.prices import can_breed
from simcore.games.why_humans_why.terms import (
    BOARD_NAMES,
    BREED_FIRST,
    BREEDING,
    DECK_NAMES,
    MOMENT_NAMES,
    NO_CARD,
    ORDER_NAMES,
    SUBJECT_NAMES,
)
from simcore.inputs.rules import load_rules

PRICES = ("first_per_producer", "second_in_producers", "second_in_first", "third_in_first")
NUMBERS = {
    "income": (0, 12),
    **{f"points.{order}": (-1, 6) for order in ORDER_NAMES},
    **{f"{group}.{price}": (1, 5) for group in ("rations", "breeding") for price in PRICES},
    **{f"start.{thing}": (0, 12) for thing in (*ORDER_NAMES, "score")},
    **{f"cards.{limit}": (0, 4) for limit in ("dealt", "free", "active", "hand")},
    "invaders.least_meal": (1, 3),
    "invaders.feeds": (1, 3),
    "ceiling": (12, 60),
    "lowest_score": (-5, 0),
    "cards.second_in_first_step": (0, 3),
}


def random_card(rng, name):
    card = {"name": name}
    for suffix in ("", "_2", "_3")[: rng.choice((0, 1, 1, 1, 1, 2, 2, 3))]:
        kind = rng.choice(list(EFFECTS.values()))
        reach = 100 if kind.name == "cull_percent" else rng.choice((2, 2, 2, 4, 4, 9, 9, 3000))
        card[f"effect{suffix}"] = kind.name
        card[f"order{suffix}"] = rng.choice(["", *(ORDER_NAMES[order] for order in kind.orders)])
        card[f"amount{suffix}"] = rng.randint(max(kind.least, -reach), reach) if kind.has_amount else ""
    condition = (
        f"{rng.choice(SUBJECT_NAMES)}{rng.choice(('>=', '<=', '>', '<', '=', '!='))}{rng.randint(0, 5)}"
    )
    optional = {
        "when": rng.choice(MOMENT_NAMES),
        "rounds": rng.randint(1, 4),
        "board": rng.choice(BOARD_NAMES),
        "if": condition,
    }
    return card | {column: cell for column, cell in optional.items() if rng.random() < 0.25}


def write_table(path, cards):
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, sorted({"effect"}.union(*cards)))
        writer.writeheader()
        writer.writerows(cards)
    return str(path)


def generate(rng, folder):
    abilities = [
        random_card(rng, f"Ability {row}")
        | {
            "cost": rng.randint(0, 6),
            "copies": rng.randint(0, 5),
            "target": rng.choice(("", "", "others", "all")),
        }
        for row in range(rng.choice((1, 3, 12, 40, 90)))
    ]
    events = [
        random_card(rng, f"Event {row}") | {"deck": rng.choice(DECK_NAMES)}
        for row in range(rng.choice((1, 4, 12, 70)))
    ]
    changes = {
        "abilities": write_table(folder / "abilities.csv", abilities) if rng.random() < 0.95 else "none",
        "events": write_table(folder / "events.csv", events) if rng.random() < 0.9 else "none",
        "rounds": rng.choice((1, 2, 5, 7, 7, 10)),
        "early_rounds": rng.randint(0, 6),
    }
    for key, (least, most) in NUMBERS.items():
        for prefix, chance in (("", 0.2), (f"boards.{rng.choice(BOARD_NAMES)}.", 0.1)):
            if rng.random() < chance:
                changes[prefix + key] = rng.randint(least, most)
    return load_rules("why-humans-why", None, changes), rng.randint(1, 3)


def invariants(state):
    view = state.view
    rules, boards = view.rules, list(view.boards[: view.players])
    deck = list(state.deck[: view.deck_count])
    assert sorted(deck) == list(view.undealt)
    cards, in_force = deck + list(view.discards), []
    for board in boards:
        active = list(board.active[: board.active_count])
        on_table = [*board.offer[: board.offer_count], *board.hand[: board.hand_count], *active]
        assert all(held.copy == NO_CARD or rules.row_of[held.copy] == held.row for held in on_table)
        cards += [held.copy for held in on_table if held.copy != NO_CARD]
        in_force += [(held, rules.abilities[held.row]) for held in active]
        assert all(
            0 <= count <= board.numbers.ceiling for count in (*board.life.species, *board.life.invaders)
        )
        for kind, terms in enumerate(board.exchanges, BREED_FIRST):
            payer, price, bred, batch = exchange_terms(board, kind)
            price = price if can_breed(board, bred) else OUT_OF_REACH
            assert (terms.payer, terms.price, terms.bred, terms.batch) == (payer, price, bred, batch)
        assert board.score >= board.numbers.lowest_score
        if view.step >= BREEDING:
            assert board.offer_count == 0 and board.hand_count <= board.numbers.hand_limit
    assert sorted(cards) == list(range(rules.deck_size)), "cards are conserved"

    in_force += [(held, rules.events[held.row]) for held in view.events[: view.event_count]]
    assert all(held.last_round >= view.turn for held, _ in in_force)
    totals = [[[0] * len(ORDER_NAMES) for _ in range(EFFECT_KINDS)] for _ in boards]
    for held, card in in_force:
        for effect in card.effects[: card.effect_count]:
            for seat in bits(held.reach):
                for order in bits(effect.orders):
                    totals[seat][effect.kind][order] += effect.amount
    assert totals == [[list(row) for row in board.totals] for board in boards], "totals match the cards"
