"""A player's decisions across all their tables, as they come up."""

import asyncio
import contextlib
from collections.abc import AsyncIterator

from api.refusals import RefusalCode, Refused
from api.store import keys
from api.store.feed import Feed
from api.tables.desk import Desk
from api.tables.guests import Caller
from api.tables.listing import Listing
from api.tables.sight import Sight
from api.tables.watch import RETRY_SECONDS

# All the tables are read again this often, whatever the feed says.
SWEEP_SECONDS = 60


class Inbox:
    def __init__(self, desk: Desk, listing: Listing, feed: Feed) -> None:
        self._desk = desk
        self._listing = listing
        self._feed = feed

    async def follow(self, caller: Caller) -> AsyncIterator[Sight | Refused]:
        """Each table that waits for the caller, once for each decision. It rides out an outage."""
        # The tables that may have a new decision; None stands for all of them.
        unread: set[bytes | None] = {None}
        wake = asyncio.Event()
        sent: dict[str, str] = {}
        opening = True

        def hear(table_id: bytes | None) -> None:
            unread.add(table_id)
            wake.set()

        with self._feed.listening(keys.player_channel(caller.signed_in().id), hear):
            while True:
                wake.clear()
                table_ids = set(unread)
                unread.clear()
                try:
                    sights = await self._read(caller, table_ids)
                except Refused as refused:
                    if opening and refused.code is RefusalCode.UNAVAILABLE:
                        yield refused
                    await asyncio.sleep(RETRY_SECONDS)
                    hear(None)
                    sights = []
                opening = False
                if sights and None in table_ids:
                    sent = {sight.id: sent[sight.id] for sight in sights if sight.id in sent}
                for sight in sights:
                    if (key := sight.decision_key) and sent.get(sight.id) != key:
                        sent[sight.id] = key
                        yield sight
                with contextlib.suppress(TimeoutError):
                    async with asyncio.timeout(SWEEP_SECONDS):
                        await wake.wait()

    async def _read(self, caller: Caller, table_ids: set[bytes | None]) -> list[Sight]:
        if None in table_ids or not table_ids:
            return await self._listing.mine(caller)
        return [await self._desk.look(caller, id_.decode()) for id_ in table_ids if id_]
