"""From one game to the next, and pauses within one."""

import asyncio
import json

from redis import Redis

from api import bounds
from api.players.guests import Caller
from api.storage import keys
from tests.engine.position import DISCARD, fleet, position
from tests.harness.client import HTTP, Client, rematch, seated
from tests.harness.room import ask, seats, started
from tests.harness.staging import with_services

SCORE = "evening { games tableIds score { name games wins seat } }"


def finished(room, *names, **options):
    """The first has won, because the others conceded."""
    table_id, winner, *others = started(room, *names, **options)
    for other in others:
        other.do("concede", tableId=table_id)
    return table_id, winner, *others


def score(client, table_id):
    return [tuple(row.values()) for row in ask(client, table_id, SCORE)["score"]]


def test_one_tap_each_starts_the_same_game_again_with_the_chat_and_the_score(room):
    old, ann, bob = finished(room, "Ann", "Bob", noise="OFF")
    ann.do("say", tableId=old, message="gg")
    new = bob.do("returnToLobby", tableId=old, ready=True)
    assert (new["status"], new["options"]["noise"]) == ("OPEN", "OFF")
    assert seats(bob, new["id"], "reserved") == seats(bob, new["id"], "isHost") == [True, False]
    assert ask(ann, old, "nextTableId") == new["id"]
    assert "Ann says: gg" in [event["text"] for event in bob.events(new["id"])]

    for _ in range(2):
        assert ann.do("returnToLobby", tableId=old, ready=True)["status"] == "PLAYING"
    assert ann.happened(old)[-1] == "RematchStarted"
    assert score(ann, new["id"]) == [("Ann", 1, 1, 0), ("Bob", 1, 0, 1)]
    ann.do("concede", tableId=new["id"])
    third = rematch(new["id"], ann)["id"]
    assert sorted(score(ann, third)) == [("Ann", 2, 1, 0), ("Bob", 2, 1, 1)]
    assert ask(ann, third, SCORE)["tableIds"] == [old, new["id"]]


def test_between_games_people_join_leave_and_change_seats_and_options(room):
    old, ann, bob, cy = finished(room, "Ann", "Bob", "Cy")
    new = bob.do("returnToLobby", tableId=old, ready=True)["id"]
    ann.do("returnToLobby", tableId=old)
    cy.do("leaveTable", tableId=old)
    late = Client.guest(room, "Late")
    late.do("joinTable", tableId=ask(late, old, "nextTableId"))
    assert late.refusal("moveSeat", tableId=new, seat=0, to=1) == "NOT_HOST"
    assert late.refusal("moveSeat", tableId=new, seat=2, to=3) == "INVALID_INPUT"
    late.do("moveSeat", tableId=new, seat=2, to=0, name="Late")
    ann.do("setOptions", tableId=new, options={"targeting": "LEFT"})
    assert seats(ann, new, "name") == ["Late", "Ann", "Bob"]
    assert len(set(seats(ann, new, "author")) | set(seats(ann, old, "author"))) == 4
    assert score(ann, new) == [("Ann", 1, 1, 1), ("Bob", 1, 0, 2), ("Cy", 1, 0, None)]
    statuses = [each.do("setReady", tableId=new)["status"] for each in (ann, late, bob)]
    assert statuses == ["OPEN", "OPEN", "PLAYING"]


def test_the_lobby_waits_for_whoever_is_still_at_the_last_table_but_not_for_who_has_gone(room):
    old, ann, cleo, finn = finished(room, "Ann", "Cleo", "Finn")
    room.depart(old, ann, finn)
    new = ann.do("returnToLobby", tableId=old, ready=True)["id"]
    room.arrive(new, ann)
    room.wait(30)
    assert seats(ann, new, "name") == ["Ann", "Cleo", "Finn"]
    room.wait(35)
    assert (seats(ann, new, "name"), ask(ann, new, "status")) == (["Ann", "Cleo"], "OPEN")
    assert cleo.do("returnToLobby", tableId=old, ready=True)["status"] == "PLAYING"


def test_whoever_has_left_stays_gone_though_their_page_still_counts_as_open(room):
    old, ann, bob, cy = finished(room, "Ann", "Bob", "Cy")
    cy.do("leaveTable", tableId=old)
    new = rematch(old, ann, bob)
    assert (new["status"], [seat["name"] for seat in new["seats"]]) == ("PLAYING", ["Ann", "Bob"])


def test_whoever_was_ready_and_then_leaves_the_last_table_is_not_dealt_in(room):
    old, ann, bob, cy = finished(room, "Ann", "Bob", "Cy")
    cy.do("returnToLobby", tableId=old, ready=True)
    cy.do("leaveTable", tableId=old)
    new = rematch(old, ann, bob)
    assert (new["status"], [seat["name"] for seat in new["seats"]]) == ("PLAYING", ["Ann", "Bob"])


