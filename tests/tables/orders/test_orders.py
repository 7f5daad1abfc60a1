"""Lining up attacks over GraphQL, and what the server then does with them."""

from base64 import b64encode

import pytest

from api import bounds
from api.tables.model import awaited
from engine.game import Game
from engine.options import Ending, Preparation, ResponseMode, Rules
from engine.orders import ORDER_SECONDS
from engine.rules import preparation
from tests.engine.position import fleet, position
from tests.harness.client import HTTP, TABLE, Client, seated
from tests.harness.room import ask

ORDERS = """{ game { orders {
  id running stopped
  given { id kind label noise possible seat card { kind } ship { id } target { id } }
  moves { id kind label card { kind } target { name } forecast { destroys } }
} } }"""
EVERYTHING = TABLE.replace("{", "{ events { text }", 1)
WAV = b"RIFF\0\0\0\0WAVEfmt "


def duel(hand="beam beam spacedock strategic_allocation", anns_hand="", **more):
    """It is Ann's attack, and Bob waits."""
    return position(
        ann=fleet(red="dreadnought", green="gnat", blue="cruiser", hand=anns_hand),
        bob=fleet(red="cruiser", green="destroyer", hand=hand),
        **more,
    )


def orders(player, table_id):
    return player.table(table_id, ORDERS)["game"]["orders"]


def offer(player, table_id, words):
    return next(m["id"] for m in orders(player, table_id)["moves"] if words in m["label"])


def give(player, table_id, words, noise="zap", **more):
    move = offer(player, table_id, words)
    player.do("giveOrder", tableId=table_id, moveId=move, noise=noise, **more)
    return move


def reach_attack(player, table_id):
    while player.table(table_id)["game"]["phase"] != "ATTACK":
        player.play(table_id, "END_PHASE")


def hand_over_turn(ann, bob, table_id):
    ann.play(table_id, "END_PHASE")
    reach_attack(bob, table_id)


def tick(room, table_id, seconds=ORDER_SECONDS):
    room.wait(seconds)
    room.work(table_id)


def noises(player, table_id):
    return [e["noise"] for e in player.events(table_id, "... on BlastFired { noise }") if e]


@pytest.mark.slow
def test_orders_are_played_in_order_one_at_a_time_and_end_the_turn(room):
    table_id, ann, bob = seated(room, duel(), phase_seconds=3)
    give(bob, table_id, "End your turn")
    give(bob, table_id, "Gnat", "one")
    give(bob, table_id, "Dreadnought", "two")
    assert [o["kind"] for o in orders(bob, table_id)["given"]] == ["FIRE", "FIRE", "END_PHASE"]
    hand_over_turn(ann, bob, table_id)
    stored = room.stored(table_id)
    assert orders(bob, table_id)["running"] and bob.decision(table_id) is None
    assert awaited.awaited(stored, Game(stored.game)) == {}
    tick(room, table_id, 0)
    tick(room, table_id, 0)
    assert noises(ann, table_id) == ["one"]
    tick(room, table_id)
    assert noises(ann, table_id) == ["one", "two"]
    tick(room, table_id)
    assert ann.decision(table_id) and orders(bob, table_id)["given"] == []
    assert "TimeRanOut" not in ann.happened(table_id)


@pytest.mark.slow
def test_the_worker_plays_them_for_a_player_who_is_not_there(site):
    table_id, ann, bob = seated(site, duel("beam"))
    give(bob, table_id, "Gnat")
    hand_over_turn(ann, bob, table_id)
    with ann.follow(table_id) as socket:
        socket.until(lambda update: update["table"]["game"]["decision"])
    assert noises(ann, table_id) == ["zap"]


@pytest.mark.parametrize("responses", ResponseMode)
def test_nobody_else_can_tell(room, responses):
    table_id, ann, bob = seated(room, duel(rules=Rules(responses=responses)), phase_seconds=90)
    others = ann, Client(room)

    def seen():
        callers = [room.run(room.services.authenticate(o.token, "127.0.0.1")) for o in others]
        versions = [room.run(room.services.view(caller, table_id)).version for caller in callers]
        return versions, [(o.table(table_id, EVERYTHING), orders(o, table_id)) for o in others]

    before = seen()
    assert before[1][1][1] is None
    move = give(bob, table_id, "Gnat", recording=b64encode(WAV).decode())
    give(bob, table_id, "End your turn")
    assert seen() == before
    bob.do("cancelOrders", tableId=table_id, orderId=move)
    assert seen() == before


def test_they_are_in_their_own_players_download_and_in_no_other(room):
    table_id, *players = seated(room, duel())
    move = give(players[1], table_id, "Gnat", "secret zap").rpartition(":")[2]
    anns, bobs = (each.query("{ exportMe }")["exportMe"] for each in players)
    assert [(move in each, "secret zap" in each) for each in (anns, bobs)] == [
        (False, False),
        (True, True),
    ]


