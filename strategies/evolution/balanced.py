from simcore.kit import Record, Row, Stream, Weight, Weights, strategy
from simcore.kit.evolution import FEEDING, View

from ._development import choose_development
from ._feeding import choose_feeding

# Each action is worth its kind's priority, plus what it does on this table, roughly in points.
WEIGHTS = {
    "new_species": Weight(-2.0, -6, 6, "Priority of founding a species"),
    "animal": Weight(-0.2, -6, 6, "Priority of adding an animal to a species"),
    "trait": Weight(1.0, -6, 6, "Priority of playing a card as a trait"),
    "diverge": Weight(-0.5, -6, 6, "Priority of diverging a species"),
    "hold": Weight(-3.0, -6, 6, "Priority of passing to hold cards back, before the last turn"),
    "keep": Weight(-1.0, -6, 6, "Priority of keeping a negative trait, over making it a species"),
    "eat": Weight(3.0, -6, 10, "Priority of eating"),
    "attack": Weight(2.0, -6, 10, "Priority of attacking"),
    "shelter": Weight(0.0, -6, 10, "Priority of taking a shelter"),
    "parasite": Weight(-0.5, -6, 10, "Priority of giving a parasite"),
    "graze": Weight(0.0, -6, 10, "Priority of grazing"),
    "aim_plant": Weight(0.0, -6, 10, "Priority of aiming a carnivorous plant"),
    "drain_host": Weight(0.0, -6, 10, "Priority of moving food to a parasitic plant"),
    "optimism": Weight(1.2, 0.5, 3, "The food that it plans for, as a multiple of an even share"),
    "growth": Weight(0.4, 0, 3, "How much food to spare draws it to more animals, and a shortage deters it"),
    "last_turn_growth": Weight(-0.5, -4, 4, "More priority for new animals in the last turn"),
    "stacking": Weight(-0.3, -1, 1, "Liking for one more trait on a species, for each point that it has"),
    "insurance": Weight(0.6, 0, 2, "Liking for a second animal in a species, for each point that it has"),
    "need_cost": Weight(0.8, 0, 4, "Dislike of each more food that a species needs"),
    "hunting": Weight(3.0, -3, 8, "Liking for more animals in a hunting species"),
    "prey_each": Weight(1.0, 0, 4, "With Divergence, the prey that it wants for each hunter on the table"),
    "spite": Weight(0.3, 0, 3, "The worth of each point that a rival loses to an attack"),
    "infesting": Weight(0.9, 0, 3, "The worth of each point that a parasite threatens"),
    "caution": Weight(0.7, 0, 3, "The worth of sheltering each point that a hunter threatens"),
}


@strategy("evolution", weights=WEIGHTS)
def balanced(view: View, actions: Row[int], weights: Weights, rng: Stream, memory: Record) -> int:
    """Spreads traits over its species, breeds the valuable ones and its hunters, and feeds the best first."""
    if view.stage >= FEEDING:
        return actions[choose_feeding(view, actions, weights)]
    return actions[choose_development(view, actions, weights)]
