"""A trait's effects in the words that its card would use."""

from collections.abc import Iterator, Sequence

from simcore.games.evolution.effects.parts import ALWAYS, GOES, Effect
from simcore.games.evolution.effects.terms import NAMES
from simcore.games.formulas.wording import amount_in_words, condition_in_words
from simcore.games.narration import joined

MOMENTS = {
    "played": "When it is played",
    "start": "As each turn starts",
    "before_feeding": "As each feeding phase starts",
    "go": "Once a turn, in its owner's go and without using it up",
    "instead": "Once a turn, instead of eating",
    "eats": "Whenever it takes food from the bank or a plant",
    "attacked": "Whenever it is attacked",
    "caught": "Whenever an attack is about to kill one of its animals",
    "eaten": "Whenever one of its animals is eaten",
    "kills": "Whenever it kills its prey",
    "after_feeding": "As each feeding phase ends",
    "draw": "At each draw",
    "end": "At the end of the game",
}
USES = {
    "may": "if its owner likes",
    "once": "if its owner likes, and once in the species' life",
    "either": "its owner picks one",
}
# By target: the species, and its owner.
WHOM = {
    "self": ("it", "its owner"),
    "left": ("the species to its left", "the owner of the species to its left"),
    "right": ("the species to its right", "the owner of the species to its right"),
    "mine": ("each of its owner's species", "its owner"),
    "rivals": ("each rival species", "each rival with a species"),
    "attacker": ("the attacker", "the attacker's owner"),
    "prey": ("the prey's species", "the prey's owner"),
    "any_mine": ("a species that its owner picks from their own", "its owner"),
    "any_rival": ("a rival species that its owner picks", "a rival that its owner picks"),
}
# By effect: its sentence, and what its amount counts.
DEEDS = {
    "points": ("{owner} scores {some}", "point", ""),
    "cards": ("{owner} draws {some}", "more card", ""),
    "discard": ("{owner} discards {some}, from their deck", "card", ""),
    "new_species": ("{owner} gets {some}, from the main deck", "new species", "new species"),
    "animal": ("{species} gets {some}, from the main deck", "animal", ""),
    "food": ("{species} gets {some}", "free food", "free food"),
    "take_food": ("{species} takes {some}, from the bank", "food", "food"),
    "steal": ("it takes {some} from the hungry animals of {species}", "food", "food"),
    "fed": ("{species} counts {some} as fed", "hungry animal", ""),
    "shelter": ("{species} gets {some}", "free shelter", ""),
    "parasite": ("{species} gets {some}", "parasite", ""),
    "kill": ("{species} loses {some}", "animal", ""),
    "discard_trait": ("{species} discards {some}, the latest first", "trait", ""),
    "escape": ("the attack fails", "", ""),
    "safe": ("it can't be attacked", "", ""),
    "immune": ("parasites can't be put on it", "", ""),
    "store": ("it may keep up to {some}, for the next turn", "spare food", "spare food"),
    "meat": ("a hunter that eats one of its animals gets just {some}", "food", "food"),
}


def effects_in_words(effects: Sequence[Effect], main: str, use: str | None) -> Iterator[str]:
    for each in effects:
        if each.when == ALWAYS:
            text = _tested(each.condition, _deed(each))
            yield f"{text[0].upper()}{text[1:]}."
    for moment, opening in MOMENTS.items():
        if acting := [each for each in effects if each.when == moment]:
            choice = use or ("may" if moment in GOES else None) if moment == main else None
            yield f"{opening}{f', {USES[choice]}' if choice else ''}: {_all_of(acting, choice == 'either')}."


def _all_of(effects: Sequence[Effect], one_only: bool) -> str:
    if one_only:
        return "; or ".join(_tested(each.condition, _deed(each)) for each in effects)
    if not any(each.part.condition for each in effects):
        return _tested(effects[0].condition, joined(map(_deed, effects)))
    return "; and ".join(_tested(each.condition, _deed(each)) for each in effects)


def _tested(condition: str | None, text: str) -> str:
    return f"if {condition_in_words(condition, NAMES)}, {text}" if condition else text


def _deed(each: Effect) -> str:
    (species, owner), (sentence, one, many) = WHOM[each.target], DEEDS[each.effect]
    if each.effect == "fed" and each.part.amount is None:
        return f"{'the whole species' if each.target == 'self' else species} counts as fed"
    if (each.effect, each.amount) == ("discard_trait", 1):
        return f"{species} discards its latest trait"
    if (each.effect, each.target, each.amount) == ("kill", "attacker", 1):
        return "the attacking animal dies"
    if isinstance(each.amount, int) and each.amount < 0:
        return f"{owner} loses {amount_in_words(-each.amount, NAMES, one)}"
    return sentence.format(species=species, owner=owner, some=amount_in_words(each.amount, NAMES, one, many))
