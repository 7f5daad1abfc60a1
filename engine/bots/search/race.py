"""A race between moves: each is tried in the same determinised games, and the laggards drop out."""

from math import sqrt
from operator import sub
from random import Random
from time import monotonic

from engine.bots.search.evaluate import evaluate
from engine.bots.search.rollout import NOISE, finish_turn
from engine.determinise import determinise
from engine.moves import Move
from engine.view import View

# The work that one decision may take, in moves played. Unlike time, it is the same everywhere.
BUDGET = 1500
# What it takes to copy and to judge a game, in the same measure.
_OVERHEAD = 3
# The number of games determinised before the field is thinned, and between thinnings.
_LAP = 4
# A move drops out when it trails by this many standard errors, less a gain too small to chase.
_DOUBT = 1.5
_TRIFLE = 0.002


def race(view: View, seat: int, moves: list[Move], random: Random, deadline: float) -> Move:
    """The move that evaluates best as the turn ends. Others must clearly beat the first."""
    results: dict[Move, list[float]] = {move: [] for move in moves}
    work = games = 0
    while len(results) > 1 and work < BUDGET:
        world = determinise(view, random)
        outlooks = []
        for move in results:
            if monotonic() >= deadline:
                return _leader(results)
            game = world.copy()
            game.apply(seat, move, NOISE)
            work += _OVERHEAD + finish_turn(game, view.turn)
            outlooks.append(evaluate(game, seat) + _TRIFLE * (move is moves[0]))
        for found, value in zip(results.values(), outlooks, strict=True):
            found.append(value)
        games += 1
        if games % _LAP == 0:
            best = results[_leader(results)]
            results = {m: r for m, r in results.items() if r is best or _in_touch(r, best)}
    return _leader(results)


def _leader(results: dict[Move, list[float]]) -> Move:
    return max(results, key=lambda move: sum(results[move]))


def _in_touch(results: list[float], best: list[float]) -> bool:
    gaps = list(map(sub, best, results))
    mean = sum(gaps) / len(gaps)
    variance = sum([(gap - mean) ** 2 for gap in gaps]) / (len(gaps) - 1)
    return mean + _TRIFLE < _DOUBT * sqrt(variance / len(gaps))
