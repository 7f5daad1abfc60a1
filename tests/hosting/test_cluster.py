import asyncio
import contextlib
import signal
from collections import Counter
from itertools import combinations

import pytest
from redis import RedisCluster
from redis.crc import REDIS_CLUSTER_HASH_SLOTS, key_slot

from api.clubs.service import Clubs
from api.clubs.tables import ClubTables
from api.players.store import digest_of
from api.refusals import Refused
from api.storage import keys
from api.tables.model.table import Status
from engine.terms import BotLevel
from tests.harness.client import HTTP, Client
from tests.harness.clubs import club_game, founded
from tests.harness.in_process import SPECTATOR, running, until, until_table
from tests.harness.processes import RedisServer, Site, WorkerProcess, free_port, wait_until
from tests.harness.replicated import QUICK_SYNC
from tests.harness.staging import NO_WAITING, guest

SLOTS = [(0, 5460), (5461, 10922), (10923, 16383)]
BOTS = [BotLevel.CADET] * 2


def whole(nodes):
    """Each knows every other, and who has each slot."""
    wanted = {"cluster_state": "ok", "cluster_slots_ok": str(REDIS_CLUSTER_HASH_SLOTS)}
    for node in nodes:
        with node.client() as redis:
            known = redis.execute_command("CLUSTER NODES").values()
            met = [each for each in known if "handshake" not in each["flags"]]
            if len(met) < len(nodes) or not wanted.items() <= redis.cluster("INFO").items():
                return False
    return True


def form_cluster(stack, folder, *options, spare=0):
    """Three primaries, and `spare` nodes with no slots."""
    buses = [free_port() for _ in range(len(SLOTS) + spare)]
    options += "--cluster-enabled", "yes", "--cluster-announce-ip", "127.0.0.1", "--cluster-port"
    nodes = [stack.enter_context(RedisServer(folder / str(bus), *options, bus)) for bus in buses]
    for node, slots in zip(nodes, SLOTS, strict=False):
        node.client().execute_command("CLUSTER ADDSLOTSRANGE", *slots)
    for (node, _), (other, bus) in combinations(zip(nodes, buses, strict=True), 2):
        node.client().execute_command("CLUSTER MEET", "127.0.0.1", other.port, bus)
    wait_until(lambda: whole(nodes))
    return nodes


def concede(tx):
    if not tx.game.state.fleets[0].eliminated:
        tx.add_game_events(tx.game.concede(0))


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cluster")
    with contextlib.ExitStack() as stack:
        nodes = form_cluster(stack, folder)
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


def test_a_whole_game_and_lists_work_across_three_nodes(cluster):
    nodes, (one, other) = cluster
    ann = Client.guest(one)
    tables = [ann.start_against("CAPTAIN", public=True) for _ in range(25)]
    elsewhere = Client(other, ann.token)
    lists = elsewhere.query("{ myTables { id } publicTables(first: 50) { tables { id } } }")
    assert len(lists["myTables"]) == len(lists["publicTables"]["tables"]) == 25
    assert all(node.client().keys("mb:*:table:*") for node in nodes)

    updates = elsewhere.play_out(tables[0])
    assert [event for update in updates for event in update["events"]] == ann.events(tables[0])


async def test_a_club_counts_the_games_of_tables_on_other_nodes(cluster):
    async with running(cluster[0][0].url) as services:
        club_id, ann, bob = await founded(services, "Ann", "Bob")
        for _ in range(8):
            await club_game(services, club_id, ann, bob)

        async def all_counted():
            club = await services[Clubs].view(ann, club_id)
            return club.games >= 8 and club

        club = await until(all_counted)
        assert [(each.games, each.wins) for each in club.standings] == [(8, 8), (8, 0)]
        assert (await services[ClubTables].gathering(ann, club)).here == [club.me]
        assert [each.id for each in await services[Clubs].mine(bob)] == [club_id]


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
        wait_until(lambda: whole(nodes) and HTTP.get(f"{one.url}/readyz").is_success)
        wait_until(lambda: ann.refusal("addBot", tableId=table_id) is None)
        ann.do("startGame", tableId=table_id)
        updates.until(lambda u: "ShipDeployed" in [event["__typename"] for event in u["events"]])


