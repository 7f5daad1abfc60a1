"""What uvicorn has no setting for: bounds on clients that are silent, slow, or send without end.

On uvicorn's own protocols, ten sockets that sent empty frames kept a bystander waiting until it
gave up. Uvicorn also lets silent connections use up every file, and bounds neither headers nor
pipelined requests. tests/hosting/test_connections.py fails if a new version changes what we use.
"""

import asyncio
import contextlib
import ipaddress
import logging
import resource
import time
from collections import defaultdict
from typing import Any

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.protocols.utils import ClientDisconnected
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from api import bounds, throttle
from api.settings import Settings

log = logging.getLogger(__name__)

# macOS refuses a higher limit than the second.
_FILE_LIMITS = (65_536, 10_240)
# Kept back for Redis, the bots' processes and files.
_RESERVED_FILES = 256
_MOST_UNSENT_BYTES = 128 * 2**20
_MOST_PIPELINED = 16
_MOST_FRAGMENTS = 10_000
_PIECE_BYTES = 4_096
_REFUSAL = b"HTTP/1.1 %s\r\nretry-after: 5\r\ncontent-length: 0\r\nconnection: close\r\n\r\n"


class _HeadWithBody:
    """A reply's transport. Uvicorn sends the head on its own, at 4% of a turn's CPU time."""

    def __init__(self, transport: asyncio.Transport) -> None:
        self._transport = transport
        self._head: bytes | None = None
        self.close, self.is_closing = transport.close, transport.is_closing

    def write(self, data: bytes) -> None:
        if self._head is None:
            self._head = data
        else:
            self._transport.writelines((self._head, data))
            self._head = b""


class Http(HttpToolsProtocol):
    """One TCP connection. After an upgrade to a WebSocket, it counts as a request that goes on."""

    def __init__(self, guard: "ConnectionGuard", **arguments: Any) -> None:
        super().__init__(**arguments)
        self._guard = guard
        # Set while the first request is awaited, and while any request is incomplete.
        self.receiving_since: float | None = time.monotonic()
        self.unanswered = self._received = 0
        self._unsent_since, self._unsent_then = 0.0, 0
        self._pipelined: list[Any] = []

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._guard.admit(self)

    def connection_lost(self, exc: Exception | None) -> None:
        # Uvicorn tells only the last request, and the others would fail as they reply.
        for cycle in self._pipelined:
            cycle.disconnected = True
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self.receiving_since = self.receiving_since or time.monotonic()
        self._received += len(data)
        super().data_received(data)
        if self._received > bounds.BODY_BYTES:
            self.send_400_response("The request's headers are too long.")

    def on_header(self, name: bytes, value: bytes) -> None:
        if len(self.headers) >= bounds.HEADERS or len(value) > bounds.HEADER_BYTES:
            raise ValueError  # The parser turns it into a 400.
        super().on_header(name, value)

    def on_message_begin(self) -> None:
        if self.unanswered > _MOST_PIPELINED:
            raise ValueError
        if self.unanswered > 0:
            self._pipelined = [*self._pipelined[-_MOST_PIPELINED:], self.cycle]
        self.receiving_since = self.receiving_since or time.monotonic()
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        previous = self.cycle
        super().on_headers_complete()
        # A reply to HEAD has no body, and "100 Continue" must leave at once.
        if (
            self.cycle is not previous
            and self.scope["method"] != "HEAD"
            and not self.expect_100_continue
        ):
            self.cycle.transport = _HeadWithBody(self.transport)  # type: ignore[assignment]

    def on_body(self, body: bytes) -> None:
        self._received = 0
        super().on_body(body)

    def on_message_complete(self) -> None:
        self.receiving_since, self._received = None, 0
        self.unanswered += 1
        super().on_message_complete()

    def on_response_complete(self) -> None:
        self.unanswered -= 1
        super().on_response_complete()

    def is_too_slow(self, now: float) -> bool:
        unsent = self.transport.get_write_buffer_size()
        if not (unsent and self._unsent_then) or unsent < self._unsent_then - bounds.LEAST_READ:
            self._unsent_since, self._unsent_then = now, unsent
        since = min(self._unsent_since, self.receiving_since or now)
        return now - since > bounds.SLOW_CLIENT_SECONDS


