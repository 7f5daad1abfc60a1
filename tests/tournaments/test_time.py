"""What a tournament does by itself."""

import pytest

from api.storage.clock import Downtime
from api.tables.storage import heartbeat
from api.tournaments.service import Tournaments
from engine.bots.levels import make_bot
from engine.terms import BotLevel
from tests.harness.client import Client
from tests.harness.room import seats
from tests.harness.tournaments import Cup


def work(room, cup, seconds=0):
    room.wait(seconds)
    room.run(room.services[Tournaments].director.work(cup.id))
    return cup.read()


def come(room, cup, *names):
    for table_id, seated in cup.tables().items():
        for name in set(names or seated) & set(seated):
            room.arrive(table_id, cup.players[name])
            cup.players[name].do("reclaimSeat", tableId=table_id)


def test_a_stand_in_plays_for_whoever_fails_to_appear_and_earns_them_nothing(room):
    cup = Cup(room, breakSeconds=60)
    cup.do("startRound")
    [(table_id, names)] = cup.tables().items()
    come(room, cup, "P0", "P1")
    work(room, cup, 50)
    assert seats(cup.organiser, table_id, "absence") == [None] * 4
    work(room, cup, 11)
    absences = dict(zip(names, seats(cup.organiser, table_id, "absence"), strict=True))
    assert absences == {"P0": None, "P1": None, "P2": "AWAY", "P3": "AWAY"}

    come(room, cup, "P2")
    for name in ("P0", "P1", "P2"):
        cup.players[name].do("concede", tableId=table_id)
    standings = work(room, cup)["standings"]
    assert cup.points() == {"P2": 10, "P1": 6.67, "P0": 3.33, "P3": 0}
    assert (standings[3]["games"], standings[3]["player"]["participation"]) == (0, "WITHDRAWN")
    assert work(room, cup, 55)["status"] == "BETWEEN_ROUNDS"
    assert work(room, cup, 6)["status"] == "PLAYING"
    assert [sorted(each) for each in cup.tables().values()] == [["P0", "P1", "P2"]]


def test_a_round_does_not_wait_for_stand_ins_alone_nor_go_on_without_players(room):
    cup = Cup(room, breakSeconds=0)
    cup.do("startRound")
    work(room, cup, 61)
    after = work(room, cup)
    assert (after["status"], after["playerCount"], after["nextRoundAt"]) == (
        "BETWEEN_ROUNDS",
        0,
        None,
    )
    for name in ("P0", "P1"):
        cup.do("joinTournament", cup.players[name])
    assert work(room, cup)["status"] == "PLAYING"


def play_some(tx):
    captain, game = make_bot(BotLevel.CAPTAIN, seed=1), tx.game
    while game.state.round < 3:
        seat = game.waiting_for()[0]
        tx.apply(seat, captain.choose(game.view(seat), game.decision(seat), ()), "bot", "pew")


def test_when_time_is_up_a_game_ends_as_it_stands_and_an_outage_is_given_back(room, monkeypatch):
    cup = Cup(room, roundSeconds=600, rounds=1)
    cup.do("startRound")
    come(room, cup)
    [(table_id, names)] = cup.tables().items()
    state = room.run(room.services.repository.change(table_id, play_some)).table.game
    standings = state.variant.standings(state.fleets)

    monkeypatch.setattr(heartbeat, "_parse", lambda stored: Downtime(30_000, served_at=2**53))
    assert work(room, cup, 620)["status"] == "PLAYING"
    assert work(room, cup, 11)["status"] == "FINISHED"
    placed = [standings[names.index(name),] for name in cup.points()]
    assert placed == sorted(standings.values(), reverse=True) and placed[0] != placed[-1]
    assert "TimeCalled" in cup.organiser.happened(table_id)
    replay = cup.organiser.table(table_id, "{ replay { verification { fault } } }")["replay"]
    assert replay["verification"] == {"fault": None}
    monkeypatch.undo()
    room.run(room.services.repository.heartbeat.downtime(table_id, fresh=True))


def test_an_entry_follows_a_seat_that_is_recovered_in_another_browser(room):
    cup = Cup(room)
    cup.do("startRound")
    [table_id], old, new = cup.tables(), cup.players["P0"], Client.guest(room, "Phone")
    new.do("recoverSeat", tableId=table_id, code=old.table(table_id, "{ seatCode }")["seatCode"])
    cup.do("endRound")
    cup.do("startRound")
    assert cup.read(new)["myTableId"] in cup.tables() and cup.read(old)["myTableId"] is None
    new.refusal("forgetMe")
    assert "P0" not in cup.points()


def test_whoever_drops_out_before_their_first_move_and_joins_again_stays_in(room):
    cup = Cup(room)
    cup.do("startRound")
    for field in ("leaveTournament", "joinTournament"):
        cup.do(field, cup.players["P0"])
    assert cup.do("endRound")["playerCount"] == 4

    # That excuses them from this round only.
    cup.do("startRound")
    come(room, cup, "P1", "P2", "P3")
    work(room, cup, 61)
    assert cup.do("endRound")["playerCount"] == 3


@pytest.mark.slow
def test_a_removed_player_loses_their_name_and_their_voice_at_each_of_their_tables(room):
    cup, tables = Cup(room, 3), []
    troll = cup.enter("Troll-name")
    for _ in range(2):
        cup.do("endRound")
        cup.do("startRound")
        tables += cup.tables()
        troll.do("say", tableId=tables[-1], message="Troll-chat")
    # Their fleet is out already, so there is nothing to forfeit.
    troll.do("concede", tableId=tables[-1])
    cup.do("removeTournamentPlayer", playerId=cup.id_of("Troll-name"))
    reader = Client(room)
    for table_id in tables:
        assert troll.refusal("say", tableId=table_id, message="Again") == "NOT_SEATED"
        assert "Troll-" not in str((reader.table(table_id), reader.events(table_id)))
        assert "Anon" in seats(reader, table_id, "name")
    cup.do("endRound")
    for table_id in tables:
        replay = reader.table(table_id, "{ replay { verification { fault } } }")["replay"]
        assert replay["verification"] == {"fault": None}
