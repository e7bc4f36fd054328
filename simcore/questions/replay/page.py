"""A playthrough as text, as a page, and as the command that plays it again."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from simcore.engine.contract import NO_ITEM
from simcore.inputs.receipts import receipts
from simcore.reporting import provenance
from simcore.reporting.text import harmless, listing, one_line, plain

if TYPE_CHECKING:
    from simcore.questions.replay.measure import Watched
    from simcore.runs.playthrough import Playthrough

PLAIN_DRAWING = Path(provenance.__file__).parent / "templates" / "plain_table"
DATA_FORMAT = 1


def title_of(game: "Playthrough") -> str:
    return f"Game {game.index} of seed {game.plan.seed}"


def seats_of(game: "Playthrough") -> list[str]:
    """Who sits in each seat, with what they may not do."""
    rules = game.plan.rules
    items, kinds, seats = rules.game.items(rules), rules.game.machine.action_kinds, []
    for seat, player in enumerate(game.players):
        entrant = game.plan.lineup[player]
        item = game.bar.item if game.bar and game.bar.seat == seat else entrant.barred_item
        barred = [items[item]] if item != NO_ITEM else []
        barred += [name for kind, name in enumerate(kinds) if entrant.barred_kinds >> kind & 1]
        seats.append(entrant.name + (f", barred from {listing(barred)}" if barred else ""))
    return seats


def replay_command(answer: "Watched", game: "Playthrough") -> str:
    setup, run = answer.setup, answer.options.run
    own: dict[str, Any] = {"index": game.index}
    if game.bar:
        own |= {"bar": setup.game.items(setup.rules)[game.bar.item], "seat": game.bar.seat}
    if run is None:
        alone = replace(setup, games=None, precision=None)
        return provenance.command(replace(answer, setup=alone), "replay", own)
    return stored_command(answer, "replay", own)


def stored_command(answer: "Watched", question: str, own: dict[str, Any]) -> str:
    """The manifest has the rest, but for strategies that had to be pointed out."""
    given = ",".join(answer.setup.flags.get("strategies") or ())
    flags = {"run": answer.options.run, "strategies": None if given in ("", "balanced") else given, **own}
    words = [word for key, value in flags.items() if value is not None for word in (f"--{key}", str(value))]
    return " ".join(map(provenance.quoted, ["simcore", question, answer.setup.game.address, *words]))


def log_lines(game: "Playthrough") -> Iterator[str]:
    """The whole game in words. Steps have the numbers that the page gives them."""
    rules = game.plan.rules.game
    yield one_line(f"{rules.title} · {title_of(game)}")
    for seat, (name, player) in enumerate(zip(game.names, seats_of(game), strict=True)):
        yield one_line(f"{name}: {player}" if name == f"Seat {seat}" else f"{name} (seat {seat}): {player}")
    turn, phase = None, ""
    for number, step in enumerate(game.steps):
        if step.turn != turn:
            turn, phase = step.turn, ""
            yield from ("", f"{rules.turn_word.capitalize()} {turn}" if turn else "Set-up")
        if step.phase != phase:
            phase = step.phase
            yield f"  {phase}"
        for place, line in enumerate(step.lines):
            yield f"{'' if place else number:>7}  {one_line(line)}"
        yield from (f"{'':9}| {one_line(line)}" for line in step.standing)


def page(
    game: "Playthrough",
    command: str,
    notices: Sequence[str] = (),
    label: str = "",
    back: str = "",
    start: int = 0,
) -> str:
    """One file that needs no network, open at step `start`. `back` is the address of a page linking to it."""
    from markupsafe import Markup

    from simcore.reporting.pages import render

    rules = game.plan.rules
    steps = [
        [
            step.turn,
            step.phase,
            step.seat,
            plain("\n".join(map(one_line, step.lines))),
            step.marks,
            step.changes,
        ]
        for step in game.steps
    ]
    data = {
        "format": DATA_FORMAT,
        "turnWord": rules.game.turn_word.capitalize(),
        "names": game.names,
        "players": seats_of(game),
        "winners": game.winners if len(game.names) > 1 else [],
        "legend": game.legend,
        "steps": steps,
        "start": start,
    }
    folder = game.drawing or PLAIN_DRAWING
    drawing = {
        part: Markup((folder / name).read_text(encoding="utf-8") if (folder / name).exists() else "")
        for part, name in (("script", "table.js"), ("style", "table.css"), ("pieces", "pieces.svg"))
    }
    html = render(
        "replay.html",
        game=rules.game.title,
        title=f"{label}: {title_of(game).lower()}" if label else title_of(game),
        command=command,
        back=back,
        notices=notices,
        fault=game.fault or "",
        caveats=(*receipts(rules), *rules.warnings, *rules.game.caveats(rules)),
        data=_script_data(data),
        drawing=drawing,
    )
    return re.sub(r"\n +", "\n", html)


def _script_data(data: Any) -> Any:
    from jinja2.utils import htmlsafe_json_dumps

    def cleaned(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: cleaned(each) for key, each in value.items()}
        if isinstance(value, list | tuple):
            return [cleaned(each) for each in value]
        return harmless(value) if isinstance(value, str) else int(value) if isinstance(value, bool) else value

    return htmlsafe_json_dumps(cleaned(data), separators=(",", ":"), ensure_ascii=False)
