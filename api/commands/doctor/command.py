"""The `doctor` command."""

import asyncio
import textwrap
from collections.abc import AsyncIterator
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from api.commands.startup import DEFAULT_DATA_DIR, DataDir, RedisUrl, closing, opened_store
from api.features import Finding, Verdict, installed

if TYPE_CHECKING:
    from api.services import Services

_COLOURS = {Verdict.OK: "green", Verdict.NOTE: "yellow", Verdict.FIX: "red"}


def doctor(data_dir: DataDir = DEFAULT_DATA_DIR, redis_url: RedisUrl = None) -> None:
    """Check a running deployment, with its settings. Exits 1 if something must be changed."""

    async def examine(services: "Services") -> int:
        faults = 0
        async with closing(services):
            async for verdict, text in _findings(services, None if redis_url else data_dir):
                faults += verdict is Verdict.FIX
                lines = textwrap.wrap(text, 90, break_on_hyphens=False, break_long_words=False)
                typer.echo(typer.style(f"{verdict:6}", _COLOURS[verdict]) + "\n      ".join(lines))
        return faults

    with opened_store(redis_url, data_dir, only_running=True) as services:
        faults = asyncio.run(examine(services))
    typer.echo(f"Things to change: {faults}." if faults else "Nothing needs to be changed.")
    raise typer.Exit(1 if faults else 0)


async def _findings(services: "Services", data_dir: Path | None) -> AsyncIterator[Finding]:
    from api.commands.doctor import public_url, storage

    checks = [
        storage.durability(services, data_dir),
        storage.room(services, data_dir),
        storage.worker(services),
        public_url.check(services),
        *(check(services) for feature in installed() for check in feature.checks),
    ]
    for check in checks:
        async for finding in check:
            yield finding
