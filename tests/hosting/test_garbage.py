"""A process collects garbage seldom, so what it does all the time must leave no cycle."""

import asyncio
import gc
import weakref

from api.storage.connection import redis_timeout


def test_a_call_to_redis_does_not_keep_its_task_alive():
    async def call():
        async with redis_timeout(1):
            await asyncio.sleep(0)

    async def outlives():
        await (task := asyncio.create_task(call()))
        task = weakref.ref(task)
        # The loop holds it until this step ends.
        await asyncio.sleep(0)
        return task() is not None

    gc.disable()
    try:
        assert not asyncio.run(outlives())
    finally:
        gc.enable()
