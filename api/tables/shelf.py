"""Loading tables and committing changes. What it keeps in memory only ever saves a read."""

import asyncio
import logging
from collections.abc import Callable
from weakref import WeakValueDictionary

import msgspec
from cachetools import LRUCache

from api import metrics
from api.i18n import N_
from api.refusals import RefusalCode, Refused, damaged, unavailable
from api.settings import Settings
from api.store.link import CALL_SECONDS
from api.store.tables import Commit, TableStore, now_ms, stamp_of
from api.tables import clocks
from api.tables.draft import Draft
from api.tables.events import LogEvent
from api.tables.formats import encode
from api.tables.record import Status, Table, decode_table, read_table
from api.tables.snapshot import TAIL, Snapshot
from api.tables.text import table_id_from
from engine.game import Game
from engine.moves import PASS

log = logging.getLogger(__name__)
Edit = Callable[[Draft], None]

CACHED_TABLES = 4_000
COMMIT_TRIES = 30
_decode_event = msgspec.json.Decoder(LogEvent).decode


def not_found() -> Refused:
    return Refused(RefusalCode.NOT_FOUND, N_("There is no such table. It may have expired."))


def known_id(typed: str) -> str:
    table_id = table_id_from(typed)
    if table_id is None:
        raise not_found()
    return table_id


class Shelf:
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
        stamp, known = (old.stamp, old.table.log_length) if old else ("", 0)
        reading = await self.store.read(table_id, stamp, known, TAIL)
        if reading is None:
            self._cache.pop(table_id, None)
            raise not_found()
        present = frozenset(member.decode().partition(" ")[0] for member in reading.present)
        if reading.data is None:
            assert old is not None
            new = old
            if present != old.present:
                new = Snapshot(old.data, old.stamp, old.table, present, old.tail)
        else:
            table, tail = read_table(reading.data), _decode_events(reading.newest_events)
            # After a failover, the events that we hold may be ones that Redis has lost.
            if old and table.follows == old.stamp:
                tail = (old.tail + tail)[-TAIL:]
            new = Snapshot(reading.data, stamp_of(reading.data), table, present, tail)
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
        draft = Draft(table, now_ms())
        edit(draft)
        return await self._commit(None, draft)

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
            draft = Draft(decode_table(old.data), now_ms(), old.tail)
            try:
                edit(draft)
            except Refused:
                if guessed:
                    continue
                raise
            if not (reschedule or draft.events or draft.table != old.table):
                if guessed:
                    continue
                return old
            if new := await self._commit(old, draft):
                return new
            metrics.CONFLICTS.inc()
        raise unavailable()

    async def _commit(self, old: Snapshot | None, draft: Draft) -> Snapshot | None:
        table = draft.table
        _pass_for_the_unconcerned(draft)
        known = table.log_length
        table.log_length += len(draft.events)
        table.revision += 1
        table.follows = old.stamp if old else ""
        clocks.wind(draft)
        if table.status is Status.OPEN:
            table.moved_at, lasts = draft.now, self._settings.open_table_seconds
        else:
            lasts = self._settings.table_seconds
        expires_at = table.moved_at + int(lasts * 1000)
        listed = table.options.public and table.host and table.status is not Status.FINISHED
        data = encode(table)
        change = Commit(
            table_id=table.id,
            old_stamp=table.follows,
            old_log_length=known,
            data=data,
            stamp=stamp_of(data),
            events=[encode(event) for event in draft.events],
            expires_at=expires_at,
            due_at=min(clocks.next_due(table, draft.game) or expires_at + 1, expires_at + 1),
            listed_at=table.created_at if listed else None,
            receipt=draft.receipt,
            players_to_wake=_newly_asked(table, old.game if old else None, draft.game),
        )
        if not await self.store.commit(change):
            return None
        latest = self.cached(table.id) or old
        present = latest.present if latest else frozenset()
        new = Snapshot(data, change.stamp, table, present, [*draft.tail, *draft.events][-TAIL:])
        self._cache[table.id] = new
        _report(old, draft)
        return new


def _decode_events(stored: list[bytes]) -> list[LogEvent]:
    try:
        return [_decode_event(event) for event in stored]
    except (ValueError, RecursionError):
        raise damaged() from None


def _pass_for_the_unconcerned(draft: Draft) -> None:
    """Some players want to be asked only about cards that are aimed at them."""
    while draft.game and draft.game.state.asked:
        unconcerned = [
            seat
            for seat in draft.game.waiting_for()
            if draft.table.seats[seat].only_when_aimed_at
            and draft.game.view(seat).stack[-1].target_seat != seat
        ]
        if not unconcerned:
            return
        draft.apply(unconcerned[0], PASS, "player")


def _newly_asked(table: Table, before: Game | None, after: Game | None) -> list[str]:
    return [
        player
        for seat in (after.waiting_for() if after else ())
        if (player := table.seats[seat].player)
        and not (before and after and before.decision_key(seat) == after.decision_key(seat))
    ]


def _report(old: Snapshot | None, draft: Draft) -> None:
    for mover in draft.movers:
        metrics.MOVES.labels(mover).inc()
    if draft.table.status is not (old.table.status if old else Status.OPEN):
        stage = "started" if draft.table.status is Status.PLAYING else "finished"
        metrics.GAMES.labels(stage).inc()
        log.info("game %s", stage, extra={"table": draft.table.id})
