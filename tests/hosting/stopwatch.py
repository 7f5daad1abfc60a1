"""A patch for a server, after which each reply tells how long it took.

It counts tenths of a second on the server's own loop, so that a stall of the machine is only one.
"""

import asyncio

from api.server.proxies import Proxies

untimed = Proxies.__call__


async def timed(proxies, scope, receive, send):
    tenths = 0

    async def count():
        nonlocal tenths
        while True:
            await asyncio.sleep(0.1)
            tenths += 1

    async def send_with_time(message):
        if message["type"] == "http.response.start":
            message["headers"] = [*message["headers"], (b"tenths", b"%d" % tenths)]
        await send(message)

    counting = asyncio.create_task(count())
    try:
        await untimed(proxies, scope, receive, send_with_time)
    finally:
        counting.cancel()


Proxies.__call__ = timed
