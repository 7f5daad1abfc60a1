"""Playing a determinised game on, with Captains in every seat."""

from engine.bots.tactics import best_option
from engine.determinise import Game

NOISE = "Pew!"


def finish_turn(game: Game, turn: int) -> int:
    """Plays what is left of that turn, and returns the number of moves that it took."""
    state, moves = game.state, 0
    while state.turn == turn and state.winner is None:
        seat = game.waiting_for()[0]
        decision = game.decision(seat)
        assert decision is not None
        forced = len(decision.moves) == 1
        move = decision.moves[0] if forced else best_option(game.view(seat), decision).move
        game.apply(seat, move, NOISE)
        moves += 1
    return moves
