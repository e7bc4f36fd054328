"""Where an answer came from: its games in a line, and the command that plays them again."""

import re
import shlex
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from simcore.errors import InputError
from simcore.games.expert import EXPERT
from simcore.inputs.changes import flattened
from simcore.inputs.rules import differences, load_rules
from simcore.inputs.workspaces import BUNDLED
from simcore.reporting.text import counted, listing

if TYPE_CHECKING:
    from simcore.asking.answer import Answer
    from simcore.asking.setup import Setup

BEGINNER = "balanced"
INTRODUCTIONS = {"experts": "self-taught", "beginners": f"the {BEGINNER} script"}


def players_of(answer: "Answer", first: int = 0) -> str:
    """The strategies from that place in the lineup on, each once."""
    return listing(dict.fromkeys(answer.setup.strategy_names[first:]))


def who(setup: "Setup", first: int = 0) -> str:
    """The players from that place in the lineup on, as a plural noun."""
    names = list(dict.fromkeys(setup.strategy_names[first:]))
    if setup.all_experts or names == [EXPERT]:
        return "experts"
    return "beginners" if names == [BEGINNER] else f"{listing(names)} players"


def seated(setup: "Setup") -> str:
    """Who the players are, for a reader who has not met them."""
    kind = who(setup)
    if kind not in INTRODUCTIONS:
        return f"{counted(setup.players, 'computer player')} ({listing(dict.fromkeys(setup.strategy_names))})"
    return f"{counted(setup.players, 'computer ' + kind[:-1])} ({INTRODUCTIONS[kind]})"


def byline(answer: "Answer") -> str:
    setup = answer.setup
    changes = _listed(setup.flags.get("set"))
    changed = [Path(setup.flags["rules"]).name] if setup.flags.get("rules") else []
    own = "the game's own rules" if setup.game.folder else "the bundled rules"
    is_made = setup.flagged is None or bool(differences(setup.flagged, setup.rules))
    rules = f", with {listing((changed or ['rules made in Python' if is_made else own]) + changes, most=4)}"
    return f"{counted(answer.games, 'game')}, {seated(setup)}, seed {setup.seed}{rules}"


def command(answer: "Answer", question: str = "", own: Mapping[str, Any] | None = None) -> str:
    """Given a question and its flags, the command that asks that of the same games instead."""
    setup = answer.setup
    flags = {
        "games": setup.games,
        "precision": setup.precision,
        "players": setup.players,
        "strategies": ",".join(setup.flags.get("strategies") or setup.strategy_names),
        "seed": setup.seed,
        **_rule_flags(answer),
        **(answer.options.flags() if own is None else own),
    }
    words = ["simcore", question or answer.question, setup.game.address]
    for key, value in flags.items():
        flag = f"--{key}"
        if value is True:
            words.append(flag)
        elif value is not False:
            words += [word for each in _listed(value) for word in (flag, each)]
    return " ".join(map(quoted, words))


def expert_command(answer: "Answer", question: str = "") -> str:
    """The same question, or another of the same rules, with experts in every seat."""
    setup = replace(answer.setup, flags={**answer.setup.flags, "strategies": ["expert"]})
    if question in ("", answer.question):
        return command(replace(answer, setup=setup))
    return command(replace(answer, setup=replace(setup, games=None, precision=None)), question, {})


def follow_up(answer: "Answer", question: str) -> str:
    """The command that asks another question of the same rules, with experts if the game has them."""
    if answer.setup.game.sight:
        return expert_command(answer, question)
    return command(replace(answer, setup=replace(answer.setup, games=None, precision=None)), question, {})


def ask_experts(answer: "Answer") -> str:
    """Advice on seats, which good play may turn round."""
    if answer.setup.all_experts:
        return ""
    if answer.setup.game.sight:
        return f"See whether experts agree: `{expert_command(answer)}`"
    return f"See whether other players agree: `{follow_up(answer, 'sensitivity')}`"


def _rule_flags(answer: "Answer") -> dict[str, Any]:
    """The flags as they were given, and whatever else it takes: rules can also be made in Python."""
    rules, flags = answer.setup.rules, answer.setup.flags
    file, changes = flags.get("rules"), _listed(flags.get("set"))
    with suppress(InputError):
        others = differences(load_rules(rules.game, file and Path(file), flags.get("set") or ()), rules)
        if any(isinstance(side, dict) or "(order" in each.key for each in others for side in each[1:]):
            return {"rules": "YOUR-RULES.toml"}  # rows were added, removed or moved
        changes += [f"{each.key}={'' if each.new is None else _plain(each.new)}" for each in others]
    return {"rules": BUNDLED if flags.get("bundled") else file, "set": changes}


def _listed(value: Any) -> list[str]:
    """The values of a flag that may be repeated."""
    if isinstance(value, Mapping):
        return [f"{name}={_plain(each)}" for name, each in flattened(value)]
    if isinstance(value, list | tuple):
        return [_plain(each) for each in value]
    return [] if value is None else [_plain(value)]


def _plain(value: Any) -> str:
    if isinstance(value, list | tuple):
        return ",".join(map(_plain, value)) or "none"
    return str(value).lower() if value is None or isinstance(value, bool) else str(value)


def quoted(word: str) -> str:
    """Double quotes where they are safe, since every shell reads those."""
    if re.fullmatch(r"[\w.,:=/+-]+", word):
        return word
    # A lone backslash is safe in them, and the cmd shell of Windows reads no other quotes.
    return shlex.quote(word) if re.search(r'["$`!]|\\(\\|$)', word) else f'"{word}"'
