"""Why Humans Why?, as the `simcore.games` entry point gives it."""

from simcore.files import bundled
from simcore.games.contract import Game, RuleSet
from simcore.games.why_humans_why.action_words import describe_action
from simcore.games.why_humans_why.cards import ABILITIES, EVENTS
from simcore.games.why_humans_why.columns import read_log
from simcore.games.why_humans_why.machine import MACHINE
from simcore.games.why_humans_why.pack import pack
from simcore.games.why_humans_why.parts import EVENT_DECK, MARKET
from simcore.games.why_humans_why.settings import GameSettings
from simcore.games.why_humans_why.sight import SIGHT
from simcore.games.why_humans_why.terms import BOARD_NAMES, MOST_PLAYERS
from simcore.games.why_humans_why.wording import caveats, describe_card


def ability_names(rule_set: RuleSet) -> tuple[str, ...]:
    return tuple(ability.name for ability in rule_set.cards("abilities"))


GAME = Game(
    name="why-humans-why",
    title="Why Humans Why?",
    players=range(1, MOST_PLAYERS + 1),
    settings=GameSettings,
    tables=(ABILITIES, EVENTS),
    machine=MACHINE,
    strategies=bundled("strategies") / "why_humans_why",
    pack=pack,
    needs_extras=lambda packed: packed.clause_count > 0,
    items=ability_names,
    describe_card=describe_card,
    caveats=caveats,
    describe_action=describe_action,
    turn_word="round",
    seat_names=tuple(f"{name} board" for name in BOARD_NAMES),
    market=MARKET,
    events=EVENT_DECK,
    sight=SIGHT,
    log=read_log,
    numbers=lambda rules, card: {"cost": card.cost, "copies": card.copies},
    barring="A barred card is still offered, but can be neither picked nor bought.",
)
