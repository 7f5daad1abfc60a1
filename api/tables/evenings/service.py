"""Going on from a finished game to the next one's lobby."""

from collections.abc import Awaitable, Callable
from functools import partial

from api import bounds
from api.i18n import N_
from api.players.guests import Caller, Guests
from api.refusals import RefusalCode, Refused
from api.tables.access import TableAccess
from api.tables.evenings.rematch_notice import announce_start
from api.tables.lists.service import Listing
from api.tables.lobby.service import Lobby, not_finished
from api.tables.model import arranged, evening, seating
from api.tables.model.codes import new_table_id
from api.tables.model.events import Absence, ChatSaid, LobbyOpened
from api.tables.model.table import Status
from api.tables.model.transaction import TableTransaction
from api.tables.storage.snapshot import Snapshot
from api.tables.views.table import TableView


class Evenings:
    def __init__(self, access: TableAccess, guests: Guests, listing: Listing, lobby: Lobby) -> None:
        # Each is told the id of an evening's next table, at least once.
        self.on_next_table: list[Callable[[str], Awaitable[None]]] = []
        self._access = access
        self._guests = guests
        self._listing = listing
        self._lobby = lobby

    async def return_to_lobby(self, caller: Caller, table_id: str, ready: bool) -> TableView:
        """The next game's table, a lobby, unless it is for practice or has started already."""
        table_view = await self._join_next(caller, table_id)
        await announce_start(self._access.repository, table_view.id)
        return await self.set_ready(caller, table_view.id, True) if ready else table_view

    async def set_ready(self, caller: Caller, table_id: str, ready: bool) -> TableView:
        def set_ready(tx: TableTransaction, player: str) -> None:
            seat = tx.table.seats[tx.seat_of(player)]
            if tx.table.evening is None:
                raise Refused(
                    RefusalCode.INVALID_INPUT, N_("The first game is started by the host.")
                )
            if not ready:
                seating.must_be_open(tx)
            if tx.game is None:
                seating.arrive(tx, seat)
                seat.ready, seat.gone = ready, False

        return await self._lobby.change(caller, table_id, set_ready)

    async def latest(self, caller: Caller, table_id: str) -> TableView:
        """Where the group is now, from any of the evening's tables."""
        table_view = await self._access.view(caller, table_id)
        for _ in range(bounds.MAX_TABLES_PER_EVENING):
            next_id = table_view.next_table
            following = await self._access.find(caller, next_id) if next_id else None
            if not following:
                break
            table_view = following
        return table_view

    async def _join_next(self, caller: Caller, table_id: str) -> TableView:
        """Two tables cannot change in one commit. So the new id is settled first and announced
        last, and whoever asks next completes what was cut off in between."""

        def settle(tx: TableTransaction, number: int) -> None:
            if tx.table.status is not Status.FINISHED:
                raise not_finished()
            arranged.must_not_be_arranged(tx.table)
            if tx.table.scenario:
                message = N_("A lesson or a puzzle has no rematch. Start it again instead.")
                raise Refused(RefusalCode.INVALID_INPUT, message)
            tx.table.next_id = tx.table.next_id or new_table_id()

        await self._access.change_seated(caller, table_id, settle)
        old = await self._access.repository.load(table_id)
        new_id = old.table.next_id
        assert new_id is not None
        # A lobby that nobody started expires long before the finished table, and is made again.
        if await self._access.find(caller, new_id) is None:
            async with self._lobby.cap.new_table(caller):
                await self._create(caller.signed_in().id, old, new_id)
        for listener in self.on_next_table:
            await listener(new_id)

        def announce(tx: TableTransaction, number: int) -> None:
            if tx.table.next_table is None and not tx.table.practice:
                tx.table.next_status = Status.OPEN
                tx.events.append(LobbyOpened(tx.table.seats[number].name, new_id))

        await self._access.change_seated(caller, table_id, announce)
        await self._drop_leavers(old, new_id)
        return await self._lobby.join(caller, new_id)

    async def _drop_leavers(self, before: Snapshot, new_id: str) -> None:
        """Whoever left while the next table was being made could not give up their seat there."""
        repository = self._access.repository
        seats = zip(
            before.table.seats, (await repository.load(before.table.id)).table.seats, strict=True
        )
        for was, seat in seats:
            if seat.player and seat.absence is Absence.LEFT and was.absence is not Absence.LEFT:
                await repository.change(new_id, partial(seating.stay_away, player=seat.player))

    async def _create(self, opener: str, old: Snapshot, new_id: str) -> None:
        repository, names = self._access.repository, {}
        attendance = (await repository.presence.attendance(old))(old.table)
        for player in old.table.attendees:
            # A latecomer may have been blocked while they waited.
            if await self._lobby.matching.keeps_out(old.table, player):
                continue
            await self._listing.remember(player, new_id)
            if name := await self._guests.name_of(player):
                names[player] = name
        log = await repository.events(old)
        # These are references, so the words stay at the table where they were said.
        chat = [event for event in log if isinstance(event, ChatSaid)][-bounds.CHAT_CARRIED_OVER :]

        def set_up(tx: TableTransaction) -> None:
            tx.events += chat
            evening.carry_over(tx, attendance, names, opener)

        await repository.create(new_id, old.table.options, set_up)
