"""Outages and clocks, with a real worker and Redis. test_clocks.py has the arithmetic."""

import asyncio
import contextlib

import pytest

from api.storage.clock import now_ms
from api.tables.model.table import Status
from api.tables.worker.bot_pool import BotPool
from api.tables.worker.scheduler import MAX_CONCURRENT_BACKGROUND
from engine.terms import BotLevel
from tests.engine.position import fleet, position
from tests.harness.in_process import SPECTATOR, running, until, until_table
from tests.harness.processes import RedisServer
from tests.harness.staging import NO_WAITING, guest, stage_in

ANSWER_SECONDS = 3


async def lethal_blast(services, seconds):
    """Returns the table as Bob sees it, who has `seconds` to evade, and Bob."""
    game = position(
        ann=fleet(red="cruiser", hand="beam"), bob=fleet(red="scout", hand="evasive_action")
    )
    game.ann.fires("beam", at=game.bob.scout)
    table_id, tokens = await stage_in(services, game.game, ["Ann", "Bob"], response_seconds=seconds)
    bob = await services.authenticate(tokens[1], "127.0.0.1")
    return await services.view(bob, table_id), bob


@pytest.mark.parametrize("away", ["web", "redis"])
async def test_an_answer_can_be_given_after_an_outage_that_outlasted_its_clock(tmp_path, away):
    with RedisServer(tmp_path) as redis:
        async with running(redis.url, worker=True, web=False), contextlib.AsyncExitStack() as web:
            services = await web.enter_async_context(running(redis.url))
            began = now_ms()
            await services.check_ready()
            day, _ = await lethal_blast(services, 86_400)
            asked, bob = await lethal_blast(services, ANSWER_SECONDS)
            await web.aclose() if away == "web" else redis.kill()
            await asyncio.sleep(ANSWER_SECONDS + 0.1)
            if away == "web":
                services = await web.enter_async_context(running(redis.url))
            else:
                await asyncio.to_thread(redis.start)
            await services.check_ready()

            # However slow the machine, the outage outlasted the sleep and lay within the test.
            for before in (asked, day):
                given_back = (await services.view(SPECTATOR, before.id)).deadline - before.deadline
                assert ANSWER_SECONDS * 1000 < given_back <= now_ms() - began
            evade = next(move for move in asked.decision.moves if move.card is not None)
            after = await services.play.move(bob, asked.id, asked.decision_key, [evade.key])
            assert len(after.view.fleets[1].ships) == 1 and not after.view.stack


async def test_clocks_and_awaited_bots_go_before_more_tables_of_admirals_than_fit(
    tmp_path, monkeypatch
):
    thinking, may_finish, think = [], asyncio.Event(), BotPool.think

    async def think_until_told(pool, *arguments):
        thinking.append(arguments)
        await may_finish.wait()
        return await think(pool, *arguments)

    monkeypatch.setattr(BotPool, "think", think_until_told)
    monkeypatch.setattr("api.tables.worker.scheduler.MAX_CONCURRENT_TABLES", 20)
    with RedisServer(tmp_path) as redis:
        async with running(redis.url) as services:
            ann, _ = await guest(services, "Ann")
            for _ in range(28):
                admirals = [BotLevel.ADMIRAL] * 3
                table = await services.lobby.create(ann, NO_WAITING, admirals, start=True)
                await services.lobby.leave(ann, table.id)
            async with running(redis.url, worker=True, web=False):
                await until(lambda: len(thinking) == MAX_CONCURRENT_BACKGROUND, 60)
                asked, bob = await lethal_blast(services, 2)
                mine = await services.lobby.create(bob, NO_WAITING, [BotLevel.CADET], start=True)
                await until_table(services, bob, mine.id, lambda t: t.cursor > mine.cursor)
                await until_table(services, bob, asked.id, lambda t: not t.view.stack)
                assert len(thinking) == MAX_CONCURRENT_BACKGROUND

                # The others are slow, and not forgotten.
                may_finish.set()
                first = table.cursor + 2
                await until_table(services, ann, table.id, lambda t: t.cursor > first, 60)
                assert (await services.view(ann, table.id)).status is Status.PLAYING
