"""Taking a visitor's address from a trusted proxy, and telling the host of a proxy that is not."""

import ipaddress
import logging
from collections.abc import Sequence
from typing import Any

from starlette.types import ASGIApp, Receive, Scope, Send
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

log = logging.getLogger(__name__)

_FOR = b"x-forwarded-for"
_SIGNS_OF_A_PROXY = frozenset(
    (_FOR, b"x-forwarded-proto", b"x-forwarded-host", b"x-real-ip", b"forwarded")
)
# Any visitor can send those headers, and must not fill the log with them.
MOST_NAMED = 20


class Proxies:
    def __init__(self, app: Any, trusted: Sequence[str]) -> None:
        networks = [ipaddress.ip_network(network) for network in trusted]
        # On `--host ::`, an IPv4 peer has an address such as ::ffff:127.0.0.1.
        networks += [
            ipaddress.ip_network(f"::ffff:{n.network_address}/{96 + n.prefixlen}")
            for n in networks
            if n.version == 4
        ]
        self._app: ASGIApp = app
        self._forwarding: Any = ProxyHeadersMiddleware(app, [str(each) for each in networks])
        self._trusted = self._forwarding.trusted_hosts
        self._named: set[str] = set()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        signs = _SIGNS_OF_A_PROXY.intersection(dict(scope.get("headers", ())))
        if signs and scope.get("client"):
            peer = scope["client"][0]
            self._warn_once(peer, signs)
            # For `magblast doctor`.
            scope["proxy"] = peer.removeprefix("::ffff:"), peer in self._trusted
        await (self._forwarding if signs else self._app)(scope, receive, send)

    def _warn_once(self, peer: str, signs: frozenset[bytes]) -> None:
        if peer in self._named or len(self._named) >= MOST_NAMED:
            return
        if peer not in self._trusted:
            advice = "is not trusted. If it is your proxy, add it to MAGBLAST_TRUSTED_PROXIES"
        elif _FOR not in signs:
            advice = "sends no X-Forwarded-For. Make it set that header"
        else:
            return
        self._named.add(peer)
        log.warning(
            "%s forwards requests, and %s. Until then, all its visitors share one rate limit.",
            peer.removeprefix("::ffff:"),
            advice,
        )
