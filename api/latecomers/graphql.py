"""Coming to a table after its game has started."""

from typing import Annotated

from strawberry import Parent

from api.latecomers.service import Latecomers
from api.tables.graphql.ids import TableId
from api.tables.graphql.payloads import TablePayload, changed
from api.tables.graphql.table import Table
from api.tables.views.seats import LatecomerView
from api.web.graphql.context import Info
from api.web.graphql.declare import Node, about, field, node, resolver

Program = Annotated[bool, about("As in `joinTable`.")]


@node
class Latecomer(Node[LatecomerView]):
    """Someone who waits for a seat in the table's next game."""

    number: int = field("For `turnAway`.", "id")
    name: str = field("Their own.")
    is_me: bool = field("Whether this is the caller.")


@resolver
def latecomers(table: Parent[Table]) -> list[Latecomer]:
    """Those who wait for the next game, in the order in which they get seats."""
    return [Latecomer(each) for each in table.source.latecomers]


@resolver
def bot_takeover_allowed(table: Parent[Table]) -> bool:
    """Whether the host lets a latecomer `takeOverBot`."""
    return table.source.bots_open


@node
class LatecomersMutations:
    @resolver
    async def join_next_game(
        self, info: Info, table_id: TableId, program: Program = False
    ) -> TablePayload:
        """Take a seat at the evening's newest table if it has one free, or else wait there.

        A rematch seats those who wait. Ask again once `nextTableId` is set, to get its table.
        """
        table_view = await info.services[Latecomers].join_next(info.caller, table_id, program)
        return changed(table_view)

    @resolver
    async def stop_waiting(self, info: Info, table_id: TableId) -> TablePayload:
        """Take back `joinNextGame`. Once the caller has a seat, it takes `leaveTable`."""
        return changed(await info.services[Latecomers].stop_waiting(info.caller, table_id))

    @resolver
    async def take_over_bot(
        self, info: Info, table_id: TableId, program: Program = False
    ) -> TablePayload:
        """Play on with the strongest bot's fleet, if the host allows it.

        That game counts in none of the caller's results.
        """
        table_view = await info.services[Latecomers].take_over(info.caller, table_id, program)
        return changed(table_view)

    @resolver
    async def allow_bot_takeover(
        self,
        info: Info,
        table_id: TableId,
        allowed: Annotated[bool, about("False to forbid it again.")] = True,
    ) -> TablePayload:
        """For the host, at any time. It holds for the rest of the evening."""
        table_view = await info.services[Latecomers].open_bots(info.caller, table_id, allowed)
        return changed(table_view)

    @resolver
    async def turn_away(
        self, info: Info, table_id: TableId, latecomer: Annotated[int, about("Their `number`.")]
    ) -> TablePayload:
        """For the host: for the rest of the evening, the latecomer gets in only by the lobby."""
        table_view = await info.services[Latecomers].turn_away(info.caller, table_id, latecomer)
        return changed(table_view)
