"""The address under which other people can reach this server."""

import ipaddress
import socket

import psutil
from starlette.requests import HTTPConnection

from api.web.requests import over_https, services_of

# The Host header is the caller's to choose, and a QR code holds only so much.
_LONGEST_HOST = 260
EVERYWHERE = ("0.0.0.0", "::", "")
# Bridges and tunnels of containers and virtual machines, which no phone can reach.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "tun", "utun", "bridge")


def is_local(host: str) -> bool:
    """Whether the name means "this machine" to whoever uses it."""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost"
    return address.is_loopback or address.is_unspecified


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def network_url(host: str, port: int) -> str | None:
    """Where phones on the same network find a server that listens on `host`, if they can."""
    if host not in EVERYWHERE:
        return None if is_local(host) else url_of(host, port)
    states = psutil.net_if_stats()
    found = [
        (name.startswith(_VIRTUAL), not address.address.startswith("192.168."), address.address)
        for name, addresses in psutil.net_if_addrs().items()
        for address in addresses
        if address.family == socket.AF_INET and name in states and states[name].isup
        if not is_local(address.address) and not address.address.startswith("169.254.")
    ]
    return url_of(min(found)[-1], port) if found else None


def share_url(connection: HTTPConnection, path: str) -> str:
    """A link for someone else, even if the visitor came by way of localhost."""
    origin = services_of(connection).settings.public_url
    if origin is None and is_local(connection.url.hostname or ""):
        origin = connection.app.state.network_url
    scheme = "https" if over_https(connection) else "http"
    return (origin or f"{scheme}://{connection.url.netloc[:_LONGEST_HOST]}") + path


def transfer_path(code: str) -> str:
    """The page on which another device takes up an identity."""
    return f"/me/transfer/{code}"
