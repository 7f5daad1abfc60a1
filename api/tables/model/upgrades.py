"""From each format of a stored table to the next. A released step never changes."""

from typing import Any

from api.store.formats import Upgrade


def _from_1(table: dict[str, Any]) -> None:
    """Format 2 only adds fields with defaults, and events."""


TABLE_UPGRADES: tuple[Upgrade, ...] = (_from_1,)