async def test_a_frozen_primary_stops_only_its_own_tables_until_its_replica_is_promoted(tmp_path):
    options = "--cluster-require-full-coverage", "no", *QUICK_SYNC
    with contextlib.ExitStack() as stack:
        victim, *_, replica = form_cluster(stack, tmp_path, *options, spare=1)
        replica.client().execute_command("CLUSTER REPLICATE", victim.client().cluster("MYID"))
        # Until it is told to, so that the test can look at the outage.
        replica.client().config_set("cluster-replica-no-failover", "yes")
        wait_until(lambda: replica.client().info()["master_link_status"] == "up")
        async with running(victim.url, worker=True) as services:
            ann, _ = await guest(services, "Ann")
            tables = {}
            while len(tables) < 2:
                table = await services.lobby.create(ann, NO_WAITING | {"public": True}, BOTS, True)
                tables[key_slot(keys.table(table.id).state.encode()) <= SLOTS[0][1]] = table.id
            frozen, sound = tables[True], tables[False]
            written = victim.client().info()["master_repl_offset"]
            await until(lambda: replica.client().info()["slave_repl_offset"] >= written)
            victim.popen.send_signal(signal.SIGSTOP)
            stack.callback(victim.kill)

            stuck = [asyncio.create_task(services.view(SPECTATOR, frozen)) for _ in range(50)]
            await asyncio.sleep(0)
            await services.view(SPECTATOR, sound)
            assert not any(task.done() for task in stuck)
            stuck.append(asyncio.create_task(services.check_ready()))
            listing = asyncio.create_task(services.repository.store.indexes.public(50))
            await services.repository.change(sound, concede)
            await until_table(services, SPECTATOR, sound, lambda t: t.status is Status.FINISHED)
            assert frozen not in dict(await listing)
            for attempt in stuck:
                with pytest.raises(Refused, match="UNAVAILABLE"):
                    await attempt

            replica.client().execute_command("CLUSTER FAILOVER TAKEOVER")
            await until(lambda: services.repository.change(frozen, concede), seconds=30)
            await until_table(services, SPECTATOR, frozen, lambda t: t.status is Status.FINISHED)
            await services.check_ready()


def on_second_node(key):
    return SLOTS[1][0] <= key_slot(key.encode()) <= SLOTS[1][1]


def guest_of_other_nodes(site, list_on_second):
    """And the key of their list of tables."""
    while True:
        client = Client.guest(site)
        me = client.query("{ me { id } }")["me"]["id"]
        needed = keys.token(digest_of(client.token)), keys.player(me), keys.player_tokens(me)
        listing = keys.player_tables(me)
        if on_second_node(listing) == list_on_second and not any(map(on_second_node, needed)):
            return client, listing


def test_a_dead_node_takes_only_its_own_tables_from_a_players_list(tmp_path):
    with contextlib.ExitStack() as stack:
        other, victim, _ = form_cluster(stack, tmp_path, "--cluster-require-full-coverage", "no")
        site = stack.enter_context(
            Site(tmp_path, other.url, "--no-worker", MAGBLAST_RATE_LIMITS="off")
        )
        (ann, listing), (bob, _) = (guest_of_other_nodes(site, lost) for lost in (False, True))
        lost, sound = set(), set()
        while len(lost) < 2 or not sound:
            table_id = ann.do("createTable")["id"]
            (lost if on_second_node(keys.table(table_id).state) else sound).add(table_id)
        bob.do("joinTable", tableId=min(sound))
        # It has seen neither token.
        fresh = stack.enter_context(Site(tmp_path, other.url, "--no-worker"))
        redis = stack.enter_context(RedisCluster.from_url(other.url))
        victim.kill()

        listed = Client(fresh, ann.token).query("{ myTables { id } }")["myTables"]
        assert {table["id"] for table in listed} == sound
        page = HTTP.get(f"{fresh.url}/me/tables", headers=ann.headers).text
        assert f"{len(lost)} of your tables cannot be reached" in page
        assert all(table_id in page for table_id in sound)
        assert HTTP.get(fresh.url, headers=ann.headers).status_code == 200
        assert redis.zcard(listing) == len(lost | sound)
        assert Client(fresh, bob.token).table(min(sound))["mySeat"] == 1
