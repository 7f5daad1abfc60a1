"""Following a table live. All its watchers in a process share one subscription and one load."""

import asyncio
import contextlib
import logging
import secrets
import time
from collections import Counter
from collections.abc import AsyncGenerator, Iterator

from api import metrics
from api.refusals import RefusalCode, Refused, unavailable
from api.store import keys
from api.store.feed import Feed
from api.store.link import CALL_SECONDS
from api.tables.guests import Caller
from api.tables.shelf import Shelf, known_id
from api.tables.sight import Sight, sight_of
from api.tables.snapshot import Snapshot

log = logging.getLogger(__name__)

# A page is between two polls for a moment. It has not left until this has passed.
LINGER_SECONDS = 3.0
# The table is read again this often whatever the feed says, and presence is renewed.
REFRESH_SECONDS = 10.0
PRESENCE_MS = 25_000
RETRY_SECONDS = 0.5


class Watcher:
    """One caller's hold on a table. While it is open, their seat shows as connected."""

    def __init__(self, watch: "_Watch", player: str | None) -> None:
        self._watch = watch
        self._player = player

    async def current(self, cursor: int) -> Sight:
        """The table as last heard of, but no older than a cursor that the caller has."""
        watch = self._watch
        if watch.must_read_for(self._player, cursor):
            await watch.read_again()
        return self._sight()

    async def fresh(self) -> Sight:
        """The table as Redis has it now, for a caller's first view."""
        await self._watch.read_again()
        return self._sight()

    async def changed(self, version: str) -> Sight | None:
        """Wait for a sight of another version. None if the process is stopping."""
        while (sight := self._sight()).version == version:
            if self._watch.closing:
                return None
            await self._watch.turned.wait()
        return sight

    def _sight(self) -> Sight:
        found = self._watch.found
        if not isinstance(found, Snapshot):
            raise Refused(found.code, found.message, **found.facts) if found else unavailable()
        return sight_of(self._watch.shelf, found, self._player)


