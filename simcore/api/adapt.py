from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Unpack

from simcore.api.asking import ask
from simcore.api.result import Result
from simcore.errors import InputError
from simcore.files import write_whole
from simcore.games.contract import find_game
from simcore.reporting.strategy_file import check_replaceable, file_name, strategy_toml
from simcore.studies.setup import Options


def adapt(
    game: str,
    *,
    trials: int | None = None,
    trial_games: int | None = None,
    also_players: str | Sequence[int] = (),
    name: str = "adapted",
    **options: Unpack[Options],
) -> Result:
    """Tune a strategy's weights for the rules at hand, and see whether one style dominates.

    The first of `strategies` is tuned against the others, in `trials` tries of `trial_games` games. `games`
    fresh ones confirm it. With `out`, it is written there as a TOML strategy, whose path is `result.file`.
    `also_players` lists other numbers of players at which it must do well too.
    """
    out = options.get("out")
    path = None if out is None else Path(out, file_name(find_game(game).name, str(name)))
    if path:
        check_replaceable(path)
        _check_not_playing(path, options.get("strategies"))
    own = {"trial_games": trial_games, "also_players": also_players, "name": name} | (
        {} if trials is None else {"trials": trials}
    )
    answer = ask("adapt", game, options, **own).answer
    file = None
    if path and (text := strategy_toml(answer, path.parent)):
        check_replaceable(path)  # again, as the search may have been long
        write_whole(path, text)
        file = str(path)
    return Result(replace(answer, summary={**answer.summary, "file": file}))


def _check_not_playing(path: Path, strategies: object) -> None:
    listed = strategies if isinstance(strategies, list | tuple) else str(strategies).split(",")
    if any(
        isinstance(each, str | Path) and Path(str(each).strip()).resolve() == path.resolve()
        for each in listed
    ):
        raise InputError(
            f"{path} is one of the players, and the result would replace it. Choose another --name."
        )
