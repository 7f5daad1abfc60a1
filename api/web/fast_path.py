"""Cheaper ways through Starlette for the requests that a game makes dozens of times a turn.

The `lockstep` part of the benchmark shows what each is worth.
"""

from collections.abc import Awaitable, Iterable
from functools import lru_cache
from typing import Any

from starlette.datastructures import Headers
from starlette.requests import Request, cookie_parser
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from api.lazy import cached_property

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


class Shortcuts:
    """Middleware that hands some routes their requests at once.

    They skip the router, the limit on bodies and the handlers for `HTTPException`, so they must
    need none of these. Each is told by its method and the last part of its path.
    """

    def __init__(self, app: ASGIApp, routes: Iterable[Route]) -> None:
        self._app = app
        self._routes = {
            (method, route.path.rpartition("/")[2]): route
            for route in routes
            for method in route.methods or ()
        }

    def __call__(self, scope: Scope, receive: Receive, send: Send) -> Awaitable[None]:
        if scope["type"] == "http":
            route = self._routes.get((scope["method"], scope["path"].rpartition("/")[2]))
            if route and (match := route.path_regex.match(scope["path"])):
                scope["path_params"] = match.groupdict()
                return route.app(scope, receive, send)
        return self._app(scope, receive, send)
