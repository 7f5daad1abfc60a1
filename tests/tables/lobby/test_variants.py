"""The variants and their presets, through GraphQL."""

import json

import pytest

from api.records.format import read_record
from api.records.verify import check_fairness
from tests.engine.test_variants import wrecked
from tests.harness.client import Client, lobby, seated

OPTIONS = "{ options { preset deal opening ending rounds teams cardSet } }"
GAME = """{ status game {
  phase round lastRound truce winner placings termination decision { kind }
  fleets { score wrecked eliminated team commandShip { destroyed } }
} }"""


def options_after(host, table_id, **changes):
    host.do("setOptions", tableId=table_id, options=changes)
    return list(host.table(table_id, OPTIONS)["options"].values())


def test_the_printed_game_is_the_default_and_a_preset_can_be_overridden(site):
    table_id, ann = lobby(site, "Ann")
    printed = ["CLASSIC", "RANDOM", "OPEN_FIRE", "LAST_STANDING", None, False, "CLASSIC"]
    assert options_after(ann, table_id) == printed
    friendly = ["FRIENDLY", "EVEN", "TRUCE", "POINTS", 3, False, "BALANCED"]
    assert options_after(ann, table_id, preset="FRIENDLY", rounds=3) == friendly
    mixture = [None, "RANDOM", "TRUCE", "POINTS", None, True, "BALANCED"]
    assert options_after(ann, table_id, preset="TEAMS", deal="RANDOM", rounds=None) == mixture
    assert options_after(ann, table_id, preset="CLASSIC") == printed


@pytest.mark.parametrize("rounds", [0, 1, 11])
def test_a_number_of_rounds_out_of_bounds_is_refused(site, rounds):
    refusal = Client.guest(site).mutate("createTable", options={"rounds": rounds})["refusal"]
    assert refusal == {
        "code": "INVALID_INPUT",
        "message": "A game for points takes 2 to 10 rounds.",
    }


def test_teams_of_five_are_refused_with_the_reason_and_six_play(site):
    table_id, ann = lobby(site, "Ann", preset="TEAMS")
    for _ in range(4):
        ann.do("addBot", tableId=table_id, level="CADET")
    refusal = ann.mutate("startGame", tableId=table_id)["refusal"]
    assert refusal["message"].startswith("Teams need 4, 6 or 8 players.")
    ann.do("addBot", tableId=table_id, level="CADET")
    ann.do("startGame", tableId=table_id)
    game = ann.table(table_id, GAME)["game"]
    assert [fleet["team"] for fleet in game["fleets"]] == [0, 1] * 3
    assert (game["lastRound"], game["placings"]) == (4, None)


@pytest.mark.slow
def test_a_team_game_is_played_to_its_end_and_its_record_verifies(site):
    ann = Client.guest(site)
    table_id = ann.start_against("CAPTAIN", "CADET", "CAPTAIN", preset="TEAMS")
    ann.play_out(table_id)
    game = ann.table(table_id, GAME)["game"]
    first, second = ([game["fleets"][seat]["score"] for seat in side] for side in game["placings"])
    assert sorted(game["placings"]) == [[0, 2], [1, 3]] and sum(first) >= sum(second)
    assert (game["round"], game["termination"]) == (5, "POINTS")
    assert game["fleets"][game["winner"]]["score"] == max(first)
    replay = ann.table(table_id, "{ replay { record steps } }")["replay"]
    check_fairness(read_record(replay["record"].encode()))
    assert json.loads(replay["record"])["rules"]["rounds"] == 5
    last = ann.table(
        table_id,
        f'{{ replay {{ at(cursor: "{replay["steps"][-1]}") {GAME.replace("status", "")} }} }}',
    )
    assert last["replay"]["at"]["game"] == game


def test_a_wrecked_player_is_not_out_and_is_asked_to_deploy(site):
    table_id, ann, bob = seated(site, wrecked())
    attacker, wreck = bob.table(table_id, GAME)["game"]["fleets"]
    assert attacker["score"] == 8
    assert (wreck["wrecked"], wreck["eliminated"], wreck["commandShip"]["destroyed"]) == (
        True,
        False,
        True,
    )
    ann.play(table_id, "END_PHASE")
    game = bob.table(table_id, GAME)["game"]
    assert (game["phase"], game["round"], game["decision"]) == ("SETUP", 2, {"kind": "DEPLOY"})


def test_a_bot_deploys_for_a_player_whose_time_runs_out_as_they_come_back(room):
    game = wrecked()
    game.ann.ends_phase()
    table_id, ann, _ = seated(room, game, phase_seconds=30)
    room.wait(31)
    # First the clock runs out, and then the bot moves.
    room.work(table_id)
    room.work(table_id)
    assert ann.table(table_id)["game"]["round"] == 3
    assert len(ann.table(table_id)["game"]["fleets"][1]["ships"]) >= 4
    assert "TimeRanOut" in ann.happened(table_id)
