"""A few games in which, between them, every card is played and every event drawn."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from simcore.questions.replay.measure import answer_of
from simcore.questions.replay.page import page, replay_command
from simcore.reporting.presentation import SidePage
from simcore.reporting.provenance import who
from simcore.runs.playthrough import Playthrough, play_through
from simcore.study.panels import Catalogue

MOST_GAMES = 30  # that are searched, for each kind of player


class Example(NamedTuple):
    page: SidePage
    step: int
    who: str


def examples_of(catalogue: Catalogue, only: str = "") -> dict[str, Example]:
    """By each panel's anchor. What the best players never touch is looked for among the others."""
    found: dict[str, Example] = {}
    cards = {card.name for table in catalogue.rules.tables.values() for card in table.cards}
    wanted = [panel for panel in catalogue if panel.name in cards and only in ("", panel.anchor)]
    setups = {
        who(each.answer.setup): each.answer.setup for each in catalogue.sources if each.appraisal.picture
    }
    for players, setup in setups.items():
        setup = replace(setup, rules=catalogue.rules, execution=replace(setup.execution, progress=None))
        for index in range(MOST_GAMES):
            if len(found) == len(wanted):
                break
            game = play_through(setup.plan(), index)
            steps = dict(sorted(_appearances(game, cards), reverse=True))  # the earliest of each
            if new := [each for each in wanted if each.name in steps and each.anchor not in found]:
                command = replay_command(answer_of(setup, game, None, []), game)
                name = f"{len({each.page.path for each in found.values()}) + 1}.html"
                side = SidePage("", name, partial(page, game, command))
                found |= {each.anchor: Example(side, steps[each.name], players) for each in new}
    return found


def _appearances(game: Playthrough, cards: set[str]) -> Iterator[tuple[str, int]]:
    """What players hold appears when it is played, and the rest when the log names it."""
    items = game.plan.rules.game.items(game.plan.rules)
    yield from ((items[item], step) for (_, item), step in game.used.items())
    names = re.compile("|".join(map(re.escape, sorted(cards, key=len, reverse=True))))
    for number, step in enumerate(game.steps):
        yield from ((name, number) for name in names.findall(" ".join(step.lines)) if name not in items)
