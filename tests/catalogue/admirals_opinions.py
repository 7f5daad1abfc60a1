"""Prints the size of the catalogue, and then figures that must not depend on it."""

from itertools import islice

from api.reviews.estimate import chances
from engine.bots.duel.network import fitted
from engine.bots.search.evaluate import evaluate
from engine.cards import CARDS
from engine.gym.actions import NAMES
from engine.terms import BotLevel, Phase
from tests.bots.games import bot_game

# Admiral is slow, so it plays only the beginning of its game.
MOVES = {BotLevel.ADMIRAL: 60, BotLevel.CAPTAIN: None, BotLevel.CADET: None}

print(len(CARDS))
print(len(NAMES))
for number, level in enumerate(MOVES):
    for game, decision, move in islice(bot_game(number, level, players=2), MOVES[level]):
        print(move)
        if game.state.phase is Phase.DISCARD:
            seat = decision.seat
            print(fitted().judge(game.view(seat), ()), evaluate(game, seat), chances(game))
