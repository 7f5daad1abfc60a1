"""The use cases of one process, wired to one Redis. Each raises `Refused` on refusal."""

import asyncio
import contextlib
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from typing import Any, TypeVar

from api.features import installed
from api.i18n import DEFAULT_LANGUAGE
from api.players.bans import Bans
from api.players.data_kinds import data_kinds
from api.players.groups import Groups
from api.players.guests import Caller, Guests
from api.players.store import PlayerStore
from api.players.stored_data import StoredData
from api.refusals import Refused
from api.settings import Settings
from api.storage import keys, setup_warnings
from api.storage.connection import RedisConnection
from api.storage.idempotency import IdempotencyStore
from api.storage.migrations import Migration
from api.storage.notice import SiteNotice
from api.storage.pubsub import PubSub
from api.storage.rate_limits import Rate, RateLimiter
from api.tables.access import TableAccess
from api.tables.chat.service import Chat
from api.tables.evenings.service import Evenings
from api.tables.lists.service import Listing
from api.tables.live.attendance_checks import AttendanceChecks
from api.tables.live.inbox import Inbox
from api.tables.live.watchers import Watchers
from api.tables.lobby.service import Lobby
from api.tables.lobby.table_cap import TableCap
from api.tables.orders.service import Ordering
from api.tables.play.service import Play
from api.tables.scenarios.service import Scenarios
from api.tables.seats.service import Seats
from api.tables.solo.service import Solo
from api.tables.storage.outbox import Announcer, Judge, Outbox
from api.tables.storage.repository import TableRepository
from api.tables.stored_data import TableData
from api.tables.worker.scheduler import OriginReport, Report, Worker
from api.throttle import client_network

log = logging.getLogger(__name__)
T = TypeVar("T")
Job = Callable[[], Coroutine[Any, Any, None]]

RESTART_SECONDS = 5.0


class Services:
    def __init__(self, redis_url: str, settings: Settings, restoring: bool = False) -> None:
        self.settings = settings
        connection = RedisConnection(redis_url, settings.volatile_redis, restoring)
        self.connection = connection
        self.pubsub = PubSub(connection)
        self.rate_limiter = RateLimiter(connection, settings.rate_limits)
        self.idempotency = IdempotencyStore(connection, self.rate_limiter)

        self.players = PlayerStore(connection, settings.guest_seconds)
        self.guests = Guests(self.players, self.rate_limiter, settings)
        self.bans = Bans(connection, self.pubsub, settings)
        self.notice = SiteNotice(connection, self.pubsub)

        self.repository = TableRepository(connection, settings)
        self.check_ready = self.repository.heartbeat.check
        self.access = access = TableAccess(self.repository, self.rate_limiter)
        self.view = access.view
        self.listing = Listing(access, self.players)
        cap = TableCap(self.listing, connection, self.rate_limiter)
        self.lobby = Lobby(access, self.guests, self.listing, cap)
        self.evenings = Evenings(access, self.guests, self.listing, self.lobby)
        self.scenarios = Scenarios(self.listing, self.lobby)
        self.seats = Seats(access, self.guests, self.listing, cap)
        self.solo = Solo(access, self.lobby)
        self.play = Play(access)
        self.ordering = Ordering(access)
        self.chat = Chat(access)
        self.watchers = Watchers(self.repository, self.pubsub)
        self.attendance_checks = AttendanceChecks(access, self.watchers.snapshots)
        self.inbox = Inbox(self.listing, self.pubsub)
        self.outbox = Outbox(connection)
        self.table_data = TableData(self.repository, self.listing)
        authors = self.repository.authors
        self.stored_data = StoredData(self.guests, self.players, self.rate_limiter, authors)
        for kind in (*data_kinds(settings), *self.table_data.kinds()):
            self.stored_data.add(kind)

        # The features add to these, and to `stored_data`.
        self.reports: list[Report] = []
        # By the kind of origin: each is told the results of its own tables, at least once.
        self.origins: dict[str, OriginReport] = {}
        self.judges: dict[str, Judge] = {}
        self.announcers: dict[str, Announcer] = {}
        self.groups = Groups(connection)
        # By path, the titles of the pages that every page links to, marked with N_.
        self.footer_links: dict[str, str] = {}
        self.jobs: list[Job] = [self.pubsub.run, self.attendance_checks.run]
        self.worker_jobs: list[Job] = [self._run_due_tables]
        self._added: dict[type, Any] = {}
        self.add_migration(keys.ANY_TABLE, self.table_data.migrate, keys.WORDS_MIGRATED)
        for feature in installed():
            feature.start(self)

    def add(self, use_cases: T) -> T:
        self._added[type(use_cases)] = use_cases
        return use_cases

    def add_migration(
        self, pattern: str, migrate: Callable[[str], Awaitable[None]], done_key: str
    ) -> None:
        migration = Migration(self.connection, pattern, migrate, done_key)
        self.worker_jobs.append(migration.run)
        self.stored_data.migrations.append(migration.complete)

    def __getitem__(self, kind: type[T]) -> T:
        """What a feature has added, as in `services[Clubs]`."""
        found: T = self._added[kind]
        return found

    async def authenticate(
        self, token: str | None, address: str, language: str = DEFAULT_LANGUAGE
    ) -> Caller:
        """Count a request against its address, and find out whose it is."""
        await self.rate_limiter.spend(Rate.REQUESTS_BY_ADDRESS, client_network(address))
        return await self.admit(token, address, language)

    async def admit(self, token: str | None, address: str, language: str) -> Caller:
        """Raises `Banned` for a banned player or address."""
        player = await self.guests.identify(token)
        caller = Caller(player, client_network(address), token or "", language)
        await self.bans.check(caller)
        return caller

    async def is_probe(self, code: str) -> bool:
        """Whether `magblast doctor` has just stored this code."""
        return bool(await self.connection.command("EXISTS", keys.probe(code)))

    async def _run_due_tables(self) -> None:
        await Worker(
            self.repository, self.pubsub, self.reports, self.origins, self.listing.relist
        ).run()

    @contextlib.asynccontextmanager
    async def running(self, worker: bool, web: bool = True) -> AsyncIterator[None]:
        """`worker` runs bots, clocks and reviews. `web` says that players can move through it."""
        if web:
            # An outage ends here, before anyone is shown a clock.
            with contextlib.suppress(Refused):
                await self.check_ready()
                await self.bans.mirror.refresh()
        jobs = [*self.jobs, *(self.worker_jobs if worker else ())]
        jobs.append(lambda: setup_warnings.watch_settings(self.connection))
        if not worker:
            jobs.append(lambda: setup_warnings.watch_workers(self.connection))
        if web:
            jobs += self.bans.mirror.run, self.notice.mirror.run
            jobs.append(lambda: self.repository.heartbeat.run(lambda: not self.watchers.closing))
        tasks = [asyncio.create_task(_supervise(job)) for job in jobs]
        try:
            with self.pubsub.listening(keys.PLAYERS_CHANNEL, self.guests.cache.invalidate):
                yield
        finally:
            await self.watchers.close()
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
            await self.connection.close()


async def _supervise(job: Job) -> None:
    """Without its jobs, a process would look healthy while no bot moved and no clock ran out."""
    while True:
        try:
            return await job()
        except Exception:
            # It may have failed while it was tidying up after a cancellation.
            if (task := asyncio.current_task()) and task.cancelling():
                raise
            log.exception("a background job has failed, and will start again")
            await asyncio.sleep(RESTART_SECONDS)
