"""Pub/sub over one connection a process. It only wakes readers: the stored log is the truth."""

import asyncio
import contextlib
from collections.abc import Callable, Iterator

from redis.asyncio.client import PubSub as Subscription
from redis.exceptions import ResponseError

from api.refusals import Refused
from api.storage.connection import CALL_SECONDS, RedisConnection, redis_timeout
from api.storage.failures import FAILURES

# Called with a message, or with None whenever messages may have been missed: once the
# subscription is in place, and when the connection is lost. Either way, read again.
Listener = Callable[[bytes | None], None]

PING_SECONDS = 5
RECONNECT_SECONDS = 0.25
# A connection with no subscription at all would answer pings in another form.
_IDLE_CHANNEL = "mb:idle"


async def wait_at_most(seconds: float, event: asyncio.Event) -> None:
    """A message can be lost, so whoever waits for one also looks for itself in time."""
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()


class PubSub:
    def __init__(self, connection: RedisConnection) -> None:
        self._connection = connection
        self._listeners: dict[str, set[Listener]] = {}
        self._pending: set[str] = set()
        self._changed, self._heard = asyncio.Event(), asyncio.Event()

    @contextlib.contextmanager
    def listening(self, channel: str, listener: Listener) -> Iterator[None]:
        if channel not in self._listeners:
            self._listeners[channel] = set()
            self._queue_change(channel)
        self._listeners[channel].add(listener)
        try:
            yield
        finally:
            self._listeners[channel].discard(listener)
            if not self._listeners[channel]:
                del self._listeners[channel]
                self._queue_change(channel)

    async def run(self) -> None:
        while True:
            try:
                await self._follow(await self._connection.pubsub())
            except (Refused, *FAILURES) as error:
                # A lost connection shows in other calls too, but a refusal to subscribe does not.
                if isinstance(error, ResponseError):
                    self._connection.failures.failed(error)
                for channel in list(self._listeners):
                    self._dispatch(channel, None)
            await asyncio.sleep(RECONNECT_SECONDS)

    async def _follow(self, pubsub: Subscription) -> None:
        tasks: list[asyncio.Task[None]] = []
        try:
            self._pending.clear()
            async with asyncio.timeout(CALL_SECONDS):
                await pubsub.subscribe(_IDLE_CHANNEL, *self._listeners)
            # `gather`, and a TaskGroup before Python 3.13, drop a cancellation that meets an
            # error, and then the process would never stop.
            tasks = [asyncio.create_task(job(pubsub)) for job in (self._receive, self._send)]
            failed, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            failed.pop().result()
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
            with contextlib.suppress(*FAILURES):
                async with asyncio.timeout(CALL_SECONDS):
                    await pubsub.aclose()

    async def _receive(self, pubsub: Subscription) -> None:
        while True:
            message = await pubsub.get_message(timeout=None)
            self._heard.set()
            if message and message["type"] in ("message", "subscribe"):
                data = message["data"] if message["type"] == "message" else None
                self._dispatch(message["channel"].decode(), data)

    async def _send(self, pubsub: Subscription) -> None:
        failovers = self._connection.failovers
        while failovers == self._connection.failovers:
            await wait_at_most(PING_SECONDS, self._changed)
            self._changed.clear()
            self._heard.clear()
            channels, self._pending = self._pending, set()
            wanted = channels & self._listeners.keys()
            if wanted:
                await pubsub.subscribe(*wanted)
            if channels - wanted:
                await pubsub.unsubscribe(*channels - wanted)
            if not channels:
                await pubsub.ping()
            # Redis answers each of these, so silence means that the connection is dead.
            async with redis_timeout(CALL_SECONDS):
                await self._heard.wait()
        raise ConnectionError("this connection may still lead to the former primary")

    def _queue_change(self, channel: str) -> None:
        self._pending.add(channel)
        self._changed.set()

    def _dispatch(self, channel: str, message: bytes | None) -> None:
        for listener in list(self._listeners.get(channel, ())):
            listener(message)
