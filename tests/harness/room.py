"""A site in the test's own process, where the test says who is present and what time it is.

Nothing happens in it by itself: no worker runs, and attendance is checked when time is moved on.
Each test gets the same deals, and the same choices of the bots, in every run.
"""

import asyncio
import contextlib
import random
import socket
import threading
import time

import pytest
import uvicorn

from api.app import create_app
from api.players.guests import Caller
from api.refusals import RefusalCode, ignoring
from api.server import KEEP_ALIVE_SECONDS
from api.services import Services
from api.settings import Settings
from api.storage import clock
from api.tables.live import watchers
from api.tables.live.attendance_checks import AttendanceChecks
from api.tables.storage import heartbeat
from api.tables.worker import autoplay
from engine import game
from engine.bots.levels import make_bot
from tests.harness.client import lobby
from tests.harness.processes import RedisServer, wait_until


class _SlowClock:
    """At most a millisecond passes between two readings, so a slow machine uses up no time."""

    def __init__(self):
        self._read_at = time.monotonic()
        # Redis expires keys by the real time, which must not catch up.
        self._now = time.time() + 3_600
        self._lock = threading.Lock()

    def now_ms(self):
        with self._lock:
            before, self._read_at = self._read_at, time.monotonic()
            self._now += min(self._read_at - before, 0.001)
            return int(self._now * 1000)


class Room:
    def __init__(self, redis_url, url):
        self.redis_url, self.url = redis_url, url
        self.services = Services(redis_url, Settings(rate_limits=False))
        self.loop = asyncio.new_event_loop()
        self.skipped_ms = 0
        self.chance = random.Random(0)
        self._open = {}

    def run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self.loop).result(60)

    def player_of(self, person):
        """`person` is a `Client` or a `Visitor`."""
        token = getattr(person, "token", None) or person.cookies.get("magblast_token")
        return self.run(self.services.guests.identify(token))

    def stored(self, table_id):
        return self.run(self.services.repository.load(table_id)).table

    def arrive(self, table_id, *people):
        """They keep the table open, as its page or a subscription does."""

        async def watch(player):
            stack = contextlib.ExitStack()
            stack.enter_context(self.services.watchers.watching(Caller(player, ""), table_id))
            return stack

        for person in people:
            self._close(table_id, person)
            self._open[table_id, person] = self.run(watch(self.player_of(person)))
        self.settle()

    def depart(self, table_id, *people):
        for person in people:
            self._close(table_id, person)
        self.settle()

    def empty(self):
        for table_id, person in list(self._open):
            self._close(table_id, person)
        self.settle()
        self.chance.seed(0)

    def settle(self):
        """End the moment for which a closed page still counts, and renew everyone's presence."""

        async def settle():
            watched = self.services.watchers._tables
            for table_id in list(watched):
                if watch := watched.get(table_id):
                    # As a spectator, so that the table is watched until the read is done.
                    with self.services.watchers.watching(Caller(None, ""), table_id) as watcher:
                        watch.left_at.clear()
                        watch._refresh_at = 0
                        with ignoring(RefusalCode.NOT_FOUND):
                            await watcher.fresh()
                    watch.left_at.clear()
                    watch._wake.set()
            self.services.repository.presence._noted.clear()
            self.services.listing._ranking._ranks.clear()

        self.run(settle())

    def wait(self, seconds):
        self.settle()
        self.skipped_ms += int(seconds * 1000)
        self.settle()
        self.run(self.services.attendance_checks.check(self.services.watchers.snapshots()))
        self.settle()

    def work(self, table_id):
        """What a worker does for a table that is due: its clocks, and then its bots."""
        change = self.services.repository.change
        self.run(change(table_id, lambda tx: autoplay.run_due(tx, None), reschedule=True))

    def _close(self, table_id, person):
        async def close(stack):
            stack.close()

        if stack := self._open.pop((table_id, person), None):
            self.run(close(stack))


@contextlib.contextmanager
def open_room(folder):
    async def never(self):
        pass

    def seeded_bot(level, seed, think_seconds):
        return make_bot(level, room.chance.getrandbits(32) if seed is None else seed, think_seconds)

    with (
        pytest.MonkeyPatch.context() as patch,
        RedisServer(folder) as redis,
        socket.create_server(("127.0.0.1", 0)) as listener,
    ):
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        room = Room(redis.url, f"http://127.0.0.1:{listener.getsockname()[1]}")
        slow = _SlowClock()
        patch.setattr(clock, "_local_ms", lambda: slow.now_ms() + room.skipped_ms)
        patch.setattr(clock, "correct", lambda *told: None)
        # Skipped time is no outage.
        patch.setattr(heartbeat, "_parse", lambda stored: clock.Downtime(served_at=2**53))
        patch.setattr(AttendanceChecks, "run", never)
        # A page that was fetched counts as open until `settle`, however slow the machine.
        patch.setattr(watchers, "LINGER_SECONDS", 3_600)
        patch.setattr(game, "new_seed", lambda: room.chance.randbytes(32).hex())
        patch.setattr(autoplay, "make_bot", seeded_bot)
        config = uvicorn.Config(
            create_app(room.services, worker=False),
            log_config=None,
            # The default of 5 seconds closes an idle connection just as httpx may use it again.
            timeout_keep_alive=KEEP_ALIVE_SECONDS,
        )
        server = uvicorn.Server(config)
        thread = threading.Thread(
            target=room.loop.run_until_complete, args=[server.serve([listener])]
        )
        thread.start()
        try:
            wait_until(lambda: server.started)
            yield room
        finally:
            # Or uvicorn would wait for the polls of closed pages.
            room.loop.call_soon_threadsafe(room.services.watchers.release)
            server.should_exit = True
            thread.join(30)
            room.loop.close()


def seats(client, table_id, field):
    return [seat[field] for seat in client.table(table_id, f"{{ seats {{ {field} }} }}")["seats"]]


def ask(client, table_id, field):
    return next(iter(client.table(table_id, f"{{ {field} }}").values()))


def started(room, *names, **options):
    """A game at which everyone is present."""
    table_id, host, *others = lobby(room, *names, **options)
    host.do("startGame", tableId=table_id)
    room.arrive(table_id, host, *others)
    return table_id, host, *others
