"""Where the API is served."""

import sys

from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.routing import BaseRoute, Route, WebSocketRoute

from api.schema.transport import http
from api.schema.transport.websocket import SOCKETS

_MIDDLEWARE = [
    # Without credentials: any origin may bring a token, and none may borrow the cookie.
    Middleware(
        CORSMiddleware,
        allow_origins=["*"],
        allow_methods=["GET", "POST"],
        allow_headers=["*"],
        expose_headers=["retry-after"],
        max_age=86_400,
    ),
    Middleware(GZipMiddleware, minimum_size=1_000, compresslevel=4),
]

ROUTES: list[BaseRoute] = [
    Route(
        "/graphql",
        http.answer,
        methods=["GET", "POST", "OPTIONS"],
        middleware=_MIDDLEWARE,
        max_body_size=sys.maxsize,  # `http.answer` bounds it, and refuses in JSON.
    ),
    WebSocketRoute("/graphql", SOCKETS),
]
