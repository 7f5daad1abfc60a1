"""What a latecomer and their host can do. `evening.carry_over` seats those who wait."""

from api import bounds
from api.latecomers import model
from api.players.guests import Caller
from api.refusals import RefusalCode, ignoring, unavailable
from api.services import Services
from api.tables.model.table import Status
from api.tables.model.transaction import TableTransaction
from api.tables.views.table import TableView


class Latecomers:
    def __init__(self, services: Services) -> None:
        self._access = services.access
        self._guests = services.guests
        self._listing = services.listing
        self._lobby = services.lobby
        self._evenings = services.evenings

    async def join_next(self, caller: Caller, table_id: str, program: bool = False) -> TableView:
        """Goes to the evening's newest table, and there takes a seat or else waits for one."""
        player = (await self._guests.current(caller)).id
        asked = await self._access.view(caller, table_id)
        # The group may move on at any moment, and then the caller follows.
        for _ in range(bounds.MAX_TABLES_PER_EVENING):
            latest = await self._evenings.latest(caller, asked.id)
            table_view = await self._join(caller, latest, program)
            if (await self._evenings.latest(caller, latest.id)).id == latest.id:
                if asked.id != latest.id and asked.is_waiting:
                    await self._access.repository.change(
                        asked.id, lambda tx: model.stop_waiting(tx, player)
                    )
                return table_view
        raise unavailable()

    async def stop_waiting(self, caller: Caller, table_id: str) -> TableView:
        return await self._access.change(caller, table_id, model.stop_waiting)

    async def take_over(self, caller: Caller, table_id: str, program: bool = False) -> TableView:
        player = await self._guests.current(caller)
        table_id = (await self._evenings.latest(caller, table_id)).id

        async def take_over(tx: TableTransaction, own: str) -> None:
            await self._lobby.matching.check_admission(tx.table, own, program)
            model.take_over(tx, own, player.name, program)

        async with self._lobby.cap.new_seat(caller):
            await self._listing.remember(player.id, table_id)
            return await self._access.change(caller, table_id, take_over)

    async def open_bots(self, caller: Caller, table_id: str, allowed: bool) -> TableView:
        return await self._access.change(
            caller, table_id, lambda tx, player: model.open_bots(tx, player, allowed)
        )

    async def turn_away(self, caller: Caller, table_id: str, latecomer: int) -> TableView:
        return await self._access.change(
            caller, table_id, lambda tx, player: model.turn_away(tx, player, latecomer)
        )

    async def _join(self, caller: Caller, latest: TableView, program: bool) -> TableView:
        if latest.my_seat is not None:
            return latest
        if latest.status is Status.OPEN and not latest.was_turned_away:
            with ignoring(RefusalCode.TABLE_FULL, RefusalCode.ALREADY_STARTED):
                return await self._lobby.join(caller, latest.id, program)

        async def wait(tx: TableTransaction, player: str) -> None:
            await self._lobby.matching.check_admission(tx.table, player, program)
            model.wait(tx, player, program)

        # The seat will be given without asking, so the caller must have room for it now.
        async with self._lobby.cap.new_seat(caller):
            return await self._access.change(caller, latest.id, wait)


def may_join(table_view: TableView) -> bool:
    """Whether it is worth offering. `model` has the last word."""
    if table_view.practice or table_view.is_arranged or table_view.my_seat is not None:
        return False
    is_barred = table_view.removed_at or table_view.was_turned_away
    return not is_barred and table_view.lost_seat is None


def has_bot_in_play(table_view: TableView) -> bool:
    view = table_view.view
    if view is None or view.outcome:
        return False
    bots = (seat for seat in table_view.seats if seat.bot and not seat.absence)
    return any(not view.fleets[seat.number].eliminated for seat in bots)
