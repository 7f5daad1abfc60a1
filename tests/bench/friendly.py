"""Whole games of Friendly with a page at each seat: a round's cost, and presses at one instant."""

import asyncio
import random
import statistics
import time
from typing import NamedTuple

from tests.bench.rig import rig
from tests.bench.turns import CLOCKS, cpu_of, idle_shares
from tests.bench.wire import Page, attached


class Table(NamedTuple):
    id: str
    tokens: list
    stretches: list
    rounds: int


async def stage(bench, seats, numbers):
    wanted = [{"seed": f"friendly {n}", "seats": seats, "options": CLOCKS} for n in numbers]
    staged = await bench.run.checkout.call("stage_friendly.py", [bench.redis.url, wanted])
    await bench.run.barrier.wait()
    return [Table(*table) for table in staged]


async def play(table, pages, pace):
    """Each player moves a while after their page asks, and those who prepare do so at once."""
    chance = random.Random(table.stretches[0][0][1][0][1])

    async def posts_of(seat, posts):
        for decision, moves in posts:
            await pages[seat].asked(decision)
            await asyncio.sleep(pace * chance.uniform(0.5, 1.5))
            await pages[seat].post(decision, moves)

    for stretch in table.stretches:
        await asyncio.gather(*(posts_of(seat, posts) for seat, posts in stretch))


async def warm(bench):
    """A new process must first compile its templates."""
    [table] = await stage(bench, 2, [99])
    async with attached(Page, bench.site.port, [table]) as pages:
        await play(table, pages[table.id], 0)


async def rounds(report):
    for seats, numbers in ((4, range(4)), (8, range(2))):
        with rig() as bench:
            await warm(bench)
            tables = await stage(bench, seats, bench.run.games or numbers)
            idle = sum(await idle_shares(bench))
            async with attached(Page, bench.site.port, tables) as pages:
                everyone = [page for table in pages.values() for page in table]
                requests, before = -sum(page.requests for page in everyone), cpu_of(bench)
                await asyncio.gather(*(play(t, pages[t.id], bench.run.pace) for t in tables))
                site, redis, seconds = (b - a for a, b in zip(before, cpu_of(bench), strict=True))
                requests += sum(page.requests for page in everyone)
            count = sum(table.rounds for table in tables)
            cpu = site + redis - idle * seconds
            report(f"a round of Friendly with {seats} seats", cpu / count * 1000, "ms")
            report("  its requests", requests / count, "requests")
            await bench.run.barrier.wait()


async def at_once(report):
    """All eight send each move of their preparation at the same instant."""
    waits = []

    async def press(page, decision, moves):
        sent = time.perf_counter()
        await page.post(decision, moves)
        assert page.decision != decision, "the move was not made"
        return time.perf_counter() - sent

    with rig() as bench:
        await warm(bench)
        for table in await stage(bench, 8, bench.run.games or range(5)):
            async with attached(Page, bench.site.port, [table]) as by_table:
                pages = by_table[table.id]
                for stretch in table.stretches:
                    for step in range(max(len(posts) for _, posts in stretch)):
                        due = [(pages[s], *posts[step]) for s, posts in stretch if posts[step:]]
                        for page, decision, _ in due:
                            await page.asked(decision)
                        took = await asyncio.gather(*(press(*each) for each in due))
                        waits += took if len(due) == 8 else []
    p95 = statistics.quantiles(waits, n=20)[-1] if waits else 0
    report("eight presses at one instant: until the reply, p95", p95 * 1000, "ms")
    report("  presses", len(waits), "presses")
