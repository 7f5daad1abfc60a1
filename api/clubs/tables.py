"""A club's tables: opening one, listing them, and counting their games."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec.structs import asdict

from api import bounds
from api.clubs import membership
from api.clubs.model import CLUB, Club
from api.clubs.news import HERE_MS, ClubNews
from api.clubs.service import Clubs
from api.clubs.view import ClubView, MemberView, PastGameView
from api.i18n import N_
from api.players.guests import Caller
from api.refusals import RefusalCode, Refused, ignoring
from api.services import Services
from api.tables.lists.service import check_page_size
from api.tables.model.options import Options
from api.tables.model.table import Origin, Status, Table
from api.tables.storage.snapshot import Snapshot
from api.tables.views.table import TableView, table_view_of

# From a club's last known table to its evening's present one, which may not be noted yet.
_MOST_STEPS = 3


class Gathering(NamedTuple):
    # Those who have the club's page or one of its tables open.
    here: list[MemberView]
    # Lobbies and running games, the newest first.
    tables: list[TableView]


class ClubTables:
    def __init__(self, clubs: Clubs, services: Services) -> None:
        self.news = ClubNews(clubs.repository, services)
        self._clubs = clubs
        self._access = services.access
        self._lobby = services.lobby

    async def open(self, caller: Caller, club_id: str, options: Mapping[str, object]) -> TableView:
        """Any member can. `options` change those of the club's last game."""
        club = await self._clubs.view(caller, club_id)
        live = await self._live(club.stored)
        if len(live) >= bounds.MAX_TABLES_PER_CLUB:
            raise Refused(
                RefusalCode.RATE_LIMITED,
                N_("This club has %(most)s open tables. Join one of them."),
                most=bounds.MAX_TABLES_PER_CLUB,
            )
        chosen = (await self._last_options(club.id, live)).changed(options)
        table_view = await self._lobby.create(caller, asdict(chosen), origin=Origin(CLUB, club.id))
        await self.note(table_view.id)
        await self.news.announce(caller.signed_in().id, club.stored, table_view.id)
        return table_view

    async def note(self, table_id: str) -> None:
        """Puts a table on its club's list, if it has a club."""
        table = (await self._access.repository.load(table_id)).table
        evening_id = table.evening.id if table.evening else table.id
        if (club_id := table.origin_id(CLUB)) and table.status is not Status.FINISHED:
            with ignoring(RefusalCode.NOT_FOUND, RefusalCode.UNREADABLE):
                await self._clubs.repository.change(
                    club_id, lambda club: membership.note_table(club, evening_id, table.id)
                )

    async def report(self, club_id: str, finished: Snapshot) -> None:
        """Counts a finished game, however often it is reported, once."""
        table = finished.table
        with ignoring(RefusalCode.NOT_FOUND):
            clubs = self._clubs.repository
            club = await clubs.change(club_id, lambda club: clubs.count(club, [table]))
            await self._clubs.replays.keep(club, table.id)

    async def gathering(self, caller: Caller, club: ClubView) -> Gathering:
        """Asking counts as being here."""
        visitors = await self._clubs.repository.store.visit(club.id, club.me.number, HERE_MS)
        live = await self._live(club.stored)
        at_tables = {player for snapshot in live for player in snapshot.present}
        return Gathering(
            [
                club.members[member.number]
                for member in club.stored.active
                if member.number in visitors or at_tables & {member.player, *member.also}
            ],
            [table_view_of(self._access.repository, s, caller.id, caller.language) for s in live],
        )

    async def past_games(self, club: ClubView, first: int, skip: int = 0) -> list[PastGameView]:
        """Newest first."""
        check_page_size(first, bounds.CLUB_GAMES_KEPT)
        repository = self._clubs.repository
        games = await repository.games(club.id, skip, min(first, bounds.CLUB_GAMES_KEPT - skip))
        kept = await repository.store.existing_tables([game.table_id for game in games])
        return [
            PastGameView(
                game.number,
                game.finished_at,
                game.table_id if game.table_id in kept else None,
                [club.finisher(each) for each in game.finishers],
            )
            for game in games
        ]

    async def club_of(self, caller: Caller, table_id: str) -> ClubView | None:
        """None for anyone but a member: the club's id would let them in."""
        club_id = (await self._access.repository.load(table_id)).table.origin_id(CLUB)
        return await self._clubs.find(caller, club_id) if club_id else None

    async def owner_of(self, table_id: str) -> Club | None:
        """The table's club as it is stored, whoever asks."""
        club_id = (await self._access.repository.load(table_id)).table.origin_id(CLUB)
        return await self._clubs.repository.find(club_id) if club_id else None

    async def _last_options(self, club_id: str, live: list[Snapshot]) -> Options:
        """Those of the newest running game, or else of the last finished one."""
        for snapshot in live:
            if snapshot.table.status is Status.PLAYING:
                return snapshot.table.options
        for game in await self._clubs.repository.games(club_id, 0, 1):
            if found := await self.find(game.table_id):
                return found.table.options
        return Options()

    async def _live(self, club: Club) -> list[Snapshot]:
        """Newest first. An evening that is over leaves the list, until it has another table."""
        live, over = [], set()
        for table_id in reversed(club.tables.values()):
            found = await self._unfinished(table_id)
            if found and not _is_abandoned(found.table):
                live.append(found)
            elif not found or len(club.tables) >= bounds.MAX_TABLES_PER_CLUB:
                over.add(table_id)

        def drop(club: Club) -> None:
            club.tables = {key: each for key, each in club.tables.items() if each not in over}

        if over:
            await self._clubs.repository.change(club.id, drop)
        return live

    async def _unfinished(self, table_id: str | None) -> Snapshot | None:
        for _ in range(_MOST_STEPS):
            found = await self.find(table_id) if table_id else None
            if found is None or found.table.status is not Status.FINISHED:
                return found
            table_id = found.table.next_table
        return None

    async def find(self, table_id: str) -> Snapshot | None:
        with ignoring(RefusalCode.NOT_FOUND, RefusalCode.UNREADABLE):
            return await self._access.repository.load(table_id)
        return None


def _is_abandoned(table: Table) -> bool:
    """A lobby that everyone has left. It is listed again if someone sits down."""
    is_empty = not any(seat.player and not seat.reserved for seat in table.seats)
    return table.status is Status.OPEN and is_empty
