"""The connection to Redis, single or clustered. Each call soon ends in a result or a refusal."""

import asyncio
import hashlib
import logging
import re
from collections.abc import Awaitable, Callable, Sequence
from importlib.resources import files
from typing import Any, TypeVar

from redis.asyncio import Redis, RedisCluster
from redis.asyncio.client import PubSub
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import NoScriptError, RedisClusterException, RedisError

from api import metrics
from api.refusals import damaged, unavailable

log = logging.getLogger(__name__)
T = TypeVar("T")
Client = Redis | RedisCluster
Argument = str | bytes | int

CALL_SECONDS = 2.0
CONNECTIONS = 50
OLDEST_REDIS = (6, 2)
FAILURES = (RedisError, RedisClusterException, OSError, TimeoutError)


class _TooOld(RedisError):
    pass


class Script:
    def __init__(self, name: str) -> None:
        self.source = files("api.store").joinpath("lua", f"{name}.lua").read_text("utf-8")
        self.sha = hashlib.sha1(self.source.encode(), usedforsecurity=False).hexdigest()


class RedisConnection:
    """Connects at first use, so that a process can start while Redis is down."""

    def __init__(self, url: str) -> None:
        self._url = url
        self._client: Client | None = None
        self._connecting = asyncio.Lock()
        # Callers queue here, where the pools of redis-py would raise.
        self._slots = asyncio.Semaphore(CONNECTIONS)
        self._failing = False

    async def call(self, action: Callable[[Any], Awaitable[T]]) -> T:
        """Run `action` with the client. Both kinds of client take the same commands."""
        try:
            async with asyncio.timeout(CALL_SECONDS), self._slots:
                result = await action(self._client or await self._connect())
        except FAILURES as error:
            if "WRONGTYPE" in str(error):
                raise damaged() from None
            metrics.STORE_ERRORS.inc()
            if not self._failing:
                why = str(error) if isinstance(error, _TooOld) else type(error).__name__
                log.warning("Redis is unavailable: %s", why)
                self._failing = True
            raise unavailable() from None
        if self._failing:
            log.info("Redis is back")
            self._failing = False
        return result

    async def command(self, *words: Argument) -> Any:
        return await self.call(lambda redis: redis.execute_command(*words))

    async def run(self, script: Script, keys: Sequence[str], *args: Argument) -> Any:
        async def evaluate(redis: Any) -> Any:
            try:
                return await redis.evalsha(script.sha, len(keys), *keys, *args)
            except NoScriptError:
                return await redis.eval(script.source, len(keys), *keys, *args)

        return await self.call(evaluate)

    async def pubsub(self) -> PubSub:
        async def open_on(redis: Client) -> PubSub:
            if isinstance(redis, Redis):
                return redis.pubsub()
            # A cluster repeats each message on every node, so any one will do.
            await redis.initialize()
            return redis.pubsub(node=redis.get_random_node())

        return await self.call(open_on)

    async def close(self) -> None:
        if self._client:
            await self._client.aclose()

    async def _connect(self) -> Client:
        async with self._connecting:
            if self._client is None:
                single = Redis.from_url(self._url, **_options())
                try:
                    info = await single.info()
                finally:
                    await single.connection_pool.disconnect()
                _check_version(str(info.get("redis_version", "")))
                clustered = info.get("cluster_enabled")
                self._client = (
                    RedisCluster.from_url(self._url, **_options()) if clustered else single
                )
            return self._client


def _check_version(version: str) -> None:
    """An older server answers pings and then fails every write, which tells a host nothing."""
    numbers = tuple(map(int, re.findall(r"\d+", version)))
    if numbers and numbers < OLDEST_REDIS:
        raise _TooOld("it is version {}, and {}.{} is needed".format(version, *OLDEST_REDIS))


def _options() -> dict[str, Any]:
    return {
        # A command whose reply was lost may have run, so only our callers may decide to retry.
        "retry": Retry(NoBackoff(), 0),
        "max_connections": 2 * CONNECTIONS,
        # `call` has the one time-out; a second for each read and write costs a task or a timer.
        "socket_timeout": None,
        "socket_connect_timeout": CALL_SECONDS / 2,
        "protocol": 2,
    }
