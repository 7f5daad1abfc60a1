"""What each client may use of this process: CPU time for long work, memory, and slots."""

import asyncio
import contextlib
import time
from collections import Counter
from collections.abc import AsyncIterator, Hashable
from weakref import WeakValueDictionary

from api import bounds
from api.fairness.scheduler import Client
from api.refusals import rate_limited

_MINUTE = 60
_MEMORY_RETRY_SECONDS = 5


class Slots:
    """Bounds how many run at once. Queueing by token first makes an address's queue fair."""

    def __init__(self, by_token: int, by_address: int) -> None:
        self._sizes = by_token, by_address
        self._semaphores: WeakValueDictionary[Hashable, asyncio.Semaphore] = WeakValueDictionary()

    @contextlib.asynccontextmanager
    async def one_for(self, client: Client) -> AsyncIterator[None]:
        by_token, by_address = (
            self._semaphores.setdefault(key, asyncio.Semaphore(size))
            for key, size in zip((client, client.address), self._sizes, strict=True)
        )
        async with by_token, by_address:
            yield


class TimeQuota:
    """CPU seconds in the current minute."""

    def __init__(self) -> None:
        self._used: dict[Hashable, float] = {}
        self._resets_at = 0.0

    def charge(self, client: Client, seconds: float) -> None:
        used = self._this_minute()
        for key in (client, client.address):
            used[key] = used.get(key, 0) + seconds

    def check(self, client: Client) -> None:
        used = self._this_minute()
        if (
            used.get(client, 0) >= bounds.LONG_WORK_SECONDS_BY_TOKEN
            or used.get(client.address, 0) >= bounds.LONG_WORK_SECONDS_BY_ADDRESS
        ):
            raise rate_limited(self._resets_at - time.monotonic())

    def _this_minute(self) -> dict[Hashable, float]:
        if (now := time.monotonic()) >= self._resets_at:
            self._used, self._resets_at = {}, now + _MINUTE
        return self._used


class MemoryQuota:
    """An estimate of the bytes that open jobs hold."""

    def __init__(self) -> None:
        self._held: dict[Hashable, int] = {}
        self._sharers: Counter[tuple[Hashable, int]] = Counter()

    def add(self, client: Client, size: int) -> None:
        self._add(client, size)
        self._add(client.address, size)

    def share(self, client: Client, thing: object, size: int, sharers: int) -> None:
        """`sharers` is 1 or -1. A thing counts once, however many jobs hold it."""
        for holder in (client, client.address):
            key = holder, id(thing)
            before = self._sharers.pop(key, 0)
            if now := before + sharers:
                self._sharers[key] = now
            if not (before and now):
                self._add(holder, sharers * size)

    def check(self, client: Client) -> None:
        # One token cannot use up its address's share.
        most = bounds.OPEN_BYTES_BY_ADDRESS
        if self._held.get(client, 0) > most * 2 // 3 or self._held.get(client.address, 0) > most:
            raise rate_limited(_MEMORY_RETRY_SECONDS)

    def _add(self, holder: Hashable, size: int) -> None:
        if held := self._held.pop(holder, 0) + size:
            self._held[holder] = held
