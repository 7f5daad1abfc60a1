"""Stored clubs of every format open, and those of format 1 lose their copies of people's words."""

import json
from pathlib import Path

import pytest

from api.clubs import keys as club_keys
from api.clubs.model import Club
from api.clubs.service import Clubs
from api.clubs.view import ClubView
from api.players.guests import Caller
from api.storage import keys
from api.storage.formats import Decoder, encode
from tests.harness.in_process import running, until
from tests.harness.processes import RedisServer
from tests.hosting.snapshots import restore

HERE = Path(__file__).parent
DAY = 86_400


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("old-clubs")) as server:
        yield server


@pytest.fixture
def old(server, monkeypatch):
    """Redis as it was left with a club of format 1: the client, the fixture and the club's key."""
    # The fixture grows older every day, and must not expire.
    monkeypatch.setattr("api.bounds.CLUB_SECONDS", 36_500 * DAY)
    redis, stored = server.client(), json.loads((HERE / "format2/finished.json").read_bytes())
    redis.flushall()
    restore(redis, stored)
    return redis, stored, next(key for key in stored["strings"] if key.startswith("mb:club:"))


async def test_a_worker_drops_an_old_clubs_copies_of_names_and_keeps_its_replays(server, old):
    redis, stored, key = old
    async with running(server.url, worker=True, table_seconds=10_000 * DAY):
        await until(lambda: redis.exists(club_keys.CLUBS_MIGRATED))
    club = redis.get(key).decode()
    assert "Friday" in club and "Ann" not in club and "Zoë" not in club
    assert redis.ttl(keys.table(stored["table_id"]).state) > 20_000 * DAY


@pytest.mark.parametrize("forgotten_before", [False, True])
async def test_an_old_clubs_name_goes_with_its_first_founder(server, old, forgotten_before):
    redis, stored, key = old
    club = json.loads(redis.get(key))
    first, second = club["members"]
    club |= {"founder": 1, "members": [second, first | {"name": "", "membership": "LEFT"}]}
    redis.set(key, json.dumps(club))
    redis.delete(club_keys.ClubList.JOINED.key(first["player"]))
    async with running(server.url, table_seconds=10_000 * DAY) as services:
        ann, zoe = [Caller(await services.guests.identify(t), "", t) for t in stored["tokens"]]
        if forgotten_before:
            redis.delete(keys.player(ann.id))
        else:
            await services.stored_data.forget(ann)
            assert b"Friday" not in redis.get(key)
        assert (await services[Clubs].view(zoe, club["id"])).name == "Mag Blast Club"
    assert b"Friday" not in redis.get(key)


def test_a_club_of_format_2_opens_whole():
    data = (HERE / "club-format2.json").read_bytes()
    club = Decoder(Club)(data)
    view = ClubView(club, "ann-phone", {"ann": "Ann", "bob": "Bob"})
    assert [(each.member.name, each.games, each.wins) for each in view.standings] == [
        ("Ann", 1, 1),
        ("Bob", 1, 0),
    ]
    assert (view.me.name, club.invites("cy"), club.named_by) == ("Ann", True, ["ann"])
    assert json.loads(encode(club))["members"] == json.loads(data)["members"]
