"""Mutations for orders."""

from typing import Annotated

from strawberry import ID, UNSET

from api.tables.graphql import ids
from api.tables.graphql.ids import TableId
from api.tables.graphql.payloads import TablePayload, changed
from api.tables.play import recordings
from api.tables.play.graphql import Noise
from api.tables.storage.repository import known_id
from api.web.graphql.context import Info
from api.web.graphql.declare import about, node, resolver


def _keys(whole_id: str, table_id: str) -> tuple[str, str]:
    key, _, move_key = ids.key_of(whole_id, known_id(table_id)).partition(":")
    return key, move_key


@node
class OrdersMutations:
    @resolver
    async def give_order(
        self,
        info: Info,
        table_id: TableId,
        move_id: Annotated[ID, about("One of `Orders.moves`.")],
        noise: Noise = UNSET,
        recording: Annotated[str | None, about("The noise as sound, as for `play`.")] = UNSET,
    ) -> TablePayload:
        """Line up a move for your next attack. END_PHASE ends the turn, and always comes last.

        Giving an order again only changes its noise. A Blast that would miss for lack of a noise
        is refused.
        """
        info.caller.signed_in()
        order = *_keys(move_id, table_id), noise or None, recordings.decode(recording)
        return changed(await info.services.ordering.give(info.caller, table_id, *order))

    @resolver
    async def cancel_orders(
        self,
        info: Info,
        table_id: TableId,
        order_id: Annotated[ID | None, about("Only this one. Leave it out for all.")] = UNSET,
    ) -> TablePayload:
        """Take back orders that have not been played yet, even while the list is running."""
        info.caller.signed_in()
        keys = () if order_id is UNSET or order_id is None else _keys(order_id, table_id)
        return changed(await info.services.ordering.cancel(info.caller, table_id, *keys))

    @resolver
    async def resume_orders(self, info: Info, table_id: TableId) -> TablePayload:
        """After `Orders.stopped`, go on with the orders that are still possible."""
        return changed(await info.services.ordering.resume(info.caller, table_id))
