"""A server to measure, tables in mid-game, and the scripts that their players follow."""

import asyncio
import contextlib
import sys
import tempfile
import time
from collections import Counter, deque
from pathlib import Path
from typing import NamedTuple

import psutil

from api.services import Services
from api.settings import Settings
from api.tables.model.events import ChatSaid
from engine.bots.levels import make_bot
from engine.game import Game
from engine.moves import Move
from engine.terms import BotLevel
from tests.bench.wire import Connection
from tests.harness.processes import RedisServer, Site
from tests.harness.staging import stage_in

NAMES = ["Ann", "Bob", "Cy", "Di"]
CAPTAIN = make_bot(BotLevel.CAPTAIN, seed=1)


class Step(NamedTuple):
    seat: int
    decision: str
    move: Move
    # Whether it was the decision's only move, and how many events it adds.
    forced: bool
    events: int


def step(game):
    seat = game.waiting_for()[0]
    decision = game.decision(seat)
    move = CAPTAIN.choose(game.view(seat), decision, ())
    return Step(
        seat, decision.key, move, len(decision.moves) == 1, len(game.apply(seat, move, "pew"))
    )


def mid_game(seed, moves):
    """Four Captains at the start of round 3, and their next moves, all before anyone is out."""
    for attempt in range(100):
        game, _ = Game.start(4, seed=f"bench {seed} {attempt}")
        while game.state.round < 3 and not game.over:
            step(game)
        start, steps = game.copy(), deque()
        while len(steps) < moves and len(game.state.living()) == 4:
            steps.append(step(game))
        if len(steps) == moves:
            return start, steps
    raise AssertionError("no game lasts that long")


class Table(NamedTuple):
    id: str
    tokens: list
    steps: deque


def cpu_seconds(process):
    """Linux's clock for another process, which is far finer than its tick counts."""
    return time.clock_gettime((~process.popen.pid << 3) | 2)


class Rig:
    def __init__(self, redis, site):
        self.redis, self.site = redis, site
        self.seconds, self.counts = Counter(), Counter()
        self.connection = Connection(site.port)

    async def tables(self, count, moves, first_seed=0, log_length=50):
        """Default clocks would end the scripts, so theirs are long, but running."""
        services, tables = Services(self.redis.url, Settings(rate_limits=False)), []
        filler = [ChatSaid(0, "Ann", "a line that makes the log longer")] * (
            log_length - len(NAMES)
        )
        async with services.running(worker=False):
            for seed in range(first_seed, first_seed + count):
                game, steps = mid_game(seed, moves)
                clocks = {"phase_seconds": 3600, "response_seconds": 3600}
                tables.append(
                    Table(*await stage_in(services, game, NAMES, filler, **clocks), steps)
                )
        return tables

    @contextlib.asynccontextmanager
    async def charging(self, what, count):
        """Charge the server's CPU time to `count` of `what`, with the work that trails a reply."""
        before = cpu_seconds(self.site)
        yield
        await asyncio.sleep(0.005)
        self.seconds[what] += cpu_seconds(self.site) - before
        self.counts[what] += count

    async def sample_floor(self, count=40, what="floor"):
        async with self.charging(what, count):
            for _ in range(count):
                assert (await self.connection.request("GET", "/floor"))[0] == 204

    def each(self, what):
        return self.seconds[what] / self.counts[what]

    def floors(self, what):
        return self.each(what) / self.each("floor")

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
    command = sys.executable, Path(__file__).with_name("server.py")
    with (
        tempfile.TemporaryDirectory() as folder,
        RedisServer(folder, durable=True) as redis,
        Site(folder, redis.url, command=command, MAGBLAST_RATE_LIMITS="off", **settings) as site,
    ):
        redis.client().set("floor", "1")
        yield Rig(redis, site)
        assert site.exceptions == []
