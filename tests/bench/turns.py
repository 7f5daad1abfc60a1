"""Whole games with four pages attached: the CPU time of a turn, in the web process and Redis.

A player moves half to one and a half times `--pace` seconds after their page asks them, and the
server has played one other game first. At a slower pace fewer updates are merged, and more polls
end empty. `lockstep` merges none. A request costs more here than in a batch, since its code has
left the processor's caches.
"""

import asyncio
import random
import statistics
import time
from functools import partial

from tests.bench.games import whole_game
from tests.bench.rig import cpu_seconds, rig
from tests.bench.wire import Connection, Page, attached

# They run, as the default ones do, but a slow start of the browsers cannot use them up.
CLOCKS = {"phase_seconds": 900, "response_seconds": 900}
IDLE_SECONDS = 6
WARMING_GAME = 99
EAGER_PAGE = partial(Page, named=False)


def next_post(table):
    steps = [table.take()]
    while table.steps and table.steps[0].follows_on:
        steps.append(table.take())
    return steps


async def by_page(table, pages, connection):
    steps = next_post(table)
    await pages[steps[0].seat].post(steps[0].decision, " ".join(step.move for step in steps))


async def by_graphql(table, pages, connection):
    await connection.play(table)


HOW = {by_page: "posted by pages", by_graphql: "sent over GraphQL"}


async def stage_games(bench, numbers=range(5)):
    """After another game has been played, since a new process must compile its templates."""
    scripts = [whole_game(number) for number in bench.run.games or numbers]
    [other] = await bench.stage([whole_game(WARMING_GAME)], **CLOCKS)
    async with attached(EAGER_PAGE, bench.site.port, [other]) as pages:
        while other.steps:
            send = by_page if len(other.steps) % 2 else by_graphql
            await play_in_lockstep(bench, other, pages[other.id], send)
    return await bench.stage(scripts, **CLOCKS), sum(script.turns for script in scripts)


async def play_in_lockstep(bench, table, pages, send):
    await send(table, pages, bench.connection)
    for page in pages:
        await page.reached(table.position)


def cpu_of(bench):
    return cpu_seconds(bench.site), cpu_seconds(bench.redis), time.perf_counter()


async def idle_shares(bench):
    """The shares of a core that the web process and Redis use with nobody connected."""
    # Until the last game's players have been signed off.
    await asyncio.sleep(7)
    before = cpu_of(bench)
    await asyncio.sleep(IDLE_SECONDS)
    site, redis, seconds = (end - start for start, end in zip(before, cpu_of(bench), strict=True))
    return site / seconds, redis / seconds


async def play_at_pace(bench, table, pages, send, seed):
    """A player moves a while after their page asks. Returns how long pages took to ask."""
    chance, connection, waits = random.Random(seed), Connection(bench.site.port), []
    sent = None
    while table.steps:
        await pages[table.steps[0].seat].asked(table.steps[0].decision)
        waits += [time.perf_counter() - sent] if sent else []
        await asyncio.sleep(bench.run.pace * chance.uniform(0.5, 1.5))
        sent = time.perf_counter()
        await send(table, pages, connection)
    for page in pages:
        await page.reached(table.position)
    connection.close()
    return waits


async def measure_games(bench, report, what, games, turns, idle):
    """`games` are (table, pages, send). What the processes use when idle is taken off."""
    # One commit starts a moment after the other, so that their moves do not fall together.
    await asyncio.sleep(0.37 * await bench.run.barrier.wait())
    before = cpu_of(bench)
    waits = await asyncio.gather(
        *(play_at_pace(bench, *game, seed) for seed, game in enumerate(games))
    )
    site, redis, seconds = (end - start for start, end in zip(before, cpu_of(bench), strict=True))
    site, redis = site - idle[0] * seconds, redis - idle[1] * seconds
    report(f"{what}, a move every {bench.run.pace:g} s", (site + redis) / turns * 1000, "ms")
    report("  Redis's part", redis / turns * 1000, "ms")
    report("  idling, which is left out", sum(idle) * seconds / turns * 1000, "ms")
    p95 = statistics.quantiles([wait for game in waits for wait in game], n=20)[-1]
    report("  from a move until the next question shows, p95", p95 * 1000, "ms")


async def paced(report, send):
    with rig() as bench:
        tables, turn_count = await stage_games(bench)
        idle = await idle_shares(bench)
        async with attached(Page, bench.site.port, tables) as pages:
            everyone = [page for table in pages.values() for page in table]
            requests = -sum(page.requests for page in everyone)
            if send is by_graphql:
                requests += sum(len(table.steps) for table in tables)
            games = [(table, pages[table.id], send) for table in tables]
            await measure_games(bench, report, f"a turn {HOW[send]}", games, turn_count, idle)
            requests += sum(page.requests for page in everyone)
        report("  its requests", requests / turn_count, "requests")
        await bench.run.barrier.wait()


async def posted(report):
    await paced(report, by_page)


async def sent(report):
    await paced(report, by_graphql)


async def lockstep(report):
    """No change is merged with another: each move waits until all four pages have the last.

    The pages send no id, as in 9f4be60, so they get every change at once, and only by polling.
    """
    for send, how in HOW.items():
        with rig() as bench:
            tables, turn_count = await stage_games(bench)
            async with attached(EAGER_PAGE, bench.site.port, tables) as pages:
                while playing := [table for table in tables if table.steps]:
                    for table in playing:
                        async with bench.charging("turn", 0):
                            await play_in_lockstep(bench, table, pages[table.id], send)
            site, redis = bench.seconds["turn"], bench.seconds["redis", "turn"]
            report(f"a turn {how}, in lockstep", (site + redis) / turn_count * 1000, "ms")
            report("  Redis's part", redis / turn_count * 1000, "ms")
            await bench.run.barrier.wait()
