"""Whether a Redis can be trusted with games. It is asked by INFO, since many forbid CONFIG."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from redis.exceptions import BusyLoadingError, NoPermissionError

from api.storage import clock, keys
from api.storage.failures import RIGHTS, Unfit

OLDEST_REDIS = (7, 0)
_API = Path(__file__).parents[1]
# Those that scripts call are read from the scripts.
_COMMANDS = """
    EVALSHA SUBSCRIBE UNSUBSCRIBE PING SCAN EXISTS DEL EXPIRE PEXPIRE PEXPIREAT PEXPIRETIME
    GET GETDEL GETEX SET SETEX PSETEX HGET HMGET HGETALL HSET HDEL LRANGE RPUSH RPUSHX LTRIM LPOS
    SADD SREM SCARD ZADD ZREM ZSCORE ZRANGE ZREVRANGE ZRANGEBYSCORE ZREVRANGEBYSCORE
"""


async def check(redis: Any, volatile: bool) -> dict[str, Any]:
    """One server's INFO, or `Unfit` with what to change. `volatile` accepts the loss of games."""
    try:
        info: dict[str, Any] = await redis.info()
        version = str(info.get("redis_version", ""))
        if (numbers := tuple(map(int, re.findall(r"\d+", version)))) and numbers < OLDEST_REDIS:
            raise Unfit("it is version {}, and {}.{} is needed".format(version, *OLDEST_REDIS))
        if info.get("loading"):
            raise BusyLoadingError("LOADING")
        await clock.ask(redis)
        rights = (_API / "storage/lua/rights.lua").read_text("utf-8")
        forbidden = await redis.eval(rights, 0, *_commands())
    except NoPermissionError:
        raise Unfit(f"its ACL must allow this user {RIGHTS}") from None
    if forbidden:
        names = b", ".join(forbidden[:3]).decode() + (" and more" if forbidden[3:] else "")
        raise Unfit(f"its ACL forbids {names}, and must allow this user {RIGHTS}")
    if not volatile:
        refuse_losses(info)
    return info


async def refuse_half_restored(redis: Any) -> None:
    if await redis.exists(keys.RESTORING):
        raise Unfit("a restore into it has not finished. Run `magblast restore` again")


def refuse_losses(info: Mapping[str, Any]) -> None:
    if found := list(losses(info)):
        way_out = "To accept the loss of games instead, set MAGBLAST_VOLATILE_REDIS=on"
        raise Unfit(f"{', and '.join(found)}. {way_out}")


def losses(info: Mapping[str, Any]) -> Iterator[str]:
    if (policy := info.get("maxmemory_policy", "noeviction")) != "noeviction":
        yield f"it evicts keys by {policy} when it is full (set maxmemory-policy to noeviction)"
    # While it reads its files, Redis reports that it keeps none.
    if info.get("aof_enabled") == 0 and not info.get("loading"):
        # Restarted with the new setting, Redis would ignore its snapshot and begin empty.
        yield (
            "it keeps no append-only file, so a restart loses moves (set appendonly to yes, "
            "first by CONFIG SET while it runs and then in its configuration)"
        )


@cache
def _commands() -> list[str]:
    scripts = "".join(script.read_text("utf-8") for script in _API.rglob("*.lua"))
    return sorted({*_COMMANDS.split(), *re.findall(r"call\('([A-Z]+)'", scripts)})
