"""Finished games to review."""

from api.records.format import make_record
from engine.bots.tactics import best_option
from engine.game import Game
from engine.moves import END_PHASE, PASS
from engine.terms import Phase


def timid_game(players=2, rules=None):
    """A game and its events. Seat 0 never attacks or answers, and otherwise all play as Captains.

    After the first round, all but the last seat concede.
    """
    game, events = Game.start(players, rules, "timid")
    while not game.over and game.state.round < 2:
        seat = game.waiting_for()[0]
        decision = game.decision(seat)
        move = best_option(game.view(seat), decision).move
        if seat == 0 and game.state.phase is Phase.ATTACK:
            move = PASS if PASS in decision.moves else END_PHASE
        events += game.apply(seat, move, "pew")
    while not game.over:
        events += game.concede(game.state.living()[0].seat)
    return game, events


def record_of(game, events):
    seats = [(f"Player {fleet.seat}", None) for fleet in game.state.fleets]
    return make_record("table", game.state.rules, seats, events, game.state.outcome)
