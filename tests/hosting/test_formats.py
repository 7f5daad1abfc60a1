"""What any format stored must open, and play on, in every later version.

`scripts/write-fixtures` writes a format's folder; never edit a released one. Each file holds the
Redis keys of one table and its two players, with their tokens and with what the first player saw.
"""

import json
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path

import pytest

from api.tables.model.decoding import read_table
from api.tables.model.table import Origin, Status, Table
from tests.harness.client import Client
from tests.harness.processes import RedisServer, Site
from tests.harness.stored import stored_table
from tests.hosting.snapshots import restore

NEWEST = len(Table.UPGRADES) + 1


@pytest.fixture(scope="module")
def servers(tmp_path_factory):
    folder = tmp_path_factory.mktemp("formats")
    # The fixtures grow older every day, and must not expire while they are being played.
    settings = {"MAGBLAST_TABLE_DAYS": "36500", "MAGBLAST_GUEST_DAYS": "36500"}
    settings["MAGBLAST_RATE_LIMITS"] = "off"
    with RedisServer(folder) as redis, Site(folder, redis.url, **settings) as site:
        yield redis.client(), site
    assert site.exceptions == []


def corrected(seen, number):
    """Format 1 gave a destroyed command ship no damage, and 2 hid a finished game's setting."""
    for fleet in seen["game"]["fleets"] if seen["game"] and number == 1 else ():
        if fleet["eliminated"]:
            fleet["commandShip"]["damage"] = 8
    if number == 2 and seen["status"] == "FINISHED":
        seen["standingAnswer"] = "WHEN_TARGETED"
    return seen


STAGES = product(range(1, NEWEST + 1), ["lobby", "setup", "response", "finished"])


@pytest.mark.parametrize(("number", "stage"), [*STAGES, (3, "preparation")])
def test_a_stored_game_opens_and_plays_on(servers, number, stage):
    redis, site = servers
    path = Path(__file__).with_name(f"format{number}") / f"{stage}.json"
    stored = json.loads(path.read_text("utf-8"))
    restore(redis, stored)
    table_id, players = stored["table_id"], [Client(site, token) for token in stored["tokens"]]
    ann = players[0]

    assert ann.table(table_id, stored["query"]) == corrected(stored["seen"], number)
    if club := stored.get("club"):
        assert ann.query(club["query"]) == club["seen"]
    assert ann.query("{ myTables { id } }")["myTables"] == [{"id": table_id}]
    # Format 1 has no marks, so its events' cursors are bare positions.
    first, second, *_ = ann.events(table_id, "cursor")
    after_it = f'{{ events(after: "{first["cursor"]}", first: 1) {{ cursor }} }}'
    assert ann.table(table_id, after_it)["events"] == [second]
    if stored["last_answer"]:
        assert ann.refusal("play", **stored["last_answer"]) is None

    if stage == "lobby":
        ann.do("startGame", tableId=table_id)
    with ThreadPoolExecutor(2) as threads:
        list(threads.map(lambda player: player.play_out(table_id), players))
    replay = ann.table(table_id, "{ replay { steps verification { fault } } }")["replay"]
    assert replay["steps"] and replay["verification"] == {"fault": None}
    if stage != "finished":
        assert stored_table(redis, table_id)["format"] == NEWEST


@pytest.mark.parametrize(
    ("fields", "status"),
    [
        (["planned_rematch"], None),
        (["planned_rematch", "next_table"], Status.OPEN),
        (["planned_rematch", "next_table", "rematch"], Status.PLAYING),
        (["planned_rematch", "rematch"], Status.PLAYING),
    ],
)
def test_a_table_of_format_2_still_knows_its_next_table(fields, status):
    stored = {"format": 2, "id": "first", "options": {}, "created_at": 0, "moved_at": 0}
    table = read_table(json.dumps(stored | dict.fromkeys(fields, "second")).encode())
    assert (table.next_id, table.next_status) == ("second", status)


@pytest.mark.parametrize("number", [2, 3])
def test_a_table_that_holds_a_clubs_bare_id_has_that_club_as_its_origin(number):
    stored = {"format": number, "id": "first", "options": {}, "created_at": 0, "moved_at": 0}
    table = read_table(json.dumps(stored | {"club": "abc", "reported_to": "abc"}).encode())
    assert table.origin == table.reported_to == Origin("club", "abc")
