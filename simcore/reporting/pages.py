"""Presentations as HTML that needs no network: in a notebook's cell, or as a page."""

import base64
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import jinja2
from markupsafe import Markup, escape

from simcore.reporting.presentation import SEVERITIES, Plot, Presentation
from simcore.reporting.provenance import byline, command
from simcore.reporting.svg import svg_address
from simcore.reporting.text import counted, exists, harmless, listing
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
        caveats=(*rules.warnings, *rules.game.caveats(rules)),
        shown=presentation,
        links=[(file.label, Path(file.path).name) for file in presentation.files],
    )


def _image_address(plot: Plot, kind: str, portable: Callable[[str], str]) -> Markup:
    from simcore.reporting.figures import image

    content = image(plot, kind, titled=False)
    if kind == "svg":
        return Markup(svg_address(content, portable))
    return Markup(f"data:image/png;base64,{base64.b64encode(content).decode()}")


@jinja2.pass_context
def _prose(context: jinja2.runtime.Context, text: str) -> Markup:
    """A sentence, with what it has in `backticks` set as code."""
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(_as_text(context, text)))))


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
        severities=SEVERITIES,
        version=__version__,
        image_address=_image_address,
        counted=counted,
        listing=listing,
        exists=exists,
    )
    templates.filters["prose"] = _prose
    return templates
