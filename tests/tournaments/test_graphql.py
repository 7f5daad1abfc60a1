"""Tournaments as a program sees them."""

import json
import re
import uuid
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from api.tournaments.service import Tournaments
from tests.harness.client import Client
from tests.harness.processes import wait_until
from tests.harness.staging import with_services
from tests.harness.stored import keys_that_hold
from tests.harness.tournaments import Cup, attempt, refusal

UPDATES = """subscription($id: ID!) { tournamentUpdates(tournamentId: $id) {
  tournament { status playerCount myTableId } refusal { code }
  newTables { tableId } newResults { tableId correctedAt }
} }"""


def until_status(cup, status):
    return wait_until(lambda: (found := cup.read())["status"] == status and found)


@pytest.mark.slow
def test_nine_players_go_through_two_rounds_and_a_final(site):
    cup = Cup(site, 9, tableSize=3, rounds=2, final=True)
    seen = []
    for number in (1, 2):
        cup.do("startRound", round=number)
        tables = cup.tables()
        seen += [set(names) for names in tables.values()]
        for table_id, names in tables.items():
            assert cup.read(cup.players[names[0]])["myTableId"] == table_id
            table = cup.organiser.table(table_id, "{ tournamentId seats { name } status mySeat }")
            assert [seat["name"] for seat in table.pop("seats")] == names
            assert table == {"tournamentId": cup.id, "status": "PLAYING", "mySeat": None}
        assert cup.refusal("startRound") == "NOT_FINISHED"
        cup.finish_games()
        until_status(cup, "BETWEEN_ROUNDS")
    assert all(len(old & new) == 1 for old in seen[:3] for new in seen[3:])
    points = cup.points()
    assert (points["P0"], points["P8"], sum(points.values())) == (20, 0, 90)
    assert cup.refusal("joinTournament", Client.guest(site)) == "ALREADY_STARTED"

    assert cup.do("startRound")["rounds"][-1]["isFinal"]
    [(final, names)] = cup.tables().items()
    assert set(names) == set(list(points)[:3])
    for name in names[:2]:
        cup.players[name].do("concede", tableId=final)
    until_status(cup, "FINISHED")
    assert list(cup.points())[:3] == names[::-1] and cup.points() == points
    assert cup.refusal("startRound") == "INVALID_INPUT"


@pytest.mark.parametrize(
    "settings",
    [
        *({"tableSize": size} for size in (1, 9)),
        *({"rounds": rounds} for rounds in (0, 11)),
        {"roundSeconds": 0},
        {"breakSeconds": -1},
        {"options": {"preset": "TEAMS"}},
        {"options": {"public": True}},
        {"options": {"phaseSeconds": 1}},
    ],
    ids=json.dumps,
)
def test_impossible_settings_are_refused(site, settings):
    ann = Client.guest(site)
    assert refusal(ann, "createTournament", name="Cup", settings=settings) == "INVALID_INPUT"
    assert ann.query("{ myTournaments { id } }") == {"myTournaments": []}


def test_only_the_organiser_runs_it_and_only_with_enough_players(site):
    cup = Cup(site, 3)
    assert cup.refusal("startRound") == "TOO_FEW_PLAYERS"
    ann, other = cup.enter("Ann"), {"playerId": cup.id_of("P0")}
    for field, given in {
        **{each: {} for each in ("startRound", "endRound", "endTournament", "changeTournament")},
        **dict.fromkeys(("removeTournamentPlayer", "letTournamentPlayerBack"), other),
        "correctResult": {"round": 1, "table": 1, "placings": []},
    }.items():
        assert cup.refusal(field, ann, **given) == "NOT_HOST", field
    cup.do("changeTournament", settings={"tableSize": 2})
    assert cup.refusal("startRound", round=2) == "NOT_FOUND"
    assert len(cup.do("startRound")["rounds"][0]["tables"]) == 2
    assert cup.refusal("changeTournament", settings={"rounds": 5}) == "ALREADY_STARTED"
    assert cup.do("changeTournament", name="Autumn Cup")["name"] == "Autumn Cup"


