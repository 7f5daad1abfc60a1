"""Coming late: waiting for the next game, and taking over a bot's fleet."""

import json

import pytest

from api import bounds
from tests.harness.client import Client, lobby, rematch
from tests.harness.room import ask, seats

HTMX = {"hx-request": "true"}
FOLLOW = "subscription($id: ID!) { tableUpdates(tableId: $id) { table { latecomers { name } } } }"
TURN_AWAY = """mutation($id: ID!, $number: Int!) {
  turnAway(tableId: $id, latecomer: $number) { refusal { code } }
}"""


def game(room, *names, bots=0, **options):
    table_id, host, *others = lobby(room, *names, **options)
    for _ in range(bots):
        host.do("addBot", tableId=table_id, level="CADET")
    host.do("startGame", tableId=table_id)
    return table_id, host, *others


def end(room, table_id):
    def concede(tx):
        for seat in range(len(tx.table.seats) - 1, 0, -1):
            if not tx.game.over:
                tx.add_game_events(tx.game.concede(seat))

    room.run(room.services.repository.change(table_id, concede))


def late(room, table_id, name="Dan"):
    client = Client.guest(room, name)
    client.do("joinNextGame", tableId=table_id)
    return client


def waiting(client, table_id):
    return [each["name"] for each in ask(client, table_id, "latecomers { name }")]


def test_a_rematch_seats_those_who_wait(room):
    table_id, ann, bob = game(room, "Ann", "Bob")
    with ann.socket() as socket:
        socket.subscribe(FOLLOW, id=table_id).next()
        dan = late(room, table_id)
        socket.until(lambda update: update["table"]["latecomers"] == [{"name": "Dan"}])
    dan.do("joinNextGame", tableId=table_id)
    late(room, table_id, "Eve").do("stopWaiting", tableId=table_id)
    end(room, table_id)
    late(room, table_id, "Fay")
    assert waiting(bob, table_id) == ["Dan", "Fay"]
    following = rematch(table_id, ann, bob)
    assert following["status"] == "PLAYING"
    assert [seat["name"] for seat in following["seats"]] == ["Ann", "Bob", "Dan", "Fay"]
    assert dan.do("joinNextGame", tableId=table_id)["mySeat"] == 2
    assert waiting(ann, following["id"]) == []


def test_an_old_link_leads_to_the_newest_table(room):
    table_id, ann, bob = game(room, "Ann", "Bob")
    end(room, table_id)
    following = ann.do("returnToLobby", tableId=table_id)["id"]
    assert Client.guest(room, "Dan").do("joinNextGame", tableId=table_id)["mySeat"] == 2
    ann.do("startGame", tableId=following)
    late(room, table_id, "Eve")
    assert (waiting(bob, table_id), waiting(bob, following)) == ([], ["Eve"])


@pytest.mark.parametrize(
    ("people", "bots", "options", "seated"),
    [(1, 7, {}, 8), (2, 2, {"teams": True}, 4), (1, 1, {}, 3)],
)
def test_a_bot_makes_way_only_where_it_must(room, people, bots, options, seated):
    table_id, *players = game(room, *["Ann", "Bob"][:people], bots=bots, **options)
    dan = late(room, table_id)
    end(room, table_id)
    following = rematch(table_id, *players)
    assert (following["status"], len(following["seats"])) == ("PLAYING", seated)
    assert ask(dan, following["id"], "mySeat") is not None


def test_whoever_finds_no_seat_waits_on(room):
    table_id, *players = game(room, *"ABCDEFGH")
    late(room, table_id)
    end(room, table_id)
    assert waiting(players[0], rematch(table_id, *players)["id"]) == ["Dan"]


@pytest.mark.parametrize("public", [False, True])
def test_only_friends_wait_for_a_latecomer_who_is_away(room, public):
    table_id, ann, bob = game(room, "Ann", "Bob", public=public)
    late(room, table_id)
    room.arrive(table_id, ann, bob, late(room, table_id, "Eve"))
    room.wait(600)
    end(room, table_id)
    following = rematch(table_id, ann, bob)
    names = [seat["name"] for seat in following["seats"]]
    if public:
        assert (following["status"], names) == ("PLAYING", ["Ann", "Bob", "Eve"])
    else:
        assert (following["status"], names) == ("OPEN", ["Ann", "Bob", "Dan", "Eve"])


def test_a_bots_fleet_is_taken_over_once_the_host_allows_it(room):
    table_id, ann, bob = game(room, "Ann", "Bob", bots=1)
    room.work(table_id)
    dan, eve = late(room, table_id), Client.guest(room, "Eve")
    assert dan.refusal("takeOverBot", tableId=table_id) == "NOT_HOST"
    assert bob.refusal("allowBotTakeover", tableId=table_id) == "NOT_HOST"
    ann.do("allowBotTakeover", tableId=table_id)
    for _ in range(2):
        table = dan.do("takeOverBot", tableId=table_id)
        assert (table["mySeat"], table["seats"][2]["name"], table["seats"][2]["bot"]) == (
            2,
            "Dan",
            None,
        )
    assert eve.refusal("takeOverBot", tableId=table_id) == "TABLE_FULL"
    assert waiting(ann, table_id) == []
    assert ann.events(table_id)[-1]["text"] == "Dan takes over the fleet of Sprocket."
    ann.do("concede", tableId=table_id)
    bob.do("concede", tableId=table_id)
    replay = ask(dan, table_id, "replay { record verification { fair } }")
    assert replay["verification"]["fair"]
    assert [each["seat"] for each in json.loads(replay["record"])["stand_ins"]] == [2]
    assert [each["name"] for each in ask(ann, table_id, "evening { score { name } }")["score"]] == [
        "Ann",
        "Bob",
    ]
    assert ask(ann, rematch(table_id, ann, bob, dan)["id"], "botTakeoverAllowed")


