"""Rate limits in fixed windows, counted in Redis so that they hold across processes."""

import asyncio
import time
from enum import Enum, unique

from cachetools import TTLCache

from api.refusals import Refused, rate_limited
from api.storage import keys
from api.storage.connection import LuaScript, RedisConnection

_COUNT = LuaScript("storage/count")
_MINUTE, _DAY = 60, 86_400
# A counter that cannot be reached lets requests through: the table may be on a healthy shard.
# The wait is short, and not repeated at once, so that a refusal still comes within 3 seconds.
_PATIENCE_SECONDS = 0.75


@unique
class Rate(Enum):
    """So many in so many seconds. Those by address leave room for a hall of 200 players."""

    REQUESTS_BY_ADDRESS = 30_000, _MINUTE
    GUESTS_BY_ADDRESS = 400, _MINUTE
    TABLES_BY_ADDRESS = 300, _MINUTE
    RECORDINGS_BY_ADDRESS = 240, _MINUTE
    PICTURES_BY_ADDRESS = 60, _MINUTE
    CHANGES_BY_PLAYER = 3_000, _MINUTE
    TABLES_BY_PLAYER = 30, _MINUTE
    RECORDINGS_BY_PLAYER = 40, _MINUTE
    CHAT_BY_PLAYER = 10, 10
    REACTIONS_BY_PLAYER = 8, 10
    GROUP_CHANGES_BY_PLAYER = 90, _MINUTE
    CLUB_NOTICES_BY_PLAYER = 5, 5 * _MINUTE
    REPORTS_BY_PLAYER = 20, 60 * _MINUTE
    EXPORTS_BY_PLAYER = 10, 60 * _MINUTE
    DAILY_REVIEWS_BY_PLAYER = 100, _DAY
    DAILY_REVIEWS_BY_ADDRESS = 400, _DAY
    # These bound what one address can have stored.
    DAILY_GUESTS_BY_ADDRESS = 2_000, _DAY
    DAILY_TABLES_BY_ADDRESS = 2_500, _DAY
    DAILY_REPORTS_BY_ADDRESS = 120, _DAY
    DAILY_CLUBS_BY_ADDRESS = 200, _DAY
    DAILY_TOURNAMENTS_BY_ADDRESS = 150, _DAY
    DAILY_CHANGES_BY_ADDRESS = 300_000, _DAY
    DAILY_KEYS_BY_ADDRESS = 400_000, _DAY
    DAILY_CHAT_BYTES_BY_ADDRESS = 5_000_000, _DAY
    DAILY_UPLOAD_BYTES_BY_ADDRESS = 3_000_000, _DAY
    # For the whole server, so that opened records cannot crowd out games.
    DAILY_UPLOAD_BYTES = 50_000_000, _DAY


class RateLimiter:
    def __init__(self, connection: RedisConnection, enabled: bool) -> None:
        self.enabled = enabled
        self._connection = connection
        self._credit: TTLCache[tuple[Rate, str], list[int]] = TTLCache(50_000, ttl=_MINUTE)
        self._skip_until = 0.0

    async def spend(self, rate: Rate, who: str, amount: int = 1) -> None:
        if not self.enabled:
            return
        credit = self._credit.get((rate, who))
        if credit and credit[0] >= amount:
            credit[0] -= amount
            return
        if time.monotonic() < self._skip_until:
            return
        # The generous limits are drawn several at a time, which spares most requests a write.
        most, window = rate.value
        drawn = max(amount, min(50, most // 300) if most >= 3_000 else 1)
        try:
            async with asyncio.timeout(_PATIENCE_SECONDS):
                key = f"{keys.RATE_PREFIX}:{rate.name}:{who}"
                count, left_ms = await self._connection.run(_COUNT, (key,), drawn, window)
        except TimeoutError:
            self._skip_until = time.monotonic() + _PATIENCE_SECONDS
            return
        except Refused:
            return
        if count > most:
            raise rate_limited(left_ms / 1000)
        if drawn > amount:
            self._credit.setdefault((rate, who), [0])[0] += drawn - amount
