"""One request for a page: who asks, what they sent, and the ways to reply."""

import secrets
import zlib
from collections.abc import Awaitable, Callable
from urllib.parse import parse_qsl, quote

from starlette.datastructures import FormData
from starlette.exceptions import HTTPException
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Match, Route
from starlette.types import Receive, Scope, Send

from api import bounds, fairness, metrics
from api.i18n import N_, translations
from api.lazy import cached_property
from api.pages import assets, flash, form_keys
from api.pages.flash import Flash
from api.pages.rendering import render
from api.players.guests import Caller, Player
from api.refusals import RefusalCode, Refused
from api.web import requests
from api.web.addresses import share_url
from api.web.fast_path import WORTH_COMPRESSING, FastRequest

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
_MOST_FIELDS = 200
_URL_ENCODED = "application/x-www-form-urlencoded"
COOKIES_PATH = "/cookies"
_NOBODY = Caller(None, "")


class PageRequest:
    def __init__(self, request: Request) -> None:
        self.raw = request
        self.services = requests.services_of(request)
        self.caller = _NOBODY
        self.flash = Flash()
        self._form: FormData | None = None
        # Whether it is one of the site's own forms. A script's post has no form key.
        self.keyed = False
        # The cookies that the reply must set. An empty one is deleted.
        self._cookies: dict[str, str] = {}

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
        if self._form is None:
            self._form = await self._read_form()
        return self._form

    async def _read_form(self) -> FormData:
        if not self.raw.headers.get("content-type", "").startswith(_URL_ENCODED):
            return await self.raw.form(max_files=1, max_fields=_MOST_FIELDS)
        # Starlette's parser would take several times as long.
        text = (await self.raw.body()).decode("latin-1")
        try:
            return FormData([*parse_qsl(text, keep_blank_values=True, max_num_fields=_MOST_FIELDS)])
        except ValueError:
            raise HTTPException(400) from None

    async def field(self, name: str) -> str:
        """A text field of the posted form, or "" if there is none."""
        value = (self._form or await self.form()).get(name)
        return value if isinstance(value, str) else ""

    async def edited(self, name: str) -> bool:
        """False if the field still holds what its page was drawn with, as `was_<name>` tells.

        Saving such a field would let an old tab undo what has been changed since.
        """
        form = await self.form()
        return name in form and form[name] != form.get(f"was_{name}")

    async def typed(self) -> dict[str, str]:
        """The text fields that were sent, for showing them again."""
        fields = await self.form() if self.raw.method == "POST" else self.raw.query_params
        # A form can name a character set that yields lone surrogates, which no page can carry.
        return {
            name.encode(errors="replace").decode(): value.encode(errors="replace").decode()
            for name, value in fields.items()
            if isinstance(value, str)
        }

    def sign_in(self, player: Player, token: str) -> None:
        """The reply will carry the cookie, even if it turns out to be a refusal."""
        self.caller = self.caller._replace(player=player, token=token)
        self._cookies[requests.TOKEN_COOKIE] = token

    def sign_out(self) -> None:
        self.caller = self.caller._replace(player=None, token="")
        self._cookies[requests.TOKEN_COOKIE] = ""

    def html(self, body: str, status: int = 200, headers: dict[str, str] | None = None) -> Response:
        """A fragment for htmx. It goes without the page headers, which would outweigh it."""
        content = body.encode()
        headers = {"cache-control": "no-store", **(headers or {})}
        if len(content) > WORTH_COMPRESSING and assets.accepts_gzip(self.raw):
            content, headers["content-encoding"] = _gzipped(content), "gzip"
        return Response(content, status, headers, "text/html")

    def page(self, template: str, /, status: int = 200, **context: object) -> Response:
        url = self.raw.url
        here = url.path + (f"?{url.query}" if url.query else "")
        if self.raw.method != "GET":
            here = self.flash.path or "/"
        shared = {
            "player": self.caller.player,
            "here": here,
            "flash": self.flash,
            "origin": share_url(self.raw, ""),
        }
        if not self.raw.cookies.get(requests.BROWSER_COOKIE):
            self._cookies[requests.BROWSER_COOKIE] = secrets.token_urlsafe(16)
        return self.html(render(template, self.language, **shared | context), status, PAGE_HEADERS)

    def redirect(self, path: str, **results: str) -> Response:
        """The page at `path` finds `results` in `flash.results`, once."""
        if results:
            self._cookies[flash.COOKIE] = Flash(path, results=results).cookie()
        if self.from_htmx:
            return Response(status_code=204, headers={"hx-redirect": path})
        return RedirectResponse(path, 303)

    def error_response(self, status: int, message: str, **context: object) -> Response:
        """The error page; for htmx just the message, which it is told not to swap in."""
        if self.from_htmx:
            headers = {"hx-reswap": "none", "x-content-type-options": "nosniff"}
            return Response(message, status, headers, "text/plain")
        return self.page("error.html", status, code=status, message=message, **context)

    def set_cookie(self, response: Response, name: str, value: str) -> None:
        seconds = flash.COOKIE_SECONDS if name == flash.COOKIE else COOKIE_SECONDS
        secure = requests.over_https(self.raw)
        response.set_cookie(
            name, value, seconds if value else 0, secure=secure, httponly=True, samesite="lax"
        )

    async def run(self, route: "PageRoute") -> Response:
        posted = self.raw.method == "POST"
        if posted and requests.from_another_site(self.raw):
            requests.warn_if_host_is_lost(self.raw)
            message = N_("This form was sent from another site, so it was not accepted.")
            return self.error_response(403, translations(self.language).gettext(message))
        try:
            fairness.check_memory()
            self.keyed = posted and bool(await self.field(form_keys.FIELD))
            self.caller = await requests.caller_of(self.raw)
            self.language = self.caller.language
            if self.keyed:
                response = await self._run_form(route)
            else:
                self._take_flash()
                response = await route.handler(self)
        except Refused as refused:
            metrics.REFUSALS.labels(refused.code).inc()
            response = await self._refuse(route, refused)
            if refused.retry_after and response.status_code >= 400:
                response.headers["retry-after"] = str(refused.retry_after)
        except ClientDisconnect:
            response = Response(status_code=400)
        return self._with_cookies(response)

    async def _run_form(self, route: "PageRoute") -> Response:
        if not (self.raw.cookies.get(requests.BROWSER_COOKIE) or self.caller.player):
            # The form's page set a cookie, and it has not come back.
            self._cookies[requests.BROWSER_COOKIE] = secrets.token_urlsafe(16)
            return self.redirect(f"{COOKIES_PATH}?next={quote(route.page_for(self.raw))}")

        async def respond() -> Response:
            form_keys.check_player(await self.field(form_keys.FIELD), self.caller)
            return self._with_cookies(await route.handler(self))

        form = await self.form()
        return await form_keys.respond_once(self.raw, form, self.caller.address, respond)

    async def _refuse(self, route: "PageRoute", refused: Refused) -> Response:
        """A form goes back to its page. A script's post gets that page at once, with a status."""
        status, reason = status_of(refused), refused.text(self.language)
        if self.from_htmx or not (self.keyed or route.slot):
            return self.error_response(status, reason)
        typed, path = await self.typed(), route.page_for(self.raw)
        if refused.code is RefusalCode.UNAVAILABLE:
            # The form's own page needs Redis too.
            return self.error_response(status, reason, here=path, resend=self.keyed and typed)
        typed.pop(form_keys.FIELD, None)
        self.flash = Flash(path, reason, route.slot, typed)
        if self.keyed:
            self._cookies[flash.COOKIE] = self.flash.cookie()
            return self.redirect(path)
        try:
            response = await _page_handler(self.raw, path)(self)
        except Refused:
            self.flash = Flash()
            return self.error_response(status, reason)
        if response.status_code == 200:
            response.status_code = status
        return response

    def _take_flash(self) -> None:
        cookie = self.raw.cookies.get(flash.COOKIE)
        if not cookie or self.raw.method != "GET" or self.from_htmx:
            return
        if found := flash.read_flash(cookie, self.raw.url.path):
            self.flash, self._cookies[flash.COOKIE] = found, ""

    def _with_cookies(self, response: Response) -> Response:
        while self._cookies:
            self.set_cookie(response, *self._cookies.popitem())
        return response


