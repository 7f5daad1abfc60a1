"""Idempotency keys: an action runs once for a key, in whichever process is asked first."""

import asyncio
import contextlib
import hashlib
import secrets
from collections.abc import Awaitable, Callable

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from api.refusals import Refused, damaged
from api.store import keys
from api.store.connection import RedisConnection
from api.store.rate_limits import Rate, RateLimiter

KEPT_SECONDS = 900
# If a process dies during an action, a repeat waits this long and then runs it itself.
_LOCK_SECONDS = 8
_RETRY_SECONDS = 0.05
_RUNNING = b""
_NONCE_BYTES = 12


class IdempotencyStore:
    """Results may hold tokens, so each is encrypted with its key, which is never stored."""

    def __init__(self, connection: RedisConnection, rate_limiter: RateLimiter) -> None:
        self._connection = connection
        self._rate_limiter = rate_limiter

    async def once(self, key: bytes, address: str, action: Callable[[], Awaitable[bytes]]) -> bytes:
        """The result of the first `action` for this key. One that raises leaves the key unused."""
        await self._rate_limiter.spend(Rate.FORMS_BY_ADDRESS, address)
        name, cipher = _name(key), AESGCM(hashlib.sha256(b"cipher" + key).digest())
        while not await self._connection.call(
            lambda redis: redis.set(name, _RUNNING, nx=True, ex=_LOCK_SECONDS)
        ):
            if sealed := await self._connection.command("GET", name):
                try:
                    return cipher.decrypt(sealed[:_NONCE_BYTES], sealed[_NONCE_BYTES:], None)
                except (InvalidTag, ValueError):
                    raise damaged() from None
            await asyncio.sleep(_RETRY_SECONDS)
        try:
            result = await action()
        except Exception:
            with contextlib.suppress(Refused):
                await self.release(key)
            raise
        nonce = secrets.token_bytes(_NONCE_BYTES)
        # The action has happened, so its caller must hear of it even if Redis has just gone.
        with contextlib.suppress(Refused):
            sealed = nonce + cipher.encrypt(nonce, result, None)
            await self._connection.command("SETEX", name, KEPT_SECONDS, sealed)
        return result

    async def release(self, key: bytes) -> None:
        await self._connection.command("DEL", _name(key))


def _name(key: bytes) -> str:
    return keys.idempotency(hashlib.sha256(b"name" + key).hexdigest()[:32])
