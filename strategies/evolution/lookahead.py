import math
from typing import Annotated

from simcore.kit import (
    WHOLE_WIN,
    Outcome,
    Record,
    Row,
    Stream,
    Weight,
    Weights,
    copy_record,
    derive,
    kind_of,
    local,
    outlined,
    strategy,
    subject_of,
    target_of,
)
from simcore.kit.evolution import (
    ADD_ANIMAL,
    ATTACK,
    DIVERGE,
    EAT,
    FEEDING,
    GRAZE,
    PARASITE,
    PLAY_TRAIT,
    RUNNING,
    SHELTER,
    Species,
    State,
    View,
    animal_count,
    apply_unchecked,
    finish,
    has,
    has_effects,
    hunger,
    legal,
    sample,
    score,
    species_of,
)

from .balanced import balanced

ROOM = 8192  # for a list of actions in a rollout. Real lists hold dozens.
MOST_TRIED = 64  # actions at one decision
FEWER_IN_FEEDING = 4
AT_A_PLANT = (GRAZE, EAT, SHELTER)
OUT = -1e18

# The script that plays the rollouts keeps its weights. With no range, they stay when this is tuned.
WEIGHTS = {name: Weight(each.value, meaning=each.meaning) for name, each in balanced.weights.items()}
WEIGHTS |= {
    "rollouts": Weight(4, meaning="The budget: the most times it plays out each action. 0 is the script"),
    "patience": Weight(12, meaning="The points that an action may trail by after one rollout, and get more"),
    "doubt": Weight(5, 0, 20, "The points that an action must gain over all rollouts to overrule the script"),
    "feeding_doubt": Weight(0.5, 0, 10, "The same as `doubt`, in the feeding phase"),
    "card_worth": Weight(0.8, 0, 2, "The worth in points of a card in hand when a rollout ends"),
    "last_card_worth": Weight(1.3, 0, 2, "The worth of a card in hand when the next turn is the last"),
    "trait_worth": Weight(0.7, 0, 2, "The worth of a trait's point when a rollout ends before the game"),
    "victory": Weight(5.0, 0, 20, "The worth in points of winning, when a rollout ends the game"),
    "rivalry": Weight(0.5, 0, 1, "How far it measures itself against the best rival, not the average one"),
}


class Choice(Record):
    action: int
    likeness: int
    total: float  # over its rollouts so far


class Search(Record):
    world: State  # one guess at the hidden cards and the dice
    line: State  # a rollout in that world
    choices: Annotated[Row[Choice], MOST_TRIED]
    actions: Annotated[Row[int], ROOM]


@strategy("evolution", weights=WEIGHTS, memory=Search)
def lookahead(view: View, actions: Row[int], weights: Weights, rng: Stream, memory: Search) -> int:
    """Plays each action out to the turn's end, over guessed cards and dice, and takes the best."""
    usual = script(view, actions, weights, rng, memory)
    if weights.rollouts < 1:
        return usual
    count = list_choices(view, actions, usual, memory.choices)
    if view.plant_count > 0 and view.stage == FEEDING:
        pick_plants(view, actions, weights, rng, memory, count)
    rollouts = int(weights.rollouts)
    memory.choices[0].total = weights.doubt
    if view.stage >= FEEDING:  # the dice are cast, and only runners and effects leave anything to luck
        rollouts = math.ceil(rollouts / FEWER_IN_FEEDING) if has_effects(view) or anyone_runs(view) else 1
        memory.choices[0].total = weights.feeding_doubt
    for done in range(1, rollouts + 1):
        if count == 1:
            break
        sample(view, memory.world, rng)
        for choice in memory.choices[:count]:
            copy_record(memory.line, memory.world)  # so that every action meets the same luck
            choice.total += roll_out(choice.action, weights, rng, memory)
        count = keep_hopeful(memory.choices[:count], weights.patience * math.sqrt(done))
    return memory.choices[best_of(memory.choices[:count])].action


def list_choices(view: View, actions: Row[int], usual: int, choices: Row[Choice]) -> int:
    """The script's action first, then one of each other sort."""
    count = add_choice(view, usual, choices, 0)
    for action in actions:
        count = add_choice(view, action, choices, count)
    return count


