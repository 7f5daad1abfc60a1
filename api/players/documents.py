"""One document of a kind for each player.

It is renewed, and erased, with its player: see `PlayerStore`. Nothing is stored for a player who
has expired or been forgotten.
"""

from collections.abc import Callable

from api.settings import DAY
from api.storage import keys
from api.storage.clock import now_ms
from api.storage.connection import RedisConnection
from api.storage.documents import DocumentKeys, DocumentRepository
from api.storage.formats import T


class PlayerDocuments(DocumentRepository[T]):
    def __init__(
        self, connection: RedisConnection, key: Callable[[str], str], kind: type[T]
    ) -> None:
        super().__init__(connection, kind)
        self._key = key

    def keys(self, id: str) -> DocumentKeys:
        return DocumentKeys(self._key(id), owner=keys.player(id))

    def expires_at(self, document: T) -> int:
        """This counts only if someone has taken the expiry off the player's own key."""
        return now_ms() + 365 * DAY * 1000
