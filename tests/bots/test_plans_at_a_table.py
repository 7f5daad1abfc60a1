"""Admiral thinks once for a whole deployment, discard or formation."""

import pytest

from api.tables.worker import autoplay
from engine.bots.admiral import Admiral
from engine.bots.duel import thinking
from engine.game import Game
from engine.moves import END_PHASE
from engine.terms import BotLevel
from tests.harness.in_process import running
from tests.harness.processes import RedisServer
from tests.harness.staging import NO_WAITING, guest


@pytest.fixture
def idle_redis(tmp_path):
    """No worker serves it, so only the test moves the bots."""
    with RedisServer(tmp_path) as redis:
        yield redis


def test_a_bot_that_is_asked_again_goes_on_with_its_plan(monkeypatch):
    game, _ = Game.start(2, seed="one plan")
    bot = Admiral(0, float("inf"))
    game.apply(0, bot.choose(game.view(0), game.decision(0), ()))
    monkeypatch.delattr(thinking, "rated_plans")
    while decision := game.decision(0):
        game.apply(0, bot.choose(game.view(0), decision, ()))
    assert len(game.state.fleets[0].ships) == 4


def test_a_plan_that_another_has_spoilt_is_made_again():
    game, _ = Game.start(2, seed="one plan")
    bot = Admiral(0, float("inf"))
    bot.choose(game.view(0), game.decision(0), ())
    game.apply(0, bot.planned[0])
    assert bot.choose(game.view(0), game.decision(0), ()) in game.decision(0).moves


async def test_a_table_plays_a_plan_in_one_commit_and_drops_what_is_not_offered(idle_redis):
    async with running(idle_redis.url) as services:
        ann, _ = await guest(services, "Ann")
        for spoilt, deployed in ((False, 4), (True, 1)):
            table = await services.lobby.create(ann, NO_WAITING, [BotLevel.ADMIRAL], start=True)
            snapshot = await services.repository.load(table.id)
            thought = autoplay.ask(autoplay.next_question(snapshot.table, snapshot.game, ()), 60)
            if spoilt:
                thought = thought._replace(then=(END_PHASE, *thought.then))
            snapshot = await services.repository.change(
                table.id, lambda tx, thought=thought: autoplay.run_due(tx, thought)
            )
            assert len(snapshot.table.game.fleets[1].ships) == deployed
