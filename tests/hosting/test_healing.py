"""Redis fails in a way that leaves it running. The server says why, and heals by itself."""

import asyncio
import contextlib
import logging
import time
from pathlib import Path
from types import SimpleNamespace

import pytest

from api.refusals import RefusalCode, Refused
from api.storage import clock, connection, failures, keys, pubsub, setup_warnings
from api.storage.connection import RedisConnection
from api.tables.model.table import Status
from api.tables.storage.indexes import COMPLETE, Indexes
from engine.terms import BotLevel
from tests.harness.client import HTTP, Client
from tests.harness.in_process import SPECTATOR, running, until, until_table
from tests.harness.processes import RedisServer, Site, free_port
from tests.harness.replicated import ReplicatedRedis
from tests.harness.staging import NO_WAITING, guest

# As docs/hosting.md and the log advise.
RIGHTS = "~mb:* resetchannels &mb:* +@all -@dangerous +info"


@pytest.fixture
def server(tmp_path):
    with RedisServer(tmp_path) as server:
        yield server


def tables_in(redis):
    parts = ":table:", ":log:", ":due", ":public"
    return {key: redis.dump(key) for part in parts for key in redis.scan_iter(f"*{part}*")}


@pytest.mark.parametrize(
    ("fault", "cure", "cause"),
    [
        ("CONFIG SET maxmemory 1", "CONFIG SET maxmemory 0", "maxmemory"),
        ("ACL SETUSER game resetchannels", "ACL SETUSER game &mb:*", "ACL"),
        ("ACL SETUSER game -rpush", "ACL SETUSER game +rpush", "ACL"),
        (f"REPLICAOF 127.0.0.1 {free_port()}", "REPLICAOF NO ONE", "read-only replica"),
        ("CONFIG SET min-replicas-to-write 1", "CONFIG SET min-replicas-to-write 0", "replicas"),
    ],
    ids=["maxmemory", "no channels", "a command forbidden", "replica", "too few replicas"],
)
async def test_while_no_move_can_be_stored_none_is_and_the_host_is_told_why(
    server, caplog, monkeypatch, fault, cure, cause
):
    monkeypatch.setattr(failures, "RECOVERY_SECONDS", 600)
    caplog.set_level(logging.INFO, "api.storage")
    redis = server.client()
    redis.execute_command(f"ACL SETUSER game on >secret {RIGHTS}")
    async with running(server.url.replace("//", "//game:secret@")) as services:
        ann, _ = await guest(services, "Ann")
        table_id = (await services.lobby.create(ann, {"public": True})).id
        before = tables_in(redis)
        redis.execute_command(fault)

        for attempt in (
            services.check_ready(),
            services.lobby.create(ann, {}),
            services.lobby.add_bot(ann, table_id, BotLevel.CADET),
        ):
            with pytest.raises(Refused) as refused:
                await attempt
            assert refused.value.code is RefusalCode.UNAVAILABLE
        assert tables_in(redis) == before
        assert len((await services.view(SPECTATOR, table_id)).seats) == 1
        assert (await services.view(ann, table_id)).my_seat == 0
        with services.watchers.watching(ann, table_id) as watcher:
            assert (await watcher.fresh()).my_seat == 0
        assert sum(cause in line for line in caplog.messages if "is unavailable" in line) == 1

        redis.execute_command(cure)
        await services.check_ready()
        assert len((await services.lobby.add_bot(ann, table_id, BotLevel.CADET)).seats) == 2
        monkeypatch.setattr(failures, "RECOVERY_SECONDS", 0.1)
        await until(lambda: "Redis is back" in caplog.messages)
    assert "secret" not in caplog.text


async def test_the_advised_acl_is_enough_for_a_whole_game(server, caplog):
    assert RIGHTS in failures.cause_of(Exception("NOPERM"))
    redis = server.client()
    # The default before Redis 7, with which `&mb:*` alone is refused.
    redis.config_set("acl-pubsub-default", "allchannels")
    redis.execute_command(f"ACL SETUSER game on >secret {RIGHTS}")
    async with running(server.url.replace("//", "//game:secret@"), worker=True) as services:
        ann, _ = await guest(services, "Ann")
        table = await services.lobby.create(ann, NO_WAITING, [BotLevel.CADET], start=True)
        await services.play.concede(ann, table.id)
        await until(lambda: redis.exists(keys.table(table.id).archive))
    assert redis.acl_log() == [] and "unavailable" not in caplog.text


