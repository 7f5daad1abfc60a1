"""A process collects garbage seldom, so what it does all the time must leave no cycle."""

import asyncio
import gc
import weakref

from api.storage.connection import redis_timeout
from api.tables.play.pages.offers import offers_of
from api.tables.play.suggestions import suggest
from engine.game import Game
from engine.presets import Preset, rules_of


def test_a_call_to_redis_does_not_keep_its_task_alive():
    async def call():
        async with redis_timeout(1):
            await asyncio.sleep(0)

    async def outlives():
        await (task := asyncio.create_task(call()))
        task = weakref.ref(task)
        # The loop holds it until this step ends.
        await asyncio.sleep(0)
        return task() is not None

    gc.disable()
    try:
        assert not asyncio.run(outlives())
    finally:
        gc.enable()


def test_playing_a_game_and_offering_its_moves_leaves_no_cycle():
    def play():
        game, _ = Game.start(4, rules_of(Preset.FRIENDLY), "garbage")
        while not game.over:
            decision = game.next_decision()
            offers_of(view := game.view(decision.seat), decision)
            game.apply(decision.seat, suggest(view, decision).move, "pew")

    gc.collect()
    gc.set_debug(gc.DEBUG_SAVEALL)
    try:
        play()
        gc.collect()
    finally:
        gc.set_debug(0)
    # The threads of other tests may leave garbage too.
    ours = ("engine", "api.tables.play")
    left = [each for each in gc.garbage if str(getattr(each, "__module__", "")).startswith(ours)]
    gc.garbage.clear()
    assert left == []
