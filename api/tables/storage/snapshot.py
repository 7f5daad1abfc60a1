"""A table at one moment, shared by all its readers in a process. Never change one."""

import zlib
from dataclasses import dataclass, field
from typing import Any

from api.lazy import cached_property
from api.refusals import damaged
from api.tables.model.events import LogEvent
from api.tables.model.table import Table
from engine.game import Game

# How many of the newest events are kept beside a table, for its watchers and its bots.
TAIL = 80


@dataclass(eq=False)
class Snapshot:
    # The table's JSON, which transactions start from, and the hash of the bytes that are stored.
    data: bytes
    content_hash: str
    table: Table
    present: frozenset[str]
    tail: list[LogEvent]
    tail_marks: list[int]
    # Milliseconds of outage since the commit, by which the running clock ends later.
    given_back: int = 0
    # Whatever readers derive from this snapshot, so that they derive it once.
    memo: dict[object, Any] = field(default_factory=dict)

    @cached_property
    def game(self) -> Game | None:
        return Game(self.table.game) if self.table.game else None


def compressed(data: bytes) -> bytes:
    return zlib.compress(data, 9)


def uncompressed(stored: bytes) -> bytes:
    """A table is stored as JSON, and compressed once it is archived. zlib's first byte is "x"."""
    try:
        return zlib.decompress(stored) if stored.startswith(b"x") else stored
    except zlib.error:
        raise damaged() from None
