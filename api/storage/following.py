"""Following something stored as it changes. All its followers in a process share each read."""

import asyncio
import logging
import time
from collections.abc import AsyncGenerator, Awaitable, Callable
from typing import Generic, TypeVar

from api.refusals import Refused, unavailable
from api.storage.pubsub import PubSub, wait_at_most

log = logging.getLogger(__name__)
V = TypeVar("V")

# Published when something that is shown with a document has changed, though the document has not.
NUDGE = b"nudge"
# Pub/sub can lose a message, so everything is read again this often.
REFRESH_SECONDS = 5.0
# Changes that come faster than this share a read.
_GAP_SECONDS = 0.1
_TICK_SECONDS = 0.5


class _Feed(Generic[V]):
    def __init__(self) -> None:
        self.found: V | Refused = unavailable()
        self.followers = self.reads_begun = self.reads_done = self.changes = 0
        self.wake = asyncio.Event()
        # Set, and replaced, after each read.
        self.updated = asyncio.Event()
        self.task: asyncio.Task[None] | None = None

    def on_message(self, message: bytes | None) -> None:
        self.changes += message == NUDGE
        self.wake.set()

    def notify(self) -> None:
        self.updated.set()
        self.updated = asyncio.Event()


class Followers(Generic[V]):
    def __init__(
        self,
        pubsub: PubSub,
        channel: Callable[[str], str],
        load: Callable[[str], Awaitable[V]],
        closing: Callable[[], bool],
    ) -> None:
        """`closing` says that the process is stopping, which lets every follower go."""
        self._pubsub, self._channel, self._load, self._closing = pubsub, channel, load, closing
        self._feeds: dict[str, _Feed[V]] = {}

    async def follow(self, id: str) -> AsyncGenerator[V, None]:
        """What `load` gives now, and after each change. Its refusals are raised here."""
        feed = self._feeds.setdefault(id, _Feed())
        feed.task = feed.task or asyncio.create_task(self._run(id, feed))
        feed.followers += 1
        first_read, told = feed.reads_begun + 1, -1
        feed.wake.set()
        try:
            while not self._closing():
                if feed.reads_done < first_read or feed.changes == told:
                    await feed.updated.wait()
                elif isinstance(found := feed.found, Refused):
                    raise Refused(found.code, found.message, **found.facts)
                else:
                    told = feed.changes
                    yield found
        finally:
            feed.followers -= 1
            if not feed.followers:
                feed.task.cancel()
                del self._feeds[id]

    async def _run(self, id: str, feed: _Feed[V]) -> None:
        with self._pubsub.listening(self._channel(id), feed.on_message):
            refresh_at = 0.0
            while not self._closing():
                if feed.wake.is_set() or time.monotonic() >= refresh_at:
                    refresh_at = time.monotonic() + REFRESH_SECONDS
                    await self._read(id, feed)
                    await asyncio.sleep(_GAP_SECONDS)
                await wait_at_most(_TICK_SECONDS, feed.wake)
            feed.notify()

    async def _read(self, id: str, feed: _Feed[V]) -> None:
        feed.wake.clear()
        feed.reads_begun += 1
        found: V | Refused
        try:
            found = await self._load(id)
        except Refused as refused:
            found = refused
        except Exception:
            log.exception("something that is being followed could not be read")
            found = unavailable()
        feed.changes += found != feed.found
        feed.found, feed.reads_done = found, feed.reads_begun
        feed.notify()
