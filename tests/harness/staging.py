"""Putting a table with a chosen position into a real Redis, through the real commit."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from msgspec.structs import asdict

from api.players.guests import Caller
from api.services import Services
from api.settings import Settings
from api.tables.model import entrants
from api.tables.model.options import Options
from engine.game import Game
from engine.terms import BotLevel

NO_WAITING = {"phase_seconds": 0, "response_seconds": 0, "bot_pause_seconds": 0}


class Staged(NamedTuple):
    table_id: str
    # By seat; None for a bot. A token is also the value of the cookie magblast_token.
    tokens: list


async def guest(services, name):
    player, token = await services.guests.create(name, "127.0.0.1")
    return Caller(player, "127.0.0.1"), token


async def stage_in(services, game, seats, events=(), **options):
    """`seats` are names or bot levels, with a name first. `events` become the game's log."""
    host, token = await guest(services, seats[0])
    rules = {k: v for k, v in asdict(game.state.rules).items() if k in Options.__struct_fields__}
    table_id = (await services.lobby.create(host, NO_WAITING | rules | options)).id
    tokens = [token]
    for seat in seats[1:]:
        if isinstance(seat, BotLevel):
            await services.lobby.add_bot(host, table_id, seat)
            tokens.append(None)
        else:
            caller, token = await guest(services, seat)
            await services.lobby.join(caller, table_id)
            tokens.append(token)

    def put(tx):
        entrants.enter(tx.table, tx.now)
        tx.game = Game(game.state.copy())
        tx.table.game = tx.game.state
        tx.add_game_events(list(events))

    await services.repository.change(table_id, put)
    return Staged(table_id, tokens)


def with_services(redis_url, action):
    """Run `await action(services)` in a thread of its own: Playwright owns this one's loop."""

    async def run():
        services = Services(redis_url, Settings(rate_limits=False))
        async with services.running(worker=False, web=False):
            return await action(services)

    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, run()).result()


def stage(redis_url, game, seats, events=(), **options):
    return with_services(
        redis_url, lambda services: stage_in(services, game, seats, events, **options)
    )
