"""One document of a kind for each player.

It is renewed, and erased, with its player: see `PlayerStore`. Nothing is stored for a player who
has expired or been forgotten.
"""

from collections.abc import Callable
from functools import partial

from api.players.stored_data import WITH_PLAYER, DataKind
from api.services import Services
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


def add_player_documents(
    services: Services, name: str, kind: type[T], description: str
) -> PlayerDocuments[T]:
    """Lists them as stored data, which is exported whole. `name` is also part of their keys."""
    key = partial(keys.player_document, name)
    documents = PlayerDocuments(services.connection, key, kind)
    services.stored_data.add(
        DataKind(
            name=name,
            description=description,
            lifetime=WITH_PLAYER,
            player_keys=[key],
            export=lambda caller: documents.read(caller.signed_in().id),
        )
    )
    return documents