class WebSocket(WebSocketsSansIOProtocol):
    _reader: asyncio.Task[None] | None = None
    _unread = b""

    def data_received(self, data: bytes) -> None:
        """Uvicorn would parse all that has arrived at once, which may be 40,000 frames."""
        if not self.handshake_initiated:
            super().data_received(data)
            return
        self._unread += data
        self.transport.pause_reading()
        self._reader = self._reader or self.loop.create_task(self._read_in_turns())

    async def _read_in_turns(self) -> None:
        address = throttle.client_network(self.client[0] if self.client else "")
        # A socket's first piece has a turn of its own, or the pongs of a hall's 200 sockets would
        # queue for one until they timed out. The rest of a flood shares one with its address.
        client = f"socket {id(self)}"
        while self._unread:
            await self.writable.wait()
            with throttle.Job(address, client):
                await throttle.take_turn()
            client = ""
            if len(self.frames) > _MOST_FRAGMENTS:
                self.transport.abort()
            if self.transport.is_closing():
                return
            if self.queue.empty() or self.close_sent:
                piece, self._unread = self._unread[:_PIECE_BYTES], self._unread[_PIECE_BYTES:]
                super().data_received(piece)
                self.read_paused = False  # Or uvicorn would read on before we are done.
        self._reader = None
        self.transport.resume_reading()

    async def send(self, message: Any) -> None:
        """Returns once the message has left, so that a large one keeps its slot until then."""
        try:
            await super().send(message)
        except RuntimeError:
            # After a late pong, uvicorn hangs up, and for a moment takes any message for a bug.
            if self.transport.is_closing():
                raise ClientDisconnected from None
            raise
        await self.writable.wait()


class ConnectionGuard:
    def __init__(self, settings: Settings) -> None:
        self._most = _raise_file_limit()
        self._most_by_address = min(bounds.CONNECTIONS_BY_ADDRESS, self._most // 2)
        self._limited = settings.rate_limits
        self._proxies = [ipaddress.ip_network(network) for network in settings.trusted_proxies]
        # Each with its address, oldest first. Closed ones stay until the next sweep.
        self._all: dict[Http, str | None] = {}
        self._by_address: defaultdict[str | None, set[Http]] = defaultdict(set)
        self._warned = False

    def admit(self, new: Http) -> None:
        """At a cap, a connection that is doing nothing makes way. Else the new one is refused."""
        address = self._capped_address(new.client[0] if new.client else "")
        same = self._by_address.get(address, set())
        if address and len(same) >= self._most_by_address and not self._evict_one(same):
            new.transport.write(_REFUSAL % b"429 Too Many Requests")
            new.transport.close()
        elif len(self._all) >= self._most and not self._evict_one(set(self._all)):
            if not self._warned:
                log.warning("all %d connections are in use: raise `ulimit -Hn`", self._most)
                self._warned = True
            new.transport.write(_REFUSAL % b"503 Service Unavailable")
            new.transport.close()
        else:
            self._all[new] = address
            self._by_address[address].add(new)

    async def close_slow_ones(self) -> None:
        while True:
            await asyncio.sleep(1)
            now, unsent = time.monotonic(), 0
            for each in list(self._all):
                size = each.transport.get_write_buffer_size()
                if _has_ended(each) or each.is_too_slow(now) or unsent + size > _MOST_UNSENT_BYTES:
                    self._drop(each)
                else:
                    unsent += size

    def _capped_address(self, host: str) -> str | None:
        if not (self._limited and host):
            return None
        address = ipaddress.ip_address(host.removeprefix("::ffff:") if "." in host else host)
        is_proxy = any(address in proxy for proxy in self._proxies)
        return None if is_proxy else throttle.client_network(host)

    def _evict_one(self, among: set[Http]) -> bool:
        """One that has ended, or else the one that has been silent longest, or else an idle one."""
        unused = [each for each in among if each.unanswered <= 0 or _has_ended(each)]
        if unused:
            now = time.monotonic()
            self._drop(min(unused, key=lambda c: 0 if _has_ended(c) else c.receiving_since or now))
        return bool(unused)

    def _drop(self, connection: Http) -> None:
        # `close` would wait for the client to read what is unsent.
        connection.transport.abort()
        address = self._all.pop(connection)
        self._by_address[address].remove(connection)
        if not self._by_address[address]:
            del self._by_address[address]


def _has_ended(connection: Http) -> bool:
    return connection.transport.is_closing() and not connection.transport.get_write_buffer_size()


def _raise_file_limit() -> int:
    """Returns how many connections there is room for."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in _FILE_LIMITS:
        wanted = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        if 0 <= soft < wanted:
            with contextlib.suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
                soft = wanted
    files = soft if soft > 0 else _FILE_LIMITS[0]
    return max(files - _RESERVED_FILES, files // 2)
