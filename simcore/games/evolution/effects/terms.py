"""The words of the traits table's columns for effects. A word's number is its place in its tuple."""

from simcore.games.formulas.terms import Name

MOST_EFFECTS = 4  # of one trait
MOST_AMOUNT = 1_000  # either way. A formula's result stops here
MOST_BONUS = 1_000_000  # likewise, the points that effects have given to a player

MOMENTS = (
    "played", "start", "before_feeding", "go", "instead", "eats", "attacked", "caught", "eaten", "kills",
    "after_feeding", "draw", "end",
)  # fmt: skip
PLAYED, START, BEFORE_FEEDING, GO, INSTEAD, EATS, ATTACKED, CAUGHT, EATEN, KILLS = range(10)
AFTER_FEEDING, DRAW, END, ALWAYS = range(10, 14)  # the last is for the standing effects, and has no word

EFFECTS = (
    "points", "cards", "discard", "new_species", "animal", "food", "take_food", "steal", "fed", "shelter",
    "parasite", "kill", "discard_trait", "escape", "safe", "immune", "store", "meat",
)  # fmt: skip
POINTS, CARDS, DISCARD, NEW_SPECIES = range(4)  # these act on a species' owner
ANIMAL, FOOD, TAKE_FOOD, STEAL, FED, SHELTER, PARASITE, KILL, DISCARD_TRAIT, ESCAPE = range(4, 14)
SAFE, IMMUNE, STORE, MEAT = range(14, 18)  # these are standing: they hold for as long as the trait does

TARGETS = ("self", "left", "right", "mine", "rivals", "attacker", "prey", "any_mine", "any_rival")
SELF, LEFT, RIGHT, MINE, RIVALS, ATTACKER, PREY, ANY_MINE, ANY_RIVAL = range(9)  # the owner picks an any_

USES = ("may", "once", "either")
MAY, ONCE, EITHER, UNASKED = range(4)


def _count(word: str, spanish: str, one: str, many: str, where: str = "in the species") -> Name:
    return Name(word, (spanish,), f"{one} {where}".strip(), f"{many} {where}".strip())


NAMES = (
    _count("animals", "animales", "animal", "animals"),
    _count("traits", "rasgos", "trait", "traits", "on the species"),
    Name("need", ("necesidad",), phrase="the food that each of its animals needs"),
    _count("stored", "reserva", "stored food", "stored food", "on the species"),
    _count("species", "especies", "species", "species", "in its owner's row"),
    _count("cards", "cartas", "card", "cards", "in its owner's deck"),
    Name("turn", ("turno", "round", "ronda"), phrase="the turn's number"),
    Name("last_turn", ("último_turno",), yes="it is the last turn", no="it is not the last turn"),
    Name("used", ("usado",), yes="the trait has acted this turn", no="the trait has not acted this turn"),
    Name(
        "used_before",
        ("usado_antes",),
        yes="the trait acted in the turn before",
        no="the trait did not act in the turn before",
    ),
    Name("score", ("puntaje",), phrase="its owner's score"),
    Name("leader", ("líder",), yes="its owner leads", no="its owner does not lead"),
    Name("last", ("último",), yes="its owner is last", no="its owner is not last"),
    _count("hungry", "hambrientos", "hungry animal", "hungry animals"),
    Name("fed", ("alimentada",), yes="the whole species is fed", no="the species is not wholly fed"),
    _count("parasites", "parásitos", "parasite", "parasites", "on the species"),
    _count("kills", "presas", "kill", "kills", "by the species this turn"),
    _count("food", "comida", "food", "food", "on its animals"),
    _count("sheltered", "refugiados", "sheltered animal", "sheltered animals"),
    _count("bank", "banco", "food", "food", "in the bank"),
    _count("attacker_animals", "animales_atacante", "animal", "animals", "in the attacking species"),
    _count("attacker_traits", "rasgos_atacante", "trait", "traits", "on the attacking species"),
    _count("prey_animals", "animales_presa", "animal", "animals", "left in the prey's species"),
    _count("prey_traits", "rasgos_presa", "trait", "traits", "on the prey's species"),
)
ITS_ANIMALS, ITS_TRAITS, ITS_NEED, ITS_STORE, OWN_SPECIES, OWN_CARDS, TURN, LAST_TURN, USED = range(9)
USED_BEFORE, SCORE, LEADER, LAST = range(9, 13)
ITS_HUNGRY, IS_FED, ITS_PARASITES, ITS_KILLS = range(13, 17)  # these hold from feeding to the draw
ITS_FOOD, ITS_SHELTERED, BANK = range(17, 20)  # these, in feeding
ATTACKER_ANIMALS, ATTACKER_TRAITS, PREY_ANIMALS, PREY_TRAITS = range(20, 24)
