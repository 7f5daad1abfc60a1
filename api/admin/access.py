"""Who is an operator: whoever has opened a link from `magblast admin login`.

Links and sessions are random secrets of their own. No player's token has any part in them.
"""

import secrets

from api.players.store import digest_of
from api.settings import DAY
from api.storage.connection import RedisConnection
from api.storage.scanning import scan_keys

LINK_SECONDS = 600
SESSION_SECONDS = 14 * DAY


def _link(code: str) -> str:
    return f"mb:admin-access:link:{digest_of(code)}"


def _session(secret: str) -> str:
    return f"mb:admin-access:session:{digest_of(secret)}"


class OperatorAccess:
    def __init__(self, connection: RedisConnection) -> None:
        self._connection = connection

    async def new_link(self, operator: str) -> str:
        """The link's code. `operator` is a name for the log."""
        code = secrets.token_urlsafe(24)
        await self._connection.command("SETEX", _link(code), LINK_SECONDS, operator)
        return code

    async def is_link(self, code: str) -> bool:
        return bool(await self._connection.command("EXISTS", _link(code)))

    async def redeem(self, code: str) -> str | None:
        """A session's secret, for the first to ask."""
        if (operator := await self._connection.command("GETDEL", _link(code))) is None:
            return None
        secret = secrets.token_urlsafe(32)
        await self._connection.command("SETEX", _session(secret), SESSION_SECONDS, operator)
        return secret

    async def operator_of(self, secret: str) -> str | None:
        found = await self._connection.command("GET", _session(secret)) if secret else None
        return None if found is None else str(found.decode())

    async def end(self, secret: str) -> None:
        await self._connection.command("DEL", _session(secret))

    async def end_all(self) -> None:
        async for key in scan_keys(self._connection, "mb:admin-access:*"):
            await self._connection.command("DEL", key)
