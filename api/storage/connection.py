"""The connection to Redis, single or clustered. Each call soon ends in a result or a refusal."""

import asyncio
import contextlib
import hashlib
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Coroutine, Hashable, Sequence
from importlib.resources import files
from typing import Any, TypeVar

from redis import exceptions
from redis.asyncio import Connection, Redis, RedisCluster, SSLConnection
from redis.asyncio.client import PubSub
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import MaxClientsReachedError, NoScriptError, RedisClusterException

from api.refusals import damaged, unavailable
from api.storage import fitness, tls
from api.storage.failures import FAILURES, FailureLog, HungUp, Unfit, code_of

T = TypeVar("T")
Client = Redis | RedisCluster
Argument = str | bytes | int

CALL_SECONDS = 2.0
# For waiting on a call that another task makes.
WAIT_SECONDS = CALL_SECONDS + 0.5
# For each node. More than `KEPT_CONNECTIONS` are closed once they have been idle this long.
CONNECTIONS = 8
KEPT_CONNECTIONS = 2
IDLE_SECONDS = 30.0
# Enough to halve the connections down to one.
RETRIES = 3
# For a cluster's other nodes to tell their settings, since one may be down.
NODE_SECONDS = 0.5
_TIMEOUT_STEPS = 20


class LuaScript:
    """Lua files, one after the other. "clubs/visit" is api/clubs/lua/visit.lua."""

    def __init__(self, *names: str) -> None:
        places = (name.rpartition("/") for name in names)
        self.source = "".join(
            files("api").joinpath(f"{package}/lua/{name}.lua").read_text("utf-8")
            for package, _, name in places
        )
        self.sha = hashlib.sha1(self.source.encode(), usedforsecurity=False).hexdigest()


class redis_timeout:
    """A time-out in many steps, so that a slow process does not blame Redis.

    A step takes at least one pass of the event loop, and a call on a new connection needs a dozen.
    Every call enters one, and a class costs less than `asynccontextmanager` would.
    """

    def __init__(self, seconds: float) -> None:
        self._step, self._timeout = seconds / _TIMEOUT_STEPS, asyncio.timeout(None)
        self._loop = asyncio.get_running_loop()

    async def __aenter__(self) -> None:
        await self._timeout.__aenter__()
        self._count_down(_TIMEOUT_STEPS)

    async def __aexit__(self, *error: Any) -> None:
        # Cancelling also frees the timer's reference to this, which would be a cycle.
        self._timer.cancel()
        await self._timeout.__aexit__(*error)

    def _count_down(self, left: int) -> None:
        if left:
            self._timer = self._loop.call_later(self._step, self._count_down, left - 1)
        else:
            self._timeout.reschedule(self._loop.time())


class _Node:
    """Calls to one server queue here, where the pools of redis-py would raise."""

    def __init__(self) -> None:
        self.size = CONNECTIONS
        self.slots = asyncio.Semaphore(CONNECTIONS)
        self.in_use = 0
        self.timed_out_at = 0.0
        # When it last needed more than the connections that are kept.
        self.busy_at: float | None = None


