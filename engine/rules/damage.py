"""Ships are destroyed, and players go out."""

from engine.cards import is_command_ship
from engine.events import PlayerEliminated, ShipDestroyed
from engine.pieces import Hit, Ship
from engine.rules import piles
from engine.state import Fleet, State
from engine.traits import cards_drawn_for_wreck


def add_hit(fleet: Fleet, ship: int, hit: Hit) -> Ship:
    return fleet.change(ship, hits=(*fleet.ship(ship).hits, hit))


def remove_hit(fleet: Fleet, ship: int | None, card: int | None) -> Hit:
    before = fleet.ship(ship)
    fleet.change(ship, hits=tuple(hit for hit in before.hits if hit.card != card))
    return before.hit_by(card)


def destroy_if_wrecked(state: State, fleet: Fleet, ship: Ship, by_seat: int) -> bool:
    wrecked = ship.damage >= ship.hull
    if wrecked:
        destroy(state, fleet, ship, by_seat)
    return wrecked


def destroy(state: State, fleet: Fleet, ship: Ship, by_seat: int) -> None:
    if is_command_ship(ship.id):
        eliminate(state, fleet, by_seat)
    else:
        fleet.ships.remove(ship)
        _scrap(state, ship)
        state.emit(ShipDestroyed(by_seat, fleet.seat, ship.id))
    for scavenger in state.living():
        if count := cards_drawn_for_wreck(scavenger.commander, ship.id):
            piles.draw_cards(state, scavenger, count)


def eliminate(state: State, fleet: Fleet, by_seat: int | None) -> None:
    for ship in fleet.ships:
        _scrap(state, ship)
    state.ship_discards += fleet.drawn
    state.action_discards += [hit.card for hit in fleet.command_ship.hits]
    state.action_discards += fleet.hand + fleet.squadrons_out
    state.action_discards += [hazard.card for hazard in fleet.hazards]
    fleet.ships, fleet.drawn, fleet.hand, fleet.squadrons_out, fleet.hazards = [], [], [], [], []
    fleet.command_ship = Ship(fleet.command_ship.id, fleet.command_ship.hull)
    fleet.eliminated = True
    state.exits += (fleet.seat,)
    state.emit(PlayerEliminated(fleet.seat, by_seat))


def _scrap(state: State, ship: Ship) -> None:
    state.ship_discards.append(ship.id)
    state.action_discards += [hit.card for hit in ship.hits]
