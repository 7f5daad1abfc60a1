"""The notifications that are yet to be sent. Each shard has a queue, which its commits add to."""

from collections.abc import Awaitable, Callable, Collection
from typing import NamedTuple

from api.settings import DAY
from api.storage import keys
from api.storage.connection import LuaScript, RedisConnection
from api.tables.storage.snapshot import Snapshot

_LEASE = LuaScript("storage/lease")
_FINISH = LuaScript("tables/storage/outbox_finish")
# For a queue that nobody reads any more.
LIFE_SECONDS = 8 * DAY


class Notice(NamedTuple):
    """It holds no text: what to say, and whether to, is decided when it is sent."""

    occasion: str
    # For an announcement, the id of whatever it is about.
    table_id: str
    player: str
    # The digest of a token. Empty until the notice is split into one for each device.
    device: str = ""

    @property
    def member(self) -> str:
        return " ".join(self)


class News(NamedTuple):
    # English, marked with N_, and what fills its placeholders.
    text: str
    facts: dict[str, str]
    # When it is no longer worth telling.
    until: int
    # The player can see it on a page, and is told only once they look away.
    in_view: bool = False
    # The page that it opens, and since when it has been true. For a table, both are filled in.
    path: str = ""
    since: int = 0


# From a table, a player and whether they are looking at it. None if there is nothing to tell.
Judge = Callable[[Snapshot, str, bool], Awaitable[News | None]]
# As a judge, for a notice that is about no table. It gets the notice's id and a player.
Announcer = Callable[[str, str], Awaitable[News | None]]


class Outbox:
    def __init__(self, connection: RedisConnection) -> None:
        self._connection = connection

    async def add(self, table_id: str, notices: Collection[Notice], due_at: int) -> None:
        if notices:
            key = keys.outbox(keys.shard_of(table_id))
            scored = dict.fromkeys((notice.member for notice in notices), due_at)
            await self._connection.call(lambda redis: redis.zadd(key, scored), key)
            await self._connection.command("EXPIRE", key, LIFE_SECONDS)

    async def lease(
        self, shard: int, now: int, until: int, most: int
    ) -> tuple[list[Notice], int | None]:
        """Those that are due, and when the shard's next one is."""
        due, next_at = await self._connection.run(_LEASE, [keys.outbox(shard)], now, until, most)
        notices = [Notice(*member.decode().split(" ", 3)) for member in due]
        return notices, int(float(next_at)) if next_at else None

    async def finish(
        self, notice: Notice, leased_until: int, following: Collection[Notice], due_at: int
    ) -> None:
        key = keys.outbox(keys.shard_of(notice.table_id))
        values = notice.member, leased_until, due_at, LIFE_SECONDS
        await self._connection.run(_FINISH, [key], *values, *(each.member for each in following))