class _Watch:
    def __init__(self, shelf: Shelf, table_id: str, process: str) -> None:
        self.shelf = shelf
        self.found: Snapshot | Refused | None = None
        self.closing = False
        # Set, and replaced, after each look at the table.
        self.turned = asyncio.Event()
        self.watchers: Counter[str | None] = Counter()
        self.left_at: dict[str | None, float] = {}
        self._id = table_id
        self._process = process
        self._announced: set[str] = set()
        self._stale = True
        self._reads_begun = self._reads_done = 0
        self._refresh_at = 0.0
        self._wake = asyncio.Event()

    def must_read_for(self, player: str | None, cursor: int) -> bool:
        found = self.found
        if not isinstance(found, Snapshot) or found.table.log_length < cursor:
            return True
        if found is not self.shelf.cached(self._id):
            return True
        return player not in self._announced and found.table.seat_of(player) is not None

    async def read_again(self) -> None:
        wanted = self._reads_begun + 1
        self.hear(None)
        try:
            async with asyncio.timeout(CALL_SECONDS + 0.5):
                while self._reads_done < wanted:
                    await self.turned.wait()
        except TimeoutError:
            raise unavailable() from None

    def hear(self, stamp: bytes | None) -> None:
        cached = self.shelf.cached(self._id)
        if stamp and cached and stamp.decode() == cached.stamp and self._may_skip_to(cached):
            # This process made the change, and has the result already.
            self.found = cached
            self.turn()
            if self._seated() == self._announced:
                return
        self._stale = True
        self._wake.set()

    def _may_skip_to(self, newer: Snapshot) -> bool:
        """Watchers must never be taken back in time, nor overtaken by a read under way."""
        found, at_rest = self.found, not self._stale and self._reads_begun == self._reads_done
        return (
            at_rest and isinstance(found, Snapshot) and found.table.revision <= newer.table.revision
        )

    def turn(self) -> None:
        self.turned.set()
        self.turned = asyncio.Event()

    async def follow(self) -> None:
        """Keep `found` current until nobody is watching, and everyone has been signed off."""
        while True:
            now = time.monotonic()
            self.left_at = {p: at for p, at in self.left_at.items() if now - at < LINGER_SECONDS}
            if self._stale or now >= self._refresh_at or self._seated() != self._announced:
                await self._read(renew=now >= self._refresh_at)
            if not (self.watchers or self.left_at):
                return
            failing = isinstance(self.found, Refused) and self.found.code is RefusalCode.UNAVAILABLE
            self._wake.clear()
            if not self._stale:
                with contextlib.suppress(TimeoutError):
                    async with asyncio.timeout(RETRY_SECONDS if failing else LINGER_SECONDS):
                        await self._wake.wait()
            self._stale |= failing

    async def _read(self, renew: bool) -> None:
        self._stale = False
        self._reads_begun += 1
        if renew:
            self._refresh_at = time.monotonic() + REFRESH_SECONDS
        try:
            found = await self.shelf.load(self._id)
            seated = self._seated(found)
            if seated != self._announced or (seated and renew):
                staying, left = self._members(seated), self._members(self._announced - seated)
                await self.shelf.store.attend(self._id, staying, left, PRESENCE_MS)
                if seated != self._announced or not seated <= found.present:
                    found = await self.shelf.load(self._id)
                self._announced = seated
            self.found = found
        except Refused as refused:
            self.found = refused
        except Exception:
            log.exception("a watched table could not be read", extra={"table": self._id})
            self.found = unavailable()
        self._reads_done += 1
        self.turn()

    def _seated(self, snapshot: Snapshot | None = None) -> set[str]:
        found = snapshot or self.found
        if not isinstance(found, Snapshot):
            return self._announced
        players = (seat.player for seat in found.table.seats)
        return {p for p in players if p and (p in self.watchers or p in self.left_at)}

    def _members(self, players: set[str]) -> list[str]:
        return [f"{player} {self._process}" for player in players]


class Watches:
    def __init__(self, shelf: Shelf, feed: Feed) -> None:
        self._shelf = shelf
        self._feed = feed
        self._process = secrets.token_hex(4)
        self._watches: dict[str, _Watch] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self.closing = False

    @contextlib.contextmanager
    def watching(self, caller: Caller, table_id: str) -> Iterator[Watcher]:
        watch, player = self._watch_for(known_id(table_id)), caller.id
        watch.watchers[player] += 1
        metrics.WATCHERS.inc()
        try:
            yield Watcher(watch, player)
        finally:
            metrics.WATCHERS.dec()
            watch.watchers[player] -= 1
            if not watch.watchers[player]:
                del watch.watchers[player]
                watch.left_at[player] = time.monotonic()

    async def follow(self, caller: Caller, table_id: str) -> AsyncGenerator[Sight, None]:
        """The table now and after each change, until the process stops."""
        with self.watching(caller, table_id) as watcher:
            sight: Sight | None = await watcher.fresh()
            while sight:
                yield sight
                sight = await watcher.changed(sight.version)

    def release(self) -> None:
        """Let every waiting caller go, because the process is stopping."""
        self.closing = True
        for watch in self._watches.values():
            watch.closing = True
            watch.turn()

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def _watch_for(self, table_id: str) -> _Watch:
        watch = self._watches.get(table_id)
        if watch is None:
            watch = self._watches[table_id] = _Watch(self._shelf, table_id, self._process)
            watch.closing = self.closing
            task = asyncio.create_task(self._run(table_id, watch))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)
        return watch

    async def _run(self, table_id: str, watch: _Watch) -> None:
        try:
            with (
                self._feed.listening(keys.table_channel(table_id), watch.hear),
                metrics.WATCHED_TABLES.track_inprogress(),
            ):
                await watch.follow()
        finally:
            del self._watches[table_id]
