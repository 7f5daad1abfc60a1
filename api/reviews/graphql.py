"""Asking for the review of a finished game."""

from strawberry import Parent

from api.reviews.graphql_types import Review
from api.reviews.service import Reviews
from api.tables.graphql.ids import TableId
from api.tables.graphql.payloads import TablePayload, changed
from api.tables.graphql.table import Table
from api.tables.model.table import Status
from api.web.graphql.context import Info
from api.web.graphql.declare import LIST_COST, node, resolver


@node
class ReviewsMutations:
    @resolver
    async def request_review(self, info: Info, table_id: TableId) -> TablePayload:
        """Have `Table.review` worked out, once the game is over. Asking again changes nothing."""
        info.caller.signed_in()
        table_view = await info.services.view(info.caller, table_id)
        await info.services[Reviews].request_for_table(info.caller, table_view)
        return changed(table_view)


@resolver
async def review(table: Parent[Table], info: Info) -> Review | None:
    """Null until the game is over."""
    if table.source.status is not Status.FINISHED:
        return None
    info.spend(LIST_COST // 10)
    found = await info.services[Reviews].of_table(table.source)
    return Review(table.source, found)
