"""The tables that a process keeps in memory are bounded in bytes."""

import gc
import random
import tracemalloc

import pytest

from api import bounds
from api.tables.play.pages.page import regions_of
from api.tables.storage import repository
from api.tables.storage.snapshot import TAIL
from api.tables.views.table import table_view_of
from tests.harness.in_process import running
from tests.harness.staging import NO_WAITING, guest


def play_a_while(tx):
    chance = random.Random(1)
    for _ in range(100):
        if not tx.game.over:
            seat = tx.game.waiting_for()[0]
            tx.apply(seat, chance.choice(tx.game.decision(seat).moves), "bot", "Pew!")


async def read_by_all(services, table_id, players):
    services.repository._cache.clear()
    snapshot = await services.repository.load(table_id)
    for player in players:
        for language in ("en", "de"):
            view = table_view_of(services.repository, snapshot, player.id, language)
            regions_of(view, view.view, language)
    return snapshot.estimated_bytes()


@pytest.mark.parametrize(("seats", "lines"), [(2, 0), (8, 0), (8, TAIL)])
async def test_the_estimate_is_near_what_a_table_holds(redis_server, monkeypatch, seats, lines):
    monkeypatch.setattr("engine.game.new_seed", lambda: "a fixed deal")
    async with running(redis_server.url) as services:
        players = [(await guest(services, f"Guest {number}"))[0] for number in range(seats)]
        table_id = (await services.lobby.create(players[0], NO_WAITING)).id
        for player in players[1:]:
            await services.lobby.join(player, table_id)
        await services.lobby.start(players[0], table_id)
        await services.repository.change(table_id, play_a_while)
        for _ in range(lines):
            await services.chat.say(players[0], table_id, "🚀" * bounds.CHAT_LENGTH)

        await read_by_all(services, table_id, players)  # Templates are compiled only once.
        tracemalloc.start()
        try:
            estimate = await read_by_all(services, table_id, players)
            gc.collect()
            held = tracemalloc.get_traced_memory()[0]
            services.repository._cache.clear()
            gc.collect()
            held -= tracemalloc.get_traced_memory()[0]
        finally:
            tracemalloc.stop()
    assert 0.4 < held / estimate < 1.2


async def test_a_full_cache_lets_the_oldest_table_go_and_reads_it_again(redis_server, monkeypatch):
    monkeypatch.setattr(repository, "CACHE_BYTES", 100_000)
    async with running(redis_server.url) as services:
        ann, _ = await guest(services, "Ann")
        tables = [(await services.lobby.create(ann, {})).id for _ in range(10)]
        kept = [services.repository.cached(table_id) for table_id in tables]
        assert kept[0] is None and kept[-1] is not None
        assert sum(each.estimated_bytes() for each in kept if each) <= 100_000
        assert (await services.lobby.set_options(ann, tables[0], {"public": True})).options.public
