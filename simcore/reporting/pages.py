"""Presentations as HTML that needs no network: in a notebook's cell, or as a page."""

import base64
import re
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import jinja2
from markupsafe import Markup, escape

from simcore.reporting.export import as_csv
from simcore.reporting.presentation import Plot, Presentation, Table
from simcore.reporting.provenance import byline, command, who
from simcore.reporting.sketches import sketch
from simcore.reporting.text import counted, exists, harmless, listing, plain, slug
from simcore.version import __version__

if TYPE_CHECKING:
    from simcore.asking.answer import Answer


def render(template: str, portable: Callable[[str], str] = str, **values: Any) -> str:
    """`portable` takes this computer's folders out of a text."""
    return _templates().get_template(template).render(portable=portable, **values)


def answer_html(answer: "Answer", presentation: Presentation, *, page: bool) -> str:
    rules = answer.setup.rules
    return render(
        "answer.html" if page else "cell.html",
        title=f"{rules.game.title} · {presentation.title}",
        byline=byline(answer),
        command=command(answer),
        caveats=(*map(str, answer.tables_read), *answer.warnings, *rules.game.caveats(rules)),
        shown=presentation,
        links=[(file.label, Path(file.path).name) for file in presentation.files],
    )


def _png_address(plot: Plot) -> Markup:
    from simcore.reporting.figures import image

    return _address("image/png", image(plot, "png", titled=False))


def _csv_address(table: Table, portable: Callable[[str], str]) -> Markup:
    return _address("text/csv", as_csv(table.sheet(portable)))


def _address(kind: str, content: bytes) -> Markup:
    return Markup(f"data:{kind};base64,{base64.b64encode(content).decode()}")


@jinja2.pass_context
def _prose(context: jinja2.runtime.Context, text: str) -> Markup:
    """A sentence, with what it has in `backticks` set as code."""
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(plain(_as_text(context, text))))))


@jinja2.pass_context
def _as_text(context: jinja2.runtime.Context, value: Any) -> str:
    return value if isinstance(value, Markup) else context["portable"](harmless(value))


@cache
def _templates() -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("simcore.reporting"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        finalize=_as_text,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals.update(
        version=__version__,
        png_address=_png_address,
        csv_address=_csv_address,
        sketch=sketch,
        who=who,
        byline_of=byline,
        folded=partial(replace, detail=True),
        counted=counted,
        listing=listing,
        exists=exists,
    )
    templates.filters.update(prose=_prose, plain=plain, slug=slug)
    return templates
