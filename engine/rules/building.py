"""The Build phase: resource payments and Reinforcements."""

from engine.cards import CARDS
from engine.moves import Move, MoveKind
from engine.pieces import Placing, Played
from engine.rules import payments, piles, stack
from engine.state import Fleet, State
from engine.terms import Arrival, CardKind
from engine.traits import ships_drawn_to_build


def builds(state: State, fleet: Fleet) -> list[Move]:
    if not (fleet.has_room() and piles.ships_left(state)):
        return []
    return [
        Move(MoveKind.PLAY_CARD, card)
        for card in fleet.hand
        if CARDS[card].kind is CardKind.REINFORCEMENTS
    ] + [Move(MoveKind.BUILD, cards=cards) for cards in payments.for_a_ship(fleet.hand)]


def build(state: State, fleet: Fleet, move: Move) -> None:
    piles.pay(state, fleet, move.cards)
    _draw_ship(state, fleet)


def reinforce(state: State, played: Played) -> None:
    stack.spend(state, played)
    _draw_ship(state, state.fleets[played.seat])


def _draw_ship(state: State, fleet: Fleet) -> None:
    piles.draw_ships(state, fleet, ships_drawn_to_build(fleet.commander))
    state.frames.append(Placing(Arrival.BUILT, fleet.seat))
