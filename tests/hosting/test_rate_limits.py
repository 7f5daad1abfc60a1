from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing

import pytest

from api import bounds
from api.refusals import Refused
from api.services import Services
from api.settings import Settings
from api.storage.rate_limits import Rate
from api.throttle import client_network
from tests.harness.client import Client, lobby
from tests.harness.processes import PATIENT, RedisServer, Site
from tests.harness.staging import NO_WAITING, guest


@pytest.fixture(scope="module")
def servers(tmp_path_factory):
    """One server that trusts no proxy, and one that trusts loopback, as is the default."""
    folder = tmp_path_factory.mktemp("rates")
    with (
        RedisServer(folder) as redis,
        Site(folder, redis.url, patch=PATIENT, MAGBLAST_TRUSTED_PROXIES="none") as direct,
        Site(folder, redis.url, patch=PATIENT) as proxied,
    ):
        yield redis, direct, proxied


@pytest.fixture(autouse=True)
def fresh_counts(servers, monkeypatch):
    monkeypatch.setattr("api.storage.rate_limits._PATIENCE_SECONDS", 20)
    redis = servers[0].client()
    for key in redis.scan_iter("mb:rate:*"):
        redis.delete(key)


def hold_window(redis, rate, who, spent=0):
    """The window then does not end before the test does."""
    redis.client().set(f"mb:rate:{rate.name}:{who}", spent, ex=600)


def new_guest(site, address):
    return Client(site, x_forwarded_for=address).refusal("createGuest", name="Ann")


def test_eight_friends_behind_one_router_play_a_game_flat_out(servers):
    # Random moves can take thousands of turns to destroy a command ship.
    options = {"targeting": "LEFT", "ending": "POINTS", "rounds": 8}
    table_id, *friends = lobby(servers[1], *"ABCDEFGH", **options)
    friends[0].do("startGame", tableId=table_id)
    for friend in friends:
        friend.do("say", tableId=table_id, message="hello")
        for _ in range(4):
            friend.play(table_id)
    for friend in friends[2:]:
        friend.do("concede", tableId=table_id)
    with ThreadPoolExecutor(2) as threads:
        ends = list(threads.map(lambda friend: friend.play_out(table_id)[-1], friends[:2]))
    assert [end["table"]["status"] for end in ends] == ["FINISHED"] * 2


def test_a_forwarded_address_counts_only_from_a_trusted_proxy(servers):
    redis, direct, proxied = servers
    for address in ("127.0.0.1", "192.0.2.1"):
        hold_window(redis, Rate.GUESTS_BY_ADDRESS, address, spent=397)
    last_four = [None, None, None, "RATE_LIMITED"]
    assert [new_guest(direct, f"10.0.0.{n}") for n in range(4)] == last_four
    assert [new_guest(proxied, "192.0.2.1") for _ in range(4)] == last_four
    assert new_guest(proxied, "192.0.2.7, 192.0.2.1") == "RATE_LIMITED"
    assert new_guest(proxied, "192.0.2.2") is None
    assert direct.log.count("127.0.0.1 forwards requests, and is not trusted") == 1
    assert "forwards requests" not in proxied.log


def test_a_trusted_proxy_that_names_no_visitor_is_named_in_the_log(servers):
    for _ in range(2):
        Client(servers[2], x_forwarded_proto="https").query("{ __typename }")
    assert servers[2].log.count("127.0.0.1 forwards requests, and sends no X-Forwarded-For") == 1


def test_a_players_limit_holds_across_processes_and_spares_the_others(servers):
    redis, direct, proxied = servers
    table_id, ann, bob = lobby(direct, "Ann", "Bob")
    hold_window(redis, Rate.CHAT_BY_PLAYER, ann.query("{ me { id } }")["me"]["id"])
    anns = [ann, Client(proxied, ann.token)] * 6
    refusals = [each.refusal("say", tableId=table_id, message="spam") for each in anns]
    assert refusals == [None] * 10 + ["RATE_LIMITED"] * 2
    assert bob.refusal("say", tableId=table_id, message="hush") is None


def test_a_player_has_only_so_many_unfinished_tables(servers):
    redis, ann, tables = servers[0].client(), Client.guest(servers[1]), []
    for _ in range(bounds.MAX_UNFINISHED_TABLES_PER_PLAYER):
        tables.append(ann.do("createTable")["id"])
        redis.delete(*redis.keys("mb:rate:*"))
    assert "unfinished" in ann.mutate("createTable")["refusal"]["message"]
    ann.do("leaveTable", tableId=tables[0])
    assert ann.refusal("createTable") is None


async def test_a_flood_of_requests_from_one_address_is_cut_off(servers):
    services = Services(servers[0].url, Settings())
    async with services.running(worker=False):
        for _ in range(30_000):
            await services.authenticate(None, "2001:db8::1")
        with pytest.raises(Refused, match="too much"):
            await services.authenticate(None, "2001:db8::2")
        await services.authenticate(None, "2001:db8:0:1::1")


@pytest.fixture
def idle_redis(tmp_path):
    """No worker serves it, so no stand-in moves for a player who has left."""
    with RedisServer(tmp_path) as redis:
        yield redis


async def test_a_tables_log_holds_only_so_much_chat_and_the_game_goes_on(idle_redis, monkeypatch):
    monkeypatch.setattr(bounds, "MAX_CHAT_PER_TABLE", 5)
    services = Services(idle_redis.url, Settings(rate_limits=False))
    async with services.running(worker=False):
        ann, _ = await guest(services, "Ann")
        table_view = await services.lobby.create(ann, {}, ["CADET"], start=True)
        for _ in range(3):
            await services.chat.say(ann, table_view.id, "hi")
        with pytest.raises(Refused, match="all the chat"):
            await services.chat.say(ann, table_view.id, "hi")
        await services.lobby.leave(ann, table_view.id)
        assert (await services.seats.reclaim(ann, table_view.id)).seats[0].absence is None
        moved = await services.play.move(
            ann, table_view.id, table_view.decision.key, [table_view.decision.moves[0].key]
        )
        assert moved.view.fleets[0].ship_count == 1


async def test_bots_finish_a_game_whose_log_grows_too_long(tmp_path, monkeypatch):
    monkeypatch.setattr(bounds, "MAX_EVENTS_PER_TABLE", 5)
    with RedisServer(tmp_path) as redis:
        services = Services(redis.url, Settings(rate_limits=False))
        ann, _ = await guest(services, "Ann")
        table_view = await services.lobby.create(ann, NO_WAITING, ["CADET"], start=True)
        with pytest.raises(Refused, match="too long"):
            await services.play.move(
                ann, table_view.id, table_view.decision.key, [table_view.decision.moves[0].key]
            )
        async with (
            services.running(worker=True),
            aclosing(services.watchers.follow(ann, table_view.id)) as live,
        ):
            while table_view.status == "PLAYING":
                table_view = await anext(live)
        assert table_view.view.winner is not None


def test_an_ipv4_address_is_the_same_when_mapped_into_ipv6():
    assert (
        client_network("::ffff:192.0.2.1")
        == client_network("192.0.2.1")
        != client_network("192.0.2.2")
    )
