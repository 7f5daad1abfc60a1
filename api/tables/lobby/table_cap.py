"""The cap on a player's tables, which holds for requests that come at once too."""

import contextlib
import secrets
from collections.abc import AsyncIterator

from api import bounds
from api.i18n import N_
from api.players.guests import Caller
from api.refusals import RefusalCode, Refused, rate_limited
from api.storage import keys
from api.storage.connection import RedisConnection
from api.storage.rate_limits import Rate, RateLimiter
from api.tables.lists.service import Listing

# The requests that a process leaves behind if it dies stop counting after this.
_PENDING_SECONDS = 15


class TableCap:
    def __init__(self, listing: Listing, connection: RedisConnection, limiter: RateLimiter) -> None:
        self._listing = listing
        self._connection = connection
        self._rate_limiter = limiter

    @contextlib.asynccontextmanager
    async def new_table(self, caller: Caller, takes_place: bool = True) -> AsyncIterator[None]:
        """Make the table inside this. One that takes no place is only rate limited."""
        await self._rate_limiter.spend(Rate.TABLES_BY_PLAYER, caller.signed_in().id)
        await self._rate_limiter.spend(Rate.TABLES_BY_ADDRESS, caller.address)
        await self._rate_limiter.spend(Rate.DAILY_TABLES_BY_ADDRESS, caller.address)
        async with self.new_seat(caller) if takes_place else contextlib.nullcontext():
            yield

    @contextlib.asynccontextmanager
    async def new_seat(self, caller: Caller) -> AsyncIterator[None]:
        """Commit the seat inside this."""
        if not self._rate_limiter.enabled:
            yield
            return
        key, own = keys.pending_joins(caller.signed_in().id), secrets.token_hex(8)
        # Requests are counted before tables, so that a seat is always in one count or the other.
        *_, pending = await self._connection.pipeline(
            ("SADD", key, own), ("EXPIRE", key, _PENDING_SECONDS), ("SCARD", key), key=key
        )
        try:
            await self._check(caller, under_way=pending - 1)
            yield
        finally:
            with contextlib.suppress(Refused):
                await self._connection.command("SREM", key, own)

    async def _check(self, caller: Caller, under_way: int) -> None:
        most, most_left = bounds.MAX_UNFINISHED_TABLES_PER_PLAYER, bounds.MAX_LEFT_GAMES_PER_PLAYER
        if await self._listing.remembered(caller) + under_way < min(most, most_left):
            return
        unfinished, left = await self._listing.count_running(caller)
        if unfinished >= most:
            message = N_("You have %(most)s unfinished tables. Leave or finish one first.")
            raise Refused(RefusalCode.RATE_LIMITED, message, most=most)
        if left >= most_left:
            message = N_("Bots are still finishing %(most)s games that you left. Try again later.")
            raise Refused(RefusalCode.RATE_LIMITED, message, most=most_left, retry_after=60)
        if unfinished + under_way >= most:
            raise rate_limited(1)
