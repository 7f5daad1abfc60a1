import pytest

from tests.engine.position import fleet, position
from tests.harness.client import Client, lobby, seated
from tests.harness.processes import wait_until


def under_attack():
    return position(
        ann=fleet(red="dreadnought", hand="evasive_action"),
        bob=fleet(red="cruiser", hand="beam"),
    )


def attack_the_host(site, **options):
    game = under_attack()
    game.skip_to(game.bob)
    table_id, ann, bob = seated(site, game, **options)
    bob.play(table_id, "FIRE")
    return table_id, ann, bob


def test_everyone_sees_the_deadline_of_an_answer(room):
    table_id, ann, _ = attack_the_host(room, response_seconds=15)
    assert (
        ann.decision(table_id)["deadline"] == Client(room).table(table_id)["deadline"] is not None
    )


@pytest.mark.slow
def test_an_answer_that_does_not_come_is_a_pass(site):
    table_id, _, bob = attack_the_host(site, response_seconds=2)
    wait_until(lambda: bob.decision(table_id))
    assert bob.happened(table_id)[-1] == "ShipHit"


@pytest.mark.slow
def test_the_others_can_finish_when_the_host_walks_away_under_attack(site):
    table_id, ann, bob = attack_the_host(site)
    seats = ann.do("leaveTable", tableId=table_id)["seats"]
    assert [(s["bot"], s["absence"], s["isHost"]) for s in seats] == [
        ("CAPTAIN", "LEFT", False),
        (None, None, True),
    ]
    assert bob.play_out(table_id)[-1]["table"]["game"]["winner"] is not None


def test_a_seat_is_taken_back_by_asking_by_joining_or_by_any_move(site):
    table_id, ann, bob = attack_the_host(site, bot_pause_seconds=30)
    ann.play(table_id, "PASS")
    for field in ("reclaimSeat", "joinTable"):
        ann.do("leaveTable", tableId=table_id)
        assert ann.do(field, tableId=table_id)["seats"][0]["bot"] is None
    ann.do("leaveTable", tableId=table_id)
    bob.play(table_id, "END_PHASE")
    assert ann.play(table_id, "END_PHASE")["seats"][0]["absence"] is None


@pytest.mark.slow
def test_a_table_where_everyone_idles_plays_itself_to_the_end(room):
    table_id, ann, _ = lobby(room, "Ann", "Bob", phaseSeconds=2, responseSeconds=2)
    ann.do("startGame", tableId=table_id)

    def ends_after_more_time():
        room.wait(3)
        room.work(table_id)
        return ann.table(table_id, "{ status }")["status"] == "FINISHED"

    wait_until(ends_after_more_time, 90)
    assert "TimeRanOut" in ann.happened(table_id)
