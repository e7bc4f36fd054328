"""A command's arguments and flags, made from its options."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import MISSING, replace
from inspect import Parameter
from typing import Annotated, Any

import typer

from simcore.api.functions import own_first
from simcore.asking.options import DEFAULT_OUT, Option
from simcore.asking.readers import SWITCH, TEXTS

_FORMATS = "Also write csv, xlsx, parquet, png, svg, html, json or all."
_JSON = "Print one JSON object and nothing else."
Json = Annotated[bool, typer.Option("--json", help=_JSON)]  # for a command that has no options of ours
# The command line's own: in Python they are methods of the result.
OUTPUT = {
    "export": Option("export", None, (), TEXTS, "FORMATS", _FORMATS, False, "export", ""),
    "json": Option("json", None, False, SWITCH, "", _JSON, False, "json", ""),
}


def parameters(
    options: Mapping[str, Option], output: Iterable[Option] = OUTPUT.values()
) -> Iterator[Parameter]:
    """What isn't given is None and isn't passed on, so that each default has one home."""
    options = {
        name: replace(each, default=DEFAULT_OUT) if name == "out" else each for name, each in options.items()
    }
    for each in [*own_first(options), *output]:
        stated = each.default not in (MISSING, None, ()) and each.default is not False
        meaning = each.meaning + f" Default: {each.default}." * (stated and each.name != "game")
        if each.argument:
            metavar = each.metavar + "..." * (each.kind.flag == list[str])
            default = Parameter.empty if each.name == "game" and each.default is not None else None
            yield _parameter(each.argument, each, typer.Argument(metavar=metavar, help=meaning), default)
        if each.flag:
            flag = typer.Option(
                f"--{each.flag}", metavar=each.metavar or None, help=meaning, show_default=False
            )
            yield _parameter(_name(each), each, flag, str(DEFAULT_OUT) if each.name == "out" else None)


def _name(option: Option) -> str:
    return (option.flag or "").replace("-", "_")


def _parameter(name: str, option: Option, form: Any, default: Any) -> Parameter:
    annotation = Annotated[option.kind.flag | None, form]  # type: ignore[name-defined]
    return Parameter(name, Parameter.KEYWORD_ONLY, default=default, annotation=annotation)


def given(options: Mapping[str, Option], parsed: Mapping[str, Any]) -> dict[str, Any]:
    """By each option's name. One that is both an argument and a flag gets the values of both."""
    found = {}
    for name, each in options.items():
        values = [parsed[key] for key in (each.argument, _name(each)) if parsed.get(key) not in (None, [])]
        if values:
            found[name] = values[0] if len(values) == 1 else [*values[0], *values[1]]
    return found