async def test_after_a_failover_behind_one_address_writes_and_watchers_go_on(tmp_path, monkeypatch):
    monkeypatch.setattr(pubsub, "PING_SECONDS", 0.2)
    with ReplicatedRedis(tmp_path) as redis:
        async with running(redis.url) as services, running(redis.url) as elsewhere:
            ann, _ = await guest(services, "Ann")
            table_id = (await services.lobby.create(ann, {})).id
            async with contextlib.aclosing(elsewhere.watchers.follow(ann, table_id)) as views:
                await anext(views)
                await asyncio.to_thread(redis.fail_over)

                await until(lambda: services.lobby.add_bot(ann, table_id, BotLevel.CADET))
                channel = keys.table_channel(table_id)
                await until(lambda: redis.client().pubsub_numsub(channel)[0][1])
                while len((await anext(views)).seats) < 2:
                    pass


@pytest.mark.parametrize("turns", range(8))
async def test_a_stop_is_not_lost_when_it_meets_a_failure_of_pub_sub(redis_server, turns):
    link, subscribed = RedisConnection(redis_server.url), asyncio.Event()
    feed = pubsub.PubSub(link)
    with feed.listening("mb:one", lambda message: subscribed.set()):
        task = asyncio.create_task(feed.run())
        await subscribed.wait()
        link.failovers += 1
    for _ in range(turns):
        await asyncio.sleep(0)
    task.cancel()
    await asyncio.wait([task], timeout=5)
    assert task.cancelled()
    await link.close()


async def test_a_process_leaves_clients_for_others_and_gives_idle_ones_back(server, monkeypatch):
    redis, link = server.client(), RedisConnection(server.url)

    def ours():
        return redis.info("clients")["connected_clients"] - 1

    await asyncio.gather(*(link.command("GET", "mb:a") for _ in range(200)))
    assert 2 < ours() <= connection.CONNECTIONS
    monkeypatch.setattr(connection, "IDLE_SECONDS", 0)
    await link.command("GET", "mb:a")
    await until(lambda: ours() == 0)
    await link.close()


async def test_at_maxclients_a_process_makes_do_with_what_is_left(server):
    redis, link = server.client(), RedisConnection(server.url)
    redis.config_set("maxclients", 3)
    await asyncio.gather(*(link.command("INCR", "mb:a") for _ in range(200)))
    assert redis.get("mb:a") == b"200"
    await link.close()


async def test_a_busy_event_loop_is_not_blamed_on_redis(server, monkeypatch, caplog):
    def soon(redis):
        """A real Redis may be kept from answering for longer than this time-out."""
        return asyncio.sleep(0.05, "a reply")

    link = RedisConnection(server.url)
    await link.command("PING")
    monkeypatch.setattr(connection, "CALL_SECONDS", 0.2)
    reply = asyncio.create_task(link.call(soon))
    await asyncio.sleep(0)
    time.sleep(0.3)  # noqa: ASYNC251
    assert await reply == "a reply"

    # Nor is a queue that is longer than the time-out, while Redis answers those in front.
    await asyncio.gather(*(link.call(soon) for _ in range(60)))
    assert "unavailable" not in caplog.text

    with pytest.raises(Refused):
        await link.command("BLPOP", "mb:nothing", "10")
    assert "Redis is unavailable: it does not answer" in caplog.messages
    await link.close()


async def test_nor_is_an_event_loop_whose_every_pass_is_slow(server, monkeypatch):
    """As when a hall's pages all load at once, and the calls need new connections."""
    link = RedisConnection(server.url)
    await link.command("PING")
    monkeypatch.setattr(connection, "CALL_SECONDS", 0.1)
    calls = asyncio.gather(*(link.command("INCR", "mb:a") for _ in range(10)))
    while not calls.done():
        time.sleep(0.05)  # noqa: ASYNC251
        await asyncio.sleep(0)
    assert sorted(await calls) == list(range(1, 11))
    await link.close()


