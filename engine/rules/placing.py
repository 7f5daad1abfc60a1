"""Giving a zone to a ship that was built, salvaged, boarded or scattered."""

from msgspec.structs import replace

from engine.cards import SHIPS
from engine.events import ShipPlaced
from engine.moves import Move, MoveKind
from engine.pieces import Placing, Ship, zones_with_room
from engine.rules import piles
from engine.state import Fleet, State
from engine.terms import ZONES, Arrival


def placements(state: State, fleet: Fleet, placing: Placing) -> list[Move]:
    if placing.arrival is Arrival.SCATTERED:
        owner = state.fleets[placing.owner]
        room = zones_with_room(owner.ships)
        return [
            Move(MoveKind.PLACE_SHIP, ship=ship, seat=owner.seat, zone=zone)
            for ship in placing.ships
            for zone in ZONES
            if zone in room or zone is owner.ship(ship).zone
        ]
    salvaging = placing.arrival is Arrival.SALVAGED
    ships = piles.ships_to_salvage(state) if salvaging else placing.ships or fleet.drawn
    room = zones_with_room(fleet.ships)
    return [Move(MoveKind.PLACE_SHIP, ship=ship, zone=zone) for ship in ships for zone in room]


def place(state: State, fleet: Fleet, move: Move) -> None:
    placing = state.frames.pop()
    assert isinstance(placing, Placing) and move.ship is not None and move.zone is not None
    owner = state.fleets[placing.owner]
    discarded: tuple[int, ...] = ()
    if placing.arrival is Arrival.SCATTERED:
        owner.change(move.ship, zone=move.zone)
        if rest := tuple(ship for ship in placing.ships if ship != move.ship):
            state.frames.append(replace(placing, ships=rest))
    elif placing.arrival is Arrival.BOARDED:
        prize = owner.ship(move.ship)
        owner.ships.remove(prize)
        fleet.ships.append(replace(prize, zone=move.zone))
        owner = fleet
    else:
        source = fleet.drawn if placing.arrival is Arrival.BUILT else state.ship_discards
        source.remove(move.ship)
        fleet.ships.append(Ship(move.ship, SHIPS[move.ship].hull, move.zone))
        discarded, fleet.drawn = tuple(fleet.drawn), []
        state.ship_discards += discarded
    state.emit(ShipPlaced(fleet.seat, owner.seat, move.ship, move.zone, placing.arrival, discarded))
