"""Quick match over GraphQL and on the pages."""

import uuid
from concurrent.futures import ThreadPoolExecutor

import pytest

from api.quick_match.model import GATHER_MS
from api.refusals import unavailable
from tests.harness.client import Client, lobby
from tests.harness.forms import form_of
from tests.harness.tournaments import refusal

SEARCH = """{ waiting startsInSeconds botsOffered
  table { id status matched mySeat options { ending public } seats { name program } } }"""
HTMX = {"hx-request": "true"}


def look(client, arguments=""):
    payload = client.query(f"mutation {{ quickMatch{arguments} {{ search {SEARCH} }} }}")
    return payload["quickMatch"]["search"]


def ask(client):
    return client.query(f"{{ mySearch {SEARCH} }}")["mySearch"]


@pytest.fixture(autouse=True)
def empty_queue(room):
    room.run(room.services.connection.command("DEL", "mb:quick-match:queue"))


def guests(room, *names):
    return [Client.guest(room, name) for name in names]


def gather(room, *askers):
    """All keep asking until the game is due."""
    for _ in range(2):
        room.skipped_ms += GATHER_MS // 2 + 100
        found = [each() if callable(each) else ask(each) for each in askers]
    return found


def test_two_who_press_at_once_on_different_processes_meet(site, second_site):
    def search(client):
        assert look(client)["table"] is None
        with client.socket().subscribe(
            f"subscription {{ searchUpdates {{ search {SEARCH} }} }}"
        ) as s:
            table = s.until(lambda update: update["search"]["table"])["search"]["table"]
            assert s.receive()["type"] == "complete"
            return table

    pair = Client.guest(site, "Ann"), Client.guest(second_site, "Bob")
    with ThreadPoolExecutor() as threads:
        first, second = threads.map(search, pair)
    assert first["id"] == second["id"] and {first["mySeat"], second["mySeat"]} == {0, 1}
    assert (first["status"], first["matched"]) == ("PLAYING", True)
    assert first["options"] == {"ending": "POINTS", "public": True}


