"""Stored for Web Push: the server's key, each device's subscription, and what has been sent."""

from api.store import keys
from api.store.connection import RedisConnection
from api.store.players import PlayerStore, digest_of


class PushStore:
    """A subscription belongs to a token, so signing a device out also silences it."""

    def __init__(self, connection: RedisConnection, players: PlayerStore, lasts_seconds: float):
        self._connection = connection
        self._players = players
        self._lasts_ms = max(1, int(lasts_seconds * 1000))

    async def server_key(self) -> bytes | None:
        key: bytes | None = await self._connection.command("GET", keys.PUSH_KEY)
        return key

    async def offer_server_key(self, key: bytes) -> None:
        """The first process to offer one wins."""
        await self._connection.command("SETNX", keys.PUSH_KEY, key)

    async def save(self, player_id: str, token: str, data: bytes) -> None:
        await self._connection.command("HSET", keys.player_push(player_id), digest_of(token), data)
        await self._renew(player_id)

    async def subscriptions(self, player_id: str) -> dict[str, bytes]:
        """By the digest of their token. Those of devices that were signed out are dropped."""
        stored = await self._connection.call(lambda r: r.hgetall(keys.player_push(player_id)))
        found = {}
        for field, data in stored.items():
            if await self._players.is_live(player_id, field.decode()):
                found[field.decode()] = data
            else:
                await self.drop(player_id, field.decode())
        if found:
            await self._renew(player_id)
        return found

    async def drop(self, player_id: str, token_digest: str) -> None:
        await self._connection.command("HDEL", keys.player_push(player_id), token_digest)

    async def drop_all(self, player_id: str) -> None:
        await self._connection.command("DEL", keys.player_push(player_id))

    async def is_first(self, player_id: str, subject: str, occasion: str, seconds: int) -> bool:
        """True once for each new occasion of a subject, whichever process asks."""
        key = keys.pushed(player_id, subject)
        last = await self._connection.call(lambda r: r.set(key, occasion, ex=seconds, get=True))
        return bool(last != occasion.encode())

    async def _renew(self, player_id: str) -> None:
        await self._connection.command("PEXPIRE", keys.player_push(player_id), self._lasts_ms)
