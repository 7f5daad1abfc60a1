"""Reversing the moves that show their player nothing new, and that nobody is asked about."""

from msgspec import Struct
from msgspec.structs import replace

from engine.moves import Move, MoveKind
from engine.pieces import Ship
from engine.state import State
from engine.terms import Phase


class Deployed(Struct, frozen=True, tag=True, gc=False):
    # Where the ship was among those drawn.
    index: int


class Discarded(Struct, frozen=True, tag=True, gc=False):
    # Where the card was in the hand.
    index: int


class Moved(Struct, frozen=True, tag=True, gc=False):
    before: Ship


class PhaseEnded(Struct, frozen=True, tag=True, gc=False):
    phase: Phase


class Prepared(Struct, frozen=True, tag=True, gc=False):
    """A move of a secret preparation, which is only struck off its list of moves."""


_SHOW_NOTHING = (MoveKind.PLACE_SHIP, MoveKind.DISCARD, MoveKind.MANEUVER, MoveKind.END_PHASE)
# What must be kept of a move to reverse it. These are stored under their class names.
Trace = Deployed | Discarded | Moved | PhaseEnded | Prepared


def trace_of(state: State, seat: int, move: Move) -> Trace | None:
    """Before a legal move is made. None if it is final.

    So is a move that gives more than one event: the last placement of all reveals the fleets.
    """
    fleet, kind = state.fleets[seat], move.kind
    if state.is_preparing:
        return Prepared() if kind in _SHOW_NOTHING else None
    if kind is MoveKind.MANEUVER:
        return Moved(fleet.ship(move.ship))
    if kind is MoveKind.END_PHASE and state.phase is not Phase.ATTACK:
        return PhaseEnded(state.phase)
    if kind is MoveKind.DISCARD and move.card in fleet.hand:
        return Discarded(fleet.hand.index(move.card))
    if kind is MoveKind.PLACE_SHIP and not state.turn and move.ship in fleet.drawn:
        return Deployed(fleet.drawn.index(move.ship))
    return None


def reverse(state: State, seat: int, trace: Trace) -> None:
    """Reverse the seat's last move. Only others' secret moves may have followed it."""
    fleet = state.fleets[seat]
    # It counts as a move, so that no decision's key is used twice.
    fleet.moves_made += 1
    match trace:
        case Deployed(index):
            fleet.drawn.insert(index, fleet.ships.pop().id)
        case Discarded(index):
            fleet.hand.insert(index, state.action_discards.pop())
        case Moved(before):
            fleet.change(before.id, zone=before.zone, moved_from=before.moved_from)
        case PhaseEnded(phase):
            state.phase = phase
        case Prepared():
            assert fleet.preparation is not None
            fleet.preparation = replace(
                fleet.preparation, moves=fleet.preparation.moves[:-1], ready=False
            )
