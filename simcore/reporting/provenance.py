"""Where an answer came from: its games in a line, and the command that plays them again."""

import re
import shlex
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from simcore.reporting.text import counted, listing

if TYPE_CHECKING:
    from simcore.studies.answer import Answer


def byline(answer: "Answer") -> str:
    setup = answer.setup
    players = f"{counted(setup.players, 'player')} ({listing(dict.fromkeys(setup.strategy_names))})"
    return f"{counted(answer.games, 'game')}, {players}, seed {setup.seed}"


def command(answer: "Answer") -> str:
    setup = answer.setup
    flags = {
        "games": setup.games,
        "precision": setup.precision,
        "players": setup.players,
        "strategies": ",".join(setup.flags.get("strategies") or setup.strategy_names),
        "seed": setup.seed,
        "rules": setup.flags.get("rules"),
        "set": setup.flags.get("set"),
        **answer.options,
    }
    words = ["simcore", answer.question.replace("_", "-"), setup.game.name]
    for key, value in flags.items():
        flag = "--" + key.replace("_", "-")
        if isinstance(value, Mapping):
            value = [f"{name}={_plain(each)}" for name, each in value.items()]
        if value is True:
            words.append(flag)
        elif value is not None and value is not False:
            for each in value if isinstance(value, list | tuple) else [value]:
                words += [flag, _plain(each)]
    return " ".join(map(_quoted, words))


def _plain(value: Any) -> str:
    if isinstance(value, list | tuple):
        return ",".join(map(_plain, value)) or "none"
    return str(value).lower() if value is None or isinstance(value, bool) else str(value)


def _quoted(word: str) -> str:
    """Double quotes where they are safe, since every shell reads those."""
    if re.fullmatch(r"[\w.,:=/+-]+", word):
        return word
    return shlex.quote(word) if re.search(r'["$`!\\]', word) else f'"{word}"'
