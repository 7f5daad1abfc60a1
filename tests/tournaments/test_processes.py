"""A tournament over two processes, and after one has died."""

import asyncio

import pytest

from api.refusals import Refused
from api.storage import keys
from api.tables.model import arranged
from api.tournaments.plan import MOST_PLAYERS
from api.tournaments.service import Tournaments
from tests.harness.in_process import running, until
from tests.harness.processes import RedisServer
from tests.harness.staging import NO_WAITING, guest


@pytest.fixture
def redis_server(tmp_path):
    """No other test's worker seats its rounds."""
    with RedisServer(tmp_path) as server:
        yield server


async def entered(services, players, **plan):
    tournaments, (organiser, _) = services[Tournaments], await guest(services, "Olga")
    id = (await tournaments.create(organiser, "Cup", {"options": NO_WAITING, **plan})).id
    callers = [(await guest(services, "Vega"))[0] for _ in range(players)]
    return organiser, id, callers


@pytest.mark.slow
async def test_a_hall_joins_at_once_and_all_its_tables_end_together(redis_server):
    url = redis_server.url
    async with running(url) as one, running(url) as other:
        organiser, id, callers = await entered(one, MOST_PLAYERS + 2, break_seconds=None)
        both = [one[Tournaments], other[Tournaments]]
        joins = (both[n % 2].join(caller, id) for n, caller in enumerate(callers))
        found = await asyncio.gather(*joins, return_exceptions=True)
        assert [each.code for each in found if isinstance(each, Refused)] == ["TABLE_FULL"] * 2

        view = await both[0].start_round(organiser, id)
        assert len({each.player.name for each in view.standings}) == MOST_PLAYERS
        tables = [table.table_id for table in view.rounds[0].tables]
        ended = [await one.repository.change(each, arranged.call_time) for each in tables]
        await asyncio.gather(*(t.director.report(id, table) for table in ended for t in both))
        view = await both[1].view(organiser, id)
        assert view.status == "BETWEEN_ROUNDS" and {each.games for each in view.standings} == {1}
        assert sum(each.wins for each in view.standings) == len(tables) == 50


async def test_a_worker_seats_a_round_whose_process_died_and_gets_over_lost_tables(
    redis_server, monkeypatch
):
    monkeypatch.setattr("api.tournaments.repository._SEATING_MS", 0)
    async with running(redis_server.url) as dying:
        organiser, id, callers = await entered(dying, 6, table_size=2)
        for caller in callers:
            await dying[Tournaments].join(caller, id)
        create, made = dying.repository.create, []

        async def create_one(table_id, *others):
            if made:
                raise asyncio.CancelledError
            made.append(table_id)
            await create(table_id, *others)

        monkeypatch.setattr(dying.repository, "create", create_one)
        with pytest.raises(asyncio.CancelledError):
            await dying[Tournaments].start_round(organiser, id)
        assert redis_server.client().zrem(dying[Tournaments].repository.due_key, id)

    async with running(redis_server.url, worker=True) as services:
        tournaments = services[Tournaments]

        async def seated():
            return (await tournaments.view(callers[0], id)).my_table

        await until(seated)
        tables = (await tournaments.view(organiser, id)).rounds[0].tables
        assert [len(await services.listing.mine(each)) for each in callers] == [1] * 6
        damaged, lost = (keys.table(each.table_id) for each in tables[:2])
        redis_server.client().delete(lost.state, lost.log, lost.receipts, lost.words)
        redis_server.client().set(damaged.state, "{", keepttl=True)
        redis_server.client().zrem(damaged.due, tables[0].table_id)
        view = await tournaments.end_round(organiser, id)
        assert sorted(each.points for each in view.standings) == [0, 0, 0, 0, 10, 10]
        assert view.player_count == 6
