"""Taking a move back, over GraphQL."""

import json

import pytest

from tests.engine.position import ATTACK, BUILD, DISCARD, DRAW, MANEUVER, fleet, position
from tests.harness.client import Client, lobby, seated


def duel(phase):
    return position(
        phase,
        ann=fleet(red="cruiser", hand="beam laser"),
        bob=fleet(red="dreadnought", hand="evasive_action"),
    )


def without_ids(table):
    game = table["game"]
    moves = [(move["kind"], move["card"]) for move in game["decision"]["moves"]]
    return game | {"decision": moves, "deadline": table["deadline"]}


def undo_id(player, table_id):
    return player.table(table_id, "{ undoId }")["undoId"]


@pytest.mark.parametrize(
    ("phase", "kind"), [(DISCARD, "DISCARD"), (MANEUVER, "MANEUVER"), (BUILD, "END_PHASE")]
)
@pytest.mark.slow
def test_a_move_is_taken_back_and_can_be_made_again(room, phase, kind):
    # A real server moves its deadlines whenever it has stalled for a second.
    table_id, ann, bob = seated(room, duel(phase), phase_seconds=600)
    before, first = ann.table(table_id), ann.answer(table_id, kind)
    moved = ann.do("play", **first)
    assert undo_id(ann, table_id) and not undo_id(bob, table_id)
    assert bob.refusal("undo", tableId=table_id) == "ILLEGAL_MOVE"
    assert Client.guest(room).refusal("undo", tableId=table_id) == "NOT_SEATED"

    assert without_ids(ann.do("undo", tableId=table_id)) == without_ids(before)
    assert bob.events(table_id)[-1]["text"] == "Ann takes back a move."
    # A late copy of the first request must not make the move again.
    assert without_ids(ann.do("play", **first)) == without_ids(before)
    assert ann.play(table_id, kind)["game"]["fleets"] == moved["game"]["fleets"]
    assert ann.happened(table_id)[-1] != "MoveUndone"


@pytest.mark.parametrize(
    ("phase", "kind", "reason"),
    [
        (DISCARD, None, "no move to take back"),
        (DRAW, "DRAW", "is final"),
        (ATTACK, "FIRE", "been asked"),
        (ATTACK, "END_PHASE", "been asked"),
    ],
)
def test_any_other_move_is_refused_with_the_reason(site, phase, kind, reason):
    table_id, ann, _ = seated(site, duel(phase))
    if kind:
        ann.play(table_id, kind)
    before = ann.table(table_id)
    refusal = ann.mutate("undo", tableId=table_id)["refusal"]
    assert refusal["code"] == "ILLEGAL_MOVE" and reason in refusal["message"]
    assert ann.table(table_id) == before and undo_id(ann, table_id) is None


def test_an_undo_that_is_sent_twice_takes_back_one_move(site):
    table_id, ann, _ = seated(site, duel(DISCARD))
    ann.play(table_id, "DISCARD")
    ann.play(table_id, "DISCARD")
    request = {"tableId": table_id, "undoId": undo_id(ann, table_id)}
    assert [len(ann.do("undo", **request)["game"]["hand"]) for _ in range(2)] == [1, 1]
    assert ann.refusal("undo", tableId=table_id, undoId="77") == "STALE_DECISION"
    assert len(ann.do("undo", tableId=table_id)["game"]["hand"]) == 2


def test_placements_are_taken_back_until_the_fleets_are_revealed_and_leave_no_trace(site):
    table_id, ann, bob = lobby(site, "Ann", "Bob")
    ann.do("startGame", tableId=table_id)
    for _ in range(4):
        ann.play(table_id)
    for _ in range(3):
        bob.play(table_id)
    assert ann.decision(table_id) is None
    assert ann.do("undo", tableId=table_id)["game"]["decision"]["kind"] == "DEPLOY"
    assert len(bob.play(table_id)["game"]["fleets"][1]["ships"]) == 4
    ann.play(table_id)
    assert [player.refusal("undo", tableId=table_id) for player in (ann, bob)] == [
        "ILLEGAL_MOVE"
    ] * 2

    cursor = bob.do("concede", tableId=table_id)["cursor"]
    at = f'at(cursor: "{cursor}") {{ game {{ winner }} }}'
    replay = ann.table(table_id, f"{{ replay {{ record verification {{ fault }} {at} }} }}")[
        "replay"
    ]
    record = json.loads(replay["record"])
    assert (replay["verification"], replay["at"]) == ({"fault": None}, {"game": {"winner": 0}})
    assert ann.happened(table_id).count("ShipDeployed") == 9
    assert [event["type"] for event in record["events"]].count("ShipDeployed") == 8
