"""The page of `watch`, for this computer's browser alone."""

import socket
from typing import Any

from markupsafe import Markup
from werkzeug import Request, Response
from werkzeug.exceptions import Forbidden, MethodNotAllowed, NotFound
from werkzeug.serving import BaseWSGIServer, WSGIRequestHandler, make_server
from werkzeug.utils import redirect

from simcore.errors import InputError
from simcore.reporting.pages import render
from simcore.study.examples import examples_of
from simcore.workbench.desk import Desk

LOOPBACK = "127.0.0.1"
LONGEST_WAIT = 20  # seconds for which a page's request for news is held
HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class _Quiet(WSGIRequestHandler):
    def log(self, *told: Any) -> None:
        """The terminal is for the designer."""


def serve(desk: Desk, port: int) -> BaseWSGIServer:
    try:
        listener = socket.create_server((LOOPBACK, port))
    except OSError as error:
        raise InputError(f"Port {port} can't be used: {error.strerror}. Leave out --port.") from error
    with listener:
        port = listener.getsockname()[1]
        site = _Site(desk, port)
        return make_server(
            LOOPBACK,
            port,
            Request.application(site.answer),
            True,
            request_handler=_Quiet,
            fd=listener.fileno(),
        )


class _Site:
    def __init__(self, desk: Desk, port: int) -> None:
        self._desk, self._hosts = desk, [f"{name}:{port}" for name in (LOOPBACK, "localhost")]
        self._sections: dict[str, tuple[int, Markup]] = {}  # by game, with its version

    def _news(self) -> Markup:
        version, sections = self._desk.version, []
        for sheet in self._desk.sheets:
            name, now = sheet.game.name, sheet.version
            if name not in self._sections or self._sections[name][0] != now:
                self._sections[name] = now, Markup(render("watched.html", sheet=sheet))
            sections.append(self._sections[name][1])
        return Markup('<div data-version="{}">{}</div>').format(version, Markup().join(sections))

    def answer(self, request: Request) -> Response:
        # Another site's page can reach this port, by its address or under a name of its own.
        host, origin = request.headers.get("Host"), request.headers.get("Origin")
        if host not in self._hosts or origin not in (None, f"http://{host}"):
            raise Forbidden("simcore watch answers only its own page.")
        response = self._route(request)
        response.headers.update(HEADERS)
        return response

    def _route(self, request: Request) -> Response:
        desk, (place, *rest) = self._desk, request.path[1:].split("/")
        if request.method != (method := "POST" if place == "afresh" else "GET"):
            raise MethodNotAllowed([method])
        if place == "afresh":
            desk.start_afresh()
            return Response(status=204)
        if place == "news":
            desk.wait(request.args.get("after", -1, int), LONGEST_WAIT)
            return _html(self._news())
        if place == "game" and len(rest) == 1:
            return self._game(rest[0], "step" in request.args)
        if place:
            raise NotFound
        return _html(render("watch.html", title="simcore watch", desk=desk, news=self._news()))

    def _game(self, anchor: str, has_step: bool) -> Response:
        for moves in filter(None, (sheet.moves for sheet in self._desk.sheets)):
            if example := examples_of(moves.catalogue, anchor).get(anchor):
                if not has_step:
                    return redirect(f"?step#step-{example.step}")
                return _html(example.page.read(f"/#{anchor}"))
        raise NotFound("It was not played in any game that was searched. Go back to its panel.")


def _html(text: str | bytes) -> Response:
    return Response(text, mimetype="text/html")
