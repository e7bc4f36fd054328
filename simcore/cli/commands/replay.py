from pathlib import Path
from typing import Annotated, Any

import typer

import simcore
from simcore.cli.flags import GameName

RUN = "A stored run, in OUT/runs. It gives the rules, the seed and the strategies."
BAR = "Play the game with this card or trait barred to one seat."
SEAT = "The seat that --bar applies to, from 0. Default: the game's winner."


def replay(
    context: typer.Context,
    game: GameName,
    index: Annotated[int, typer.Option(metavar="N", help="Which game of the seed or run, from 0.")] = 0,
    run: Annotated[Path | None, typer.Option(metavar="FOLDER", help=RUN)] = None,
    bar: Annotated[str | None, typer.Option(metavar="NAME", help=BAR)] = None,
    seat: Annotated[int | None, typer.Option(metavar="N", help=SEAT)] = None,
    **options: Any,
) -> object:
    """Watch one game: its log, and a page that steps through the table."""
    result = simcore.replay(game, index=index, run=run, bar=bar, seat=seat, **options)
    if failure := result.error:

        def fail() -> None:
            raise failure

        context.call_on_close(fail)  # once the log is printed and the page is saved
    return result
