"""Choosing between the dealt command ship and a spare, which all do at once and in secret."""

from collections.abc import Sequence

from engine.cards import COMMAND_CARDS
from engine.events import CommandersChosen, SparesOffered
from engine.moves import PASS, Move, MoveKind
from engine.pieces import Spare
from engine.rules import piles
from engine.state import Fleet, State


def offer_spares(state: State, left_over: Sequence[int]) -> None:
    """With more than five players there are too few, and a spare is offered to several."""
    ships = [left_over[fleet.seat % len(left_over)] for fleet in state.fleets]
    spares = [Spare(ship, state.variant.commanders[COMMAND_CARDS[ship].ability]) for ship in ships]
    for fleet, spare in zip(state.fleets, spares, strict=True):
        fleet.spare = spare
    state.emit(SparesOffered(tuple(spares)))


def choosing(state: State) -> list[int]:
    return [fleet.seat for fleet in state.fleets if fleet.spare and fleet.wants_spare is None]


def choices(fleet: Fleet) -> list[Move]:
    assert fleet.spare is not None
    return [Move(MoveKind.TAKE_CARD, target=fleet.spare.ship), PASS]


def choose(state: State, fleet: Fleet, move: Move) -> None:
    fleet.wants_spare = move != PASS
    settle_if_ready(state)


def settle_if_ready(state: State) -> None:
    if choosing(state) or not any(fleet.spare for fleet in state.fleets):
        return
    wanted = {
        fleet.seat: fleet.spare for fleet in state.fleets if fleet.spare and fleet.wants_spare
    }
    contested = len(set(wanted.values())) < len(wanted)
    roll, order = piles.roll(state, wanted) if contested else (None, list(wanted))
    # Of those who want one spare, the first in the lot's order gets it.
    takers = sorted({wanted[seat]: seat for seat in reversed(order)}.values())
    state.end_choice(takers)
    command_ships = tuple(fleet.command_ship.id for fleet in state.fleets)
    state.emit(CommandersChosen(tuple(wanted), tuple(takers), command_ships, roll))
