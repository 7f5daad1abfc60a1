"""A player's record counts each real game once, outlasts its tables, and goes with the player."""

import asyncio
import re
from pathlib import Path

import pytest

from api import bounds
from api.player_records.model import Tally
from api.player_records.service import PlayerRecords
from api.practice.service import practice_spec
from api.storage import keys
from engine.terms import BotLevel
from tests.harness.client import Client
from tests.harness.forms import Visitor, form_of
from tests.harness.in_process import running, until
from tests.harness.processes import RedisServer
from tests.harness.staging import guest, with_services

CADET, CAPTAIN, ADMIRAL = BotLevel
RECORD = """{ myRecord {
  total { games wins } withPeople { games wins } nextOpponent
  byLevel { level tally { games wins } } byCommandShip { ability tally { games wins } }
} }"""
# The bots must not move by themselves.
STILL = {"bot_pause_seconds": 30}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("records")) as server:
        yield server


async def end(services, table_id, *losers):
    def concede(tx):
        for seat in losers:
            tx.add_game_events(tx.running_game().concede(seat))

    return await services.repository.change(table_id, concede)


async def game(services, caller, bots, won, **options):
    table = await services.lobby.create(caller, STILL | options, bots, start=True)
    others = range(1, len(bots) + 1, 2 if options.get("teams") else 1)
    return await end(services, table.id, *(others if won else range(len(bots))))


async def reported(services, caller, bots, won, **options):
    finished = await game(services, caller, bots, won, **options)
    await services[PlayerRecords].report(finished)
    return finished


async def test_games_count_by_strongest_opponent_and_by_command_ship(server):
    async with running(server.url) as services:
        (ann, _), (bob, _) = await guest(services, "Ann"), await guest(services, "Bob")
        records, suggested = services[PlayerRecords], []
        assert (await records.of(ann)).is_newcomer
        played = []
        for bots, won, options in [
            ([CADET], False, {}),
            ([CADET, ADMIRAL, CADET], True, {"teams": True}),
            ([CADET, ADMIRAL], False, {}),
            ([CAPTAIN, CADET], True, {}),
            ([ADMIRAL], True, {}),
        ]:
            played.append(await reported(services, ann, bots, won, **options))
            suggested.append((await records.of(ann)).next_opponent)
        assert suggested == [CADET, CAPTAIN, CAPTAIN, ADMIRAL, ADMIRAL]

        shared = await services.lobby.create(ann, STILL, [ADMIRAL])
        await services.lobby.join(bob, shared.id)
        await services.lobby.start(ann, shared.id)
        played.append(await end(services, shared.id, 0, 1))
        await records.report(played[-1])
        practice = await services.lobby.open(ann, practice_spec(ann.player, "s", [CADET], STILL))
        await records.report(await end(services, practice.id, 1))

        record = await records.of(ann)
        assert record.by_level == {CADET: Tally(2, 1), CAPTAIN: Tally(1, 1), ADMIRAL: Tally(2, 1)}
        assert (record.with_people, record.total) == (Tally(1, 0), Tally(6, 3))
        ships = [each.table.game.fleets[0].commander.ability for each in played]
        winners = [ships[n] for n in (1, 3, 4)]
        assert record.by_command_ship == {s: Tally(ships.count(s), winners.count(s)) for s in ships}
        his = await records.of(bob)
        assert (his.with_people, his.by_level, his.is_newcomer) == (Tally(1, 1), {}, False)


async def test_a_stand_ins_win_is_no_win_but_leaving_after_ones_own_is(server):
    async with running(server.url) as services:
        ann, _ = await guest(services, "Ann")
        left = await services.lobby.create(ann, STILL, [ADMIRAL], start=True)
        await services.lobby.leave(ann, left.id)
        await end(services, left.id, 1)
        await services.lobby.leave(ann, (await game(services, ann, [CADET], True)).table.id)
        record = await services[PlayerRecords].of(ann)
        assert record.by_level == {ADMIRAL: Tally(1, 0), CADET: Tally(1, 1)}


