"""What the operator calls a player.

A seat's code follows from its player's id, so whoever saw the id could take the seat and see its
hand. The operator gets a hash instead, and the way back is noted whenever one is shown.
"""

from api.i18n import N_
from api.players.store import digest_of
from api.refusals import RefusalCode, Refused
from api.settings import DAY
from api.storage.connection import RedisConnection

KEPT_SECONDS = 30 * DAY


def handle_of(player: str) -> str:
    return digest_of(f"handle {player}")[:10]


def _key(handle: str) -> str:
    return f"mb:admin-player:{handle}"


class Handles:
    def __init__(self, connection: RedisConnection) -> None:
        self._connection = connection

    async def show(self, player: str) -> str:
        await self._connection.command("SETEX", _key(handle_of(player)), KEPT_SECONDS, player)
        return handle_of(player)

    async def player_of(self, typed: str) -> str:
        handle = typed.strip().lower()[:20]
        if handle.isalnum() and (found := await self._connection.command("GET", _key(handle))):
            return str(found.decode())
        raise no_such_player()

    async def drop(self, player: str) -> None:
        await self._connection.command("DEL", _key(handle_of(player)))


def no_such_player() -> Refused:
    message = N_("There is no such player. Take their id from a report or from their table.")
    return Refused(RefusalCode.NOT_FOUND, message)
