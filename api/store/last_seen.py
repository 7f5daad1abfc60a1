"""When each of a table's players was last seen: connected to it, or making a request about it."""

from collections.abc import Collection

from api.store import keys
from api.store.connection import RedisConnection, Script
from api.store.tables import now_ms

_SEEN = Script("seen")
_CONNECTED = "+"


class LastSeenStore:
    def __init__(self, connection: RedisConnection) -> None:
        self._connection = connection

    async def note(self, table_id: str, players: Collection[str], connected: bool) -> None:
        fields = [player + _CONNECTED * connected for player in players]
        touched = keys.seen(table_id), keys.table(table_id).state
        await self._connection.run(_SEEN, touched, now_ms(), *fields)

    async def read(self, table_id: str) -> dict[str, tuple[int, bool]]:
        """For each player the latest time, and whether they have ever been connected."""
        stored = await self._connection.call(lambda redis: redis.hgetall(keys.seen(table_id)))
        found: dict[str, tuple[int, bool]] = {}
        for field, at in stored.items():
            player, connected, _ = field.decode().partition(_CONNECTED)
            latest, ever = found.get(player, (0, False))
            found[player] = max(latest, int(at)), ever or bool(connected)
        return found

    async def connected(self, table_id: str) -> set[str]:
        """Those who are connected now. Their notes are renewed only every few seconds."""
        presence = keys.table(table_id).presence
        members = await self._connection.command("ZRANGEBYSCORE", presence, now_ms(), "+inf")
        return {member.decode().partition(" ")[0] for member in members}
