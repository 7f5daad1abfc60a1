"""What format 1 stored must open, and play on, in every later version. Never edit its files.

Each holds the Redis keys of one table and its two players, with their tokens and with what
the first player saw.
"""

import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tests.harness.client import Client

FOLDER = Path(__file__).with_name("format1")


def restore(redis, stored):
    for key, value in stored["strings"].items():
        redis.set(key, value)
    for key, values in stored["lists"].items():
        redis.rpush(key, *values)
    for key, fields in stored["hashes"].items():
        redis.hset(key, mapping=fields)
    for key, members in stored["sorted_sets"].items():
        redis.zadd(key, members)


@pytest.mark.parametrize("stage", ["lobby", "setup", "response", "finished"])
def test_a_stored_game_opens_and_plays_on(site, redis_server, stage):
    stored = json.loads((FOLDER / f"{stage}.json").read_text("utf-8"))
    restore(redis_server.client(), stored)
    table_id, players = stored["table_id"], [Client(site, token) for token in stored["tokens"]]
    ann = players[0]

    assert ann.table(table_id, stored["query"]) == stored["seen"]
    assert ann.query("{ myTables { id } }")["myTables"] == [{"id": table_id}]
    if stored["last_answer"]:
        assert ann.refusal("play", **stored["last_answer"]) is None

    if stage == "lobby":
        ann.do("startGame", tableId=table_id)
    with ThreadPoolExecutor(2) as threads:
        list(threads.map(lambda player: player.play_out(table_id), players))
    assert ann.table(table_id, "{ replay { steps } }")["replay"]["steps"]
