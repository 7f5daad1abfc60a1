"""The Discard and Draw phases, and Strategic Allocation."""

from engine.events import CardDiscarded
from engine.moves import DRAW, Move, MoveKind
from engine.pieces import HAND_SIZE, Played
from engine.rules import piles, stack, turn
from engine.state import Fleet, State

ALLOCATION = 3


def discards(fleet: Fleet) -> list[Move]:
    return [Move(MoveKind.DISCARD, card) for card in fleet.hand]


def discard(state: State, fleet: Fleet, move: Move) -> None:
    assert move.card is not None
    piles.discard(state, fleet, move.card)
    state.emit(CardDiscarded(fleet.seat, move.card))


def draws(state: State, fleet: Fleet) -> list[Move]:
    return [DRAW] if len(fleet.hand) < HAND_SIZE and piles.cards_left(state) else []


def draw(state: State, fleet: Fleet, move: Move) -> None:
    piles.draw_cards(state, fleet, HAND_SIZE - len(fleet.hand))
    turn.end_phase(state)


def allocations(state: State, fleet: Fleet, card: int) -> list[Move]:
    return [Move(MoveKind.PLAY_CARD, card)] if piles.cards_left(state) else []


def allocate(state: State, played: Played) -> None:
    # Drawn before the card is discarded, so that it cannot draw itself.
    piles.draw_cards(state, state.fleets[played.seat], ALLOCATION)
    stack.spend(state, played)
