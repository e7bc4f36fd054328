"""Evolution: Random Mutations, as the rest of simcore sees it."""

from operator import attrgetter

from simcore.engine.contract import Machine
from simcore.files import bundled
from simcore.games.contract import Game, Limit, RuleSet
from simcore.games.evolution.action_words import describe_action
from simcore.games.evolution.actions import ACTION_KINDS, MOST_ACTIONS
from simcore.games.evolution.cards import PLANTS, TRAITS, TraitCard, points_of, traits_in_play
from simcore.games.evolution.columns import read_log
from simcore.games.evolution.describe import caveats, describe_card
from simcore.games.evolution.packing import pack
from simcore.games.evolution.rules import MOST_PLAYERS, Rules
from simcore.games.evolution.sampling import sample
from simcore.games.evolution.scoring import finish, holds, score, wiped_out
from simcore.games.evolution.settings import EvolutionSettings
from simcore.games.evolution.sight import SIGHT
from simcore.games.evolution.state import LUCK, State, View
from simcore.games.evolution.turn import apply, legal, start


def items(rules: RuleSet) -> tuple[str, ...]:
    return tuple(card.name for card in traits_in_play(rules))


def numbers(rules: RuleSet, card: TraitCard) -> dict[str, int]:
    """Empty points follow the need, and a plant's trait has neither."""
    of_animals = {} if card.for_plants else {"need": card.need, "points": points_of(rules, card)}
    return of_animals | {"copies": card.copies}


def limit(rules: RuleSet) -> Limit:
    return Limit(
        f"the limit of {rules.settings.most_turns:,} turn{'s' * (rules.settings.most_turns > 1)}",
        "Look for a rule that keeps the deck from running out, or raise `most_turns`. "
        "If the real game ends there, set limit_is_rule=true.",
        rules.settings.limit_is_rule,
    )


GAME = Game(
    name="evolution",
    title="Evolution: Random Mutations",
    players=range(2, MOST_PLAYERS + 1),
    settings=EvolutionSettings,
    tables=(TRAITS, PLANTS),
    machine=Machine(
        state=State,
        view=View,
        rules=Rules,
        most_actions=MOST_ACTIONS,
        luck=LUCK,
        action_kinds=ACTION_KINDS,
        start=start,
        legal=legal,
        apply=apply,
        finish=finish,
        sample=sample,
        score=score,
        wiped_out=wiped_out,
        holds=holds,
    ),
    strategies=bundled("strategies") / "evolution",
    pack=pack,
    items=items,
    describe_card=describe_card,
    caveats=caveats,
    describe_action=describe_action,
    numbers=numbers,
    sight=SIGHT,
    limit=limit,
    log=read_log,
    needs_extras=attrgetter("has_effects"),
    barring="Cards are played unseen, so a barred trait becomes a new species when it is revealed.",
)
