"""Beginners against experts. Where a study plays both, only the experts' games can call for a fix."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from simcore.asking.answer import Answer, Figure
from simcore.asking.versions import plays_alike
from simcore.questions.compare.figures import by_measure, estimate_of
from simcore.questions.run.view import ORDINALS
from simcore.reporting.presentation import Finding, Presentation
from simcore.reporting.provenance import expert_command, players_of
from simcore.reporting.text import listing
from simcore.stats.estimate import Estimate
from simcore.stats.measures import Measure
from simcore.stats.movement import least_that_matters, unpaired_difference
from simcore.stats.verdicts import UNSURE, Words, away, verdicts

SEAT_EDGE = 0.02  # from an even share
NO_VERDICT = ("", UNSURE, "unmodelled")


def twin_of(answer: Answer, study: Sequence[Answer]) -> Answer | None:
    """The same question of the same rules, with experts in every seat."""
    setup = answer.setup
    for other in () if setup.all_experts else study:
        alike = (other.question, other.setup.game, other.setup.players) == (
            answer.question,
            setup.game,
            setup.players,
        )
        if alike and other.setup.all_experts and plays_alike(setup, other.setup.rules):
            return other
    return None


def levelled(shown: Presentation, answer: Answer, study: Sequence[Answer]) -> Presentation:
    experts_play = any(each.setup.all_experts and each.setup.game == answer.setup.game for each in study)
    if answer.setup.all_experts or not experts_play:
        return shown
    twin = twin_of(answer, study)
    advice = "Act on the experts' figures." if twin else f"Ask the expert first: `{expert_command(answer)}`"
    findings = [
        replace(each, severity="warning", advice=advice) if each.severity == "problem" else each
        for each in shown.findings
    ]
    return replace(shown, findings=[*(_contrasts(answer, twin) if twin else ()), *findings])


def _contrasts(beginners: Answer, experts: Answer) -> Iterator[Finding]:
    theirs, ours = by_measure(beginners), by_measure(experts)
    measures = [
        each for each in ours if each in theirs and (ours[each].verdict or each.name == "seat_win_rate")
    ]
    pairs = [
        (estimate_of(theirs[each], beginners.games), estimate_of(ours[each], experts.games))
        for each in measures
    ]
    cases = [
        away(unpaired_difference(*pair), least_that_matters(each, pair[0]))
        for each, pair in zip(measures, pairs, strict=True)
    ]
    seats, others = [], []
    for measure, pair, moved in zip(measures, pairs, verdicts(cases, Words("up", "down")), strict=True):
        if moved and measure.name == "seat_win_rate":
            seats += _seat_contrast(beginners, measure, *pair)
        elif moved:
            others += _verdict_contrast(theirs[measure], ours[measure])
    who = f"Beginners ({players_of(beginners)})"
    if seats:
        yield Finding(f"{who} {max(seats)[1]}.", "", "warning", topic="levels: seats")
    if others:
        text = f"{who} and experts disagree: {listing(others, 3)}."
        yield Finding(text, "", "warning", topic=f"levels: {beginners.question}")


def _seat_contrast(
    beginners: Answer, measure: Measure, theirs: Estimate, ours: Estimate
) -> list[tuple[float, str]]:
    game, even, seat = beginners.setup.game, 1 / beginners.setup.players, int(measure.subject.split()[-1])
    name = game.seat_names[seat] if game.seat_names else f"{ORDINALS[seat]} seat"
    before, after = (each.bounded[0] - even for each in (theirs, ours))
    does, do = (
        "do no better or worse" if abs(gap) < SEAT_EDGE else "win" if gap > 0 else "lose"
        for gap in (before, after)
    )
    if does == do:
        return []
    experts = "experts don't" if abs(after) < SEAT_EDGE else f"experts {do} from it"
    return [
        (abs(after - before), f"{does} from the {name} ({theirs.value:.0%}); {experts} ({ours.value:.0%})")
    ]


def _verdict_contrast(theirs: Figure, ours: Figure) -> list[str]:
    if theirs.verdict == ours.verdict or theirs.verdict in NO_VERDICT or ours.verdict in NO_VERDICT:
        return []
    return [f"{ours.subject} is {theirs.verdict} for beginners but {ours.verdict} for experts"]
