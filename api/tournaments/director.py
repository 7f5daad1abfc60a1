"""Running the rounds: opening their tables, keeping their time, and taking in the results.

A tournament and its tables cannot change in one commit. So the tournament says what is to be, and
stays due until the tables agree. Every step here may run twice, and in two processes at once.
Redis may also go back to a backup between a read and a write, so such a write is checked after it.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from functools import partial

from api.players.index import PlayerIndex
from api.refusals import RefusalCode, Refused, ignoring
from api.services import Services
from api.storage.clock import now_ms
from api.tables.model import arranged, removing, seating
from api.tables.model.codes import new_table_id
from api.tables.model.table import STAND_IN, Origin, Status, Table
from api.tables.model.transaction import TableTransaction
from api.tables.storage.repository import not_found
from api.tables.storage.snapshot import Snapshot
from api.tournaments import entries, rounds
from api.tournaments.model import TOURNAMENT, Entrant, Pairing, Participation, Round, Tournament
from api.tournaments.repository import TournamentRepository

CLUB = "club"
# Each batch takes several calls to Redis in a row, and those wait behind the games that have begun.
_TABLES_AT_ONCE = 50


class Director:
    def __init__(
        self, repository: TournamentRepository, index: PlayerIndex[Tournament], services: Services
    ) -> None:
        self._repository, self._index, self._services = repository, index, services
        self._tables = services.repository

    async def start_round(self, tournament: Tournament) -> None:
        """An edit. Call `advance` once it is committed."""
        rounds.check_start(tournament)
        tables = await asyncio.to_thread(rounds.draw, tournament)
        downtime = await self._tables.heartbeat.downtime(tournament.id)
        rounds.start(tournament, tables, now_ms(), downtime.total)

    async def work(self, tournament_id: str) -> None:
        """For a worker, when the tournament is due."""

        async def keep_time(tournament: Tournament) -> None:
            downtime = await self._tables.heartbeat.downtime(tournament_id, fresh=True)
            running, next_at = tournament.running, tournament.next_round_at
            if running and downtime.total > running.downtime:
                running.ends_at += downtime.total - running.downtime
                running.downtime = downtime.total
            if running and running.ends_at <= now_ms():
                running.called |= not downtime.ongoing and downtime.was_serving_at(running.ends_at)
            if next_at is not None and next_at <= now_ms() and not downtime.ongoing:
                await self.start_round(tournament)

        with ignoring(RefusalCode.NOT_FOUND):
            await self.advance(await self._repository.change(tournament_id, keep_time))

    async def advance(self, tournament: Tournament) -> Tournament:
        """Brings the tables of the running round in line with the tournament, and the reverse."""
        if not (running := tournament.running):
            return tournament
        if not running.seated:
            return await self._seat(tournament, running)
        tables: dict[str, Table | None] = {}

        async def check(pairing: Pairing) -> None:
            try:
                table = await self._check(tournament, pairing, running.called)
                tables[table.id] = table
            except Refused as refused:
                if refused.code is RefusalCode.UNREADABLE:
                    tables[pairing.table_id] = None
                elif refused.code is not RefusalCode.NOT_FOUND:
                    raise

        await _for_each(check, (each for each in running.pairings if each.played is None))
        playing = [each for each in tables.values() if each and each.status is Status.PLAYING]
        ended = {id: table for id, table in tables.items() if table not in playing}
        # Nobody should have to wait for stand-ins who play among themselves.
        is_deserted = playing and not any(table.people for table in playing)
        return await self._record(tournament.id, ended, running if is_deserted else None)

    async def report(self, tournament_id: str, finished: Snapshot) -> None:
        """A club's tournament also counts for the club, unless no round has this table."""
        with ignoring(RefusalCode.NOT_FOUND):
            tournament = await self._record(tournament_id, {finished.table.id: finished.table})
            pairing = tournament.pairing_for(finished.table.id)
            counts = pairing and pairing.played is not None
            if counts and tournament.club and (tell := self._services.origins.get(CLUB)):
                await tell(tournament.club, finished)

    async def expel(self, tournament: Tournament, number: int | None) -> None:
        """Takes a removed player off their finished tables. `advance` does the running one."""
        for pairing in tournament.pairings:
            if number in pairing.seats and pairing.played is not None:
                with ignoring(RefusalCode.NOT_FOUND, RefusalCode.UNREADABLE):
                    await self._tables.change(
                        pairing.table_id, partial(self._expel, tournament, pairing)
                    )

    async def _expel(self, tournament: Tournament, pairing: Pairing, tx: TableTransaction) -> None:
        removed = _removed_at(tournament, pairing, tx.table)
        arranged.forfeit(tx, removed)
        for number in removed:
            # The result is theirs, whether they had come or not.
            tx.table.seats[number].unasked = False
            removing.remove(tx, number, await self._tables.words.written_at(tx.table.id))

    async def _record(
        self, tournament_id: str, ended: dict[str, Table | None], call: Round | None = None
    ) -> Tournament:
        # An entry follows a seat that was recovered in another browser.
        seats = (seat for table in ended.values() if table for seat in table.seats)
        heirs = [seat.player for seat in seats if seat.player and seat.former_players]
        for player in heirs:
            await self._index.add(player, tournament_id)

        def record(tournament: Tournament) -> None:
            for table_id, table in ended.items():
                rounds.record(tournament, table_id, table)
            if call and tournament.running and tournament.running.started_at == call.started_at:
                tournament.running.called = True

        tournament = await self._repository.change(tournament_id, record)
        for player in heirs:
            await self._index.confirm(player, tournament_id)
        for table_id, table in ended.items():
            if table and not await self._is_finished(table_id):
                reopen = partial(rounds.reopen, table_id=table_id)
                tournament = await self._repository.change(tournament_id, reopen)
        return tournament

    async def _is_finished(self, table_id: str) -> bool:
        with ignoring(RefusalCode.NOT_FOUND):
            return (await self._tables.load(table_id)).table.status is Status.FINISHED
        return False

    async def _seat(self, tournament: Tournament, running: Round) -> Tournament:
        number = len(tournament.rounds)

        def note(tournament: Tournament) -> None:
            for round_ in tournament.rounds[number - 1 : number]:
                round_.seated |= round_.started_at == running.started_at

        async def seat(pairing: Pairing) -> None:
            with ignoring(RefusalCode.NOT_FOUND, RefusalCode.UNREADABLE):
                await self._table_of(tournament, pairing)

        await _for_each(seat, running.pairings)
        return await self._repository.change(tournament.id, note)

    async def _table_of(self, tournament: Tournament, pairing: Pairing) -> Snapshot:
        """It is dealt if it is missing, and under a new id if another table has this one."""
        try:
            snapshot = await self._tables.load(pairing.table_id)
        except Refused as refused:
            if refused.code is not RefusalCode.NOT_FOUND:
                raise
            snapshot = await self._open(tournament, pairing)
        if snapshot.table.origin_id(TOURNAMENT) == tournament.id:
            return snapshot
        new_id = new_table_id()

        def move(tournament: Tournament) -> None:
            if (found := tournament.pairing_for(pairing.table_id)) and found.played is None:
                found.table_id = new_id

        if moved := (await self._repository.change(tournament.id, move)).pairing_for(new_id):
            return await self._open(tournament, moved)
        raise not_found()

    async def _open(self, tournament: Tournament, pairing: Pairing) -> Snapshot:
        """A table that exists stays as it is. One whose round has gone meanwhile is deleted."""
        table_id = pairing.table_id
        seated = [entries.numbered(tournament, number) for number in pairing.seats]
        for player in filter(None, (entrant.player for entrant in seated)):
            await self._services.listing.remember(player, table_id)
        set_up = partial(_set_up, tournament.id, seated)
        if made := await self._tables.create(table_id, tournament.plan.options, set_up):
            current = await self._repository.find(tournament.id)
            if current and current.pairing_for(table_id):
                return made
            await self._tables.store.delete(table_id)
        return await self._tables.load(table_id)

    async def _check(self, tournament: Tournament, pairing: Pairing, called: bool) -> Table:
        snapshot = await self._table_of(tournament, pairing)
        table, attendance = snapshot.table, await self._tables.presence.attendance(snapshot)

        async def enforce(tx: TableTransaction) -> None:
            arranged.seat_stand_ins(tx, attendance(tx.table))
            await self._expel(tournament, pairing, tx)
            if called:
                arranged.call_time(tx)

        if called or arranged.missing(attendance(table)) or _removed_at(tournament, pairing, table):
            return (await self._tables.change(table.id, enforce)).table
        return table


def _removed_at(tournament: Tournament, pairing: Pairing, table: Table) -> list[int]:
    """The seats that are still held by players whom the organiser has removed."""
    removed = {e.number for e in tournament.entrants if e.participation is Participation.REMOVED}
    return [
        seat
        for seat, number in enumerate(pairing.seats)
        if number in removed and table.seats[seat].player
    ]


def _set_up(tournament_id: str, entrants: list[Entrant], tx: TableTransaction) -> None:
    tx.table.origin = Origin(TOURNAMENT, tournament_id, arranges=True)
    for entrant in entrants:
        if entrant.player:
            seating.sit(tx, entrant.name, player=entrant.player, program=entrant.program)
        else:
            seating.seat_bot(tx, STAND_IN)
        tx.table.seats[-1].unasked = True
    seating.start(tx)


async def _for_each(
    work: Callable[[Pairing], Awaitable[None]], pairings: Iterable[Pairing]
) -> None:
    todo = list(pairings)
    for first in range(0, len(todo), _TABLES_AT_ONCE):
        await asyncio.gather(*map(work, todo[first : first + _TABLES_AT_ONCE]))
