"""Whole games between bots, made afresh for each decision as the server makes them."""

from random import Random

from engine.bots.levels import make_bot
from engine.game import Game
from tests.engine.random_games import table_for


def bot_game(number, level, players=None, blunders=0.0, variants=False):
    """Yields the game, the decision and the move, before each move is made.

    With `blunders`, that share of moves is random, as if the bot kept taking over from a person.
    """
    seats, rules = table_for(number, variants)
    game, _ = Game.start(players or seats, rules, f"bot game {number}")
    random = Random(number)
    for _ in range(20_000):
        if game.over:
            return
        seat = random.choice(game.waiting_for())
        decision = game.decision(seat)
        if random.random() < blunders:
            move = random.choice(decision.moves)
        else:
            move = choice(level, game, seat, random.getrandbits(32))
        yield game, decision, move
        game.apply(seat, move, "pew")
    raise AssertionError(f"game {number} does not end")


def choice(level, game, seat, seed=0):
    return make_bot(level, seed, float("inf")).choose(game.view(seat), game.decision(seat), ())
