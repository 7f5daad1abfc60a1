"""A club's tables: opening one, counting its game, and making a club of an evening."""

from collections.abc import Mapping
from typing import NamedTuple

from api import bounds, fairness
from api.clubs import membership
from api.clubs.members import Clubs
from api.clubs.model import Club
from api.clubs.view import ClubView, MemberView, PastGameView
from api.i18n import N_
from api.players.guests import Caller
from api.push.notifier import Notifier
from api.refusals import RefusalCode, Refused, ignoring
from api.store.tables import now_ms
from api.tables.access import TableAccess
from api.tables.evenings import Evenings
from api.tables.listing import check_page_size
from api.tables.lobby import Lobby, not_finished
from api.tables.model import evening
from api.tables.model.table import Status, Table
from api.tables.model.transaction import TableTransaction
from api.tables.storage.snapshot import Snapshot
from api.tables.views.table import TableView, table_view_of

# A club's page asks again well within this.
HERE_MS = 15_000
# From a club's last known table to its evening's present one. A worker keeps the way this short.
_MOST_STEPS = 3


class Gathering(NamedTuple):
    # Those who have the club's page or one of its tables open.
    here: list[MemberView]
    # Lobbies and running games, the newest first.
    tables: list[TableView]


class Founding(NamedTuple):
    # The evening's latest table, its finished ones, and all who have played at them.
    last: Table
    finished: list[Table]
    players: list[str]


class ClubTables:
    def __init__(
        self,
        clubs: Clubs,
        access: TableAccess,
        lobby: Lobby,
        evenings: Evenings,
        notifier: Notifier,
    ) -> None:
        self._notifier = notifier
        self._clubs = clubs
        self._access = access
        self._lobby = lobby
        self._evenings = evenings

    async def open(self, caller: Caller, club_id: str, options: Mapping[str, object]) -> TableView:
        """Any member can. Whoever has the table's link can sit down, member or not."""
        club = await self._clubs.view(caller, club_id)
        table_view = await self._lobby.create(caller, options, club=club.id)
        await self._list(club.id, table_view)
        if self._notifier.enabled:
            with ignoring(RefusalCode.UNAVAILABLE):
                here = {member.number for member in (await self.gathering(caller, club)).here}
                away = [each.player for each in club.stored.active if each.number not in here]
                self._notifier.club_opened(filter(None, away), club.id, club.name, table_view.id)
        return table_view

    async def report(self, table: Table) -> None:
        """Counts a finished game, however often it is reported, once."""
        assert table.club is not None
        with ignoring(RefusalCode.NOT_FOUND):
            await self._clubs.repository.change(table.club, lambda club: None, [table])

    async def found_from(self, caller: Caller, name: str, table_id: str) -> ClubView:
        """A club of the evening's players, with its results. Its later games count too.

        Whoever asks first founds it. Its other members get the same one.
        """
        player = caller.signed_in().id
        last, finished, players = await self.check_founding(caller, table_id)
        club_id = last.club
        if not (club_id and await self._clubs.repository.find(club_id)):
            others = [other for other in players if other != player]
            own = (await self._clubs.create(caller, name, others, finished)).id
            club_id = await self._assign(last.id, own, instead_of=last.club)
            if club_id != own:
                await self._clubs.dissolve(own)
        assert club_id is not None
        await self._clubs.view(caller, club_id)
        # The next table may have been made meanwhile, from one that had no club yet.
        newest = await self._evenings.latest(caller, last.id)
        for each in dict.fromkeys((newest.id, *evening.so_far(last).tables)):
            with ignoring(RefusalCode.NOT_FOUND, RefusalCode.UNREADABLE):
                await self._assign(each, club_id, instead_of=last.club)
        await self._list(club_id, newest)
        return await self._clubs.view(caller, club_id)

    async def check_founding(self, caller: Caller, table_id: str) -> Founding:
        """Refuses unless the caller can make a club of this table's evening now."""
        repository = self._access.repository
        asked_at = await self._access.view(caller, table_id)
        last = (await repository.load((await self._evenings.latest(caller, asked_at.id)).id)).table
        so_far = evening.so_far(last)
        finished = [found.table for each in so_far.tables if (found := await self._find(each))]
        seats = (seat for table in (last, *reversed(finished)) for seat in table.seats)
        players = dict.fromkeys(
            s.player for s in seats if s.player and not last.removal_of(s.player)
        )
        if caller.id not in players:
            raise Refused(RefusalCode.NOT_SEATED, N_("You have no seat at this table."))
        if not finished:
            raise not_finished()
        return Founding(last, finished, list(players))

    async def gathering(self, caller: Caller, club: ClubView) -> Gathering:
        """Asking counts as being here."""
        visitors = await self._clubs.repository.store.visit(club.id, club.me.number, HERE_MS)
        known = reversed(club.stored.tables.values())
        live = [found for table_id in known if (found := await self._unfinished(table_id))]
        at_tables = {player for snapshot in live for player in snapshot.present}
        return Gathering(
            [
                club.members[member.number]
                for member in club.stored.active
                if member.number in visitors or member.player in at_tables
            ],
            [table_view_of(self._access.repository, s, caller.id, caller.language) for s in live],
        )

    async def past_games(self, club: ClubView, first: int, skip: int = 0) -> list[PastGameView]:
        """Newest first."""
        check_page_size(first, bounds.CLUB_GAMES_KEPT)
        repository = self._clubs.repository
        expired_before = now_ms() - repository.table_lasts_ms
        return [
            PastGameView(
                game.number,
                game.finished_at,
                game.table_id if game.finished_at > expired_before else None,
                [club.finisher(each) for each in game.finishers],
            )
            for game in await repository.games(club.id, skip, first)
        ]

    async def club_of(self, caller: Caller, table_id: str) -> ClubView | None:
        """None for anyone but a member: the club's id would let them in."""
        club_id = (await self._access.repository.load(table_id)).table.club
        return await self._clubs.find(caller, club_id) if club_id else None

    async def has_club(self, table_id: str) -> bool:
        club_id = (await self._access.repository.load(table_id)).table.club
        return bool(club_id and await self._clubs.repository.find(club_id))

    async def _list(self, club_id: str, table_view: TableView) -> None:
        def note(club: Club) -> None:
            membership.note_table(club, table_view.evening.id, table_view.id)

        await self._clubs.repository.change(club_id, note)

    async def _assign(self, table_id: str, club_id: str, instead_of: str | None) -> str | None:
        """Returns the table's club, which is another if someone else came first."""

        def assign(tx: TableTransaction) -> None:
            if tx.table.club in (None, instead_of):
                tx.table.club = club_id

        return (await self._access.repository.change(table_id, assign)).table.club

    async def _unfinished(self, table_id: str | None) -> Snapshot | None:
        for _ in range(_MOST_STEPS):
            found = await self._find(table_id) if table_id else None
            if found is None or found.table.status is not Status.FINISHED:
                return found
            table_id = found.table.next_table
        return None

    async def _find(self, table_id: str) -> Snapshot | None:
        await fairness.yield_if_busy()
        with ignoring(RefusalCode.NOT_FOUND, RefusalCode.UNREADABLE):
            return await self._access.repository.load(table_id)
        return None
