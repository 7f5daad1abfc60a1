"""Being forgotten deletes a player's words. Every text here begins with its writer's name."""

import asyncio
import base64
import re

import pytest

from api.storage import keys
from tests.engine.position import fleet, position
from tests.harness.client import NO_WAITING, Client, lobby, seated
from tests.harness.forms import form_of
from tests.harness.in_process import running
from tests.harness.processes import RedisServer, wait_until
from tests.harness.staging import guest
from tests.harness.stored import keys_that_hold

EVERYTHING = """{
  seats { name } evening { score { name } } removed { name } seatRequests { name }
  events(first: 1000) { text ... on ChatSaid { name message } ... on BlastFired { noise } }
  replay { record summary { noises { noise } } }
}"""
PAGES = ("", "/history", "/replay", "/replay?step=40", "/record.json", "/screen", "/recap", "/menu")


@pytest.fixture
def redis(redis_server):
    with redis_server.client() as redis:
        yield redis


def as_visitor(person, site, client):
    visitor = person(at=site)
    visitor.cookies.set("magblast_token", client.token)
    return visitor


def shown(person, site, client, tables):
    """All that the pages and the API of one process show of these tables."""
    visitor = as_visitor(person, site, client)
    pages = [visitor.get(f"/tables/{table}{page}").text for table in tables for page in PAGES]
    pages += [visitor.get(path).text for path in ("/", "/tables", "/me/tables")]
    return " ".join(pages) + str([Client(site, client.token).table(t, EVERYTHING) for t in tables])


def fire(client, table_id, others, **sound):
    """Everyone plays on until this player has fired."""
    while True:
        for player in (client, *others):
            if decision := player.decision(table_id):
                shots = [m for m in decision["moves"] if m["kind"] == "FIRE" and player is client]
                discards = [m for m in decision["moves"] if m["kind"] in ("DISCARD", "DRAW")]
                move = (shots or discards or decision["moves"][-1:])[0]
                answer = {"tableId": table_id, "decisionId": decision["id"], "moveId": move["id"]}
                player.do("play", **answer, **(sound if shots else {}))
                if shots:
                    return


def test_nothing_that_a_player_wrote_is_left(site, second_site, person, redis):
    left, bob, petra = lobby(site, "Robert-name", "Petra-first", public=True)
    player = petra.query("{ me { id } }")["me"]["id"]
    petra.do("say", tableId=left, message="Petra-number")
    petra.do("leaveTable", tableId=left)
    removed = bob.do("createTable")["id"]
    petra.do("joinTable", tableId=removed)
    bob.do("removeSeat", tableId=removed, seat=1, name="Petra-first")
    petra.mutate("renameGuest", name="Petra-second")

    game = bob.do("createTable", options=NO_WAITING)["id"]
    petra.do("joinTable", tableId=game)
    bob.do("muteSeat", tableId=game, seat=1)
    visitor = as_visitor(person, site, petra)
    visitor.press(f"/tables/{game}", "Rename", name="Petra-third")
    bob.do("muteSeat", tableId=game, seat=1, muted=False)
    bob.do("startGame", tableId=game)
    sound = base64.b64encode(b"OggS Petra-voice").decode()
    fire(petra, game, [bob], noise="Petra-noise", recording=sound)
    fire(bob, game, [petra], noise="Robert-noise")
    for client, message in ((petra, "Petra-chat"), (bob, "Robert-chat")):
        client.do("say", tableId=game, message=message)
    bob.do("concede", tableId=game)
    wait_until(lambda: redis.exists(keys.table(game).archive))
    found = f'mutation {{ createClub(name: "Petra-club", tableId: "{game}") {{ club {{ id }} }} }}'
    club = petra.query(found)["createClub"]["club"]["id"]
    bob.query(f'mutation {{ joinClub(clubId: "{club}") {{ club {{ id }} }} }}')
    petra.do("leaveTable", tableId=game)

    # Two more games of the evening, which she never sees.
    second = bob.do("returnToLobby", tableId=game)["id"]
    bob.do("addBot", tableId=second, level="CADET")
    bob.do("startGame", tableId=second)
    bob.do("concede", tableId=second)
    third = bob.do("returnToLobby", tableId=second)["id"]

    practice = 'mutation { createPracticeTable(seed: "Petra-seed") { table { id } } }'
    petra.query(practice)
    record = visitor.get(f"/tables/{game}/record.json").content
    for uploader in (visitor, as_visitor(person, site, bob)):
        form = form_of(uploader.get("/practice"), "Open")
        fields = {name: value for name, value in form.fields.items() if name != "record"}
        assert "/records/" in str(
            uploader.post(form.action, data=fields, files={"record": record}).url
        )
    # The home page does this to lobbies that were left, and to all but the last 50 games.
    redis.delete(keys.player_tables(player))

    tables = left, removed, game, second, third
    written = {"first", "second", "third", "number", "noise", "chat"}
    for process in (site, second_site):
        assert set(re.findall(r"Petra-(\w+)", shown(person, process, bob, tables))) >= written
    assert keys_that_hold(redis, "Petra-chat") == [keys.table(game).words]
    assert keys_that_hold(redis, "Petra-voice")

    with Client(second_site, bob.token).socket() as socket:
        follow = "subscription($id: ID!) { tableUpdates(tableId: $id) { table %s } }"
        socket.subscribe(follow % "{ evening { score { name } } }", id=third)
        assert "Petra-third" in str(socket.next())
        assert petra.refusal("forgetMe") is None
        socket.until(lambda update: "Petra-" not in str(update))

    assert keys_that_hold(redis, "Petra-") == []
    assert list(redis.scan_iter(f"mb:player*{player}*", 10_000)) == []
    for process in (site, second_site):
        now = shown(person, process, bob, tables)
        now += as_visitor(person, process, bob).get(f"/clubs/{club}").text
        assert "Petra-" not in now and "\x01" not in now
        assert set(re.findall(r"Robert-(\w+)", now)) == {"name", "noise", "chat"}
    verification = bob.table(game, "{ replay { verification { fault } } }")["replay"]
    assert verification == {"verification": {"fault": None}}


