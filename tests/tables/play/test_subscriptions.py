import socket
import struct

import pytest

from api import bounds
from api.tables.live import watchers
from tests.harness.client import UPDATES, Client, lobby, metric, positions
from tests.harness.processes import RedisServer, Site, wait_until


def cursors(update):
    return positions(update["events"])


def test_it_opens_with_the_table_and_then_follows_each_change(site):
    table_id, ann = lobby(site, "Ann")
    with Client(site).follow(table_id) as updates:
        opening = updates.next()
        assert (opening["table"]["status"], opening["events"]) == ("OPEN", [])
        ann.do("addBot", tableId=table_id)
        assert [event["__typename"] for event in updates.next()["events"]] == ["SeatTaken"]


def test_a_socket_is_not_compressed_so_that_no_message_can_inflate(site):
    with Client(site).socket() as opened:
        assert "sec-websocket-extensions" not in opened.raw.response.headers


def test_it_resumes_from_a_cursor(site):
    table_id, ann, *_ = lobby(site, "Ann", "Bob", "Cy")
    with ann.follow(table_id, after=ann.events(table_id)[0]["cursor"]) as updates:
        assert cursors(updates.next()) == [2, 3]


@pytest.mark.parametrize("after", ["500000001", "1"], ids=["ahead of the log", "a bare position"])
def test_a_cursor_that_the_table_never_gave_out_is_resynchronised(site, after):
    table_id, ann, _ = lobby(site, "Ann", "Bob")
    with ann.follow(table_id, after=after) as updates:
        opening = updates.next()
        assert opening["resynchronised"] and cursors(opening) == [1, 2]
        ann.do("addBot", tableId=table_id)
        update = updates.until(cursors)
        assert not update["resynchronised"] and cursors(update) == [3]


@pytest.mark.parametrize(
    ("known", "after", "code"), [(False, None, "NOT_FOUND"), (True, "-1", "INVALID_INPUT")]
)
def test_a_refusal_is_data_and_ends_the_subscription(site, known, after, code):
    table_id, ann = lobby(site, "Ann")
    with ann.follow(table_id if known else "zzzzzzzz", after) as updates:
        assert updates.next()["refusal"] == {"code": code}
        assert updates.receive()["type"] == "complete"


def test_presence_shows_in_the_first_view_and_ends_with_the_connection(room, monkeypatch):
    monkeypatch.setattr(watchers, "LINGER_SECONDS", 0.1)
    table_id, ann, bob, _ = lobby(room, "Ann", "Bob", "Cy")

    def connected(update):
        return [seat["connected"] for seat in update["table"]["seats"]]

    with ann.follow(table_id) as anns:
        assert connected(anns.next()) == [True, False, False]
        with bob.follow(table_id) as bobs:
            assert connected(bobs.next()) == [True, True, False]
            assert connected(anns.next()) == [True, True, False]
        assert connected(anns.next()) == [True, False, False]


def test_my_decisions_come_from_all_my_tables_and_once_each(site):
    ann = Client.guest(site)
    first = ann.start_against("CADET")
    query = (
        "subscription { myDecisions { table { id game { decision { id } } } refusal { code } } }"
    )
    with ann.socket().subscribe(query) as asked:
        seen = [asked.next()["table"]]
        second = ann.start_against("CADET")
        seen.append(asked.next()["table"])
        ann.play(first)
        seen.append(asked.next()["table"])
    assert [table["id"] for table in seen] == [first, second, first]
    assert len({table["game"]["decision"]["id"] for table in seen}) == 3
    with Client(site).socket().subscribe(query) as asked:
        assert asked.next()["refusal"] == {"code": "UNAUTHENTICATED"}


def test_a_connection_holds_only_so_many_subscriptions(site):
    table_id, ann = lobby(site, "Ann")
    with ann.socket() as updates:
        for _ in range(bounds.MAX_SUBSCRIPTIONS_PER_CONNECTION + 1):
            updates.subscribe(UPDATES, tableId=table_id)
        kinds = [
            updates.receive()["type"] for _ in range(bounds.MAX_SUBSCRIPTIONS_PER_CONNECTION + 1)
        ]
    assert kinds.count("error") == 1


def test_fifty_busy_subscriptions_dropped_without_a_goodbye_are_freed(tmp_path):
    no_lingering = "from api.tables.live import watchers; watchers.LINGER_SECONDS = 0.1"
    # With a Redis of its own, the bots' games end with the test.
    with (
        RedisServer(tmp_path) as redis,
        Site(tmp_path, redis.url, patch=no_lingering, MAGBLAST_RATE_LIMITS="off") as site,
    ):
        ann = Client.guest(site)
        tables = [ann.start_against(*["CADET"] * 4, botPauseSeconds=0.05) for _ in range(5)]
        sockets = [Client(site).follow(table_id) for table_id in tables * 10]
        for each in sockets:
            each.next()
        assert metric(site, "magblast_watchers") == 50
        # The bots get going only now, so that they do not slow down the connecting.
        for table_id in tables:
            ann.do("leaveTable", tableId=table_id)
        for each in sockets:
            each.until(lambda update: update["events"])

        for each in sockets:
            each.raw.socket.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            each.raw.socket.shutdown(socket.SHUT_RDWR)

        channels = [f"mb:changed:{table_id}" for table_id in tables]
        wait_until(lambda: metric(site, "magblast_watch") == 0)
        wait_until(lambda: not any(n for _, n in redis.client().pubsub_numsub(*channels)))
    assert site.exceptions == []