def test_a_latecomers_number_does_not_count_the_secret_changes(room):
    def number_after(*given):
        table_id, _, bob = seated(room, duel())
        for words in given:
            give(bob, table_id, words)
        Client.guest(room, "Late").do("joinNextGame", tableId=table_id)
        return bob.table(table_id, "{ latecomers { number } }")["latecomers"]

    assert number_after() == number_after("Gnat", "End your turn") != []


def test_an_order_is_changed_by_giving_it_again_or_cancelling_it(room):
    table_id, _, bob = seated(room, duel())
    first = give(bob, table_id, "Gnat")
    bob.do("giveOrder", tableId=table_id, moveId=first, noise="boom")
    give(bob, table_id, "Strategic Allocation")
    assert [o["noise"] for o in orders(bob, table_id)["given"]] == ["boom", None]
    for _ in range(2):
        bob.do("cancelOrders", tableId=table_id, orderId=first)
    assert [o["label"] for o in orders(bob, table_id)["given"]] == ["Play Strategic Allocation"]
    bob.do("cancelOrders", tableId=table_id)
    assert orders(bob, table_id)["given"] == []


def test_what_is_refused(room, monkeypatch):
    table_id, ann, bob = seated(room, duel("beam"))
    at_gnat, at_dreadnought = (offer(bob, table_id, name) for name in ("Gnat", "Dreadnought"))
    end = offer(bob, table_id, "End your turn")

    def refusal(move, player=bob, noise="zap"):
        return player.refusal("giveOrder", tableId=table_id, moveId=move, noise=noise)

    assert refusal(at_gnat, noise=" ") == "INVALID_INPUT"
    assert refusal(at_gnat, ann) == "ILLEGAL_MOVE"
    assert refusal(at_gnat, Client.guest(room)) == "NOT_SEATED"
    assert refusal("nonsense") == "STALE_DECISION"
    assert (refusal(at_gnat), refusal(at_dreadnought)) == (None, "ILLEGAL_MOVE")
    monkeypatch.setattr(bounds, "MAX_ORDERS_PER_SEAT", 1)
    assert refusal(at_gnat) == "RATE_LIMITED"
    bob.do("cancelOrders", tableId=table_id)
    hand_over_turn(ann, bob, table_id)
    bob.play(table_id, "END_PHASE")
    assert refusal(end) == "STALE_DECISION"


def test_an_impossible_order_stops_the_list_and_the_rest_can_go_on(room):
    table_id, ann, bob = seated(room, duel("beam beam", anns_hand="ramming_speed"))
    give(bob, table_id, "Gnat", "one")
    give(bob, table_id, "Dreadnought", "two")
    ram = next(
        m
        for m in ann.table(table_id, "{ game { decision { id moves { id label } } } }")["game"][
            "decision"
        ]["moves"]
        if "with Scout Gnat" in m["label"]
    )
    decision = ann.decision(table_id)["id"]
    ann.do("play", tableId=table_id, decisionId=decision, moveId=ram["id"], noise="crunch")
    given = orders(bob, table_id)["given"]
    assert [(o["possible"], bool(o["target"])) for o in given] == [(False, False), (True, True)]
    hand_over_turn(ann, bob, table_id)
    tick(room, table_id)
    assert orders(bob, table_id)["stopped"] == "IMPOSSIBLE" and bob.decision(table_id)
    for _ in range(2):
        bob.do("resumeOrders", tableId=table_id)
    assert noises(ann, table_id) == ["crunch", "two"]


def test_a_direct_hit_stops_the_list_and_an_answer_only_holds_it_up(room):
    table_id, ann, bob = seated(room, duel("beam beam direct_hit", anns_hand="evasive_action"))
    give(bob, table_id, "Dreadnought")
    give(bob, table_id, "End your turn")
    hand_over_turn(ann, bob, table_id)
    tick(room, table_id)
    tick(room, table_id)
    assert orders(bob, table_id)["stopped"] is None
    ann.play(table_id, "PASS")
    assert orders(bob, table_id)["stopped"] == "CHOICE"
    assert bob.answer(table_id, card="DIRECT_HIT")
    assert bob.do("resumeOrders", tableId=table_id)["game"]["activeSeat"] == 0


def test_cancelling_a_running_list_gives_the_decision_back(room):
    table_id, ann, bob = seated(room, duel())
    give(bob, table_id, "End your turn")
    hand_over_turn(ann, bob, table_id)
    with bob.socket().subscribe("subscription { myDecisions { table { id } } }") as socket:
        room.settle()
        bob.do("cancelOrders", tableId=table_id)
        # Sooner than the subscription would look by itself.
        told = socket.receive(room.services.listing.attend_every * 2 / 3)
        assert told["payload"]["data"]["myDecisions"]["table"]["id"] == table_id
    tick(room, table_id)
    assert bob.decision(table_id)


def test_orders_stand_still_in_a_pause_and_an_undo_keeps_them(room):
    table_id, ann, bob = seated(room, duel())
    give(bob, table_id, "Gnat")
    hand_over_turn(ann, bob, table_id)
    assert bob.do("undo", tableId=table_id)["game"]["phase"] == "MANEUVER"
    reach_attack(bob, table_id)
    ann.do("pauseTable", tableId=table_id)
    tick(room, table_id)
    assert noises(ann, table_id) == []
    ann.do("resumeTable", tableId=table_id)
    tick(room, table_id)
    assert noises(ann, table_id) == ["zap"]
    assert bob.refusal("undo", tableId=table_id) == "ILLEGAL_MOVE"


