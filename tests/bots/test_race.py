"""Plans are compared at the same moment of the game."""

import pytest

from engine.bots.search.race import try_out
from engine.moves import END_PHASE
from engine.terms import BotLevel, Phase
from tests.bots.games import bot_game


@pytest.mark.parametrize("turns", [1, 2])
def test_a_plan_that_ends_the_turn_is_judged_no_later_than_the_others(turns):
    game, decision = next(
        (game, decision)
        for game, decision, _ in bot_game(1, BotLevel.CAPTAIN, players=2)
        if game.state.phase is Phase.ATTACK and len(decision.moves) > 1
    )
    assert END_PHASE in decision.moves
    judged_in = {
        try_out(game, decision.seat, (move,), lambda after, seat: after.state.turn, turns)[0]
        for move in decision.moves
    }
    assert judged_in == {game.state.turn + turns}
