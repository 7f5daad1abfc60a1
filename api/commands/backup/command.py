"""The `backup` and `restore` commands."""

import contextlib
import sys
import time
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from api.commands.backup import file
from api.commands.backup.file import BadFile, Group
from api.commands.exits import fail
from api.commands.startup import DEFAULT_DATA_DIR, DataDir, RedisUrl, on_store

if TYPE_CHECKING:
    from api.services import Services

# A terminal's line is written over. A log gets a new one.
_TERMINAL_SECONDS, _LOG_SECONDS = 0.2, 5


class _Progress:
    def __init__(self, doing: str, total: int | None = None) -> None:
        self._tables = self.groups = 0
        self._doing, self._total = doing, total
        self._on_terminal = sys.stderr.isatty()
        self._told_at = time.monotonic()

    @property
    def tables(self) -> str:
        return "1 table" if self._tables == 1 else f"{self._tables:,} tables"

    def count(self, group: Group) -> Group:
        self.groups += 1
        self._tables += group.is_table
        pause = _TERMINAL_SECONDS if self._on_terminal else _LOG_SECONDS
        if time.monotonic() - self._told_at >= pause:
            self._told_at = time.monotonic()
            share = f", {self.groups / self._total:.0%}" if self._total else ""
            line = f"{self._doing}: {self.tables}, {self.groups:,} entries{share}"
            typer.echo(f"\x1b[K{line}\r" if self._on_terminal else f"{line}\n", err=True, nl=False)
        return group

    def end(self, message: str) -> None:
        if self._on_terminal:
            typer.echo("\x1b[K", err=True, nl=False)
        typer.echo(message)


def backup(
    path: Annotated[Path, typer.Argument(metavar="FILE", help="It replaces an older backup.")],
    data_dir: DataDir = DEFAULT_DATA_DIR,
    redis_url: RedisUrl = None,
) -> None:
    """Copy all that is stored into one file, while games go on."""
    from api.commands.backup.copying import Reader
    from api.storage.clock import now_ms

    progress = _Progress("Backing up")

    async def copy(services: "Services") -> None:
        with _explained(path, "write"), file.writing(path, now_ms()) as write:
            async for group in Reader(services.connection, services.stored_data.kinds).groups():
                if group.entries:
                    write(progress.count(group))

    on_store(copy, redis_url, data_dir)
    size = path.stat().st_size / 1e6
    progress.end(f"Backed up {progress.tables} to {path} ({size:,.1f} MB).")


def restore(
    path: Annotated[Path, typer.Argument(metavar="FILE", help="From `magblast backup`.")],
    data_dir: DataDir = DEFAULT_DATA_DIR,
    redis_url: RedisUrl = None,
) -> None:
    """Put a backup into an empty Redis or a new data folder, before the game is started on it."""
    from api.commands.backup import copying
    from api.refusals import Refused

    async def copy(services: "Services") -> None:
        try:
            await copying.restore(services.connection, header, map(progress.count, groups))
        except copying.NotEmpty:
            fail(
                "This store is not empty, so nothing was changed. Stop the game, and restore "
                "into a new --data-dir, or into a Redis with no keys that begin with mb:."
            )
        except Refused:
            fail("The restore was cut off. Mend Redis, and run the same command again.", 1)

    with _explained(path, "read"), path.open("rb") as source:
        checked = _Progress("Checking")
        for group in file.read(source)[1]:
            checked.count(group)
        progress, (header, groups) = _Progress("Restoring", checked.groups), file.read(source)
        on_store(copy, redis_url, data_dir, restoring=True)
    made = datetime.fromtimestamp(header.made_at / 1000, UTC)
    progress.end(f"Restored {progress.tables} as of {made:%Y-%m-%d %H:%M} UTC.")


@contextlib.contextmanager
def _explained(path: Path, verb: str) -> Iterator[None]:
    try:
        yield
    except BadFile as fault:
        fail(f"{path} {fault}. Nothing was changed.")
    except OSError as error:
        fail(f"Cannot {verb} {path}: {error.strerror or error}.")
