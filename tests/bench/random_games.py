"""Plays random games on a commit's engine, and times them. `Checkout.call` runs it."""

import json
import random
import sys
import time

from engine.game import Game


def play(chance):
    game, moves = Game.start(4, seed=str(chance.random()))[0], 0
    while not game.over:
        seat = game.waiting_for()[0]
        game.apply(seat, chance.choice(game.decision(seat).moves), "pew")
        moves += 1
    return moves


if __name__ == "__main__":
    seed, games = json.load(sys.stdin)
    chance, start = random.Random(seed), time.process_time()
    moves = sum(play(chance) for _ in range(games))
    json.dump([moves, time.process_time() - start], sys.stdout)
