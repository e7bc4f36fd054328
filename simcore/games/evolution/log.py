"""What the game writes to its log. Each kind's comment gives `seat; subject, target, amount`.

Species and plants are numbers that last the whole game. A row is a place in the list of traits in play,
or BLANK. Without Plantarium, `plant` is 0 and means the bank. The log is in the order of events.
"""

TURN_BEGAN = 0  # first player; 1 if it is the last turn, cards in the main deck
DEALT = 1  # player; cards owed, 1 if for a fresh start, cards received
PASSED = 2  # player; 1 in feeding and 0 in development
SPECIES_BORN = 3  # owner; species, origin, place in the row from 0. It has one animal.
ANIMAL_ADDED = 4  # owner; species, 1 if by budding, cards discarded for extremophile
REVEALED = 5  # player; the species chosen, row, place in `view.reveals`
TRAIT_GAINED = 6  # owner; species, row, 1 if inherited
TRAIT_REFUSED = 7  # player; the species that it landed on or NOBODY, row, fate. SPECIES_BORN follows.
TRAIT_LOST = 8  # owner; species, row, 1 if it was inherited. By simplification, or an EFFECT.
DIVERGED = 9  # owner; parent, new species. After its SPECIES_BORN, before its TRAIT_GAINED lines.
CLIMATE_ROLLED = 10  # first player; food, shelters, parasites
GRAZED = 11  # owner; species, plant, food destroyed
ATE = 12  # owner; species, plant, tokens taken. FED follows.
FED = 13  # owner; species, source, food that the animal could use
SHELTERED = 14  # owner; species, plant, 1 if bark beetle ate the shelter (FED follows)
PARASITE_PLACED = 15  # player; the rival's species, its owner, its parasites now
ATTACKED = 16  # hunter's owner; hunter, prey
DEFENCE_IGNORED = 17  # prey's owner; prey, the mechanic's bit
RAN = 18  # prey's owner; prey, the roll, 1 if it escaped
REDIRECTED = 19  # prey's owner; mimic, new prey
POISONED = 20  # whose go it is; hunter, prey, 1 if the hunter is a plant
DIED = 21  # owner; species, cause, the hunter (a plant for EATEN_BY_PLANT) or NOBODY. One animal.
# For BY_EFFECT, the last number of DIED is the animal's place in its species.
EXTINCT = 22  # owner; species, its last animal's cause of death, its `traits` bits (signed)
FEEDING_ENDED = 23  # first player; food left in the bank, hungry animals
TURN_SCORED = 24  # player; animals, species, score. For each seat, after extinction.
PLANT_ARRIVED = 25  # NOBODY; plant, its row in the plants table (or BLANK_PLANT, PARASITE_ROW), food
PLANT_TRAIT_GAINED = 26  # player; plant, row, its mycorrhiza partner or new parasitic plant or NOBODY
PLANT_GREW = 27  # NOBODY; plant, food before, food now
PLANT_DIED = 28  # NOBODY; plant, cause: STARVED, POISON or HOST_DIED
PLANT_ATTACKED = 29  # whose go it is; plant, prey, 1 if it struck an eater and 0 if it was aimed
HOST_DRAINED = 30  # player; parasitic plant, host
NUMBED = 31  # owner; species, plant
CARD_STOLEN = 32  # player; the seat that lost it, plant
TRAIT_ACTED = 33  # owner; species, row, how
TRAIT_UNUSED = 34  # owner; species, row. By choice.
EFFECT = 35  # the target's owner; target species, effect, how much. Lines on its animals and traits follow.
ANIMAL_SET = 36  # owner; species, the animal's place in it, twice its food and 1 more if it is sheltered
FOOD_TAKEN = 37  # owner; species, plant, 1. By an effect.
STORE_CHANGED = 38  # owner; species, why, the change

KINDS = tuple(name.lower() for name in globals() if name.isupper())  # the names above, by number

# Origins of a species.
FROM_SET_UP, FROM_PLAY, FROM_REFUSED_TRAIT, FROM_LOST_TRAIT, FROM_DIVERGENCE, FROM_R_STRATEGY = range(6)
FROM_EFFECT = 6

# How a trait acted, as bits.
BY_CHOICE, ROLLED_TEST, PASSED_TEST = 1, 2, 4

# Why a store of food changed.
PUT_IN_STORE, EATEN_FROM_STORE, LOST_FROM_STORE = range(3)

# Sources of food.
BY_EATING, BY_KILL, BY_SCAVENGING, BY_BARK_BEETLE = range(4)

# Causes of death. An animal that is both hungry and poisoned dies of poison.
CAUSES = ("starved", "eaten", "poison", "parasites", "eaten_by_plant", "host_died", "effect")
STARVED, EATEN, POISON, INFESTED, EATEN_BY_PLANT, HOST_DIED, BY_EFFECT = range(7)
