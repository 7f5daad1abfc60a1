"""Stored for Web Push: the server's tokens, and each device's subscription."""

import hashlib
from collections.abc import Callable

from api.notifications import keys as push_keys
from api.players.store import PlayerStore, digest_of
from api.storage.connection import LuaScript, RedisConnection

_LAPSE = LuaScript("notifications/lapse")


class PushStore:
    """A subscription belongs to a token, so signing a device out also silences it."""

    def __init__(self, connection: RedisConnection, players: PlayerStore, lasts_seconds: float):
        self._connection = connection
        self._players = players
        self._lasts_ms = max(1, int(lasts_seconds * 1000))

    async def save(self, player_id: str, token: str, data: bytes) -> None:
        await self._connection.command(
            "HSET", push_keys.player_push(player_id), digest_of(token), data
        )
        await self._renew(player_id)

    async def subscriptions(self, player_id: str) -> dict[str, bytes]:
        """By the digest of their token. Those of devices that were signed out are dropped."""
        stored = await self._connection.command("HGETALL", push_keys.player_push(player_id))
        found = {}
        for field, data in stored.items():
            if not await self._players.is_live(player_id, field.decode()):
                await self.drop(player_id, field.decode())
            elif data:
                found[field.decode()] = data
        if found:
            await self._renew(player_id)
        return found

    async def stored(self, player_id: str) -> list[bytes]:
        """Unlike `subscriptions`, this renews and drops nothing."""
        found = await self._connection.command("HGETALL", push_keys.player_push(player_id))
        return [data for data in found.values() if data]

    async def subscription(self, player_id: str, token_digest: str) -> bytes | None:
        """Empty if it has lapsed."""
        key = push_keys.player_push(player_id)
        data: bytes | None = await self._connection.command("HGET", key, token_digest)
        return data

    async def lapse(self, player_id: str, token_digest: str, ended: bytes) -> None:
        """Empties a subscription that its service has ended, so that the browser may renew it."""
        await self._connection.run(_LAPSE, [push_keys.player_push(player_id)], token_digest, ended)

    async def drop(self, player_id: str, token_digest: str) -> None:
        await self._connection.command("HDEL", push_keys.player_push(player_id), token_digest)

    async def drop_all(self, player_id: str) -> None:
        await self._connection.command("DEL", push_keys.player_push(player_id))

    async def token(self, subject: bytes, sign: Callable[[], str], seconds: int) -> str:
        """The token that is kept for a subject."""
        key = push_keys.push_token(hashlib.sha256(subject).hexdigest())
        return (await self._connection.get_or_set(key, lambda: sign().encode(), seconds)).decode()

    async def hold(self, endpoint: str, ms: int) -> None:
        """Nothing is to be sent to this endpoint for so long."""
        await self._connection.command("PSETEX", push_keys.push_hold(digest_of(endpoint)), ms, "")

    async def held_for(self, endpoint: str) -> int:
        left = await self._connection.command("PTTL", push_keys.push_hold(digest_of(endpoint)))
        return max(0, int(left))

    async def _renew(self, player_id: str) -> None:
        await self._connection.command("PEXPIRE", push_keys.player_push(player_id), self._lasts_ms)
