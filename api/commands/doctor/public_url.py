"""Visiting the public URL as a player would, and asking the game what has arrived."""

import json
import secrets
import ssl
from collections.abc import AsyncIterator

import httpx
import msgspec
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException
from websockets.typing import Subprotocol

from api import __version__, bounds
from api.features import Finding, Verdict
from api.services import Services
from api.site.monitoring import Arrived
from api.storage import keys

_SECONDS = 10
# From a range that is kept for documentation. A proxy must add the true address after it.
_CLAIMED_ADDRESS = "192.0.2.1"


async def check(services: Services) -> AsyncIterator[Finding]:
    url = services.settings.public_url
    if url is None:
        yield Finding(Verdict.FIX, "Set MAGBLAST_PUBLIC_URL to the address that players open.")
        return
    # The game answers only with this code, which also shows that it has the same Redis.
    code = secrets.token_hex(16)
    await services.connection.command("SETEX", keys.probe(code), 60, "")
    probe, tls = f"{url}/doctor/{code}", ssl.create_default_context()
    async with httpx.AsyncClient(verify=tls, timeout=_SECONDS, trust_env=False) as client:
        try:
            reply = await client.get(probe, headers={"x-forwarded-for": _CLAIMED_ADDRESS})
            arrived = msgspec.json.decode(reply.content, type=Arrived)
        except httpx.HTTPError as error:
            yield Finding(Verdict.FIX, _why_unreachable(url, error))
            return
        except ValueError:
            yield Finding(Verdict.FIX, _why_not_ours(url, reply))
            return
        yield _address(url, arrived)
        if arrived.release != __version__:
            text = f"The game runs {arrived.release}, and {__version__} is installed. Restart it."
            yield Finding(Verdict.FIX, text)
        yield _forwarding(arrived)
        yield await _socket(url, tls)
        yield await _upload(client, probe)


def _why_unreachable(url: str, error: httpx.HTTPError) -> str:
    cause = str(error) or type(error).__name__
    if "certificate" in cause.lower():
        return f"Browsers will not trust {url}: {cause}. Renew its certificate."
    return f"{url} cannot be reached: {cause}. Check its name, the firewall and the proxy."


def _why_not_ours(url: str, reply: httpx.Response) -> str:
    if reply.is_redirect:
        return f"{url} redirects elsewhere. Set MAGBLAST_PUBLIC_URL to where it leads."
    if reply.is_server_error:
        return f"{url} answers {reply.status_code}. Start the game, or point the proxy at it."
    return (
        f"{url} answers {reply.status_code}, and is not this game with this Redis. Point the "
        "proxy at the game, and run this with the game's settings."
    )


def _address(url: str, arrived: Arrived) -> Finding:
    if arrived.public_url != url:
        return Finding(Verdict.FIX, f"Start the game too with MAGBLAST_PUBLIC_URL={url}.")
    if not url.startswith("https:"):
        return Finding(Verdict.FIX, f"{url} has no HTTPS, so anyone on the way can read tokens.")
    return Finding(Verdict.OK, f"{url} leads to this game, with a valid certificate.")


def _forwarding(arrived: Arrived) -> Finding:
    shared = "Until then, rate limits and bans cannot tell visitors apart."
    if arrived.forwarded_for in ("", _CLAIMED_ADDRESS):
        if arrived.forwarded_for and not arrived.peer_is_trusted:
            return Finding(Verdict.NOTE, "No proxy forwards addresses. If you have one, it must.")
        return Finding(
            Verdict.FIX,
            "No proxy adds the visitor's address to X-Forwarded-For. Make yours do so, or with "
            f"no proxy set MAGBLAST_TRUSTED_PROXIES=none. {shared}",
        )
    if not arrived.peer_is_trusted:
        return Finding(Verdict.FIX, f"Add {arrived.peer} to MAGBLAST_TRUSTED_PROXIES. {shared}")
    return Finding(Verdict.OK, "The proxy forwards each visitor's address, and is trusted.")


async def _socket(url: str, tls: ssl.SSLContext) -> Finding:
    try:
        async with connect(
            f"{url.replace('http', 'ws', 1)}/graphql",
            subprotocols=[Subprotocol("graphql-transport-ws")],
            ssl=tls if url.startswith("https:") else None,
            proxy=None,
            open_timeout=_SECONDS,
            ping_interval=_SECONDS / 2,
            ping_timeout=_SECONDS / 2,
        ) as socket:
            await socket.send(json.dumps({"type": "connection_init"}))
            await socket.recv()
    except (OSError, WebSocketException) as error:
        advice = "Make the proxy pass the headers Upgrade and Connection, over HTTP/1.1."
        return Finding(Verdict.FIX, f"WebSockets do not get through: {error}. {advice}")
    return Finding(Verdict.OK, "WebSockets get through.")


async def _upload(client: httpx.AsyncClient, probe: str) -> Finding:
    try:
        (await client.post(probe, content=bytes(bounds.RECORD_BYTES))).raise_for_status()
    except httpx.HTTPError:
        advice = "Let the proxy take 3 MB; in nginx, set client_max_body_size 3m."
        return Finding(Verdict.FIX, f"A large record cannot be opened in the replay. {advice}")
    return Finding(Verdict.OK, "A large record gets through.")
