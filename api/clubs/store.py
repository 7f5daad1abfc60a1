"""What is stored beside a club: who has visited it, and each player's lists of clubs."""

from collections.abc import Collection
from itertools import compress

from api import bounds
from api.clubs import keys as club_keys
from api.clubs.keys import ClubList
from api.players.guests import read_player
from api.storage import keys
from api.storage.clock import now_ms
from api.storage.connection import LuaScript, RedisConnection

_INDEX, _VISIT = LuaScript("storage/time", "clubs/index"), LuaScript("storage/time", "clubs/visit")
_NO_LIMIT = 2**31


class ClubStore:
    def __init__(self, connection: RedisConnection, guest_seconds: float) -> None:
        self._connection = connection
        self._guest_ms = max(1, int(guest_seconds * 1000))

    async def visit(self, club_id: str, member: int, lasts_ms: int) -> set[int]:
        """The members who have visited within that time, this one included."""
        found = await self._connection.run(_VISIT, [club_keys.visits(club_id)], member, lasts_ms)
        return set(map(int, found))

    async def names_of(self, players: Collection[str]) -> dict[str, str]:
        """Of those who exist. Unlike a player's own requests, this does not renew them."""
        found = await self._connection.pipeline(*(("GET", keys.player(p)) for p in players))
        return {p: read_player(data).name for p, data in zip(players, found, strict=True) if data}

    async def existing_tables(self, table_ids: Collection[str]) -> set[str]:
        asked = (("EXISTS", keys.table(each).state) for each in table_ids)
        return set(compress(table_ids, await self._connection.pipeline(*asked)))

    async def has_visited(self, club_id: str, member: int, within_ms: int) -> bool:
        at = await self._connection.command("ZSCORE", club_keys.visits(club_id), member)
        return at is not None and float(at) > now_ms() - within_ms

    async def add_to_player(
        self,
        player_id: str,
        club_id: str,
        kind: ClubList = ClubList.JOINED,
        past_limit: bool = False,
    ) -> bool:
        """False if the player has joined too many clubs. An invitation pushes out the oldest."""
        most = bounds.MAX_CLUBS_PER_PLAYER
        if kind is ClubList.INVITED:
            oldest_first = list(await self.of_player(player_id, kind))
            await self.drop_from_player(player_id, oldest_first[: 1 - most], kind)
        if past_limit or kind is not ClubList.JOINED:
            most = _NO_LIMIT
        key = kind.key(player_id)
        return bool(await self._connection.run(_INDEX, [key], club_id, most, self._guest_ms))

    async def of_player(self, player_id: str, kind: ClubList = ClubList.JOINED) -> dict[str, int]:
        """Each with the time that it was added, the oldest first."""
        key = kind.key(player_id)
        found = await self._connection.call(lambda r: r.zrange(key, 0, -1, withscores=True), key)
        return {club_id.decode(): int(added_at) for club_id, added_at in found}

    async def drop_from_player(
        self, player_id: str, club_ids: Collection[str], kind: ClubList = ClubList.JOINED
    ) -> None:
        if club_ids:
            await self._connection.command("ZREM", kind.key(player_id), *club_ids)
