"""A table at one moment, shared by all its readers in a process. Never change one."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from api.tables.model.events import LogEvent
from api.tables.model.table import Table
from engine.game import Game

# How many of the newest events are kept beside a table, for its watchers and its bots.
TAIL = 80


@dataclass(eq=False)
class Snapshot:
    data: bytes
    content_hash: str
    table: Table
    present: frozenset[str]
    tail: list[LogEvent]
    # Whatever readers derive from this snapshot, so that they derive it once.
    memo: dict[object, Any] = field(default_factory=dict)

    @cached_property
    def game(self) -> Game | None:
        return Game(self.table.game) if self.table.game else None
