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
    """An estimate of the bytes that each address's open jobs hold."""

    def __init__(self) -> None:
        self._held: dict[str, int] = {}
        self._sharers: Counter[tuple[str, int]] = Counter()

    def add(self, address: str, size: int) -> None:
        if held := self._held.pop(address, 0) + size:
            self._held[address] = held

    def share(self, address: str, thing: object, size: int) -> None:
        """Count `thing` once, however many of the address's jobs hold it."""
        self._sharers[address, id(thing)] += 1
        if self._sharers[address, id(thing)] == 1:
            self.add(address, size)

    def unshare(self, address: str, thing: object, size: int) -> None:
        self._sharers[address, id(thing)] -= 1
        if not self._sharers[address, id(thing)]:
            del self._sharers[address, id(thing)]
            self.add(address, -size)

    def check(self, address: str) -> None:
        if self._held.get(address, 0) > bounds.OPEN_BYTES_BY_ADDRESS:
            raise rate_limited(_MEMORY_RETRY_SECONDS)
