"""The key that checks records, and a table's replay."""

from strawberry import Parent

from api.records.graphql_types import Replay
from api.records.service import Records
from api.tables.graphql.table import Table
from api.tables.model.table import Status
from api.web.graphql.context import Info
from api.web.graphql.declare import node, resolver


@node
class RecordsQueries:
    @resolver
    async def record_key(self, info: Info) -> str:
        """The Ed25519 key that checks this server's records, for `magblast verify --key`."""
        return await info.services[Records].public_key()


@resolver
async def replay(table: Parent[Table], info: Info) -> Replay | None:
    """Null until the game is over."""
    if table.source.status is Status.FINISHED:
        info.spend(table.source.cursor // 3)
    log = await table.source.full_entries()
    return Replay(table.source, log) if log else None
