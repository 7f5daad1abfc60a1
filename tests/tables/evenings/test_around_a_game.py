import hashlib
from concurrent.futures import ThreadPoolExecutor

import pytest

from api import bounds
from tests.harness.client import HTTP, Client, lobby, rematch
from tests.harness.processes import run_to_its_end

CHAT = "... on ChatSaid { name message }"


def said(client, table_id):
    return [(e["name"], e["message"]) for e in client.events(table_id, CHAT) if e]


@pytest.fixture(scope="module")
def finished(site):
    ann = Client.guest(site)
    table_id = ann.start_against("CAPTAIN", "CADET", targeting="LEFT")
    return table_id, ann, ann.play_out(table_id)


def test_players_chat_and_spectators_read(site):
    table_id, ann = lobby(site, "Ann")
    ann.do("say", tableId=table_id, message="  <b>hi</b>  ")
    assert said(Client(site), table_id) == [("Ann", "<b>hi</b>")]
    assert Client.guest(site).refusal("say", tableId=table_id, message="hi") == "NOT_SEATED"
    for bad in (" ", "x" * (bounds.CHAT_LENGTH + 1), "a\u202eb"):
        assert ann.refusal("say", tableId=table_id, message=bad) == "INVALID_INPUT"


def test_muting_is_private_and_follows_a_player_whose_seat_moves_up(site):
    table_id, ann, bob, cy = lobby(site, "Ann", "Bob", "Cy")
    before = cy.table(table_id)
    ann.do("muteSeat", tableId=table_id, seat=2)
    assert cy.table(table_id) == before
    bob.do("leaveTable", tableId=table_id)
    cy.do("say", tableId=table_id, message="rude")
    assert said(ann, table_id) == [("Cy", "")] and "rude" not in ann.events(table_id)[-1]["text"]
    assert said(bob, table_id) == [("Cy", "rude")]
    ann.do("muteSeat", tableId=table_id, seat=1, muted=False)
    assert said(ann, table_id) == [("Cy", "rude")]


def test_only_public_tables_are_listed_in_pages_until_they_end(site):
    ann = Client.guest(site)
    unlisted = ann.do("createTable")["id"]
    public = [ann.do("createTable", options={"public": True})["id"] for _ in range(4)]
    running, over = (ann.start_against("CADET", public=True) for _ in range(2))
    ann.do("concede", tableId=over)

    query = "query($after: String) { publicTables(first: 2, after: $after) { tables { id } next } }"
    listed, page = [], {"next": ""}
    while page["next"] is not None:
        page = Client(site).query(query, after=page["next"])["publicTables"]
        listed += [table["id"] for table in page["tables"]]

    ours = {unlisted, running, over, *public}
    assert [table_id for table_id in listed if table_id in ours] == [*public[::-1], running]
    assert Client(site).error_code(query, after="nonsense") == "INVALID_INPUT"


def test_my_tables_start_with_those_where_it_is_my_move(site):
    ann = Client.guest(site)
    my_move, over = ann.start_against("CADET"), ann.start_against("CADET")
    waiting, left = ann.do("createTable")["id"], ann.do("createTable")["id"]
    ann.do("concede", tableId=over)
    ann.do("leaveTable", tableId=left)
    mine = ann.query("{ myTables { id } }")["myTables"]
    assert [table["id"] for table in mine] == [my_move, waiting, over]
    assert Client(site).error_code("{ myTables { id } }") == "UNAUTHENTICATED"


def test_a_transfer_gives_another_device_the_same_seat_once(site):
    table_id, ann = lobby(site, "Ann")
    transfer = ann.mutate("createTransfer", "code url")
    assert HTTP.get(transfer["url"]).status_code == 200
    token = Client(site).mutate("redeemTransfer", "token", code=transfer["code"])["token"]
    assert token != ann.token and Client(site, token).table(table_id)["mySeat"] == 0
    assert Client(site).refusal("redeemTransfer", code=transfer["code"]) == "NOT_FOUND"


def test_a_new_name_is_used_for_the_next_seat(site):
    ann = Client.guest(site, "Ann")
    ann.mutate("renameGuest", name="Annika")
    assert ann.do("createTable")["seats"][0]["name"] == "Annika"


def test_everyone_who_asks_for_a_rematch_gets_the_same_new_game(site):
    table_id, ann, bob = lobby(site, "Ann", "Bob", noise="OFF")
    old = ann.do("startGame", tableId=table_id)
    assert ann.refusal("returnToLobby", tableId=table_id) == "NOT_FINISHED"
    ann.do("concede", tableId=table_id)
    assert Client.guest(site).refusal("returnToLobby", tableId=table_id) == "NOT_SEATED"

    bob.do("muteSeat", tableId=table_id, seat=0)
    with ThreadPoolExecutor(2) as threads:
        asked = list(threads.map(lambda player: rematch(table_id, player)["id"], (ann, bob)))
    new = bob.table(ann.table(table_id)["nextTableId"])

    assert asked == [new["id"]] * 2
    assert (new["status"], new["mySeat"], new["options"]) == ("PLAYING", 1, old["options"])
    assert [(seat["name"], seat["muted"]) for seat in new["seats"]] == [
        ("Ann", True),
        ("Bob", False),
    ]
    assert new["seedHash"] != old["seedHash"]


def test_the_seed_that_was_promised_is_published_and_the_record_verifies(finished, tmp_path):
    table_id, ann, updates = finished
    first, last = updates[0]["table"], updates[-1]["table"]
    assert first["seed"] is None
    assert hashlib.sha256(last["seed"].encode()).hexdigest() == first["seedHash"]

    replay = ann.table(table_id, "{ replay { record recordUrl } }")["replay"]
    assert HTTP.get(replay["recordUrl"]).text == replay["record"]
    (tmp_path / "record.json").write_text(replay["record"], "utf-8")
    assert run_to_its_end(tmp_path, "verify", "record.json")[0] == 0


def test_a_replay_shows_a_spectator_what_the_player_saw(site, finished):
    table_id, _, updates = finished
    then = [u["table"] for u in updates if u["table"]["game"]["hand"]][-1]
    moment = Client(site).table(
        table_id,
        f"""{{ replay {{ at(cursor: "{then["cursor"]}") {{
          hands {{ id kind }} events {{ cursor }}
          game {{ fleets {{
            eliminated handSize commandShip {{ damage }} ships {{ id: liveId name zone damage }}
          }} }}
        }} }} }}""",
    )["replay"]["at"]
    assert moment["hands"][0] == then["game"]["hand"]
    assert moment["game"]["fleets"] == then["game"]["fleets"]
    assert moment["events"][-1]["cursor"] == then["cursor"]


def test_the_summary_agrees_with_the_log(finished):
    table_id, ann, updates = finished
    replay = ann.table(table_id, "{ replay { steps summary { strength noises { count } } } }")
    summary = replay["replay"]["summary"]
    winner = updates[-1]["table"]["game"]["winner"]
    assert [seat["strength"][-1] > 0 for seat in summary] == [n == winner for n in range(3)]
    noises = sum(noise["count"] for seat in summary for noise in seat["noises"])
    assert noises == ann.happened(table_id).count("BlastFired")
    assert replay["replay"]["steps"][-1] == updates[-1]["table"]["cursor"]
