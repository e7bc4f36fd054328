"""One panel for each card, trait and event, from all the answers about one game's rules.

Where several answers give a figure, the panel has one: the experts', and of those the tuner's, which its
changes were played against. A beginner's stands beside it as such, with no verdict.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from importlib.util import find_spec
from typing import Any, NamedTuple

from simcore.asking.advice import Change
from simcore.asking.answer import Answer
from simcore.games.contract import RuleSet
from simcore.games.parts import is_approximate
from simcore.questions import suited
from simcore.questions.compare.figures import headline_questions
from simcore.reporting.changes import change_finding, told
from simcore.reporting.presentation import Finding
from simcore.reporting.profiles import Appraisal, Profile
from simcore.reporting.provenance import who
from simcore.reporting.text import slug
from simcore.reporting.verdict_words import WORDS, tone_of


class Source(NamedTuple):
    answer: Answer
    appraisal: Appraisal


class Said(NamedTuple):
    who: str
    profile: Profile


@dataclass
class Panel:
    group: str  # its table's key
    name: str
    anchor: str
    text: str = ""
    approximate: bool = False
    said: list[Said] = field(default_factory=list)  # the best judges first
    findings: list[Finding] = field(default_factory=list)

    def first(self, part: str) -> Said | None:
        return next((each for each in self.said if getattr(each.profile, part) is not None), None)

    @property
    def judged(self) -> Said | None:
        return self.first("worth")

    @property
    def second_opinion(self) -> Said | None:
        valued = [each for each in self.said if each.profile.worth]
        return next((each for each in valued if each.who == "beginners" != valued[0].who), None)

    @property
    def verdicts(self) -> list[tuple[str, str]]:
        """The verdict and then any warnings, each in words and with its tone."""
        verdicts = (self.judged.profile.verdict, *self.judged.profile.warnings) if self.judged else ()
        return [(WORDS.get(each, each), tone_of(each) or "open") for each in verdicts]


def authority(answer: Answer) -> tuple[bool, ...]:
    """For sorting: the best judges first."""
    return not answer.setup.all_experts, answer.advice is None


def appraisal_of(answer: Answer) -> Appraisal | None:
    """From the question's `panel.py`. A tuner's table `before` has the shape of the headline question's."""
    question: Any = type(answer.options)
    table = next(iter(answer.tables.values()), None)
    if answer.advice and "before" in answer.tables:
        game = answer.setup.game
        question, table = suited(headline_questions(game)[0], game), answer.tables["before"]
    if table is None or not find_spec(f"{question.__module__}.panel"):
        return None
    appraisal: Appraisal = question.module("panel").appraise(answer, table)
    return appraisal


class Catalogue:
    """The answers must be of these rules, and of one number of players."""

    def __init__(self, rules: RuleSet, answers: Sequence[Answer]) -> None:
        self.rules, ranked = rules, sorted(answers, key=authority)
        self.sources = [Source(each, found) for each in ranked if (found := appraisal_of(each))]
        self.main = next(
            (each for each in self.sources if each.appraisal.picture and each.appraisal.profiles), None
        )
        self.tuned = next((each for each in ranked if each.advice), None)
        self._panels: dict[tuple[str, str], Panel] = {}
        for answer, appraisal in sorted(self.sources, key=lambda each: each is not self.main):
            for profile in appraisal.profiles:
                panel = self._panel(appraisal.group, profile.name)
                panel.said.append(Said(who(answer.setup), profile))
                panel.text = panel.text or profile.text
        self._read_cards()
        for change in self.changes:
            for name in dict.fromkeys([change.subject, *(cell.name for cell in change.cells)]):
                if named := self.find(name):
                    named.findings.append(change_finding(rules.game, change))

    @property
    def changes(self) -> Sequence[Change]:
        return told(self.tuned.advice) if self.tuned and self.tuned.advice else ()

    @property
    def groups(self) -> dict[str, list[Panel]]:
        groups: dict[str, list[Panel]] = {}
        for panel in self:
            groups.setdefault(panel.group, []).append(panel)
        return groups

    def __iter__(self) -> Iterator[Panel]:
        """The most wrong cards first."""
        return iter(self._panels.values())

    def find(self, name: str, group: str = "") -> Panel | None:
        return next((each for each in self if each.name == name and group in ("", each.group)), None)

    def is_second_opinion(self, answer: Answer) -> bool:
        """Whether the panels take another answer's figures in place of this one's."""
        valuing = [each for each in self.sources if any(profile.worth for profile in each.appraisal.profiles)]
        groups = [each.appraisal.group for each in valuing]
        return any(
            each.answer is answer and groups[place] in groups[:place] for place, each in enumerate(valuing)
        )

    def _panel(self, group: str, name: str) -> Panel:
        if (group, name) not in self._panels:
            panel = Panel(group, name, slug(f"{self.rules.game.name}-{group}-{name}"))
            if any(each.anchor == panel.anchor for each in self):
                panel = replace(panel, anchor=f"{panel.anchor}-{len(self._panels)}")
            self._panels[group, name] = panel
        return self._panels[group, name]

    def _read_cards(self) -> None:
        game, items = self.rules.game, set(self.rules.game.items(self.rules))
        for key, table in self.rules.tables.items():
            drawn = game.events is not None and game.events.table == key
            for card in table.cards:
                if drawn or card.name in items or (key, card.name) in self._panels:
                    panel = self._panel(key, card.name)
                    panel.text, panel.approximate = (
                        game.describe_card(self.rules, key, card),
                        is_approximate(card),
                    )
