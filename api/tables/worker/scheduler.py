"""Runs bot moves and time-outs. Any number of workers may run, and any of them may die.

Clocks never queue behind bots, nor the bots that a person waits for behind those that play alone.
"""

import asyncio
import contextlib
import logging
import time
from collections.abc import Awaitable, Callable, Coroutine, Mapping, Sequence
from typing import Any

from cachetools import TTLCache

from api import metrics
from api.refusals import RefusalCode, Refused
from api.storage import keys
from api.storage.clock import now_ms
from api.storage.pubsub import PubSub
from api.tables.model import clocks, pace
from api.tables.storage.reindex import Relist, rebuild_indexes
from api.tables.storage.repository import TableRepository
from api.tables.storage.snapshot import Snapshot
from api.tables.worker import autoplay
from api.tables.worker.bot_pool import THINK_SECONDS, BotPool

log = logging.getLogger(__name__)
Job = Callable[[str], Awaitable[None]]
# Is told of each finished table, at least once. If it gets an origin later, it is told
# again, and the table is then `archived`.
Report = Callable[[Snapshot], Awaitable[None]]
# Gets the id of the origin that is told, and the table.
OriginReport = Callable[[str, Snapshot], Awaitable[None]]

# Shorter than the store's DUE_SOON_MS, so that every deadline is announced or swept in time.
SWEEP_SECONDS = 2
SWEPT_PER_SHARD = 200
# Longer than a bot can think. After it, another worker takes the table.
LEASE_MS = 4_000
RETRY_MS = 100
MAX_CONCURRENT_TABLES = 200
MAX_CONCURRENT_BACKGROUND = 2
# While others queue, a table of bots alone gives way after this many moves.
BACKGROUND_MOVES_PER_COMMIT = 5


class _Queue:
    """Tables that wait for their turn at one kind of work."""

    def __init__(self, places: int, background: bool) -> None:
        self.places = asyncio.Semaphore(places)
        self.background = background
        self.waiting: set[str] = set()


