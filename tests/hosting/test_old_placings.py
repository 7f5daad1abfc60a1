"""Format 1 stored who was out, but not in which order. That comes from the table's log."""

import json
from pathlib import Path

from tests.harness.client import Client
from tests.hosting.snapshots import restore
from tests.hosting.test_formats import servers as servers

FOLDER = Path(__file__).with_name("format1")
OUTCOME = "{ game { winner placings termination } }"


def restored(servers, name):
    stored = json.loads((FOLDER / name).read_text("utf-8"))
    redis, site = servers
    restore(redis, stored)
    return stored["table_id"], [Client(site, token) for token in stored["tokens"]]


def test_a_finished_game_has_its_placings(servers):
    table_id, [ann, _] = restored(servers, "finished.json")
    expected = {"winner": 2, "placings": [[2], [1], [0]], "termination": "ELIMINATION"}
    assert ann.table(table_id, OUTCOME)["game"] == expected


def test_a_half_played_game_keeps_the_order_of_those_who_were_out(servers):
    """Seats 1, 3 and 0 conceded, in that order."""
    table_id, players = restored(servers, "three_out.json")
    assert players[2].table(table_id, OUTCOME)["game"]["placings"] is None
    players[4].do("concede", tableId=table_id)
    expected = {"winner": 2, "placings": [[2], [4], [0], [3], [1]], "termination": "CONCESSION"}
    assert players[2].table(table_id, OUTCOME)["game"] == expected
