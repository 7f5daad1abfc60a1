"""Rate limits, counted in Redis so that they hold across processes."""

import ipaddress
from enum import Enum, unique
from functools import lru_cache
from typing import Any

from cachetools import TTLCache
from limits import parse
from limits.aio.storage import RedisStorage
from limits.aio.strategies import FixedWindowRateLimiter

from api.i18n import N_
from api.refusals import RefusalCode, Refused
from api.store import keys
from api.store.connection import RedisConnection


@unique
class Rate(Enum):
    """Those by address leave room for a full table, and more, behind one router."""

    REQUESTS_BY_ADDRESS = "30000/minute"
    GUESTS_BY_ADDRESS = "120/minute"
    DAILY_GUESTS_BY_ADDRESS = "2000/day"
    TABLES_BY_ADDRESS = "300/minute"
    FORMS_BY_ADDRESS = "1200/minute"
    RECORDINGS_BY_ADDRESS = "240/minute"
    CHANGES_BY_PLAYER = "3000/minute"
    TABLES_BY_PLAYER = "30/minute"
    RECORDINGS_BY_PLAYER = "40/minute"
    CHAT_BY_PLAYER = "10/10 seconds"


_ITEMS = {rate: parse(rate.value) for rate in Rate}


class _SharedClientStorage(RedisStorage):
    """Shares the connection's client, and so its time-outs and its knowledge of a cluster."""

    def __init__(self, client: Any) -> None:
        self._client = client
        super().__init__("async+redis://", implementation="redispy", key_prefix=keys.RATE_PREFIX)

    def configure_bridge(self) -> None:
        self.bridge.connection_getter = lambda readonly: self._client  # type: ignore[attr-defined]


class RateLimiter:
    def __init__(self, connection: RedisConnection, enabled: bool) -> None:
        self.enabled = enabled
        self._connection = connection
        self._limiter: FixedWindowRateLimiter | None = None
        self._credit: TTLCache[tuple[Rate, str], list[int]] = TTLCache(50_000, ttl=60)

    async def spend(self, rate: Rate, who: str) -> None:
        if not self.enabled:
            return
        credit = self._credit.get((rate, who))
        if credit and credit[0] > 0:
            credit[0] -= 1
            return
        # The generous limits are drawn ten at a time, which spares most
        # requests a write to Redis.
        item = _ITEMS[rate]
        block = 10 if item.amount >= 3000 else 1

        async def hit(redis: Any) -> bool:
            self._limiter = self._limiter or FixedWindowRateLimiter(_SharedClientStorage(redis))
            return await self._limiter.hit(item, rate.name, who, cost=block)

        if not await self._connection.call(hit):
            raise Refused(RefusalCode.RATE_LIMITED, N_("That was too much at once. Wait a little."))
        if block > 1:
            self._credit.setdefault((rate, who), [0])[0] += block - 1


@lru_cache(maxsize=4096)
def client_network(address: str) -> str:
    """What counts as one address: an IPv6 customer has a whole /64 to pick from."""
    try:
        parsed = ipaddress.ip_address(address)
    except ValueError:
        return "unknown"
    if isinstance(parsed, ipaddress.IPv6Address):
        return str(parsed.ipv4_mapped or ipaddress.IPv6Network((int(parsed), 64), strict=False))
    return address
