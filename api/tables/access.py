"""What every use case does first: check the caller, and make a change in their name."""

from collections.abc import Callable

from api.players.guests import Caller
from api.store.rate_limits import Rate, RateLimiter
from api.tables.model.transaction import TableTransaction
from api.tables.storage.repository import TableRepository
from api.tables.view import TableView, table_view_of


class TableAccess:
    def __init__(self, repository: TableRepository, rate_limiter: RateLimiter) -> None:
        self.repository = repository
        self.rate_limiter = rate_limiter

    async def view(self, caller: Caller, table_id: str) -> TableView:
        return table_view_of(self.repository, await self.repository.load(table_id), caller.id)

    async def change(
        self, caller: Caller, table_id: str, edit: Callable[[TableTransaction, str], None]
    ) -> TableView:
        """`edit` gets a transaction and the player's id. It may run more than once."""
        player = caller.signed_in().id
        await self.rate_limiter.spend(Rate.CHANGES_BY_PLAYER, player)
        snapshot = await self.repository.change(table_id, lambda tx: edit(tx, player))
        return table_view_of(self.repository, snapshot, player)

    async def change_seated(
        self, caller: Caller, table_id: str, edit: Callable[[TableTransaction, int], None]
    ) -> TableView:
        """`edit` gets a transaction and the caller's seat, which comes from the token alone."""
        return await self.change(caller, table_id, lambda tx, player: edit(tx, tx.seat_of(player)))
