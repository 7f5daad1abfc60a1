"""One request, socket or socket operation, and what it holds of the process."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from time import thread_time
from typing import TypeVar

from api.fairness.quotas import MemoryQuota, Slots, TimeQuota
from api.fairness.scheduler import Client, Scheduler

T = TypeVar("T")


class Resources:
    """What the jobs of one process share. With `limited` off they still queue, unrefused."""

    def __init__(self, limited: bool) -> None:
        self.limited = limited
        self.time = TimeQuota()
        self.memory = MemoryQuota()
        self.scheduler = Scheduler(self.time.charge)
        # Each large reply in the making takes up to 25 MB. No one address can take every slot.
        self.long_slots = Slots(by_token=2, by_address=3)
        self.computing = asyncio.Semaphore(5)
        self.thread_slots = Slots(by_token=1, by_address=2)
        self.threads = ThreadPoolExecutor(3, "long-work")


class Job:
    def __init__(self, resources: Resources, client: Client) -> None:
        self.resources = resources
        # A socket's `client` changes when it names its token.
        self.client = self._holder = client
        self.long = False
        self._closed = False
        self._slot: contextlib.AsyncExitStack | None = None
        self._computing = False
        self._held = 0
        self._shared: tuple[tuple[object, int], ...] = ()

    async def yield_if_busy(self, first: bool = False) -> None:
        if self.resources.scheduler.is_busy():
            await self.resources.scheduler.wait(self.client, self.long, first)

    async def begin_long_work(self) -> None:
        if self.long or self._closed:
            return
        self._check_time()
        self.long = True
        try:
            slot = self._slot = contextlib.AsyncExitStack()
            await slot.enter_async_context(self.resources.long_slots.one_for(self.client))
            self._check_time()
            self._computing = await self.resources.computing.acquire()
        except BaseException:
            await self.end_long_work()
            raise

    def end_computing(self) -> None:
        """The reply is ready. Only its own client's slot waits for it to be read."""
        if self._computing:
            self._computing = False
            self.resources.computing.release()

    async def end_long_work(self) -> None:
        self.end_computing()
        slot, self._slot, self.long = self._slot, None, False
        if slot:
            await slot.aclose()

    @contextlib.asynccontextmanager
    async def thread_slot(self) -> AsyncIterator[None]:
        self._check_time()
        async with self.resources.thread_slots.one_for(self.client):
            self._check_time()
            yield

    async def run_in_thread(self, work: Callable[[], T]) -> T:
        """Call it inside `thread_slot`."""
        loop, resources = asyncio.get_running_loop(), self.resources

        def timed() -> T:
            start = thread_time()
            try:
                return work()
            finally:
                loop.call_soon_threadsafe(resources.time.charge, self.client, thread_time() - start)

        running = loop.run_in_executor(resources.threads, timed)
        try:
            return await asyncio.shield(running)
        except asyncio.CancelledError:
            # A thread cannot be stopped, so cancelling must not free its slot.
            await asyncio.wait([running])
            raise

    def hold(self, size: int) -> None:
        """Count bytes against the client until the job is closed. A negative size frees some."""
        if not self._closed:
            self._held += size
            self.resources.memory.add(self._holder, size)

    def hold_shared(self, thing: object, size: int) -> None:
        self._shared += ((thing, size),)
        self.resources.memory.share(self._holder, thing, size, 1)

    def check_memory(self) -> None:
        if self.resources.limited:
            self.resources.memory.check(self._holder)

    async def close(self) -> None:
        self.hold(-self._held)
        self._closed = True
        for thing, size in self._shared:
            self.resources.memory.share(self._holder, thing, size, -1)
        if self.long:
            await self.end_long_work()

    def _check_time(self) -> None:
        if self.resources.limited:
            self.resources.time.check(self.client)