def test_whoever_leaves_while_the_next_table_is_made_stays_gone(room, monkeypatch):
    old, ann, _, cy = finished(room, "Ann", "Bob", "Cy")
    services, leaver = room.services, Caller(room.player_of(cy), "")
    create = services.repository.create

    async def leave_first(*arguments):
        await services.lobby.leave(leaver, old)
        return await create(*arguments)

    monkeypatch.setattr(services.repository, "create", leave_first)
    assert seats(ann, rematch(old, ann)["id"], "name") == ["Ann", "Bob"]


def test_the_next_game_waits_for_nobody_who_has_gone_or_leaves_the_last_table(room):
    old, ann, cleo, finn, gus = finished(room, "Ann", "Cleo", "Finn", "Gus")
    room.depart(old, finn)
    room.wait(65)
    ann.mutate("renameGuest", name="Annika")
    new = rematch(old, ann, cleo)["id"]
    ann.do("startGame", tableId=new)
    gus.do("leaveTable", tableId=old)
    assert seats(ann, new, "name") == ["Annika", "Cleo", "Finn", "Gus"]
    assert seats(ann, new, "absence") == [None, None, "AWAY", "AWAY"]
    assert rematch(old, finn)["seats"][2]["absence"] is None


def test_a_lobby_that_expired_is_no_longer_announced_and_can_be_opened_again(room):
    old, ann, bob = finished(room, "Ann", "Bob")
    new = ann.do("returnToLobby", tableId=old)["id"]
    with Redis.from_url(room.redis_url) as redis:
        redis.delete(keys.table(new).state, keys.table(new).log)
    before = room.run(room.services.view(Caller(None, ""), old))
    room.wait(5)
    assert ask(bob, old, "nextTableId") is None
    # Pages and subscribers are told only of another version.
    after = room.run(room.services.view(Caller(None, ""), old))
    assert after.seats == before.seats and after.version != before.version
    assert bob.do("returnToLobby", tableId=old)["id"] == ask(bob, old, "nextTableId")


def test_a_removed_player_stays_out_for_the_evening(room):
    old, ann, sam = finished(room, "Ann", "Sam")
    new = ann.do("returnToLobby", tableId=old)["id"]
    ann.do("removeSeat", tableId=new, seat=1)
    assert sam.refusal("returnToLobby", tableId=old) == "REMOVED"
    ann.do("addBot", tableId=new)
    ann.do("startGame", tableId=new)
    ann.do("concede", tableId=new)
    third = ann.do("returnToLobby", tableId=new)["id"]
    assert sam.refusal("joinTable", tableId=third) == "REMOVED"


def test_the_replay_the_summary_and_the_record_say_what_a_stand_in_played(room):
    table_id, ann, bob = started(room, "Ann", "Bob")
    bob.do("leaveTable", tableId=table_id)
    room.work(table_id)
    during = ask(ann, table_id, "cursor")
    bob.do("reclaimSeat", tableId=table_id)
    ann.play(table_id)
    after = ann.do("concede", tableId=table_id)["cursor"]
    replay = ask(
        ann,
        table_id,
        f"""replay {{ record summary {{ standInRounds }} verification {{ fair }}
          during: at(cursor: "{during}") {{ standIns }} after: at(cursor: "{after}") {{ standIns }}
        }}""",
    )
    assert replay["summary"] == [{"standInRounds": []}, {"standInRounds": [0]}]
    assert (replay["during"], replay["after"]) == ({"standIns": [1]}, {"standIns": []})
    record = json.loads(replay["record"])
    [span] = record["stand_ins"]
    played = record["events"][span["start"] : span["stop"]]
    assert [(event["type"], event["seat"]) for event in played] == [("ShipDeployed", 1)] * 4
    assert span["seat"] == 1 and replay["verification"]["fair"]


def turn(room, **options):
    return seated(room, position(DISCARD, ann=fleet(hand="beam"), bob=fleet()), **options)


def test_a_pause_stops_the_clock_and_gives_back_what_was_left(room):
    table_id, ann, bob = turn(room, phase_seconds=90)
    room.wait(60)
    assert Client.guest(room).refusal("pauseTable", tableId=table_id) == "NOT_SEATED"
    for each in (bob, ann):
        table = each.do("pauseTable", tableId=table_id)
    assert (table["status"], table["deadline"]) == ("PLAYING", None)
    assert ask(Client(room), table_id, "pause { name until }") == {"name": "Bob", "until": None}
    room.wait(3000)
    room.work(table_id)
    for _ in range(2):
        ann.do("resumeTable", tableId=table_id)
    room.wait(15)
    room.work(table_id)
    assert ann.happened(table_id)[-2:] == ["TablePaused", "TableResumed"]
    room.wait(16)
    room.work(table_id)
    assert "TimeRanOut" in ann.happened(table_id)


