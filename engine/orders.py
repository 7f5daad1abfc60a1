"""Lining up attacks before the turn. Orders change no rule: each is played only if it is legal.

A plan is made from a seat's view alone, so it tells the seat nothing that it does not know.
"""

from collections.abc import Iterable, Sequence
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from engine.determinise import determinise
from engine.game import Game
from engine.moves import END_PHASE, PASS, Move
from engine.pieces import Played
from engine.rules import hazards
from engine.rules.perform import settle
from engine.terms import Phase
from engine.view import View

# How long one order is shown before the next is played.
ORDER_SECONDS = 2


class Plan(Struct, frozen=True):
    """A seat's next attack as it would go if nothing else changed, and nobody answered a card."""

    # For each of the orders, whether it could be played.
    possible: tuple[bool, ...]
    # The table after those that could, and the moves that would then be legal.
    view: View
    moves: tuple[Move, ...]


def round_of_next_attack(view: View) -> int | None:
    """That of the attack that the view's seat is making or waiting for. None if it has no such
    attack, or no fleet to plan one with."""
    if view.seat is None or not view.round or view.phase is Phase.OVER:
        return None
    fleet = view.fleets[view.seat]
    if fleet.eliminated or fleet.wrecked:
        return None
    if view.seat == view.active_seat or view.has_turn_to_come(view.seat):
        return view.round
    # Where everyone prepares at once, there is time for the next round's orders in that round.
    return None if view.order or view.round == view.rules.rounds else view.round + 1


def plan(view: View, orders: Sequence[Move] = ()) -> Plan | None:
    """None unless there is a `round_of_next_attack`. `orders` do not include ending the turn."""
    seat, round_ = view.seat, round_of_next_attack(view)
    if seat is None or round_ is None:
        return None
    game = _at_attack(view, seat, round_)
    fleet = game.state.fleets[seat]
    known = {*fleet.hand}
    possible = []
    for order in orders:
        move = legal_as(order, _moves(game, seat))
        possible.append(move is not None)
        if move:
            game.apply(seat, move, noise="any")
            game = _unanswered(game, seat, known)
    return Plan(tuple(possible), game.view(seat), _moves(game, seat))


def legal_as(order: Move, moves: Iterable[Move]) -> Move | None:
    """An order names a card, a ship and a target, whichever zone they are in by now."""
    return next((move for move in moves if replace(order, zone=move.zone) == move), None)


def opens_a_choice(view: View, moves: Iterable[Move]) -> bool:
    """Whether some of the moves are legal only because a Blast has just hit."""
    if view.opening is None or (ahead := plan(view)) is None:
        return False
    return not set(moves) <= set(ahead.moves)


def _at_attack(view: View, seat: int, round_: int) -> Game:
    attacking = view.active_seat == seat and view.phase is Phase.ATTACK
    # The seat's own card may be waiting for answers. Any other is no part of its attack.
    frames = tuple(f for f in view.frames[:1] if attacking and isinstance(f, Played))
    state = determinise(replace(view, frames=()), Random(0)).state
    if not attacking:
        for other in _turns_to_begin(view, seat):
            hazards.expire(state, other)
        state.rest()
        for fleet in state.fleets:
            fleet.hand += fleet.squadrons_out
            fleet.squadrons_out = []
    state.phase, state.active_seat, state.round = Phase.ATTACK, seat, round_
    state.frames = [*frames]
    return _unanswered(Game(state), seat, {*state.fleets[seat].hand})


def _turns_to_begin(view: View, seat: int) -> list[int]:
    """The seats whose turns begin between now and the seat's attack, its own included."""
    if order := view.order:
        first = 0 if view.preparing else order.index(view.active_seat) + 1
        return list(order[first : order.index(seat) + 1])
    assert view.active_seat is not None
    players = len(view.fleets)
    steps = (seat - view.active_seat) % players
    return [(view.active_seat + step) % players for step in range(1, steps + 1)]


def _unanswered(game: Game, seat: int, known: set[int]) -> Game:
    """Lets the last card resolve. What it draws and what it opens cannot be planned with."""
    state = game.state
    settle(state)
    while state.asked:
        game.apply(state.asked[0], PASS)
    fleet = state.fleets[seat]
    fleet.hand, state.opening = [card for card in fleet.hand if card in known], None
    return Game(state)


def _moves(game: Game, seat: int) -> tuple[Move, ...]:
    decision = game.decision(seat)
    return decision.moves if decision else (END_PHASE,)
