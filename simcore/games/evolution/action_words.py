"""An action in words, with species and plants named as a replay names them."""

from simcore.engine.actions import kind_of, subject_of, target_of
from simcore.games.contract import RuleSet
from simcore.games.evolution import actions as kinds
from simcore.games.evolution.cards import plants_in_play, traits_in_play
from simcore.games.evolution.mechanics import MYCORRHIZA
from simcore.games.evolution.rules import MOST_TRAITS, PARASITE_ROW
from simcore.games.evolution.state import View, revealed_trait

COLOURS = ("Blue", "Gold", "Pink", "Teal")  # by seat. A species is named by its owner's initial.


def describe_action(rules: RuleSet, view: View, action: int) -> str:
    subject, target = subject_of(action), target_of(action)

    def species(number: int) -> str:
        owner = view.species[number].owner
        return f"{COLOURS[owner][0]}{sum(each.owner == owner for each in view.species[: number + 1])}"

    def plant(number: int) -> str:
        row = view.plants[number].row
        return (
            f"{'parasitic plant' if row == PARASITE_ROW else plants_in_play(rules)[row].name} #{number + 1}"
        )

    def trait(row: int) -> str:
        return traits_in_play(rules)[row].name

    def at_plant(word: str) -> str:
        return f" {word} {plant(target)}" if view.rules.plantarium else ""

    match kind_of(action):
        case kinds.PASS:
            return "pass"
        case kinds.NEW_SPECIES:
            return "play a new species"
        case kinds.ADD_ANIMAL:
            return f"add an animal to {species(subject)}"
        case kinds.PLAY_TRAIT:
            return f"play a trait on {species(subject)}"
        case kinds.DIVERGE:
            return f"diverge {species(subject)}"
        case kinds.KEEP:
            return f"keep {trait(target)} on {species(subject)}"
        case kinds.DECLINE:
            return f"decline {trait(target)}, for a new species"
        case kinds.PLACE:
            both = f" and {plant(target)}" if revealed_trait(view).mechanic == MYCORRHIZA else ""
            return f"put {trait(view.reveals[view.reveal_count - 1].row)} on {plant(subject)}{both}"
        case kinds.GRAZE:
            return f"graze with {species(subject)}{at_plant('on')}"
        case kinds.EAT:
            return f"feed {species(subject)}{at_plant('from')}"
        case kinds.ATTACK:
            return f"attack {species(target)} with {species(subject)}"
        case kinds.SHELTER:
            return f"shelter {species(subject)}{at_plant('at')}"
        case kinds.PARASITE:
            return f"put a parasite on {species(subject)}"
        case kinds.AIM_PLANT:
            return f"attack {species(target)} with {plant(subject)}"
        case kinds.DRAIN_HOST:
            return f"feed {plant(subject)} from its host"
        case kinds.REDIRECT:
            return f"send the attack on to {species(target)}"
        case kinds.LOSE_ANIMAL:
            place = target - view.species[subject].first_animal + 1
            return f"lose animal {place} of {species(subject)}, which has {view.animals[target].food} food"
        case kinds.USE:
            way, row = divmod(target, MOST_TRAITS)
            return f"use {trait(row)} of {species(subject)}" + f", for its effect {way + 1}" * (way > 0)
        case kinds.PICK:
            return f"pick {species(target)} for the trait of {species(subject)}"
        case kinds.STORE:
            return f"store food in {species(subject)}{at_plant('from')}"
    raise ValueError(f"{action} is not an action")
