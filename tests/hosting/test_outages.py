import signal
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from api.storage import keys
from tests.harness.client import HTTP, Client, lobby, positions
from tests.harness.processes import RedisServer, Site, wait_until
from tests.harness.staging import with_services

STOPWATCH = Path(__file__).with_name("stopwatch.py").read_text()
NEW_GUEST = {"query": 'mutation { createGuest(name: "Cy") { refusal { code } } }'}


@pytest.fixture(scope="module")
def servers(tmp_path_factory):
    folder = tmp_path_factory.mktemp("outage")
    with RedisServer(folder) as redis, Site(folder, redis.url, patch=STOPWATCH) as site:
        yield redis, site
    assert site.exceptions == []


@pytest.mark.parametrize("fault", ["killed", "frozen"])
def test_while_redis_is_down_callers_are_told_and_then_all_recovers(servers, fault):
    redis, site = servers
    table_id, ann, bob = lobby(site, "Ann", "Bob")
    paths = f"tables/{table_id}", "readyz", "healthz"
    with ann.follow(table_id) as early:
        early.next()
        redis.kill() if fault == "killed" else redis.popen.send_signal(signal.SIGSTOP)
        try:
            # The later callers find the server already waiting for Redis.
            with ThreadPoolExecutor(4) as threads:
                asked = [threads.submit(HTTP.get, f"{site.url}/{path}") for path in paths]
                refused = HTTP.post(f"{site.url}/graphql", json=NEW_GUEST)
                asked.append(threads.submit(HTTP.post, f"{site.url}/play"))
                asked.append(threads.submit(ann.post, f'{{ table(id: "{table_id}") {{ id }} }}'))
                late = bob.follow(table_id)
                opening = late.next()
            page, ready, alive, form, query = replies = [each.result() for each in asked]
        finally:
            redis.start() if fault == "killed" else redis.popen.send_signal(signal.SIGCONT)

        # The promise is an answer within three seconds.
        assert max(int(reply.headers["tenths"]) for reply in (refused, *replies)) < 30
        assert refused.json()["data"]["createGuest"]["refusal"] == {"code": "UNAVAILABLE"}
        assert query.json()["errors"][0]["extensions"]["code"] == "UNAVAILABLE"
        assert opening["refusal"] == {"code": "UNAVAILABLE"}
        assert [reply.status_code for reply in (page, form, ready, alive)] == [503, 503, 503, 200]
        assert "Try again" in page.text

        with late:
            assert late.until(lambda update: update["table"])["table"]["mySeat"] == 1
            wait_until(lambda: HTTP.get(f"{site.url}/readyz").is_success)
            ann.do("addBot", tableId=table_id)
            for updates in (early, late):
                update = updates.until(lambda update: update["events"])
                assert positions(update["events"]) == [3]


def test_a_server_started_before_its_redis_waits_for_it(tmp_path):
    redis = RedisServer(tmp_path)
    with Site(tmp_path, redis.url) as site:
        assert Client(site).refusal("createGuest", name="Ann") == "UNAVAILABLE"
        with redis:
            assert Client(site).refusal("createGuest", name="Ann") is None


def test_a_write_that_redis_has_lost_is_not_served_from_memory(servers):
    redis, site = servers
    table_id, ann = lobby(site, "Ann")
    store, table = redis.client(), keys.table(table_id)
    record = store.get(table.state)
    ann.do("say", tableId=table_id, message="lost")
    store.set(table.state, record)
    store.rpop(table.log)

    async def talk_elsewhere(services):
        for message in ("one", "two"):
            await services.chat.say(
                await services.authenticate(ann.token, "127.0.0.1"), table_id, message
            )

    with_services(redis.url, talk_elsewhere)
    said = ann.events(table_id, "... on ChatSaid { message }")
    assert [event["message"] for event in said if event] == ["one", "two"]
