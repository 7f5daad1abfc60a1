"""The `doctor` command."""

import textwrap
from typing import TYPE_CHECKING

import typer

from api.commands.startup import DEFAULT_DATA_DIR, DataDir, RedisUrl, on_store
from api.features import Verdict, installed

if TYPE_CHECKING:
    from api.services import Services

_COLOURS = {Verdict.OK: "green", Verdict.NOTE: "yellow", Verdict.FIX: "red"}


def doctor(data_dir: DataDir = DEFAULT_DATA_DIR, redis_url: RedisUrl = None) -> None:
    """Check a running deployment, with its settings. Exits 1 if something must be changed."""
    from api.commands.doctor import public_url, storage

    private_dir = None if redis_url else data_dir

    async def examine(services: "Services") -> int:
        faults = 0
        for check in (
            storage.durability(services, private_dir),
            storage.room(services, private_dir),
            storage.worker(services),
            public_url.check(services),
            *(each(services) for feature in installed() for each in feature.checks),
        ):
            async for verdict, text in check:
                faults += verdict is Verdict.FIX
                lines = textwrap.wrap(text, 90, break_on_hyphens=False, break_long_words=False)
                typer.echo(typer.style(f"{verdict:6}", _COLOURS[verdict]) + "\n      ".join(lines))
        return faults

    faults = on_store(examine, redis_url, data_dir, only_running=True)
    typer.echo(f"Things to change: {faults}." if faults else "Nothing needs to be changed.")
    raise typer.Exit(1 if faults else 0)
