"""The route of a page or a form, and what happens around its handler."""

from collections.abc import Awaitable, Callable
from urllib.parse import quote

from starlette.datastructures import Headers
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from api import bounds, metrics, throttle
from api.attempts import Attempt
from api.i18n import N_, translations
from api.players.bans import Banned
from api.refusals import RefusalCode, Refused, too_large
from api.web import form_keys, requests
from api.web.flash import Flash
from api.web.page_request import PageRequest

COOKIES_PATH = "/cookies"
_STATUSES = {
    RefusalCode.UNAUTHENTICATED: 401,
    RefusalCode.NOT_FOUND: 404,
    RefusalCode.NOT_SEATED: 403,
    RefusalCode.NOT_HOST: 403,
    RefusalCode.BANNED: 403,
    RefusalCode.INVALID_INPUT: 400,
    RefusalCode.RATE_LIMITED: 429,
    RefusalCode.UNAVAILABLE: 503,
}


Handler = Callable[[PageRequest], Awaitable[Response | None]]


class PageRoute(Route):
    def __init__(
        self, method: str, path: str, handler: Handler, page: str, slot: str, file_bytes: int = 0
    ) -> None:
        super().__init__(path, handler, methods=[method], name=handler.__name__)
        self.app = self._serve_bounded if method == "POST" else self._serve
        self.file_bytes = file_bytes
        self.serves_banned = False
        self._handler, self.slot = handler, slot
        self._page = page or ("/tables/{table_id}" if "{table_id}" in path else "/")

    async def _serve(self, scope: Scope, receive: Receive, send: Send) -> None:
        response = await _run(PageRequest(Request(scope, receive)), self)
        await response(scope, receive, send)

    async def _serve_bounded(self, scope: Scope, receive: Receive, send: Send) -> None:
        app: ASGIApp = self._serve
        most = self.file_bytes + bounds.BODY_BYTES
        stated = Headers(scope=scope).get("content-length")
        if self.file_bytes and int(stated or 0) > most:
            # It is refused unread. Starlette would put a bare line in place of this page.
            request = PageRequest(Request(scope))
            reason = too_large(self.file_bytes).text(request.language)
            app = request.error_response(413, reason, here=self._page)
        elif stated is None or int(stated) > most:
            app = RequestBodyLimitMiddleware(app, most)
        await app(scope, receive, send)

    async def act(self, request: PageRequest) -> Response:
        if response := await self._handler(request):
            return response
        # A page that uses htmx has a poll, which brings it the change.
        path = self.page_for(request.raw)
        return Response(status_code=204) if request.from_htmx else request.redirect(path)

    def page_for(self, raw: Request) -> str:
        """The address of the page that holds this route's form."""
        return self._page.format(**{key: quote(value) for key, value in raw.path_params.items()})


def get(path: str, handler: Handler, slot: str = "") -> PageRoute:
    return PageRoute("GET", path, handler, "", slot)


def post(
    path: str, handler: Handler, page: str = "", slot: str = "", file_bytes: int = 0
) -> PageRoute:
    """A form's route. The handler acts or raises `Refused`, and may redirect to another page.

    `page` is the route of the page with the form: by default the table's, or else the front page.
    A refusal shows there in `parts.refusal(flash, slot)`, or in a banner if there is no such slot.
    `file_bytes` is room for a file, beyond the usual limit on a request's body.
    """
    return PageRoute("POST", path, handler, page, slot, file_bytes)


def despite_ban(*routes: PageRoute) -> list[PageRoute]:
    """Even someone who is banned may read the host's notices, and get or erase their data."""
    for route in routes:
        route.serves_banned = True
    return list(routes)


async def _run(request: PageRequest, route: PageRoute) -> Response:
    if request.raw.method == "POST" and requests.from_another_site(request.raw):
        requests.warn_if_host_is_lost(request.raw)
        message = N_("This form was sent from another site, so it was not accepted.")
        return request.error_response(403, translations(request.language).gettext(message))
    try:
        with throttle.holding(throttle.IDLE_BYTES + route.file_bytes):
            try:
                request.caller = await requests.caller_of(request.raw)
            except Banned as banned:
                if not route.serves_banned:
                    raise
                request.caller = banned.caller
            request.language = request.caller.language
            if await _has_form_key(request):
                response = await _run_form(request, route)
            else:
                request.take_flash()
                response = await route.act(request)
    except Refused as refused:
        metrics.REFUSALS.labels(refused.code).inc()
        response = await _refuse(request, route, refused)
        if refused.retry_after and response.status_code >= 400:
            response.headers["retry-after"] = str(refused.retry_after)
    except ClientDisconnect:
        response = Response(status_code=400)
    return request.with_cookies(response)


async def _has_form_key(request: PageRequest) -> bool:
    """A move has none, since its decision already makes a repeat harmless."""
    return request.raw.method == "POST" and bool(await request.field(form_keys.FIELD))


async def _run_form(request: PageRequest, route: PageRoute) -> Response:
    if not (request.raw.cookies.get(requests.BROWSER_COOKIE) or request.caller.player):
        # The form's page set a cookie, and it has not come back.
        request.mark_browser()
        return request.redirect(f"{COOKIES_PATH}?next={quote(route.page_for(request.raw))}")

    async def respond(attempt: Attempt) -> Response:
        request.caller = request.caller._replace(attempt=attempt)
        form_keys.check_player(await request.field(form_keys.FIELD), request.caller)
        return request.with_cookies(await route.act(request))

    form = await request.form()
    return await form_keys.respond_once(request.raw, form, request.caller.address, respond)


async def _refuse(request: PageRequest, route: PageRoute, refused: Refused) -> Response:
    """A form goes back to its page. Anything else gets the reason, with a status."""
    status, reason = _STATUSES.get(refused.code, 409), refused.text(request.language)
    is_form = await _has_form_key(request) if request.raw.method == "POST" else route.slot
    is_banned = isinstance(refused, Banned)
    if request.from_htmx or is_banned or not is_form:
        response = request.error_response(status, reason)
        if request.from_htmx and (is_banned or (status == 401 and request.caller.was_signed_out)):
            # The page still shows its player's seat. A new one says what has happened.
            response.headers["hx-refresh"] = "true"
        return response
    typed, path = await request.typed(), route.page_for(request.raw)
    if refused.code is RefusalCode.UNAVAILABLE:
        # The form's own page needs Redis too.
        resend = form_keys.FIELD in typed and typed
        return request.error_response(status, reason, here=path, resend=resend)
    typed.pop(form_keys.FIELD, None)
    request.keep_flash(Flash(path, reason, route.slot, typed))
    return request.redirect(path)
