"""Encrypting, signing and posting one message (RFC 8030, 8291 and 8292)."""

import asyncio
import time
from base64 import urlsafe_b64encode
from email.utils import parsedate_to_datetime
from typing import NamedTuple

import http_ece
import httpx
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid

from api.notifications.model import Subscription

TIMEOUT_SECONDS = 10
# A token may be valid for a day at most. The margins allow for a clock that is wrong.
_TOKEN_VALID_SECONDS = 12 * 3600
TOKEN_KEPT_SECONDS = 6 * 3600
_LONGEST_RETRY_SECONDS = 86_400


class Reply(NamedTuple):
    # None if the push service gave none.
    status: int | None
    retry_after_ms: int = 0

    @property
    def accepted(self) -> bool:
        return self.status is not None and self.status < 300

    @property
    def is_passing(self) -> bool:
        """Whether the same message may succeed later. Edge's service throttles with a 406."""
        return self.status is None or self.status in (406, 408, 429) or self.status >= 500


def new_server_key() -> bytes:
    vapid = Vapid()
    vapid.generate_keys()
    return bytes(vapid.private_pem())


def public_part(server_key: bytes) -> str:
    """What a browser takes as `applicationServerKey`."""
    public = Vapid.from_pem(server_key).public_key
    point = public.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_b64encode(point).decode().rstrip("=")


def sign(server_key: bytes, contact: str, origin: str) -> str:
    """The Authorization header for one push service."""
    claims = {"sub": contact, "aud": origin, "exp": int(time.time()) + _TOKEN_VALID_SECONDS}
    return str(Vapid.from_pem(server_key).sign(claims)["Authorization"])


def retry_after_ms(header: str) -> int:
    """It holds seconds or a date. 0 if it is neither."""
    try:
        is_number = header.isdecimal()
        wait = int(header) if is_number else parsedate_to_datetime(header).timestamp() - time.time()
    except (ValueError, OverflowError):
        return 0
    return int(1000 * min(max(wait, 0), _LONGEST_RETRY_SECONDS))


class PushClient:
    def __init__(self) -> None:
        self._client = httpx.AsyncClient(
            timeout=TIMEOUT_SECONDS, follow_redirects=False, trust_env=False
        )

    async def post(
        self, authorization: str, to: Subscription, message: bytes, lasts_seconds: int
    ) -> Reply:
        headers = {
            "Authorization": authorization,
            "Content-Encoding": "aes128gcm",
            "TTL": str(lasts_seconds),
            "Urgency": "high",
        }
        one_off = ec.generate_private_key(ec.SECP256R1())
        body = http_ece.encrypt(message, private_key=one_off, dh=to.p256dh, auth_secret=to.auth)
        try:
            # Streamed, so that the reply's body is never read.
            async with (
                asyncio.timeout(TIMEOUT_SECONDS),
                self._client.stream("POST", to.endpoint, headers=headers, content=body) as reply,
            ):
                wait = retry_after_ms(reply.headers.get("retry-after", ""))
                return Reply(reply.status_code, wait)
        except (httpx.HTTPError, httpx.InvalidURL, TimeoutError):
            return Reply(None)

    async def reaches(self, origin: str) -> bool:
        try:
            await self._client.head(origin)
        except httpx.HTTPError:
            return False
        return True

    async def close(self) -> None:
        await self._client.aclose()
