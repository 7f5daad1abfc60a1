"""The parts of the page that change on their own. Each is rendered once for the same inputs."""

import re
import zlib
from base64 import urlsafe_b64encode
from collections.abc import Hashable
from functools import cache, lru_cache
from typing import Any, NamedTuple

from msgspec import Struct

from api.tables.views.seats import SeatView
from api.tables.views.table import TableView
from api.web.rendering import environment
from engine.terms import ZONES
from engine.variant import Variant
from engine.view import FleetView, View

DIGEST_LENGTH = 4
# Each team's seats and points.
_Tally = tuple[tuple[tuple[int, ...], int], ...]
_INDENT = re.compile(r">\s*\n\s*<")


class Region(NamedTuple):
    id: str
    digest: str
    content: str

    def html(self, attributes: str = "") -> str:
        return f'<div id="{self.id}" data-has="{self.digest}"{attributes}>{self.content}</div>'

    def __html__(self) -> str:
        return self.html()


class _Look(Struct, frozen=True, gc=False):
    """All of a ship that its card shows, so that one drawing serves wherever it moves."""

    id: int
    damage: int
    fired: bool


@cache
def macros(template: str, language: str) -> Any:
    return environment(language).get_template(f"{template}.html").module


def region(region_id: str, content: str) -> Region:
    content = _INDENT.sub("><", content.strip())
    digest = urlsafe_b64encode(zlib.crc32(content.encode()).to_bytes(4))[:DIGEST_LENGTH]
    return Region(region_id, digest.decode(), content)


@lru_cache(maxsize=16_384)
def cached_region(region_id: str, language: str, macro: str, *inputs: Hashable) -> Region:
    """A region from a macro that depends on its inputs alone.

    The macro is in regions.html, unless it is named with its template, as in "tools.tools".
    """
    template, _, name = macro.rpartition(".")
    path = f"tables/play/{template or 'regions'}"
    return region(region_id, getattr(macros(path, language), name)(*inputs))


def board(table_view: TableView, view: View, language: str) -> list[Region]:
    """All that the page shows but the decision, the log and the chat."""
    variant, reactions, names = view.variant, table_view.reactions, table_view.names
    # Someone who waits for the others' preparations is in no phase of their own.
    phase = None if view.round and view.preparing and view.active_seat is None else view.phase
    return [
        cached_region(
            "turn", language, "turn", view.round, phase, view.rules.rounds, view.in_truce
        ),
        cached_region("hand", language, "hand", view.hand, view.drawn),
        cached_region("piles", language, "piles", view.action_deck_size),
        cached_region("stack", language, "stack", tuple(view.stack)),
        cached_region("reacted", language, "reactions.reacted", reactions, reactions and names),
        *_presence(table_view.seats, view.seat, variant, _tally(view), view.preparing, language),
        *_fleets(view.fleets, variant, language),
    ]


def _tally(view: View) -> _Tally:
    """The teams' points, with the side of the fleet that is drawn nearest first."""
    if not (view.rules.teams and view.variant.for_points):
        return ()
    sides = sorted(view.variant.sides(len(view.fleets)), key=lambda s: (view.seat or 0) not in s)
    return tuple((side, view.variant.score_of(view.fleets, side)) for side in sides)


@lru_cache(maxsize=4096)
def _presence(
    seats: tuple[SeatView, ...],
    mine: int | None,
    variant: Variant,
    tally: _Tally,
    preparing: tuple[int, ...],
    language: str,
) -> list[Region]:
    return [
        cached_region(
            f"p{seat.number}",
            language,
            "presence",
            seat.number == mine,
            seat.bot,
            bool(seat.absence or seat.out_of_time),
            seat.connected,
            seat.program,
            variant.team_of(seat.number),
            seat.number != mine and variant.on_one_side(seat.number, mine),
            tally if seat.number == (mine or 0) else (),
            seat.number in preparing,
        )
        for seat in seats
    ]


# Small, because it only spares a table's other pages the work that the first has just done.
@lru_cache(maxsize=256)
def _fleets(fleets: tuple[FleetView, ...], variant: Variant, language: str) -> list[Region]:
    return [region for fleet in fleets for region in _fleet(fleet, variant.for_points, language)]


@lru_cache(maxsize=4096)
def _fleet(fleet: FleetView, for_points: bool, language: str) -> list[Region]:
    seat, commander = fleet.seat, fleet.commander
    # Which zones are filled is secret too, so the backs show only once all are.
    face_down = not fleet.ships and fleet.ship_count == len(ZONES)
    command = fleet.command_ship, commander, fleet.uses_left, fleet.eliminated, fleet.wrecked
    score = fleet.score if for_points else None
    holdings = seat, fleet.hand_size, fleet.hazards, fleet.squadrons_out, score, fleet.wrecked
    regions = [
        cached_region(f"holdings{seat}", language, "holdings", *holdings),
        cached_region(f"command{seat}", language, "command", *command),
    ]
    for zone in ZONES:
        ships = tuple([_Look(s.id, s.damage, s.fired) for s in fleet.ships if s.zone is zone])
        zone_id = f"{zone.lower()}{seat}"
        regions.append(cached_region(zone_id, language, "zone", ships, commander, face_down))
    return regions