@pytest.mark.slow
async def test_workers_that_race_and_die_after_reporting_count_each_game_once(server, monkeypatch):
    monkeypatch.setattr("api.tables.worker.scheduler.LEASE_MS", 1)
    monkeypatch.setattr("api.tables.worker.scheduler.SWEEP_SECONDS", 0.05)
    redis = server.client()
    async with running(server.url) as services:
        ann, _ = await guest(services, "Ann")
        await services[PlayerRecords].of(ann)
        tables = [(await game(services, ann, [CADET], True)).table.id for _ in range(8)]
        async with running(server.url, worker=True, web=False) as dying:
            seen = set()

            async def die(table_id, reported_to):
                seen.add(table_id)
                raise asyncio.CancelledError

            monkeypatch.setattr(dying.repository, "archive", die)
            await until(lambda: len(seen & set(tables)) > 3)
        async with running(server.url, True, web=False), running(server.url, True, web=False):
            await until(lambda: all(redis.exists(keys.table(each).archive) for each in tables))
        redis.delete(*(keys.table(each).state for each in tables))
        assert await services.listing.mine(ann) == []
        assert (await services[PlayerRecords].of(ann)).total == Tally(8, 8)


async def test_games_from_before_there_were_records_are_counted_once(server):
    async with running(server.url) as services:
        ann, _ = await guest(services, "Ann")
        old = await game(services, ann, [CAPTAIN], True)
        await services.repository.archive(old.table.id)
        await reported(services, ann, [CADET], False)
        first, second = await asyncio.gather(*(services[PlayerRecords].of(ann) for _ in range(2)))
        assert first.total == second.total == Tally(2, 1) and first.next_opponent is ADMIRAL


async def test_it_stays_small_lasts_as_long_as_its_player_and_goes_with_them(server, monkeypatch):
    monkeypatch.setattr(bounds, "RECORD_TABLES_KEPT", 3)
    redis = server.client()
    async with running(server.url, guest_seconds=1000) as services:
        ann, _ = await guest(services, "Ann")
        key = keys.player_document("record", ann.id)
        await services[PlayerRecords].of(ann)
        for _ in range(5):
            await reported(services, ann, [CADET], True)
        record = await services[PlayerRecords].of(ann)
        assert (record.total, len(record.counted)) == (Tally(5, 5), 3) and redis.ttl(key) > 900
        redis.expire(key, 100)
        await services.guests.current(ann)
        assert redis.ttl(key) > 900

        late = await game(services, ann, [CADET], True)
        await services.stored_data.forget(ann)
        await services[PlayerRecords].report(late)
        assert list(redis.scan_iter(f"*{ann.id}*")) == []


def test_format_1_opens_in_graphql_and_on_the_page_of_another_device(site, redis_server):
    ann = Client.guest(site)
    stored = Path(__file__).with_name("player-record-format1.json").read_bytes()
    redis_server.client().set(
        keys.player_document("record", ann.query("{ me { id } }")["me"]["id"]), stored
    )
    code = ann.mutate("createTransfer", "code")["code"]
    elsewhere = Client(site, Client(site).mutate("redeemTransfer", "token", code=code)["token"])

    def tally(games, wins):
        return {"games": games, "wins": wins}

    assert elsewhere.query(RECORD)["myRecord"] == {
        "total": tally(6, 3),
        "withPeople": tally(2, 1),
        "nextOpponent": "CAPTAIN",
        "byLevel": [
            {"level": "CADET", "tally": tally(3, 2)},
            {"level": "CAPTAIN", "tally": tally(1, 0)},
            {"level": "ADMIRAL", "tally": tally(0, 0)},
        ],
        "byCommandShip": [
            {"ability": "FREEP", "tally": tally(2, 2)},
            {"ability": "GLORP", "tally": tally(4, 1)},
        ],
    }
    assert Client(site).error_code(RECORD) == "UNAUTHENTICATED"
    with Visitor(site) as visitor:
        visitor.cookies["magblast_token"] = elsewhere.token
        page = visitor.get("/me")
        assert "6 games" in page.text
        assert re.search(r"Freep\s*</th>\s*<td>2</td>\s*<td>2</td>", page.text)
        assert form_of(page, "Play now").fields["level"] == "CAPTAIN"
        assert form_of(visitor.get("/"), "Play against bots").fields["level"] == "CAPTAIN"


def test_a_record_from_a_newer_version_is_left_alone_and_stops_nothing(site, redis_server):
    ann, redis, newer = Client.guest(site), redis_server.client(), b'{"format":99}'
    key = keys.player_document("record", ann.query("{ me { id } }")["me"]["id"])
    redis.set(key, newer)

    async def play(services):
        await reported(services, await services.authenticate(ann.token, "127.0.0.1"), [CADET], True)

    with_services(site.redis_url, play)
    assert redis.get(key) == newer and ann.error_code(RECORD) == "UNREADABLE"
    with Visitor(site) as visitor:
        visitor.cookies["magblast_token"] = ann.token
        assert visitor.get("/").is_success and "cannot be read" in visitor.get("/me").text
