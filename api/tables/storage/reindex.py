"""Rebuilding the indexes that Redis has lost, from the tables themselves. No table is changed."""

import logging
from collections.abc import Awaitable, Callable, Collection

from api.refusals import RefusalCode, Refused
from api.tables.model.commit import plan_commit
from api.tables.model.decoding import read_table
from api.tables.model.table import Table
from api.tables.model.transaction import TableTransaction
from api.tables.storage.repository import TableRepository
from api.tables.storage.snapshot import uncompressed
from api.tables.storage.store import content_hash_of

log = logging.getLogger(__name__)
# Puts a table back on the list of the player with this id.
Relist = Callable[[str, Table], Awaitable[None]]


async def rebuild_indexes(
    repository: TableRepository, shards: Collection[int], relist: Relist
) -> None:
    """`shards` are all on one node."""
    store, count = repository.store, 0
    async for table_id in store.indexes.rebuilding(shards):
        try:
            # Not through the cache, from which this would push the tables that are in use.
            if reading := await store.read(table_id, "", 0, 0):
                assert reading.data is not None
                table = read_table(uncompressed(reading.data))
                tx = TableTransaction(table, table.moved_at)
                plan = plan_commit(tx, tx.game, repository.settings)
                content_hash = content_hash_of(reading.data)
                await store.indexes.restore(table_id, content_hash, plan.due_at, plan.listed_at)
                for player in filter(None, (seat.player for seat in table.seats)):
                    await relist(player, table)
                count += 1
        except Exception as error:
            if isinstance(error, Refused) and error.code is RefusalCode.UNAVAILABLE:
                raise
            log.warning("a table cannot be read, so it is not indexed", extra={"table": table_id})
    if count:
        log.info("rebuilt the indexes of %s shards from %s tables", len(shards), count)
