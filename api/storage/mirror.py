"""A small stored value that every process keeps in memory, because every request needs it."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable
from typing import Generic, TypeVar

from api.refusals import Refused
from api.storage.connection import RedisConnection
from api.storage.pubsub import PubSub, wait_at_most

V = TypeVar("V")

# Pub/sub can lose a message, so the value is read again this often.
REFRESH_SECONDS = 10


class Mirror(Generic[V]):
    def __init__(
        self,
        connection: RedisConnection,
        pubsub: PubSub,
        channel: str,
        load: Callable[[], Awaitable[V]],
        value: V,
    ) -> None:
        """It has this `value` until the first read, and keeps its last one while Redis is away."""
        self.value = value
        # Set, and replaced, when the value has changed.
        self.changed = asyncio.Event()
        self._connection, self._pubsub = connection, pubsub
        self._channel, self._load = channel, load
        self._reading = asyncio.Lock()

    async def refresh(self) -> None:
        async with self._reading:
            if (value := await self._load()) != self.value:
                self.value = value
                self.changed.set()
                self.changed = asyncio.Event()

    async def announce(self) -> None:
        """Call it after changing what is stored."""
        await self._connection.command("PUBLISH", self._channel, "")
        await self.refresh()

    async def run(self) -> None:
        wake = asyncio.Event()
        with self._pubsub.listening(self._channel, lambda message: wake.set()):
            while True:
                await wait_at_most(REFRESH_SECONDS, wake)
                wake.clear()
                with contextlib.suppress(Refused):
                    await self.refresh()
