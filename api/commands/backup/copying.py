"""Reading all that is stored while games go on, and writing it into an empty Redis."""

import asyncio
import re
from collections.abc import AsyncIterator, Iterable, Iterator, Sequence

import msgspec

from api.commands.backup.file import Entry, Group, Header
from api.players.stored_data import DataKind
from api.storage import keys
from api.storage.connection import Argument, LuaScript, RedisConnection
from api.storage.scanning import scan_keys
from api.tables.storage.indexes import COMPLETE

_READ = LuaScript("commands/backup/read")
# No more than a process has connections, so that no read waits in a queue.
_READ_AT_ONCE = 8
_COMMANDS_AT_ONCE = 500
_BYTES_AT_ONCE = 2**20
_ADDING = {"list": "RPUSH", "set": "SADD", "hash": "HSET", "zset": "ZADD"}
# These are read with their tables, or before them.
_READ_EARLIER = re.compile(
    r"mb:\{\d+\}:((table|log|receipts|archive|words|seen):.*|due|public|heartbeat)"
)


class NotEmpty(Exception):
    pass


class Reader:
    def __init__(self, connection: RedisConnection, kinds: Sequence[DataKind]) -> None:
        self._connection = connection
        self._together = {names[0]: names for kind in kinds if (names := kind.together.split())}
        self._skipped = {
            keys.name_of(keys.RESTORING),
            *(name for names in self._together.values() for name in names[1:]),
            *(name for kind in kinds if not kind.backed_up for name in kind.all_key_names),
        }

    async def groups(self) -> AsyncIterator[Group]:
        """Tables come before players and clubs, so those have all that a table has told them."""
        async for group in self._of_shards():
            yield group
        for pattern, read in ((keys.ANY_TABLE, self._table), ("mb:*", self._other)):
            batch: list[str] = []
            async for key in scan_keys(self._connection, pattern):
                if pattern == keys.ANY_TABLE or not self._skips(key):
                    batch.append(key)
                if len(batch) == _READ_AT_ONCE:
                    for group in await asyncio.gather(*map(read, batch)):
                        yield group
                    batch.clear()
            for group in await asyncio.gather(*map(read, batch)):
                yield group

    def _skips(self, key: str) -> bool:
        return keys.name_of(key) in self._skipped or bool(_READ_EARLIER.fullmatch(key))

    async def _of_shards(self) -> AsyncIterator[Group]:
        """With the heartbeat from before any table, no clock loses the time that a backup takes."""
        is_cluster = await self._connection.is_cluster()
        for shard in range(keys.SHARDS):
            # One Redis has one heartbeat. Each shard gets it, in case a cluster is restored.
            beat = await self._read([keys.heartbeat(shard if is_cluster else 0)])
            group = await self._read([], [keys.due(shard), keys.public(shard)], COMPLETE)
            key = keys.heartbeat(shard)
            group.entries += [msgspec.structs.replace(entry, key=key) for entry in beat.entries]
            yield group

    async def _table(self, key: str) -> Group:
        table_id = key.rpartition(":")[2]
        table = keys.table(table_id)
        own = [table.state, table.log, table.receipts, table.archive, table.words]
        group = await self._read([*own, keys.seen(table_id)], [table.due, table.public], table_id)
        group.is_table = any(entry.key == key for entry in group.entries)
        return group

    async def _other(self, key: str) -> Group:
        name = keys.name_of(key)
        names = self._together.get(name, [name])
        return await self._read([key.replace(f":{name}", f":{each}", 1) for each in names])

    async def _read(self, whole: list[str], indexes: Sequence[str] = (), member: str = "") -> Group:
        found = await self._connection.run(_READ, [*whole, *indexes], len(indexes), member)
        entries = [Entry(key.decode(), kind.decode(), *rest) for key, kind, *rest in found]
        return Group(whole, entries)


async def restore(connection: RedisConnection, header: Header, groups: Iterable[Group]) -> None:
    """A mark keeps the game from starting meanwhile, and lets the same restore be run again."""
    mark = str(header.made_at).encode()
    if await connection.command("GET", keys.RESTORING) != mark:
        async for _ in scan_keys(connection, "mb:*"):
            raise NotEmpty
        if await connection.get_or_set(keys.RESTORING, lambda: mark) != mark:
            raise NotEmpty
    batch, size = list[tuple[Argument, ...]](), 0
    for group in groups:
        batch += _commands(group)
        size += sum(len(part) for entry in group.entries for part in entry.content)
        if len(batch) >= _COMMANDS_AT_ONCE or size >= _BYTES_AT_ONCE:
            await connection.pipeline(*batch)
            batch, size = [], 0
    await connection.pipeline(*batch)
    await connection.command("DEL", keys.RESTORING)


def _commands(group: Group) -> Iterator[tuple[Argument, ...]]:
    # SCAN may have given a key twice, and then the later reading counts.
    if group.keys:
        yield "DEL", *group.keys
    for entry in group.entries:
        # Reversed, each score comes before its member.
        content = entry.content[::-1] if entry.kind == "zset" else entry.content
        yield _ADDING.get(entry.kind, "SET"), entry.key, *content
        if entry.expires_at >= 0:
            yield "PEXPIREAT", entry.key, entry.expires_at
