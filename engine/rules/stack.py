"""Played cards wait here for answers. `responses` says who may answer, and with what."""

from engine.events import CardCancelled, CardPlayed, CardResolved
from engine.moves import Move
from engine.pieces import Played
from engine.state import Fleet, State


def push(state: State, played: Played) -> None:
    state.fleets[played.seat].hand.remove(played.card)
    state.frames.append(played)
    _changed(state)


def play(state: State, fleet: Fleet, move: Move) -> None:
    """Play a card that is no Blast, squadron or answer."""
    assert move.card is not None
    repairs = move.cards[0] if move.cards else None
    push(state, Played(fleet.seat, move.card, move.ship, move.target, move.seat, repairs))
    state.emit(CardPlayed(fleet.seat, move.card, move.target, move.seat, move.ship, repairs))


def pop(state: State) -> Played:
    played = state.top(Played)
    state.frames.pop()
    _changed(state)
    return played


def spend(state: State, played: Played, flies_home: bool = False) -> None:
    """Put away a card that was popped and has done its work."""
    state.put_away(played.seat, played.card, flies_home)
    state.emit(CardResolved(played.seat, played.card, flies_home))


def cancel_top(state: State, by_seat: int | None, flies_home: bool = False) -> None:
    played = pop(state)
    state.put_away(played.seat, played.card, flies_home)
    state.emit(CardCancelled(played.seat, played.card, by_seat, flies_home))


def _changed(state: State) -> None:
    # Whatever is on top now can be answered afresh, even by those who passed on it before.
    state.asked = None
    state.stack_changes += 1
