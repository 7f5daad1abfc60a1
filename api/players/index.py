"""For each player, the documents of one kind that hold something of theirs."""

from collections.abc import Awaitable, Callable

from msgspec import field

from api.players.documents import PlayerDocuments
from api.refusals import RefusalCode, ignoring
from api.storage.connection import RedisConnection
from api.storage.formats import Stored
from api.tables.storage.authors import AuthorStore


class Ids(Stored):
    # Oldest first.
    ids: list[str] = field(default_factory=list)


class PlayerIndex:
    """Call `add` before a commit that stores something of a player's, and `confirm` after it."""

    def __init__(
        self,
        connection: RedisConnection,
        key: Callable[[str], str],
        authors: AuthorStore,
        erase: Callable[[str, str], Awaitable[None]],
        most: int,
    ) -> None:
        """`erase` takes a player out of a document, given the two ids."""
        self._lists = PlayerDocuments(connection, key, Ids)
        self._authors, self._erase, self._most = authors, erase, most

    async def of(self, player: str) -> list[str]:
        """Newest first."""
        return (await self._lists.read(player)).ids[::-1]

    async def add(self, player: str, id: str) -> None:
        """When the list is full, the player is taken out of the oldest, since it will be lost."""

        async def add(listed: Ids) -> None:
            if id not in listed.ids:
                while len(listed.ids) >= self._most:
                    await self._erase_from(player, listed.ids.pop(0))
                listed.ids.append(id)

        await self._lists.change(player, add)

    async def confirm(self, player: str, id: str) -> None:
        """The player may have been forgotten between `add` and the commit."""
        if await self._authors.is_gone(player):
            await self._erase_from(player, id)

    async def erase(self, player: str) -> None:
        for id in await self.of(player):
            await self._erase_from(player, id)

    async def _erase_from(self, player: str, id: str) -> None:
        with ignoring(RefusalCode.NOT_FOUND, RefusalCode.UNREADABLE):
            await self._erase(player, id)
