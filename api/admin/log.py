"""The log of what operators have done, and why."""

import asyncio
import contextlib
import secrets
from collections.abc import AsyncIterator
from typing import NamedTuple

from api.i18n import N_
from api.refusals import RefusalCode, Refused, ignoring
from api.settings import DAY
from api.storage.clock import now_ms
from api.storage.connection import RedisConnection
from api.storage.formats import Decoder, Stored, encode
from api.text import clean_message

KEPT_SECONDS = 365 * DAY
_KEY = "mb:admin-log"


class Cause(NamedTuple):
    """Who acts, and the reason that they typed."""

    operator: str
    reason: str


class LogEntry(Stored):
    id: str
    at: int
    operator: str
    # The command's name, and what it was given. That is never an address, or a player's words.
    action: str
    target: str
    reason: str


read_entry = Decoder(LogEntry)


class ActionLog:
    def __init__(self, connection: RedisConnection) -> None:
        self._connection = connection

    @contextlib.asynccontextmanager
    async def noting(self, cause: Cause, action: str, target: str = "") -> AsyncIterator[None]:
        """Act inside this. The entry comes first, and goes only if the action is turned down."""
        if not cause.reason.strip():
            raise Refused(RefusalCode.INVALID_INPUT, N_("Give a reason, for the log."))
        reason, now = clean_message(cause.reason), now_ms()
        entry = encode(LogEntry(secrets.token_hex(4), now, cause.operator, action, target, reason))
        await self._connection.pipeline(("ZADD", _KEY, now, entry), ("EXPIRE", _KEY, KEPT_SECONDS))
        try:
            yield
        except Refused as refused:
            if refused.code is RefusalCode.NOT_FOUND:
                await self._connection.command("ZREM", _KEY, entry)
            raise

    async def latest(self, most: int) -> list[LogEntry]:
        entries = []
        for data in await self._connection.command("ZREVRANGE", _KEY, 0, most - 1):
            with ignoring(RefusalCode.UNREADABLE):
                entries.append(read_entry(data))
        return entries

    async def keep_trimming(self) -> None:
        while True:
            with contextlib.suppress(Refused):
                oldest = now_ms() - KEPT_SECONDS * 1000
                await self._connection.command("ZREMRANGEBYSCORE", _KEY, "-inf", oldest)
            await asyncio.sleep(3_600)
