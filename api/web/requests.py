"""Reading a request: its token, its language, and whether another site sent it."""

import logging
from urllib.parse import urlsplit

from cachetools import TTLCache, cached
from starlette.requests import HTTPConnection

from api.i18n import negotiate
from api.players.guests import Caller, unknown_token
from api.services import Services

log = logging.getLogger(__name__)

TOKEN_COOKIE = "magblast_token"
# A random name for a browser. It shows that cookies are kept, and scopes idempotency keys.
BROWSER_COOKIE = "magblast_browser"
LANGUAGE_COOKIE = "magblast_language"
# Set while a browser plays what strangers shout.
RECORDINGS_COOKIE = "magblast_recordings"


def services_of(connection: HTTPConnection) -> Services:
    services: Services = connection.scope["app"].state["services"]
    return services


def language_of(connection: HTTPConnection) -> str:
    chosen = connection.cookies.get(LANGUAGE_COOKIE)
    return negotiate(connection.headers.get("accept-language", "")[:200], chosen)


def address_of(connection: HTTPConnection) -> str:
    """The server has already put a trusted proxy's forwarded address here."""
    client = connection.scope.get("client")
    return str(client[0]) if client else ""


def token_of(connection: HTTPConnection, trust_cookie: bool) -> str | None:
    """Another scheme, such as the password of a proxy in front of the site, is not ours."""
    scheme, _, token = connection.headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        return token.strip()
    if scheme and not token:  # The word "Bearer" was left out.
        return scheme
    return connection.cookies.get(TOKEN_COOKIE) if trust_cookie else None


async def caller_of(connection: HTTPConnection) -> Caller:
    token = token_of(connection, trust_cookie=True)
    address, language = address_of(connection), language_of(connection)
    caller = await services_of(connection).authenticate(token, address, language)
    # A browser whose cookie has ended may still look around, and become a new guest.
    if not caller.player and token_of(connection, trust_cookie=False):
        raise unknown_token()
    return caller


def from_another_site(connection: HTTPConnection) -> bool:
    """The CSRF check. Bearer tokens are not sent automatically, so only cookies need it."""
    headers = connection.headers
    if (site := headers.get("sec-fetch-site")) is not None:
        return site not in ("same-origin", "none")
    origin = headers.get("origin")
    if origin is None or origin == services_of(connection).settings.public_url:
        return False
    # No other site can make a browser send X-Forwarded-Host along with our cookie.
    hosts = headers.get("host", ""), headers.get("x-forwarded-host", "").partition(",")[0]
    try:
        return urlsplit(origin).netloc.lower() not in [host.lower() for host in hosts if host]
    except ValueError:
        return True


def warn_if_host_is_lost(connection: HTTPConnection) -> None:
    """For a refused form. A proxy that rewrites Host makes every form look foreign."""
    origin = connection.headers.get("origin", "")
    if "sec-fetch-site" not in connection.headers and origin != "null":
        _warn_of_host(origin[:100], connection.headers.get("host", "")[:100])


@cached(TTLCache(1, ttl=60), key=lambda *given: "once a minute")
def _warn_of_host(origin: str, host: str) -> None:
    log.warning(
        "a form from %s was refused, because its Host header is %s. If that is your site, "
        "make the proxy pass Host on, or set MAGBLAST_PUBLIC_URL",
        origin,
        host,
    )


def over_https(connection: HTTPConnection) -> bool:
    # Anyone may claim HTTPS, since all it earns them is a stricter cookie.
    return (
        connection.scope["scheme"] in ("https", "wss")
        or connection.headers.get("x-forwarded-proto", "").startswith("https")
        or (services_of(connection).settings.public_url or "").startswith("https:")
    )
