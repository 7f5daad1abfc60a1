"""Warnings of a set-up that works at first, and will lose games or never move a bot."""

import asyncio
import contextlib
import logging
import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import psutil
from redis.asyncio import RedisCluster
from redis.exceptions import ResponseError

from api.refusals import Refused
from api.store import keys
from api.store.connection import RedisConnection

log = logging.getLogger(__name__)

CHECK_SECONDS = 3
# Set by hosts whose disks last only until the next deployment, unless a volume is mounted.
_PLATFORM_VARIABLES = ("DYNO", "RENDER", "RAILWAY_ENVIRONMENT_ID", "FLY_APP_NAME", "K_SERVICE")
_TEMPORARY_FILE_SYSTEMS = ("tmpfs", "ramfs", "overlay")


def about_data_dir(
    data_dir: Path, worker: bool, env: Mapping[str, str] = os.environ
) -> Iterator[str]:
    """For the private Redis."""
    folder = data_dir.resolve()
    mounts = [m for m in psutil.disk_partitions(all=True) if folder.is_relative_to(m.mountpoint)]
    mount = max(reversed(mounts), key=lambda m: len(m.mountpoint), default=None)
    on_volume = mount is not None and mount.mountpoint != "/"
    if (mount and mount.fstype in _TEMPORARY_FILE_SYSTEMS) or (
        not on_volume and any(name in env for name in _PLATFORM_VARIABLES)
    ):
        yield (
            f"Games are kept in {folder}, on a disk that may be wiped at a restart. "
            "Set REDIS_URL, or put the folder on a lasting volume."
        )
    if not worker:
        yield (
            f"With no REDIS_URL, games are kept in {folder}, "
            "and only a worker on this machine with the same folder can move their bots."
        )


def about_redis(info: Mapping[str, Any]) -> Iterator[str]:
    policy = info.get("maxmemory_policy", "noeviction")
    if policy != "noeviction":
        yield (
            f"Redis has maxmemory-policy {policy}, so it will throw games away at its maxmemory. "
            "Set it to noeviction."
        )
    if info.get("aof_enabled") == 0:
        yield (
            "Redis keeps no append-only file, so it will lose games when it restarts. "
            "Set appendonly to yes."
        )


async def watch(connection: RedisConnection, has_worker: bool) -> None:
    """Warns of Redis's settings once it answers, and then whenever no worker is running."""
    while True:
        with contextlib.suppress(Refused):
            infos = await connection.call(_infos)
            break
        await asyncio.sleep(CHECK_SECONDS)
    for warning in dict.fromkeys(warning for info in infos for warning in about_redis(info)):
        log.warning(warning)
    misses = 0
    while not has_worker:
        await asyncio.sleep(CHECK_SECONDS)
        with contextlib.suppress(Refused):
            misses = 0 if await connection.call(_any_worker) else misses + 1
            # One miss may be a worker that is starting or reconnecting.
            if misses == 2:
                log.warning(
                    "No worker is running, so bots do not move and clocks do not run out. "
                    "Start `magblast worker`, or leave out --no-worker."
                )


async def _infos(redis: Any) -> list[Any]:
    nodes = redis.get_primaries() if isinstance(redis, RedisCluster) else [redis]
    return [await node.execute_command("INFO") for node in nodes]


async def _any_worker(redis: Any) -> bool:
    try:
        return any(count for _, count in await redis.pubsub_numsub(keys.DUE_CHANNEL))
    except ResponseError:
        return True  # Some hosted servers do not tell.