def test_a_round_that_is_started_twice_at_once_or_ended_late_happens_once(site, second_site):
    cup = Cup(site)
    organisers = [Client(each, cup.organiser.token) for each in (site, second_site)]
    with ThreadPoolExecutor(2) as threads:
        started = list(threads.map(lambda each: cup.do("startRound", each, round=1), organisers))
    assert started[0]["rounds"] == started[1]["rounds"] and len(started[0]["rounds"]) == 1
    assert len(cup.players["P0"].query("{ myTables { id } }")["myTables"]) == 1
    key = str(uuid.uuid4())
    cup.do("endRound", idempotencyKey=key)
    cup.do("startRound")
    assert cup.do("endRound", round=1)["status"] == "PLAYING"
    assert cup.do("endRound", idempotencyKey=key)["status"] == "PLAYING"


def test_its_tables_neither_pause_nor_lead_to_a_rematch_or_a_club(site):
    cup = Cup(site)
    cup.do("startRound")
    [table_id], ann = cup.tables(), cup.players["P0"]
    assert ann.refusal("pauseTable", tableId=table_id) == "INVALID_INPUT"
    cup.do("endRound")
    assert ann.refusal("returnToLobby", tableId=table_id) == "INVALID_INPUT"
    assert refusal(ann, "createClub", name="Ours", tableId=table_id) == "INVALID_INPUT"


def test_latecomers_dropouts_and_removed_players(site):
    cup = Cup(site, 5, tableSize=5)
    cup.do("leaveTournament", cup.players.pop("P4"))
    assert list(cup.points()) == ["P0", "P1", "P2", "P3"]
    cup.do("startRound")
    [(table_id, names)], late = cup.tables().items(), cup.enter("Late")
    assert cup.read(late)["myTableId"] is None

    cup.do("leaveTournament", cup.players["P0"])
    rude = cup.id_of("P1")
    assert cup.do("removeTournamentPlayer", playerId=rude)["removed"] == [
        {"id": rude, "name": "P1"}
    ]
    table = late.table(table_id)
    assert table["seats"][names.index("P0")]["absence"] == "LEFT"
    assert table["game"]["fleets"][names.index("P1")]["eliminated"]
    assert "P1" not in json.dumps(cup.read(late))
    assert cup.refusal("joinTournament", cup.players["P1"]) == "REMOVED"

    cup.do("endRound")
    cup.do("startRound")
    assert [sorted(each) for each in cup.tables().values()] == [["Late", "P2", "P3"]]
    cup.do("endRound")
    cup.do("joinTournament", cup.players["P0"])
    cup.do("letTournamentPlayerBack", playerId=rude)
    cup.do("startRound")
    assert [len(each) for each in cup.tables().values()] == [5]
    assert cup.do("endTournament")["status"] == "FINISHED"


def test_a_correction_is_seen_by_all_and_can_be_taken_back(site):
    cup = Cup(site, rounds=1)
    cup.do("startRound")
    ids, at = [cup.id_of(f"P{n}") for n in range(4)], {"round": 1, "table": 1}
    assert cup.refusal("correctResult", placings=[ids], **at) == "NOT_FINISHED"
    cup.finish_games()
    before = until_status(cup, "FINISHED")
    for wrong in ([[ids[0]], [ids[0]]], [["nonsense"]], [[f"{cup.id}:9"]]):
        assert cup.refusal("correctResult", placings=wrong, **at) == "INVALID_INPUT"
    assert cup.refusal("correctResult", placings=[], round=1, table=0) == "NOT_FOUND"

    cup.do("correctResult", placings=[[ids[3]], [ids[1], ids[2]]], **at)
    [table] = cup.read(Client(site))["rounds"][0]["tables"]
    places = {s["player"]["name"]: (s["playedPlace"], s["place"]) for s in table["seats"]}
    assert table["correctedAt"]
    assert places == {"P0": (1, None), "P1": (2, 2), "P2": (3, 2), "P3": (4, 1)}
    assert cup.points() == {"P3": 10, "P1": 5, "P2": 5, "P0": 0}
    assert cup.do("correctResult", placings=[[each] for each in ids], **at) == before


