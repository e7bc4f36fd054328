"""Public functions, made from options models: their signatures and their help show every option."""

import inspect
import textwrap
from collections.abc import Callable, Mapping
from dataclasses import MISSING
from typing import Any, ParamSpec, TypeVar

from simcore.asking.options import SHARED, Option

P = ParamSpec("P")
M = TypeVar("M")
R = TypeVar("R")


def own_first(options: Mapping[str, Option]) -> list[Option]:
    return sorted(options.values(), key=lambda each: (not each.positional, each.name in SHARED))


def function_of(
    name: str, doc: str | None, options: Mapping[str, Option], act: Callable[[dict[str, Any]], R]
) -> Callable[..., R]:
    """`act` gets the options that were given, by name, and refuses those that it doesn't know."""
    ordered, parameter = own_first(options), inspect.Parameter
    parameters = [
        parameter(
            each.name,
            parameter.POSITIONAL_OR_KEYWORD if each.positional else parameter.KEYWORD_ONLY,
            default=parameter.empty if each.default is MISSING else each.default,
            annotation=each.annotation,
        )
        for each in ordered
    ]
    signature = inspect.Signature([*parameters, parameter("options", parameter.VAR_KEYWORD)])

    def function(*arguments: Any, **keywords: Any) -> R:
        given = signature.bind(*arguments, **keywords).arguments
        unknown = given.pop("options", {})
        return act({**given, **unknown})

    described = (
        f"{each.name}\n{textwrap.fill(each.meaning, 100, initial_indent='    ', subsequent_indent='    ')}"
        for each in ordered
    )
    function.__doc__ = "\n".join([inspect.cleandoc(doc or ""), "", "Parameters", "----------", *described])
    function.__name__ = function.__qualname__ = name
    function.__module__ = "simcore"
    function.__signature__ = signature.replace(  # type: ignore[attr-defined]
        return_annotation=act.__annotations__.get("return", signature.empty)
    )
    return function


def takes(model: Callable[P, M]) -> Callable[[Callable[[M], R]], Callable[P, R]]:
    """Make a function of one options model take those options one by one."""
    declared: Any = model

    def decorate(act: Callable[[M], R]) -> Callable[P, R]:
        def read(given: dict[str, Any]) -> R:
            return act(declared.of(given))

        read.__annotations__ = act.__annotations__
        return function_of(act.__name__, model.__doc__, declared.options(), read)

    return decorate
