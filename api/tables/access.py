"""What every use case does first: check the caller, and make a change in their name."""

from collections.abc import Awaitable, Callable
from typing import Literal

from api.players.guests import Caller
from api.refusals import RefusalCode, Refused, ignoring
from api.storage.rate_limits import Rate, RateLimiter
from api.tables.model.attendance import Attendance
from api.tables.model.table import Table
from api.tables.model.transaction import TableTransaction
from api.tables.storage.repository import TableRepository, known_id
from api.tables.views.table import TableView, table_view_of

# None for a table that is gone, and False for one that cannot be read.
Found = TableView | Literal[False] | None


class TableAccess:
    def __init__(self, repository: TableRepository, rate_limiter: RateLimiter) -> None:
        self.repository = repository
        self.rate_limiter = rate_limiter

    async def view(self, caller: Caller, table_id: str) -> TableView:
        """Looking at a table shows that the caller has not gone from it."""
        snapshot = await self.repository.load(table_id)
        await self.repository.presence.note_request(snapshot, caller.id)
        if snapshot.table.deserted and snapshot.table.seat_of(caller.id) is not None:
            with ignoring(RefusalCode.UNAVAILABLE):
                snapshot = await self.repository.change(table_id, _relist)
        return table_view_of(self.repository, snapshot, caller.id, caller.language)

    async def attendance(self, table_id: str) -> Callable[[Table], Attendance]:
        return await self.repository.presence.attendance(await self.repository.load(table_id))

    async def find(self, caller: Caller, table_id: str) -> Found:
        """Unlike `view`, this does not count as the caller being there."""
        try:
            snapshot = await self.repository.load(table_id)
        except Refused as refused:
            if refused.code is RefusalCode.UNAVAILABLE:
                raise
            return None if refused.code is RefusalCode.NOT_FOUND else False
        return table_view_of(self.repository, snapshot, caller.id, caller.language)

    async def change(
        self,
        caller: Caller,
        table_id: str,
        edit: Callable[[TableTransaction, str], Awaitable[None] | None],
    ) -> TableView:
        """`edit` gets a transaction and the player's id. It may run more than once.

        A repeat of a request skips the changes that it has committed, which it knows by their
        order at each table. So a use case must come to them in the same order every time.
        """
        player = caller.signed_in().id
        await self.rate_limiter.spend(Rate.CHANGES_BY_PLAYER, player)
        await self.rate_limiter.spend(Rate.DAILY_CHANGES_BY_ADDRESS, caller.address)

        def change(tx: TableTransaction) -> Awaitable[None] | None:
            tx.table.deserted = False
            return edit(tx, player)

        receipt = caller.attempt.next_receipt(known_id(table_id))
        snapshot = await self.repository.change(table_id, change, receipt=receipt)
        await self.repository.presence.note_request(snapshot, player)
        return table_view_of(self.repository, snapshot, player, caller.language)

    async def change_seated(
        self, caller: Caller, table_id: str, edit: Callable[[TableTransaction, int], None]
    ) -> TableView:
        """`edit` gets a transaction and the caller's seat, which comes from the token alone."""
        return await self.change(caller, table_id, lambda tx, player: edit(tx, tx.seat_of(player)))


def _relist(tx: TableTransaction) -> None:
    tx.table.deserted = False
