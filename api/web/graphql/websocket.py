"""GraphQL over WebSocket: Strawberry's graphql-transport-ws, with messages checked first."""

import asyncio
import contextlib
from collections.abc import Mapping
from copy import copy
from datetime import timedelta
from typing import Any, Literal

import msgspec
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect, WebSocketState
from strawberry import Schema
from strawberry.asgi import ASGIWebSocketAdapter, GraphQL
from strawberry.http.exceptions import WebSocketDisconnected
from strawberry.subscriptions import GRAPHQL_TRANSPORT_WS_PROTOCOL
from strawberry.subscriptions.protocols.graphql_transport_ws import handlers

from api import bounds, throttle
from api.i18n import negotiate
from api.players.bans import Banned
from api.refusals import Refused
from api.web import requests
from api.web.graphql.context import Context
from api.web.graphql.executor import Budget
from api.web.graphql.operations import (
    InvalidQuery,
    Malformed,
    NotPersisted,
    Operation,
    query_text,
    read_json,
    shaped,
)
from api.web.graphql.socket_token import token_in

_BAD_MESSAGE, _FORBIDDEN, _TRY_LATER = 4400, 4403, 1013
_RETRY_SECONDS = 5
_LONGEST_REASON = 120  # A close frame holds no more bytes.
_UNKNOWN_TOKEN = "The token is unknown or has expired."


class _Message(msgspec.Struct):
    type: Literal["connection_init", "ping", "pong", "subscribe", "complete"]
    id: str = ""
    payload: dict[str, Any] | None = None


class _UnknownToken(Exception):
    pass


class _Adapter(ASGIWebSocketAdapter):
    async def send_json(self, message: Mapping[str, Any]) -> None:
        """Returns once the client has taken the message, which is the back-pressure."""
        if self.ws.application_state is not WebSocketState.CONNECTED:
            raise WebSocketDisconnected
        text = msgspec.json.encode(message).decode()
        if message["type"] == "next" and (data := message["payload"]["data"]):
            # The libraries hold each result until the next one, which may be days away.
            data.clear()
        job = throttle.current_job()
        job.start_sending()
        try:
            await self.ws.send_text(text)
        except WebSocketDisconnect:
            raise WebSocketDisconnected from None
        finally:
            job.end_long_work()

    async def close(self, code: int, reason: str) -> None:
        short = reason.encode()[:_LONGEST_REASON].decode(errors="ignore")
        with contextlib.suppress(WebSocketDisconnect, RuntimeError):  # It is closed already.
            await super().close(code, short)