def test_bots_stand_still_in_a_pause_and_nobody_is_replaced(room):
    table_id, ann, bob, cy = started(room, "Ann", "Bob", "Cy")
    ann.do("pauseTable", tableId=table_id)
    cy.do("leaveTable", tableId=table_id)
    room.depart(table_id, bob)
    room.wait(600)
    room.work(table_id)
    assert "ShipDeployed" not in ann.happened(table_id)
    assert ann.refusal("giveSeatToBot", tableId=table_id, seat=1) == "INVALID_INPUT"
    ann.do("resumeTable", tableId=table_id)
    room.work(table_id)
    assert ann.happened(table_id).count("ShipDeployed") == 4


def test_at_a_public_table_a_pause_ends_by_itself_and_cannot_be_repeated(room):
    table_id, ann, bob = turn(room, public=True)
    bob.do("pauseTable", tableId=table_id)
    room.wait(bounds.PUBLIC_PAUSE_SECONDS - 20)
    room.work(table_id)
    assert ask(ann, table_id, "pause { until }")["until"]
    room.wait(21)
    room.work(table_id)
    assert ann.happened(table_id)[-1] == "PauseRanOut"
    assert bob.refusal("pauseTable", tableId=table_id) == "RATE_LIMITED"
    assert [ask(each, table_id, "canPause") for each in (ann, bob)] == [True, False]


def test_a_pause_is_stored_and_holds_off_the_worker_and_expiry(room):
    table_id, ann, _ = turn(room, phase_seconds=30)
    ann.do("pauseTable", tableId=table_id)
    another_process = with_services(room.redis_url, lambda new: new.repository.load(table_id))
    assert another_process.table.pause.seat == 0
    table = keys.table(table_id)
    with Redis.from_url(room.redis_url) as redis:
        assert redis.ttl(table.state) > 59 * 86_400
        assert redis.zscore(table.due, table_id) > redis.pexpiretime(table.state)
        ann.do("resumeTable", tableId=table_id)
        assert redis.ttl(table.state) < 31 * 86_400


def test_a_game_that_ends_in_a_pause_is_not_paused(room):
    table_id, ann, bob = turn(room)
    ann.do("pauseTable", tableId=table_id)
    bob.do("concede", tableId=table_id)
    assert ask(ann, table_id, "pause { name }") is None
    assert ann.refusal("pauseTable", tableId=table_id) == "STALE_DECISION"


def test_a_pause_refuses_moves_and_undo_but_not_the_retry_of_an_earlier_move(room):
    table_id, ann, bob = turn(room)
    made = ann.answer(table_id, "DISCARD")
    ann.do("play", **made)
    bob.do("pauseTable", tableId=table_id)
    ann.do("play", **made)
    waiting = ann.answer(table_id, "END_PHASE")
    assert ann.refusal("play", **waiting) == "PAUSED"
    undo = "mutation($id: ID!) { undo(tableId: $id) { refusal { code retryAfterSeconds } } }"
    refusal = ann.query(undo, id=table_id)["undo"]["refusal"]
    assert refusal == {"code": "PAUSED", "retryAfterSeconds": 2}
    assert ask(ann, table_id, "undoId") is None
    cookie = {"cookie": f"magblast_token={ann.token}"}
    page = HTTP.get(f"{room.url}/tables/{table_id}", headers=cookie).text
    assert "Nobody can move" in page and "data-move=" not in page
    bob.do("resumeTable", tableId=table_id)
    ann.do("play", **waiting)


def test_a_standing_pass_waits_for_the_end_of_a_pause(room):
    game = position(
        ann=fleet(red="cruiser", hand="beam"), bob=fleet(red="dreadnought", hand="evasive_action")
    )
    table_id, ann, bob = seated(room, game)
    ann.play(table_id, "FIRE")
    ann.do("pauseTable", tableId=table_id)
    bob.do("setStandingAnswer", tableId=table_id, answer="NOT_UNTIL_MY_TURN")
    assert "ShipHit" not in ann.happened(table_id)
    ann.do("resumeTable", tableId=table_id)
    assert ann.happened(table_id)[-1] == "ShipHit"


def test_my_decisions_asks_again_after_a_pause(room):
    table_id, ann, bob = turn(room)

    async def listen():
        return room.services.inbox.follow(Caller(player, ""), {})

    async def told():
        # Sooner than the subscription would look by itself.
        return await asyncio.wait_for(anext(inbox), room.services.listing.attend_every * 2 / 3)

    player = room.player_of(ann)
    inbox = room.run(listen())
    first = room.run(told())
    bob.do("pauseTable", tableId=table_id)
    bob.do("resumeTable", tableId=table_id)
    assert room.run(told()).decision_key == first.decision_key
    room.run(inbox.aclose())


def test_a_pause_ends_when_the_last_player_leaves_or_concedes(room):
    for way_out in ("leaveTable", "concede"):
        ann = Client.guest(room)
        table_id = ann.start_against("CADET", "CADET")
        ann.do("pauseTable", tableId=table_id)
        ann.do(way_out, tableId=table_id)
        assert ask(ann, table_id, "pause { name }") is None
