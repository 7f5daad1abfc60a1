"""Making a club of an evening."""

from api import bounds
from api.clubs import membership, results
from api.clubs.model import CLUB, Club
from api.clubs.service import Clubs
from api.clubs.tables import ClubTables
from api.clubs.view import ClubView
from api.i18n import N_
from api.players.guests import Caller
from api.refusals import RefusalCode, Refused, ignoring
from api.tables.access import TableAccess
from api.tables.lobby.service import not_finished
from api.tables.model import arranged, evening
from api.tables.model.score import Evening
from api.tables.model.table import Origin, Status, Table
from api.tables.model.transaction import TableTransaction

_MOST_STEPS = 1_000


class Founding:
    def __init__(self, clubs: Clubs, tables: ClubTables, access: TableAccess) -> None:
        self._clubs = clubs
        self._tables = tables
        self._access = access

    async def found(self, caller: Caller, name: str, table_id: str) -> ClubView:
        """A club with the evening's results, to which its players are invited.

        Whoever asks first founds it. For another of its players, asking accepts the invitation.
        """
        player = caller.signed_in().id
        last, people = await self.check(caller, table_id)
        finished = await self._finished_tables(last)
        club_id = last.origin_id(CLUB)
        if not (club_id and await self._clubs.repository.find(club_id)):
            earlier = (finished[0] if finished else last).evening or Evening(last.id)

            def fill(club: Club) -> None:
                for browsers in people:
                    membership.invite(club, browsers)
                results.count_score(club, earlier)

            own = (await self._clubs.create(caller, name, fill, finished)).id
            club_id = await self._assign(last.id, own, instead_of=last.origin)
            if club_id != own:
                await self._clubs.dissolve(own)
        assert club_id is not None
        club = await self._clubs.repository.find(club_id)
        if club and club.invites(player):
            await self._clubs.join(caller, club_id)
        await self._clubs.view(caller, club_id)
        # The next table may have been made meanwhile, from one that had no club yet.
        newest = await self._latest(last)
        for each in dict.fromkeys((newest.id, *(table.id for table in finished))):
            with ignoring(RefusalCode.NOT_FOUND, RefusalCode.UNREADABLE):
                await self._assign(each, club_id, instead_of=last.origin)
        await self._tables.note(newest.id)
        view = await self._clubs.view(caller, club_id)
        await self._clubs.replays.keep(view.stored)
        return view

    async def check(self, caller: Caller, table_id: str) -> tuple[Table, list[list[str]]]:
        """The evening's last table and its people, if the caller can make a club of it now."""
        asked_at = await self._access.view(caller, table_id)
        last = await self._latest((await self._access.repository.load(asked_at.id)).table)
        arranged.must_not_be_arranged(last)
        so_far = evening.so_far(last)
        people = [each for each in _people(so_far, last) if not any(map(last.removal_of, each))]
        if not any(caller.id in browsers for browsers in people):
            raise Refused(RefusalCode.NOT_SEATED, N_("You have no seat at this table."))
        if not so_far.games:
            raise not_finished()
        return last, people

    async def _latest(self, table: Table) -> Table:
        for _ in range(_MOST_STEPS):
            following = await self._tables.find(table.next_table) if table.next_table else None
            if following is None:
                break
            table = following.table
        return table

    async def _finished_tables(self, last: Table) -> list[Table]:
        """Oldest first, back to the first that is gone. Its score has all the games before."""
        tables = [last]
        while (before := tables[-1].evening) and len(tables) <= bounds.CLUB_GAMES_KEPT:
            found = await self._tables.find(before.tables[-1]) if before.tables else None
            if found is None:
                break
            tables.append(found.table)
        return [table for table in reversed(tables) if table.status is Status.FINISHED]

    async def _assign(self, table_id: str, club_id: str, instead_of: Origin | None) -> str | None:
        """Returns the table's club, which is another if someone else came first."""

        def assign(tx: TableTransaction) -> None:
            if tx.table.origin in (None, instead_of):
                tx.table.origin = Origin(CLUB, club_id)

        return (await self._access.repository.change(table_id, assign)).table.origin_id(CLUB)


def _people(so_far: Evening, last: Table) -> list[list[str]]:
    """Everyone who has played or is seated, each as the players that they are in their browsers."""
    played = {each: [each.key, *each.also] for each in so_far.score if not each.bot}
    known, newcomers = {player for each in played.values() for player in each}, []
    for seat in last.seats:
        unknown = [player for player in seat.browsers if player not in known]
        if unknown and (standing := evening.standing_of(so_far.score, seat)):
            played[standing] += unknown
        elif unknown:
            newcomers.append(unknown)
    return [*played.values(), *newcomers]
