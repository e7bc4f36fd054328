"""What a Why Humans Why? strategy can see and ask.

`view.step` says what is being decided, and so which kinds of action are listed:

    TAKING                    TAKE
    BUYING                    BUY, DONE
    ARRANGING                 ACTIVATE, DISCARD_ACTIVE, DISCARD_HAND, DONE
    BREEDING                  BREED_FIRST, BREED_SECOND, BREED_SECOND_FROM_FIRST, BREED_THIRD, DONE
    THIRD_EATS, SECOND_EATS   EAT_INVADERS, from none to the most
    HUNTING                   HUNT, from none to the most
    GRAZING                   DONE for none, then GRAZE up to the most
    USING                     USE, USE_EVENT, DONE
    DISCARDING                DISCARD_ACTIVE, DONE
    RECOVERING                RECOVER_CARD, DONE

DONE and the four exchanges are whole actions, so `BREED_SECOND in actions` works, and
`repeat(BREED_SECOND, times)` asks for several at once. For a card's action, `subject_of(action)` is the
card's row, which `ability` and `price` take.

`my_board(view)` has `score`, `life.species[order]`, `life.invaders[order]`, `totals[effect][order]`, and the
rows `offer`, `hand` and `active` with their `_count`s. `income`, `points`, `rations`, `breeding_prices` and
the like give a board's numbers with every card in force counted. Those last two give four each, as in
`rations(board)[SECOND_IN_FIRST]`: FIRST_PER_PRODUCER, SECOND_IN_PRODUCERS, SECOND_IN_FIRST, THIRD_IN_FIRST.
`after_feeding` says what a meal would leave. The `try_` functions work on a copy of `life`, and `foresee`
and `add_effects` on a copy of a board.

A card's `effects` are its plain ones. Those with a formula, a choice or a moment of their own are its
`clauses_of`. `used_card` and `rival_of` say what a USE would do, `targets_of` whom a clause acts on, and
`likely_amount` by how much, on a board that `set_scene` has read.

To look ahead, `sample` a State from the view, and play it with `legal`, `apply`, `score` and `finish`.
`apply` refuses an illegal action. `apply_unchecked` is quicker, and trusts it to be legal.
"""

from simcore.engine.looking_ahead import guarded
from simcore.games.lean import extra
from simcore.games.why_humans_why.agenda import rival_of, used_card
from simcore.games.why_humans_why.breeding import exchange_terms, most_exchanges
from simcore.games.why_humans_why.clauses import clauses_of, likely_amount, set_scene, targets_of
from simcore.games.why_humans_why.deeds import acts_at_once
from simcore.games.why_humans_why.effects import (
    BREEDING_COST,
    CARD_COST,
    CULL,
    CULL_PERCENT,
    DIET,
    DISCARD,
    DRAW,
    FREE_MEALS,
    IGNORE_EVENT,
    INCOME,
    INVADER,
    NO_BREEDING,
    OFFER,
    PAY,
    POINTS,
    RATION,
    RECOVER,
    REFUND,
    REPEL,
    RESCUE,
    SCORE,
    SHIELD,
    SLOTS,
    STEAL,
    WHOLE_BOARD,
)
from simcore.games.why_humans_why.in_force import add_effects, reach_of
from simcore.games.why_humans_why.machine import MACHINE, most_repeats, score
from simcore.games.why_humans_why.machine import apply as apply_unchecked
from simcore.games.why_humans_why.moments import EVENT_DRAWN, GAME_ENDS, MEAL, PLAYED
from simcore.games.why_humans_why.names import OF_AGE
from simcore.games.why_humans_why.prices import (
    active_limit,
    breeding_prices,
    can_breed,
    diet,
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
    my_board,
    price,
    rounds_left,
    try_exchange,
    try_feeding,
    try_strikes,
)
from simcore.games.why_humans_why.secrecy import sample
from simcore.games.why_humans_why.state import Board, Card, Clause, Effect, Held, Life, Scene, State, View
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
    DISCARDING,
    DONE,
    EAT_INVADERS,
    EITHER,
    FIRST,
    FIRST_PER_PRODUCER,
    GRAZE,
    GRAZING,
    HUNT,
    HUNTING,
    MAY,
    MOST_ACTIONS,
    MOST_ROWS,
    OF_ROUND,
    OF_SCORE,
    ONCE,
    ORDERS,
    PRODUCER,
    RECOVER_CARD,
    RECOVERING,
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
    USE,
    USE_EVENT,
    USING,
)
from simcore.games.why_humans_why.trials import grazers_wanted, hunters_needed

legal, apply, finish = guarded(MACHINE)

__all__ = [
    "ACTIVATE", "AFTER_FEEDING", "ALWAYS", "ARRANGING", "BEFORE_FEEDING", "BREEDING", "BREEDING_COST",
    "BREED_FIRST", "BREED_SECOND", "BREED_SECOND_FROM_FIRST", "BREED_THIRD", "BUY", "BUYING", "CARD_COST",
    "CULL", "CULL_PERCENT", "DIET", "DISCARD", "DISCARDING", "DISCARD_ACTIVE", "DISCARD_HAND", "DONE", "DRAW",
    "EAT_INVADERS", "EITHER", "EVENT_DRAWN", "FIRST", "FIRST_PER_PRODUCER", "FREE_MEALS", "GAME_ENDS",
    "GRAZE", "GRAZING", "HUNT", "HUNTING", "IGNORE_EVENT", "INCOME", "INVADER", "MAY", "MEAL", "MOST_ACTIONS",
    "MOST_ROWS", "NO_BREEDING", "OFFER", "OF_AGE", "OF_ROUND", "OF_SCORE", "ONCE", "ORDERS", "PAY", "PLAYED",
    "POINTS", "PRODUCER", "RATION", "RECOVER", "RECOVERING", "RECOVER_CARD", "REFUND", "REPEL", "RESCUE",
    "SCORE", "SECOND", "SECOND_EATS", "SECOND_IN_FIRST", "SECOND_IN_PRODUCERS", "SHIELD", "SLOTS", "START",
    "STEAL", "TAKE", "TAKING", "THIRD", "THIRD_EATS", "THIRD_IN_FIRST", "USE", "USE_EVENT", "USING",
    "WHOLE_BOARD", "Board", "Card", "Clause", "Effect", "Held", "Life", "Scene", "State", "View", "ability",
    "active_limit", "acts_at_once", "add_effects", "after_feeding", "amount_of", "apply", "apply_unchecked",
    "breeding_prices", "can_breed", "clauses_of", "count", "diet", "exchange_terms", "extra", "finish",
    "foresee", "free_meals", "grazers_wanted", "hunters_needed", "income", "legal", "likely_amount",
    "most_exchanges", "most_repeats", "my_board", "points", "price", "rations", "reach_of", "refund",
    "rival_of", "rounds_left", "sample", "score", "set_scene", "targets_of", "try_exchange", "try_feeding",
    "try_strikes", "used_card",
]  # fmt: skip
