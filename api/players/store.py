"""Stored guests: their tokens (hashed), their profiles and the tables they sat down at."""

import contextlib
import hashlib
from collections.abc import Callable, Collection

from api.refusals import RefusalCode, Refused, ignoring
from api.storage import keys
from api.storage.clock import now_ms
from api.storage.connection import RedisConnection


def digest_of(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def _tables_key(player_id: str, scenarios: bool) -> str:
    return keys.player_scenarios(player_id) if scenarios else keys.player_tables(player_id)


class PlayerStore:
    """Reading a token or a player renews it, so only what is unused expires."""

    def __init__(self, connection: RedisConnection, lasts_seconds: float) -> None:
        # What else lasts as long as a player. `StoredData` fills it.
        self.own_keys: list[Callable[[str], str]] = []
        self._connection = connection
        self._lasts_ms = max(1, int(lasts_seconds * 1000))
        # It must outlive its player, or revoked tokens would work again.
        self._allow_list_ms = 2 * self._lasts_ms

    async def save_token(self, player_id: str, token: str, data: bytes) -> None:
        await self._connection.command("PSETEX", keys.token(digest_of(token)), self._lasts_ms, data)
        await self._connection.command("RPUSHX", keys.player_tokens(player_id), digest_of(token))

    async def token(self, token: str) -> bytes | None:
        return await self._renewed(keys.token(digest_of(token)))

    async def drop_token(self, token: str) -> None:
        await self._connection.command("DEL", keys.token(digest_of(token)))

    async def allow_only(self, player_id: str, token: str) -> None:
        """Tokens are not indexed by player, so the others are revoked by an allow-list."""
        key = keys.player_tokens(player_id)
        await self._connection.pipeline(
            ("RPUSH", key, digest_of(token)),
            ("LTRIM", key, -1, -1),
            ("PEXPIRE", key, self._allow_list_ms),
        )

    async def is_live(self, player_id: str, token_digest: str) -> bool:
        """Whether a token still works. Asking does not renew it."""
        exists = await self._connection.command("EXISTS", keys.token(token_digest))
        return bool(exists) and await self.allows(player_id, token_digest)

    async def allows(self, player_id: str, token_digest: str) -> bool:
        """A player who has never signed other devices out has no allow-list."""
        key = keys.player_tokens(player_id)
        exists, place = await self._connection.pipeline(
            ("EXISTS", key), ("LPOS", key, token_digest)
        )
        return not exists or place is not None

    async def add_player(self, player_id: str, data: bytes) -> None:
        await self._connection.command("PSETEX", keys.player(player_id), self._lasts_ms, data)

    async def replace_player(self, player_id: str, data: bytes) -> None:
        """Does not bring back a player who has just been forgotten."""
        key = keys.player(player_id)
        await self._connection.call(lambda redis: redis.set(key, data, xx=True, keepttl=True), key)

    async def player(self, player_id: str) -> bytes | None:
        data = await self._renewed(keys.player(player_id))
        # Other nodes of a cluster hold most of these, and a player can do without them.
        with ignoring(RefusalCode.UNAVAILABLE):
            await self._connection.pipeline(
                ("PEXPIRE", keys.player_tokens(player_id), self._allow_list_ms),
                *(("PEXPIRE", key(player_id), self._lasts_ms) for key in self.own_keys),
            )
        return data

    async def drop_player(self, player_id: str) -> None:
        player = keys.player(player_id)
        others = keys.player_tokens, keys.player_scenarios, keys.player_transfer, *self.own_keys
        names = [key(player_id) for key in (*others, keys.player_forgetting)]
        # Those in the player's slot go at once, so that no crash can leave a document behind.
        in_slot = [name for name in names if f"{{{player}}}" in name]
        await self._connection.command("DEL", player, *in_slot)
        for name in names:
            if name not in in_slot:
                await self._connection.command("DEL", name)

    async def announce_change(self, player_id: str) -> None:
        """If this fails, pub/sub is down, and then no process trusts its cache."""
        with contextlib.suppress(Refused):
            await self._connection.command("PUBLISH", keys.PLAYERS_CHANNEL, player_id)

    async def save_transfer(self, code: str, data: bytes, seconds: int) -> None:
        await self._connection.command("SETEX", keys.transfer(digest_of(code)), seconds, data)

    async def transfer(self, code: str) -> bytes | None:
        data: bytes | None = await self._connection.command("GET", keys.transfer(digest_of(code)))
        return data

    async def take_transfer(self, code: str) -> bool:
        return bool(await self._connection.command("DEL", keys.transfer(digest_of(code))))

    async def allow_only_transfer(self, player_id: str, code: str, seconds: int) -> None:
        key = keys.player_transfer(player_id)
        await self._connection.command("SETEX", key, seconds, digest_of(code))

    async def allows_transfer(self, player_id: str, code: str) -> bool:
        newest = await self._connection.command("GET", keys.player_transfer(player_id))
        return newest in (None, digest_of(code).encode())

    async def add_table(self, player_id: str, table_id: str, scenario: bool = False) -> None:
        """Makes no list for a player who is gone."""
        key = _tables_key(player_id, scenario)
        *_, exists = await self._connection.pipeline(
            ("ZADD", key, now_ms(), table_id),
            ("PEXPIRE", key, self._lasts_ms),
            ("EXISTS", keys.player(player_id)),
        )
        if not exists:
            await self._connection.command("DEL", key)

    async def restore_table(
        self, player_id: str, table_id: str, added_at: int, scenario: bool
    ) -> None:
        """Leaves a listed table where it is, and makes no list for a player who is gone."""
        key = _tables_key(player_id, scenario)
        exists, listed = await self._connection.pipeline(
            ("EXISTS", keys.player(player_id)), ("ZSCORE", key, table_id)
        )
        if exists and listed is None:
            await self._connection.pipeline(
                ("ZADD", key, added_at, table_id), ("PEXPIRE", key, self._lasts_ms)
            )

    async def tables(self, player_id: str, scenarios: bool = False) -> list[tuple[str, int]]:
        """Newest first, each with the time that it was added."""
        key = _tables_key(player_id, scenarios)
        found = await self._connection.call(
            lambda redis: redis.zrevrange(key, 0, -1, withscores=True), key
        )
        return [(table_id.decode(), int(added_at)) for table_id, added_at in found]

    async def drop_tables(
        self, player_id: str, table_ids: Collection[str], scenarios: bool = False
    ) -> None:
        if table_ids:
            await self._connection.command("ZREM", _tables_key(player_id, scenarios), *table_ids)

    async def _renewed(self, key: str) -> bytes | None:
        data: bytes | None = await self._connection.command("GETEX", key, "PX", self._lasts_ms)
        return data
