"""Who is connected to a table, and when each of its players was last seen there."""

import secrets
from collections.abc import Callable, Iterable, Mapping

from cachetools import TTLCache

from api.refusals import RefusalCode, ignoring
from api.storage import keys
from api.storage.clock import now_ms
from api.storage.connection import LuaScript, RedisConnection
from api.tables.model.attendance import Attendance
from api.tables.model.table import Status, Table
from api.tables.storage.snapshot import Snapshot

_SEEN = LuaScript("tables/storage/seen")
# Whoever is signed off must have a time of leaving.
_PRESENCE = LuaScript("tables/storage/seen", "tables/storage/presence")
_LASTS_MS = 25_000
# A member is a player and a process. It has a twin with this ending while they are not looking.
_HIDDEN = " hidden"


def players_in(members: Iterable[bytes]) -> frozenset[str]:
    return frozenset(member.decode().partition(" ")[0] for member in members)


class Presence:
    def __init__(self, connection: RedisConnection, away_seconds: float) -> None:
        self._connection = connection
        self._away_ms = int(away_seconds * 1000)
        self._process = secrets.token_hex(4)
        self._noted: TTLCache[tuple[str, str], bool] = TTLCache(50_000, away_seconds / 6)

    async def announce(self, table_id: str, here: Mapping[str, bool], were: Iterable[str]) -> None:
        """`here` has the players connected through this process, and whether each is looking."""
        own = {player: f"{player} {self._process}" for player in (*here, *were)}
        staying = {own[player] for player in here}
        staying |= {own[player] + _HIDDEN for player, looking in here.items() if not looking}
        left = {member + ending for member in own.values() for ending in ("", _HIDDEN)} - staying
        # A Redis that is full can still be read. The next renewal makes up for a failed one.
        with ignoring(RefusalCode.UNAVAILABLE):
            renewal = keys.table_channel(table_id), now_ms() + _LASTS_MS, len(staying)
            await self._note(_PRESENCE, table_id, own, *renewal, *staying, *left)

    async def note_request(self, snapshot: Snapshot, player: str | None) -> None:
        """It costs a call to Redis only every few seconds, and none for a connected player."""
        table = snapshot.table
        if player is None or player in snapshot.present or player not in table.attendees:
            return
        if (table.id, player) not in self._noted:
            self._noted[table.id, player] = True
            # A move that was stored has not failed.
            with ignoring(RefusalCode.UNAVAILABLE):
                await self._note(_SEEN, table.id, [player])

    async def looking(self, table_id: str) -> frozenset[str]:
        """The players who are connected to a table, by more than a hidden page."""
        members, hidden = await self._members(table_id), _HIDDEN.encode()
        return players_in(m for m in members if not (m.endswith(hidden) or m + hidden in members))

    async def attendance(self, snapshot: Snapshot) -> Callable[[Table], Attendance]:
        """The result takes the table, so that a transaction can give its own, newer one."""
        table, before = snapshot.table, {}
        seen = await self._last_seen(table.id)
        if table.evening and table.status is Status.OPEN:
            before = await self._last_seen(last := table.evening.tables[-1])
            # The notes of those who are connected are renewed only every few seconds.
            before |= dict.fromkeys(players_in(await self._members(last)), now_ms())
        present = snapshot.present
        return lambda table: Attendance(table, now_ms(), self._away_ms, present, seen, before)

    async def _members(self, table_id: str) -> set[bytes]:
        key = keys.table(table_id).presence
        return set(await self._connection.command("ZRANGEBYSCORE", key, now_ms(), "+inf"))

    async def _note(
        self, script: LuaScript, table_id: str, players: Iterable[str], *more: str | int
    ) -> None:
        table = keys.table(table_id)
        touched = keys.seen(table_id), table.state, table.presence
        await self._connection.run(script, touched, now_ms(), " ".join(players), *more)

    async def _last_seen(self, table_id: str) -> dict[str, int]:
        stored = await self._connection.command("HGETALL", keys.seen(table_id))
        # Beside a table of format 2 a player may have a second note, which ends in "+".
        notes = sorted((int(at), field.decode().rstrip("+")) for field, at in stored.items())
        return {player: at for at, player in notes}
