"""Going through all the keys of a kind, on one Redis or on each node of a cluster."""

from collections import defaultdict
from collections.abc import AsyncIterator
from typing import Any

from redis.asyncio import RedisCluster

from api.storage import keys
from api.storage.connection import RedisConnection

_KEYS_PER_CALL = 1_000


def shards_by_node(connection: RedisConnection) -> list[list[int]]:
    """Each group is asked by itself, so that a node that fails holds up no other."""
    groups = defaultdict(list)
    for shard in range(keys.SHARDS):
        groups[connection.node_of(keys.due(shard))].append(shard)
    return list(groups.values())


async def scan(connection: RedisConnection, pattern: str) -> AsyncIterator[str]:
    """The id in each key that matches, which is what follows the key's last colon."""
    async for key in scan_keys(connection, pattern):
        yield _id_in(key)


async def scan_keys(connection: RedisConnection, pattern: str) -> AsyncIterator[str]:
    """Each key that matches and is there all the while, at least once."""

    async def primaries(redis: Any) -> list[str]:
        if not isinstance(redis, RedisCluster):
            return [""]
        await redis.initialize()
        return [node.name for node in redis.get_primaries()]

    # Every node is asked, since players and clubs are also on those that have no tables.
    for name in await connection.call(primaries):
        async for key in _scan(connection, pattern, name):
            yield key


async def scan_node(connection: RedisConnection, pattern: str, shard: int) -> AsyncIterator[str]:
    """As `scan`, on the node that holds this shard."""
    key = keys.due(shard)
    async for found in _scan(connection, pattern, connection.node_of(key), key):
        yield _id_in(found)


async def _scan(
    connection: RedisConnection, pattern: str, node_name: str, key: str | None = None
) -> AsyncIterator[str]:
    cursor = 0

    async def ask(redis: Any) -> Any:
        node: Any = redis.get_node(node_name=node_name) if node_name else redis
        if node is None or isinstance(node, RedisCluster):
            raise ConnectionError("the cluster has changed")
        return await node.execute_command("SCAN", cursor, "MATCH", pattern, "COUNT", _KEYS_PER_CALL)

    while True:
        cursor, names = await connection.call(ask, key)
        for name in names:
            yield name.decode(errors="replace")
        if not cursor:
            break


def _id_in(key: str) -> str:
    return key.rpartition(":")[2].strip("{}")
