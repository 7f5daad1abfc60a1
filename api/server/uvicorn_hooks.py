"""Every use of uvicorn's internals, each with its reason. tests/hosting/test_connections.py
fails if a new version of uvicorn changes what they rely on.
"""

import asyncio
import contextlib
import signal
import time
from collections.abc import Iterator
from types import FrameType
from typing import Any, ClassVar

import uvicorn
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol, RequestResponseCycle
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.extensions.permessage_deflate import ServerPerMessageDeflateFactory

from api import bounds
from api.server.connections import Connection, Connections

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)

_MOST_PIPELINED = 16
# Deflate expands a thousandfold at most, so this much input makes up to 2 MB of messages.
_PIECE_BYTES = 2_048
_MOST_FRAGMENTS = 10_000
_LONGEST_COMPRESSED = 1_000_000


class Server(uvicorn.Server):
    _stop: asyncio.Event | None = None

    async def main_loop(self) -> None:
        """Uvicorn wakes ten times a second to look for a signal. The Date header needs one."""
        self._loop, self._stop = asyncio.get_running_loop(), asyncio.Event()
        while not await self.on_tick(0):
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(1):
                    await self._stop.wait()

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        super().handle_exit(sig, frame)
        if self._stop and not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self._stop.set)

    @contextlib.contextmanager
    def capture_signals(self) -> Iterator[None]:
        # Uvicorn would raise the signal again, before our own Redis has been stopped.
        for number in STOP_SIGNALS:
            signal.signal(number, self.handle_exit)
        yield


class _HeadWithBody:
    """A response's transport. Uvicorn would send the head as a packet of its own."""

    def __init__(self, transport: asyncio.Transport) -> None:
        self._transport = transport
        self._unsent: bytes | None = None
        self.close, self.is_closing = transport.close, transport.is_closing

    def write(self, data: bytes) -> None:
        if self._unsent is None:
            self._unsent = data
        else:
            self._transport.writelines((self._unsent, data))
            self._unsent = b""


class _Http(HttpToolsProtocol):
    """Uvicorn times out only between requests, and bounds neither headers nor pipelining."""

    guard: ClassVar[Connections]

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._connection = self.guard.admit(transport, self.client[0] if self.client else "")
        self._head_bytes: int | None = 0

    def connection_lost(self, exc: Exception | None) -> None:
        self.guard.forget(self._connection)
        # ASGI's way to hear of this costs a held poll a task, or a cancellation.
        if self.cycle and (callback := self.cycle.scope.get("on_disconnect")):
            callback()  # type: ignore[operator]
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        connection = self._connection
        connection.idle = False
        connection.receiving_since = connection.receiving_since or time.monotonic()
        super().data_received(data)
        if self._head_bytes is not None:
            self._head_bytes += len(data)
            if self._head_bytes > bounds.BODY_BYTES:
                self.send_400_response("The request's headers are too long.")

    def on_header(self, name: bytes, value: bytes) -> None:
        headers, name = self.headers, name.lower()
        if len(headers) >= bounds.HEADERS or len(value) > bounds.HEADER_BYTES:
            raise ValueError  # The parser turns it into a 400.
        if name == b"expect":
            super().on_header(name, value)
        else:  # All that uvicorn does with any other header, without the call.
            headers.append((name, value.rstrip(b" \t")))

    def on_headers_complete(self) -> None:
        if len(self.pipeline) >= _MOST_PIPELINED:
            raise ValueError
        self._head_bytes = None
        super().on_headers_complete()

    def _start_asgi_task(self, cycle: RequestResponseCycle, app: Any) -> None:
        # A reply to HEAD has no body, and "100 Continue" must leave at once.
        if cycle.scope["method"] != "HEAD" and not cycle.waiting_for_100_continue:
            cycle.transport = _HeadWithBody(self.transport)  # type: ignore[assignment]
        super()._start_asgi_task(cycle, app)

    def on_message_begin(self) -> None:
        self._head_bytes = 0
        self._connection.receiving_since = self._connection.receiving_since or time.monotonic()
        super().on_message_begin()

    def on_message_complete(self) -> None:
        self._connection.receiving_since = None
        super().on_message_complete()

    def on_response_complete(self) -> None:
        self._connection.idle = not self.pipeline
        super().on_response_complete()

    def handle_websocket_upgrade(self) -> None:
        super().handle_websocket_upgrade()
        socket = self.transport.get_protocol()
        if isinstance(socket, _WebSocket):
            socket.connection = self._connection


class _WebSocket(WebSocketsSansIOProtocol):
    guard: ClassVar[Connections]
    connection: Connection | None = None
    _reader: asyncio.Task[None] | None = None
    _unread = b""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        # Each message is compressed on its own, so that an idle socket holds no zlib state.
        self.conn.available_extensions = [
            ServerPerMessageDeflateFactory(
                server_no_context_takeover=True,
                client_no_context_takeover=True,
                compress_settings={"level": 4, "memLevel": 5},
            )
        ]
        super().connection_made(transport)

    def connection_lost(self, exc: Exception | None) -> None:
        if self.connection:
            self.guard.forget(self.connection)
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        """Uvicorn would inflate and queue all that has arrived, and answer every ping in it."""
        job = self.scope.get("job") if self.handshake_complete else None
        if not self.handshake_initiated:
            super().data_received(data)
        elif job is None:
            self.transport.abort()  # A client must wait for the handshake's reply.
        else:
            self._unread += data
            if len(self._unread) <= _PIECE_BYTES and not (self._reader or self._must_wait(job)):
                self._feed()
            else:
                self.transport.pause_reading()
                self._reader = self._reader or self.loop.create_task(self._read_in_pieces(job))

    def _must_wait(self, job: Any) -> bool:
        return not (self.queue.empty() and self.writable.is_set()) or (
            job.resources.scheduler.is_busy()
        )

    async def _read_in_pieces(self, job: Any) -> None:
        while self._unread and not self.transport.is_closing():
            await self.writable.wait()
            await job.resources.scheduler.wait(job.client, long=False)
            if self.queue.empty() or self.close_sent:
                self._feed()
        self._reader = None
        if not self.transport.is_closing():
            self.transport.resume_reading()

    def _feed(self) -> None:
        piece, self._unread = self._unread[:_PIECE_BYTES], self._unread[_PIECE_BYTES:]
        if not self.transport.is_closing():
            # This keeps uvicorn from pausing and resuming the transport by itself.
            self.read_paused = True
            super().data_received(piece)
            self.read_paused = False
        if len(self.frames) > _MOST_FRAGMENTS:
            self.transport.abort()

    async def send(self, message: Any) -> None:
        """Uvicorn waits for room before it writes. We also wait until the message has left."""
        while not self.writable.is_set():  # Another sender may have taken the room first.
            await self.writable.wait()
        extensions = self.conn.extensions
        if len(message.get("text") or "") > _LONGEST_COMPRESSED:
            # Compressing it would block the loop. Each message says whether it is compressed.
            self.conn.extensions = []
            try:
                await super().send(message)
            finally:
                self.conn.extensions = extensions
        else:
            await super().send(message)
        await self.writable.wait()


def protocols(connections: Connections) -> dict[str, Any]:
    """The `http` and `ws` options of `uvicorn.Config`."""

    class Http(_Http):
        guard = connections

    class WebSocket(_WebSocket):
        guard = connections

    return {"http": Http, "ws": WebSocket}
