"""Ships are destroyed, points are scored, and players go out."""

from engine.cards import is_command_ship
from engine.events import FleetWrecked, PlayerEliminated, PointsScored, ShipDestroyed
from engine.pieces import HAND_SIZE, Ship
from engine.rules import piles
from engine.state import Fleet, State
from engine.traits import cards_drawn_for_wreck


def destroy_if_wrecked(state: State, fleet: Fleet, ship: Ship, by_seat: int) -> bool:
    wrecked = ship.damage >= ship.hull
    if wrecked:
        destroy(state, fleet, ship, by_seat)
    return wrecked


def destroy(state: State, fleet: Fleet, ship: Ship, by_seat: int) -> None:
    for_points = state.variant.for_points
    if not is_command_ship(ship.id):
        state.scrap(fleet, ship)
        state.emit(ShipDestroyed(by_seat, fleet.seat, ship.id))
    elif for_points:
        state.wreck(fleet)
        state.emit(FleetWrecked(fleet.seat, by_seat))
    else:
        eliminate(state, fleet, by_seat)
    if for_points and by_seat != fleet.seat:
        scorer = state.fleets[by_seat]
        scorer.score += ship.hull
        state.emit(PointsScored(by_seat, ship.hull, scorer.score))
    for scavenger in state.on_the_board():
        count = cards_drawn_for_wreck(scavenger.commander, ship.id)
        if for_points:
            # Ships are destroyed far more often here, and a large hand is never lost.
            count = min(count, HAND_SIZE - len(scavenger.hand))
        if count > 0:
            piles.draw_cards(state, scavenger, count)


def eliminate(state: State, fleet: Fleet, by_seat: int | None) -> None:
    state.eliminate(fleet)
    state.emit(PlayerEliminated(fleet.seat, by_seat))
