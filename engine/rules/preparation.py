"""The start of a round in which everyone prepares at once. `revealing` has the rest of it.

Each seat is given its share of the draw piles now, so that it draws the same whenever it moves.
"""

from itertools import cycle

from engine.events import PreparationStarted
from engine.fleet import SecretPreparation
from engine.pieces import HAND_SIZE, SHIPS_DEALT
from engine.rules import piles
from engine.state import DiscardPiles, State
from engine.terms import Deck, Phase
from engine.traits import ships_drawn_to_build

# The ship deck is topped up until it holds this many builds for every fleet.
SURE_BUILDS = 2


def begin(state: State) -> None:
    state.turn += 1
    state.phase = Phase.MANEUVER
    state.order = state.variant.attack_order(state.fleets, state.first_seat, state.round)
    state.emit(PreparationStarted(state.round, state.order))
    fleets = [state.fleets[seat] for seat in state.order if not state.fleets[seat].eliminated]
    drawers = [fleet.seat for fleet in fleets] * HAND_SIZE
    returning = [fleet.seat for fleet in fleets if fleet.wrecked] * SHIPS_DEALT
    builders = [f.seat for f in fleets for _ in range(ships_drawn_to_build(f.commander))]
    piles.top_up(state, Deck.ACTION, len(drawers))
    piles.top_up(state, Deck.SHIP, len(returning) + SURE_BUILDS * len(builders))
    cards = list(zip(drawers, state.action_deck, strict=False))
    ships = list(zip(returning, state.ship_deck, strict=False))
    ships += zip(cycle(builders), state.ship_deck[len(returning) :])
    for fleet in fleets:
        fleet.preparation = SecretPreparation(_share(cards, fleet.seat), _share(ships, fleet.seat))
    state.round_piles = DiscardPiles(tuple(state.action_discards), tuple(state.ship_discards))


def preparing(state: State) -> list[int]:
    return [
        fleet.seat for fleet in state.fleets if fleet.preparation and not fleet.preparation.ready
    ]


def close(state: State) -> None:
    state.round_piles = None
    for fleet in state.fleets:
        fleet.preparation = None


def _share(dealt: list[tuple[int, int]], seat: int) -> tuple[int, ...]:
    return tuple([piece for owner, piece in dealt if owner == seat])
