"""The engine alone against python-chess: list the moves and apply one, in random games."""

import random
import time

import chess

from tests.bench.rig import RUN

ROUNDS, GAMES = 10, 10


def chess_game(chance):
    board = chess.Board()
    while board.ply() < 300 and (moves := list(board.legal_moves)):
        board.push(chance.choice(moves))
    return board.ply()


def chess_games(seed):
    chance, start = random.Random(seed), time.process_time()
    return sum(chess_game(chance) for _ in range(GAMES)), time.process_time() - start


def rate(rounds):
    return sum(moves for moves, _ in rounds) / sum(seconds for _, seconds in rounds)


async def engine(report):
    run, ours, theirs = RUN.get(), [], []
    for seed in range(ROUNDS):
        async with run.lock:
            ours.append(await run.checkout.call("random_games.py", [seed, GAMES]))
            theirs.append(chess_games(seed))
    report("the engine", rate(ours), "moves a second")
    report("  against python-chess", rate(ours) / rate(theirs), "x")
