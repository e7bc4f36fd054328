"""The game's words as numbers, and the most that a rule set may ask for."""

from simcore.engine.shuffling import LARGEST_DECK

BOARD_NAMES = ("marine", "andean", "amazon")  # by seat
ORDER_NAMES = ("producer", "first", "second", "third")
PRODUCER, FIRST, SECOND, THIRD = range(4)
ORDERS = 4
ANIMALS = (FIRST, SECOND, THIRD)
PREDATORS = (SECOND, THIRD)

# The places in `rations` and `breeding_prices`. Those stay plain tuples, as numba can't mix a named one with
# a strategy's own tuples.
FIRST_PER_PRODUCER = 0  # first-order animals that one producer feeds, or makes
SECOND_IN_PRODUCERS = 1  # producers that feed, or make, one second-order animal
SECOND_IN_FIRST = 2  # or first-order animals that do
THIRD_IN_FIRST = 3  # first-order animals that feed, or make, one of the third order

DECK_NAMES = ("early", "late")
EARLY, LATE = range(2)

MOMENT_NAMES = ("start", "before_feeding", "after_feeding")  # when a plain cull or invasion acts
START, BEFORE_FEEDING, AFTER_FEEDING = range(3)

SUBJECT_NAMES = (*ORDER_NAMES, "score", "round")  # what a plain `if` tests
OF_SCORE, OF_ROUND, ALWAYS = 4, 5, 6
GOODS_NAMES = (*ORDER_NAMES, "points")  # what can be paid or stolen. Points are OF_SCORE

USE_NAMES = ("always", "may", "once", "either")
ALWAYS_ACTS, MAY, ONCE, EITHER = range(4)
RANK_NAMES = ("all", "leader", "last", *(f"most_{order}" for order in ORDER_NAMES))
LEADER, LAST, MOST_OF = 1, 2, 3
TARGET_NAMES = ("self", "others", "left", "right", "rival", *RANK_NAMES)

# `view.step`. No decision is ever asked at FEEDING, which is the start of a board's meal.
TAKING, BUYING, ARRANGING, BREEDING, FEEDING, THIRD_EATS, SECOND_EATS, HUNTING, GRAZING = range(9)
USING, DISCARDING, RECOVERING = range(9, 12)  # what cards ask

# The kinds of action. The subject of a card's action is the card's row in the table.
DONE, TAKE, BUY, ACTIVATE, DISCARD_ACTIVE, DISCARD_HAND = range(6)
BREED_FIRST, BREED_SECOND, BREED_SECOND_FROM_FIRST, BREED_THIRD = range(6, 10)
EAT_INVADERS, HUNT, GRAZE = range(10, 13)  # the subject is how many: invaders eaten, or animals that do it
USE, USE_EVENT, RECOVER_CARD = range(13, 16)
ACTION_NAMES = (
    "done",
    "take",
    "buy",
    "activate",
    "discard_active",
    "discard_hand",
    "breed_first",
    "breed_second",
    "breed_second_from_first",
    "breed_third",
    "eat_invaders",
    "hunt",
    "graze",
    "use",
    "use_event",
    "recover_card",
)

LUCK_NAMES = ("abilities", "events", "dice")
ABILITY_LUCK, EVENT_LUCK, DICE_LUCK = range(3)

MOST_PLAYERS = 3
MOST_ROUNDS = 100
MOST_ROWS = 250  # in each table
MOST_CARDS = LARGEST_DECK  # in the ability deck, copies counted
MOST_EFFECTS = 8  # on a card
MOST_AMOUNT = 9_999
MOST_COUNT = 30_000  # the highest ceiling
MOST_OFFER = 12
MOST_HAND_LIMIT = 12
MOST_HAND = 32  # a full hand, a whole offer, and room for an experiment's gifts
FULLEST_HAND = 16  # that a card is still drawn or recovered into
MOST_ACTIVE = 48
MOST_OPTIONS = 32  # listed at once. Any more come as those are used
MARKS = 256
MOST_ACTIONS = MOST_COUNT + 1

BLANK = MOST_ROWS  # the row of an ability that does nothing, for experiments
NO_CARD = -1
NO_SEAT = -1
FOREVER = 255  # as a number of rounds