@pytest.mark.parametrize("off_by", [50, -3_600_000])
async def test_a_machine_whose_clock_is_wrong_keeps_to_that_of_redis(server, monkeypatch, off_by):
    redis, true_ms = server.client(), clock._local_ms
    monkeypatch.setattr(clock, "_local_ms", lambda: true_ms() + off_by)
    # Other tests get the true clock back.
    monkeypatch.setattr(clock._clock, "_offset", 0)
    async with running(server.url, worker=True, open_table_seconds=0.5) as services:
        await until(lambda: abs(clock.now_ms() - true_ms()) < 20)
        ann, _ = await guest(services, "Ann")
        table = keys.table((await services.lobby.create(ann, {})).id)
        stored = redis.get(table.state)
        await until(lambda: not stored or redis.get(table.state) != stored)
        assert redis.get(table.state) is None


@pytest.mark.parametrize("damage", ["DEL {}", "SET {} nonsense"])
async def test_lost_indexes_are_rebuilt(server, monkeypatch, damage):
    monkeypatch.setattr("api.tables.worker.scheduler.SWEEP_SECONDS", 0.1)
    redis = server.client()
    async with running(server.url) as services, running(server.url, worker=True, web=False):
        ann, _ = await guest(services, "Ann")
        await until(lambda: len(redis.keys("*:due")) == keys.SHARDS)
        slow = NO_WAITING | {"bot_pause_seconds": 30}
        lobby = await services.lobby.create(ann, {"public": True})
        game = await services.lobby.create(ann, slow, [BotLevel.CADET], start=True)
        await until_table(services, ann, game.id, lambda table: table.cursor > game.cursor)
        broken = keys.table((await services.lobby.create(ann, {})).id)
        redis.set(broken.state, "{")
        due_at = redis.zscore(keys.table(lobby.id).due, lobby.id)

        pipeline = redis.pipeline()
        for shard in range(keys.SHARDS):
            for index in (keys.due(shard), keys.public(shard)):
                pipeline.execute_command(*damage.replace("{}", index).split())
        pipeline.execute()

        async def listed():
            return [table.id for table in (await services.listing.public(ann)).tables]

        indexes = [index(n) for index in (keys.due, keys.public) for n in range(keys.SHARDS)]
        await until(lambda: all(redis.type(index) == b"zset" for index in indexes))
        await until(lambda: all(redis.zscore(index, COMPLETE) for index in indexes))
        assert await until(listed) == [lobby.id]
        assert redis.zscore(keys.table(lobby.id).due, lobby.id) == due_at
        await until(lambda: redis.zscore(keys.table(game.id).due, game.id))


async def test_a_sweep_reads_past_a_damaged_shard_and_names_a_forbidden_command(server, caplog):
    redis, link, whole = server.client(), RedisConnection(server.url), {COMPLETE: "inf"}
    redis.zadd(keys.due(3), whole | {"first": 1, "second": 2, "one too many": 3})
    redis.set(keys.due(5), "nonsense")
    redis.zadd(keys.due(8), whole | {"due": 1_800_000_000_001, "not yet": 1_800_000_000_002})
    for shard in (3, 5):
        redis.zadd(keys.public(shard), whole)
    sweep = await Indexes(link).sweep([3, 5, 8], until=1_800_000_000_001, most=2)
    assert sweep.due == [("first", 1), ("second", 2), ("due", 1_800_000_000_001)]
    assert sweep.incomplete_shards == [5, 8]

    redis.execute_command("ACL SETUSER default -zscore")
    assert (await Indexes(link).sweep([3], until=0, most=1)).failed_shards == [3]
    assert "its ACL must allow" in caplog.text
    await link.close()


async def test_a_rebuild_mends_the_lists_of_players_who_still_exist(server):
    redis = server.client()
    async with running(server.url) as services:
        (ann, _), (bob, _) = await guest(services, "Ann"), await guest(services, "Bob")
        table = await services.lobby.create(ann, {})
        await services.lobby.join(bob, table.id)
        redis.delete(*redis.keys("mb:player-tables:*"), keys.player(bob.id))
        assert await services.listing.mine(ann) == []
        async with running(server.url, worker=True, web=False):
            await until(lambda: redis.zscore(keys.table(table.id).due, COMPLETE))
        assert [each.id for each in await services.listing.mine(ann)] == [table.id]
        assert redis.pttl(keys.player_tables(ann.id)) > 0
        assert not redis.exists(keys.player_tables(bob.id))


