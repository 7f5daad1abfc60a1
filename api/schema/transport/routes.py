"""Where the API is served."""

from starlette.middleware.cors import CORSMiddleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.types import ASGIApp, Receive, Scope, Send

from api.schema.transport import http
from api.schema.transport.websocket import SOCKETS
from api.web.fast_path import WORTH_COMPRESSING, FastRequest


class _Endpoint:
    """Most requests need neither CORS nor compression, and skip their middleware."""

    def __init__(self) -> None:
        # Without credentials: any origin may bring a token, and none may borrow the cookie.
        self._with_cors = CORSMiddleware(
            self._serve,
            allow_origins=["*"],
            allow_methods=["GET", "POST"],
            allow_headers=["*"],
            expose_headers=["retry-after"],
            max_age=86_400,
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        serve = self._with_cors if b"origin" in dict(scope["headers"]) else self._serve
        await serve(scope, receive, send)

    async def _serve(self, scope: Scope, receive: Receive, send: Send) -> None:
        response = await http.answer(FastRequest(scope, receive, send))
        reply: ASGIApp = response
        if len(response.body) > WORTH_COMPRESSING:
            reply = GZipMiddleware(response, compresslevel=4)
        await reply(scope, receive, send)


ROUTES: list[BaseRoute] = [
    # `Shortcuts` takes it past the limit on bodies. `http.answer` has one, and refuses in JSON.
    Route("/graphql", _Endpoint(), methods=["GET", "POST", "OPTIONS"]),
    WebSocketRoute("/graphql", SOCKETS),
]
