"""A Redis that would lose games is refused, with the setting to change."""

import pytest

from api.refusals import Refused
from api.storage import fitness, keys, setup_warnings
from api.storage.connection import RedisConnection
from api.storage.failures import RIGHTS
from api.tables.model.table import Status
from engine.terms import BotLevel
from tests.harness.client import Client
from tests.harness.in_process import running, until, until_table
from tests.harness.processes import PATIENT, RedisServer, Site, free_port, run_to_its_end
from tests.harness.staging import NO_WAITING, guest

VOLATILE = "--appendonly", "no", "--maxmemory-policy", "volatile-lru"


@pytest.fixture(scope="module")
def managed(tmp_path_factory):
    """It loses games, and has no CONFIG."""
    folder = tmp_path_factory.mktemp("managed")
    with RedisServer(folder, *VOLATILE, "--rename-command", "CONFIG", "") as server:
        yield server


@pytest.fixture(autouse=True)
def patience(monkeypatch):
    """A check that runs out of time finds no fault."""
    monkeypatch.setattr("api.storage.connection.CALL_SECONDS", 20)


async def why_unfit(url, volatile=False):
    return await RedisConnection(url, volatile).why_unfit()


@pytest.mark.parametrize("command", [["serve", "--port", "0"], ["worker"]])
def test_neither_command_starts_and_both_say_what_to_set(managed, tmp_path, command):
    status, output, said = run_to_its_end(tmp_path, *command, patch=PATIENT, REDIS_URL=managed.url)
    assert (status, output) == (2, "")
    for advice in ("maxmemory-policy to noeviction", "appendonly to yes", "VOLATILE_REDIS=on"):
        assert advice in said
    assert managed.client().keys() == []


def test_a_host_may_accept_the_loss(managed, tmp_path):
    with Site(tmp_path, f"{managed.url}/1", MAGBLAST_VOLATILE_REDIS="on") as site:
        assert Client.guest(site).do("createTable")["id"]
    managed.client().flushall()


@pytest.mark.parametrize(
    "narrowed",
    [
        "-rpush",
        "-getex",
        "-lpos",
        "-hincrby",
        "-info",
        "-eval",
        "resetchannels",
        "resetkeys ~mb:{*",
    ],
)
async def test_a_narrow_acl_is_refused_even_then(managed, narrowed):
    redis, url = managed.client(), managed.url.replace("//", "//game:secret@")
    redis.execute_command(f"ACL SETUSER game reset on >secret {RIGHTS}")
    assert await why_unfit(url, volatile=True) is None
    redis.execute_command(f"ACL SETUSER game {narrowed}")
    assert RIGHTS in await why_unfit(url, volatile=True)


async def test_so_is_an_old_version(managed, monkeypatch):
    monkeypatch.setattr(fitness, "OLDEST_REDIS", (99, 1))
    version = managed.client().info()["redis_version"]
    assert await why_unfit(managed.url, True) == f"it is version {version}, and 99.1 is needed"


@pytest.mark.parametrize("query", ["ssl_ca_cert=its.pem", "ssl_ca_certs=missing.pem"])
async def test_so_is_a_url_that_cannot_work(query):
    assert query.partition("=")[0] in await why_unfit(f"rediss://127.0.0.1:{free_port()}?{query}")


async def test_one_that_was_down_at_the_start_is_not_used_while_it_is_half_restored(
    tmp_path, caplog
):
    server = RedisServer(tmp_path)
    with server:
        server.client().set(keys.RESTORING, "some backup")
    async with running(server.url) as services:
        with server:
            await until(lambda: "a restore into it has not finished" in caplog.text)
            with pytest.raises(Refused):
                await guest(services, "Ann")
            assert server.client().keys() == [keys.RESTORING.encode()]
            server.client().delete(keys.RESTORING)
            await guest(services, "Ann")


async def test_one_that_comes_up_later_is_not_used_until_it_is_mended(
    tmp_path, caplog, monkeypatch
):
    monkeypatch.setattr(setup_warnings, "LOOK_SECONDS", 0.05)
    server = RedisServer(tmp_path, "--appendonly", "no")
    assert await why_unfit(server.url) is None
    async with running(server.url) as services:
        with server:
            redis = server.client()
            await until(lambda: "set appendonly to yes" in caplog.text)
            with pytest.raises(Refused):
                await guest(services, "Ann")
            assert redis.keys() == []
            redis.config_set("appendonly", "yes")
            await guest(services, "Ann")

            # To stop now would end the games that are running.
            redis.config_set("maxmemory-policy", "allkeys-lru")
            await until(lambda: "Redis can lose games: it evicts keys" in caplog.text)
            await services.check_ready()
            # Redis does not stop while it writes its first append-only file.
            await until(lambda: not redis.info()["aof_rewrite_in_progress"])


async def test_shards_behind_one_address_run_bots_and_a_failing_sweep_is_not_ready(
    tmp_path, monkeypatch, caplog
):
    """A cluster of one node refuses a call across slots, as such a service does."""
    options = "--cluster-enabled", "yes", "--cluster-port", free_port()
    with RedisServer(tmp_path, *options) as server:
        redis, check = server.client(), fitness.check
        redis.execute_command("CLUSTER ADDSLOTSRANGE", 0, 16383)
        await until(lambda: redis.cluster("INFO")["cluster_state"] == "ok")

        async def as_one_server(*given):
            return await check(*given) | {"cluster_enabled": 0}

        monkeypatch.setattr(fitness, "check", as_one_server)
        async with running(server.url) as services:
            ann, _ = await guest(services, "Ann")
            table = await services.lobby.create(ann, NO_WAITING, [BotLevel.CADET] * 2, start=True)
            await services.play.concede(ann, table.id)
            # This worker has heard no announcement, so only its sweep can find the table.
            async with running(server.url, worker=True, web=False):
                await until_table(services, ann, table.id, lambda t: t.status is Status.FINISHED)
                await until(lambda: redis.exists(keys.table(table.id).archive))
            await services.check_ready()
            assert "unavailable" not in caplog.text

            redis.execute_command("ACL SETUSER default -zscore")
            with pytest.raises(Refused):
                await services.check_ready()
