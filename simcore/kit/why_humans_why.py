"""What a Why Humans Why? strategy can see and ask.

`view.step` says what is being decided, and so which kinds of action are listed:

    TAKING                    TAKE
    BUYING                    BUY, DONE
    ARRANGING                 ACTIVATE, DISCARD_ACTIVE, DISCARD_HAND, DONE
    BREEDING                  BREED_FIRST, BREED_SECOND, BREED_SECOND_FROM_FIRST, BREED_THIRD, DONE
    THIRD_EATS, SECOND_EATS   EAT_INVADERS, from none to the most
    HUNTING                   HUNT, from none to the most

DONE and the four exchanges are whole actions, so `BREED_SECOND in actions` works, and
`repeat(BREED_SECOND, times)` asks for several at once. For a card's action, `subject_of(action)` is the
card's row, which `ability` and `price` take.

`my_board(view)` has `score`, `life.species[order]`, `life.invaders[order]`, `totals[effect][order]`, and the
rows `offer`, `hand` and `active` with their `_count`s. `income`, `points`, `rations`, `breeding_prices` and
the like give a board's numbers with every card in force counted. Those last two give four each, as in
`rations(board)[SECOND_IN_FIRST]`: FIRST_PER_PRODUCER, SECOND_IN_PRODUCERS, SECOND_IN_FIRST, THIRD_IN_FIRST.
`after_feeding` says what a meal would leave. The `try_` functions work on a copy of `life`, and `foresee`
and `add_effects` on a copy of a board.

To look ahead, `sample` a State from the view, and play it with `legal`, `apply`, `score` and `finish`.
`apply` refuses an illegal action. `apply_unchecked` is quicker, and trusts it to be legal.
"""

from simcore.engine.looking_ahead import guarded
from simcore.games.why_humans_why.breeding import exchange_terms, most_exchanges
from simcore.games.why_humans_why.effects import (
    BREEDING_COST,
    CARD_COST,
    CULL,
    CULL_PERCENT,
    FREE_MEALS,
    INCOME,
    INVADER,
    NO_BREEDING,
    POINTS,
    RATION,
    REFUND,
    REPEL,
    SCORE,
    SHIELD,
    SLOTS,
    WHOLE_BOARD,
)
from simcore.games.why_humans_why.in_force import add_effects, reach_of
from simcore.games.why_humans_why.machine import MACHINE, most_repeats, score
from simcore.games.why_humans_why.machine import apply as apply_unchecked
from simcore.games.why_humans_why.prices import (
    active_limit,
    breeding_prices,
    can_breed,
    free_meals,
    income,
    points,
    rations,
    refund,
)
from simcore.games.why_humans_why.queries import (
    ability,
    after_feeding,
    amount_of,
    count,
    foresee,
    hunters_needed,
    my_board,
    price,
    rounds_left,
    try_exchange,
    try_feeding,
    try_strikes,
)
from simcore.games.why_humans_why.secrecy import sample
from simcore.games.why_humans_why.state import Board, Card, Effect, Held, Life, State, View
from simcore.games.why_humans_why.terms import (
    ACTIVATE,
    AFTER_FEEDING,
    ALWAYS,
    ARRANGING,
    BEFORE_FEEDING,
    BREED_FIRST,
    BREED_SECOND,
    BREED_SECOND_FROM_FIRST,
    BREED_THIRD,
    BREEDING,
    BUY,
    BUYING,
    DISCARD_ACTIVE,
    DISCARD_HAND,
    DONE,
    EAT_INVADERS,
    FIRST,
    FIRST_PER_PRODUCER,
    HUNT,
    HUNTING,
    MOST_ACTIONS,
    MOST_ROWS,
    OF_ROUND,
    OF_SCORE,
    ORDERS,
    PRODUCER,
    SECOND,
    SECOND_EATS,
    SECOND_IN_FIRST,
    SECOND_IN_PRODUCERS,
    START,
    TAKE,
    TAKING,
    THIRD,
    THIRD_EATS,
    THIRD_IN_FIRST,
)

legal, apply, finish = guarded(MACHINE)

__all__ = [
    "ACTIVATE", "AFTER_FEEDING", "ALWAYS", "ARRANGING", "BEFORE_FEEDING", "BREEDING", "BREEDING_COST",
    "BREED_FIRST", "BREED_SECOND", "BREED_SECOND_FROM_FIRST", "BREED_THIRD", "BUY", "BUYING", "CARD_COST",
    "CULL", "CULL_PERCENT", "DISCARD_ACTIVE", "DISCARD_HAND", "DONE", "EAT_INVADERS", "FIRST",
    "FIRST_PER_PRODUCER", "FREE_MEALS", "HUNT", "HUNTING", "INCOME", "INVADER", "MOST_ACTIONS", "MOST_ROWS",
    "NO_BREEDING", "OF_ROUND", "OF_SCORE", "ORDERS", "POINTS", "PRODUCER", "RATION", "REFUND", "REPEL",
    "SCORE", "SECOND", "SECOND_EATS", "SECOND_IN_FIRST", "SECOND_IN_PRODUCERS", "SHIELD", "SLOTS", "START",
    "TAKE", "TAKING", "THIRD", "THIRD_EATS", "THIRD_IN_FIRST", "WHOLE_BOARD", "Board", "Card", "Effect",
    "Held", "Life", "State", "View", "ability", "active_limit", "add_effects", "after_feeding", "amount_of",
    "apply", "apply_unchecked", "breeding_prices", "can_breed", "count", "exchange_terms", "finish",
    "foresee", "free_meals", "hunters_needed", "income", "legal", "most_exchanges", "most_repeats",
    "my_board", "points", "price", "rations", "reach_of", "refund", "rounds_left", "sample", "score",
    "try_exchange", "try_feeding", "try_strikes",
]  # fmt: skip
