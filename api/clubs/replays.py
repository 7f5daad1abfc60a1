"""Keeping a club's finished tables, and so their replays, for as long as it lists them."""

from collections.abc import Iterable

from api import bounds
from api.clubs.model import Club, PastGame
from api.clubs.repository import ClubRepository
from api.refusals import RefusalCode, ignoring
from api.tables.model.transaction import TableTransaction
from api.tables.storage.repository import TableRepository

# Each game lengthens a club's life. With this to spare, its tables are renewed only once a month.
_SPARE_MS = 30 * 86_400_000


class Replays:
    def __init__(self, clubs: ClubRepository, tables: TableRepository) -> None:
        self._clubs = clubs
        self._tables = tables

    async def keep(self, club: Club, new_table: str | None = None) -> None:
        """Brings the tables' lives in line with the club's list. It is safe to repeat."""
        is_short = club.replays_kept_until < club.expires_at
        if not (is_short or new_table):
            return
        until = club.expires_at + _SPARE_MS if is_short else club.replays_kept_until
        games = await self.games_of(club.id)
        for game in games[: bounds.CLUB_GAMES_KEPT]:
            if is_short or game.table_id == new_table:
                await self._set(game.table_id, until)
        await self.release(games[bounds.CLUB_GAMES_KEPT :])

        def note(club: Club) -> None:
            club.replays_kept_until = max(club.replays_kept_until, until)

        if is_short:
            await self._clubs.change(club.id, note)

    async def games_of(self, club_id: str) -> list[PastGame]:
        """Newest first, and with those that have only just left the list."""
        return await self._clubs.games(club_id, 0, self._clubs.history_kept)

    async def release(self, games: Iterable[PastGame]) -> None:
        for game in games:
            await self._set(game.table_id, 0)

    async def _set(self, table_id: str, until: int) -> None:
        def keep(tx: TableTransaction) -> None:
            tx.table.kept_until = until and max(until, tx.table.kept_until)

        with ignoring(RefusalCode.NOT_FOUND, RefusalCode.UNREADABLE):
            await self._tables.change(table_id, keep)
