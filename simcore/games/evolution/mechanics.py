"""What a trait does, as one bit each, so that `species.mechanics & RUNNING` asks whether it runs."""

CARNIVORE = 1 << 0
OBLIGATE_CARNIVORE = 1 << 1
SCAVENGER = 1 << 2
SWIMMING = 1 << 3
RUNNING = 1 << 4
HIGH_BODY_WEIGHT = 1 << 5
MIMICRY = 1 << 6
POISONOUS = 1 << 7
BURROWING = 1 << 8
CAMOUFLAGE = 1 << 9
SHARP_VISION = 1 << 10
GRAZING = 1 << 11
BUDDING = 1 << 12
METABOLIC_SYNDROME = 1 << 13
BARK_BEETLE = 1 << 14
EXTREMOPHILE = 1 << 15
DEVELOPMENT_DEFECTS = 1 << 16
SIMPLIFICATION = 1 << 17
HOMEOTHERMY = 1 << 18
SHY = 1 << 19
R_STRATEGY = 1 << 20
AQUATIC = 1 << 21
ROOT_VEGETABLE = 1 << 22
TREE = 1 << 23
SPIKY = 1 << 24
NUTRITIOUS = 1 << 25
MEDICINAL = 1 << 26
HONEY = 1 << 27
MYCORRHIZA = 1 << 28
PARASITIC_PLANT = 1 << 29
NO_MECHANIC = 31  # as the number of a bit: the first that no mechanic can have

HUNTING = CARNIVORE | OBLIGATE_CARNIVORE
DIETS = HUNTING | SCAVENGER  # a species has at most one
PLANT_TRAITS = (
    AQUATIC | ROOT_VEGETABLE | TREE | SPIKY | NUTRITIOUS | MEDICINAL | HONEY | MYCORRHIZA | PARASITIC_PLANT
)

# By the word in the table's `mechanic` column: its bit, and its effect.
MECHANICS = {
    "carnivore": (CARNIVORE, "May attack. A kill gives {food_per_kill} food."),
    "obligate_carnivore": (
        OBLIGATE_CARNIVORE,
        "May attack. A kill feeds it fully, and nothing else feeds it.",
    ),
    "scavenger": (SCAVENGER, "May get {scavenger_food} food at any kill."),
    "swimming": (SWIMMING, "Attacks only swimmers, and only swimmers attack it."),
    "running": (RUNNING, "Escapes an attack on a roll of {running_escapes_on} or more."),
    "high_body_weight": (HIGH_BODY_WEIGHT, "Only a hunter with high body weight attacks it."),
    "mimicry": (MIMICRY, "Once a turn, sends an attack on to another of its owner's species."),
    "poisonous": (POISONOUS, "The animal that eats it dies in this turn's extinction."),
    "burrowing": (BURROWING, "Its fully fed animals can't be attacked."),
    "camouflage": (CAMOUFLAGE, "Only a hunter with sharp vision attacks it."),
    "sharp_vision": (SHARP_VISION, "May attack camouflaged species."),
    "grazing": (GRAZING, "May destroy {grazing_food} food in each of its owner's goes."),
    "budding": (BUDDING, "Each turn it gains animals from its owner's deck: {budding_animals}."),
    "metabolic_syndrome": (METABOLIC_SYNDROME, "Has no effect but its need."),
    "bark_beetle": (BARK_BEETLE, "While it is hungry, a shelter gives it {bark_beetle_food} food instead."),
    "extremophile": (
        EXTREMOPHILE,
        "Adding an animal also discards {extremophile_cards} from its owner's deck.",
    ),
    "development_defects": (DEVELOPMENT_DEFECTS, "An attacker ignores one of its defences."),
    "simplification": (SIMPLIFICATION, "Removes the species' latest trait; both cards become new species."),
    "homeothermy": (HOMEOTHERMY, "After it eats, it may take one more food in the same go."),
    "shy": (SHY, "Once attacked, it can't be attacked again in that feeding phase."),
    "r_strategy": (R_STRATEGY, "Its animals earn no cards; its owner gets {r_strategy_species} new species."),
    "aquatic": (AQUATIC, "Only swimmers eat from the plant."),
    "root_vegetable": (ROOT_VEGETABLE, "Only burrowers eat from the plant."),
    "tree": (TREE, "Only species with high body weight eat from the plant. Shelters: +{tree_shelters}."),
    "spiky": (SPIKY, "The plant's shelters: +{spiky_shelters}."),
    "nutritious": (NUTRITIOUS, "Eating from the plant gives {nutritious_food} more food. Hunters may eat."),
    "medicinal": (MEDICINAL, "The eater is fully fed, and its species' traits rest for that feeding phase."),
    "honey": (HONEY, "The eater's owner takes {honey_cards} from the largest deck, if that beats their own."),
    "mycorrhiza": (MYCORRHIZA, "Links two plants. Neither dies while either has food."),
    "parasitic_plant": (PARASITIC_PLANT, "A plant of its own, which players feed from its host."),
}

# The mechanics whose number a row may set for itself, by the name of that column and of the setting.
NUMBERS = {
    "food_per_kill": CARNIVORE,
    "scavenger_food": SCAVENGER,
    "running_escapes_on": RUNNING,
    "grazing_food": GRAZING,
    "budding_animals": BUDDING,
    "bark_beetle_food": BARK_BEETLE,
    "extremophile_cards": EXTREMOPHILE,
    "r_strategy_species": R_STRATEGY,
}
LESS_IS_BETTER = RUNNING | EXTREMOPHILE
SPECIES_MECHANICS = AQUATIC.bit_length() - 1  # how many there are
UNJOINED = SIMPLIFICATION | MYCORRHIZA | PARASITIC_PLANT  # these decide where their card goes

# What a row of the plants table does, beyond its numbers.
ORDINARY, ANNUAL, LIANA, FUNGUS, CARNIVOROUS, PARASITIC = range(6)
