"""The kinds of action. Species and plants are named by their numbers in `view.species` and `view.plants`."""

from simcore.engine.records import Row
from simcore.games.evolution.rules import MOST_CARDS, MOST_LIVE_PLANTS

# Development
PASS = 0  # also in feeding, and to go without homeothermy's second food or a trait's use
NEW_SPECIES = 1
ADD_ANIMAL = 2  # subject: the species
PLAY_TRAIT = 3  # subject: the species
DIVERGE = 4  # subject: the parent
KEEP = 5  # subject: the bare species that a negative trait landed on; target: the trait's row
DECLINE = 6  # likewise
PLACE = 7  # subject: the plant that gets a plant trait; target: the other plant, for mycorrhiza
# Feeding
GRAZE = 8  # subject: the species; target: the plant, with Plantarium
EAT = 9  # likewise
ATTACK = 10  # subject: the hunter; target: the prey
SHELTER = 11  # subject: the species; target: the plant, with Plantarium
PARASITE = 12  # subject: the rival's species
AIM_PLANT = 13  # subject: the carnivorous plant; target: the prey
DRAIN_HOST = 14  # subject: the parasitic plant
# Answers to an attack
REDIRECT = 15  # subject: the mimic; target: the species that is attacked instead
LOSE_ANIMAL = 16  # subject: the prey; target: the animal's place in `view.animals`
# Traits with effects
USE = 17  # subject: the species; target: the trait's row, and with `either` 64 times the effect's place
PICK = 18  # subject: the species whose trait acts; target: the species that it acts on
STORE = 19  # subject: the fed species that puts food by; target: the plant, with Plantarium

ACTION_KINDS = (
    "pass",
    "new_species",
    "animal",
    "trait",
    "diverge",
    "keep",
    "decline",
    "place",
    "graze",
    "eat",
    "attack",
    "shelter",
    "parasite",
    "aim_plant",
    "drain_host",
    "redirect",
    "lose_animal",
    "use",
    "pick",
    "store",
)

# Every species attacking every other, using its traits, and paired with each plant. Real lists hold dozens.
MOST_ACTIONS = MOST_CARDS * (MOST_CARDS + 7 * MOST_LIVE_PLANTS)


def offer(actions: Row[int], count: int, action: int, allowed: bool = True) -> int:
    """Add an action to a list of `count`, if it is allowed, and give the new count.

    It writes either way, as a branch that can't be predicted costs more than the write.
    """
    actions[count] = action
    return count + int(allowed)
