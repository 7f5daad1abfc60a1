"""Every page says what is true now, for the person who reads it."""

import json
import re

import pytest

from tests.engine.position import DISCARD, fleet, position
from tests.harness.client import Client, lobby, seated
from tests.harness.forms import Visitor, forms_in
from tests.harness.room import started


@pytest.fixture
def browser_of(room):
    visitors = []

    def browser_of(client=None, **headers):
        visitors.append(visitor := Visitor(room, **headers))
        if client:
            visitor.cookies.set("magblast_token", client.token)
        return visitor

    yield browser_of
    for visitor in visitors:
        visitor.close()


def words(page):
    return " ".join(re.sub(r"<[^>]*>", "", page.text).split())


def news(visitor, here="/rules"):
    return words(visitor.get("/me/news", params={"here": here}))


def test_an_empty_lobby_offers_a_seat_and_with_it_the_hosts_role(room, browser_of):
    table_id, ann = lobby(room, "Ann")
    ann.do("leaveTable", tableId=table_id)
    bob, path = browser_of(), f"/tables/{table_id}"
    assert "This table needs a host" in bob.get(path).text
    assert bob.get(f"{path}/lobby", headers={"hx-request": "true"}).status_code == 200
    assert "Start the game" in bob.press(path, "Take a seat").text


def test_a_removed_player_reads_it_on_every_page_until_let_back(room, browser_of):
    table_id, ann, sam = lobby(room, "Ann", "Sam")
    host, removed, path = browser_of(ann), browser_of(sam), f"/tables/{table_id}"
    host.press(path, "Remove Sam")
    page = removed.get(path)
    assert "<h1>You have been removed from this table.</h1>" in page.text
    assert not any("Take a seat" in form.label for form in forms_in(page))
    assert (
        "have been removed" in news(removed)
        and "have been removed" in removed.get("/me/tables").text
    )
    host.press(path, "Let back")
    assert news(removed) == ""
    removed.press(path, "Take a seat")
    assert host.names_at(path) == ["Ann", "Sam"]


def test_the_start_is_news_elsewhere_until_the_player_has_acted(room, browser_of):
    table_id, ann, bob = lobby(room, "Ann", "Bob")
    reader = browser_of(bob)
    waiting = reader.get("/me/news")
    assert (words(waiting), waiting.headers["retry-after"]) == ("", "3")
    ann.do("startGame", tableId=table_id)
    assert "has begun" in news(reader) and news(reader, f"/tables/{table_id}") == ""
    bob.play(table_id)
    assert news(reader) == ""


def test_news_goes_stale_by_the_stores_clock_and_not_the_machines(room, browser_of):
    table_id, ann, bob = lobby(room, "Ann", "Bob")
    ann.do("removeSeat", tableId=table_id, seat=1)
    reader = browser_of(bob)
    assert "have been removed" in news(reader)
    room.wait(3_601)
    assert news(reader) == ""


def test_a_game_against_bots_is_no_news_and_is_not_polled_for(room, browser_of):
    ann = Client.guest(room)
    ann.start_against("CADET")
    reply = browser_of(ann).get("/me/news")
    assert (words(reply), reply.headers["retry-after"]) == ("", "60")


def test_whoever_reads_the_replay_is_waited_for_and_told_of_the_rematch(room, browser_of):
    old, ann, cleo = started(room, "Ann", "Cleo")
    cleo.do("concede", tableId=old)
    room.depart(old, ann, cleo)
    new = ann.do("returnToLobby", tableId=old, ready=True)["id"]
    room.arrive(new, ann)
    reader, replay = browser_of(cleo), f"/tables/{old}/replay"
    for _ in range(3):
        assert "gathering for the next game" in news(reader, replay)
        room.wait(40)
    assert [seat["bot"] for seat in ann.do("startGame", tableId=new)["seats"]] == [None, None]
    assert "A rematch has started" in news(reader, replay)
    assert browser_of().get(f"/tables/{old}/latest").url.path == f"/tables/{new}"


