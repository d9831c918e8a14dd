"""Who may come in. Every request passes here first."""

import base64
import hashlib
import re
from functools import cache
from urllib.parse import quote

from fastapi import Request, Response
from fastapi.responses import RedirectResponse
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from pipsight.text.translator import Translator
from pipsight.web.lan import network
from pipsight.web.lan.admission import admit
from pipsight.web.lan.listeners import Listeners
from pipsight.web.limits import Pace, sized, timed
from pipsight.web.refusals import refused
from pipsight.web.rendering import render
from pipsight_scoring.text import quoted
from pipsight_texts.errors import PipsightError

POLICY = (
    "default-src 'none'; script-src 'self'; connect-src 'self'; font-src 'self'; img-src 'self' data:; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'; style-src 'self'"
)
_HEADERS = {
    "Content-Security-Policy": POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Permissions-Policy": "camera=(self), microphone=(), geolocation=()",
    "Cache-Control": "no-store",
}
_OWN_NAMES = ("localhost", network.LOOPBACK, "[::1]")


class Doorkeeper:
    """This computer's own browser needs no key. Any other device does, and comes in only while phones are let in."""

    def __init__(self, app: ASGIApp, listeners: Listeners) -> None:
        self._app, self._listeners = app, listeners
        self._names = set(_OWN_NAMES)
        self._pace = Pace()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        request = Request(scope)
        try:
            self._pace.count(request.client.host if request.client else "")
            self._check_host(request)
            app = await self._redirect(request) or self._app
            receive = sized(request, timed(receive))
        except PipsightError as refusal:
            app = refused(request, refusal, bare=True)
            app.headers["Content-Security-Policy"] = f"{POLICY} {_shut_out_style()}"
        return await app(scope, receive, _with_headers(send))

    async def _redirect(self, request: Request) -> Response | None:
        here, lan = network.at_computer(request.scope), self._listeners.lan
        if not here and request.scope["scheme"] == "http":
            return RedirectResponse(request.url.replace(scheme="https", path=quote(request.scope["path"])), 307)
        _check_origin(request)
        if not (here or lan):
            raise PipsightError("phones_off")
        return None if here or not lan else await admit(request, lan)

    def _check_host(self, request: Request) -> None:
        """Another site can point its own name at this computer, but the browser then sends that name."""
        host = request.headers.get("host", "")
        name = re.sub(r":[0-9]{1,5}$", "", host).lower()
        if self._listeners.lan and name not in self._names:
            self._names.update(network.lan_addresses())  # the laptop may have joined a hotspot since
        if name not in self._names:
            raise PipsightError("host_foreign", host=quoted(host))


def _check_origin(request: Request) -> None:
    own = f"{request.scope['scheme']}://{request.headers['host']}".lower()
    elsewhere = request.headers.get("sec-fetch-site") in ("cross-site", "same-site")
    follows_link = request.method == "GET" and request.headers.get("sec-fetch-dest") == "document"
    if request.headers.get("origin", own).lower() != own or (elsewhere and not follows_link):
        raise PipsightError("origin_foreign")


@cache
def _shut_out_style() -> str:
    """Whoever is shut out can fetch no style sheet, so that page carries its own, which the policy names by hash."""
    style = render(Translator(), "shut_out.html", message="").partition("<style>")[2].partition("</style>")[0]
    return f"'sha256-{base64.b64encode(hashlib.sha256(style.encode()).digest()).decode()}'"


def _with_headers(send: Send) -> Send:
    async def guarded(message: Message) -> None:
        if message["type"] == "http.response.start":
            headers = MutableHeaders(scope=message)
            if "etag" in headers:
                headers["Cache-Control"] = "private, no-cache"
            for name, value in _HEADERS.items():
                headers.setdefault(name, value)
        await send(message)

    return guarded
