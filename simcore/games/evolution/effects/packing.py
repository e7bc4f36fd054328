"""A row's effects as the record that the game reads."""

from simcore.games.evolution.cards import TraitCard
from simcore.games.evolution.effects import terms
from simcore.games.evolution.effects.parts import ALWAYS
from simcore.games.evolution.effects.terms import EFFECTS, MOMENTS, MOST_EFFECTS, NAMES, TARGETS, USES
from simcore.games.evolution.rules import Rules
from simcore.games.formulas.packing import FormulaPacker
from simcore.games.formulas.reading import read_formula

_MOMENTS = (*MOMENTS, ALWAYS)


def pack_effects(packed: Rules, row: int, card: TraitCard, formulas: FormulaPacker) -> None:
    ability, bit = packed.abilities[row], packed.traits[row].bit
    packed.has_effects = True
    ability.count, ability.moment = len(card.effects), _MOMENTS.index(card.moment)
    ability.use = USES.index(card.use) if card.use else terms.UNASKED
    for index, each in enumerate(card.effects):
        effect = ability.effects[index]
        effect.kind, effect.target = EFFECTS.index(each.effect), TARGETS.index(each.target)
        effect.moment = _MOMENTS.index(each.when)
        formulas.pack(effect.amount, each.amount)
        formulas.pack(effect.condition, each.condition or 1)
        read = {base: read_formula(text, NAMES) for base, text in each.formulas.items()}
        words = {word for term in read.values() for word in term.words}
        effect.names = sum(1 << place for place, name in enumerate(NAMES) if name.word in words)
        effect.test_rolls = "if" in read and read["if"].rolls
        effect.amount_rolls = "amount" in read and read["amount"].rolls
        effect.test_label = index + 1 if each.part.condition else 0  # the trait's own test rolls once for all
        effect.amount_label = index + 1 + MOST_EFFECTS
        ability.at_moment[effect.moment] |= 1 << index
        packed.at_moment[effect.moment] |= bit
        packed.with_effect[effect.kind] |= bit