def test_a_repeat_gets_the_same_game_until_it_is_left(room):
    ann, bob = guests(room, "Ann", "Bob")
    keyed = f'(idempotencyKey: "{uuid.uuid4()}")'
    assert [look(ann, keyed)["waiting"] for _ in range(2)] == [1, 1]
    assert (look(bob)["waiting"], ask(ann)["startsInSeconds"]) == (2, GATHER_MS // 1000)
    table_id = gather(room, ann, bob)[-1]["table"]["id"]
    assert look(ann)["table"]["id"] == table_id
    stopped = ann.query("mutation { stopQuickMatch { search { table { id } } } }")
    assert stopped["stopQuickMatch"]["search"]["table"]["id"] == table_id
    ann.do("concede", tableId=table_id)
    assert look(ann) == {"waiting": 1, "startsInSeconds": None, "botsOffered": False, "table": None}
    assert bob.do("returnToLobby", tableId=table_id)["id"] == room.stored(table_id).next_id
    assert room.stored(room.stored(table_id).next_id).matched


@pytest.mark.parametrize("way_out", ["stopQuickMatch", "forgetMe"])
def test_nobody_is_matched_with_someone_who_has_gone(room, way_out):
    ann, bob = guests(room, "Ann", "Bob")
    player = room.player_of(bob).id
    look(ann), look(bob)
    assert bob.refusal(way_out) is None
    assert gather(room, ann)[0]["waiting"] == 1
    stored = room.run(room.services.connection.command("GET", "mb:quick-match:queue"))
    assert player.encode() not in stored


def test_a_program_is_marked_and_needs_agreement(room):
    ann, hal = guests(room, "Ann", "Hal")
    look(hal, "(program: true)")
    assert look(ann)["waiting"] == 1
    assert look(ann, "(withPrograms: true)")["waiting"] == 2
    seats = gather(room, hal, ann)[-1]["table"]["seats"]
    assert seats == [{"name": "Hal", "program": True}, {"name": "Ann", "program": False}]


def test_a_features_filter_keeps_two_apart(room):
    ann, bob, cy = guests(room, "Ann", "Bob", "Cy")
    pair = room.player_of(ann).id, room.player_of(bob).id

    async def keep_apart(players):
        return [pair]

    room.services.lobby.matching.filters.append(keep_apart)
    try:
        assert [look(each)["waiting"] for each in (ann, bob, cy)] == [1, 1, 2]
        _, alone, matched = gather(room, ann, bob, cy)
    finally:
        room.services.lobby.matching.filters.remove(keep_apart)
    assert alone["table"] is None
    assert [seat["name"] for seat in matched["table"]["seats"]] == ["Ann", "Cy"]


def matched(room, *players):
    for each in players:
        look(each)
    return gather(room, *players)[-1]["table"]["id"]


def test_those_who_meet_after_a_long_wait_play_among_themselves(room):
    ann, bob, cy = guests(room, "Ann", "Bob", "Cy")
    look(ann)
    room.skipped_ms += 20_000
    assert ask(ann)["botsOffered"]
    matched(room, ann, bob, cy)
    assert [seat["name"] for seat in ask(ann)["table"]["seats"]] == ["Ann", "Bob", "Cy"]


def test_neither_a_blocked_player_nor_a_program_can_follow_to_a_matched_table(room):
    ann, bob, troll, hal, dan = guests(room, "Ann", "Bob", "Troll", "Hal", "Dan")
    first = matched(room, ann, bob)
    for each in (troll, dan):
        each.do("joinNextGame", tableId=first)
    number = ann.table(first, "{ latecomers { number } }")["latecomers"][0]["number"]
    ann.do("blockPlayer", tableId=first, author=1_000_000 + number)
    bob.do("concede", tableId=first)
    following = ann.do("returnToLobby", tableId=first)
    assert [seat["name"] for seat in following["seats"]] == ["Ann", "Bob", "Dan"]

    def refusals(way_in):
        at = {"tableId": following["id"]}
        return troll.refusal(way_in, **at), refusal(hal, way_in, program=True, **at)

    assert refusals("joinTable") == refusals("joinNextGame") == ("REMOVED", "INVALID_INPUT")
    ann.do("addBot", tableId=following["id"], level="CADET")
    for step in ("allowBotTakeover", "startGame"):
        ann.do(step, tableId=following["id"])
    assert refusals("takeOverBot") == refusals("joinNextGame") == ("REMOVED", "INVALID_INPUT")
    assert hal.do("takeOverBot", tableId=following["id"])["mySeat"] == 3
    friends, _ = lobby(room, "Eve")
    assert [each.do("joinTable", tableId=friends)["mySeat"] for each in (ann, troll)] == [1, 2]


@pytest.mark.parametrize("bob_stays", [True, False])
def test_a_match_outlasts_a_failure_before_its_table_is_made(room, monkeypatch, bob_stays):
    async def fail(*arguments):
        raise unavailable()

    ann, bob = guests(room, "Ann", "Bob")
    look(ann), look(bob)
    with monkeypatch.context() as patch:
        patch.setattr(room.services.repository, "create", fail)
        *_, last = gather(room, ann, lambda: bob.post("{ mySearch { waiting } }").json())
    assert last["errors"][0]["extensions"]["code"] == "UNAVAILABLE"
    if bob_stays:
        assert ask(ann)["table"]["id"] == ask(bob)["table"]["id"]
    else:
        assert bob.refusal("forgetMe") is None
        assert (ask(ann)["waiting"], ask(ann)["table"]) == (1, None)


def test_bots_are_offered_and_someone_who_plays_them_is_fetched(room, person):
    ann, bob = person(room), person(room, **{"accept-language": "de"})
    page = ann.press("/", "Play with people", name="Ann")
    assert "only one waiting" in page.text and "Play bots meanwhile" not in page.text
    room.skipped_ms += 20_000
    solo = ann.submit(form_of(ann.get("/match"), "Play bots meanwhile"))
    assert len(ann.names_at(solo.url.path)) == 4 and "/match/strip" in solo.text
    assert "Still looking" in ann.get("/match/strip", headers=HTMX).text

    assert "2 Spieler warten" in bob.press("/", "Mit Leuten spielen", name="Bob").text
    polls = [lambda: bob.get("/match/status", headers=HTMX)]
    polls.append(lambda: ann.get("/match/strip", headers=HTMX))
    table = gather(room, *polls)[-1].headers["hx-redirect"]
    assert polls[0]().headers["hx-redirect"] == table
    assert ann.names_at(table) == ["Ann", "Bob"]
    assert "/match/strip" not in ann.get(table).text + ann.get(solo.url.path).text


def test_the_page_of_someone_who_is_not_looking_offers_to(room, person):
    ann = person(room)
    assert "only one waiting" in ann.press("/match", "Look for players", name="Ann").text
    assert ann.press("/match", "Stop looking").url.path == "/"
    assert ann.get("/match/status", headers=HTMX).headers["hx-redirect"] == "/match"
    assert ann.get("/match/strip", headers=HTMX).headers["retry-after"] == "600"
    assert Client(room).refusal("quickMatch") == "UNAUTHENTICATED"
