"""Loading tables and committing changes. What it keeps in memory only ever saves a read."""

import asyncio
import contextlib
import inspect
import logging
import zlib
from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import replace
from weakref import WeakValueDictionary

from cachetools import LRUCache, TTLCache

from api import metrics
from api.i18n import DEFAULT_LANGUAGE, N_
from api.refusals import RefusalCode, Refused, damaged, ignoring, unavailable
from api.settings import Settings
from api.storage.clock import now_ms
from api.storage.connection import WAIT_SECONDS, RedisConnection, redis_timeout
from api.storage.formats import encode
from api.tables.model import awaited, clocks, naming, old_words, words
from api.tables.model.codes import table_id_from
from api.tables.model.commit import plan_commit
from api.tables.model.cursors import Entry, entries_after
from api.tables.model.decoding import read_table
from api.tables.model.events import LogEvent
from api.tables.model.options import Options
from api.tables.model.table import Origin, Status, Table
from api.tables.model.transaction import TableTransaction
from api.tables.model.upgrades import restore_exits
from api.tables.model.words import Words
from api.tables.storage.authors import AuthorStore
from api.tables.storage.heartbeat import Heartbeat
from api.tables.storage.log import LogReader, decode_entries
from api.tables.storage.outbox import Notice
from api.tables.storage.presence import Presence, players_in
from api.tables.storage.snapshot import TAIL, Snapshot, uncompressed
from api.tables.storage.store import TableStore, content_hash_of
from api.tables.storage.words import WordReader, writers_at

log = logging.getLogger(__name__)
# One that has to read from Redis is a coroutine function.
Edit = Callable[[TableTransaction], Awaitable[None] | None]

CACHE_BYTES = 100 * 2**20
COMMIT_TRIES = 30


def not_found() -> Refused:
    return Refused(RefusalCode.NOT_FOUND, N_("There is no such table. It may have expired."))


def known_id(typed: str) -> str:
    table_id = table_id_from(typed)
    if table_id is None:
        raise not_found()
    return table_id


