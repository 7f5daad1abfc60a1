"""Stored clubs: a document, the latest games, and the tables that have been counted."""

from collections.abc import Collection, Sequence
from enum import IntEnum
from typing import NamedTuple

from api import bounds
from api.store import keys
from api.store.connection import RedisConnection, Script

_COMMIT = Script("time", "acl", "club_commit")
_INDEX, _VISIT = Script("time", "club_index"), Script("time", "club_visit")


class CountedGame(NamedTuple):
    # The idempotency key. It is kept for as long as the table could be reported again.
    table_id: str
    kept_until: int
    data: bytes


class CommitResult(IntEnum):
    COUNTED_BEFORE = -1
    CONFLICT = 0
    STORED = 1


class ClubStore:
    def __init__(self, connection: RedisConnection, guest_seconds: float) -> None:
        self._connection = connection
        self._guest_ms = max(1, int(guest_seconds * 1000))

    async def read(self, club_id: str) -> bytes | None:
        data: bytes | None = await self._connection.command("GET", keys.club(club_id).state)
        return data

    async def commit(
        self,
        club_id: str,
        old_hash: str,
        data: bytes,
        expires_at: int,
        games: Sequence[CountedGame],
    ) -> CommitResult:
        """An empty `old_hash` makes a new club, and empty `data` deletes one."""
        club, values = keys.club(club_id), (value for game in games for value in game)
        fixed = old_hash, data, expires_at, bounds.CLUB_GAMES_KEPT
        touched = club.state, club.games, club.counted
        return CommitResult(await self._connection.run(_COMMIT, touched, *fixed, *values))

    async def games(self, club_id: str, skip: int, count: int) -> list[bytes]:
        """Newest first."""
        key = keys.club(club_id).games
        found = await self._connection.command("LRANGE", key, -skip - count, -skip - 1)
        return list(reversed(found)) if count else []

    async def visit(self, club_id: str, member: int, lasts_ms: int) -> set[int]:
        """The members who have visited within that time, this one included."""
        found = await self._connection.run(_VISIT, [keys.club(club_id).visits], member, lasts_ms)
        return set(map(int, found))

    async def add_to_player(self, player_id: str, club_id: str) -> bool:
        """False if the player has too many clubs."""
        key, most = keys.player_clubs(player_id), bounds.MAX_CLUBS_PER_PLAYER
        return bool(await self._connection.run(_INDEX, [key], club_id, most, self._guest_ms))

    async def of_player(self, player_id: str) -> dict[str, int]:
        """Each with the time that it was added."""
        key = keys.player_clubs(player_id)
        found = await self._connection.call(lambda r: r.zrange(key, 0, -1, withscores=True), key)
        return {club_id.decode(): int(added_at) for club_id, added_at in found}

    async def drop_from_player(self, player_id: str, club_ids: Collection[str]) -> None:
        if club_ids:
            await self._connection.command("ZREM", keys.player_clubs(player_id), *club_ids)
