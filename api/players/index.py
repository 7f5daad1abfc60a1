"""For each player, the documents of one kind that hold something of theirs."""

from collections.abc import Callable
from functools import partial
from typing import Generic

from msgspec import field

from api.players.documents import PlayerDocuments
from api.players.guests import Caller
from api.refusals import RefusalCode, ignoring
from api.storage.documents import DocumentRepository, Edit
from api.storage.formats import Stored, T
from api.storage.keys import player_document
from api.tables.storage.authors import AuthorStore


class Ids(Stored):
    # Oldest first.
    ids: list[str] = field(default_factory=list)


class PlayerIndex(Generic[T]):
    """Call `add` before a commit that stores something of a player's, and `confirm` after it."""

    def __init__(
        self,
        documents: DocumentRepository[T],
        name: str,
        authors: AuthorStore,
        forget: Callable[[T, str], None],
        most: int,
    ) -> None:
        """`name` is part of its keys. `forget` takes a player out of a document."""
        self.key = partial(player_document, name)
        self._lists = PlayerDocuments(documents.connection, self.key, Ids)
        self._documents, self._authors, self._forget, self._most = documents, authors, forget, most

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

    async def change_all(self, player: str, edit: Edit[T], newest: int | None = None) -> None:
        for id in (await self.of(player))[:newest]:
            await self._change(id, edit)

    async def erase(self, caller: Caller) -> None:
        player = caller.signed_in().id
        for id in await self.of(player):
            await self._erase_from(player, id)

    async def _erase_from(self, player: str, id: str) -> None:
        await self._change(id, lambda document: self._forget(document, player))

    async def _change(self, id: str, edit: Edit[T]) -> None:
        with ignoring(RefusalCode.NOT_FOUND, RefusalCode.UNREADABLE):
            await self._documents.change(id, edit)
