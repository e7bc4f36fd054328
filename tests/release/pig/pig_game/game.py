"""What simcore needs to know of Pig."""

from pathlib import Path

from pig_game import rules
from simcore.engine.contract import Machine
from simcore.games.contract import Game, RuleSet
from simcore.games.schema import Settings, rule


class PigSettings(Settings):
    goal: int = rule(100, "published", "The score that wins.", ge=1, le=1000)
    sides: int = rule(6, "published", "The faces of the die.", ge=2, le=20)


def pack(rule_set: RuleSet, players: int) -> rules.Rules:
    packed = rules.Rules()
    packed.goal, packed.sides = rule_set.settings.goal, rule_set.settings.sides
    return packed


GAME = Game(
    name="pig",
    title="Pig",
    players=range(2, 7),
    settings=PigSettings,
    tables=(),
    machine=Machine(
        state=rules.State,
        view=rules.View,
        rules=rules.Rules,
        most_actions=2,
        luck=("dice",),
        action_kinds=("roll", "hold"),
        start=rules.start,
        legal=rules.legal,
        apply=rules.apply,
        finish=rules.finish,
        sample=rules.sample,
        score=rules.score,
        wiped_out=rules.wiped_out,
        holds=rules.holds,
    ),
    strategies=Path(__file__).parent / "strategies",
    pack=pack,
    items=lambda rule_set: (),
    describe_card=lambda rule_set, table, card: "",
    caveats=lambda rule_set: (),
)
