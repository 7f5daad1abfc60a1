"""The check's result, on the replay page and over GraphQL."""

import pytest
from msgspec.structs import replace

from engine.events import ShipHit
from tests.engine.random_games import RandomGame
from tests.harness.client import HTTP, Client
from tests.harness.staging import stage


@pytest.mark.parametrize("honest", [True, False])
def test_the_replay_says_whether_the_game_was_fair(site, honest):
    played = RandomGame(0).finish()
    events = played.events
    at = next(n for n, event in enumerate(events) if isinstance(event, ShipHit))
    if not honest:
        events[at] = replace(events[at], damage=99)
    table_id = stage(site.redis_url, played.game, ["Ann", "Bob"], events).table_id

    selection = "{ replay { verification { fair fault publishedHash } } }"
    found = Client(site).table(table_id, selection)["replay"]["verification"]
    page = HTTP.get(f"{site.url}/tables/{table_id}/replay").text

    assert found["fair"] is honest is ("This game passed the check." in page)
    assert found["publishedHash"] == events[3].seed_hash and events[3].seed_hash in page
    if not honest:
        fault = f"`$.events[{at}]` (ShipHit): `damage` is 99"
        assert found["fault"].startswith(fault) and fault in page