def test_a_table_is_listed_again_once_its_player_comes_to_it(server, tmp_path):
    redis = server.client()
    with Site(tmp_path, server.url, "--no-worker") as site:
        ann, bob = Client.guest(site), Client.guest(site)
        opened, joined, _ = (ann.do("createTable")["id"] for _ in range(3))
        redis.delete(*redis.keys("mb:player-tables:*"))
        for client in (ann, bob):
            HTTP.get(f"{site.url}/tables/{opened}", headers=client.headers).raise_for_status()
        ann.do("joinTable", tableId=joined)
        assert ann.query("{ myTables { id } }")["myTables"] == [{"id": joined}, {"id": opened}]
        assert len(redis.keys("mb:player-tables:*")) == 1


async def test_bots_go_on_after_their_deadline_was_lost(server):
    redis = server.client()
    async with running(server.url) as services:
        ann, _ = await guest(services, "Ann")
        table = await services.lobby.create(ann, NO_WAITING, [BotLevel.CADET] * 2, start=True)
        await services.play.concede(ann, table.id)
        redis.delete(keys.table(table.id).due)
        async with running(server.url, worker=True, web=False):
            await until_table(services, ann, table.id, lambda t: t.status is Status.FINISHED)


async def test_a_set_up_that_moves_no_bot_is_warned_of(server, monkeypatch, caplog):
    monkeypatch.setattr(setup_warnings, "CHECK_SECONDS", 0.1)
    redis = server.client()
    async with running(server.url):
        await until(lambda: "No worker is running" in caplog.text)

    caplog.clear()
    async with running(server.url, worker=True, web=False):
        await until(lambda: redis.pubsub_numsub(keys.DUE_CHANNEL)[0][1])
        async with running(server.url):
            await asyncio.sleep(0.4)
    assert caplog.messages == []


async def test_a_worker_that_fails_is_logged_and_starts_again(server, monkeypatch, caplog):
    faults, real = [ZeroDivisionError], Indexes.shards_by_node

    def fail_once(self):
        if faults:
            raise faults.pop()
        return real(self)

    monkeypatch.setattr(Indexes, "shards_by_node", fail_once)
    monkeypatch.setattr("api.services.RESTART_SECONDS", 0)
    async with running(server.url, worker=True, web=False) as services:
        ann, _ = await guest(services, "Ann")
        table_id = (await services.lobby.create(ann, NO_WAITING)).id
        await services.lobby.add_bot(ann, table_id, BotLevel.CADET)
        await services.lobby.start(ann, table_id)
        await until_table(services, ann, table_id, lambda seen: seen.view.fleets[1].ship_count)
    assert "a background job has failed" in caplog.text


@pytest.mark.parametrize(
    ("mounts", "env", "worker", "warned_of"),
    [
        ({"/": "ext4"}, {}, True, []),
        ({"/": "ext4"}, {"DYNO": "web.1"}, True, ["refused"]),
        ({"/": "overlay"}, {}, True, ["may be wiped"]),
        ({"/": "overlay", "/data": "ext4"}, {"FLY_APP_NAME": "blast"}, True, []),
        ({"/": "ext4"}, {}, False, ["only a worker on this machine"]),
    ],
)
def test_a_private_redis_on_a_disk_that_does_not_last_is_noticed(
    monkeypatch, mounts, env, worker, warned_of
):
    found = [SimpleNamespace(mountpoint=path, fstype=kind) for path, kind in mounts.items()]
    monkeypatch.setattr("psutil.disk_partitions", lambda all: found)
    warnings = list(setup_warnings.about_data_dir(Path("/data/games"), worker))
    warnings += ["refused"] * setup_warnings.is_wiped(Path("/data/games"), env)
    assert all(words in warning for words, warning in zip(warned_of, warnings, strict=True))
