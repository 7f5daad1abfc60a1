"""A player's decisions across all their tables, as they come up."""

import asyncio
import time
from collections.abc import AsyncGenerator

from api.players.guests import Caller
from api.storage import keys
from api.storage.pubsub import PubSub, wait_at_most
from api.tables.lists.service import Listing
from api.tables.views.table import TableView

# By table, the question that the subscriber was last told of.
Sent = dict[str, tuple[str, int]]


class Inbox:
    def __init__(self, listing: Listing, pubsub: PubSub) -> None:
        self._listing = listing
        self._pubsub = pubsub

    async def follow(self, caller: Caller, sent: Sent) -> AsyncGenerator[TableView, None]:
        """Each table that waits for the caller."""
        # The tables that may have a new decision; None stands for all of them.
        unread: set[bytes | None] = {None}
        wake, sweep_at = asyncio.Event(), 0.0

        def on_message(table_id: bytes | None) -> None:
            unread.add(table_id)
            wake.set()

        with self._pubsub.listening(keys.player_channel(caller.signed_in().id), on_message):
            while True:
                wake.clear()
                table_ids = set(unread)
                unread.clear()
                # All are read again now and then, whatever pub/sub says.
                if time.monotonic() >= sweep_at:
                    table_ids.add(None)
                    sweep_at = time.monotonic() + self._listing.attend_every
                for table_view in await self._read(caller, table_ids, sent):
                    if (key := table_view.question_key) and sent.get(table_view.id) != key:
                        sent[table_view.id] = key
                        yield table_view
                await wait_at_most(sweep_at - time.monotonic(), wake)

    async def _read(
        self, caller: Caller, table_ids: set[bytes | None], sent: Sent
    ) -> list[TableView]:
        if None not in table_ids:
            found = await self._listing.view_many(caller, [i.decode() for i in table_ids if i])
            return [table_view for table_view in found if table_view]
        table_views = await self._listing.attend(caller)
        for table_id in sent.keys() - {table_view.id for table_view in table_views}:
            del sent[table_id]
        return table_views
