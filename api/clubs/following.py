"""Following a club, for a program that announces its tables and results."""

from collections.abc import AsyncGenerator
from contextlib import aclosing

from api import bounds
from api.clubs.service import Clubs
from api.clubs.tables import ClubTables
from api.clubs.view import ClubView, PastGameView
from api.players.guests import Caller
from api.services import Services
from api.storage.following import Followers
from api.tables.views.table import TableView


class ClubFollowing:
    def __init__(self, clubs: Clubs, tables: ClubTables, services: Services) -> None:
        self._clubs, self._tables, self._listing = clubs, tables, services.listing
        stored = clubs.repository
        self._followers = Followers(
            services.pubsub, stored.channel, stored.read, lambda: services.watchers.closing
        )

    async def follow(self, caller: Caller, club_id: str) -> AsyncGenerator[ClubView, None]:
        """The club now and after each change, for as long as the caller is a member."""
        await self._clubs.view(caller, club_id)
        async with aclosing(self._followers.follow(club_id)) as versions:
            async for _ in versions:
                yield await self._clubs.view(caller, club_id)

    async def new_tables(self, caller: Caller, old: ClubView, new: ClubView) -> list[TableView]:
        """Oldest first, as the games are."""
        known = set(old.stored.tables.values())
        opened = [each for each in new.stored.tables.values() if each not in known]
        return [each for each in await self._listing.view_many(caller, opened) if each]

    async def new_games(self, old: ClubView, new: ClubView) -> list[PastGameView]:
        # More games may have been counted since `new` was read. The next change has those.
        most = bounds.CLUB_GAMES_KEPT
        games = await self._tables.past_games(new, most) if new.games > old.games else []
        return [each for each in reversed(games) if old.games < each.number <= new.games]
