"""Following a table live. All its watchers in a process share one subscription and one load."""

import asyncio
import contextlib
import logging
import time
from collections import Counter
from collections.abc import AsyncGenerator, Callable, Iterator

from api import metrics
from api.players.guests import Caller
from api.refusals import RefusalCode, Refused, unavailable
from api.storage import keys
from api.storage.connection import WAIT_SECONDS, redis_timeout
from api.storage.pubsub import PubSub, wait_at_most
from api.tables.storage.repository import TableRepository, known_id
from api.tables.storage.snapshot import Snapshot
from api.tables.views.table import TableView, table_view_of

log = logging.getLogger(__name__)

# A page is between two polls for a moment. It has not left until this has passed.
LINGER_SECONDS = 3.0
# The table is read again this often whatever pub/sub says, and presence is renewed.
REFRESH_SECONDS = 10.0
RETRY_SECONDS = 0.5


# A player, or None for a spectator, and whether their page is in view.
_Hold = tuple[str | None, bool]


class Watcher:
    """One caller's hold on a table. While it is open, their seat shows as connected."""

    def __init__(self, watch: "_WatchedTable", caller: Caller) -> None:
        self._watch = watch
        self._player, self._language = caller.id, caller.language

    async def current(self, cursor: int) -> TableView:
        """The table as last heard of, but no older than a cursor that the caller has."""
        watch = self._watch
        if not watch.catch_up() or watch.must_read_for(self._player, cursor):
            await watch.read_again()
        return self._table_view()

    async def fresh(self) -> TableView:
        """The table as Redis has it now, for a caller's first view."""
        await self._watch.read_again()
        return self._table_view()

    async def changed(self, version: str) -> TableView | None:
        """Wait for a table view of another version. None if the process is stopping."""
        while (table_view := self._table_view()).version == version:
            if self._watch.closing:
                return None
            await self._watch.updated.wait()
        return table_view

    def catch_up(self) -> bool:
        """False if this process knows of a newer table than `latest`. Listeners will hear of it."""
        return self._watch.catch_up()

    def latest(self) -> TableView | None:
        """The table as last heard of. None if it cannot be read, or the process is stopping."""
        watch = self._watch
        return (
            self._table_view() if isinstance(watch.found, Snapshot) and not watch.closing else None
        )

    def listen(self, listener: Callable[[], None]) -> None:
        """Call `listener` after each look at the table, which is cheaper than waking a task."""
        self._watch.listeners[self] = listener

    def _table_view(self) -> TableView:
        found = self._watch.found
        if not isinstance(found, Snapshot):
            raise Refused(found.code, found.message, **found.facts) if found else unavailable()
        return table_view_of(self._watch.repository, found, self._player, self._language)


