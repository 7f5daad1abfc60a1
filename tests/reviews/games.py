"""Finished games to review."""

from random import Random

from api.records.format import make_record
from engine.bots.levels import make_bot
from engine.game import Game
from engine.terms import BotLevel


def bots_game(players=2, rules=None, seed="review", first=BotLevel.CADET):
    """A game and its events. Seat 0 is played at the level `first`, and the others by Captains."""
    game, events = Game.start(players, rules, seed)
    levels, random = [first, *[BotLevel.CAPTAIN] * (players - 1)], Random(seed)
    bots = [make_bot(level, random.getrandbits(32)) for level in levels]
    while not game.over:
        seat = game.waiting_for()[0]
        move = bots[seat].choose(game.view(seat), game.decision(seat), ())
        events += game.apply(seat, move, "pew")
    return game, events


def record_of(game, events):
    seats = [(f"Player {fleet.seat}", None) for fleet in game.state.fleets]
    return make_record("table", game.state.rules, seats, events, game.state.outcome)
