"""Finding a strategy: a bundled name, `expert`, `FILE.py:NAME`, `FILE.toml` or a network's `FILE.npz`."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any, NoReturn

from simcore.engine.strategy import Strategy
from simcore.errors import InputError, nearest
from simcore.files import path_of
from simcore.games.contract import Game, find_game
from simcore.games.expert import EXPERT, expert_of
from simcore.games.folders import importing_from
from simcore.inputs.networks import SUFFIX, read_network
from simcore.inputs.strategy_modules import load_module
from simcore.inputs.toml_files import check_format, read_toml

FORMAT = 1
MOST_BASES = 10
_KEYS = {"format": int, "game": str, "name": str, "base": str, "idea": str, "weights": dict}


def bundled_strategies(game: Game) -> dict[str, Path]:
    files = sorted([*game.strategies.glob("*.py"), *game.strategies.glob("*.toml")])
    return {file.stem: file for file in files if not file.name.startswith(("_", "."))}


def load_strategy(game: Game | str | Path, source: str | Strategy, folder: Path | None = None) -> Strategy:
    """Read the strategy afresh, so that an edit always counts. A file's path is relative to `folder`."""
    found = game if isinstance(game, Game) else find_game(game)
    if isinstance(source, Strategy):
        loaded = source
    elif isinstance(source, str | Path):
        with importing_from(found.folder):
            loaded = replace(_load(found, str(source), path_of(folder or "."), 0), source=str(source))
    else:
        raise InputError(f'{source!r} is not a strategy. Put @strategy("{found.name}") above its function.')
    if not found.answers_to(str(loaded.game)):
        raise InputError(f"The strategy '{loaded.name}' plays {loaded.game}, not {found.name}.")
    return loaded


def load_strategies(game: Game, sources: Iterable[str | Strategy]) -> list[Strategy]:
    """One for each source. A repeated source gives the very same strategy, and no two may share a name."""
    first: dict[str, tuple[str | Strategy, Strategy]] = {}
    loaded = []
    for source in sources:
        strategy = load_strategy(game, source)
        first_source, strategy = first.setdefault(strategy.name, (source, strategy))
        if first_source != source:
            raise InputError(
                f"Two different strategies are both called '{strategy.name}'. Rename one of them."
            )
        loaded.append(strategy)
    return loaded


def _load(game: Game, source: str, folder: Path, depth: int) -> Strategy:
    file, _, name = source.rpartition(":")
    if file.lower().endswith(".py"):
        return _from_python(folder / path_of(file), name)
    if source.lower().endswith(".py"):
        return _from_python(folder / path_of(source), None)
    if source.lower().endswith(".toml"):
        return _from_toml(game, folder / path_of(source), depth)
    if source.lower().endswith(SUFFIX):
        return (
            expert_of(game, read_network(folder / path_of(source), game), Path(source).stem)
            if game.sight
            else _blind(game)
        )
    bundled = bundled_strategies(game)
    path = bundled.get(source.casefold())
    if path is None and source.casefold() == EXPERT:
        return expert_of(game) if game.sight else _blind(game)
    if path is None:
        known = [*bundled, *[EXPERT] * bool(game.sight)]
        raise InputError(
            f"{game.title} has no strategy '{source}'. {nearest(source, known)} "
            "Your own is FILE.py:NAME or FILE.toml."
        )
    if path.suffix == ".toml":
        return _from_toml(game, path, depth)
    return _from_python(path, path.stem, siblings=False)


def _blind(game: Game) -> NoReturn:
    raise InputError(f"{game.title} gives no sight, which an expert needs. Use one of its own strategies.")


def _from_python(path: Path, name: str | None, siblings: bool = True) -> Strategy:
    members = vars(load_module(path, siblings))
    strategies = {key: value for key, value in members.items() if isinstance(value, Strategy)}
    if name is None and len(strategies) == 1:
        name = next(iter(strategies))
    if name in strategies:
        return replace(strategies[name], name=name)
    if not strategies or name in members:
        subject = f"'{name}' is not a strategy" if name in members else "it has no strategy"
        raise InputError(f'{path}: {subject}. Put @strategy("GAME") above the function.')
    if name is None:
        raise InputError(f"{path} has several strategies. Name one, as in {path}:{next(iter(strategies))}.")
    raise InputError(f"{path} has no strategy '{name}'. {nearest(name, strategies)}")


def _from_toml(game: Game, path: Path, depth: int) -> Strategy:
    content = _read(path)
    if not game.answers_to(content.get("game", game.name), path.parent):
        raise InputError(f"{path}: this strategy plays {content['game']}, not {game.name}.")
    if depth > MOST_BASES:
        raise InputError(
            f"{path}: `base` leads round in a circle. Base it on a bundled strategy or a .py file."
        )
    base = _load(game, content.get("base", "balanced"), path.parent, depth + 1)
    try:
        return base.with_weights(
            content.get("name", path.stem), content.get("idea", ""), **content.get("weights", {})
        )
    except InputError as error:
        raise InputError(f"{path}, [weights]: {error}") from None


def _read(path: Path) -> dict[str, Any]:
    content = read_toml(path)
    check_format(path, content.get("format", FORMAT), FORMAT)
    for key, value in content.items():
        if key not in _KEYS:
            raise InputError(
                f"{path}: unknown key '{key}'. {nearest(key, _KEYS)} Weights go under [weights]."
            )
        if not isinstance(value, _KEYS[key]):
            wanted = {int: "a whole number", str: "text in quotes", dict: "a [weights] section"}[_KEYS[key]]
            raise InputError(f"{path}: {key} must be {wanted}.")
    return content
