"""The log as the columns of a record. docs/records.md says what each kind means."""

from typing import Any

from simcore.games.contract import RuleSet
from simcore.games.evolution import log, state
from simcore.games.evolution.cards import plants_in_play, traits_in_play
from simcore.games.evolution.effects.terms import EFFECTS
from simcore.games.evolution.mechanics import MECHANICS
from simcore.games.evolution.rules import MOST_CARDS, MOST_PLAYERS, PARASITE_ROW
from simcore.games.logs import SHORT, YES_OR_NO, Cell, Line, Log

ORIGINS = ("set_up", "played", "refused_trait", "lost_trait", "divergence", "r_strategy", "effect")
FATES = {
    state.NO_ROOM: "no_room",
    state.DECLINED: "declined",
    state.SIMPLIFIED: "simplified",
    state.BARRED: "barred",
}
NEVER = ("target", -2)
MEALS = ("eating", "kill", "scavenging", "bark_beetle")


def _cause(*names: str) -> Cell:
    return Cell("cause", names)


def _flag(meanings: Any = YES_OR_NO) -> Cell:
    return Cell("flag", meanings)


def read_log(rules: RuleSet) -> Log:
    plants = dict(enumerate(card.name for card in plants_in_play(rules))) | {PARASITE_ROW: "parasitic plant"}
    has_plants = "plantarium" in rules.settings.expansions
    species, other = Cell("species_id", range(MOST_CARDS)), Cell("other_id", range(MOST_CARDS))
    plant = Cell("plant_id", SHORT, None if has_plants else NEVER)  # without plants, food is the bank's
    trait = Cell("trait", [card.name for card in traits_in_play(rules)])
    rival, death = Cell("other_seat", range(MOST_PLAYERS)), _cause(*log.CAUSES)
    amount, parasites = Cell("amount", SHORT), Cell("parasites", SHORT)
    killer = [
        other._replace(when=("target", log.EATEN)),
        plant._replace(when=("target", log.EATEN_BY_PLANT)),
    ]
    poisoned = [
        species._replace(when=("amount", 0)),
        plant._replace(when=("amount", 1)),
    ]
    defence = Cell("cause", {bit: name for name, (bit, _) in MECHANICS.items()})
    passed = _flag([bool(how & log.PASSED_TEST) for how in range(8)])
    numbers: dict[int, tuple[Any, ...]] = {
        log.TURN_BEGAN: (_flag(), amount),
        log.DEALT: ("", _flag(), amount),
        log.PASSED: (_cause("development", "feeding"),),
        log.SPECIES_BORN: (species, _cause(*ORIGINS)),
        log.ANIMAL_ADDED: (species, _cause("played", "budding"), amount),
        log.REVEALED: (species, trait),
        log.TRAIT_GAINED: (species, trait, _flag()),
        log.TRAIT_REFUSED: (species, trait, Cell("cause", FATES)),
        log.TRAIT_LOST: (species, trait, _flag()),
        log.DIVERGED: (species, other),
        log.CLIMATE_ROLLED: (amount, Cell("shelters", SHORT), parasites),
        log.GRAZED: (species, plant, amount),
        log.ATE: (species, plant, amount),
        log.FED: (species, _cause(*MEALS), amount),
        log.SHELTERED: (species, plant, _flag()),
        log.PARASITE_PLACED: (species, rival, parasites),
        log.ATTACKED: (species, other),
        log.DEFENCE_IGNORED: (species, defence),
        log.RAN: (species, amount, _flag()),
        log.REDIRECTED: (species, other),
        log.POISONED: (poisoned, other),
        log.DIED: (species, death, killer),
        log.EXTINCT: (species, death),
        log.FEEDING_ENDED: (amount,),
        log.PLANT_ARRIVED: (plant, Cell("plant", plants), amount),
        log.PLANT_TRAIT_GAINED: (plant, trait, other),
        log.PLANT_GREW: (plant, "", amount),
        log.PLANT_DIED: (plant, death),
        log.PLANT_ATTACKED: (plant, other, _flag()),
        log.HOST_DRAINED: (plant, other),
        log.NUMBED: (species, plant),
        log.CARD_STOLEN: (rival, plant),
        log.TRAIT_ACTED: (species, trait, passed),
        log.TRAIT_UNUSED: (species, trait),
        log.EFFECT: (species, _cause(*EFFECTS), amount),
        log.FOOD_TAKEN: (species, plant, amount),
        log.STORE_CHANGED: (species, _cause("stored", "eaten", "lost"), amount),
    }
    events = {kind: Line(log.KINDS[kind], *cells) for kind, cells in numbers.items()}
    return Log(events, {log.TURN_SCORED: Line("turn_scored", "animals", "species", "score")})
