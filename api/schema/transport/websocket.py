"""GraphQL over WebSocket: Strawberry's graphql-transport-ws, with messages checked first."""

import contextlib
from collections.abc import Mapping
from copy import copy
from datetime import timedelta
from typing import Any, Literal

import msgspec
from graphql import GraphQLError
from starlette.requests import Request
from starlette.responses import Response
from starlette.websockets import WebSocket, WebSocketDisconnect, WebSocketState
from strawberry.asgi import ASGIWebSocketAdapter, GraphQL
from strawberry.http.exceptions import WebSocketDisconnected
from strawberry.subscriptions import GRAPHQL_TRANSPORT_WS_PROTOCOL
from strawberry.subscriptions.protocols.graphql_transport_ws import handlers

from api import bounds
from api.refusals import RefusalCode
from api.schema.execution.context import Context
from api.schema.root import SCHEMA
from api.schema.transport.messages import Malformed, Operation, read_json, shaped

_BAD_MESSAGE = 4400
_LONGEST_REASON = 120  # A close frame holds no more bytes.


class _Message(msgspec.Struct):
    type: Literal["connection_init", "ping", "pong", "subscribe", "complete"]
    id: str = ""
    payload: dict[str, Any] | None = None


class _Adapter(ASGIWebSocketAdapter):
    async def send_json(self, message: Mapping[str, object]) -> None:
        if self.ws.application_state is not WebSocketState.CONNECTED:
            raise WebSocketDisconnected
        await super().send_json(message)

    async def close(self, code: int, reason: str) -> None:
        short = reason.encode()[:_LONGEST_REASON].decode(errors="ignore")
        with contextlib.suppress(WebSocketDisconnect, RuntimeError):  # It is closed already.
            await super().close(code, short)


class _Handler(handlers.BaseGraphQLTransportWSHandler[Context, None]):
    async def handle(self) -> None:
        try:
            await super().handle()
        except Malformed as error:
            await self.websocket.close(_BAD_MESSAGE, str(error))

    async def handle_message(self, message: Any) -> None:
        checked = shaped(message, _Message)
        if checked.type == "subscribe":
            shaped(checked.payload, Operation)
        message["payload"] = checked.payload or {}
        await super().handle_message(message)

    async def run_operation(self, operation: handlers.Operation[Context, None]) -> None:
        # Strawberry keeps one context for the socket, and each operation needs its own budget.
        own = copy(self)
        context = own.context = copy(self.context)
        await context.authenticate()
        if (auth_error := context.auth_error) and auth_error.code is RefusalCode.RATE_LIMITED:
            code = {"code": auth_error.code.value}
            error = GraphQLError(auth_error.text(context.language), extensions=code)
            await operation.send_initial_errors([error])
        else:
            await super(_Handler, own).run_operation(operation)

    async def send_message(self, message: Any) -> None:
        await super().send_message(message)
        if message["type"] == "next" and (data := message["payload"]["data"]):
            # The libraries hold each result until the next one, which may be days away.
            data.clear()

    async def handle_task_exception(self, error: Exception) -> None:
        if not isinstance(error, WebSocketDisconnected):
            await super().handle_task_exception(error)

    @staticmethod
    def _get_pre_execution_close_reason(error: GraphQLError) -> None:
        """One bad query gets an error, and does not end the socket's other subscriptions."""


class _Sockets(GraphQL[Context, None]):
    websocket_adapter_class = _Adapter
    graphql_transport_ws_handler_class = _Handler

    async def get_context(
        self, request: Request | WebSocket, response: Response | WebSocket
    ) -> Context:
        return Context(request)

    def _check_websocket_origin(self, request: WebSocket) -> bool:
        """Any site may connect with a token. `Context` ignores the cookie of a foreign one."""
        return True

    def decode_json(self, data: str | bytes) -> object:
        return read_json(data)

    def encode_json(self, data: object) -> str:
        return msgspec.json.encode(data).decode()


SOCKETS = _Sockets(
    SCHEMA,
    graphql_ide=None,
    subscription_protocols=[GRAPHQL_TRANSPORT_WS_PROTOCOL],
    connection_init_wait_timeout=timedelta(seconds=10),
    max_subscriptions_per_connection=bounds.MAX_SUBSCRIPTIONS_PER_CONNECTION,
)
