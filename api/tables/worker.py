"""Runs bot moves and time-outs. Any number of workers may run, and any of them may die."""

import asyncio
import contextlib
import logging

from cachetools import TTLCache

from api import metrics
from api.refusals import RefusalCode, Refused
from api.store import keys
from api.store.feed import Feed
from api.store.tables import now_ms
from api.tables import autoplay
from api.tables.shelf import Shelf
from api.tables.thinking import Thinkers

log = logging.getLogger(__name__)

# Shorter than the store's DUE_SOON_MS, so that every deadline is announced or swept in time.
SWEEP_SECONDS = 2
SWEPT_A_SHARD = 200
# Longer than a bot can think. After it, another worker takes the table.
LEASE_MS = 4_000
TABLES_AT_ONCE = 200


class Worker:
    def __init__(self, shelf: Shelf, feed: Feed) -> None:
        self._shelf = shelf
        self._feed = feed
        self._thinkers = Thinkers()
        self._timers: dict[str, asyncio.TimerHandle] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._places = asyncio.Semaphore(TABLES_AT_ONCE)
        self._reported: TTLCache[str, bool] = TTLCache(1_000, ttl=3_600)

    async def run(self) -> None:
        try:
            with self._feed.listening(keys.DUE_CHANNEL, self._hear):
                while True:
                    with contextlib.suppress(Refused):
                        await self._sweep()
                    await asyncio.sleep(SWEEP_SECONDS)
        finally:
            for timer in self._timers.values():
                timer.cancel()
            for task in self._tasks:
                task.cancel()
            self._thinkers.close()

    async def _sweep(self) -> None:
        if not self._places.locked():
            horizon = now_ms() + 1_500 * SWEEP_SECONDS
            for table_id, due_at in await self._shelf.store.due_before(horizon, SWEPT_A_SHARD):
                # What was announced while we read is newer than what we read.
                self._schedule(table_id, due_at, only_if_sooner=True)

    def _hear(self, message: bytes | None) -> None:
        if message:
            table_id, due_at = message.decode().split()
            self._schedule(table_id, int(due_at), only_if_sooner=False)

    def _schedule(self, table_id: str, due_at: int, only_if_sooner: bool) -> None:
        loop = asyncio.get_running_loop()
        # Timers may fire a millisecond early, when the lease would still be refused.
        delay = (due_at - now_ms()) / 1000 + 0.002 if due_at > now_ms() else 0
        if timer := self._timers.get(table_id):
            if only_if_sooner and timer.when() <= loop.time() + delay:
                return
            timer.cancel()
        self._timers[table_id] = loop.call_later(max(delay, 0.001), self._begin, table_id)

    def _begin(self, table_id: str) -> None:
        del self._timers[table_id]
        task = asyncio.create_task(self._serve(table_id))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _serve(self, table_id: str) -> None:
        try:
            async with self._places:
                late = await self._shelf.store.lease(table_id, LEASE_MS)
                if late is not None:
                    metrics.LATENESS.observe(late / 1000)
                    await self._advance(table_id)
        except Exception as error:
            # The lease runs out, and the table is tried again.
            passing = isinstance(error, Refused) and error.code is not RefusalCode.UNREADABLE
            if not passing and table_id not in self._reported:
                self._reported[table_id] = True
                log.exception("a table cannot be advanced", extra={"table": table_id})

    async def _advance(self, table_id: str) -> None:
        snapshot = await self._shelf.load(table_id)
        question = autoplay.next_question(snapshot.table, snapshot.game, snapshot.tail)
        thought = None
        if question and question.is_hard:
            thought = await self._thinkers.think(question, table_id)
        await self._shelf.change(
            table_id, lambda draft: autoplay.run_due(draft, thought), reschedule=True
        )
