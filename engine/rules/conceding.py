"""Giving up, which may happen in the middle of anything."""

from engine.cards import CARDS, SQUADRONS
from engine.pieces import Frame, Placing, Played, Taking
from engine.rules import commanders, damage, ending, revealing, setup, stack, turn
from engine.state import Fleet, State


def concede(state: State, fleet: Fleet) -> None:
    in_setup = not state.turn
    on_turn = not (in_setup or state.is_preparing) and fleet is state.active
    if on_turn or (state.frames and _aimed_at(state.frames[0]) == fleet.seat):
        _call_off(state)
    if on_turn or (state.opening and state.opening.target_seat == fleet.seat):
        state.opening = None
    if state.asked and fleet.seat in state.asked:
        state.asked.remove(fleet.seat)
    if not (in_setup or state.is_preparing):
        # Open decisions may lose moves, so they get new keys.
        state.stack_changes += 1
    damage.eliminate(state, fleet, None)
    if outcome := state.variant.outcome(state.fleets, state.exits, conceded=True):
        _call_off(state)
        ending.end(state, outcome)
    elif in_setup:
        commanders.settle_if_ready(state)
        setup.reveal_if_ready(state)
    elif state.is_preparing:
        revealing.reveal_if_ready(state)
    elif on_turn:
        turn.end(state)


def _aimed_at(frame: Frame) -> int | None:
    if isinstance(frame, Taking):
        return None
    return frame.owner if isinstance(frame, Placing) else frame.target_seat


def _call_off(state: State) -> None:
    """Drop whatever is in progress. Squadrons fly home, and other cards are spent."""
    while state.frames:
        frame = state.frames[-1]
        if isinstance(frame, Played):
            stack.cancel_top(state, None, flies_home=CARDS[frame.card].kind in SQUADRONS)
        else:
            state.frames.pop()