def test_the_lists_tell_tables_apart_and_do_not_say_that_a_left_game_waits(room, browser_of):
    ann = Client.guest(room, "Ann")
    left, out, lost = (ann.start_against(*["CADET"] * count) for count in (1, 2, 1))
    ann.do("leaveTable", tableId=left)
    for table_id in (out, lost):
        ann.do("concede", tableId=table_id)
    visitor = browser_of(ann)
    assert "waiting for you" not in visitor.get("/").text
    cards = visitor.get("/me/tables").text.split('class="panel table-card')[1:]
    told = {re.search(r"/tables/(\w+)", card)[1]: card for card in cards}
    assert "You have left" in told[left] and "You are out" in told[out]
    assert "place 2 of 2" in told[lost] and "Sprocket</bdi> won" in told[lost]
    assert all("<time" in card and "Your move" not in card for card in cards)


def test_someone_alone_with_bots_is_told_how_to_get_their_seat_back(room, browser_of):
    path = f"/tables/{Client.guest(room).start_against('CADET')}"
    stranger = browser_of()
    assert f'href="{path}/lost-seat"' in stranger.get(path).text
    page = stranger.get(f"{path}/lost-seat")
    assert "Your seat code" in page.text and "Play on another device" in page.text


@pytest.mark.slow
def test_the_game_page_tells_of_time_that_ran_out(room, browser_of):
    game = position(
        ann=fleet(red="cruiser", hand="beam"), bob=fleet(red="dreadnought", hand="evasive_action")
    )
    table_id, ann, bob = seated(room, game, response_seconds=15)
    ann.play(table_id, "FIRE")
    room.wait(16)
    room.work(table_id)
    pages = [browser_of(each).get(f"/tables/{table_id}").text for each in (bob, ann, None)]
    assert ["Your time to answer ran out" in page for page in pages] == [True, False, False]

    game = position(DISCARD, ann=fleet(), bob=fleet())
    table_id, ann, _ = seated(room, game, phase_seconds=30, bot_pause_seconds=30)
    room.wait(31)
    room.work(table_id)
    visitor, path = browser_of(ann), f"/tables/{table_id}"
    assert ">Take over<" in visitor.get(path).text
    assert "Your time ran out" not in visitor.post(f"{path}/reclaim").text


def test_the_replay_page_and_its_record_credit_a_stand_in(room, browser_of):
    table_id, ann, bob = started(room, "Ann", "Bob")
    bob.do("leaveTable", tableId=table_id)
    room.work(table_id)
    ann.do("concede", tableId=table_id)
    visitor, path = browser_of(), f"/tables/{table_id}"
    assert words(visitor.get(f"{path}/replay")).count("A bot stood in: Setup") == 1
    last = int(re.search(r"Step 1 of (\d+)", visitor.get(f"{path}/replay").text)[1])
    steps = [words(visitor.get(f"{path}/replay?step={step + 1}")) for step in range(last)]
    assert any("Bob (stand-in)" in step for step in steps) and "Ann concedes." in steps[-1]
    record = json.loads(visitor.get(f"{path}/record.json").text)
    assert [span["seat"] for span in record["stand_ins"]] == [1]


def test_the_lists_name_the_format_and_do_not_call_a_player_who_left_a_bot(room, browser_of):
    table_id, ann, bob = lobby(room, "Ann", "Bob")
    visitor = browser_of(ann)
    options = {"preset": "FRIENDLY", "was_preset": "CLASSIC"}
    visitor.post(f"/tables/{table_id}/lobby/options", data=options)
    ann.do("startGame", tableId=table_id)
    bob.do("concede", tableId=table_id)
    bob.do("leaveTable", tableId=table_id)
    listed = words(visitor.get("/me/tables"))
    assert "Friendly · A phase: No limit." in listed and "Ann Bob" in listed
    ann.do("createTable", options={"preset": "TEAMS", "phaseSeconds": 86_400, "public": True})
    assert "Teams · A move a day" in words(visitor.get("/tables"))
