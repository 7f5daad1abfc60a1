"""Sharing one process among its clients, so that none can take all of its time or its memory.

Everything that is shared is a semaphore, taken first for the token, then for the address, and
then for the process. A semaphore serves its waiters in order, so the clients take turns however
many requests each has sent. Never wait here while holding a lock that other clients need.
"""

import asyncio
import ipaddress
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from contextvars import ContextVar
from functools import lru_cache
from typing import TypeVar
from weakref import WeakValueDictionary

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from api import bounds
from api.refusals import rate_limited

T = TypeVar("T")

# Roughly what a waiting request or subscription takes. The benchmark's `memory` part shows it.
IDLE_BYTES = 40_000
# Parsed JSON takes up to this many times the bytes of its text.
JSON_GROWTH = 25
_RETRY_SECONDS = 5

_threads = ThreadPoolExecutor(3, "long-work")
_semaphores: WeakValueDictionary[Hashable, asyncio.Semaphore] = WeakValueDictionary()
_held_bytes: dict[Hashable, int] = {}


class Job:
    """One request, or one operation on a socket. Inside `with`, it is the current job."""

    def __init__(self, address: str, token: str = "", limited: bool = False) -> None:
        self.address, self.limited = address, limited
        # The token is unchecked. Inventing tokens only takes from others at the same address.
        self.client = address, token[:500]
        self.is_long = False
        self.task: asyncio.Task[object] | None = None
        # The slots of its long work. The process's comes last.
        self.slots: list[asyncio.Semaphore] = []

    def __enter__(self) -> "Job":
        self.task, self._previous = asyncio.current_task(), _job.set(self)
        return self

    def __exit__(self, *error: object) -> None:
        self.task = None
        _job.reset(self._previous)
        self.end_long_work()

    def start_sending(self) -> None:
        """Give back the process's slot, so that a slow reader holds up only its own long work."""
        while len(self.slots) > 2:
            self.slots.pop().release()

    def end_long_work(self) -> None:
        self.is_long = False
        while self.slots:
            self.slots.pop().release()


# The worker, which serves no request, counts as one more client.
_job = ContextVar("job", default=Job("worker"))  # noqa: B039
current_job = _job.get


class ThrottleMiddleware:
    """Makes each request and socket a job, which starts in its client's turn."""

    def __init__(self, app: ASGIApp, limited: bool) -> None:
        self._app, self._limited = app, limited

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        headers = dict(scope["headers"])
        address = client_network(scope["client"][0] if scope.get("client") else "")
        token = headers.get(b"authorization") or headers.get(b"cookie") or b""

        async def send_and_wait(message: Message) -> None:
            if job.is_long:
                job.start_sending()
                if message["type"] == "http.response.body":
                    # The server takes an empty last part only once the client has read the rest.
                    await send({**message, "more_body": True})
                    message = {**message, "body": b""}
            await send(message)

        with Job(address, token.decode("latin-1"), self._limited) as job:
            await take_turn()
            await self._app(scope, receive, send_and_wait)


async def take_turn() -> None:
    """Call it before each few milliseconds of work. One caller goes on in a pass of the loop."""
    job, loop = current_job(), asyncio.get_running_loop()
    turn = _turn_of(loop)
    if turn.locked():
        async with _slot("turn", job.client, 1), _slot("turn", job.address, 1):
            await turn.acquire()
    else:
        await turn.acquire()
    loop.call_soon(turn.release)


async def in_thread(work: Callable[[], T]) -> T:
    """Run a pure function that is slow and cannot pause, such as a pass over a whole log."""
    job = current_job()
    async with _slot("thread", job.client, 1), _slot("thread", job.address, 2):
        return await asyncio.get_running_loop().run_in_executor(_threads, work)


async def begin_long_work() -> None:
    """Call it before loading much data. Few jobs may at once, since each takes up to 25 MB."""
    job = current_job()
    # A task that a request has started may outlive it, and would never give its slots back.
    if not job.is_long and job.task is asyncio.current_task():
        job.is_long = True
        for holder, size in ((job.client, 2), (job.address, 3), (None, 5)):
            slot = _slot("long", holder, size)
            await slot.acquire()
            job.slots.append(slot)


# A class, since every request enters one, and `contextmanager` costs more.
class holding:
    """Count so many bytes of memory against the client, or refuse it if it has too much open."""

    def __init__(self, size: int) -> None:
        job, most = current_job(), bounds.OPEN_BYTES_BY_ADDRESS
        # One token cannot use up its address's share.
        self._shares = {job.client: most * 2 // 3, job.address: most} if job.limited else {}
        self._size = size

    def __enter__(self) -> None:
        for holder, share in self._shares.items():
            if _held_bytes.get(holder, 0) + self._size > share:
                raise rate_limited(_RETRY_SECONDS)
        for holder in self._shares:
            _held_bytes[holder] = _held_bytes.get(holder, 0) + self._size

    def __exit__(self, *error: object) -> None:
        for holder in self._shares:
            if left := _held_bytes.pop(holder, 0) - self._size:
                _held_bytes[holder] = left


@lru_cache(maxsize=4096)
def client_network(address: str) -> str:
    """What the limits count as one address. An IPv6 customer has a whole /64 to pick from."""
    try:
        parsed = ipaddress.ip_address(address)
    except ValueError:
        return "unknown"
    if isinstance(parsed, ipaddress.IPv6Address):
        return str(parsed.ipv4_mapped or ipaddress.IPv6Network((int(parsed), 64), strict=False))
    return address


@lru_cache(maxsize=1)
def _turn_of(loop: asyncio.AbstractEventLoop) -> asyncio.Semaphore:
    return asyncio.Semaphore()


def _slot(purpose: str, holder: Hashable, size: int) -> asyncio.Semaphore:
    return _semaphores.setdefault((purpose, holder), asyncio.Semaphore(size))
