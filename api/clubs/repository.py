"""Loading clubs, and changing them by compare-and-swap."""

import re
import secrets
from collections.abc import Callable, Sequence

from api.clubs import results
from api.clubs.membership import no_such_club
from api.clubs.model import Club, PastGame
from api.refusals import unavailable
from api.settings import DAY, Settings
from api.store.clubs import ClubStore, CommitResult, CountedGame
from api.store.formats import Decoder, encode
from api.store.tables import content_hash_of
from api.tables.model.table import Table

COMMIT_TRIES = 30
_CLUB_ID = re.compile("[0-9a-f]{20}")
_decode_club, _decode_game = Decoder(Club), Decoder(PastGame)


def new_club_id() -> str:
    """Whoever knows it can join, for years, so it is much longer than a table's."""
    return secrets.token_hex(10)


class ClubRepository:
    def __init__(self, store: ClubStore, settings: Settings) -> None:
        self.store = store
        self.table_lasts_ms = int(settings.table_seconds * 1000)

    async def find(self, club_id: str) -> Club | None:
        data = await self._read(club_id)
        return _decode_club(data) if data else None

    async def games(self, club_id: str, skip: int, count: int) -> list[PastGame]:
        return [_decode_game(data) for data in await self.store.games(club_id, skip, count)]

    async def create(self, club: Club, finished: Sequence[Table]) -> None:
        if await self._commit(club, b"", finished) is not CommitResult.STORED:
            raise unavailable()

    async def change(
        self, club_id: str, edit: Callable[[Club], None], finished: Sequence[Table] = ()
    ) -> Club:
        """Runs `edit` and counts the `finished` games, again and again if others come first.

        Nothing changes if a game has been counted before. A club with no members is deleted.
        """
        for _ in range(COMMIT_TRIES):
            old = await self._read(club_id)
            if old is None:
                raise no_such_club()
            club = _decode_club(old)
            edit(club)
            result = await self._commit(club, old, finished)
            if result is not CommitResult.CONFLICT:
                return club if result is CommitResult.STORED else _decode_club(old)
        raise unavailable()

    async def _read(self, club_id: str) -> bytes | None:
        return await self.store.read(club_id) if _CLUB_ID.fullmatch(club_id) else None

    async def _commit(self, club: Club, old: bytes, finished: Sequence[Table]) -> CommitResult:
        # With a margin, in case the host lengthens the life of tables.
        kept_for = self.table_lasts_ms + 30 * DAY * 1000
        games = [
            CountedGame(game.table_id, game.finished_at + kept_for, encode(game))
            for table in finished
            if (game := results.count(club, table))
        ]
        data = encode(club) if club.active else b""
        if data == old:
            return CommitResult.STORED
        old_hash = content_hash_of(old) if old else ""
        return await self.store.commit(club.id, old_hash, data, club.expires_at, games)
