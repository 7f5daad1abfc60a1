"""Caps on open connections, and time-outs for clients that send or read too slowly."""

import asyncio
import contextlib
import ipaddress
import logging
import resource
import time
from collections.abc import Iterable

from api import bounds
from api.fairness.addresses import client_network
from api.settings import Settings

log = logging.getLogger(__name__)

# macOS refuses a higher limit than the second.
_FILE_LIMITS = (65_536, 10_240)
# Kept back for Redis, the bots' processes and files.
_RESERVED_FILES = 256
_MOST_UNSENT_BYTES = 128 * 2**20
_SWEEP_SECONDS = 1
_REFUSAL = b"HTTP/1.1 %s\r\nretry-after: 5\r\ncontent-length: 0\r\nconnection: close\r\n\r\n"


def raise_file_limit() -> int:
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


class Connection:
    """One TCP connection. It stays the same when HTTP is upgraded to a WebSocket."""

    def __init__(self, transport: asyncio.Transport, address: str | None) -> None:
        self.transport = transport
        # None if no cap by address applies.
        self.address = address
        # Set while a request is awaited or incomplete.
        self.receiving_since: float | None = time.monotonic()
        # True between a response and the next request.
        self.idle = False
        self._unsent_since, self._unsent_then = 0.0, 0

    def is_too_slow(self, now: float) -> bool:
        if self.receiving_since and now - self.receiving_since > bounds.SLOW_CLIENT_SECONDS:
            return True
        unsent = self.transport.get_write_buffer_size()
        if not (unsent and self._unsent_then) or unsent < self._unsent_then - bounds.LEAST_READ:
            self._unsent_since, self._unsent_then = now, unsent
        return now - self._unsent_since > bounds.SLOW_CLIENT_SECONDS


class Connections:
    def __init__(self, settings: Settings, most: int) -> None:
        self._most = most
        self._most_by_address = min(bounds.CONNECTIONS_BY_ADDRESS, most // 2)
        self._limited = settings.rate_limits
        self._proxies = [ipaddress.ip_network(network) for network in settings.trusted_proxies]
        # Dicts as ordered sets, oldest first.
        self._all: dict[Connection, None] = {}
        self._by_address: dict[str, dict[Connection, None]] = {}
        self._warned = False

    def admit(self, transport: asyncio.Transport, host: str) -> Connection:
        """At a cap, a connection that is doing nothing makes way. Else the new one is refused."""
        connection = Connection(transport, self._capped_address(host))
        same = self._by_address.get(connection.address or "", {})
        if len(same) >= self._most_by_address and not self._evict_one(same):
            return _refuse(connection, b"429 Too Many Requests")
        if len(self._all) >= self._most and not self._evict_one(self._all):
            if not self._warned:
                log.warning("all %d connections are in use: raise `ulimit -Hn`", self._most)
                self._warned = True
            return _refuse(connection, b"503 Service Unavailable")
        self._all[connection] = None
        if connection.address:
            self._by_address.setdefault(connection.address, {})[connection] = None
        return connection

    def forget(self, connection: Connection) -> None:
        if connection in self._all:
            del self._all[connection]
            if connection.address:
                del self._by_address[connection.address][connection]
                if not self._by_address[connection.address]:
                    del self._by_address[connection.address]

    async def close_slow_ones(self) -> None:
        while True:
            await asyncio.sleep(_SWEEP_SECONDS)
            now, unsent = time.monotonic(), 0
            for connection in list(self._all):
                size = connection.transport.get_write_buffer_size()
                if connection.is_too_slow(now) or unsent + size > _MOST_UNSENT_BYTES:
                    self._abort(connection)
                else:
                    unsent += size

    def _capped_address(self, host: str) -> str | None:
        if not (self._limited and host):
            return None
        address = ipaddress.ip_address(host.removeprefix("::ffff:") if "." in host else host)
        return None if any(address in proxy for proxy in self._proxies) else client_network(host)

    def _evict_one(self, among: Iterable[Connection]) -> bool:
        """The one that has been silent longest, or else the oldest that is only kept alive."""
        unused = [each for each in among if each.receiving_since or each.idle]
        if unused:
            self._abort(min(unused, key=lambda each: (each.idle, each.receiving_since or 0)))
        return bool(unused)

    def _abort(self, connection: Connection) -> None:
        # `close` would wait for the client to read what is unsent.
        connection.transport.abort()
        self.forget(connection)


def _refuse(connection: Connection, status: bytes) -> Connection:
    connection.transport.write(_REFUSAL % status)
    connection.transport.close()
    return connection
