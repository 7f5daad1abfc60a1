"""The operator's notice, which every page shows."""

import zlib
from typing import NamedTuple

from api.storage.clock import now_ms
from api.storage.connection import RedisConnection
from api.storage.mirror import Mirror
from api.storage.pubsub import PubSub

_KEY = "mb:notice"


class Notice(NamedTuple):
    text: str = ""
    until: int = 0

    @property
    def id(self) -> str:
        """A reader who has closed one notice still gets the next."""
        return f"{zlib.crc32(repr(self).encode()):x}"


class SiteNotice:
    def __init__(self, connection: RedisConnection, pubsub: PubSub) -> None:
        self._connection = connection
        self.mirror = Mirror(connection, pubsub, "mb:notice-changed", self._load, Notice())

    @property
    def current(self) -> Notice | None:
        notice = self.mirror.value
        return notice if notice.text and notice.until > now_ms() else None

    async def show(self, text: str, seconds: int) -> None:
        """An empty text takes the notice down."""
        await self._connection.command("SETEX", _KEY, seconds, text)
        await self.mirror.announce()

    async def _load(self) -> Notice:
        if text := await self._connection.command("GET", _KEY):
            until = await self._connection.command("PEXPIRETIME", _KEY)
            return Notice(text.decode(errors="replace"), until)
        return Notice()
