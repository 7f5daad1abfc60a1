"""Many tables and many watchers on one web process."""

import asyncio
import random
import statistics
import time
from functools import partial

from tests.bench.rig import cpu_seconds, rig
from tests.bench.wire import Connection, Page, Subscriber, attached

# These pages get every change at once, which is the most that a move can cost.
KINDS = {"pages": partial(Page, named=False), "full GraphQL views": Subscriber}


async def keep_moving(bench, tables, followers, every):
    """Each table makes its scripted moves, one `every` so many seconds, whatever the lag.

    Returns the seconds from each request until all the other seats had the move, and the
    share of a core that the server used.
    """
    chance, delays, start = random.Random(1), [], time.perf_counter()
    cpu = cpu_seconds(bench.site)

    async def play(table, due):
        connection = Connection(bench.site.port)
        while table.steps:
            await asyncio.sleep(due - time.perf_counter())
            step = table.steps[0]
            cursor = await connection.play(table)
            if step.events:
                for seat, follower in enumerate(followers[table.id]):
                    if seat != step.seat:
                        await follower.caught_up(table, cursor)
                delays.append(time.perf_counter() - due)
            due += every
        connection.close()

    await asyncio.gather(*(play(table, start + chance.uniform(0, every)) for table in tables))
    return delays, (cpu_seconds(bench.site) - cpu) / (time.perf_counter() - start)


async def latency(report):
    for name, kind in KINDS.items():
        with rig() as bench:
            tables = await bench.tables(200, moves=8)
            async with attached(kind, bench.site.port, tables) as followers:
                redis, start = cpu_seconds(bench.redis), time.perf_counter()
                delays, busy = await keep_moving(bench, tables, followers, every=3)
                redis = (cpu_seconds(bench.redis) - redis) / (time.perf_counter() - start)
            p95 = statistics.quantiles(delays, n=20)[-1]
            report(f"200 tables of {name}: p95 from move to others", p95 * 1000, "ms")
            report("  the web process used", busy * 100, "% of a core")
            report("  Redis used", redis * 100, "% of a core")


async def memory(report):
    for name, kind in KINDS.items():
        with rig() as bench:
            first, *tables = await bench.tables(251, moves=0)
            async with attached(kind, bench.site.port, [first]):
                before = bench.memory
                async with attached(kind, bench.site.port, tables):
                    each = (bench.memory - before) / (4 * len(tables)) / 1000
            report(f"memory for an idle connection, {name}", each, "KB")


async def more_tables(report):
    """Slowly enough that one process can carry the larger number."""
    busy = {}
    for count in (200, 2000):
        with rig() as bench:
            tables = await bench.tables(count, moves=1)
            async with attached(KINDS["pages"], bench.site.port, tables) as followers:
                _, busy[count] = await keep_moving(bench, tables, followers, every=40)
    report("2,000 tables of pages, moving every 40 s", busy[2000] / busy[200], "x the CPU of 200")


async def more_spectators(report):
    for name, kind in KINDS.items():
        with rig() as bench:
            [few], [many] = await bench.tables(1, moves=60), await bench.tables(1, moves=60)
            async with (
                attached(kind, bench.site.port, [few], spectators=20) as some,
                attached(kind, bench.site.port, [many], spectators=200) as more,
            ):
                turns = [(few, some[few.id]), (many, more[many.id])]
                while few.steps:
                    turns.reverse()
                    for table, followers in turns:
                        async with bench.charging(table.id, 1):
                            cursor = await bench.connection.play(table)
                            await asyncio.gather(
                                *(each.caught_up(table, cursor) for each in followers)
                            )
            ratio = bench.each(many.id) / bench.each(few.id)
            report(f"a move with 200 spectators, {name}", ratio, "x the CPU with 20")
