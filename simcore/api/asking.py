"""The questions as functions: each checks its options, then plays with a progress bar."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING, Any, TypeVar

from simcore.api.functions import function_of
from simcore.asking.options import SHARED, Shared, read_all
from simcore.asking.question import Question
from simcore.errors import InputError
from simcore.questions import Variants, find_question, options_of, registry

if TYPE_CHECKING:
    from simcore.api.result import Result

Options = TypeVar("Options", bound=Shared)


@cache
def question_function(name: str, variants: Variants) -> Callable[..., "Result"]:
    def ask(given: dict[str, Any]) -> "Result":
        options = _for_its_game(name, given)
        # Imported only now, so that bad input never waits for them.
        from simcore.api.replay import RESULTS
        from simcore.api.result import Result

        with watched(options) as shown:
            return RESULTS.get(name, Result)(shown.alone())

    return function_of(name, variants[0].__doc__, options_of(variants), ask)


def _for_its_game(name: str, given: dict[str, Any]) -> Question:
    variants = registry()[name]
    options = options_of(variants)
    read = read_all(options, given)
    Shared.of({key: value for key, value in read.items() if key in SHARED})
    from simcore.games.contract import find_game

    game = find_game(read.get("game", options["game"].default))
    question = find_question(name, game)
    taken = question.options()
    for key, value in given.items():
        if key not in taken and value is not None and value is not False:
            owner = next(each for each in variants if key in each.options())
            other = f"`{name} {owner.about}`" if owner.about else f"games with a {owner.needs}"
            flags = ", ".join(f"--{each.flag}" for each in question.own_options().values())
            raise InputError(f"--{options[key].flag} is for {other}. `{name} {game.address}` takes {flags}.")
    return question.of({key: value for key, value in read.items() if key in taken})


@contextmanager
def watched(options: Options) -> Iterator[Options]:
    """The options with a bar, unless they bring their own. `progress=None` has no bar and no forecast."""
    from simcore.reporting.progress import bars, messages
    from simcore.reporting.time_left import Forecaster
    from simcore.runs.pace import Clock

    timing = Clock(Forecaster()).timing() if options.progress else nullcontext()
    with messages(), timing, bars() as open_bar:
        yield replace(options, progress=open_bar) if options.progress is True else options
