"""Going through all the keys of a kind, on one Redis or on each node of a cluster."""

from collections.abc import AsyncIterator
from functools import partial
from typing import Any

from redis.asyncio import RedisCluster

from api.storage.connection import RedisConnection

_KEYS_PER_CALL = 1_000


async def scan(
    connection: RedisConnection, pattern: str, beside: str | None = None
) -> AsyncIterator[str]:
    """The id in each key that matches, which is what follows the key's last colon."""
    async for key in scan_keys(connection, pattern, beside):
        yield key.rpartition(":")[2].strip("{}")


async def scan_keys(
    connection: RedisConnection, pattern: str, beside: str | None = None
) -> AsyncIterator[str]:
    """Each key that matches and is there all the while, at least once.

    `beside` is a key, and limits the scan to the node that holds it.
    """

    async def ask(name: str, cursor: int, redis: Any) -> Any:
        node: Any = redis.get_node(node_name=name) if name else redis
        if node is None or isinstance(node, RedisCluster):
            raise ConnectionError("the cluster has changed")
        return await node.execute_command("SCAN", cursor, "MATCH", pattern, "COUNT", _KEYS_PER_CALL)

    # Every node is asked, since players and clubs are also on those that have no tables.
    for name in [connection.node_of(beside)] if beside else await connection.call(_primaries):
        cursor = None
        while cursor != 0:
            cursor, found = await connection.call(partial(ask, name, cursor or 0), beside)
            for key in found:
                yield key.decode(errors="replace")


async def _primaries(redis: Any) -> list[str]:
    if not isinstance(redis, RedisCluster):
        return [""]
    await redis.initialize()
    return [node.name for node in redis.get_primaries()]
