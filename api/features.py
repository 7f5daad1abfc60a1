"""The list of features, and what a feature can add to the product."""

from __future__ import annotations

from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from starlette.routing import Route

    from api.services import Services
    from api.tables.scenarios.rules import ScenarioParts
    from api.tables.views.table import TableView

# Each has a package in api/, and folders of the same name in templates/ and tests/.
# The first five are the game itself. Any other is taken out by deleting its line.
FEATURES = (
    "players",
    "tables",
    "records",
    "site",
    "moderation",
    "player_records",
    "notifications",
    "clubs",
    "tournaments",
    "dates",
    "lessons",
    "puzzles",
    "practice",
    "reviews",
    "quick_match",
    "latecomers",
    "legal",
    "admin",
)


class Verdict(StrEnum):
    OK = auto()
    NOTE = auto()
    FIX = auto()


class Finding(NamedTuple):
    """A line of `magblast doctor`. Unless all is well, its text says what to change."""

    verdict: Verdict
    text: str


@dataclass(frozen=True, kw_only=True)
class Feature:
    """`FEATURE` in the package's feature.py. Nothing outside the package imports any other part."""

    # Makes its use cases, and adds its kinds of data, reports and jobs to the services.
    start: Callable[[Services], None] = lambda services: None
    scenario: ScenarioParts | None = None
    checks: Sequence[Callable[[Services], AsyncIterator[Finding]]] = ()

    routes: Sequence[Route] = ()
    # By the name of another feature's page: what its templates in slots/ need there.
    page_context: Mapping[str, Callable[..., Awaitable[Mapping[str, Any]]]] = field(
        default_factory=dict
    )
    # HTML in a language, among the game page's notices. It is drawn again at every change.
    table_notice: Callable[[TableView, str], str] | None = None
    # Patterns for the paths of its links, which can be pasted into the front page.
    links: Sequence[str] = ()

    # Classes whose fields join the schema's roots. A later feature's field replaces an earlier's.
    queries: Sequence[type] = ()
    mutations: Sequence[type] = ()
    subscriptions: Sequence[type] = ()
    # Resolvers that become fields of `Table`.
    table_fields: Sequence[Any] = ()
    # By the kind of group (api/players/groups.py), its own type for it. That has an `id`.
    group_types: Mapping[str, type] = field(default_factory=dict)
    # Given a kind of group, resolvers that become fields of its type.
    group_fields: Callable[[str], Sequence[Any]] = lambda kind: ()
    # For each kind of object in its mutations' payloads, how a retry finds it again.
    payload_objects: Mapping[str, tuple[str, Callable[..., Awaitable[object]]]] = field(
        default_factory=dict
    )


@cache
def installed() -> tuple[Feature, ...]:
    return tuple(import_module(f"api.{name}.feature").FEATURE for name in FEATURES)
