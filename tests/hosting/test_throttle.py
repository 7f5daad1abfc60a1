"""Sharing a process. The benchmark has the times; these check order and bounds."""

import asyncio
import json
import re
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets.exceptions import ConnectionClosed

from api import throttle
from api.players.store import digest_of
from api.storage import keys
from api.storage.rate_limits import Rate
from tests.harness.client import HTTP, Client, lobby
from tests.harness.long_games import long_chat, long_game
from tests.harness.processes import PATIENT, RedisServer, Site, wait_until

SMALL = """
from api import bounds, settings
settings.LONGEST_POLL_SECONDS = 0.1
bounds.OPEN_BYTES_BY_ADDRESS = 3_000_000
bounds.MAX_UNFINISHED_TABLES_PER_PLAYER = 5
bounds.MAX_LEFT_GAMES_PER_PLAYER = 3
"""
# A token that lasts ten minutes is then renewed several times a second.
HASTY_RENEWAL = """
import asyncio, types
from api.players.token_cache import TokenCache
from api.web.graphql import websocket
websocket.asyncio = types.SimpleNamespace(**vars(asyncio))
websocket.asyncio.sleep = lambda seconds: asyncio.sleep(seconds / 600)
TokenCache.__init__ = lambda cache, seconds, init=TokenCache.__init__: init(cache, seconds / 600)
"""


@pytest.fixture(scope="module")
def limited(tmp_path_factory):
    folder = tmp_path_factory.mktemp("limited")
    settings = {"patch": SMALL + PATIENT, "MAGBLAST_POLL_SECONDS": "600"}
    with (
        RedisServer(folder) as redis,
        Site(folder, redis.url, "--no-worker", **settings) as site,
    ):
        site.redis = redis.client()
        yield site
    assert site.exceptions == []


@pytest.fixture(scope="module")
def chat(redis_server):
    return long_chat(redis_server.url, 2000)


def aliased(field, count):
    return " ".join(f"a{n}: {field}" for n in range(count))


def backlog(table_id, selection):
    return f'subscription {{ tableUpdates(tableId: "{table_id}", after: "0") {{ {selection} }} }}'


async def test_turns_go_round_by_address_and_then_by_token():
    order = []

    async def ask(address, token):
        with throttle.Job(address, token):
            await throttle.take_turn()
            order.append(token)

    flood = [ask("home", "flood") for _ in range(50)]
    await asyncio.gather(*flood, ask("home", "sister"), ask("elsewhere", "stranger"))
    assert order[:4] == ["flood", "flood", "stranger", "sister"] and len(order) == 52


async def test_endless_updates_do_not_starve_their_own_clients_other_work():
    steps = []

    async def work(name, turns):
        with throttle.Job("home"):
            for _ in range(turns):
                await throttle.take_turn()
                steps.append(name)

    await asyncio.gather(work("a", 60), work("b", 60), work("new", 1))
    assert steps[:4] == ["a", "a", "b", "new"]


async def test_unread_replies_hold_up_only_their_own_clients_long_work():
    began, read = [], asyncio.Event()

    async def reply(address, token=""):
        with throttle.Job(address, token) as job:
            await throttle.begin_long_work()
            began.append((address, token))
            job.start_sending()
            await read.wait()

    async with asyncio.TaskGroup() as tasks:
        for client in [*((f"address {n // 2}",) for n in range(20)), ("address 0",)]:
            tasks.create_task(reply(*client))
        tasks.create_task(reply("address 0", "another token"))
        await asyncio.sleep(0)
        assert len(began) == 21 and began[-1] == ("address 0", "another token")
        read.set()
    assert len(began) == 22


async def test_a_task_that_outlives_its_request_takes_no_slot():
    with throttle.Job("home") as job:
        await asyncio.create_task(throttle.begin_long_work())
        assert not job.is_long


async def test_one_client_cannot_take_every_thread():
    finish = threading.Event()

    async def run(token, work):
        with throttle.Job("home", token):
            return await throttle.in_thread(work)

    slow = asyncio.gather(*(run("greedy", lambda: finish.wait(30)) for _ in range(10)))
    await asyncio.create_task(run("sister", finish.set))
    assert all(await slow)


def test_a_backlog_comes_whole_and_lets_a_later_query_overtake_it(site, chat):
    with Client(site).socket() as live:
        live.subscribe("{ __typename }").next()
        # So that the two arrive together.
        with site.frozen():
            live.subscribe(backlog(chat, f"events {{ text {aliased('cursor', 10)} }}"))
            live.subscribe("{ __typename }")
        assert live.next() == "Query"
        assert len(live.next()["events"]) == 2002


def test_a_backlog_of_too_many_bytes_is_an_error_that_ends_its_subscription(site, chat):
    with Client(site).socket() as live:
        message = live.subscribe(backlog(chat, f"events {{ {aliased('text', 30)} }}")).receive()
        assert "too much" in message["payload"]["errors"][0]["message"]
        assert len(json.dumps(message)) < 2000 and live.receive()["type"] == "complete"