class _WatchedTable:
    def __init__(self, repository: TableRepository, table_id: str, closing: bool) -> None:
        self.repository = repository
        self.found: Snapshot | Refused | None = None
        self.closing = closing
        # Set, and replaced, after each look at the table.
        self.updated = asyncio.Event()
        self.listeners: dict[Watcher, Callable[[], None]] = {}
        self.holds: Counter[_Hold] = Counter()
        self.left_at: dict[_Hold, float] = {}
        self._id = table_id
        # The seated players who Redis was last told are here, and whether each is looking.
        self._announced: dict[str, bool] = {}
        self._stale = True
        self._reads_begun = self._reads_done = 0
        self._refresh_at = 0.0
        self._wake = asyncio.Event()

    def must_read_for(self, player: str | None, cursor: int) -> bool:
        found = self.found
        if not isinstance(found, Snapshot) or found.table.log_length < cursor:
            return True
        if player and self._announced.get(player) is False and (player, True) in self.holds:
            return True
        return player not in self._announced and found.table.seat_of(player) is not None

    async def read_again(self) -> None:
        wanted = self._reads_begun + 1
        self.on_message(None)
        try:
            async with redis_timeout(WAIT_SECONDS):
                while self._reads_done < wanted:
                    await self.updated.wait()
        except TimeoutError:
            raise unavailable() from None

    def on_message(self, content_hash: bytes | None) -> None:
        cached = self.repository.cached(self._id)
        is_ours = content_hash and cached and content_hash.decode() == cached.content_hash
        if not (is_ours and self.catch_up()):
            self._stale = True
            self._wake.set()

    def catch_up(self) -> bool:
        """Take the table that this process last committed or loaded, to save reading it again."""
        cached = self.repository.cached(self._id)
        if cached is not None and cached is not self.found and self._may_skip_to(cached):
            self.found = cached
            self.notify()
            if self._seated() != self._announced:
                self._wake.set()
        return cached is self.found

    def _may_skip_to(self, newer: Snapshot) -> bool:
        """Watchers must never be taken back in time, nor overtaken by a read under way."""
        found, at_rest = self.found, not self._stale and self._reads_begun == self._reads_done
        return (
            at_rest and isinstance(found, Snapshot) and found.table.revision <= newer.table.revision
        )

    def notify(self) -> None:
        self.updated.set()
        self.updated = asyncio.Event()
        for listener in self.listeners.values():
            listener()

    async def follow(self) -> None:
        """Keep `found` current until nobody is watching, and everyone has been signed off."""
        while True:
            now = time.monotonic()
            self.left_at = {h: at for h, at in self.left_at.items() if now - at < LINGER_SECONDS}
            if self._stale or now >= self._refresh_at or self._seated() != self._announced:
                await self._read(renew=now >= self._refresh_at)
            if not (self.holds or self.left_at):
                return
            failing = isinstance(self.found, Refused) and self.found.code is RefusalCode.UNAVAILABLE
            self._wake.clear()
            if not self._stale and self._seated() == self._announced:
                await wait_at_most(RETRY_SECONDS if failing else LINGER_SECONDS, self._wake)
            self._stale |= failing

    async def _read(self, renew: bool) -> None:
        self._stale = False
        self._reads_begun += 1
        if renew:
            self._refresh_at = time.monotonic() + REFRESH_SECONDS
        try:
            found = await self.repository.load(self._id)
            seated = self._seated(found)
            if seated != self._announced or (seated and renew):
                await self.repository.presence.announce(self._id, seated, self._announced)
                if seated.keys() != self._announced.keys() or not found.present.issuperset(seated):
                    found = await self.repository.load(self._id)
                self._announced = seated
            self.found = found
        except Refused as refused:
            self.found = refused
        except Exception:
            log.exception("a watched table could not be read", extra={"table": self._id})
            self.found = unavailable()
        self._reads_done += 1
        self.notify()

    def _seated(self, snapshot: Snapshot | None = None) -> dict[str, bool]:
        """What should be announced."""
        found = snapshot or self.found
        if not isinstance(found, Snapshot):
            return self._announced
        return {
            player: self._is_held(player, looking=True)
            for player in found.table.attendees
            if self._is_held(player, looking=True) or self._is_held(player, looking=False)
        }

    def _is_held(self, player: str, looking: bool) -> bool:
        return (player, looking) in self.holds or (player, looking) in self.left_at


class Watchers:
    def __init__(self, repository: TableRepository, pubsub: PubSub) -> None:
        self._repository = repository
        self._pubsub = pubsub
        self._tables: dict[str, _WatchedTable] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self.closing = False
        # Called in the metrics' own thread, hence the copy.
        metrics.WATCHERS.set_function(
            lambda: sum(watch.holds.total() for watch in list(self._tables.values()))
        )

    @contextlib.contextmanager
    def watching(self, caller: Caller, table_id: str, looking: bool = True) -> Iterator[Watcher]:
        """One who is not `looking` is notified."""
        table_id, hold = known_id(table_id), (caller.id, looking)
        watch = self._tables.get(table_id) or self._start_watching(table_id)
        watcher = Watcher(watch, caller)
        watch.holds[hold] += 1
        try:
            yield watcher
        finally:
            watch.listeners.pop(watcher, None)
            watch.left_at[hold] = time.monotonic()
            watch.holds[hold] -= 1
            if not watch.holds[hold]:
                del watch.holds[hold]

    async def follow(
        self, caller: Caller, table_id: str, looking: bool = True
    ) -> AsyncGenerator[TableView, None]:
        """The table now and after each change, until the process stops."""
        with self.watching(caller, table_id, looking) as watcher:
            table_view: TableView | None = await watcher.fresh()
            while table_view:
                yield table_view
                table_view = await watcher.changed(table_view.version)

    def snapshots(self) -> list[Snapshot]:
        """The tables that are being watched, as last heard of."""
        found = (watch.found for watch in self._tables.values())
        return [snapshot for snapshot in found if isinstance(snapshot, Snapshot)]

    def release(self) -> None:
        """Let every waiting caller go, because the process is stopping."""
        self.closing = True
        for watch in self._tables.values():
            watch.closing = True
            watch.notify()

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def _start_watching(self, table_id: str) -> _WatchedTable:
        watch = self._tables[table_id] = _WatchedTable(self._repository, table_id, self.closing)
        task = asyncio.create_task(self._run(table_id, watch))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return watch

    async def _run(self, table_id: str, watch: _WatchedTable) -> None:
        try:
            with (
                self._pubsub.listening(keys.table_channel(table_id), watch.on_message),
                metrics.WATCHED_TABLES.track_inprogress(),
            ):
                await watch.follow()
        finally:
            del self._tables[table_id]