class Worker:
    def __init__(
        self,
        repository: TableRepository,
        pubsub: PubSub,
        reports: Sequence[Report],
        origins: Mapping[str, OriginReport],
        relist: Relist,
    ) -> None:
        self._relist = relist
        self._reports = reports
        self._origins = origins
        self._repository = repository
        self._indexes = repository.store.indexes
        self._pubsub = pubsub
        self._bot_pool = BotPool()
        self._timers: dict[str, asyncio.TimerHandle] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._due = _Queue(MAX_CONCURRENT_TABLES, background=False)
        # Bots, by who waits for them: a player, someone who is out and watches, or nobody.
        self._awaited = _Queue(MAX_CONCURRENT_TABLES, background=False)
        self._watched = _Queue(MAX_CONCURRENT_BACKGROUND, background=True)
        self._deserted = _Queue(MAX_CONCURRENT_BACKGROUND, background=True)
        self._finished = _Queue(MAX_CONCURRENT_BACKGROUND, background=True)
        self._rebuilding: set[int] = set()
        self._reported: TTLCache[str, bool] = TTLCache(1_000, ttl=3_600)

    async def run(self) -> None:
        try:
            with self._pubsub.listening(keys.DUE_CHANNEL, self._on_message):
                while True:
                    for shards in self._indexes.shards_by_node():
                        self._start(self._sweep(shards))
                    await asyncio.sleep(SWEEP_SECONDS)
        finally:
            for timer in self._timers.values():
                timer.cancel()
            for task in self._tasks:
                task.cancel()
            self._bot_pool.close()

    async def _sweep(self, shards: list[int]) -> None:
        with contextlib.suppress(Refused):
            horizon = now_ms() + 1_500 * SWEEP_SECONDS
            sweep = await self._indexes.sweep(shards, horizon, SWEPT_PER_SHARD)
            queues = self._awaited, self._watched, self._deserted, self._finished
            for table_id, due_at in sweep.due:
                if not any(table_id in queue.waiting for queue in queues):
                    # What was announced while we read is newer than what we read.
                    self._schedule(table_id, due_at, only_if_sooner=True)
            if lost := set(sweep.incomplete_shards) - self._rebuilding:
                self._rebuilding |= lost
                try:
                    await rebuild_indexes(self._repository, lost, self._relist)
                finally:
                    self._rebuilding -= lost

    def _on_message(self, message: bytes | None) -> None:
        if message:
            table_id, due_at = message.decode().split()
            self._schedule(table_id, int(due_at), only_if_sooner=False)

    def _schedule(self, table_id: str, due_at: int, only_if_sooner: bool = True) -> None:
        loop = asyncio.get_running_loop()
        # Timers may fire a millisecond early, when the lease would still be refused.
        delay = (due_at - now_ms()) / 1000 + 0.002 if due_at > now_ms() else 0
        if timer := self._timers.get(table_id):
            if only_if_sooner and timer.when() <= loop.time() + delay:
                return
            timer.cancel()
        self._timers[table_id] = loop.call_later(max(delay, 0.001), self._on_timer, table_id)

    def _on_timer(self, table_id: str) -> None:
        del self._timers[table_id]
        self._enqueue(self._due, table_id, self._dispatch)

    def _start(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def _enqueue(self, queue: _Queue, table_id: str, job: Job) -> None:
        if table_id not in queue.waiting:
            queue.waiting.add(table_id)
            self._start(self._run_queued(queue, table_id, job))

    async def _run_queued(self, queue: _Queue, table_id: str, job: Job) -> None:
        async with queue.places:
            queue.waiting.discard(table_id)
            began = time.thread_time()
            try:
                await job(table_id)
            except Exception as error:
                # The table stays due, and is tried again.
                passing = isinstance(error, Refused) and error.code is not RefusalCode.UNREADABLE
                if not passing and table_id not in self._reported:
                    self._reported[table_id] = True
                    log.exception("a table cannot be advanced", extra={"table": table_id})
            if queue.background and queue.waiting:
                # A backlog leaves about half of the event loop's time to requests.
                await asyncio.sleep(min(0.5, time.thread_time() - began))

    async def _dispatch(self, table_id: str) -> None:
        """Find out why a table is due. Enforce its clock at once, and queue anything slower."""
        try:
            snapshot = await self._repository.load(table_id)
        except Refused as refused:
            if refused.code is not RefusalCode.UNAVAILABLE:
                # This clears away an expired table, and puts off the next try of a damaged one.
                await self._lease(table_id)
            raise
        table, now = snapshot.table, now_ms()
        if table.needs_finishing:
            self._enqueue(self._finished, table_id, self._finish)
            return
        stored_end = clocks.next_timeout(table, snapshot.game)
        ends = stored_end and stored_end + snapshot.given_back
        if (table.clock.bots_move_at or now + 1) <= now and not (ends and ends <= now):
            queue = self._queue_for_bots(snapshot)
            if ends and queue.places.locked():
                self._schedule(table_id, ends)
            self._enqueue(queue, table_id, lambda table_id: self._move_bots(table_id, queue))
            return
        if stored_end and ends and stored_end <= now:
            downtime = await self._repository.heartbeat.downtime(table_id, fresh=True)
            if downtime.ongoing:
                if table.clock.bots_move_at:
                    self._schedule(table_id, max(table.clock.bots_move_at, now + RETRY_MS))
                return
            if ends <= now and not downtime.was_serving_at(ends):
                self._schedule(table_id, now + RETRY_MS)
                return
        if await self._lease(table_id, timed=True):
            await self._repository.change(table_id, clocks.enforce, reschedule=True)

    def _queue_for_bots(self, snapshot: Snapshot) -> _Queue:
        if autoplay.has_active_player(snapshot.table):
            return self._awaited
        return self._watched if snapshot.present else self._deserted

    async def _move_bots(self, table_id: str, queue: _Queue) -> None:
        if not await self._lease(table_id, timed=not queue.background):
            return
        snapshot = self._repository.cached(table_id) or await self._repository.load(table_id)
        recent = [entry.event for entry in snapshot.tail]
        question = autoplay.next_question(snapshot.table, snapshot.game, recent)
        backlog = len(queue.waiting) if queue.background else 0
        thought = None
        if question and question.is_hard:
            seconds = pace.seconds_for_a_step(snapshot.table, now_ms(), THINK_SECONDS)
            thought = await self._bot_pool.think(question, table_id, backlog, seconds)
        max_moves = BACKGROUND_MOVES_PER_COMMIT if backlog else autoplay.MAX_MOVES_PER_COMMIT
        await self._repository.change(
            table_id, lambda tx: autoplay.run_due(tx, thought, max_moves), reschedule=True
        )

    async def _finish(self, table_id: str) -> None:
        """A finished table stays due until this has run to its end, so it may run twice."""
        if await self._lease(table_id):
            snapshot = await self._repository.load(table_id)
            for report in self._reports:
                await report(snapshot)
            origin = snapshot.table.origin
            if origin and origin != snapshot.table.reported_to and origin.kind in self._origins:
                await self._origins[origin.kind](origin.id, snapshot)
            await self._repository.archive(table_id, reported_to=origin)

    async def _lease(self, table_id: str, timed: bool = False) -> bool:
        late = await self._indexes.lease(table_id, LEASE_MS)
        if late is None:
            return False
        if -RETRY_MS < late < 0:
            self._schedule(table_id, now_ms() - late)
        if timed and late >= 0:
            metrics.LATENESS.observe(late / 1000)
        return late >= 0
