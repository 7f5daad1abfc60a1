"""One request for a page: who asks, what they sent, and the ways to reply."""

import gzip
from collections.abc import Awaitable, Callable
from functools import cached_property

from starlette.datastructures import FormData
from starlette.requests import ClientDisconnect, Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from api import metrics
from api.i18n import N_, translations
from api.pages import assets
from api.pages.rendering import render
from api.players.guests import Caller, Player
from api.refusals import RefusalCode, Refused
from api.web import requests

PAGE_HEADERS = {
    "content-security-policy": (
        "default-src 'self'; media-src 'self' blob:; object-src 'none'; base-uri 'none'; "
        "form-action 'self'; frame-ancestors 'none'"
    ),
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
}
STATUSES = {
    RefusalCode.UNAUTHENTICATED: 401,
    RefusalCode.NOT_FOUND: 404,
    RefusalCode.NOT_SEATED: 403,
    RefusalCode.NOT_HOST: 403,
    RefusalCode.INVALID_INPUT: 400,
    RefusalCode.RATE_LIMITED: 429,
    RefusalCode.UNAVAILABLE: 503,
}
COOKIE_SECONDS = 400 * 86_400  # The longest that browsers allow.
_WORTH_COMPRESSING = 200


class PageRequest:
    def __init__(self, request: Request) -> None:
        self.raw = request
        self.services = requests.services_of(request)
        self.caller = Caller(None, "")
        self._new_token: str | None = None

    @cached_property
    def language(self) -> str:
        return requests.language_of(self.raw)

    @property
    def table_id(self) -> str:
        return str(self.raw.path_params["table_id"])

    @property
    def from_htmx(self) -> bool:
        return "hx-request" in self.raw.headers

    async def form(self) -> FormData:
        return await self.raw.form(max_files=1, max_fields=200)

    async def field(self, name: str) -> str:
        """A text field of the posted form, or "" if there is none."""
        value = (await self.form()).get(name)
        return value if isinstance(value, str) else ""

    def sign_in(self, player: Player, token: str) -> None:
        """The reply will carry the cookie, even if it turns out to be a refusal."""
        self.caller, self._new_token = Caller(player, self.caller.address), token

    def html(self, body: str, status: int = 200, headers: dict[str, str] | None = None) -> Response:
        """A fragment for htmx. It goes without the page headers, which would outweigh it."""
        content = body.encode()
        headers = {"cache-control": "no-store", **(headers or {})}
        if len(content) > _WORTH_COMPRESSING and assets.accepts_gzip(self.raw):
            content, headers["content-encoding"] = gzip.compress(content, 6, mtime=0), "gzip"
        return Response(content, status, headers, "text/html")

    def page(self, template: str, /, status: int = 200, **context: object) -> Response:
        url = self.raw.url
        here = url.path + (f"?{url.query}" if url.query else "")
        here = here if self.raw.method == "GET" else "/"
        context = {"player": self.caller.player, "here": here} | context
        return self.html(render(template, self.language, **context), status, PAGE_HEADERS)

    def redirect(self, path: str) -> Response:
        if self.from_htmx:
            return Response(status_code=204, headers={"hx-redirect": path})
        return RedirectResponse(path, 303)

    def error_response(self, status: int, message: str) -> Response:
        """The error page; for htmx just the message, which it is told not to swap in."""
        if self.from_htmx:
            headers = {"hx-reswap": "none", "x-content-type-options": "nosniff"}
            return Response(message, status, headers, "text/plain")
        return self.page("error.html", status, code=status, message=message)

    def set_cookie(self, response: Response, name: str, value: str) -> None:
        secure = requests.over_https(self.raw)
        response.set_cookie(
            name, value, COOKIE_SECONDS, secure=secure, httponly=True, samesite="lax"
        )

    async def run(self, handler: "Handler") -> Response:
        if self.raw.method == "POST" and requests.from_another_site(self.raw):
            message = N_("This form was sent from another site, so it was not accepted.")
            return self.error_response(403, translations(self.language).gettext(message))
        try:
            self.caller = await requests.caller_of(self.raw)
            response = await handler(self)
        except Refused as refused:
            metrics.REFUSALS.labels(refused.code).inc()
            response = self.error_response(status_of(refused), refused.text(self.language))
        except ClientDisconnect:
            response = Response(status_code=400)
        if self._new_token:
            self.set_cookie(response, requests.TOKEN_COOKIE, self._new_token)
        return response


Handler = Callable[[PageRequest], Awaitable[Response]]


def status_of(refused: Refused) -> int:
    return STATUSES.get(refused.code, 409)


def get(path: str, handler: Handler) -> Route:
    return _route(path, handler, "GET")


def post(path: str, handler: Handler) -> Route:
    return _route(path, handler, "POST")


def _route(path: str, handler: Handler, method: str) -> Route:
    async def endpoint(request: Request) -> Response:
        return await PageRequest(request).run(handler)

    return Route(path, endpoint, methods=[method], name=handler.__name__)
