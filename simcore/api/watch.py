from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from simcore.api.functions import takes
from simcore.asking.options import Shared, option
from simcore.asking.readers import ANY, PATH, whole
from simcore.errors import InputError

if TYPE_CHECKING:
    from simcore.games.contract import Game
    from simcore.workbench.watch import Watch


class WatchOptions(Shared):
    """Follow a workspace's spreadsheets, and show in the browser what each save does.

    It plays with experts unless told otherwise. In Python it returns at once, and runs until it is closed.
    """

    folder: str | PathLike[str] = option(
        PATH,
        "DIR",
        "A workspace, or a game's folder.",
        default=".",
        kw_only=False,
        flag=None,
        argument="folder",
    )
    game: str | None = option(ANY, "GAME", "Only this game.", default=None)
    port: int = option(
        whole(0, 65535), "N", "The page's port on this computer; 0 for any free one.", default=0
    )


@takes(WatchOptions)
def watch(options: WatchOptions) -> "Watch":
    from simcore.asking.setup import make_setup
    from simcore.study.plan import PER_GAME, routed
    from simcore.workbench.desk import Sheet
    from simcore.workbench.watch import Watch

    folder, flags = Path(options.folder), options.shared() | {"rules": None, "progress": None, "out": None}
    files = _rule_files(folder, options.game, options.rules)
    own = routed(flags, [game for game, _ in files])
    general = {key: value for key, value in flags.items() if key not in PER_GAME}
    sheets = []
    for game, file in files:
        # A mistake in a flag is refused now. One in a file shows on the page, where it can be mended.
        make_setup(game.address, general | own[game.name] | {"rules": "none", "set": ()})
        sheets.append(Sheet(game, general | own[game.name] | {"rules": file}))
    return Watch(sheets, options.port)


def _rule_files(folder: Path, only: str | None, rules: object) -> list[tuple["Game", Path | None]]:
    from simcore.games.contract import find_game, game_names
    from simcore.games.folders import game_file
    from simcore.inputs.workspaces import FILE, read_workspace

    if not folder.is_dir():
        raise InputError(
            f"There is no folder {folder}. Name a workspace, or make one with `simcore init DIR`."
        )
    named = read_workspace(folder / FILE) if (folder / FILE).is_file() else {}
    games = [find_game(only)] if only else [*map(find_game, game_names())]
    games = [find_game(folder)] if not only and game_file(folder) else games
    if rules is not None:
        if len(games) > 1 or not isinstance(rules, str | PathLike):
            raise InputError("`watch` follows one game's rule file. Give --rules FILE.toml and --game GAME.")
        return [(games[0], Path(rules))]
    files = [(game, named.get(game.name, folder / f"{game.name}.toml")) for game in games]
    found = [
        (game, file if file.is_file() else None) for game, file in files if file.is_file() or game.folder
    ]
    if not found:
        raise InputError(
            f"There is no rule file to follow in {folder.resolve()}. "
            "Run this in a workspace, or make one with `simcore init DIR`."
        )
    return found
