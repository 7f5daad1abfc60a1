"""Cheaper ways through Starlette for the requests that a game makes dozens of times a turn.

The `lockstep` part of the benchmark shows what each is worth.
"""

from collections.abc import Awaitable, Callable, Iterable
from functools import lru_cache
from typing import Any

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request, cookie_parser
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from api import bounds
from api.lazy import cached_property

ErrorHandler = Callable[[Request, Exception], Awaitable[Response]]

# Fewer bytes travel in one packet anyway.
WORTH_COMPRESSING = 1_000
_LONGEST_CACHED_COOKIE = 400
_cached_cookies = lru_cache(maxsize=4096)(cookie_parser)


class _IndexedHeaders(Headers):
    """Starlette scans the list for each name, and raises inside `get` for a missing one."""

    def __init__(self, raw: list[tuple[bytes, bytes]]) -> None:
        super().__init__(raw=raw)
        self._first = dict(reversed(raw))

    def get(self, key: str, default: Any = None) -> Any:
        value = self._first.get(key.lower().encode())
        return default if value is None else value.decode("latin-1")

    def __contains__(self, key: Any) -> bool:
        return key.lower().encode() in self._first


class FastRequest(Request):
    @cached_property
    def headers(self) -> Headers:
        return _IndexedHeaders(self.scope["headers"])

    @cached_property
    def cookies(self) -> dict[str, str]:
        """Shared with other requests of the same browser, so never change it."""
        sent = b"; ".join([value for name, value in self.scope["headers"] if name == b"cookie"])
        parse = _cached_cookies if len(sent) <= _LONGEST_CACHED_COOKIE else cookie_parser
        return parse(sent.decode("latin-1"))

    async def body(self) -> bytes:
        """Without the asynchronous generator. It can be read only once."""
        parts = []
        while (message := await self.receive())["type"] == "http.request":
            parts.append(message.get("body", b""))
            if not message.get("more_body"):
                return b"".join(parts)
        raise ClientDisconnect


class Shortcuts:
    """Middleware that hands some routes their requests at once, past the router and its wrappers.

    Each is told by its method and the last part of its path. A body that is too large, or of no
    stated length, goes the long way, where it is bounded.
    """

    def __init__(self, app: ASGIApp, routes: Iterable[Route], on_error: ErrorHandler) -> None:
        self._app = app
        self._on_error = on_error
        self._routes = {
            (method, route.path.rpartition("/")[2]): route
            for route in routes
            for method in route.methods or ()
        }

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        method, path = scope.get("method", ""), scope.get("path", "")
        route = self._routes.get((method, path.rpartition("/")[2]))
        match = route and route.path_regex.match(path)
        if not (route and match and (method == "GET" or _has_small_body(scope))):
            return await self._app(scope, receive, send)
        scope["path_params"] = match.groupdict()
        try:
            await route.app(scope, receive, send)
        except HTTPException as error:
            response = await self._on_error(Request(scope), error)
            await response(scope, receive, send)


def _has_small_body(scope: Scope) -> bool:
    # The HTTP parser has checked the length's form, and refuses one beside Transfer-Encoding.
    stated = dict(scope["headers"]).get(b"content-length")
    return stated is not None and int(stated) <= bounds.BODY_BYTES
