"""Sharing one process fairly among its clients: its time, and its memory.

Each request, socket and socket operation is a `Job`. The functions here act on the running one,
and do not wait where there is none, as in the worker. Never call them while holding a lock.
"""

import asyncio
from collections.abc import Callable
from contextvars import ContextVar
from typing import TypeVar

from api.fairness.job import Job

T = TypeVar("T")

CURRENT: ContextVar[Job | None] = ContextVar("job", default=None)


async def yield_if_busy() -> None:
    """Let other clients go first, if this pass of the event loop has had its time slice."""
    if job := CURRENT.get():
        await job.yield_if_busy()


async def begin_long_work() -> None:
    """Call before loading much data. Waits for a slot, which is held until the reply has left."""
    if job := CURRENT.get():
        await job.begin_long_work()


async def in_thread(work: Callable[[], T]) -> T:
    """For a pure function that is slow and cannot yield, such as a pass over a whole log."""
    if (job := CURRENT.get()) is None:
        return await asyncio.to_thread(work)
    async with job.thread_slot():
        return await job.run_in_thread(work)


def check_memory() -> None:
    """Refuse the job if its address has too much open."""
    if job := CURRENT.get():
        job.check_memory()
