"""How much of an attack orders would cover. Captain gives them, whichever bot has the seat."""

from math import inf

from engine import orders
from engine.bots.tactics import best_option
from engine.game import Game
from engine.moves import END_PHASE, Decision, DecisionKind, Move
from engine.view import View


def captains_orders(view: View) -> list[Move]:
    assert view.seat is not None
    given: list[Move] = []
    while END_PHASE not in given and (ahead := orders.plan(view, given)):
        decision = Decision("", view.seat, DecisionKind.TURN, ahead.moves)
        given.append(best_option(ahead.view, decision).move)
    return given


def moves_covered(game: Game, seat: int, given: list[Move]) -> float:
    """Plays them on a copy until one is no longer legal or opens a choice, as a table does."""
    game = game.copy()
    for played, order in enumerate(given):
        decision = game.decision(seat)
        if decision is None or orders.opens_a_choice(game.view(seat), decision.moves):
            return played
        if (move := orders.legal_as(order, decision.moves)) is None:
            return played
        if move == END_PHASE:
            return inf
        game.apply(seat, move, "any")
        while game.state.asked:
            answer = game.next_decision()
            game.apply(answer.seat, best_option(game.view(answer.seat), answer).move)
    return len(given)
