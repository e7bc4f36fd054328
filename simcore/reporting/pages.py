"""Presentations as HTML that needs no network: in a notebook's cell, or as a page."""

import base64
from functools import cache
from typing import TYPE_CHECKING, Any

import jinja2
from markupsafe import Markup

from simcore.reporting.presentation import SEVERITIES, Plot, Presentation
from simcore.reporting.provenance import byline, command
from simcore.reporting.text import counted, exists, harmless
from simcore.version import __version__

if TYPE_CHECKING:
    from simcore.studies.answer import Answer

MEDIA = {"png": "image/png", "svg": "image/svg+xml"}


def render(template: str, **values: Any) -> str:
    return _templates().get_template(template).render(**values)


def answer_html(answer: "Answer", presentation: Presentation, *, page: bool) -> str:
    rules = answer.setup.rules
    return render(
        "answer.html" if page else "cell.html",
        title=f"{rules.game.title}: {presentation.title}",
        byline=byline(answer),
        command=command(answer),
        caveats=(*rules.warnings, *rules.game.caveats(rules)),
        shown=presentation,
    )


def _image_address(plot: Plot, kind: str) -> str:
    from simcore.reporting.figures import image

    return f"data:{MEDIA[kind]};base64,{base64.b64encode(image(plot, kind, titled=False)).decode()}"


@cache
def _templates() -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("simcore.reporting"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        finalize=lambda value: value if isinstance(value, Markup) else harmless(value),
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals.update(
        severities=SEVERITIES,
        version=__version__,
        image_address=_image_address,
        counted=counted,
        exists=exists,
    )
    return templates
