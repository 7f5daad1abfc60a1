"""The five phases, and whose turn is next."""

from collections.abc import Sequence

from engine.events import FleetReturned, PhaseStarted, SquadronsReturned, TurnStarted
from engine.pieces import SHIPS_DEALT
from engine.rules import ending, hazards, piles, preparation
from engine.state import State
from engine.terms import Phase

_NEXT = {
    Phase.DISCARD: Phase.DRAW,
    Phase.DRAW: Phase.BUILD,
    Phase.BUILD: Phase.MANEUVER,
    Phase.MANEUVER: Phase.ATTACK,
}


def begin_round(state: State) -> None:
    state.round += 1
    if state.variant.together:
        preparation.begin(state)
    else:
        begin_next(state, _seats_in_order(state))


def begin_next(state: State, seats_to_come: Sequence[int]) -> None:
    for seat in seats_to_come:
        # Seats that are out are passed through too: their hazards end there.
        hazards.expire(state, seat)
        fleet = state.fleets[seat]
        # Where everyone prepares at once, a wrecked fleet has nothing to attack with.
        if not (fleet.eliminated or (state.order and fleet.wrecked)):
            return _begin(state, seat)
    if state.round == state.rules.rounds:
        return ending.end_on_points(state)
    return begin_round(state)


def _begin(state: State, seat: int) -> None:
    state.active_seat = seat
    state.turn += 1
    state.emit(TurnStarted(seat, state.round))
    if state.order:
        _enter(state, Phase.ATTACK)
    else:
        begin_preparing(state)


def begin_preparing(state: State) -> None:
    fleet = state.active
    if fleet.wrecked:
        fleet.wrecked = False
        state.emit(FleetReturned(fleet.seat))
        # The others may hold every ship, and then the command ship comes back alone.
        if piles.ships_left(state):
            _enter(state, Phase.SETUP)
            piles.draw_ships(state, fleet, SHIPS_DEALT)
            return
    enter_first_phase(state)


def enter_first_phase(state: State) -> None:
    _enter(state, Phase.BUILD if state.round == 1 else Phase.DISCARD)


def end_phase(state: State) -> None:
    if state.phase is Phase.ATTACK:
        end(state)
    elif not (state.is_preparing and state.phase is Phase.MANEUVER):
        _enter(state, _NEXT[state.phase])


def end(state: State) -> None:
    for fleet in state.fleets:
        if fleet.squadrons_out:
            state.emit(SquadronsReturned(fleet.seat, tuple(fleet.squadrons_out)))
            fleet.hand += fleet.squadrons_out
            fleet.squadrons_out = []
    state.rest()
    order = _seats_in_order(state)
    begin_next(state, order[order.index(state.active_seat) + 1 :])


def _seats_in_order(state: State) -> Sequence[int]:
    return state.order or [*range(state.first_seat, len(state.fleets)), *range(state.first_seat)]


def _enter(state: State, phase: Phase) -> None:
    state.phase = phase
    state.emit(PhaseStarted(state.active_seat, phase))
