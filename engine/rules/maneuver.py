"""The Manoeuvre phase."""

from functools import cache

from engine.cards import SHIPS
from engine.events import ShipMoved
from engine.moves import Move, MoveKind
from engine.pieces import STEPS, ZONE_LIMIT
from engine.state import Fleet, State
from engine.terms import ZONES, Zone
from engine.traits import in_minefield


def maneuvers(fleet: Fleet) -> list[Move]:
    moves: list[Move] = []
    if not in_minefield(fleet.hazards):
        for ship in fleet.ships:
            moves += _within_reach(ship.id, ship.moved_from or ship.zone, ship.zone)
    return moves


def may_end(fleet: Fleet) -> bool:
    if len(fleet.ships) <= ZONE_LIMIT:
        return True
    zones = [ship.zone for ship in fleet.ships]
    return max(map(zones.count, ZONES)) <= ZONE_LIMIT


def maneuver(state: State, fleet: Fleet, move: Move) -> None:
    ship = fleet.ship(move.ship)
    assert ship.zone is not None and move.zone is not None
    fleet.change(ship.id, zone=move.zone, moved_from=ship.moved_from or ship.zone)
    state.emit(ShipMoved(fleet.seat, ship.id, ship.zone, move.zone))


@cache
def _within_reach(ship: int, start: Zone, now: Zone) -> tuple[Move, ...]:
    return tuple(
        Move(MoveKind.MANEUVER, ship=ship, zone=zone)
        for zone in ZONES
        if zone is not now and STEPS[start, zone] <= SHIPS[ship].speed
    )