class RedisConnection:
    """Connects at first use, so that a process can start while Redis is down.

    Nothing is sent to a Redis that is unfit. `volatile` accepts one that can lose games, and
    `restoring` one into which a restore has not finished.
    """

    def __init__(self, url: str, volatile: bool = False, restoring: bool = False) -> None:
        self.failures = FailureLog()
        # How often the address turned out to lead to a replica.
        self.failovers = 0
        self._url = url
        self._volatile, self._restoring = volatile, restoring
        self._client: Client | None = None
        # The same client, if it is a cluster's. `isinstance` is too slow on these for every call.
        self._cluster: RedisCluster | None = None
        self._connecting = asyncio.Lock()
        self._nodes: defaultdict[str, _Node] = defaultdict(_Node)
        self._repairs: dict[Hashable, asyncio.Task[None]] = {}

    async def call(self, action: Callable[[Any], Awaitable[T]], key: str | None = None) -> T:
        """Run `action` with the client. Both kinds of client take the same commands.

        Give a `key` that it uses, and a cluster's hung node holds up only its own calls.
        """
        name = self.node_of(key)
        node = self._nodes[name]
        try:
            for retries_left in range(RETRIES, -1, -1):
                try:
                    result = await self._attempt(action, node)
                    break
                except FAILURES as error:
                    if not (retries_left and await self._mend(name, error)):
                        raise
        except FAILURES as error:
            if "WRONGTYPE" in str(error):
                raise damaged() from None
            self.failures.failed(self._explained(error), name)
            if isinstance(error, TimeoutError):
                self._after_silence(name)
            raise unavailable() from None
        self.failures.succeeded()
        if node.busy_at and time.monotonic() - node.busy_at > IDLE_SECONDS:
            node.busy_at = None
            self._reconnect(name, CONNECTIONS)
        return result

    async def command(self, name: str, *words: Argument) -> Any:
        """For a command whose first argument, if it has any, is its key."""
        key = str(words[0]) if words else None
        return await self.call(lambda redis: redis.execute_command(name, *words), key)

    async def get_or_set(
        self, key: str, make: Callable[[], bytes], seconds: int | None = None
    ) -> bytes:
        """The first process to make a value wins. Ask each time, since a restore may change it."""
        if (kept := await self.command("GET", key)) is None:
            new = make()
            kept = (
                await self.call(lambda r: r.set(key, new, seconds, nx=True, get=True), key) or new
            )
        return bytes(kept)

    async def pipeline(self, *commands: tuple[Argument, ...], key: str | None = None) -> Any:
        """In one round trip to each node, and not as a transaction. `key` is as for `call`."""

        async def run(redis: Any) -> Any:
            pipeline = redis.pipeline(transaction=False)
            for command in commands:
                pipeline.execute_command(*command)
            return await pipeline.execute()

        return await self.call(run, key) if commands else []

    async def run(self, script: LuaScript, keys: Sequence[str], *args: Argument) -> Any:
        async def evaluate(redis: Any) -> Any:
            try:
                return await redis.evalsha(script.sha, len(keys), *keys, *args)
            except NoScriptError:
                return await redis.eval(script.source, len(keys), *keys, *args)

        return await self.call(evaluate, keys[0])

    def node_of(self, key: str | None) -> str:
        """The address of a cluster's node, or else empty."""
        if key and self._cluster:
            with contextlib.suppress(RedisClusterException):
                node = self._cluster.get_node_from_key(key)
                return node.name if node else ""
        return ""

    async def is_cluster(self) -> bool:
        if self._client is None:
            await self.command("PING")
        return self._cluster is not None

    async def pubsub(self) -> PubSub:
        async def open_on(redis: Client) -> PubSub:
            if isinstance(redis, Redis):
                return redis.pubsub()
            # A cluster repeats each message on every node, so any one will do.
            await redis.initialize()
            return redis.pubsub(node=redis.get_random_node())

        return await self.call(open_on)

    async def why_unfit(self) -> str | None:
        """For a check before the start. A Redis that does not answer is judged when it does."""
        try:
            async with asyncio.timeout(CALL_SECONDS):
                await self._connect()
        except FAILURES as error:
            return str(error) if isinstance(error, Unfit) else None
        finally:
            await self.close()
        return None

    async def close(self) -> None:
        for repair in self._repairs.values():
            repair.cancel()
        await asyncio.gather(*self._repairs.values(), return_exceptions=True)
        if self._client:
            with contextlib.suppress(*FAILURES):
                await self._client.aclose()

    async def _attempt(self, action: Callable[[Any], Awaitable[T]], node: _Node) -> T:
        queued_at = time.monotonic()
        async with node.slots:
            # Time in the queue does not count while Redis is answering those in front.
            if node.timed_out_at > queued_at:
                raise TimeoutError
            node.in_use += 1
            if node.in_use > KEPT_CONNECTIONS:
                node.busy_at = time.monotonic()
            try:
                async with redis_timeout(CALL_SECONDS):
                    return await action(self._client or await self._connect())
            except TimeoutError:
                node.timed_out_at = time.monotonic()
                raise
            finally:
                node.in_use -= 1

    def _explained(self, error: BaseException) -> BaseException:
        """A Redis without TLS meets a handshake with silence."""
        if isinstance(error, TimeoutError) and not self._client and self._url.startswith("rediss"):
            return OSError("it does not answer. If it has no TLS, its URL must begin with redis://")
        return error

    async def _mend(self, name: str, error: BaseException) -> bool:
        """True after an error that came before any write, and that new connections may cure."""
        size = self._nodes[name].size
        if isinstance(error, MaxClientsReachedError):
            size = max(1, size // 2)
        elif code_of(error) == "READONLY":
            self.failovers += 1
        else:
            return False
        await asyncio.shield(self._reconnect(name, size))
        return True

    def _after_silence(self, name: str) -> None:
        """redis-py looks for a promoted replica after its own errors, but not after ours."""
        if (client := self._cluster) is None:
            self._reconnect(name, self._nodes[name].size)
            return

        async def read_slots() -> None:
            async with asyncio.timeout(CALL_SECONDS):
                await client.nodes_manager.initialize(last_failed_node_name=name or None)

        self._repair("slots", read_slots)

    def _reconnect(self, name: str, size: int) -> "asyncio.Task[None]":
        """Let the node's calls end, close its connections, and go on with at most `size`."""
        node, client = self._nodes[name], self._client

        async def reconnect() -> None:
            await asyncio.gather(*(node.slots.acquire() for _ in range(node.size)))
            try:
                if isinstance(client, Redis):
                    await client.connection_pool.disconnect(inuse_connections=False)
                elif client and name and (found := client.get_node(node_name=name)):
                    await found.disconnect_free_connections()
            finally:
                node.size = size
                if size < CONNECTIONS:
                    node.busy_at = time.monotonic()
                for _ in range(size):
                    node.slots.release()

        return self._repair(node, reconnect)

    def _repair(
        self, what: Hashable, repair: Callable[[], Coroutine[Any, Any, None]]
    ) -> "asyncio.Task[None]":
        """Starts a repair unless the same is under way. If it fails, the next call asks again."""

        async def run() -> None:
            with contextlib.suppress(*FAILURES):
                await repair()

        if what not in self._repairs or self._repairs[what].done():
            self._repairs[what] = asyncio.create_task(run())
        return self._repairs[what]

    async def _connect(self) -> Client:
        async with self._connecting:
            if self._client is None:
                single = Redis.from_url(self._url, redis_connect_func=_handshake, **_options())
                pool = single.connection_pool
                try:
                    kind = tls.connection_class(pool.connection_class, pool.connection_kwargs)
                    pool.connection_class = kind
                    pool.make_connection()  # type: ignore[no-untyped-call]
                except (TypeError, OSError) as error:
                    raise Unfit(f"its URL has a wrong option: {error}") from None
                try:
                    info = await fitness.check(single, self._volatile)
                    if not (self._restoring or info.get("cluster_enabled")):
                        await fitness.refuse_half_restored(single)
                finally:
                    await pool.disconnect()
                self._cluster = await self._join(kind) if info.get("cluster_enabled") else None
                self._client = self._cluster or single
            return self._client

    async def _join(self, kind: Any) -> RedisCluster:
        cluster = RedisCluster.from_url(self._url, **_options())
        cluster.connection_kwargs["connection_class"] = kind
        for node in cluster.nodes_manager.startup_nodes.values():
            node.connection_class = kind
        try:
            await cluster.initialize()
            for info in [] if self._volatile else await infos(cluster):
                fitness.refuse_losses(info)
            if not self._restoring:
                # The node that would know may be down.
                down = TimeoutError, exceptions.ConnectionError, exceptions.ClusterError
                with contextlib.suppress(*down):
                    await asyncio.wait_for(fitness.refuse_half_restored(cluster), NODE_SECONDS)
        except BaseException:
            await cluster.aclose()
            raise
        return cluster


async def infos(redis: Client) -> list[dict[str, Any]]:
    """The INFO of the one server, or of each of a cluster's primaries that answers."""
    if isinstance(redis, Redis):
        return [await redis.info()]
    asked = (
        asyncio.wait_for(node.execute_command("INFO"), NODE_SECONDS)
        for node in redis.get_primaries()
    )
    replies = await asyncio.gather(*asked, return_exceptions=True)
    return [reply for reply in replies if isinstance(reply, dict)]


async def _handshake(connection: Connection) -> None:
    """At maxclients Redis says so and hangs up, and its words are often lost in the reset."""
    try:
        await connection.on_connect()
    except exceptions.ConnectionError as error:
        if type(error) is not exceptions.ConnectionError:
            raise
        cause = "it hangs up on new connections, as it does at its maxclients or in protected mode"
        if isinstance(connection, SSLConnection):
            cause += ", or if it wants a client's ssl_certfile and ssl_keyfile"
        elif isinstance(connection, Connection) and await tls.is_spoken_at(
            connection.host, connection.port
        ):
            cause = "it speaks only TLS, so its URL must begin with rediss://"
        raise HungUp(cause) from error


def _options() -> dict[str, Any]:
    return {
        # A command whose reply was lost may have run, so only our callers may decide to retry.
        "retry": Retry(NoBackoff(), 0),
        # Never reached: the queues are the limit.
        "max_connections": 10 * CONNECTIONS,
        # These would cost a timer for each read. `call` has the one time-out.
        "socket_timeout": None,
        "socket_connect_timeout": None,
        "protocol": 2,
    }