def add_choice(view: View, action: int, choices: Row[Choice], count: int) -> int:
    mark = likeness(view, action)
    for choice in choices[:count]:
        if choice.likeness == mark:
            return count
    if count == MOST_TRIED:
        return count
    choices[count].action, choices[count].likeness, choices[count].total = action, mark, 0.0
    return count + 1


def likeness(view: View, action: int) -> int:
    """The same number for actions that differ only in which plant, or which of two like species."""
    kind, target = kind_of(action), target_of(action)
    if kind not in (ADD_ANIMAL, PLAY_TRAIT, DIVERGE, GRAZE, EAT, ATTACK, SHELTER, PARASITE):
        return action
    if kind == ATTACK:
        target = portrait(view, view.species[target])
    elif kind in AT_A_PLANT:
        target = 0
    return derive(derive(portrait(view, view.species[subject_of(action)]), kind), target)


@outlined
def portrait(view: View, species: Species) -> int:
    mark = derive(species.traits, species.population << 8 | species.owner)
    if view.stage >= FEEDING:
        mark = derive(mark, species.hungry | species.unsheltered << 8 | species.ready << 16)
        mark = derive(mark, hunger(view, species) | species.parasites << 8)
    return mark


def pick_plants(
    view: View, actions: Row[int], weights: Weights, rng: Stream, memory: Search, count: int
) -> None:
    """Trying every plant for every species would be slow. The script says which plant each would use."""
    for choice in memory.choices[1:count]:
        alike = 0
        for action in actions:
            if kind_of(action) == kind_of(choice.action) and subject_of(action) == subject_of(choice.action):
                memory.actions[alike] = action
                alike += 1
        if alike > 1 and kind_of(choice.action) in AT_A_PLANT:
            choice.action = script(view, memory.actions[:alike], weights, rng, memory)


def best_of(choices: Row[Choice]) -> int:
    best = 0
    for place in range(len(choices)):
        if choices[place].total > choices[best].total:
            best = place
    return best


def keep_hopeful(choices: Row[Choice], margin: float) -> int:
    """Drop the actions that trail too far to be worth more rollouts. Give how many are left."""
    least, kept = choices[best_of(choices)].total - margin, 0
    for choice in choices:
        if choice.total >= least:
            copy_record(choices[kept], choice)
            kept += 1
    return kept


@outlined
def script(view: View, actions: Row[int], weights: Weights, rng: Stream, memory: Search) -> int:
    return balanced(view, actions, weights, rng, memory)


def anyone_runs(view: View) -> bool:
    for seat in range(view.players):
        for number in species_of(view, seat):
            if has(view.species[number], RUNNING):
                return True
    return False


def roll_out(action: int, weights: Weights, rng: Stream, memory: Search) -> float:
    """Take the action, let the script play every seat to the turn's end, and judge the table."""
    state = memory.line
    view = state.view
    seat, turn = view.seat, view.turn
    while True:
        apply_unchecked(state, action)
        if view.over or view.turn > turn or is_crowded(view):
            return lead(state, seat, weights)
        count = legal(view, memory.actions)
        action = (
            memory.actions[0] if count == 1 else script(view, memory.actions[:count], weights, rng, memory)
        )


def lead(state: State, seat: int, weights: Weights) -> float:
    view = state.view
    best, total = OUT, 0.0
    for rival in range(view.players):
        if rival != seat:
            worth = standing(view, rival, weights)
            best, total = max(best, worth), total + worth
    rivals = weights.rivalry * best + (1 - weights.rivalry) * total / (view.players - 1)
    points = standing(view, seat, weights) - rivals
    if view.over:
        outcome = local(Outcome)
        finish(state, outcome)
        points += weights.victory * outcome.shares[seat] / WHOLE_WIN
    return points


def standing(view: View, seat: int, weights: Weights) -> float:
    if view.over:
        return score(view, seat)
    animals = view.rules.animal_points * animal_count(view, seat)
    card = weights.last_card_worth if view.last_turn else weights.card_worth
    return animals + weights.trait_worth * (score(view, seat) - animals) + card * view.seats[seat].cards


def is_crowded(view: View) -> bool:
    """Whether the legal actions might not fit in ROOM. It takes a deck far larger than the game's."""
    actors = view.seats[view.seat].species_count + view.plant_count + 1
    uses = has_effects(view) * (view.plant_count + 4 * view.rules.trait_count)
    return actors * (view.species_born + 4 * view.plant_count + 4 + uses) > ROOM
