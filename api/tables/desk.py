"""What every use case does first: check the caller, and make a change in their name."""

from collections.abc import Callable

from api.store.rates import Rate, Rates
from api.tables.draft import Draft
from api.tables.guests import Caller
from api.tables.shelf import Shelf
from api.tables.sight import Sight, sight_of


class Desk:
    def __init__(self, shelf: Shelf, rates: Rates) -> None:
        self.shelf = shelf
        self.rates = rates

    async def look(self, caller: Caller, table_id: str) -> Sight:
        return sight_of(self.shelf, await self.shelf.load(table_id), caller.id)

    async def change(
        self, caller: Caller, table_id: str, edit: Callable[[Draft, str], None]
    ) -> Sight:
        """`edit` gets a draft and the player's id. It may run more than once."""
        player = caller.signed_in().id
        await self.rates.spend(Rate.CHANGES_BY_PLAYER, player)
        snapshot = await self.shelf.change(table_id, lambda draft: edit(draft, player))
        return sight_of(self.shelf, snapshot, player)

    async def change_seated(
        self, caller: Caller, table_id: str, edit: Callable[[Draft, int], None]
    ) -> Sight:
        """`edit` gets a draft and the caller's seat, which comes from the token alone."""
        return await self.change(
            caller, table_id, lambda draft, player: edit(draft, draft.seat_of(player))
        )
