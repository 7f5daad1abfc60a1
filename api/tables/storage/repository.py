"""Loading tables and committing changes. What it keeps in memory only ever saves a read."""

import asyncio
import logging
from collections.abc import Callable
from weakref import WeakValueDictionary

from cachetools import LRUCache

from api import metrics
from api.i18n import N_
from api.refusals import RefusalCode, Refused, damaged, unavailable
from api.settings import Settings
from api.store.connection import CALL_SECONDS
from api.store.formats import StrictDecoder, encode
from api.store.tables import Commit, TableStore, content_hash_of, now_ms
from api.tables.model.codes import table_id_from
from api.tables.model.commit import plan_commit
from api.tables.model.events import LogEvent
from api.tables.model.table import Status, Table, decode_table, read_table
from api.tables.model.transaction import TableTransaction
from api.tables.model.upgrades import lacks_exits, restore_exits
from api.tables.storage.snapshot import TAIL, Snapshot

log = logging.getLogger(__name__)
Edit = Callable[[TableTransaction], None]

CACHED_TABLES = 4_000
COMMIT_TRIES = 30
_decode_event = StrictDecoder[LogEvent](LogEvent)


def not_found() -> Refused:
    return Refused(RefusalCode.NOT_FOUND, N_("There is no such table. It may have expired."))


def known_id(typed: str) -> str:
    table_id = table_id_from(typed)
    if table_id is None:
        raise not_found()
    return table_id


class TableRepository:
    def __init__(self, store: TableStore, settings: Settings) -> None:
        self.store = store
        self._settings = settings
        self._cache: LRUCache[str, Snapshot] = LRUCache(CACHED_TABLES)
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def cached(self, table_id: str) -> Snapshot | None:
        return self._cache.get(table_id)

    async def load(self, typed_id: str) -> Snapshot:
        """The table as Redis has it now."""
        table_id = known_id(typed_id)
        old = self.cached(table_id)
        content_hash, known = (old.content_hash, old.table.log_length) if old else ("", 0)
        reading = await self.store.read(table_id, content_hash, known, TAIL)
        if reading is None:
            self._cache.pop(table_id, None)
            raise not_found()
        present = frozenset(member.decode().partition(" ")[0] for member in reading.present)
        if reading.data is None:
            assert old is not None
            new = old
            if present != old.present:
                new = Snapshot(old.data, old.content_hash, old.table, present, old.tail)
        else:
            table, tail = read_table(reading.data), _decode_events(reading.newest_events)
            # After a failover, the events that we hold may be ones that Redis has lost.
            if old and table.previous_hash == old.content_hash:
                tail = (old.tail + tail)[-TAIL:]
            new = Snapshot(reading.data, content_hash_of(reading.data), table, present, tail)
            if table.game and lacks_exits(table.game):
                restore_exits(table.game, await self.events(new, 0, table.log_length))
                # Transactions start from `data`. The hash stays that of the stored bytes.
                new.data = encode(table)
        if new.table.log_length != reading.log_length or new.table.id != table_id:
            raise damaged()
        self._cache[table_id] = new
        return new

    async def events(self, snapshot: Snapshot, start: int, stop: int) -> list[LogEvent]:
        """A part of the log, secrets and all."""
        stop = min(stop, snapshot.table.log_length)
        tail_start = snapshot.table.log_length - len(snapshot.tail)
        if start >= stop:
            return []
        if start >= tail_start:
            return snapshot.tail[start - tail_start : stop - tail_start]
        return _decode_events(await self.store.events(snapshot.table.id, start, stop))

    async def create(self, table: Table, edit: Edit) -> Snapshot | None:
        """None if the id is taken."""
        tx = TableTransaction(table, now_ms())
        edit(tx)
        return await self._commit(None, tx)

    async def change(self, typed_id: str, edit: Edit, reschedule: bool = False) -> Snapshot:
        """Run `edit` on the current table and commit, again and again if others come first."""
        table_id = known_id(typed_id)
        # Callers in one process queue, and do not race each other to Redis.
        lock = self._locks.setdefault(table_id, asyncio.Lock())
        try:
            async with asyncio.timeout(CALL_SECONDS + 0.5), lock:
                return await self._change(table_id, edit, reschedule)
        except TimeoutError:
            raise unavailable() from None

    async def _change(self, table_id: str, edit: Edit, reschedule: bool) -> Snapshot:
        # The cached table is usually current, and the commit finds out if it is not.
        guess = self.cached(table_id)
        for _ in range(COMMIT_TRIES):
            old, guessed, guess = guess or await self.load(table_id), guess is not None, None
            tx = TableTransaction(decode_table(old.data), now_ms(), old.tail)
            try:
                edit(tx)
            except Refused:
                if guessed:
                    continue
                raise
            if not (reschedule or tx.events or tx.table != old.table):
                if guessed:
                    continue
                return old
            if new := await self._commit(old, tx):
                return new
            metrics.CONFLICTS.inc()
        raise unavailable()

    async def _commit(self, old: Snapshot | None, tx: TableTransaction) -> Snapshot | None:
        plan = plan_commit(tx, old.game if old else None, self._settings)
        table = plan.table
        table.previous_hash = old.content_hash if old else ""
        data = encode(table)
        change = Commit(
            table_id=table.id,
            old_hash=table.previous_hash,
            old_log_length=table.log_length - len(plan.events),
            data=data,
            content_hash=content_hash_of(data),
            events=[encode(event) for event in plan.events],
            expires_at=plan.expires_at,
            due_at=plan.due_at,
            listed_at=plan.listed_at,
            receipt=plan.receipt,
            players_to_wake=plan.players_to_wake,
        )
        if not await self.store.commit(change):
            return None
        latest = self.cached(table.id) or old
        present = latest.present if latest else frozenset()
        new = Snapshot(data, change.content_hash, table, present, [*tx.tail, *tx.events][-TAIL:])
        self._cache[table.id] = new
        _report(old, tx)
        return new


def _decode_events(stored: list[bytes]) -> list[LogEvent]:
    return [_decode_event(event) for event in stored]


def _report(old: Snapshot | None, tx: TableTransaction) -> None:
    for mover in tx.movers:
        metrics.MOVES.labels(mover).inc()
    if tx.table.status is not (old.table.status if old else Status.OPEN):
        stage = "started" if tx.table.status is Status.PLAYING else "finished"
        metrics.GAMES.labels(stage).inc()
        log.info("game %s", stage, extra={"table": tx.table.id})
