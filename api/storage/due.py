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
from api.storage.scanning import scan

log = logging.getLogger(__name__)

_LEASE = LuaScript("storage/lease")
# After this, what a worker took and did not finish is due again.
LEASE_MS = 5_000
_AT_ONCE = 8


async def run_due(
    repository: DocumentRepository[Any],
    work: Callable[[str], Awaitable[None]],
    every_seconds: float,
) -> None:
    """Gives `work` the id of each document whose `due_at` has come. It may get one twice."""

    async def work_on(id: str) -> None:
        try:
            with contextlib.suppress(Refused):
                await work(id)
                await repository.reschedule(id)
        except Exception:
            log.exception("work that was due has failed", extra={"index": repository.due_key})

    is_checked = False
    while True:
        due: list[bytes] = []
        with contextlib.suppress(Refused):
            is_checked = is_checked or await _mend_index(repository)
            now, key = now_ms(), repository.due_key
            due, _ = await repository.connection.run(_LEASE, [key], now, now + LEASE_MS, _AT_ONCE)
        await asyncio.gather(*(work_on(id.decode()) for id in due))
        await asyncio.sleep(0 if len(due) == _AT_ONCE else every_seconds)


async def _mend_index(repository: DocumentRepository[Any]) -> bool:
    """A backup reads the index and the documents at different moments, so they may disagree."""
    async for id in scan(repository.connection, repository.keys("*").document):
        with ignoring(RefusalCode.UNREADABLE):
            await repository.reschedule(id)
    return True
