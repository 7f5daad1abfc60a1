"""Idempotency keys: an action counts once for a key, in whichever processes it is asked for."""

import asyncio
import contextlib
import hashlib
import secrets
from collections.abc import Awaitable, Callable

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from api.attempts import Attempt
from api.refusals import Refused, damaged
from api.storage import keys
from api.storage.connection import LuaScript, RedisConnection
from api.storage.rate_limits import Rate, RateLimiter

KEPT_SECONDS = 3_600
# If a process dies during an action, a repeat waits this long and then completes it.
_LOCK_MS = 8_000
_RETRY_SECONDS = 0.05
_NONCE_BYTES = 12
_BEGIN = LuaScript("storage/time", "storage/idempotency")
_KEEP = LuaScript("storage/idempotency_result")


class IdempotencyStore:
    """A key is never stored. It encrypts its result, which may hold a token but nobody's words.

    The result is stored after the action, so it cannot say whether one that was cut off has
    happened. The receipts and ids of the action's `Attempt` do, since they are in its commits.
    """

    def __init__(self, connection: RedisConnection, rate_limiter: RateLimiter) -> None:
        self._connection = connection
        self._rate_limiter = rate_limiter

    async def once(
        self, key: bytes, address: str, action: Callable[[Attempt], Awaitable[bytes]]
    ) -> bytes:
        """The result of an earlier run, or else that of running `action`.

        An action that raises has no result, and runs again for a repeat.
        """
        await self._rate_limiter.spend(Rate.DAILY_KEYS_BY_ADDRESS, address)
        name, cipher = _name(key), AESGCM(hashlib.sha256(b"cipher" + key).digest())
        # With the server's salt, a client cannot search for a key that gives a certain id.
        begin = secrets.token_bytes(16), _LOCK_MS, KEPT_SECONDS
        while True:
            if begun := await self._connection.run(_BEGIN, [name], *begin):
                break
            await asyncio.sleep(_RETRY_SECONDS)
        salt, is_repeat, sealed = begun
        if sealed:
            try:
                return cipher.decrypt(sealed[:_NONCE_BYTES], sealed[_NONCE_BYTES:], None)
            except (InvalidTag, ValueError):
                raise damaged() from None
        result = None
        try:
            result = await action(Attempt(hashlib.sha256(salt + key).digest(), bool(is_repeat)))
        finally:
            # The caller must hear of the action even if Redis has just gone.
            with contextlib.suppress(Refused):
                if result is None:
                    await self._connection.command("HDEL", name, "locked_until")
                else:
                    nonce = secrets.token_bytes(_NONCE_BYTES)
                    sealed = nonce + cipher.encrypt(nonce, result, None)
                    await self._connection.run(_KEEP, [name], sealed)
        return result

    async def release(self, key: bytes) -> None:
        await self._connection.command("DEL", _name(key))


def _name(key: bytes) -> str:
    return keys.idempotency(hashlib.sha256(b"run" + key).hexdigest()[:32])