def test_the_next_lobby_has_no_seat_and_no_list_for_a_forgotten_player(site, redis):
    table_id, ann, zed = seated(site, position(ann=fleet(), zed=fleet()))
    player = zed.query("{ me { id } }")["me"]["id"]
    zed.do("concede", tableId=table_id)
    zed.mutate("forgetMe")
    seats = ann.do("returnToLobby", tableId=table_id)["seats"]
    assert [seat["name"] for seat in seats] == ["Ann"]
    assert list(redis.scan_iter(f"mb:player*{player}*", 10_000)) == []


def test_the_score_keeps_a_name_after_its_table_has_expired(site, second_site, redis):
    table_id, ann, zed = seated(site, position(ann=fleet(), zed=fleet()))
    zed.do("concede", tableId=table_id)
    zed.do("leaveTable", tableId=table_id)
    following = ann.do("returnToLobby", tableId=table_id)["id"]
    wait_until(lambda: redis.exists(keys.table(table_id).archive))
    redis.delete(*redis.scan_iter(f"*:{table_id}", 10_000))
    score = Client(second_site).table(following, "{ evening { score { name } } }")["evening"]
    assert score == {"score": [{"name": "Ann"}, {"name": "Zed"}]}


@pytest.fixture(scope="module")
def own_server(tmp_path_factory):
    """It has far fewer keys to search than the one that all tests share."""
    with RedisServer(tmp_path_factory.mktemp("forgetting")) as server:
        yield server


@pytest.mark.parametrize("head_start", range(0, 24, 3))
@pytest.mark.slow
async def test_words_that_arrive_while_their_writer_is_forgotten_go_too(own_server, head_start):
    async with running(own_server.url) as one, running(own_server.url) as other:
        (ann, _), (racer, _) = await guest(one, "Ann"), await guest(one, f"Racer-{head_start}")
        first, second = [(await one.lobby.create(ann, {})).id for _ in range(2)]
        await one.lobby.join(racer, first)

        async def forget():
            for _ in range(head_start):
                await asyncio.sleep(0)
            await one.stored_data.forget(racer)

        async def write():
            await other.lobby.join(racer, second)
            await other.chat.say(racer, second, "Racer-chat")

        chatting = other.chat.say(racer, first, "Racer-chat")
        done = await asyncio.gather(forget(), write(), chatting, return_exceptions=True)
        assert done[0] is None
    with own_server.client() as redis:
        assert keys_that_hold(redis, "Racer-") == []
