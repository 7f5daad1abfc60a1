"""A server to measure, and tables on it whose players follow a script."""

import asyncio
import contextlib
import tempfile
import time
from collections import Counter, deque
from contextvars import ContextVar
from dataclasses import dataclass
from typing import NamedTuple

import psutil

from tests.bench.checkouts import Checkout
from tests.bench.games import mid_game
from tests.bench.wire import Connection
from tests.harness.processes import RedisServer, Site


class Run(NamedTuple):
    """One part on one commit. Commits that run side by side share `lock` and `barrier`."""

    checkout: Checkout
    pace: float
    games: list[int] | None
    cases: list[str] | None
    lock: asyncio.Lock
    barrier: asyncio.Barrier


RUN = ContextVar("RUN")


@dataclass
class Table:
    id: str
    tokens: list
    # The length of its log, after the steps that have been taken.
    position: int
    steps: deque

    def take(self):
        step = self.steps.popleft()
        self.position += step.events
        return step


def cpu_seconds(process):
    """Linux's clock for another process, which is far finer than its tick counts."""
    return time.clock_gettime((~process.popen.pid << 3) | 2)


class Rig:
    def __init__(self, run, redis, site):
        self.run, self.redis, self.site = run, redis, site
        self.seconds, self.counts = Counter(), Counter()
        self.connection = Connection(site.port)

    async def tables(self, count, moves, first_seed=0, log_length=50):
        """In mid-game. Default clocks would end the scripts, so theirs are long, but running."""
        scripts = [mid_game(seed, moves) for seed in range(first_seed, first_seed + count)]
        return await self.stage(scripts, log_length, phase_seconds=7200, response_seconds=7200)

    async def stage(self, scripts, log_length=None, **options):
        wanted = [
            {
                "seed": script.seed,
                "played": [step[:2] for step in script.played],
                "coming": [step[:2] for step in script.coming],
                "log_length": log_length,
                "options": options,
            }
            for script in scripts
        ]
        staged = await self.run.checkout.call("stage.py", [self.redis.url, wanted])
        await self.run.barrier.wait()
        tables = []
        for script, (*table, decisions) in zip(scripts, staged, strict=True):
            keyed = zip(script.coming, decisions, strict=True)
            tables.append(Table(*table, deque(step._replace(decision=key) for step, key in keyed)))
        return tables

    @contextlib.asynccontextmanager
    async def charging(self, what, count):
        """Charge the server's CPU time to `count` of `what`, with the work that trails a reply.

        The other commit waits meanwhile. Redis's time is kept under ("redis", what).
        """
        async with self.run.lock:
            site, redis = cpu_seconds(self.site), cpu_seconds(self.redis)
            yield
            await asyncio.sleep(0.005)
            self.seconds[what] += cpu_seconds(self.site) - site
            self.seconds["redis", what] += cpu_seconds(self.redis) - redis
            self.counts[what] += count

    async def sample_floor(self, count=40):
        async with self.charging("floor", count):
            for _ in range(count):
                assert (await self.connection.request("GET", "/floor"))[0] == 204

    def each(self, what):
        return self.seconds[what] / self.counts[what]

    def forget(self):
        """Drop what was measured while caches were warming."""
        self.seconds.clear()
        self.counts.clear()

    @property
    def memory(self):
        return psutil.Process(self.site.popen.pid).memory_info().rss


@contextlib.contextmanager
def rig(**settings):
    """The Redis syncs every write to disk, as the private one does."""
    run = RUN.get()
    command = run.checkout.python, run.checkout.root / "tests" / "bench" / "server.py"
    settings = {"MAGBLAST_RATE_LIMITS": "off"} | settings
    with (
        tempfile.TemporaryDirectory() as folder,
        RedisServer(folder, durable=True) as redis,
        Site(folder, redis.url, command=command, **settings) as site,
    ):
        redis.client().set("floor", "1")
        yield Rig(run, redis, site)
        assert not site.exceptions, "\n".join(site.exceptions)
