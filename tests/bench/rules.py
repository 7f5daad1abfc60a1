"""The engine alone against python-chess: list the moves and apply one, in random games."""

import random
import time

import chess

from engine.game import Game


def mag_blast_game(chance):
    game, moves = Game.start(4, seed=str(chance.random()))[0], 0
    while not game.over:
        seat = game.waiting_for()[0]
        game.apply(seat, chance.choice(game.decision(seat).moves), "pew")
        moves += 1
    return moves


def chess_game(chance):
    board = chess.Board()
    while board.ply() < 300 and (moves := list(board.legal_moves)):
        board.push(chance.choice(moves))
    return board.ply()


async def engine(report):
    chance = random.Random(1)
    totals = {mag_blast_game: [0, 0.0], chess_game: [0, 0.0]}
    for _ in range(100):
        for play, total in totals.items():
            start = time.process_time()
            total[0] += play(chance)
            total[1] += time.process_time() - start
    ours, theirs = (moves / seconds for moves, seconds in totals.values())
    report("the engine", ours, "moves a second")
    report("the engine against python-chess", ours / theirs, "x its moves a second", at_least=1.5)
