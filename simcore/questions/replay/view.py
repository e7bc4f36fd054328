from functools import partial

from simcore.questions.replay.measure import Watched
from simcore.questions.replay.page import page, replay_command, title_of
from simcore.reporting.presentation import Column, Finding, Presentation, SidePage, Table

SEATS = (
    Column("seat"),
    Column("name"),
    Column("strategy"),
    Column("score"),
    Column("win_share", "Share of the win", format=".0%"),
)


def present(answer: Watched) -> Presentation:
    game, notices = answer.playthroughs["game"], answer.summary["notices"]
    findings = [Finding(notice, severity="warning") for notice in notices]
    if game.fault:
        findings.append(Finding(str(game.fault), "The log stops just before it.", "problem"))
    else:
        findings.append(Finding(" ".join(game.steps[-1].lines)))
    name = f"seed-{game.plan.seed}-game-{game.index}{'-barred' if game.bar else ''}.html"
    return Presentation(
        title_of(game),
        findings,
        [Table("Seats", answer.tables["seats"], SEATS), Table("Steps", answer.tables["steps"], detail=True)],
        files=[SidePage("Watch it", name, partial(page, game, replay_command(answer, game), notices))],
    )
