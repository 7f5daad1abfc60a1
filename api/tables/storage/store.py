"""Reading and committing a table, each by one script, and keeping its recordings."""

import hashlib
from collections.abc import Collection
from typing import NamedTuple

from api import bounds, metrics
from api.refusals import damaged
from api.storage import keys
from api.storage.clock import now_ms
from api.storage.connection import LuaScript, RedisConnection
from api.tables.model.commit import CommitPlan
from api.tables.model.transaction import TableTransaction
from api.tables.storage import outbox
from api.tables.storage.indexes import Indexes
from api.tables.storage.log import encode_entry
from api.tables.storage.words import encode_words

_COMMIT = LuaScript("tables/storage/log_length", "storage/acl", "tables/storage/commit")
_READ = LuaScript("tables/storage/log_length", "tables/storage/read")

# Deadlines this near are announced to the workers. They find the others by sweeping.
DUE_SOON_MS = 5_000


def content_hash_of(data: bytes) -> str:
    """The version that a commit compares and swaps, as the Lua scripts compute it."""
    return hashlib.sha1(data, usedforsecurity=False).hexdigest()


class ReadResult(NamedTuple):
    # None if the reader has this version already.
    data: bytes | None
    present: list[bytes]
    log_length: int
    newest_events: list[bytes]


class TableStore:
    def __init__(self, connection: RedisConnection) -> None:
        self._connection = connection
        self.indexes = Indexes(connection)

    def node_of(self, table_id: str) -> str:
        """The address of the cluster's node that holds a table, or else empty."""
        return self._connection.node_of(keys.due(keys.shard_of(table_id)))

    async def read(
        self, table_id: str, content_hash: str, log_length: int, most: int
    ) -> ReadResult | None:
        table = keys.table(table_id)
        found = await self._connection.run(
            _READ,
            (table.state, table.log, table.archive, table.presence),
            content_hash,
            log_length,
            most,
            now_ms(),
        )
        return found and ReadResult(None if found[0] == 0 else found[0], *found[1:])

    async def commit(
        self,
        tx: TableTransaction,
        plan: CommitPlan,
        stored: bytes,
        notices: Collection[outbox.Notice],
        notices_at: int,
    ) -> str | None:
        """Gives the hash of the new bytes, or None if the table is no longer as it was read."""
        table_id, content_hash = tx.table.id, content_hash_of(stored)
        table, words = keys.table(table_id), encode_words(tx.written, tx.erased)
        with metrics.COMMIT_SECONDS.time():
            outcome = await self._connection.run(
                _COMMIT,
                (
                    *(table.state, table.log, table.archive, table.receipts),
                    *(table.due, table.public, table.words),
                    keys.outbox(keys.shard_of(table_id)),
                ),
                table_id,
                tx.table.previous_hash,
                tx.table.log_length - len(tx.events),
                stored,
                content_hash,
                plan.expires_at,
                plan.due_at,
                plan.listed_at or "",
                *(tx.receipt or ("", "")),
                tx.archive,
                keys.table_channel(table_id),
                keys.DUE_CHANNEL if plan.due_at < now_ms() + DUE_SOON_MS else "",
                len(plan.players_to_wake),
                len(words) // 2,
                ",".join(notice.member for notice in notices),
                notices_at,
                notices_at + outbox.LIFE_SECONDS * 1000,
                *map(keys.player_channel, plan.players_to_wake),
                *words,
                *(encode_entry(event, tx.table.mark) for event in tx.events),
            )
        if outcome < 0:
            raise damaged()
        return content_hash if outcome else None

    async def delete(self, table_id: str) -> bool:
        """Even one that cannot be read. False if there is none."""
        table = keys.table(table_id)
        own = table.state, table.log, table.archive, table.receipts, table.words, table.presence
        deleted = await self._connection.command("DEL", *own, keys.seen(table_id))
        await self._connection.pipeline(
            ("ZREM", table.due, table_id), ("ZREM", table.public, table_id)
        )
        await self._connection.command("PUBLISH", keys.table_channel(table_id), "deleted")
        return bool(deleted)

    async def keep_recording(
        self, table_id: str, player_id: str, name: str, sound: bytes, seconds: int
    ) -> None:
        key, own = keys.recording(table_id, name), keys.player_recordings(player_id)
        # A player who records without a break must not keep the list growing.
        listed = 2 * bounds.ORDERED_RECORDING_KEPT_SECONDS
        await self._connection.command("ZREMRANGEBYSCORE", own, "-inf", now_ms() - 1000 * listed)
        await self._connection.command("ZADD", own, now_ms(), key)
        await self._connection.command("EXPIRE", own, listed)
        await self._connection.command("SETEX", key, seconds, sound)

    async def recordings_of(self, player_id: str) -> list[bytes]:
        listed = await self._connection.command("ZRANGE", keys.player_recordings(player_id), 0, -1)
        sounds = await self._connection.pipeline(*(("GET", key) for key in listed))
        return [sound for sound in sounds if sound]

    async def drop_recordings(self, player_id: str) -> None:
        own = keys.player_recordings(player_id)
        for key in (*await self._connection.command("ZRANGE", own, 0, -1), own.encode()):
            await self._connection.command("DEL", key.decode())

    async def recording(self, table_id: str, name: str) -> bytes | None:
        sound: bytes | None = await self._connection.command("GET", keys.recording(table_id, name))
        return sound
