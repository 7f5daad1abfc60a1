"""Minefields and Asteroids: laying, sweeping, and their end."""

from engine.cards import CARDS, HAZARDS
from engine.events import HazardEnded, HazardLaid, HazardSwept
from engine.moves import Move, MoveKind
from engine.pieces import Hazard, Played
from engine.state import Fleet, State
from engine.terms import CardKind
from engine.traits import is_minesweeper


def layings(state: State, fleet: Fleet, card: int) -> list[Move]:
    return [Move(MoveKind.PLAY_CARD, card, seat=other.seat) for other in state.on_the_board()]


def lay(state: State, played: Played) -> None:
    fleet = state.fleet_at(played.target_seat)
    fleet.hazards.append(Hazard(played.card, played.seat))
    state.emit(HazardLaid(played.seat, played.card, fleet.seat))


def sweeps(state: State, fleet: Fleet) -> list[Move]:
    return [
        Move(MoveKind.SWEEP, ship=ship.id, seat=other.seat, cards=(hazard.card,))
        for other in state.fleets
        for hazard in other.hazards
        for ship in fleet.ships
        if not ship.fired and is_minesweeper(ship.id, fleet.commander)
    ]


def sweep(state: State, fleet: Fleet, move: Move) -> None:
    ship = fleet.change(move.ship, fired=True)
    swept = state.fleet_at(move.seat)
    state.discard_hazard(swept, move.cards[0])
    state.emit(HazardSwept(fleet.seat, move.cards[0], ship.id, swept.seat))


def harms_teammate(state: State, seat: int, move: Move) -> bool:
    """Whether the move traps or exposes a teammate, or shields or frees their opponent."""
    if move.seat is None or move.seat == seat:
        return False
    if move.kind is MoveKind.SWEEP:
        hurts = CARDS[move.cards[0]].kind is CardKind.ASTEROIDS
    elif move.card is not None and CARDS[move.card].kind in HAZARDS:
        hurts = CARDS[move.card].kind is CardKind.MINEFIELD
    else:
        return False
    return hurts == state.variant.on_one_side(seat, move.seat)


def expire(state: State, seat: int) -> None:
    """The seat's turn begins, or would have."""
    for fleet in state.fleets:
        for hazard in fleet.hazards[:]:
            if hazard.played_by == seat:
                state.discard_hazard(fleet, hazard.card)
                state.emit(HazardEnded(seat, hazard.card, fleet.seat))