class TableRepository:
    def __init__(self, connection: RedisConnection, settings: Settings) -> None:
        self.store = TableStore(connection)
        self.log = LogReader(connection)
        self.words = WordReader(connection)
        self.authors = AuthorStore(connection, settings.table_seconds)
        self.presence = Presence(connection, settings.away_seconds)
        self.heartbeat = Heartbeat(connection, settings.table_seconds)
        self.settings = settings
        # Called after each commit of this process. They must not block or raise.
        self.on_commit: list[Callable[[Snapshot], None]] = []
        self._unreadable: TTLCache[str, bool] = TTLCache(10_000, ttl=86_400)
        self._cache: LRUCache[str, Snapshot] = LRUCache(CACHE_BYTES, Snapshot.estimated_bytes)
        # Each lasts while a caller holds it or waits for it.
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def cached(self, table_id: str) -> Snapshot | None:
        return self._cache.get(table_id)

    async def load(self, typed_id: str) -> Snapshot:
        """The table as Redis has it now. One of format 1 or 2 is migrated first."""
        table_id = known_id(typed_id)
        with self._warning_if_unreadable(table_id):
            for _ in range(COMMIT_TRIES):
                snapshot = await self._load(table_id)
                if not snapshot.table.words_in_log:
                    return snapshot
                await self._migrate(snapshot)
        raise unavailable()

    async def _load(self, table_id: str) -> Snapshot:
        old = self.cached(table_id)
        content_hash, known = (old.content_hash, old.table.log_length) if old else ("", 0)
        reading = await self.store.read(table_id, content_hash, known, TAIL)
        if reading is None:
            self._cache.pop(table_id, None)
            raise not_found()
        new = await self._decode(reading.data, reading.newest_events, old)
        if new.table.log_length != reading.log_length or new.table.id != table_id:
            raise damaged()
        present, given_back = players_in(reading.present), 0
        if clocks.deadline(new.table):
            given_back = clocks.time_lost(new.table, await self.heartbeat.downtime(table_id))
        if (present, given_back) != (new.present, new.given_back):
            new = replace(new, present=present, given_back=given_back, memo={})
        if new is not self.cached(table_id) and not new.table.words_in_log:
            self._keep(new)
        return new

    def _keep(self, new: Snapshot) -> None:
        if old := self.cached(new.table.id):
            # Its views refer back to it, so that only the garbage collector could free it.
            old.memo.clear()
        self._cache[new.table.id] = new

    async def _decode(
        self, stored: bytes | None, entries: list[bytes], old: Snapshot | None
    ) -> Snapshot:
        if stored is None:
            assert old is not None
            return old
        table = read_table(uncompressed(stored))
        if old and old.table.erasures != table.erasures:
            old = None
        tail = _extended_tail(old, table, decode_entries(entries, table.log_length - len(entries)))
        known = await self.words.look_up(words.references_in(table, tail), old.words if old else {})
        return Snapshot(encode(table), content_hash_of(stored), table, frozenset(), tail, known)

    async def events(self, snapshot: Snapshot) -> list[LogEvent]:
        """The whole log, secrets and all."""
        return [entry.event for entry in await self.entries(snapshot, 0, snapshot.table.log_length)]

    async def entries(self, snapshot: Snapshot, start: int, stop: int) -> list[Entry]:
        stop = min(stop, snapshot.table.log_length)
        tail_start = snapshot.table.log_length - len(snapshot.tail)
        if start >= stop:
            return []
        if start >= tail_start:
            return snapshot.tail[start - tail_start : stop - tail_start]
        with self._warning_if_unreadable(snapshot.table.id):
            return await self.log.read(snapshot.table.id, start, stop)

    async def words_in(self, snapshot: Snapshot, entries: Sequence[Entry]) -> Words:
        """The texts that these events refer to."""
        return await self.words.look_up(words.references_in_log(entries), snapshot.words)

    async def create(
        self, table_id: str, options: Options, edit: Callable[[TableTransaction], None]
    ) -> Snapshot | None:
        """None if the id is taken."""
        table = Table(table_id, options, created_at=now_ms(), moved_at=now_ms())
        tx = await self._begin(table, None)
        edit(tx)
        return await self._commit(None, tx)

    async def change(
        self, typed_id: str, edit: Edit, reschedule: bool = False, receipt: str | None = None
    ) -> Snapshot:
        """Run `edit` on the current table and commit, again and again if others come first.

        A `receipt` is stored with the commit. If the table has it already, nothing changes.
        """
        table_id = known_id(typed_id)
        # Callers in one process queue, and do not race each other to Redis.
        # With nobody to wait for, each call's own time-out is enough.
        limit = redis_timeout(WAIT_SECONDS) if table_id in self._locks else contextlib.nullcontext()
        try:
            async with limit, self._locks.setdefault(table_id, asyncio.Lock()):
                with self._warning_if_unreadable(table_id):
                    return await self._change(table_id, edit, reschedule, receipt)
        except TimeoutError:
            raise unavailable() from None

    async def archive(self, table_id: str, reported_to: Origin | None = None) -> None:
        """Pack a finished game's events and receipts, and note the origin that has its result.

        Whatever is logged later follows the archive.
        """

        async def pack(tx: TableTransaction) -> None:
            table = tx.table
            if table.status is Status.FINISHED:
                if not table.archived:
                    tx.archive = await self.log.make_archive(table_id, table.log_length)
                table.archived, table.reported_to = True, reported_to or table.reported_to

        await self._change(table_id, pack)

    async def forget(self, table_id: str, player: str) -> None:
        """Delete a player's words, and take the player off the table."""

        async def erase(tx: TableTransaction) -> None:
            naming.forget(tx, player, await self.words.written_at(table_id), present)

        with ignoring(RefusalCode.NOT_FOUND, RefusalCode.UNREADABLE):
            present = (await self.load(table_id)).present
            await self._change(table_id, erase)
            return
        # A damaged table is left for the host, but not with these words beside it.
        with ignoring(RefusalCode.UNREADABLE):
            await self.words.drop(table_id, player)

    async def _migrate(self, old: Snapshot) -> None:
        """Move the words out. The log is replaced as an archive would replace it."""
        table = old.copy_table()
        entries = await self.log.read(table.id, 0, table.log_length)
        events = [entry.event for entry in entries]
        if table.game:
            restore_exits(table.game, events)
        players = old_words.players_of(table)
        tx = await self._begin(table, None)
        moved = old_words.move_out(tx, events, await self.words.names_of(players))
        entries = [Entry(each.cursor, event) for each, event in zip(entries, moved, strict=True)]
        tx.archive = await self.log.make_archive_of(table.id, entries)
        for player in players:
            await self.authors.add(player, table.id, table.created_at)
        await self._commit(old, tx)

    @contextlib.contextmanager
    def _warning_if_unreadable(self, table_id: str) -> Iterator[None]:
        """Players are told that such a table is left for the host, so the host must hear of it."""
        try:
            yield
        except Refused as refused:
            if refused.code is RefusalCode.UNREADABLE and table_id not in self._unreadable:
                self._unreadable[table_id] = True
                reason = refused.text(DEFAULT_LANGUAGE)
                log.warning("a table cannot be read: %s", reason, extra={"table": table_id})
            raise

    async def _begin(self, table: Table, old: Snapshot | None) -> TableTransaction:
        downtime = await self.heartbeat.downtime(table.id)
        tx = TableTransaction(table, now_ms(), *((old.tail, old.words) if old else ()))
        clocks.give_back(tx, downtime)
        return tx

    async def _change(
        self, table_id: str, edit: Edit, reschedule: bool = False, receipt: str | None = None
    ) -> Snapshot:
        # The cached table is usually current, and the commit finds out if it is not.
        guess = self.cached(table_id)
        for _ in range(COMMIT_TRIES):
            old, guessed, guess = guess or await self.load(table_id), guess is not None, None
            # A commit that stores it after this makes `old` stale, so ours would fail.
            if receipt and await self.log.receipt(table_id, receipt) is not None:
                return await self.load(table_id)
            tx = await self._begin(old.copy_table(), old)
            tx.receipt = (receipt, "") if receipt else None
            if tx.game and old.game:
                tx.game.reuse_decisions(old.game)
            try:
                if inspect.isawaitable(reading := edit(tx)):
                    await reading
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
        plan = plan_commit(tx, old.game if old else None, self.settings)
        table = tx.table
        table.previous_hash = old.content_hash if old else ""
        data = encode(table)
        stored = zlib.compress(data, 9) if table.archived else data
        marked = ((table.mark, event) for event in tx.events)
        tail = [*tx.tail, *entries_after(table.log_length - len(tx.events), marked)][-TAIL:]
        # After an erasure all are read again, since words at other tables may have gone too.
        kept = old.words if old and old.table.erasures == table.erasures else {}
        new_entries = tail[-len(tx.events) :] if tx.events else []
        needed = words.references_in(table, new_entries) | tx.written.keys()
        # Most commits need no new word, and those of the older entries are known.
        if not (kept and needed <= kept.keys()):
            needed |= words.references_in_log(tail)
        known = await self.words.look_up(needed, kept, dict.fromkeys(tx.erased) | tx.written)
        newcomers = writers_at(table, known) - (writers_at(old.table, old.words) if old else set())
        for player in newcomers:
            await self.authors.add(player, table.id, table.created_at)
        notices_at = tx.now + awaited.grace_ms(self.settings)
        content_hash = await self.store.commit(tx, plan, stored, self._notices(old, tx), notices_at)
        if content_hash is None:
            return None
        latest = self.cached(table.id) or old
        present = latest.present if latest else frozenset()
        new = Snapshot(data, content_hash, table, present, tail, known)
        if tx.game and tx.game.state is table.game:
            new.game = tx.game  # It may have listed the next decision's moves already.
        self._keep(new)
        _report(old, tx)
        for listener in self.on_commit:
            listener(new)
        # The commit stands, whatever becomes of this check.
        with ignoring(RefusalCode.UNAVAILABLE):
            for player in newcomers - {words.UNKNOWN_PLAYER}:
                if await self.authors.is_gone(player):
                    await self.forget(table.id, player)
        return new

    def _notices(self, old: Snapshot | None, tx: TableTransaction) -> list[Notice]:
        if self.settings.push_contact is None:
            return []
        found = awaited.occasions(old.table if old else None, old.game if old else None, tx)
        return [Notice(occasion, tx.table.id, player) for occasion, player in found]


def _extended_tail(old: Snapshot | None, table: Table, newest: list[Entry]) -> list[Entry]:
    """After a restore or a failover, the events that we hold may be ones that Redis has lost."""
    if old is None:
        return newest
    overlap = old.table.log_length - (table.log_length - len(newest))
    if not 0 <= overlap <= min(len(newest), len(old.tail)):
        return newest
    same_history = table.previous_hash == old.content_hash or (
        overlap and newest[overlap - 1].cursor.mark == old.table.mark != 0
    )
    return (old.tail + newest[overlap:])[-TAIL:] if same_history else newest


def _report(old: Snapshot | None, tx: TableTransaction) -> None:
    for mover in tx.movers:
        metrics.MOVES.labels(mover).inc()
    if tx.table.status is not (old.table.status if old else Status.OPEN):
        stage = "started" if tx.table.status is Status.PLAYING else "finished"
        metrics.GAMES.labels(stage).inc()
        log.info("game %s", stage, extra={"table": tx.table.id})
