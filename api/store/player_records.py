"""Stored records of players' games: one document each, changed by compare-and-swap."""

from enum import IntEnum

from api.store import keys
from api.store.connection import RedisConnection, Script

_COMMIT = Script("player_record")


class CommitResult(IntEnum):
    NO_PLAYER = -1
    CONFLICT = 0
    STORED = 1


class PlayerRecordStore:
    def __init__(self, connection: RedisConnection) -> None:
        self._connection = connection

    async def read(self, player_id: str) -> bytes | None:
        data: bytes | None = await self._connection.command("GET", keys.player_record(player_id))
        return data

    async def commit(self, player_id: str, old: bytes | None, data: bytes) -> CommitResult:
        touched = keys.player_record(player_id), keys.player(player_id)
        return CommitResult(await self._connection.run(_COMMIT, touched, old or b"", data))
