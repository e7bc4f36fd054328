"""Balance checks in words, and as JUnit XML."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING
from xml.etree import ElementTree

from simcore.reporting.presentation import Finding
from simcore.reporting.text import counted, estimate, exists, in_points, listing, one_line
from simcore.study.checks import Judged, Outcome

if TYPE_CHECKING:
    from simcore.asking.answer import Figure


def figure_text(figure: "Figure", spec: str = "") -> str:
    """With as many decimals as its interval can bear. Checks show fractions, as their bounds do."""
    if figure.value is None or not exists(figure.value):
        return f"no value ({figure.verdict})" if figure.verdict else "no value"
    percent, sign = spec.endswith("%"), "+" * in_points(spec)
    width = figure.high - figure.low if figure.low is not None and figure.high is not None else 0
    if not 0 < width < math.inf:
        return estimate(figure.value, figure.low, figure.high, spec if percent else ".6g")
    decimals = min(max(1 - math.floor(math.log10(width)) - 2 * percent, 0), 6)
    return estimate(figure.value, figure.low, figure.high, f"{sign}.{decimals}{'%' if percent else 'f'}")


def check_name(outcome: Outcome) -> str:
    check = outcome.check
    least, most = check.bounds
    demands = []
    if check.within is not None:
        demands.append(f"within {most:g} of 0")
    else:
        demands += [f"at least {least:g}"] * (least > -math.inf) + [f"at most {most:g}"] * (most < math.inf)
    if check.never:
        demands.append(f"never {' or '.join(check.never)}")
    subject = f" of {listing(check.subject)}" if check.subject else ""
    scope = ", ".join(filter(None, (check.game, check.section)))
    stated = f"{check.measure.replace('_', ' ')}{subject} {' and '.join(demands)}"
    if check.title:
        return f"{check.title} ({stated})"
    return stated[0].upper() + stated[1:] + (f" ({scope})" if scope else "")


def check_detail(outcome: Outcome, most: int = 6) -> str:
    if outcome.error:
        return outcome.error
    failed = [each for each in outcome.judged if each.failed]
    close = [each for each in outcome.judged if each.close]
    several = len({each.part.key for each in outcome.judged}) > 1

    def named(each: Judged) -> str:
        figure = each.figure
        banned = figure.verdict.casefold() in map(str.casefold, outcome.check.never)
        subject = f"{figure.subject} is " if figure.subject else ""
        place = f" in {each.part.label}" if several else ""
        return subject + (figure.verdict if banned else figure_text(figure)) + place

    if failed:
        others = f"; and {len(failed) - most} more" if len(failed) > most else ""
        doubt = " More games could change this." if all(each.close for each in failed) else ""
        return f"Out of bounds: {'; '.join(map(named, failed[:most]))}{others}.{doubt}"
    nearest = min(outcome.judged, key=lambda each: room(outcome, each))
    spare = f", {room(outcome, nearest):.2g} inside its bound" * outcome.check.bounded
    spare = ", outside its bound but not surely" if room(outcome, nearest) < 0 else spare
    if len(outcome.judged) == 1:
        return f"In bounds: {named(nearest)}{spare}." + " More games could change this." * bool(close)
    doubt = f" For {len(close)} the interval crosses a bound, so more games could change this."
    closest = f" The nearest: {named(nearest)}{spare}." * outcome.check.bounded
    return f"No failure among {counted(len(outcome.judged), 'figure')}.{closest}{doubt if close else ''}"


def room(outcome: Outcome, judged: Judged) -> float:
    """From the figure to the nearer bound."""
    (least, most), value = outcome.check.bounds, judged.figure.value
    return math.inf if value is None else min(value - least, most - value)


def _nearest_to_failing(outcomes: Sequence[Outcome]) -> str:
    """By how many of its own intervals it is from a bound."""

    def nearness(pair: tuple[Outcome, Judged]) -> float:
        figure = pair[1].figure
        return room(*pair) / ((figure.high or 0) - (figure.low or 0) or 1e-9)

    pairs = [(outcome, each) for outcome in outcomes if outcome.check.bounded for each in outcome.judged]
    if not pairs:
        return ""
    outcome, judged = min(pairs, key=nearness)
    figure, name = judged.figure, outcome.check.measure.replace("_", " ")
    bound = min(outcome.check.bounds, key=lambda each: abs(each - (figure.value or 0)))
    name += f" of {figure.subject}" * bool(figure.subject)
    return f" Nearest: {name} is {figure.value:.3g}, against {bound:g}."


def check_findings(outcomes: Sequence[Outcome]) -> list[Finding]:
    findings = []
    for outcome in outcomes:
        told = f"{check_name(outcome)}. {check_detail(outcome)}"
        if outcome.status == "failed":
            advice = "Change the rules or cards named, or loosen the check if this is how the game should be."
            findings.append(Finding(f"Check failed: {told}", advice, "problem"))
        elif outcome.status == "error":
            advice = "Until this is mended, the check guards nothing."
            findings.append(Finding(f"Check could not be made: {told}", advice, "problem"))
    if outcomes and not findings:
        passed = "The balance check" if len(outcomes) == 1 else f"All {len(outcomes)} balance checks"
        close = sum(any(each.close for each in outcome.judged) for outcome in outcomes)
        doubt = f" ({close} too narrowly to be sure)" if close else ""
        findings.append(Finding(f"{passed} passed{doubt}.{_nearest_to_failing(outcomes)}", "", "good"))
    return findings


def junit(title: str, outcomes: Sequence[Outcome], mark: str) -> str:
    statuses = [outcome.status for outcome in outcomes]
    counts = {"tests": len(statuses), "failures": statuses.count("failed"), "errors": statuses.count("error")}
    attributes = {"name": one_line(title)} | {key: str(count) for key, count in counts.items()}
    suites = ElementTree.Element("testsuites", attributes)
    suite = ElementTree.SubElement(suites, "testsuite", attributes)
    for outcome in outcomes:
        group = f"balance.{outcome.check.game or 'all'}"
        case = ElementTree.SubElement(suite, "testcase", classname=group, name=one_line(check_name(outcome)))
        kind = {"passed": "system-out", "failed": "failure", "error": "error"}[outcome.status]
        detail = ElementTree.SubElement(case, kind)
        detail.text = one_line(check_detail(outcome, most=1000))
        if outcome.status != "passed":
            detail.set("message", one_line(check_detail(outcome)))
    ElementTree.indent(suites)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{mark}\n{ElementTree.tostring(suites, "unicode")}\n'
