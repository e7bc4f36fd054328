"""A study on fresh seeds within a time budget, added to a history."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from time import monotonic

from simcore.asking.answer import Answer
from simcore.engine.sources import digest_of
from simcore.errors import RunError
from simcore.files import locked, remove_folder
from simcore.reporting.time_left import WORTH_SAYING, duration
from simcore.runs.pace import Clock, is_timed
from simcore.runs.plan import Stopped
from simcore.study.history import night_seed, read_history, record_night, write_history
from simcore.study.plan import Part, ReportPlan, rehearse
from simcore.study.report import StudyAnswer, play_part, play_parts
from simcore.study.standing import bands_of, standings, with_standings

log = logging.getLogger("simcore")

FIRST_SHARE, FIRST_GAMES = 1 / 64, 200  # the first pass plays this share of a section, or so many games
LEAST_GROWTH, MOST_GROWTH = 1.5, 8
PAGE_SECONDS = 2  # kept back for each section's part of the page


@contextmanager
def nightly(plan: ReportPlan, history: Path, budget: float | None) -> Iterator[StudyAnswer]:
    """Play a night and record it. The history is held, and the night's runs kept, until the block ends."""
    with locked(history, history.with_name(f".{history.name}.lock")):  # so that two nightlies take turns
        began = monotonic()
        nights = read_history(history)
        number = nights[-1].number + 1 if nights else 1
        # No later night has these seeds, so the runs are only kept to resume this one.
        scratch = history.with_name(f".night-{digest_of(history.name)[:6]}")
        plan = _for_tonight(plan, night_seed(plan.seed, number), scratch)
        rehearse(plan)
        if budget is None:
            answers = play_parts(plan)
        else:
            reserve = min(budget / 4, PAGE_SECONDS * (len(plan.parts) + 1))
            if is_timed() and budget >= WORTH_SAYING:
                log.info("This night has a budget of %s in all.", duration(budget))
            with Clock().timing():  # the budget decides, so the pace says nothing
                answers = play_until(plan, began + budget - reserve)
        if not answers:
            raise RunError(f"The budget of {budget:g} s ran out before any section finished. Raise --budget.")
        night = record_night(plan, answers, number)
        standing = {key: standings((*nights, night), key, bands_of(each)) for key, each in answers.items()}
        sections = {key: replace(entry, standing=standing[key]) for key, entry in night.sections.items()}
        nights += (replace(night, sections=sections),)
        answers = {key: with_standings(each, standing[key]) for key, each in answers.items()}
        yield StudyAnswer(plan, answers, nights)
        # Last, so that a night whose page was never written is played again and doesn't hide its news.
        write_history(history, nights)
        remove_folder(scratch)
        remove_folder(history.with_name(f".{history.name}.tonight"))  # the first release's name for it


def _for_tonight(plan: ReportPlan, seed: int, out: Path) -> ReportPlan:
    parts = tuple(
        replace(part, setup=replace(part.setup, seed=seed, execution=replace(part.setup.execution, out=out)))
        for part in plan.parts
    )
    return replace(plan, seed=seed, parts=parts)


def play_until(plan: ReportPlan, deadline: float) -> dict[str, Answer]:
    """Each section's largest answer that was finished in time.

    A first pass gives every section a few games, and each later pass extends them all alike, so a short
    budget widens every interval rather than dropping the last sections.
    """
    answers: dict[str, Answer] = {}

    def play(part: Part, games: int | None) -> None:
        if monotonic() > deadline:
            raise Stopped
        answers[part.key] = play_part(plan, part, lambda: monotonic() <= deadline, games=games)

    def extend(growth: float) -> float:
        began = monotonic()
        for part in plan.parts:
            if most := part.setup.games:
                games = min(most, round(growth * max(most * FIRST_SHARE, FIRST_GAMES)))
                if asked.get(part.key) != games:
                    asked[part.key] = games
                    play(part, games)
        return monotonic() - began

    asked: dict[str, int] = {}
    with suppress(Stopped):
        growth, seconds = 1.0, extend(1)
        for part in plan.parts:
            if not part.setup.games:  # its size is the question's own affair
                play(part, None)
        while growth * FIRST_SHARE < 1:
            affordable = 0.8 * (deadline - monotonic()) / max(seconds, 1e-3)
            growth *= min(max(affordable, LEAST_GROWTH), MOST_GROWTH)
            seconds = extend(growth)
        return answers
    log.info("The time budget is spent, so some sections have fewer games than the study asks for.")
    return answers
