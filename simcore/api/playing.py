"""A game to step through by hand."""

import html
from collections.abc import Mapping, Sequence
from dataclasses import replace
from numbers import Integral
from os import PathLike
from typing import TYPE_CHECKING, Any, Self

from simcore.asking.options import MOST_GAMES
from simcore.asking.readers import read_count, words
from simcore.engine.actions import LISTED, repeat, times_of
from simcore.engine.contract import WHOLE_WIN
from simcore.errors import InputError, nearest

if TYPE_CHECKING:
    from simcore.api.zoo import Environment
    from simcore.engine.strategy import Strategy
    from simcore.games.contract import RuleSet
    from simcore.runs.by_hand import Sitting
    from simcore.runs.playthrough import Playthrough

HAND = "hand"
LINES_SHOWN = 12


class Action(int):
    """The number that a strategy would return, which prints as words."""

    words: str

    def __str__(self) -> str:
        return self.words

    def __repr__(self) -> str:
        return f"<{self.words}>"

    def __format__(self, spec: str) -> str:
        return format(self.words, spec)


class GameInPlay:
    """A game that waits for your action. In a notebook it shows the table as it stands."""

    def __init__(self, sitting: "Sitting") -> None:
        self._sitting = sitting

    @property
    def over(self) -> bool:
        return bool(self.view.over)

    @property
    def seat(self) -> int | None:
        """Who decides now, from 0. None when the game is over."""
        return None if self.over else int(self.view.seat)

    @property
    def turn(self) -> int:
        return int(self.view.turn)

    @property
    def view(self) -> Any:
        """What a strategy would see. It is read-only, and follows the game."""
        return self._sitting.view

    @property
    def scores(self) -> list[int]:
        """By seat: as things stand, or the final ones."""
        sitting, seats = self._sitting, range(self.view.players)
        if self.over:
            return list(sitting.outcome().scores[: len(seats)])
        return [sitting.arena.code.rules["score"](self.view, seat) for seat in seats]

    @property
    def win_shares(self) -> list[float] | None:
        """By seat. None until the game is over."""
        if not self.over:
            return None
        return [share / WHOLE_WIN for share in self._sitting.outcome().shares[: self.view.players]]

    def legal(self) -> list[Action]:
        """What the deciding seat may do. It is empty when the game is over."""
        from simcore.reporting.text import one_line

        rules, actions = self._sitting.plan.rules, list(map(Action, self._sitting.legal()))
        for action in actions:
            action.words = one_line(rules.game.describe_action(rules, self.view, int(action)))
        return actions

    def step(self, action: int | str, times: int = 1) -> None:
        """Take one of `legal()`, or its words. Strategies then play their seats until you decide again.

        `times` repeats it at once, where the game allows that. An illegal action changes nothing.
        """
        if self.over:
            raise InputError("The game is over, so no action is legal. Start another with new_game.")
        number = (
            next((each for each in self.legal() if each.words == action), None)
            if isinstance(action, str)
            else action
        )
        is_number = isinstance(number, Integral) and not isinstance(number, bool)
        listed = int(number) & LISTED if is_number else -1  # type: ignore[arg-type]
        if listed not in self._sitting.legal():
            hint = nearest(str(action), map(str, self.legal()))
            raise InputError(f"{action!r} is not legal for seat {self.seat} now: give one of legal(). {hint}")
        times = read_count("times", times) * times_of(int(number))  # type: ignore[arg-type]
        most = max(self._sitting.arena.code.rules["most_repeats"](self.view, listed), 1)
        if not 1 <= times <= most:
            raise InputError(f"That action can't be taken {times:,} times at once. The most is {most:,}.")
        self._sitting.take(repeat(listed, times))

    def clone(self) -> Self:
        """A copy that plays on by itself, with the same hidden cards and the same luck to come."""
        return type(self)(self._sitting.copy())

    __copy__ = clone

    def __deepcopy__(self, memo: Any) -> Self:
        return self.clone()

    @property
    def log(self) -> str:
        """The game so far, as a replay tells it."""
        from simcore.questions.replay.page import log_lines

        return "\n".join(log_lines(self._told())) + "\n"

    def _told(self) -> "Playthrough":
        from simcore.runs.playthrough import play_through

        return play_through(self._sitting.plan, self._sitting.index, actions=self._sitting.history)

    def _prompt(self) -> str:
        from simcore.reporting.text import listing

        if self.over:
            return "The game is over."
        name = self._told().names[self.view.seat]
        who = name if name == f"Seat {self.seat}" else f"{name} (seat {self.seat})"
        return f"{who} decides: {listing(map(repr, self.legal()), most=30)}."

    def __repr__(self) -> str:
        title, *lines = self.log.splitlines()
        return "\n".join(
            [title, *["..."] * (len(lines) > LINES_SHOWN), *lines[-LINES_SHOWN:], self._prompt()]
        )

    def _repr_html_(self) -> str:
        from simcore.api.replay import FRAME
        from simcore.questions.replay.page import page

        told = self._told()
        drawn = page(told, "", start=len(told.steps) - 1)
        frame = FRAME.format(title=html.escape(told.plan.rules.game.title), page=html.escape(drawn))
        return f'<p class="tex2jax_ignore mathjax_ignore">{html.escape(self._prompt())}</p>{frame}'


