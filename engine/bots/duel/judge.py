"""A seat's chance to win a duel, as a turn begins or once the game is over."""

from math import exp

from engine.bots.duel.network import fitted
from engine.bots.search.evaluate import evaluate
from engine.determinise import Game


def duel_chance(game: Game, seat: int) -> float:
    """The mean of two estimates plays better than either. Only `evaluate` sees the other hand."""
    chance = evaluate(game, seat)
    if game.over:
        return chance
    return (chance + 1 / (1 + exp(-fitted().judge(game.view(seat))))) / 2
