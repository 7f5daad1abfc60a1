import contextlib
from collections import Counter

import pytest
from redis.crc import REDIS_CLUSTER_HASH_SLOTS, key_slot

from api.store import keys
from tests.harness.client import HTTP, Client
from tests.harness.processes import RedisServer, Site, WorkerProcess, free_port, wait_until

SLOTS = [(0, 5460), (5461, 10922), (10923, 16383)]


def whole(nodes):
    return all(node.client().cluster("INFO")["cluster_state"] == "ok" for node in nodes)


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cluster")
    with contextlib.ExitStack() as stack:
        buses = [free_port() for _ in SLOTS]
        options = "--cluster-enabled", "yes", "--cluster-announce-ip", "127.0.0.1", "--cluster-port"
        nodes = [
            stack.enter_context(RedisServer(folder / str(bus), *options, bus, durable=True))
            for bus in buses
        ]
        for node, bus, slots in zip(nodes, buses, SLOTS, strict=True):
            node.client().execute_command("CLUSTER ADDSLOTSRANGE", *slots)
            nodes[0].client().execute_command("CLUSTER MEET", "127.0.0.1", node.port, bus)
        wait_until(lambda: whole(nodes))
        sites = [stack.enter_context(Site(folder, node.url, "--no-worker")) for node in nodes[:2]]
        worker = stack.enter_context(WorkerProcess(folder, nodes[2].url))
        wait_until(lambda: all(HTTP.get(f"{site.url}/readyz").is_success for site in sites))
        yield nodes, sites
    assert [each.exceptions for each in (*sites, worker)] == [[], [], []]


@pytest.mark.parametrize("primaries", [2, 3, 5, 8, 16, 32])
def test_tables_spread_evenly_over_a_cluster(primaries):
    slots = (key_slot(keys.due(shard).encode()) for shard in range(keys.SHARDS))
    shards = Counter(slot * primaries // REDIS_CLUSTER_HASH_SLOTS for slot in slots)
    assert len(shards) == primaries
    assert max(shards.values()) - min(shards.values()) <= 1


def test_whole_games_and_lists_work_across_three_nodes(cluster):
    nodes, (one, other) = cluster
    ann = Client.guest(one)
    tables = [ann.start_against("CAPTAIN", public=True) for _ in range(25)]
    elsewhere = Client(other, ann.token)
    lists = elsewhere.query("{ myTables { id } publicTables(first: 50) { tables { id } } }")
    assert len(lists["myTables"]) == len(lists["publicTables"]["tables"]) == 25
    assert all(node.client().keys("mb:*:table:*") for node in nodes)

    for table_id in tables[:2]:
        updates = elsewhere.play_out(table_id)
        assert [event for update in updates for event in update["events"]] == ann.events(table_id)


def test_play_and_subscriptions_go_on_after_every_node_restarts(cluster):
    nodes, (one, other) = cluster
    ann = Client.guest(one)
    table_id = ann.do("createTable")["id"]
    with Client(other).follow(table_id) as updates:
        updates.next()
        for node in nodes:
            node.kill()
        assert ann.refusal("addBot", tableId=table_id) == "UNAVAILABLE"
        for node in nodes:
            node.start()
        wait_until(lambda: whole(nodes))
        wait_until(lambda: ann.refusal("addBot", tableId=table_id) is None)
        ann.do("startGame", tableId=table_id)
        updates.until(lambda u: "ShipDeployed" in [event["__typename"] for event in u["events"]])
