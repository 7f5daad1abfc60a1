"""Stored tables: the state, a log, receipts, presence and a deadline for each."""

import hashlib
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from api import metrics
from api.refusals import damaged
from api.store import clock, keys
from api.store.connection import RedisConnection, Script

_COMMIT, _READ, _PRESENCE, _LEASE = map(Script, ("commit", "read", "presence", "lease"))

# Deadlines this near are announced to the workers. They find the others by sweeping.
DUE_SOON_MS = 5_000


now_ms = clock.now_ms


def content_hash_of(data: bytes) -> str:
    """The version that a commit compares and swaps, as the Lua scripts compute it."""
    return hashlib.sha1(data, usedforsecurity=False).hexdigest()


class ReadResult(NamedTuple):
    # None if the reader has this version already.
    data: bytes | None
    present: list[bytes]
    log_length: int
    newest_events: list[bytes]


class Commit(NamedTuple):
    table_id: str
    # Empty for a table that must not exist yet.
    old_hash: str
    old_log_length: int
    data: bytes
    content_hash: str
    events: Sequence[bytes]
    expires_at: int
    due_at: int
    listed_at: int | None
    receipt: tuple[str, str] | None
    players_to_wake: Collection[str]


class TableStore:
    def __init__(self, connection: RedisConnection) -> None:
        self._connection = connection

    async def read(
        self, table_id: str, content_hash: str, log_length: int, most: int
    ) -> ReadResult | None:
        table = keys.table(table_id)
        found = await self._connection.run(
            _READ,
            (table.state, table.log, table.presence),
            content_hash,
            log_length,
            most,
            now_ms(),
        )
        return found and ReadResult(None if found[0] == 0 else found[0], *found[1:])

    async def commit(self, change: Commit) -> bool:
        """False if the table is no longer as it was read."""
        with metrics.COMMIT_SECONDS.time():
            outcome = await self._connection.run(
                _COMMIT,
                keys.table(change.table_id),
                change.table_id,
                change.old_hash,
                change.old_log_length,
                change.data,
                change.content_hash,
                change.expires_at,
                change.due_at,
                change.listed_at or "",
                *(change.receipt or ("", "")),
                keys.table_channel(change.table_id),
                keys.DUE_CHANNEL if change.due_at < now_ms() + DUE_SOON_MS else "",
                len(change.players_to_wake),
                *map(keys.player_channel, change.players_to_wake),
                *change.events,
            )
        if outcome < 0:
            raise damaged()
        return bool(outcome)

    async def events(self, table_id: str, start: int, stop: int) -> list[bytes]:
        found: list[bytes] = await self._connection.command(
            "LRANGE", keys.table(table_id).log, start, stop - 1
        )
        return found

    async def receipt(self, table_id: str, question: str) -> str | None:
        answer = await self._connection.command("HGET", keys.table(table_id).receipts, question)
        return None if answer is None else str(answer, "utf-8", "replace")

    async def update_presence(
        self, table_id: str, staying: Collection[str], left: Collection[str], lasts_ms: int
    ) -> None:
        now = now_ms()
        channel, presence = keys.table_channel(table_id), keys.table(table_id).presence
        await self._connection.run(
            _PRESENCE, (presence,), channel, now, now + lasts_ms, len(staying), *staying, *left
        )

    async def lease(self, table_id: str, lasts_ms: int) -> int | None:
        """How many milliseconds late the table is, if it is due and nobody else has it."""
        table, now = keys.table(table_id), now_ms()
        late: int = await self._connection.run(
            _LEASE, (table.state, table.due, table.public), table_id, now, now + lasts_ms
        )
        return None if late < 0 else late

    async def due_before(self, moment: int, most: int) -> list[tuple[str, int]]:
        """Up to `most` tables of each shard, with their deadlines."""
        due = map(keys.due, range(keys.SHARDS))
        return await self._ranges(list(due), "-inf", moment, most, newest_first=False)

    async def public_until(self, moment: int, most: int) -> list[tuple[str, int]]:
        """The newest `most` public tables of each shard, with the times they were made."""
        public = map(keys.public, range(keys.SHARDS))
        return await self._ranges(list(public), moment, "-inf", most, newest_first=True)

    async def _ranges(
        self, sets: list[str], start: str | int, end: str | int, most: int, newest_first: bool
    ) -> list[tuple[str, int]]:
        async def read_all(redis: Any) -> Any:
            pipeline = redis.pipeline(transaction=False)
            for key in sets:
                pipeline.zrange(
                    key, start, end, newest_first, withscores=True, byscore=True, offset=0, num=most
                )
            return await pipeline.execute()

        found = await self._connection.call(read_all)
        return [(member.decode(), int(score)) for shard in found for member, score in shard]

    async def keep_recording(self, table_id: str, name: str, sound: bytes, seconds: int) -> None:
        await self._connection.command("SETEX", keys.recording(table_id, name), seconds, sound)

    async def recording(self, table_id: str, name: str) -> bytes | None:
        sound: bytes | None = await self._connection.command("GET", keys.recording(table_id, name))
        return sound
