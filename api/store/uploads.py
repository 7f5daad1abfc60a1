"""Records that visitors have opened, kept for a while so that any process can replay them."""

import hashlib

from api import bounds
from api.store import keys
from api.store.connection import RedisConnection
from api.store.rate_limits import Rate, RateLimiter


class UploadStore:
    def __init__(self, connection: RedisConnection, rate_limiter: RateLimiter) -> None:
        self._connection = connection
        self._rate_limiter = rate_limiter

    async def keep(self, packed: bytes, address: str) -> str:
        """The id is the content's hash, so a record that is sent again takes no more room."""
        upload_id = hashlib.sha256(packed).hexdigest()[:24]
        key, seconds = keys.upload(upload_id), bounds.UPLOAD_KEPT_HOURS * 3600
        if not await self._connection.command("EXPIRE", key, seconds):
            await self._rate_limiter.spend(Rate.DAILY_UPLOAD_BYTES_BY_ADDRESS, address, len(packed))
            await self._rate_limiter.spend(Rate.DAILY_UPLOAD_BYTES, "all", len(packed))
            await self._connection.command("SETEX", key, seconds, packed)
        return upload_id

    async def read(self, upload_id: str) -> bytes | None:
        packed: bytes | None = await self._connection.command("GET", keys.upload(upload_id))
        return packed
