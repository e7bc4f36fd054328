from collections.abc import Mapping, Sequence
from typing import Unpack

from simcore.api.asking import ask
from simcore.api.result import Result
from simcore.studies.comparing.ranges import Ranges
from simcore.studies.setup import Options


def sensitivity(
    game: str,
    *,
    questions: str | Sequence[str] | None = None,
    assumptions: str | Sequence[str] | None = None,
    vary: Ranges | None = None,
    pool: str | Sequence[str] | Mapping[str, int] | None = None,
    strong: bool = False,
    **options: Unpack[Options],
) -> Result:
    """Which findings hold under every plausible value of the assumed rules, and with other players.

    `questions` are asked again under each condition: by default "run" and the game's headline question.
    `assumptions` chooses among the assumed rules ("climate", "all", "none"); `vary` adds any rule's values.
    `pool` names the strategies ("scripts", "none", or NAME=GAMES for a slow one); `strong` adds the bundled
    strong players, on fewer games.
    """
    own = {"questions": questions, "assumptions": assumptions, "vary": vary, "pool": pool, "strong": strong}
    return ask("sensitivity", game, options, **own)