def new_game(
    game: str | PathLike[str],
    *,
    seed: int = 0,
    index: int = 0,
    players: int | None = None,
    strategies: "str | Sequence[str | Strategy | None] | Mapping[int, str | Strategy] | None" = None,
    rules: "str | PathLike[str] | RuleSet | None" = None,
    set: Mapping[str, Any] | Sequence[str] = (),
) -> GameInPlay:
    """A game to play by hand, with the deal and the luck of that seed and index in a run.

    You play every seat, unless `strategies` gives some away: `{1: "expert"}`, or one for each seat, with None
    or "hand" for yours.
    """
    index = read_count("index", index, 0, MOST_GAMES - 1)
    sitting = seated(game, strategies, {"seed": seed, "players": players, "rules": rules, "set": set})
    sitting.begin(index)
    return GameInPlay(sitting)


def environment(
    game: str | PathLike[str],
    *,
    players: int | None = None,
    strategies: "str | Sequence[str | Strategy | None] | Mapping[int, str | Strategy] | None" = None,
    rules: "str | PathLike[str] | RuleSet | None" = None,
    set: Mapping[str, Any] | Sequence[str] = (),
    most_actions: int = 128,
    render_mode: str | None = None,
) -> "Environment":
    """The game as a PettingZoo AEC environment, with an agent for each seat that `strategies` leaves free.

    It needs the `agents` extra. See docs/playing.md.
    """
    from simcore.games.contract import find_game
    from simcore.runs.observing import MOST_OFFERED

    try:
        from simcore.api.zoo import Environment
    except ImportError:
        raise InputError("`environment` needs PettingZoo. Install it with: pip install pettingzoo") from None
    most_actions = read_count("most_actions", most_actions, 2, MOST_OFFERED)
    if render_mode not in (None, "ansi"):
        raise InputError(f"render_mode must be 'ansi' or None, not {render_mode!r}.")
    if not (found := find_game(game)).sight:
        raise InputError(f"{found.title} gives no sight, which observations need. See docs/third-game.md.")
    sitting = seated(game, strategies, {"players": players, "rules": rules, "set": set})
    if not sitting.by_hand:
        raise InputError(
            "Strategies fill every seat. Leave one for an agent, as in strategies={1: 'balanced'}."
        )
    return Environment(sitting, most_actions, render_mode)


def seated(game: str | PathLike[str], strategies: Any, options: dict[str, Any]) -> "Sitting":
    from simcore.asking.setup import make_setup, warn_once
    from simcore.reporting.progress import bars, messages
    from simcore.runs.by_hand import Sitting

    if strategies is None or isinstance(strategies, Mapping):
        count, given = make_setup(game, options | {"strategies": "random"}).players, strategies or {}
        for seat in given:
            read_count("A seat in strategies", seat, 0, count - 1)
        seats = [given.get(seat) for seat in range(count)]
    else:
        seats = [None if each == HAND else each for each in words(strategies)]
    with messages(), bars() as bar:
        # Any strategy can keep a seat, since it is never asked.
        lineup = ["random" if each is None else each for each in seats]
        setup = make_setup(game, options | {"strategies": lineup, "progress": bar})
        warn_once(setup.rules.warnings)
        plan = setup.plan()
        by_hand = {seat for seat in range(setup.players) if seats[seat % len(seats)] is None}
        entrants = (
            replace(each, label="by hand") if seat in by_hand else each
            for seat, each in enumerate(plan.lineup)
        )
        return Sitting(replace(plan, lineup=tuple(entrants)), by_hand)
