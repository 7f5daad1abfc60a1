"""The services of a process inside a test's own event loop, on a real Redis."""

import asyncio
import contextlib
import inspect
import time
from unittest import mock

from api.players.guests import Caller
from api.refusals import Refused
from api.services import Services
from api.settings import Settings
from api.storage import rate_limits

SPECTATOR = Caller(None, "127.0.0.1")


@contextlib.asynccontextmanager
async def running(redis_url, worker=False, web=True, **settings):
    services = Services(redis_url, Settings(**{"rate_limits": False} | settings))
    async with services.running(worker, web):
        yield services


@contextlib.asynccontextmanager
async def rate_limited(redis_url):
    """With limits that count every request. The real ones let some through after a stall."""
    with mock.patch.object(rate_limits, "_PATIENCE_SECONDS", 60):
        async with running(redis_url, rate_limits=True) as services:
            yield services


async def until(check, seconds=20):
    """What `check` first returns that is true. It may be async; a refusal counts as false."""
    give_up = time.monotonic() + seconds
    while True:
        with contextlib.suppress(Refused):
            found = check()
            if found := await found if inspect.isawaitable(found) else found:
                return found
        assert time.monotonic() < give_up, f"waited {seconds} s"
        await asyncio.sleep(0.02)


async def until_table(services, caller, table_id, check, seconds=20):
    async def look():
        table_view = await services.view(caller, table_id)
        return check(table_view) and table_view

    return await until(look, seconds)
