"""Beginners against experts. Where a study asks both the same, the verdicts are the experts' alone."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from simcore.asking.answer import Answer
from simcore.asking.versions import plays_alike
from simcore.questions.compare.figures import by_measure, estimate_of
from simcore.questions.run.view import ORDINALS
from simcore.reporting.charts import Dots
from simcore.reporting.limit_words import limit_findings
from simcore.reporting.measure_words import capital
from simcore.reporting.presentation import Finding, Plot, Presentation
from simcore.reporting.provenance import who
from simcore.stats.estimate import Estimate
from simcore.stats.measures import Measure
from simcore.stats.movement import least_that_matters, unpaired_difference
from simcore.stats.verdicts import Words, away, verdicts
from simcore.study.panels import authority

SEAT_EDGE = 0.02  # from an even share


def twin_of(answer: Answer, study: Sequence[Answer]) -> Answer | None:
    """The answer that has its main measure of the same rules, with experts in every seat."""
    setup, main = answer.setup, {figure.measure for figure in answer.figures[:1]}
    for other in () if setup.all_experts else sorted(study, key=authority):
        alike = (other.setup.game, other.setup.players) == (setup.game, setup.players)
        shared = not main.isdisjoint(figure.measure for figure in other.figures)
        if (
            alike
            and shared
            and other.setup.all_experts
            and not other.withheld
            and plays_alike(setup, other.setup.rules)
        ):
            return other
    return None


def levelled(shown: Presentation, answer: Answer, study: Sequence[Answer], second: bool) -> Presentation:
    """`second` says that the panels have their verdicts from another answer."""
    if answer.withheld:
        return shown
    twin = twin_of(answer, study)
    findings = list(_contrasts(answer, twin)) if twin else []
    if not second:
        settled = ("seat_advantage",) if twin else ()
        return replace(
            shown, findings=[*findings, *(each for each in shown.findings if each.topic not in settled)]
        )
    note = f"These are the figures of {who(answer.setup)}, for comparison. The verdicts are in the panels."
    tables = [
        replace(table, columns=[each for each in table.shown if each.key not in ("verdict", "warnings")])
        for table in shown.tables
    ]
    return replace(
        shown,
        findings=[Finding(note), *findings, *limit_findings(answer)],
        tables=tables,
        plots=list(map(_unjudged, shown.plots)),
    )


def _unjudged(plot: Plot) -> Plot:
    if isinstance(plot.draw, Dots) and plot.draw.series == "verdict":
        return replace(plot, draw=replace(plot.draw, series=None))
    return plot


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
            others.append(measure.subject)
    players = who(beginners.setup)
    if seats:
        yield Finding(f"{capital(players)} {max(seats)[1]}.", "", "warning", topic="levels: seats")
    yield from Finding.naming(f"Experts and {players} differ on", others, most=4)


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
