"""Time slices of the event loop, handed out round robin by address and then by token."""

import asyncio
from collections import deque
from collections.abc import Callable
from time import perf_counter, thread_time
from typing import NamedTuple

# A request takes some ten passes of the loop, and may wait for one slice in each.
SLICE_SECONDS = 0.003


class Client(NamedTuple):
    address: str
    # As sent and unchecked. Inventing tokens only takes from the others at the same address.
    token: str


class _FairQueue:
    def __init__(self) -> None:
        # A dict keeps its order, so taking the first entry and putting it back is round robin.
        self.waiting: dict[str, dict[str, deque[asyncio.Future[None]]]] = {}

    def add(self, client: Client, waiter: asyncio.Future[None], first: bool) -> None:
        waiters = self.waiting.setdefault(client.address, {}).setdefault(client.token, deque())
        waiters.insert(0 if first else len(waiters), waiter)

    def release_next(self) -> Client:
        tokens = self.waiting.pop(address := next(iter(self.waiting)))
        waiters = tokens.pop(token := next(iter(tokens)))
        if not (waiter := waiters.popleft()).cancelled():
            waiter.set_result(None)
        if waiters:
            tokens[token] = waiters
        if tokens:
            self.waiting[address] = tokens
        return Client(address, token)


class Scheduler:
    """Nobody queues until a pass of the loop has run for a slice. Then one goes on in each pass.

    Short and long work queue apart, and get equal time while both are waiting.
    """

    def __init__(self, charge: Callable[[Client, float], None]) -> None:
        self._charge = charge
        self._short, self._long = _FairQueue(), _FairQueue()
        # 0 until something in this pass has asked.
        self._slice_ends = 0.0
        self._tick_due = False
        self._long_due_at = 0.0
        self._running_long: tuple[Client, float] | None = None

    def slice_is_over(self) -> bool:
        if self._slice_ends:
            return perf_counter() > self._slice_ends
        self._begin_slice()
        return False

    def is_busy(self) -> bool:
        return self.slice_is_over() or bool(self._short.waiting)

    async def wait(self, client: Client, long: bool, first: bool = False) -> None:
        """`first` goes before the same client's other work, but before nobody else's."""
        waiter = asyncio.get_running_loop().create_future()
        (self._long if long else self._short).add(client, waiter, first)
        self._schedule_tick()
        await waiter
        self._begin_slice()

    def _begin_slice(self) -> None:
        self._slice_ends = perf_counter() + SLICE_SECONDS
        self._schedule_tick()

    def _schedule_tick(self) -> None:
        if not self._tick_due:
            self._tick_due = True
            asyncio.get_running_loop().call_soon(self._tick)

    def _tick(self) -> None:
        self._slice_ends, self._tick_due = 0.0, False
        if self._running_long:
            client, since = self._running_long
            self._charge(client, thread_time() - since)
            self._running_long, self._long_due_at = None, perf_counter() + SLICE_SECONDS
        if self._long.waiting and (not self._short.waiting or perf_counter() > self._long_due_at):
            self._running_long = self._long.release_next(), thread_time()
        elif self._short.waiting:
            self._short.release_next()
        else:
            return
        self._schedule_tick()
