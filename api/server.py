"""Running the web application, or a worker, until a signal stops it."""

import asyncio
import contextlib
import gc
import signal
import socket
from collections.abc import Iterator

import uvicorn
from starlette.types import ASGIApp
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.extensions.permessage_deflate import ServerPerMessageDeflateFactory

from api import bounds
from api.services import Services

# Requests get this long to finish, which leaves time to stop Redis within five seconds.
GRACE_SECONDS = 2
STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = host == "::" and socket.has_dualstack_ipv6()
    listener = socket.create_server((host, port), family=family, backlog=2048, dualstack_ipv6=both)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


class _StatelessDeflateProtocol(WebSocketsSansIOProtocol):
    """Compresses each message on its own, so that an idle socket holds no zlib state."""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.conn.available_extensions = [
            ServerPerMessageDeflateFactory(
                server_no_context_takeover=True,
                client_no_context_takeover=True,
                compress_settings={"level": 4, "memLevel": 5},
            )
        ]
        super().connection_made(transport)


class WebServer(uvicorn.Server):
    def __init__(self, app: ASGIApp, services: Services) -> None:
        proxies = list(services.settings.trusted_proxies)
        config = uvicorn.Config(
            app,
            log_config=None,
            # A path can hold a secret, such as the code that moves an identity.
            access_log=False,
            server_header=False,
            proxy_headers=bool(proxies),
            forwarded_allow_ips=proxies,
            ws=_StatelessDeflateProtocol,
            ws_max_size=bounds.BODY_BYTES,
            timeout_keep_alive=75,
            timeout_graceful_shutdown=GRACE_SECONDS,
        )
        super().__init__(config)
        self._services = services

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        # Imports are most of the heap and never garbage, and held polls outlive young collections.
        gc.freeze()
        gc.set_threshold(20_000)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # Sockets are closed with "service restart" first, so that their clients reconnect.
        asyncio.get_running_loop().call_later(0.05, self._services.watchers.release)
        await super().shutdown(sockets)

    @contextlib.contextmanager
    def capture_signals(self) -> Iterator[None]:
        # Uvicorn would raise the signal again, before our own Redis has been stopped.
        for number in STOP_SIGNALS:
            signal.signal(number, self.handle_exit)
        yield


async def work(services: Services) -> None:
    stop = asyncio.Event()
    for number in STOP_SIGNALS:
        asyncio.get_running_loop().add_signal_handler(number, stop.set)
    async with services.running(worker=True):
        await stop.wait()
