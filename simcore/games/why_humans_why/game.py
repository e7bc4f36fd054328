"""Why Humans Why?, as the `simcore.games` entry point gives it."""

from simcore.files import bundled
from simcore.games.contract import Game, Limit, RuleSet
from simcore.games.why_humans_why.action_words import describe_action
from simcore.games.why_humans_why.cards import ABILITIES, EVENTS
from simcore.games.why_humans_why.columns import read_log
from simcore.games.why_humans_why.machine import MACHINE
from simcore.games.why_humans_why.pack import pack
from simcore.games.why_humans_why.parts import EVENT_DECK, MARKET
from simcore.games.why_humans_why.settings import GameSettings
from simcore.games.why_humans_why.sight import SIGHT
from simcore.games.why_humans_why.terms import BOARD_NAMES, MOST_COUNT, MOST_PLAYERS
from simcore.games.why_humans_why.wording import caveats, describe_card


def ability_names(rule_set: RuleSet) -> tuple[str, ...]:
    return tuple(ability.name for ability in rule_set.cards("abilities"))


def limit(rules: RuleSet) -> Limit:
    ceiling, *others = {rules.settings.of_board(board.casefold()).ceiling for board in BOARD_NAMES}
    raising = f", or raise the ceiling (at most {MOST_COUNT:,})" * (
        min(ceiling, *others, MOST_COUNT) < MOST_COUNT
    )
    return Limit(
        "a board's ceiling on its counts" if others else f"the ceiling of {ceiling:,} on a count",
        f"Look for a rule or a card that lets a count grow without end{raising}. "
        "If the real game stops there, set limit_is_rule=true.",
        rules.settings.limit_is_rule,
    )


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
    limit=limit,
    log=read_log,
    numbers=lambda rules, card: {"cost": card.cost, "copies": card.copies},
    barring="A barred card is still offered, but can be neither picked nor bought.",
)