def test_a_subscriber_hears_of_each_table_and_result_once_from_another_process(site, second_site):
    cup = Cup(site, 4, tableSize=2, rounds=2, breakSeconds=0)
    with Client(second_site).socket() as socket:
        assert socket.subscribe(UPDATES, id=cup.id).next()["tournament"]["playerCount"] == 4
        cup.do("startRound")
        cup.finish_games()
        updates = []
        while sum(len(each["newTables"]) for each in updates) < 4:
            updates.append(socket.next())
        cup.finish_games()
        while updates[-1]["tournament"]["status"] != "FINISHED":
            updates.append(socket.next())
        tables = [t["tableId"] for each in cup.read()["rounds"] for t in each["tables"]]
        for kind in ("newTables", "newResults"):
            assert sorted(t["tableId"] for each in updates for t in each[kind]) == sorted(tables)

        cup.do("correctResult", round=1, table=2, placings=[])
        assert [each["tableId"] for each in socket.next()["newResults"]] == [tables[1]]
        assert with_services(site.redis_url, lambda each: each[Tournaments].delete(cup.id))
        assert socket.next()["refusal"] == {"code": "NOT_FOUND"} and cup.read() is None


def test_a_clubs_tournament_is_listed_counted_and_announced_there(site):
    ann, outsider = Client.guest(site), Client.guest(site, "Out")
    club = attempt(ann, "createClub", "club { id }", name="Tuesdays")["club"]["id"]
    assert refusal(outsider, "createTournament", name="Cup", clubId=club) == "NOT_FOUND"
    following = """subscription($id: ID!) { clubUpdates(clubId: $id) { refusal { code }
      club { tournaments { id } gameCount } newTables { id } newGames { tableId } } }"""
    with ann.socket() as socket, outsider.socket() as others:
        assert others.subscribe(following, id=club).next()["refusal"] == {"code": "NOT_FOUND"}
        assert socket.subscribe(following, id=club).next()["club"]["tournaments"] == []
        cup = Cup(site, 3, club, ann)
        assert socket.next()["club"]["tournaments"] == [{"id": cup.id}]
        cup.enter("Ann", ann)
        cup.do("startRound")
        cup.finish_games()
        update = socket.until(lambda update: update["newGames"])
        assert [game["tableId"] for game in update["newGames"]] == list(cup.tables())
        table = attempt(ann, "createTable", "table { id }", clubId=club)["table"]
        update = socket.until(lambda update: update["newTables"])
        assert (update["newTables"], update["newGames"]) == ([table], [])
    assert [cup.read(each, "{ clubId }")["clubId"] for each in (ann, outsider)] == [club, None]


@pytest.mark.slow
def test_names_follow_their_players_and_go_with_them(site, redis_server):
    petra = Client.guest(site, "Petra-7q")
    cup = Cup(site, 3, organiser=petra)
    cup.enter("Petra-7q", petra)
    cup.do("changeTournament", name="Petra-7q-cup")
    cup.players["P0"].mutate("renameGuest", name="P1")
    assert sorted(cup.points()) == ["P1", "P1 (2)", "P2", "Petra-7q"]
    cup.do("startRound")
    cup.do("endRound")
    unstarted = Cup(site, 1, organiser=petra)
    exported = with_services(site.redis_url, lambda services: _export(services, petra.token))
    assert [len(each["results"]) for each in exported] == [0, 1]

    player_id = petra.query("{ me { id } }")["me"]["id"]
    assert petra.refusal("forgetMe") is None
    left = cup.read(Client(site))
    assert left["name"] == "Mag Blast Cup" and left["nextRoundAt"] and left["playerCount"] == 3
    assert "Anon" in [each["player"]["name"] for each in left["standings"]]
    assert unstarted.read(Client(site)) is None
    with redis_server.client() as redis:
        stored = b"".join(map(redis.get, redis.scan_iter("mb:{tournaments}:tournament:*", 10_000)))
        assert cup.id.encode() in stored and player_id.encode() not in stored
        assert keys_that_hold(redis, "Petra-7q") == []


async def _export(services, token):
    caller = await services.authenticate(token, "127.0.0.1")
    return json.loads(await services.stored_data.export(caller))["tournaments"]


def test_the_manuals_examples_run(site):
    manual = (Path(__file__).parents[2] / "docs" / "tournaments.md").read_text("utf-8")
    create, follow = re.findall(r"```graphql\n(.*?)```", manual, re.DOTALL)
    made = Client.guest(site).query(create)["createTournament"]["tournament"]
    with Client(site).socket() as socket:
        assert socket.subscribe(follow, id=made["id"]).next()["tournament"]["status"] == "OPEN"
