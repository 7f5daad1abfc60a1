"""Checks of Redis, its disk, and the workers that read it."""

import contextlib
import shutil
from collections.abc import AsyncIterator
from pathlib import Path
from typing import Any

from redis.exceptions import ResponseError

from api.features import Finding, Verdict
from api.services import Services
from api.storage import fitness, keys, setup_warnings
from api.storage.clock import now_ms
from api.storage.connection import infos

_LEAST_FREE_BYTES = 500_000_000
_FULL_SHARE = 0.8
# Far longer than a worker's lease.
_LATE_SECONDS = 30


async def durability(services: Services, data_dir: Path | None) -> AsyncIterator[Finding]:
    """`data_dir` is the private Redis's folder."""
    found = await services.connection.call(infos)
    # A host who has accepted the loss of games is only reminded of it.
    verdict = Verdict.NOTE if services.settings.volatile_redis else Verdict.FIX
    losses = {f"Redis can lose games: {loss}." for info in found for loss in fitness.losses(info)}
    if data_dir:
        losses.update(setup_warnings.about_data_dir(data_dir, worker=True))
    for loss in sorted(losses):
        yield Finding(verdict, loss)
    if await services.connection.command("EXISTS", keys.RESTORING):
        yield Finding(Verdict.FIX, "A restore has not finished. Run `magblast restore` again.")
    if any(info.get("aof_last_write_status", "ok") != "ok" for info in found):
        yield Finding(Verdict.FIX, "Redis cannot write to its disk. Make room there.")
    elif not losses:
        yield _syncing(await services.connection.call(_sync_setting))


async def _sync_setting(redis: Any) -> str | None:
    with contextlib.suppress(ResponseError):
        return str((await redis.config_get("appendfsync")).get("appendfsync", "")) or None
    return None


def _syncing(setting: str | None) -> Finding:
    if setting == "always":
        return Finding(Verdict.OK, "Redis has each move on disk before it is acknowledged.")
    if setting is None:
        text = "Redis does not tell how often it writes to disk. Ask its provider for appendfsync."
        return Finding(Verdict.NOTE, text)
    text = f"With appendfsync {setting}, a power cut loses the last moves. Set it to always."
    return Finding(Verdict.NOTE, text)


async def room(services: Services, data_dir: Path | None) -> AsyncIterator[Finding]:
    found = await services.connection.call(infos)
    for info in found:
        used, most = info.get("used_memory", 0), info.get("maxmemory", 0)
        most = most or info.get("total_system_memory", 0)
        if most and used > _FULL_SHARE * most:
            yield Finding(
                Verdict.FIX,
                f"Redis uses {used / most:.0%} of its memory, and takes no moves when that is "
                "full. Give it more, or lower MAGBLAST_TABLE_DAYS.",
            )
    if data_dir is None:
        yield Finding(Verdict.NOTE, "The disk of your own Redis cannot be seen from here.")
        return
    # A rewrite of the append-only file needs room for a second copy.
    needed = _LEAST_FREE_BYTES + sum(info.get("aof_current_size", 0) for info in found)
    free = shutil.disk_usage(data_dir).free
    text = f"The disk of {data_dir} has {free / 1e9:,.1f} GB free."
    if free < needed:
        yield Finding(Verdict.FIX, f"{text} Make room for at least {needed / 1e9:,.1f} GB.")
    else:
        yield Finding(Verdict.OK, text)


async def worker(services: Services) -> AsyncIterator[Finding]:
    indexes, late = services.repository.store.indexes, False
    for shards in indexes.shards_by_node():
        late |= bool((await indexes.sweep(shards, now_ms() - 1000 * _LATE_SECONDS, 1)).due)
    if not await services.connection.call(setup_warnings.any_worker):
        yield Finding(Verdict.FIX, setup_warnings.NO_WORKER)
    elif late:
        yield Finding(
            Verdict.FIX,
            f"Some tables have waited over {_LATE_SECONDS} seconds for a worker. Read the "
            "workers' log, or start another with `magblast worker`.",
        )
    else:
        yield Finding(Verdict.OK, "A worker is running, and keeps up.")