def test_long_aliases_and_introspection_count_towards_a_responses_size(site, chat):
    alias = "x" * 50_000
    for query in (
        f'{{ table(id: "{chat}") {{ events(first: 1000) {{ {alias}: __typename }} }} }}',
        f"{{ __schema {{ types {{ fields {{ {alias}: name }} }} }} }}",
    ):
        reply = Client(site).post(query)
        assert "too much" in reply.text and len(reply.content) < 200_000


def test_a_long_games_record_comes_in_one_query(site):
    table_id = long_game(site.redis_url, 26_000)
    record = Client(site).table(table_id, "{ replay { record } }")["replay"]["record"]
    assert record == HTTP.get(f"{site.url}/tables/{table_id}/record.json").text
    assert len(json.loads(record)["events"]) >= 26_000


def test_open_operations_are_bounded_and_closing_them_makes_room(limited):
    table_id, ann = lobby(limited, "Ann")
    with Client(limited).socket() as live:
        for _ in range(60):
            live.subscribe(backlog(table_id, "table { id }"))
        errors = [m["payload"][0] for _ in range(60) if (m := live.receive())["type"] == "error"]
        assert 0 < len(errors) < 30
        assert errors[0]["extensions"] == {"code": "RATE_LIMITED", "retryAfterSeconds": 5}
        assert ann.table(table_id, "{ id }")
    wait_until(lambda: Client(limited).post("{ __typename }").is_success)


def test_a_poll_ends_before_a_browser_gives_up_whatever_the_setting(limited):
    url = f"{limited.url}/tables/{Client.guest(limited).start_against('CADET')}"
    at = re.search(r'data-at="([^"]+)"', HTTP.get(url).text)[1]
    reply = HTTP.get(f"{url}/updates", params={"at": at}, headers={"hx-request": "true"})
    assert reply.status_code == 204 and "hx-refresh" not in reply.headers


@pytest.fixture
def use_up(limited):
    def use_up(rate):
        most, seconds = rate.value
        limited.redis.set(f"mb:rate:{rate.name}:127.0.0.1", most, ex=seconds)

    yield use_up
    limited.redis.delete(*limited.redis.keys("mb:rate:*"))


def test_what_one_address_stores_in_a_day_is_bounded(limited, use_up):
    table_id, ann = lobby(limited, "Ann")
    for rate, field, arguments in (
        (Rate.DAILY_CHAT_BYTES_BY_ADDRESS, "say", {"tableId": table_id, "message": "hi"}),
        (Rate.DAILY_TABLES_BY_ADDRESS, "createTable", {}),
    ):
        use_up(rate)
        refusal = ann.mutate(field, "refusal { retryAfterSeconds }", **arguments)["refusal"]
        assert "in 24 hours" in refusal["message"] and refusal["retryAfterSeconds"] > 86_000
    use_up(Rate.DAILY_CHANGES_BY_ADDRESS)
    # A process may still have some that it drew ahead.
    wait_until(lambda: ann.refusal("joinTable", tableId=table_id) == "RATE_LIMITED")


def test_a_refused_request_says_when_to_retry_on_pages_and_in_graphql(limited, use_up):
    use_up(Rate.REQUESTS_BY_ADDRESS)
    wait_until(lambda: Client(limited).post("{ __typename }").status_code == 429)
    reply, page = Client(limited).post("{ __typename }"), HTTP.get(f"{limited.url}/rules")
    seconds = reply.json()["errors"][0]["extensions"]["retryAfterSeconds"]
    assert 0 < int(reply.headers["retry-after"]) == seconds <= 60
    assert page.status_code == 429
    assert f"Try again in {page.headers['retry-after']} s." in page.text


def test_the_cap_on_tables_holds_for_joins_that_come_at_once(limited):
    tables, bob = [lobby(limited, "Ann")[0] for _ in range(12)], Client.guest(limited)
    with ThreadPoolExecutor(12) as threads:
        refusals = list(threads.map(lambda table: bob.refusal("joinTable", tableId=table), tables))
    assert set(refusals) == {None, "RATE_LIMITED"}
    assert len(bob.query("{ myTables { id } }")["myTables"]) == refusals.count(None) <= 5
    for table in tables:
        bob.refusal("joinTable", tableId=table)
    assert len(bob.query("{ myTables { id } }")["myTables"]) == 5


def test_games_that_were_left_to_bots_have_a_cap_too(limited):
    ann = Client.guest(limited)
    for _ in range(3):
        ann.do("leaveTable", tableId=ann.start_against("CADET"))
    assert "that you left" in ann.mutate("createTable")["refusal"]["message"]


def test_an_open_socket_keeps_its_token_alive_and_closes_once_it_is_gone(tmp_path, redis_server):
    lasts = {"MAGBLAST_GUEST_DAYS": str(600 / 86_400), "MAGBLAST_RATE_LIMITS": "off"}
    with Site(tmp_path, redis_server.url, "--no-worker", patch=HASTY_RENEWAL, **lasts) as site:
        redis, ann = redis_server.client(), Client.guest(site)
        key = keys.token(digest_of(ann.token))
        with ann.socket() as live:
            live.subscribe("subscription { myDecisions { table { id } } }")
            for _ in range(2):
                redis.expire(key, 100)
                wait_until(lambda: 100 < redis.ttl(key) <= 600, what="the token to be renewed")
            redis.delete(key)
            with pytest.raises(ConnectionClosed, match="4403"):
                live.receive()
