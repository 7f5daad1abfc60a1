"""Each shard's two indexes: when its tables are due, and which of them are public.

Commits keep them. An index that has all its tables holds the member `COMPLETE`, so one that
Redis has lost or evicted is noticed, even after a commit has made it anew.
"""

import asyncio
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Collection, Iterable
from typing import Any, NamedTuple

from api.refusals import Refused, unavailable
from api.storage import clock, keys
from api.storage.connection import LuaScript, RedisConnection
from api.storage.scanning import scan

# Their scores are infinite, so no range of tables holds them.
COMPLETE, _BEGUN = "-complete", "-rebuilding"

_LEASE = LuaScript("storage/time", "tables/storage/lease")
_REBUILD = LuaScript("tables/storage/rebuild")
_REINDEX = LuaScript("tables/storage/reindex")


class Sweep(NamedTuple):
    # Tables with their deadlines.
    due: list[tuple[str, int]]
    incomplete_shards: list[int]
    failed_shards: list[int]


class Indexes:
    def __init__(self, connection: RedisConnection) -> None:
        self._connection = connection

    def shards_by_node(self) -> list[list[int]]:
        """Each group is asked by itself, so that a node that fails holds up no other."""
        groups = defaultdict(list)
        for shard in range(keys.SHARDS):
            groups[self._connection.node_of(keys.due(shard))].append(shard)
        return list(groups.values())

    async def lease(self, table_id: str, lasts_ms: int) -> int | None:
        """Milliseconds since the table was due; if they are negative, it was not leased.

        None if it is gone.
        """
        table, asked_at = keys.table(table_id), time.monotonic()
        now, due_at = await self._connection.run(
            _LEASE, (table.state, table.due, table.public), table_id, lasts_ms
        )
        clock.correct(now, asked_at)
        return None if due_at is None else int(now - due_at)

    async def sweep(self, shards: list[int], until: int, most: int) -> Sweep:
        """Up to `most` due tables of each of one node's shards, in one round trip."""

        async def read_all(redis: Any) -> Any:
            # Each command has one key, since one address may hide a sharded Redis.
            pipeline = redis.pipeline(transaction=False)
            for shard in shards:
                pipeline.zrangebyscore(keys.due(shard), "-inf", until, 0, most, withscores=True)
                pipeline.zscore(keys.due(shard), COMPLETE)
                pipeline.zscore(keys.public(shard), COMPLETE)
            return await pipeline.execute(raise_on_error=False)

        replies = await self._connection.call(read_all, keys.due(shards[0]))
        sweep = Sweep([], [], [])
        for place, shard in enumerate(shards):
            due, *marks = own = replies[3 * place : 3 * place + 3]
            # A key of the wrong type reads as missing.
            errors = [e for e in own if isinstance(e, Exception) and "WRONGTYPE" not in str(e)]
            if errors:
                self._connection.failures.failed(errors[0])
                sweep.failed_shards.append(shard)
                continue
            if isinstance(due, list):
                sweep.due.extend(_tables(due))
            if not all(isinstance(mark, float) for mark in marks):
                sweep.incomplete_shards.append(shard)
        return sweep

    async def check(self) -> None:
        """Raises `Refused` unless a worker could find the due tables of every shard."""
        asked = (self.sweep(shards, until=0, most=1) for shards in self.shards_by_node())
        if any(sweep.failed_shards for sweep in await asyncio.gather(*asked)):
            raise unavailable()

    async def public(self, most: int) -> list[tuple[str, int]]:
        """The newest `most` public tables of each shard that answers, with their places."""
        asked = (self._public(shards, most) for shards in self.shards_by_node())
        nodes = await asyncio.gather(*asked, return_exceptions=True)
        errors = [node for node in nodes if isinstance(node, BaseException)]
        for error in errors:
            if len(errors) == len(nodes) or not isinstance(error, Refused):
                raise error
        return [table for node in nodes if isinstance(node, list) for table in node]

    async def rebuilding(self, shards: Collection[int]) -> AsyncIterator[str]:
        """The id of each table in these shards of one node. Call `restore` for each."""
        await self._mark(shards, "begin")
        async for table_id in scan(self._connection, keys.ANY_TABLE, keys.due(min(shards))):
            if keys.shard_of(table_id) in shards:
                yield table_id
        await self._mark(shards, "end")

    async def restore(
        self, table_id: str, content_hash: str, due_at: int, listed_at: int | None
    ) -> None:
        table = keys.table(table_id)
        values = table_id, content_hash, due_at, listed_at or ""
        await self._connection.run(_REINDEX, (table.state, table.due, table.public), *values)

    async def _mark(self, shards: Collection[int], step: str) -> None:
        for shard in shards:
            indexes = keys.due(shard), keys.public(shard)
            await self._connection.run(_REBUILD, indexes, step, _BEGUN, COMPLETE)

    async def _public(self, shards: list[int], most: int) -> list[tuple[str, int]]:
        """One round trip. A key of the wrong type reads as empty, and spoils no other."""

        async def read_all(redis: Any) -> list[tuple[str, int]]:
            pipeline, tables = redis.pipeline(transaction=False), []
            for key in map(keys.public, shards):
                pipeline.zrevrangebyscore(key, "(+inf", "-inf", 0, most, withscores=True)
            for reply in await pipeline.execute(raise_on_error=False):
                if not isinstance(reply, Exception):
                    tables += _tables(reply)
                elif "WRONGTYPE" not in str(reply):
                    raise reply
            return tables

        return await self._connection.call(read_all, keys.public(shards[0]))


def _tables(scored: Iterable[tuple[bytes, float | bytes]]) -> list[tuple[str, int]]:
    return [(member.decode(), int(float(score))) for member, score in scored]
