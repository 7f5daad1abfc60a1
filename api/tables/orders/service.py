"""Giving, cancelling and resuming orders. The worker plays them."""

from api import bounds
from api.players.guests import Caller
from api.tables.access import TableAccess
from api.tables.model import orders
from api.tables.play import recordings
from api.tables.views.table import TableView
from api.text import clean_noise
from engine.moves import MoveKind


class Ordering:
    """`key` is an `OrdersView.key`, and `move_key` a `Move.key`."""

    def __init__(self, access: TableAccess) -> None:
        self._access = access

    async def give(
        self,
        caller: Caller,
        table_id: str,
        key: str,
        move_key: str,
        noise: str | None = None,
        recording: bytes | None = None,
    ) -> TableView:
        fires = move_key.startswith(MoveKind.FIRE.lower())
        noise, recorded = clean_noise(noise) if fires else None, None
        if fires and recording:
            await recordings.admit(self._access, caller, recording)
            ahead = (await self._access.view(caller, table_id)).orders
            # Otherwise the order will be refused, so nobody would hear this.
            if ahead and ahead.key == key:
                seconds = bounds.ORDERED_RECORDING_KEPT_SECONDS
                recorded = await recordings.keep(self._access, caller, table_id, recording, seconds)
            noise = noise or recordings.CAPTION
        return await self._access.change_seated(
            caller, table_id, lambda tx, seat: orders.give(tx, seat, key, move_key, noise, recorded)
        )

    async def cancel(
        self, caller: Caller, table_id: str, key: str | None = None, move_key: str | None = None
    ) -> TableView:
        """With no keys, all of them."""
        return await self._access.change_seated(
            caller, table_id, lambda tx, seat: orders.cancel(tx, seat, key, move_key)
        )

    async def resume(self, caller: Caller, table_id: str, key: str | None = None) -> TableView:
        return await self._access.change_seated(
            caller, table_id, lambda tx, seat: orders.resume(tx, seat, key)
        )