class _Handler(handlers.BaseGraphQLTransportWSHandler[Context, None]):
    _renewing: asyncio.Task[None] | None = None
    _guarding: asyncio.Task[None] | None = None

    async def handle(self) -> None:
        try:
            with throttle.holding(throttle.IDLE_BYTES):
                await super().handle()
        except Malformed as error:
            await self.websocket.close(_BAD_MESSAGE, str(error))
        except _UnknownToken:
            await self.websocket.close(_FORBIDDEN, _UNKNOWN_TOKEN)
        except Refused as refused:
            code = _FORBIDDEN if isinstance(refused, Banned) else _TRY_LATER
            await self.websocket.close(code, refused.text(self.context.language))
        finally:
            for task in filter(None, (self._renewing, self._guarding)):
                task.cancel()

    async def handle_message(self, message: Any) -> None:
        checked = shaped(message, _Message)
        message["payload"] = checked.payload or {}
        if checked.type == "subscribe":
            asked = shaped(checked.payload, Operation)
            try:
                # An empty text is an error of the query, which leaves the socket open.
                if asked.query != "":
                    message["payload"]["query"] = query_text(asked.query, asked.extensions)
            except NotPersisted as missed:
                errors = [error.formatted for error in missed.errors]
                await self.send_message({"type": "error", "id": checked.id, "payload": errors})
                return
            message["payload"]["operationName"] = asked.operation_name or None
        elif checked.type == "connection_init" and not self.connection_init_received:
            await self._open(message["payload"])
        await super().handle_message(message)
        # Strawberry's loop would keep it until the next message.
        message.clear()

    async def _open(self, params: dict[str, Any]) -> None:
        context = self.context
        if isinstance(language := params.get("language"), str):
            context.language = negotiate(language[:200])
        if (sent := token_in(params, context.connection.query_params)) is not None:
            context.token, context.token_must_work = sent[:500], bool(sent)
        await context.authenticate()
        if isinstance(context.auth_error, Banned):
            raise context.auth_error
        self._guarding = asyncio.create_task(self._close_if_banned())
        # While Redis is away, the token cannot be judged.
        if not context.auth_error:
            if context.token_must_work and not context.anyone.player:
                raise _UnknownToken
            context.token_must_work = bool(context.anyone.player)
        if context.token and (context.auth_error or context.caller.player):
            self._renewing = asyncio.create_task(self._keep_token_alive())

    async def _close_if_banned(self) -> None:
        context = self.context
        services, address = context.services, requests.address_of(context.connection)
        while True:
            changed = services.bans.mirror.changed
            try:
                await services.admit(context.token, address, context.language)
            except Banned as banned:
                return await self.websocket.close(_FORBIDDEN, banned.text(context.language))
            except Refused:  # Redis is away.
                await asyncio.sleep(_RETRY_SECONDS)
            else:
                await changed.wait()
                await throttle.take_turn()

    async def _keep_token_alive(self) -> None:
        """A token expires unless it is used, and a subscription uses it only as it starts."""
        guests = self.context.services.guests
        while True:
            await asyncio.sleep(min(60, self.context.services.settings.guest_seconds / 10))
            with contextlib.suppress(Refused):  # Redis is away.
                if not await guests.identify(self.context.token):
                    return await self.websocket.close(_FORBIDDEN, _UNKNOWN_TOKEN)

    async def run_operation(self, operation: handlers.Operation[Context, None]) -> None:
        # Strawberry keeps one context for the socket, and each operation needs its own budget.
        own = copy(self)
        context = own.context = copy(self.context)
        sent = operation.id, operation.operation_name, operation.variables
        size = len(operation.query) + throttle.JSON_GROWTH * len(msgspec.json.encode(sent))
        socket = throttle.current_job()
        with throttle.Job(socket.address, context.token or "", socket.limited):
            try:
                with throttle.holding(throttle.IDLE_BYTES + size):
                    await throttle.take_turn()
                    await context.authenticate()
                    async with context.prepared(operation.query, operation.operation_name):
                        context.budget = Budget()
                        await super(_Handler, own).run_operation(operation)
            except InvalidQuery as invalid:
                # Strawberry would close the socket for some, and end its other subscriptions.
                await operation.send_initial_errors(invalid.errors)
            except Refused as refused:
                await operation.send_initial_errors([context.error_of(refused)])

    async def handle_task_exception(self, error: Exception) -> None:
        if not isinstance(error, WebSocketDisconnected):
            await super().handle_task_exception(error)


class _Sockets(GraphQL[Context, None]):
    websocket_adapter_class = _Adapter
    graphql_transport_ws_handler_class = _Handler

    async def get_context(
        self, request: Request | WebSocket, response: Response | WebSocket
    ) -> Context:
        return Context(request)

    def decode_json(self, data: str | bytes) -> object:
        return read_json(data)


def route(schema: Schema) -> WebSocketRoute:
    sockets = _Sockets(
        schema,
        subscription_protocols=[GRAPHQL_TRANSPORT_WS_PROTOCOL],
        connection_init_wait_timeout=timedelta(seconds=10),
        max_subscriptions_per_connection=bounds.MAX_SUBSCRIPTIONS_PER_CONNECTION,
        # Any site may connect with a token. `Context` ignores the cookie of a foreign one.
        allowed_origins=["*"],
    )
    return WebSocketRoute("/graphql", sockets)
