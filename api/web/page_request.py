"""One request for a page: who asks, what they sent, and the ways to reply."""

import secrets
import zlib
from functools import cached_property
from typing import Any
from urllib.parse import parse_qsl

from starlette.datastructures import FormData
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from api.features import installed
from api.players.guests import Caller, Player
from api.web import assets, flash, requests
from api.web.addresses import share_url
from api.web.flash import Flash
from api.web.rendering import render

PAGE_HEADERS = {
    "content-security-policy": (
        "default-src 'self'; media-src 'self' blob:; object-src 'none'; base-uri 'none'; "
        "form-action 'self'; frame-ancestors 'none'"
    ),
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
}
COOKIE_SECONDS = 400 * 86_400  # The longest that browsers allow.
_MOST_FIELDS = 200
# A reply of up to this size travels in one packet, compressed or not.
_PACKET_BYTES = 1_300
# Anything longer is a page, which is rare enough to be compressed with more care.
_LONGEST_UPDATE_BYTES = 20_000
_NOBODY = Caller(None, "")


class PageRequest:
    def __init__(self, request: Request) -> None:
        self.raw = request
        self.services = requests.services_of(request)
        self.caller = _NOBODY
        self.flash = Flash()
        self._form: FormData | None = None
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
            self._form = await _read_form(self.raw)
        return self._form

    async def field(self, name: str) -> str:
        """A text field of the posted form, or "" if there is none."""
        value = (await self.form()).get(name)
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

    async def context_for(self, page: str, *facts: object) -> dict[str, Any]:
        """What the features add to the context of a page that has slots for them."""
        context: dict[str, Any] = {}
        for feature in installed():
            if add := feature.page_context.get(page):
                context |= await add(self, *facts)
        return context

    def sign_in(self, player: Player, token: str) -> None:
        """The reply will carry the cookie, even if it turns out to be a refusal."""
        self.caller = self.caller._replace(player=player, token=token)
        self._cookies[requests.TOKEN_COOKIE] = token

    def sign_out(self) -> None:
        self.caller = self.caller._replace(player=None, token="")
        self._cookies[requests.TOKEN_COOKIE] = ""

    def mark_browser(self) -> None:
        if not self.raw.cookies.get(requests.BROWSER_COOKIE):
            self._cookies[requests.BROWSER_COOKIE] = secrets.token_urlsafe(16)

    def html(self, body: str, status: int = 200, headers: dict[str, str] | None = None) -> Response:
        """A fragment for htmx. It goes without the page headers, which would outweigh it."""
        content = body.encode()
        headers = {"cache-control": "no-store", **(headers or {})}
        if len(content) > _PACKET_BYTES and assets.accepts_gzip(self.raw):
            content, headers["content-encoding"] = _gzipped(content), "gzip"
        return HTMLResponse(content, status, headers)

    def fragment(self, template: str, retry_after: int = 0, /, **context: object) -> Response:
        """`retry_after` tells a part that refreshes itself how many seconds to wait."""
        shared = {"player": self.caller.player, "flash": self.flash}
        headers = {"retry-after": str(retry_after)} if retry_after else None
        return self.html(render(template, self.language, **shared | context), headers=headers)

    def page(self, template: str, /, status: int = 200, **context: object) -> Response:
        url = self.raw.url
        here = url.path + (f"?{url.query}" if url.query else "")
        if self.raw.method != "GET":
            here = "/"
        shared = {
            "player": self.caller.player,
            "signed_out": self.caller.was_signed_out,
            "here": here,
            "flash": self.flash,
            "origin": share_url(self.raw, ""),
            "site_notice": self.services.notice.current,
            "footer_links": self.services.footer_links,
        }
        self.mark_browser()
        return self.html(render(template, self.language, **shared | context), status, PAGE_HEADERS)

    def download(self, name: str, media_type: str, content: bytes | str) -> Response:
        headers = {"cache-control": "no-store", "x-content-type-options": "nosniff"}
        headers["content-disposition"] = f'attachment; filename="{name}"'
        return Response(content, 200, headers, media_type)

    def redirect(self, path: str, **results: str) -> Response:
        """The page at `path` finds `results` in `flash.results`, once."""
        if results:
            self.keep_flash(Flash(path, results=results))
        if self.from_htmx:
            return Response(status_code=204, headers={"hx-redirect": path})
        return RedirectResponse(path, 303)

    def error_response(self, status: int, message: str, **context: object) -> Response:
        """The error page; for htmx just the message, which it is told not to swap in."""
        if self.from_htmx:
            headers = {"hx-reswap": "none", "x-content-type-options": "nosniff"}
            return Response(message, status, headers, "text/plain")
        return self.page("web/error.html", status, code=status, message=message, **context)

    def set_cookie(self, response: Response, name: str, value: str) -> None:
        seconds = flash.COOKIE_SECONDS if name == flash.COOKIE else COOKIE_SECONDS
        secure = requests.over_https(self.raw)
        response.set_cookie(
            name, value, seconds if value else 0, secure=secure, httponly=True, samesite="lax"
        )

    def keep_flash(self, message: Flash) -> None:
        """For the page that the reply redirects to."""
        self._cookies[flash.COOKIE] = message.cookie()

    def take_flash(self) -> None:
        cookie = self.raw.cookies.get(flash.COOKIE)
        if not cookie or self.raw.method != "GET" or self.from_htmx:
            return
        if found := flash.read_flash(cookie, self.raw.url.path):
            self.flash, self._cookies[flash.COOKIE] = found, ""

    def with_cookies(self, response: Response) -> Response:
        while self._cookies:
            self.set_cookie(response, *self._cookies.popitem())
        return response


async def _read_form(request: Request) -> FormData:
    """Starlette's streaming parser took 3% of a turn's CPU time, so it gets only the files."""
    if not request.headers.get("content-type", "").startswith("application/x-www-form-urlencoded"):
        return await request.form(max_files=1, max_fields=_MOST_FIELDS)
    text = (await request.body()).decode("latin-1")
    try:
        return FormData([*parse_qsl(text, keep_blank_values=True, max_num_fields=_MOST_FIELDS)])
    except ValueError:
        raise HTTPException(400) from None


def _gzipped(content: bytes) -> bytes:
    """GZipMiddleware would add 4% to a turn's CPU time."""
    level, memory = (6, 8) if len(content) > _LONGEST_UPDATE_BYTES else (2, 4)
    compressor = zlib.compressobj(level, wbits=16 + 7 + memory, memLevel=memory)
    return compressor.compress(content) + compressor.flush()
