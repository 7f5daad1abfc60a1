"""Counting finished games into their players' records, and reading one's own."""

from functools import partial

from api import throttle
from api.player_records.model import PlayerRecord, add_game
from api.players.documents import PlayerDocuments
from api.players.guests import Caller
from api.refusals import RefusalCode, ignoring
from api.services import Services
from api.tables.model.events import Absence
from api.tables.model.stand_ins import seats_held, stand_ins_of
from api.tables.model.table import Status, Table
from api.tables.storage.snapshot import Snapshot
from engine.events import Event


class PlayerRecords:
    def __init__(self, store: PlayerDocuments[PlayerRecord], services: Services) -> None:
        self._store = store
        self._tables = services.repository
        self._listing = services.listing

    async def of(self, caller: Caller) -> PlayerRecord:
        """The first look also counts the caller's finished tables that no worker has reported."""
        player = caller.signed_in().id
        if (record := await self._store.read(player)).backfilled:
            return record
        own = await self._listing.concerning(caller)
        if own.unreachable:
            return record
        games: list[tuple[Table, int, bool]] = []
        for each in reversed(own.tables):
            if each.status is Status.FINISHED:
                with ignoring(RefusalCode.NOT_FOUND, RefusalCode.UNREADABLE):
                    found = await self._tables.load(each.id)
                    for number, seat in enumerate(found.table.seats):
                        if seat.entrant == player:
                            games.append((found.table, number, await self._won(found, number)))

        def backfill(record: PlayerRecord) -> None:
            for game in games:
                add_game(record, *game)
            record.backfilled = True

        return await self._store.change(player, backfill)

    async def find(self, caller: Caller) -> PlayerRecord | None:
        """For pages, which must open anyway. A visitor's is empty, and an unreadable one None."""
        with ignoring(RefusalCode.UNREADABLE):
            return await self.of(caller) if caller.player else PlayerRecord()
        return None

    async def report(self, finished: Snapshot) -> None:
        """It may be called again for the same table."""
        for number, seat in enumerate(finished.table.seats):
            if seat.entrant and not finished.table.archived:
                with ignoring(RefusalCode.UNREADABLE):
                    won = await self._won(finished, number)
                    count = partial(add_game, table=finished.table, seat=number, won=won)
                    await self._store.change(seat.entrant, count)

    async def _won(self, finished: Snapshot, seat: int) -> bool:
        """A game that a stand-in won is not the player's win, unless they were removed."""
        table = finished.table
        if not (table.game and table.game.outcome and table.game.outcome.place_of(seat) == 1):
            return False
        if table.seats[seat].absence in (None, Absence.REMOVED):
            return True
        # Only the log tells whether they left before the end or after it.
        log = await self._tables.events(finished)
        last = sum(isinstance(event, Event) for event in log) - 1
        return seat not in seats_held(await throttle.in_thread(lambda: stand_ins_of(log)), last)
