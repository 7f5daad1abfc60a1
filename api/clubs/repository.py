"""Stored clubs: a document, the latest games, and the tables that have been counted."""

import contextlib
from collections.abc import AsyncIterator, Sequence

from api import bounds
from api.attempts import Attempt
from api.clubs import keys, membership, results
from api.clubs.keys import ClubList
from api.clubs.model import CLUB, Club, PastGame
from api.clubs.store import ClubStore
from api.players.groups import GroupId
from api.refusals import RefusalCode, ignoring
from api.services import Services
from api.settings import DAY
from api.storage.clock import now_ms
from api.storage.documents import DocumentKeys, DocumentRepository, Edit, Receipt
from api.storage.formats import Decoder, encode
from api.tables.model.table import Table

# A game stays stored for a little after it leaves the list, so that its table can be let go.
SPARE_GAMES = 4
_decode_game = Decoder(PastGame)


def new_club_id(attempt: Attempt) -> str:
    """Whoever knows it can join, for years, so it is much longer than a table's."""
    return attempt.random("club")[:10].hex()


class ClubRepository(DocumentRepository[Club]):
    id_pattern = "[0-9a-f]{20}"

    def __init__(self, services: Services) -> None:
        super().__init__(services.connection, Club)
        self.store = ClubStore(services.connection, services.settings.guest_seconds)
        self.history_kept = bounds.CLUB_GAMES_KEPT + SPARE_GAMES
        self._authors = services.repository.authors
        self._table_lasts_ms = int(services.settings.table_seconds * 1000)

    def keys(self, id: str) -> DocumentKeys:
        return keys.club(id)

    def channel(self, id: str) -> str:
        return GroupId(CLUB, id).channel

    def expires_at(self, document: Club) -> int | None:
        return document.expires_at if document.active else None

    def missing(self, id: str) -> Club:
        raise membership.no_such_club()

    async def find(self, id: str) -> Club | None:
        club = await super().find(id)
        return await self.change(id, lambda club: None) if club and club.unindexed else club

    @contextlib.asynccontextmanager
    async def naming(self, club_id: str, player: str) -> AsyncIterator[None]:
        """Around a commit of a name that the player typed, so that forgetting them finds it."""
        await self.store.add_to_player(player, club_id, ClubList.NAMED)
        yield
        if await self._authors.is_gone(player):
            await self.drop_name(club_id, player)

    async def drop_name(self, club_id: str, player: str) -> None:
        with ignoring(RefusalCode.NOT_FOUND):
            await self.change(club_id, lambda club: membership.drop_name(club, player))

    async def games(self, club_id: str, skip: int, count: int) -> list[PastGame]:
        return [_decode_game(data) for data in await self.history(club_id, skip, count)]

    async def run_edit(self, edit: Edit[Club], document: Club) -> list[Receipt]:
        if document.unindexed:
            await self._index(document)
        return await super().run_edit(edit, document)

    def count(self, club: Club, finished: Sequence[Table]) -> list[Receipt]:
        """Adds the games to the club's figures. The receipts see to it that each counts once."""
        # With a margin, in case the host lengthens the life of tables.
        kept_until = now_ms() + self._table_lasts_ms + 30 * DAY * 1000
        return [
            Receipt(game.table_id, kept_until, encode(game))
            for table in finished
            if (game := results.count(club, table))
        ]

    async def _index(self, club: Club) -> None:
        for player in club.named_by:
            await self.store.add_to_player(player, club.id, ClubList.NAMED)
            if await self._authors.is_gone(player):
                membership.drop_name(club, player)
                await self.store.drop_from_player(player, [club.id], ClubList.NAMED)
        club.unindexed = False
