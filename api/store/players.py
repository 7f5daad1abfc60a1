"""Stored guests: their tokens (hashed), their profiles and the tables they sat down at."""

import hashlib
from collections.abc import Collection
from typing import Any

from api.store import keys
from api.store.connection import RedisConnection
from api.store.tables import now_ms


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


class PlayerStore:
    """Reading a token or a player renews it, so only what is unused expires."""

    def __init__(self, connection: RedisConnection, lasts_seconds: float) -> None:
        self._connection = connection
        self._lasts_ms = max(1, int(lasts_seconds * 1000))

    async def save_token(self, token: str, data: bytes) -> None:
        await self._connection.command("PSETEX", keys.token(_digest(token)), self._lasts_ms, data)

    async def token(self, token: str) -> bytes | None:
        return await self._renewed(keys.token(_digest(token)))

    async def save_player(self, player_id: str, data: bytes) -> None:
        await self._connection.command("PSETEX", keys.player(player_id), self._lasts_ms, data)

    async def player(self, player_id: str) -> bytes | None:
        await self._connection.command("PEXPIRE", keys.player_tables(player_id), self._lasts_ms)
        return await self._renewed(keys.player(player_id))

    async def save_transfer(self, code: str, data: bytes, seconds: int) -> None:
        await self._connection.command("SETEX", keys.transfer(_digest(code)), seconds, data)

    async def take_transfer(self, code: str) -> bytes | None:
        data: bytes | None = await self._connection.command("GETDEL", keys.transfer(_digest(code)))
        return data

    async def add_table(self, player_id: str, table_id: str) -> None:
        key = keys.player_tables(player_id)

        async def add(redis: Any) -> None:
            pipeline = redis.pipeline(transaction=False)
            await pipeline.zadd(key, {table_id: now_ms()}).pexpire(key, self._lasts_ms).execute()

        await self._connection.call(add)

    async def tables(self, player_id: str) -> list[tuple[str, int]]:
        """Newest first, each with the time that it was added."""
        found = await self._connection.call(
            lambda redis: redis.zrevrange(keys.player_tables(player_id), 0, -1, withscores=True)
        )
        return [(table_id.decode(), int(added_at)) for table_id, added_at in found]

    async def drop_tables(self, player_id: str, table_ids: Collection[str]) -> None:
        if table_ids:
            await self._connection.command("ZREM", keys.player_tables(player_id), *table_ids)

    async def _renewed(self, key: str) -> bytes | None:
        data: bytes | None = await self._connection.command("GETEX", key, "PX", self._lasts_ms)
        return data
