"""Encrypting, signing and posting one message (RFC 8030, 8291 and 8292)."""

import time
from base64 import urlsafe_b64encode

import http_ece
import httpx
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid

from api.push.subscriptions import Subscription

TIMEOUT_SECONDS = 10
_SIGNATURE_SECONDS = 3600


def new_server_key() -> bytes:
    vapid = Vapid()
    vapid.generate_keys()
    return bytes(vapid.private_pem())


def public_part(server_key: bytes) -> str:
    """What a browser takes as `applicationServerKey`."""
    public = Vapid.from_pem(server_key).public_key
    point = public.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_b64encode(point).decode().rstrip("=")


class PushClient:
    def __init__(self, contact: str) -> None:
        self._contact = contact
        self._client = httpx.AsyncClient(
            timeout=TIMEOUT_SECONDS, follow_redirects=False, trust_env=False
        )

    async def post(
        self, server_key: bytes, to: Subscription, origin: str, message: bytes, lasts_seconds: int
    ) -> int | None:
        """The push service's status, or None if it gave none."""
        claims = {"sub": self._contact, "aud": origin, "exp": int(time.time()) + _SIGNATURE_SECONDS}
        headers = {
            **Vapid.from_pem(server_key).sign(claims),
            "Content-Encoding": "aes128gcm",
            "TTL": str(lasts_seconds),
            "Urgency": "high",
        }
        one_off = ec.generate_private_key(ec.SECP256R1())
        body = http_ece.encrypt(message, private_key=one_off, dh=to.p256dh, auth_secret=to.auth)
        try:
            # Streamed, so that the reply's body is never read.
            async with self._client.stream("POST", to.endpoint, headers=headers, content=body) as r:
                return r.status_code
        except (httpx.HTTPError, httpx.InvalidURL):
            return None

    async def close(self) -> None:
        await self._client.aclose()
