"""A player's download has all of theirs, and nothing secret of anyone else's."""

import base64
import json

import pytest

from api.refusals import Refused
from api.storage import keys
from tests.engine.position import fleet, position
from tests.harness.client import Client, lobby, seated
from tests.harness.in_process import rate_limited
from tests.harness.processes import wait_until
from tests.harness.staging import guest


def exported(client):
    return json.loads(client.query("{ exportMe }")["exportMe"])


def test_it_has_the_players_own_and_none_of_the_others(site, person):
    drawn = position(ann=fleet(red="cruiser", hand="beam"), bob=fleet(red="scout", hand="fighter"))
    game, ann, bob = seated(site, drawn)
    sound = base64.b64encode(b"OggS voice").decode()
    ann.do("play", noise="Ann-noise", recording=sound, **ann.answer(game, "FIRE"))
    ann.do("say", tableId=game, message="Ann-chat")
    bob.do("say", tableId=game, message="Bob-chat")
    left, _ = lobby(site, "Cleo")
    ann.do("joinTable", tableId=left)
    ann.do("say", tableId=left, message="Ann-gone")
    ann.do("leaveTable", tableId=left)
    ann.query('mutation { createClub(name: "Ann-club") { club { id } } }')
    assert exported(ann)["tables"][0]["record"] is None
    bob.do("concede", tableId=game)

    data = wait_until(lambda: (found := exported(ann))["record"]["counted"] and found)
    assert data["profile"] == ann.query("{ me { id name } }")["me"]
    tables = {table["id"]: table for table in data["tables"]}
    assert tables[game]["texts"] == ["Ann", "Ann-chat", "Ann-noise"]
    assert (tables[game]["place"], tables[left]["texts"]) == (1, ["Ann", "Ann-gone"])
    assert tables[game]["record"] == f"/tables/{game}/record.json"
    assert data["recordings"] == [sound]
    assert [club["name"] for club in data["clubs"]] == ["Ann-club"]
    for secret in ("Bob", "Cleo", bob.query("{ me { id } }")["me"]["id"], ann.token):
        assert secret not in json.dumps(data)

    browser = person()
    browser.cookies.set("magblast_token", ann.token)
    assert 'href="/me/data.json"' in browser.get("/me").text
    file = browser.get("/me/data.json")
    assert file.json() == exported(ann) and "attachment" in file.headers["content-disposition"]


def test_a_visitor_has_none(site, person):
    assert Client(site).error_code("{ exportMe }") == "UNAUTHENTICATED"
    assert person().get("/me/data.json").status_code == 401


def test_a_damaged_part_does_not_keep_the_others_back(site, redis_server):
    ann = Client.guest(site)
    with redis_server.client() as redis:
        redis.set(keys.player_document("record", ann.query("{ me { id } }")["me"]["id"]), "{")
    data = exported(ann)
    assert "damaged" in data["record"]["unreadable"] and data["profile"]["name"] == "Ann"


async def test_it_cannot_be_asked_for_without_end(redis_server):
    async with rate_limited(redis_server.url) as services:
        ann, _ = await guest(services, "Ann")
        with pytest.raises(Refused, match="RATE_LIMITED"):
            for _ in range(11):
                await services.stored_data.export(ann)


def test_a_latecomer_has_the_table_in_their_download_and_leaves_it_when_forgotten(site):
    table_id, ann, _ = lobby(site, "Ann", "Bob")
    ann.do("startGame", tableId=table_id)
    late = Client.guest(site, "Late")
    late.do("joinNextGame", tableId=table_id)
    assert table_id in late.query("{ exportMe }")["exportMe"]
    late.mutate("forgetMe")
    assert ann.table(table_id, "{ latecomers { name } }") == {"latecomers": []}
