"""Preparing in secret, and showing all of it together.

The game itself stands still meanwhile, and only notes each seat's moves. A seat
plays on a copy that has its own moves alone. When the last is ready, the same moves are made in
the game, seat by seat, so nothing depends on who was faster.
"""

from msgspec.structs import replace

from engine.events import FleetPrepared, PreparationsRevealed
from engine.moves import END_PHASE, Move
from engine.rules import perform, preparation, turn
from engine.state import Fleet, State
from engine.terms import Phase


def own_copy(state: State, seat: int) -> State:
    """The game as this seat has prepared it so far. Its outbox has the events of that."""
    own = state.copy()
    _carry_out(own, own.fleets[seat])
    return own


def prepare(state: State, own: State, move: Move) -> None:
    """Make a legal move in a seat's own copy, and note it in the game."""
    fleet = state.fleets[own.active_seat]
    assert fleet.preparation is not None
    ready = move == END_PHASE and own.phase is Phase.MANEUVER
    perform.perform(own, own.active, move, None)
    fleet.moves_made += 1
    fleet.preparation = replace(
        fleet.preparation, moves=(*fleet.preparation.moves, move), ready=ready
    )
    reveal_if_ready(state)


def reveal_if_ready(state: State) -> None:
    if preparation.preparing(state):
        return
    state.emit(PreparationsRevealed(state.round))
    for seat in state.order:
        if state.fleets[seat].preparation:
            _carry_out(state, state.fleets[seat])
    preparation.close(state)
    state.rest()
    turn.begin_next(state, state.order)


def _carry_out(state: State, fleet: Fleet) -> None:
    assert fleet.preparation is not None
    state.active_seat = fleet.seat
    state.emit(FleetPrepared(fleet.seat))
    turn.begin_preparing(state)
    for move in fleet.preparation.moves:
        perform.perform(state, fleet, move, None)
