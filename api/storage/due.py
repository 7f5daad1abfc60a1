"""Doing what is due for documents. Any number of workers may, and any of them may die."""

import asyncio
import contextlib
import logging
from collections.abc import Awaitable, Callable
from typing import Any

from api.refusals import RefusalCode, Refused, ignoring
from api.storage.clock import now_ms
from api.storage.connection import LuaScript
from api.storage.documents import DocumentRepository
from api.storage.pubsub import PubSub, wait_at_most
from api.storage.scanning import scan

log = logging.getLogger(__name__)

_LEASE = LuaScript("storage/lease")
# After this, what a worker took and did not finish is due again.
LEASE_MS = 5_000
_AT_ONCE = 8
# Between two looks, so that work which stays due cannot take the whole process.
_PAUSE_SECONDS = 0.5


async def run_due(
    repository: DocumentRepository[Any],
    work: Callable[[str], Awaitable[None]],
    pubsub: PubSub,
) -> None:
    """Gives `work` the id of each document whose `due_at` has come. It may get one twice."""

    async def work_on(id: str) -> None:
        try:
            with contextlib.suppress(Refused):
                await work(id)
                await repository.reschedule(id)
        except Exception:
            log.exception("work that was due has failed", extra={"index": repository.due_key})

    is_checked, key, wake = False, repository.due_key, asyncio.Event()
    with pubsub.listening(key, lambda message: wake.set()):
        while True:
            # If Redis refuses, it is asked again after the pause.
            due, next_at = [], now_ms()
            wake.clear()
            with contextlib.suppress(Refused):
                is_checked = is_checked or await _mend_index(repository)
                lease = (now := now_ms()), now + LEASE_MS, _AT_ONCE
                due, next_at = await repository.connection.run(_LEASE, [key], *lease)
            await asyncio.gather(*(work_on(id.decode()) for id in due))
            if len(due) < _AT_ONCE:
                await asyncio.sleep(_PAUSE_SECONDS)
                left_ms = min(float(next_at or "inf") - now_ms(), LEASE_MS)
                await wait_at_most(left_ms / 1000, wake)


async def _mend_index(repository: DocumentRepository[Any]) -> bool:
    """A backup reads the index and the documents at different moments, so they may disagree."""
    async for id in scan(repository.connection, repository.keys("*").document):
        with ignoring(RefusalCode.UNREADABLE):
            await repository.reschedule(id)
    return True