def test_orders_come_before_the_bot_of_a_player_whose_time_ran_out(room):
    game = position(ann=fleet(red="gnat"), bob=fleet(red="dreadnought", hand="mag"))
    table_id, ann, bob = seated(room, game, phase_seconds=30)
    give(bob, table_id, "Gnat", "mine")
    ann.play(table_id, "END_PHASE")
    for seconds in (31, 0, ORDER_SECONDS):
        tick(room, table_id, seconds)
    assert "TimeRanOut" in ann.happened(table_id)
    assert noises(ann, table_id)[0] == "mine"


def test_orders_end_when_their_player_leaves_or_the_seat_changes_hands(room):
    table_id, _, bob = seated(room, duel())
    give(bob, table_id, "Gnat")
    other = Client.guest(room, "Bob")
    other.do("recoverSeat", tableId=table_id, code=ask(bob, table_id, "seatCode"))
    assert orders(other, table_id)["given"] == [] and orders(bob, table_id) is None
    give(other, table_id, "Gnat")
    other.do("leaveTable", tableId=table_id)
    assert room.stored(table_id).seats[1].orders is None


def test_a_wrecked_fleet_loses_its_orders(room):
    game = position(
        rules=Rules(ending=Ending.POINTS, rounds=4),
        ann=fleet(blue="dreadnought", hand="mag"),
        bob=fleet(red="scout", command_hits="beam"),
    )
    table_id, ann, bob = seated(room, game)
    give(bob, table_id, "End your turn")
    ann.play(table_id, "FIRE")
    assert orders(bob, table_id) is None and room.stored(table_id).seats[1].orders is None


def test_a_recording_is_played_with_its_order_and_is_muted_and_forgotten_with_its_player(room):
    table_id, ann, bob = seated(room, duel())
    give(bob, table_id, "Gnat", "", recording=b64encode(WAV).decode())
    give(bob, table_id, "Dreadnought", "never heard")
    hand_over_turn(ann, bob, table_id)
    tick(room, table_id)

    def recorded():
        events = ann.events(table_id, "... on NoiseRecorded { recording }")
        return [event["recording"] for event in events if event]

    url = f"/tables/{table_id}/noises/{recorded()[0]}"
    assert noises(ann, table_id) == ["♪♫"] and HTTP.get(room.url + url).content == WAV
    ann.do("muteSeat", tableId=table_id, seat=1, muted=True)
    assert noises(ann, table_id) == [None] and not any(recorded())
    assert bob.refusal("forgetMe") is None
    assert HTTP.get(room.url + url).status_code == 404
    left = room.run(room.services.repository.words.written_at(table_id))
    assert [word.text for word in left.values()] == ["Ann"]
    assert room.stored(table_id).seats[1].orders is None


def together(room, **options):
    """Bob is ready, and Ann, who attacks first and has nothing to fire, is still preparing."""
    game = position(
        rules=Rules(preparation=Preparation.TOGETHER),
        round=1,
        ann=fleet(red="gnat"),
        bob=fleet(red="cruiser", hand="beam"),
    )
    preparation.begin(game.game.state)
    game.game.state.outbox.clear()
    table_id, ann, bob = seated(room, game, **options)
    get_ready(bob, table_id)
    return table_id, ann, bob


def get_ready(player, table_id):
    while (game := player.table(table_id)["game"])["decision"] and game["phase"] != "ATTACK":
        player.play(table_id, "END_PHASE")


def test_someone_who_is_ready_gives_orders_that_know_nothing_of_the_others_preparation(room):
    table_id, ann, bob = together(room)
    before = orders(bob, table_id)
    ann.play(table_id, "END_PHASE")
    ann.play(table_id, "MANEUVER")
    assert orders(bob, table_id) == before
    give(bob, table_id, "Gnat")
    give(ann, table_id, "End your turn")
    get_ready(ann, table_id)
    assert [order["possible"] for order in orders(bob, table_id)["given"]] == [False]
    give(bob, table_id, "command ship")
    tick(room, table_id, 0)
    assert orders(ann, table_id)["running"]
    tick(room, table_id)
    tick(room, table_id, 0)
    assert noises(ann, table_id) == ["zap"]


@pytest.mark.slow
def test_an_attack_with_nothing_in_it_ends_by_itself_and_a_late_end_is_no_fault(room):
    table_id, ann, bob = together(room, phase_seconds=90)
    get_ready(ann, table_id)
    answer = ann.answer(table_id, "END_PHASE")
    tick(room, table_id, 0)
    assert ann.decision(table_id)
    tick(room, table_id)
    assert bob.decision(table_id) and ann.refusal("play", **answer) is None
    tick(room, table_id, 60)
    assert bob.decision(table_id)
