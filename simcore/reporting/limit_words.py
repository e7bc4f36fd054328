"""What a reader is told of games that reached a limit."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from simcore.asking.answer import Answer, AtLimit
from simcore.reporting.presentation import Finding, Presentation
from simcore.reporting.text import listing

AT_LIMIT = "capped"
KEPT = "length"  # the topic of findings that judge nothing


def with_limits_told(shown: Presentation, answer: Answer) -> Presentation:
    findings = list(limit_findings(answer))
    if not answer.withheld:
        return replace(shown, findings=[*findings, *shown.findings]) if findings else shown
    # A plot is often passed on alone.
    plots = [
        replace(plot, title=f"{plot.title} (no verdicts: games reached a limit)") for plot in shown.plots
    ]
    kept = [each for each in shown.findings if each.topic == KEPT]
    return replace(shown, findings=[*findings, *kept], plots=plots)


def limit_findings(answer: Answer) -> Iterator[Finding]:
    own = [each for each in answer.at_limit if not each.changes]
    others = [each for each in answer.at_limit if each.changes]
    if own:
        said = _reached(answer, own[:1])
        if answer.withheld:
            said += " So there are no verdicts: the figures show that limit, and not the game."
        yield Finding(said, own[0].advice, "problem" if answer.withheld else "warning", AT_LIMIT)
    if answer.withheld:
        return
    if broken := [each for each in others if each.withheld]:
        said = f"{_reached(answer, broken)} Verdicts that rest on those games are withheld."
        yield Finding(said, broken[0].advice, "problem", f"{AT_LIMIT} elsewhere")
    if slight := [each for each in others if not each.withheld]:
        yield Finding(_reached(answer, slight), slight[0].advice, "warning")


def _reached(answer: Answer, found: Sequence[AtLimit]) -> str:
    def when(each: AtLimit) -> str:
        players = listing(dict.fromkeys(each.lineup)) + " playing"
        if len(each.lineup) != answer.setup.players:
            players = f"{len(each.lineup)} players"
        is_usual = list(each.lineup) == answer.setup.strategy_names
        return " and ".join(filter(None, [listing(each.changes, 3), players * (not is_usual)]))

    worst, *rest = found
    said = f"{_share(worst.share)} of the games reached {worst.limit}."
    said = f"With {when(worst)}, {said}" if when(worst) else said[0].upper() + said[1:]
    return said + f" Games also reached a limit with {listing(map(when, rest), 4)}." * bool(rest)


def _share(share: float) -> str:
    if share == 1:
        return "all"
    if not 0.001 <= share <= 0.999:
        return "under 0.1%" if share < 0.001 else "over 99.9%"
    return f"{share:.0%}" if 0.1 <= share <= 0.99 else f"{share:.1%}"
