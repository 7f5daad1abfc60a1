"""The worker that does what is due for documents, such as dates and tournaments."""

import asyncio
import contextlib

import pytest

from api.refusals import unavailable
from api.storage import due
from api.storage.clock import now_ms
from api.storage.documents import DocumentKeys, DocumentRepository
from api.storage.formats import Stored
from tests.harness.in_process import running
from tests.harness.processes import RedisServer


class Chores(DocumentRepository):
    due_key = "{chores}:due"

    def keys(self, id):
        return DocumentKeys(f"{{chores}}:chore:{id}")

    def expires_at(self, document):
        return now_ms() + 60_000

    def due_at(self, document):
        return 1


@pytest.fixture
async def first_lease(tmp_path):
    """Runs a worker until it takes the one chore, and gives the end of its lease."""

    async def first_lease():
        chores, leases = Chores(services.connection, Stored), asyncio.Queue()
        await chores.create("a", Stored())

        async def work(id):
            await leases.put(await services.connection.command("ZSCORE", chores.due_key, id))

        worker = asyncio.create_task(due.run_due(chores, work, services.pubsub))
        try:
            return await asyncio.wait_for(leases.get(), 20)
        finally:
            worker.cancel()
            with contextlib.suppress(asyncio.CancelledError):
                await worker

    with RedisServer(tmp_path) as redis:
        async with running(redis.url) as services:
            yield first_lease


async def test_the_first_lease_is_whole_however_long_mending_the_index_took(
    first_lease, monkeypatch
):
    mended_at = []

    async def mend_slowly(repository):
        await asyncio.sleep(0.1)
        mended_at.append(now_ms())
        return True

    monkeypatch.setattr(due, "_mend_index", mend_slowly)
    assert await first_lease() >= mended_at[0] + due.LEASE_MS - 50


async def test_after_a_refusal_redis_is_asked_again_without_waiting_for_a_message(
    first_lease, monkeypatch
):
    # The subscription's own start wakes the worker once, so one refusal would prove nothing.
    refusals = [unavailable(), unavailable(), unavailable()]

    async def mend(repository):
        if refusals:
            raise refusals.pop()
        return True

    monkeypatch.setattr(due, "_mend_index", mend)
    monkeypatch.setattr(due, "_PAUSE_SECONDS", 0.01)
    monkeypatch.setattr(due, "LEASE_MS", 3_600_000)
    assert await first_lease() > now_ms()