Handler = Callable[[PageRequest], Awaitable[Response]]


class PageRoute(Route):
    def __init__(
        self, method: str, path: str, handler: Handler, page: str, slot: str, file_bytes: int = 0
    ) -> None:
        super().__init__(path, handler, methods=[method], name=handler.__name__)
        self.app = self._serve
        if file_bytes:
            self._body_bytes = file_bytes + bounds.BODY_BYTES
            self.app = RequestBodyLimitMiddleware(self._serve_upload, self._body_bytes)
        self.handler, self.slot = handler, slot
        self._page = page or ("/tables/{table_id}" if "{table_id}" in path else "/")

    async def _serve(self, scope: Scope, receive: Receive, send: Send) -> None:
        response = await PageRequest(FastRequest(scope, receive, send)).run(self)
        await response(scope, receive, send)

    async def _serve_upload(self, scope: Scope, receive: Receive, send: Send) -> None:
        # Admission has counted only the body of an ordinary request.
        scope["job"].hold(self._body_bytes)
        await self._serve(scope, receive, send)

    def page_for(self, raw: Request) -> str:
        """The address of the page that holds this route's form."""
        return self._page.format(**{key: quote(value) for key, value in raw.path_params.items()})


def _gzipped(content: bytes) -> bytes:
    """With tables to suit the content: clearing the largest takes longer than an update's work."""
    bits = min(len(content).bit_length(), zlib.MAX_WBITS)
    compressor = zlib.compressobj(6 if bits > 13 else 2, wbits=16 + bits, memLevel=bits - 7)
    return compressor.compress(content) + compressor.flush()


def status_of(refused: Refused) -> int:
    return STATUSES.get(refused.code, 409)


def get(path: str, handler: Handler, slot: str = "") -> PageRoute:
    return PageRoute("GET", path, handler, "", slot)


def post(
    path: str, handler: Handler, page: str = "", slot: str = "", file_bytes: int = 0
) -> PageRoute:
    """A form's route. The handler acts and redirects, or raises `Refused`.

    `page` is the route of the page with the form: by default the table's, or else the front page.
    A refusal shows there in `parts.refusal(flash, slot)`, or in a banner if there is no such slot.
    `file_bytes` is room for a file, beyond the usual limit on a request's body.
    """
    return PageRoute("POST", path, handler, page, slot, file_bytes)


def _page_handler(raw: Request, path: str) -> Handler:
    scope = {"type": "http", "method": "GET", "path": path}
    routes = (route for route in raw.app.routes if isinstance(route, PageRoute))
    return next(route.handler for route in routes if route.matches(scope)[0] is Match.FULL)
