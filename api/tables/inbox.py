"""A player's decisions across all their tables, as they come up."""

import asyncio
import contextlib
from collections.abc import AsyncGenerator

from api.store import keys
from api.store.feed import Feed
from api.tables.guests import Caller
from api.tables.listing import Listing
from api.tables.sight import Sight

# All the tables are read again this often, whatever the feed says.
SWEEP_SECONDS = 60


class Inbox:
    def __init__(self, listing: Listing, feed: Feed) -> None:
        self._listing = listing
        self._feed = feed

    async def follow(self, caller: Caller, sent: dict[str, str]) -> AsyncGenerator[Sight, None]:
        """Each table that waits for the caller. `sent` keeps the last decision told of each."""
        # The tables that may have a new decision; None stands for all of them.
        unread: set[bytes | None] = {None}
        wake = asyncio.Event()

        def hear(table_id: bytes | None) -> None:
            unread.add(table_id)
            wake.set()

        with self._feed.listening(keys.player_channel(caller.signed_in().id), hear):
            while True:
                wake.clear()
                table_ids = set(unread)
                unread.clear()
                for sight in await self._read(caller, table_ids, sent):
                    if (key := sight.decision_key) and sent.get(sight.id) != key:
                        sent[sight.id] = key
                        yield sight
                with contextlib.suppress(TimeoutError):
                    async with asyncio.timeout(SWEEP_SECONDS):
                        await wake.wait()

    async def _read(
        self, caller: Caller, table_ids: set[bytes | None], sent: dict[str, str]
    ) -> list[Sight]:
        if table_ids and None not in table_ids:
            found = await self._listing.look_at_all(caller, [i.decode() for i in table_ids if i])
            return [sight for sight in found if sight]
        sights = await self._listing.mine(caller)
        for table_id in sent.keys() - {sight.id for sight in sights}:
            del sent[table_id]
        return sights
