"""The moments of a round at which a clause can act, in their order, and the `when` words for them."""

from typing import NamedTuple

from simcore.games.why_humans_why.terms import ANIMALS, ORDER_NAMES, PREDATORS

NO_MOMENT = -1
EVENT_DRAWN, ROUND_STARTS, INVADED_EARLY, DEALING, PLAYED = range(5)
EARNING, BEFORE_BREEDING, BREEDING_BEGINS, BRED, BEFORE_MEAL, MEAL = range(5, 11)
STARVING, STARVED, AFTER_MEAL, INVADED_LATE, SCORING, GAME_ENDS = range(11, 17)
MOMENTS = 17
REACTIONS = 1 << INVADED_EARLY | 1 << BRED | 1 << STARVING | 1 << STARVED | 1 << INVADED_LATE
ANY_TIME = (BEFORE_BREEDING, BEFORE_MEAL, AFTER_MEAL)


class When(NamedTuple):
    moments: tuple[int, ...]
    watched: tuple[int, ...] = ()  # the orders that set a reaction off


WHENS = {
    "start": When((ROUND_STARTS,)),
    "before_breeding": When((BEFORE_BREEDING,)),
    "before_feeding": When((BEFORE_MEAL,)),
    "after_feeding": When((AFTER_MEAL,)),
    "played": When((PLAYED,)),
    "end": When((GAME_ENDS,)),
    "event": When((EVENT_DRAWN,)),
}
EACH_ROUND = tuple(WHENS)[:4]
for _word, _any in {
    "starves": When((STARVED,), ANIMALS),
    "bred": When((BRED,), ANIMALS),
    "invades": When((INVADED_EARLY, INVADED_LATE), PREDATORS),
}.items():
    WHENS[_word] = _any
    WHENS |= {f"{ORDER_NAMES[order]}_{_word}": When(_any.moments, (order,)) for order in _any.watched}
