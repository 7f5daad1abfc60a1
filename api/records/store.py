"""The server's signing key, and the records that visitors have opened.

An opened record is kept for a while, so that any process can replay it. It holds people's words,
so it is listed under whoever sent it and under its game's table.
"""

import hashlib
from collections.abc import Iterable

from api import bounds
from api.records import keys as record_keys
from api.records.signature import new_key
from api.refusals import damaged
from api.storage.clock import now_ms
from api.storage.connection import RedisConnection
from api.storage.rate_limits import Rate, RateLimiter

_SECONDS = bounds.UPLOAD_KEPT_HOURS * 3600
_KEY_BYTES = 32


async def signing_key(connection: RedisConnection) -> bytes:
    key = await connection.get_or_set(record_keys.RECORD_KEY, new_key)
    if len(key) != _KEY_BYTES:
        raise damaged()
    return key


class UploadStore:
    """An `owner` is the id of a player or of a table."""

    def __init__(self, connection: RedisConnection, rate_limiter: RateLimiter) -> None:
        self._connection = connection
        self._rate_limiter = rate_limiter

    async def keep(self, packed: bytes, address: str, owners: Iterable[str] = ()) -> str:
        """The id is the content's hash, so a record that is sent again takes no more room."""
        upload_id = hashlib.sha256(packed).hexdigest()[:24]
        key = record_keys.upload(upload_id)
        if not await self._connection.command("EXISTS", key):
            await self._rate_limiter.spend(Rate.DAILY_UPLOAD_BYTES_BY_ADDRESS, address, len(packed))
            await self._rate_limiter.spend(Rate.DAILY_UPLOAD_BYTES, "all", len(packed))
        for owner in owners:
            await self.list_under(owner, upload_id)
        await self._connection.command("SETEX", key, _SECONDS, packed)
        return upload_id

    async def read(self, upload_id: str) -> bytes | None:
        packed: bytes | None = await self._connection.command("GET", record_keys.upload(upload_id))
        return packed

    async def list_under(self, owner: str, upload_id: str) -> None:
        key, now, seconds = record_keys.uploads_of(owner), now_ms(), _SECONDS + 60
        await self._connection.command("ZADD", key, now, upload_id)
        await self._connection.command("EXPIRE", key, seconds)
        await self._connection.command("ZREMRANGEBYSCORE", key, 0, now - 1000 * seconds)

    async def ids_of(self, owner: str) -> list[str]:
        found = await self._connection.command("ZRANGE", record_keys.uploads_of(owner), 0, -1)
        return [upload_id.decode() for upload_id in found]

    async def delete_all_of(self, owner: str) -> None:
        """With their reviews."""
        listed = record_keys.uploads_of(owner)
        for upload_id in await self.ids_of(owner):
            await self._connection.command(
                "DEL", record_keys.upload(upload_id), record_keys.upload_reviews(upload_id)
            )
            await self._connection.command("ZREM", listed, upload_id)
