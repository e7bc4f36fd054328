"""A tuned strategy as a TOML file. Its last line is a checksum, which tells our file from an edited one."""

import hashlib
import os
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import tomlkit

from simcore.asking.readers import words
from simcore.errors import InputError
from simcore.files import path_of, relative, shortened, write_whole
from simcore.games.contract import find_game
from simcore.inputs.strategies import FORMAT
from simcore.questions.adapt import Adapt
from simcore.reporting import provenance
from simcore.reporting.provenance import players_of
from simcore.reporting.text import one_line, slug, text_of

if TYPE_CHECKING:
    from simcore.asking.answer import Answer

_SEAL = "# Once this file is edited, simcore never replaces it. Checksum: "


def file_name(game: str, name: str) -> str:
    return f"{shortened(f'{game}-{slug(name, None)}', 40)}-strategy.toml"


def saving(options: Adapt, ask: Callable[[], "Answer"]) -> "Answer":
    """The answer, with its strategy written to the output folder, if there is one, and named as `file`."""
    name = file_name(find_game(options.game).name, options.name)
    path, file = None if options.out is None else Path(options.out, name), None
    if path:
        check_replaceable(path)
        playing = (each for each in words(options.strategies) if isinstance(each, str | Path))
        if any(path_of(each).resolve() == path.resolve() for each in playing):
            raise InputError(
                f"{path} is one of the players, and the result would replace it. Choose another --name."
            )
    answer = ask()
    if path and (text := strategy_toml(answer, path.parent)):
        check_replaceable(path)  # again, as the search may have been long
        write_whole(path, text)
        file = str(path)
    return replace(answer, summary={**answer.summary, "file": file})


def check_replaceable(path: Path) -> None:
    if not os.path.lexists(path):
        return
    if path.is_file() and not path.is_symlink():
        text = path.read_text(encoding="utf-8", errors="replace")
        if text == _sealed(text.rpartition(_SEAL)[0]):
            return
    raise InputError(
        f"{path} would be replaced, but `adapt` did not write it, or it has been edited since. "
        "Move it, or choose another --name or --out."
    )


def strategy_toml(answer: "Answer", folder: Path | None = None) -> str | None:
    """The file as it should read in that folder. None if the strategy's function has no file to name."""
    base, setup = _base(answer, folder), answer.setup
    if base is None:
        return None
    original, tuned = setup.lineup[0].strategy, answer.tables["strategies"].row(1, named=True)
    if setup.players == 1:
        showing = f"it scored {text_of(tuned, 'lead', '.1f')}"
    else:
        rate = text_of(tuned, "win_rate", ".1%")
        showing = f"it won {rate} against {players_of(answer, 1)}"
    heading = {
        "format": FORMAT,
        "game": setup.game.name,
        "name": answer.summary["name"],
        "base": base,
        "idea": f"The weights of {original.name}, tuned for winning.",
    }
    weights = tomlkit.table()
    for key, value in answer.summary["tuned_weights"].items():
        old = original.weights[key]
        remark = f"{old.meaning}{f' (was {old.value:g})' if value != old.value else ''}"
        item = tomlkit.item(value)
        weights[key] = item.comment(one_line(remark)) if remark.strip() else item
    remarks = [f"Made by: {provenance.command(answer)}", f"In {answer.games:,} fresh games {showing}."]
    comments = "".join(f"# {one_line(remark)}\n" for remark in remarks)
    return _sealed(f"{comments}{tomlkit.dumps(heading | {'weights': weights})}\n")


def _base(answer: "Answer", folder: Path | None) -> str | None:
    """The function itself, never another TOML file, which might change or be this one."""
    strategy = answer.setup.lineup[0].strategy
    file, name = Path(strategy.function.__code__.co_filename).resolve(), strategy.function.__name__
    if file == (answer.setup.game.strategies / f"{name}.py").resolve():
        return name
    if not strategy.source:
        return None
    given, _, member = strategy.source.rpartition(":")
    if given.lower().endswith(".py"):
        file, name = path_of(given).resolve(), member
    if folder:
        file = relative(file, folder.resolve())
    return f"{file.as_posix()}:{name}"


def _sealed(body: str) -> str:
    return f"{body}{_SEAL}{hashlib.sha256(body.encode()).hexdigest()[:16]}\n"
