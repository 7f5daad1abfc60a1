"""Warnings of a set-up that works at first, and will lose games or never move a bot."""

import asyncio
import contextlib
import logging
import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import psutil
from redis.exceptions import ResponseError

from api.refusals import Refused
from api.storage import fitness, keys
from api.storage.connection import RedisConnection, infos

log = logging.getLogger(__name__)

CHECK_SECONDS = 3
LOOK_SECONDS = 60
NO_WORKER = (
    "No worker is running, so bots do not move and clocks do not run out. "
    "Start `magblast worker`, or leave out --no-worker."
)
# Set by hosts whose disks last only until the next deployment, unless a volume is mounted.
_PLATFORM_VARIABLES = ("DYNO", "RENDER", "RAILWAY_ENVIRONMENT_ID", "FLY_APP_NAME", "K_SERVICE")
_TEMPORARY_FILE_SYSTEMS = ("tmpfs", "ramfs", "overlay")


def is_wiped(data_dir: Path, env: Mapping[str, str] = os.environ) -> bool:
    """Whether the folder is known to be lost at the next deployment."""
    return _mount_of(data_dir)[0] == "/" and any(name in env for name in _PLATFORM_VARIABLES)


def _mount_of(data_dir: Path) -> tuple[str, str]:
    """Its mount point and the kind of its file system."""
    folder = data_dir.resolve()
    mounts = [m for m in psutil.disk_partitions(all=True) if folder.is_relative_to(m.mountpoint)]
    mount = max(reversed(mounts), key=lambda m: len(m.mountpoint), default=None)
    return (mount.mountpoint, mount.fstype) if mount else ("/", "")


def about_data_dir(data_dir: Path, worker: bool) -> Iterator[str]:
    """For the private Redis."""
    folder = data_dir.resolve()
    if _mount_of(folder)[1] in _TEMPORARY_FILE_SYSTEMS:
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
    for loss in fitness.losses(info):
        yield f"Redis can lose games: {loss}."
    if not {"maxmemory_policy", "aof_enabled"} <= info.keys():
        yield "Redis does not tell whether it evicts keys or persists them. Ask its provider."


async def watch_settings(connection: RedisConnection) -> None:
    """A failover may change them. To refuse Redis then would stop the games that are running."""
    known: set[str] = set()
    while True:
        try:
            found = {text for info in await connection.call(infos) for text in about_redis(info)}
        except Refused:
            await asyncio.sleep(min(CHECK_SECONDS, LOOK_SECONDS))
            continue
        for warning in sorted(found - known):
            log.warning(warning)
        known = found
        await asyncio.sleep(LOOK_SECONDS)


async def watch_workers(connection: RedisConnection) -> None:
    misses = 0
    while True:
        await asyncio.sleep(CHECK_SECONDS)
        with contextlib.suppress(Refused):
            misses = 0 if await connection.call(any_worker) else misses + 1
            # One miss may be a worker that is starting or reconnecting.
            if misses == 2:
                log.warning(NO_WORKER)


async def any_worker(redis: Any) -> bool:
    try:
        return any(count for _, count in await redis.pubsub_numsub(keys.DUE_CHANNEL))
    except ResponseError:
        return True  # Some hosted servers do not tell.
