"""Runs bot moves and time-outs. Any number of workers may run, and any of them may die."""

import asyncio
import contextlib
import logging

from cachetools import TTLCache

from api import metrics
from api.refusals import RefusalCode, Refused
from api.store import keys
from api.store.pubsub import PubSub
from api.store.tables import now_ms
from api.tables.storage.repository import TableRepository
from api.worker import autoplay
from api.worker.bot_pool import BotPool

log = logging.getLogger(__name__)

# Shorter than the store's DUE_SOON_MS, so that every deadline is announced or swept in time.
SWEEP_SECONDS = 2
SWEPT_PER_SHARD = 200
# Longer than a bot can think. After it, another worker takes the table.
LEASE_MS = 4_000
MAX_CONCURRENT_TABLES = 200


class Worker:
    def __init__(self, repository: TableRepository, pubsub: PubSub) -> None:
        self._repository = repository
        self._pubsub = pubsub
        self._bot_pool = BotPool()
        self._timers: dict[str, asyncio.TimerHandle] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._slots = asyncio.Semaphore(MAX_CONCURRENT_TABLES)
        self._reported: TTLCache[str, bool] = TTLCache(1_000, ttl=3_600)

    async def run(self) -> None:
        try:
            with self._pubsub.listening(keys.DUE_CHANNEL, self._on_message):
                while True:
                    with contextlib.suppress(Refused):
                        await self._sweep()
                    await asyncio.sleep(SWEEP_SECONDS)
        finally:
            for timer in self._timers.values():
                timer.cancel()
            for task in self._tasks:
                task.cancel()
            self._bot_pool.close()

    async def _sweep(self) -> None:
        if not self._slots.locked():
            horizon = now_ms() + 1_500 * SWEEP_SECONDS
            for table_id, due_at in await self._repository.store.due_before(
                horizon, SWEPT_PER_SHARD
            ):
                # What was announced while we read is newer than what we read.
                self._schedule(table_id, due_at, only_if_sooner=True)

    def _on_message(self, message: bytes | None) -> None:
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
            async with self._slots:
                late = await self._repository.store.lease(table_id, LEASE_MS)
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
        snapshot = await self._repository.load(table_id)
        question = autoplay.next_question(snapshot.table, snapshot.game, snapshot.tail)
        thought = None
        if question and question.is_hard:
            thought = await self._bot_pool.think(question, table_id)
        await self._repository.change(
            table_id, lambda tx: autoplay.run_due(tx, thought), reschedule=True
        )
