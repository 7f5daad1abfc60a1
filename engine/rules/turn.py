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


def begin_first(state: State) -> None:
    if state.variant.together:
        preparation.begin(state)
    else:
        begin(state, state.first_seat)


def begin(state: State, seat: int) -> None:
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
        fleet.rest()
    seat = state.active_seat
    if state.order:
        state.attack_begun = False
        return begin_next_attack(state, state.order[state.order.index(seat) + 1 :])
    while True:
        # Seats that are out are passed through too: rounds and their hazards end there.
        seat = (seat + 1) % len(state.fleets)
        if seat == state.first_seat:
            if state.round == state.rules.rounds:
                return ending.end_on_points(state)
            state.round += 1
        hazards.expire(state, seat)
        if not state.fleets[seat].eliminated:
            return begin(state, seat)


def begin_next_attack(state: State, seats_to_come: Sequence[int]) -> None:
    """Where everyone prepares at once. A wrecked fleet has nothing to attack with."""
    for seat in seats_to_come:
        hazards.expire(state, seat)
        if not (state.fleets[seat].eliminated or state.fleets[seat].wrecked):
            return begin(state, seat)
    if state.round == state.rules.rounds:
        return ending.end_on_points(state)
    state.round += 1
    return preparation.begin(state)


def _enter(state: State, phase: Phase) -> None:
    state.phase = phase
    state.emit(PhaseStarted(state.active_seat, phase))
