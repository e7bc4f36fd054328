"""Why Humans Why?'s part in the conformance suite: generated rule sets, and what must always hold."""

import csv
from contextlib import suppress

from simcore.engine.primitives import bits
from simcore.games.why_humans_why.breeding import OUT_OF_REACH, exchange_terms
from simcore.games.why_humans_why.cards import ABILITIES, EVENTS
from simcore.games.why_humans_why.effects import EFFECTS
from simcore.games.why_humans_why.moments import DEALING, WHENS
from simcore.games.why_humans_why.names import NAMES
from simcore.games.why_humans_why.prices import can_breed
from simcore.games.why_humans_why.terms import (
    BOARD_NAMES,
    BREED_FIRST,
    BREEDING,
    DECK_NAMES,
    GOODS_NAMES,
    MOMENT_NAMES,
    NO_CARD,
    ORDER_NAMES,
    SUBJECT_NAMES,
    TARGET_NAMES,
    USE_NAMES,
    USING,
)
from simcore.inputs.columns import RowError, columns_of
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


PLAIN_KINDS = [kind for kind in EFFECTS.values() if kind.can_be_plain or kind.name == "none"]
SIGNS = (">=", "<=", ">", "<", "=", "!=")


def random_formula(rng, dice, depth=2):
    if depth == 0 or rng.random() < 0.3:
        return rng.choice([name.word for name in NAMES] + ["d6", "2d4", "roll"] * 2 * dice)
    left, right = random_formula(rng, dice, depth - 1), rng.choice((random_formula(rng, dice, 0), 1, 2, 3))
    sign = rng.choice((*SIGNS, "+", "-", "*", "/", " and ", " or "))
    return rng.choice((f"({left}{sign}{right})",) * 3 + (f"min({left}, {right})", f"if({left}, {right}, 1)"))


def random_terms(rng, dice, chance):
    terms = {
        "use": rng.choice(USE_NAMES),
        "when": rng.choice(list(WHENS)),
        "target": rng.choice(TARGET_NAMES),
    }
    terms |= {"if": random_formula(rng, dice)}
    return {
        column: cell for column, cell in terms.items() if rng.random() < chance * (1 - (column == "if") / 2)
    }


def random_card(rng, name, spec, cells, clauses=False, dice=False):
    """One that the table accepts."""
    columns = columns_of(spec)
    while True:
        card = {"name": name} | cells | drafted_card(rng, clauses, dice)
        with suppress(RowError):
            columns.card({columns.find(header): cell for header, cell in card.items()})
            return card


def drafted_card(rng, clauses, dice):
    card = {}
    for suffix in ("", "_2", "_3")[: rng.choice((0, 1, 1, 1, 1, 2, 2, 3))]:
        kind = rng.choice([*EFFECTS.values(), *[EFFECTS["pay"]] * 3] if clauses else PLAIN_KINDS)
        reach = 100 if kind.name == "cull_percent" else rng.choice((2, 2, 2, 4, 4, 9, 9, 3000))
        card[f"effect{suffix}"] = kind.name
        card[f"order{suffix}"] = rng.choice(["", *(GOODS_NAMES[order] for order in kind.orders)])
        card[f"amount{suffix}"] = rng.randint(max(kind.least, -reach), reach) if kind.has_amount else ""
        if clauses:
            card |= {
                f"{column}{suffix or '_1'}": cell for column, cell in random_terms(rng, dice, 0.07).items()
            }
            card |= {f"amount{suffix}": random_formula(rng, dice)} if rng.random() < 0.3 else {}
    optional = {
        "when": rng.choice(MOMENT_NAMES),
        "rounds": rng.randint(1, 4),
        "board": rng.choice(BOARD_NAMES),
        "if": f"{rng.choice(SUBJECT_NAMES)}{rng.choice(SIGNS)}{rng.randint(0, 5)}",
    }
    optional |= {"first_round": rng.randint(1, 5)} if clauses else {}
    card |= {column: cell for column, cell in optional.items() if rng.random() < (0.1 if clauses else 0.25)}
    return card | (random_terms(rng, dice, 0.5) if clauses else {})


def write_table(path, cards):
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, sorted({"effect"}.union(*cards)))
        writer.writeheader()
        writer.writerows(cards)
    return str(path)


def generate(rng, folder, clauses=None, dice=True):
    clauses = rng.random() < 0.6 if clauses is None else clauses
    abilities, events = [], []
    for row in range(rng.choice((1, 3, 12, 40, 90))):
        cells = {
            "cost": rng.randint(0, 6),
            "copies": rng.randint(0, 5),
            "target": rng.choice(("", "", "others", "all")),
        }
        abilities.append(random_card(rng, f"Ability {row}", ABILITIES, cells, clauses, dice))
    for row in range(rng.choice((1, 4, 12, 70))):
        cells = {"deck": rng.choice(DECK_NAMES), "copies": rng.choice((1, 1, 0, 3)) if clauses else 1}
        events.append(random_card(rng, f"Event {row}", EVENTS, cells, clauses, dice))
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


def is_withheld(state, copy):
    view = state.view
    first_round = view.rules.abilities[view.rules.row_of[copy]].first_round
    before_the_deal = view.step >= USING and view.moment < DEALING
    return first_round > max(view.turn - before_the_deal, 1)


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
        if view.step >= BREEDING and not rules.clause_count:
            assert board.offer_count == 0 and board.hand_count <= board.numbers.hand_limit
    cards += [copy for copy in range(rules.deck_size) if is_withheld(state, copy)]
    assert sorted(cards) == list(range(rules.deck_size)), "cards are conserved"

    in_force += [(held, rules.events[held.row]) for held in view.events[: view.event_count]]
    assert all(held.last_round >= view.turn for held, _ in in_force)
    totals = [
        [[a + b for a, b in zip(*rows, strict=True)] for rows in zip(standing, passing, strict=True)]
        for standing, passing, _ in zip(view.standing, view.passing, boards, strict=False)
    ]
    for held, card in in_force:
        for effect in card.effects[: card.effect_count]:
            for seat in bits(held.reach):
                for order in bits(effect.orders):
                    totals[seat][effect.kind][order] += effect.amount
    assert totals == [[list(row) for row in board.totals] for board in boards], "totals match the cards"
