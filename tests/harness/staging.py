"""Putting a table with a chosen position into a real Redis, through the real commit."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from api.settings import Settings
from api.tables.guests import Caller
from api.tables.hall import Hall
from engine.game import Game
from engine.terms import BotLevel

NO_WAITING = {"phase_seconds": 0, "response_seconds": 0, "bot_pause_seconds": 0}


class Staged(NamedTuple):
    table_id: str
    # By seat; None for a bot. A token is also the value of the cookie magblast_token.
    tokens: list


async def guest(hall, name):
    player, token = await hall.guests.create(name, "127.0.0.1")
    return Caller(player, "127.0.0.1"), token


async def stage_in(hall, game, seats, events=(), **options):
    """`seats` are names or bot levels, with a name first. `events` become the game's log."""
    host, token = await guest(hall, seats[0])
    rules = {name: getattr(game.state.rules, name) for name in game.state.rules.__struct_fields__}
    table_id = (await hall.lobby.create(host, NO_WAITING | rules | options)).id
    tokens = [token]
    for seat in seats[1:]:
        if isinstance(seat, BotLevel):
            await hall.lobby.add_bot(host, table_id, seat)
            tokens.append(None)
        else:
            caller, token = await guest(hall, seat)
            await hall.lobby.join(caller, table_id)
            tokens.append(token)

    def put(draft):
        draft.game = Game(game.state.copy())
        draft.table.game = draft.game.state
        draft.record(list(events))

    await hall.shelf.change(table_id, put)
    return Staged(table_id, tokens)


def with_hall(redis_url, action):
    """Run `await action(hall)` from plain code, in a thread: Playwright owns this one's loop."""

    async def run():
        hall = Hall(redis_url, Settings(rate_limits=False))
        async with hall.running(worker=False):
            return await action(hall)

    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, run()).result()


def stage(redis_url, game, seats, events=(), **options):
    return with_hall(redis_url, lambda hall: stage_in(hall, game, seats, events, **options))
