"""All the use cases of one process, wired to one Redis. Each raises `Refused` to say no."""

import asyncio
import contextlib
from collections.abc import AsyncIterator

from api.settings import Settings
from api.store.feed import Feed
from api.store.link import Link
from api.store.players import PlayerStore
from api.store.rates import Rate, Rates, household
from api.store.tables import TableStore
from api.tables.chat import Chat
from api.tables.desk import Desk
from api.tables.guests import Caller, Guests
from api.tables.inbox import Inbox
from api.tables.listing import Listing
from api.tables.lobby import Lobby
from api.tables.play import Play
from api.tables.shelf import Shelf
from api.tables.watch import Watches
from api.tables.worker import Worker


class Hall:
    def __init__(self, redis_url: str, settings: Settings) -> None:
        self.settings = settings
        self._link = Link(redis_url)
        self._feed = Feed(self._link)
        self._rates = Rates(self._link, settings.rate_limits)
        players = PlayerStore(self._link, settings.guest_seconds)
        self.shelf = Shelf(TableStore(self._link), settings)
        desk = Desk(self.shelf, self._rates)
        self.look = desk.look
        self.guests = Guests(players, self._rates, settings)
        self.listing = Listing(desk, players)
        self.lobby = Lobby(desk, self.guests, self.listing)
        self.play = Play(desk)
        self.chat = Chat(desk)
        self.watches = Watches(self.shelf, self._feed)
        self.inbox = Inbox(self.listing, self._feed)

    async def admit(self, token: str | None, address: str) -> Caller:
        """Count a request against its address, and find out whose it is."""
        address = household(address)
        await self._rates.spend(Rate.REQUESTS_BY_ADDRESS, address)
        return Caller(await self.guests.identify(token), address)

    async def check_ready(self) -> None:
        await self._link.call(lambda redis: redis.ping())

    @contextlib.asynccontextmanager
    async def running(self, worker: bool) -> AsyncIterator[None]:
        jobs = [self._feed.run(), *([Worker(self.shelf, self._feed).run()] if worker else [])]
        tasks = [asyncio.create_task(job) for job in jobs]
        try:
            yield
        finally:
            await self.watches.close()
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
            await self._link.close()
