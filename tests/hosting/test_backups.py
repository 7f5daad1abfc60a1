"""`magblast backup` and `magblast restore`."""

import asyncio
import contextlib
import gzip
import threading

import pytest
from redis import Redis, RedisCluster

from api.clubs.service import Clubs
from api.commands.backup import copying, file
from api.commands.backup.command import backup, restore
from api.refusals import unavailable
from api.storage import keys, local_server
from api.storage.clock import now_ms
from api.storage.connection import RedisConnection
from api.tables.storage.heartbeat import LONGEST_GAP_MS
from tests.harness.client import Client, lobby
from tests.harness.clubs import club_game, founded
from tests.harness.commands import run
from tests.harness.in_process import SPECTATOR, running, until, until_table
from tests.harness.processes import PATIENT, RedisServer, Site, run_to_its_end, wait_until
from tests.harness.staging import NO_WAITING, guest, with_services
from tests.hosting.test_cluster import form_cluster

READERS = {
    b"string": lambda redis, key: redis.get(key),
    b"list": lambda redis, key: redis.lrange(key, 0, -1),
    b"hash": lambda redis, key: redis.hgetall(key),
    b"zset": lambda redis, key: redis.zrange(key, 0, -1, withscores=True),
}


def content(redis):
    return {
        key.decode(): (
            READERS[redis.type(key)](redis, key),
            redis.execute_command("PEXPIRETIME", key),
        )
        for key in redis.scan_iter("mb:*")
        if keys.name_of(key.decode()) != "heartbeat"
    }


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A Redis with a club, its archived game and a public lobby; its backup; and the club."""

    async def fill(url):
        async with running(url, worker=True, rate_limits=True) as services:
            club_id, ann, bob = await founded(services, "Ann", "Bob")
            game = await club_game(services, club_id, ann, bob)
            await until(lambda: services.connection.command("EXISTS", keys.table(game).archive))
            await services.chat.say(bob, game, "Good game")
            await services.lobby.create(ann, {"public": True})
            await services.authenticate(None, "203.0.113.7")
            return club_id, ann

    folder = tmp_path_factory.mktemp("source")
    with RedisServer(folder) as redis:
        club = with_services(redis.url, lambda _: fill(redis.url))
        # Nothing is to expire between two looks.
        with redis.client() as client:
            for key in client.scan_iter():
                client.expire(key, 3600, gt=True)
        said = run(backup, folder / "backup", REDIS_URL=redis.url)
        assert "Backed up 2 tables" in said
        yield redis, folder / "backup", club


@pytest.fixture(scope="module")
def spare(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("spare")) as redis:
        yield redis


@pytest.fixture
def empty(spare):
    spare.client().flushall()
    return spare


def lasting(redis):
    return {key: value for key, value in content(redis).items() if "mb:rate:" not in key}


def test_a_restore_gives_all_that_lasts_and_no_address(source, empty):
    redis, path, _ = source
    assert path.stat().st_mode & 0o777 == 0o600
    assert "203.0.113.7" in str(content(redis.client()))
    assert b"203.0.113.7" not in gzip.decompress(path.read_bytes())
    empty.client().set("other-program", 1)
    assert "Restored 2 tables" in run(restore, path, REDIS_URL=empty.url)
    assert content(empty.client()) == lasting(redis.client())


def test_it_goes_into_a_cluster_and_comes_out_of_one(source, empty, tmp_path):
    redis, path, (club_id, ann) = source
    with contextlib.ExitStack() as stack:
        url = form_cluster(stack, tmp_path)[0].url
        run(restore, path, REDIS_URL=url)
        assert content(RedisCluster.from_url(url)) == lasting(redis.client())
        assert "not empty" in run(restore, path, status=2, REDIS_URL=url)
        run(backup, tmp_path / "again", REDIS_URL=url)
    run(restore, tmp_path / "again", REDIS_URL=empty.url)
    assert content(empty.client()) == lasting(redis.client())
    assert with_services(empty.url, lambda each: each[Clubs].view(ann, club_id)).games == 1


def test_a_running_private_game_goes_on_from_its_backup(tmp_path):
    with Site(tmp_path / "old") as old:
        table_id, ann, _ = lobby(old, "Ann", "Bob", phaseSeconds=600)
        deadline = ann.do("startGame", tableId=table_id)["deadline"]
        run(backup, tmp_path / "backup", "--data-dir", old.folder / "data")
        backed_up_at = now_ms()
        in_use = run(restore, tmp_path / "backup", "--data-dir", old.folder / "data", status=2)
        assert "Another magblast is using" in in_use
        before = ann.events(table_id)
    assert "1 table " in run(backup, tmp_path / "stopped", "--data-dir", old.folder / "data")
    assert "Nothing is stored" in run(backup, tmp_path / "x", "--data-dir", tmp_path, status=2)
    run(restore, tmp_path / "backup", "--data-dir", tmp_path / "new" / "data")
    # A shorter gap would be no outage.
    wait_until(lambda: now_ms() > backed_up_at + LONGEST_GAP_MS)
    with Site(tmp_path / "new") as new:
        ann = Client(new, ann.token)
        assert ann.events(table_id) == before
        assert ann.table(table_id)["deadline"] > deadline
        ann.play(table_id)


async def test_tables_that_change_all_the_while_are_whole(empty, tmp_path):
    with RedisServer(tmp_path) as busy:
        async with running(busy.url) as services:
            hosts = [(await guest(services, "Ann"))[0] for _ in range(12)]
            tables = [(await services.lobby.create(host, NO_WAITING)).id for host in hosts]
            done = threading.Event()

            async def chat(host, table_id):
                for number in range(1_500):
                    if not done.is_set():
                        await services.chat.say(host, table_id, f"line {number}")

            chatting = asyncio.gather(*map(chat, hosts, tables))
            await until_table(services, SPECTATOR, tables[0], lambda view: view.cursor > 3)
            await asyncio.to_thread(run, backup, tmp_path / "backup", REDIS_URL=busy.url)
            done.set()
            await chatting
            final = [(await services.view(SPECTATOR, each)).cursor for each in tables]
    run(restore, tmp_path / "backup", REDIS_URL=empty.url)
    async with running(empty.url) as services:
        views = [await services.view(SPECTATOR, each) for each in tables]
        assert sum(view.cursor for view in views) < sum(final)
        for view in views:
            said = [entry.event.message for entry in await view.events(1)]
            assert said == [f"line {number}" for number in range(view.cursor - 1)]
            assert empty.client().hlen(keys.table(view.id).words) == view.cursor


def flipped(data, place):
    return data[:place] + bytes([data[place] ^ 1]) + data[place + 1 :]


def repacked(change):
    return lambda data: gzip.compress(change(gzip.decompress(data)))


FAULTS = {
    "empty": (lambda data: b"", "no backup"),
    "text": (lambda data: b"REDIS0011", "no backup"),
    "cut": (lambda data: data[: len(data) // 2], "damaged"),
    "last byte": (lambda data: data[:-1], "damaged"),
    "a bit": (lambda data: flipped(data, len(data) // 2), "damaged"),
    "its checksum": (lambda data: flipped(data, len(data) - 6), "damaged"),
    "twice": (lambda data: data * 2, "damaged"),
    "no end": (repacked(lambda data: data[:-10]), "damaged"),
    "foreign key": (repacked(lambda data: data.replace(b"mb:player", b"xx:player")), "damaged"),
    "format": (repacked(lambda data: data.replace(b"format\x01", b"format\x02", 1)), "Upgrade"),
    "release": (repacked(lambda data: data.replace(b"release\xa50", b"release\xa59")), "Upgrade"),
}


@pytest.mark.parametrize(("spoil", "said"), FAULTS.values(), ids=FAULTS)
def test_a_damaged_or_newer_file_changes_nothing(source, tmp_path, spoil, said):
    (tmp_path / "bad").write_bytes(spoil(source[1].read_bytes()))
    assert said in run(restore, tmp_path / "bad", "--data-dir", tmp_path / "data", status=2)
    assert not (tmp_path / "data").exists()


def test_a_store_that_is_not_empty_is_left_alone(source, empty):
    empty.client().set("mb:player:1", "x")
    assert "not empty" in run(restore, source[1], status=2, REDIS_URL=empty.url)
    assert empty.client().keys() == [b"mb:player:1"]


def test_a_restore_that_is_cut_off_stops_the_game_until_it_is_run_again(
    source, tmp_path, monkeypatch
):
    pipeline, calls = RedisConnection.pipeline, iter(range(5))

    async def failing(connection, *commands):
        if next(calls, None) is None:
            raise unavailable()
        return await pipeline(connection, *commands)

    with monkeypatch.context() as patch:
        patch.setattr(copying, "_COMMANDS_AT_ONCE", 30)
        patch.setattr(RedisConnection, "pipeline", failing)
        assert "cut off" in run(restore, source[1], "--data-dir", tmp_path, status=1)
    serve = "serve", "--port", "0", "--data-dir", tmp_path
    assert "has not finished" in run_to_its_end(tmp_path, *serve, patch=PATIENT)[2]
    run(restore, source[1], "--data-dir", tmp_path)
    with local_server.running(tmp_path) as url, Redis.from_url(url) as redis:
        assert content(redis) == lasting(source[0].client())


def test_a_backup_that_fails_leaves_the_last_one_and_no_other_file_is_replaced(source, tmp_path):
    old, notes = tmp_path / "old", tmp_path / "notes"
    old.write_bytes(source[1].read_bytes())
    notes.write_text("mine")
    with pytest.raises(KeyboardInterrupt), file.writing(old, 0):
        raise KeyboardInterrupt
    assert "no backup" in run(backup, notes, status=2, REDIS_URL=source[0].url)
    assert "Cannot write" in run(backup, tmp_path / "no" / "b", status=2, REDIS_URL=source[0].url)
    assert (old.read_bytes(), notes.read_text()) == (source[1].read_bytes(), "mine")
    assert sorted(tmp_path.iterdir()) == [notes, old]