def test_the_host_can_turn_a_latecomer_away(room):
    table_id, ann, bob = game(room, "Ann", "Bob", bots=1)
    ann.do("allowBotTakeover", tableId=table_id)
    dan = late(room, table_id)
    [latecomer] = ask(ann, table_id, "latecomers { number }")
    named = {"id": table_id, "number": latecomer["number"]}
    assert bob.query(TURN_AWAY, **named)["turnAway"]["refusal"] == {"code": "NOT_HOST"}
    assert ann.query(TURN_AWAY, **named)["turnAway"]["refusal"] is None
    dan.do("stopWaiting", tableId=table_id)
    for way_in in ("joinNextGame", "takeOverBot"):
        assert dan.refusal(way_in, tableId=table_id) == "REMOVED"
    end(room, table_id)
    following = rematch(table_id, ann, bob)["id"]
    assert "Dan" not in seats(ann, following, "name")
    assert dan.refusal("takeOverBot", tableId=following) == "REMOVED"
    player = room.player_of(dan).id
    assert dan.refusal("forgetMe") is None
    assert player not in repr(room.stored(following))


def test_the_list_is_bounded_and_forgets_a_forgotten_player(room):
    table_id, ann, _ = game(room, "Ann", "Bob")
    first, *_ = [late(room, table_id, f"Late {n}") for n in range(bounds.MAX_LATECOMERS)]
    assert Client.guest(room).refusal("joinNextGame", tableId=table_id) == "TABLE_FULL"
    player = room.player_of(first).id
    assert first.refusal("forgetMe") is None
    assert waiting(ann, table_id) == [f"Late {n}" for n in range(1, bounds.MAX_LATECOMERS)]
    assert player not in repr(room.stored(table_id))


def test_a_practice_table_takes_no_latecomer(room):
    create = 'mutation { createPracticeTable(seed: "s", seats: [CADET]) { table { id } } }'
    table_id = Client.guest(room).query(create)["createPracticeTable"]["table"]["id"]
    assert Client.guest(room, "Dan").refusal("joinNextGame", tableId=table_id) is not None
    assert room.stored(table_id).latecomers == []


def test_the_link_leads_a_visitor_into_the_next_game(room, person):
    table_id, ann, bob = game(room, "Ann", "Bob", bots=1)
    table, dan, host = f"/tables/{table_id}", person(room), person(room)
    host.cookies.set("magblast_token", ann.token)
    assert f'href="{table}/next"' in dan.get(table).text
    page = dan.press(f"{table}/next", "Join the next game", name="<i>Dan")
    assert page.url.path == table and "You are on the list" in page.text
    assert "&lt;i&gt;Dan" not in host.get(table).text
    while ann.decision(table_id):
        ann.play(table_id)
    assert "&lt;i&gt;Dan" in host.get(table).text and "Offer a bot’s fleet" in host.get(table).text
    assert "Take over" not in dan.get(f"{table}/next").text
    host.press(f"{table}/menu", "Let latecomers take over")
    assert "Take over" in dan.get(f"{table}/next").text
    end(room, table_id)
    following = rematch(table_id, ann, bob)["id"]
    assert 'id="follow-on"' in dan.get(table).text
    assert dan.post(f"{table}/next", headers=HTMX).headers["hx-redirect"] == f"/tables/{following}"
    assert dan.table(f"/tables/{following}", "mySeat")["mySeat"] == 3
    assert 'id="follow-on"' not in dan.get(table).text


def test_the_shared_screen_has_the_way_in_during_a_game_and_on_its_podium(room, person):
    table_id, *_ = game(room, "Ann", "Bob")
    late(room, table_id)
    screen = person(room, host="magblast.example")
    assert 'class="qr"' in screen.get(f"/tables/{table_id}/screen").text
    end(room, table_id)
    podium = screen.get(f"/tables/{table_id}/screen").text
    assert 'class="qr"' in podium and "Waiting for the next game" in podium


@pytest.mark.slow
def test_a_fleet_is_taken_over_while_everyone_prepares(room):
    table_id, ann = game(room, "Ann", bots=2, preset="FRIENDLY")
    ann.do("allowBotTakeover", tableId=table_id)

    def play_round(number, *players):
        while ask(ann, table_id, "game { round }")["round"] == number:
            room.work(table_id)
            for player in players:
                if decision := player.decision(table_id):
                    kinds = [move["kind"] for move in decision["moves"]]
                    player.play(table_id, "END_PHASE" if "END_PHASE" in kinds else None)

    play_round(0, ann)
    room.work(table_id)
    dan = Client.guest(room, "Dan")
    seat = dan.do("takeOverBot", tableId=table_id)["mySeat"]
    play_round(1, ann, dan)
    end(room, table_id)
    replay = ask(dan, table_id, "replay { verification { fair } summary { standInRounds } }")
    assert replay["verification"]["fair"]
    assert replay["summary"][seat]["standInRounds"] == [0, 1]
