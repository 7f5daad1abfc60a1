"""Someone present can always go on: the host's role, removals, absent players and lost seats."""

import pytest

from tests.engine.position import DISCARD, fleet, position
from tests.harness.client import Client, lobby, seated
from tests.harness.room import ask, seats, started

PUBLIC = "query($joinable: Boolean!) { publicTables(joinableFirst: $joinable) { tables { id } } }"


def listed(room, among, joinable=False):
    tables = Client(room).query(PUBLIC, joinable=joinable)["publicTables"]["tables"]
    return [table["id"] for table in tables if table["id"] in among]


def test_the_role_of_a_host_who_closed_the_tab_goes_to_someone_present(room):
    table_id, ann, _, cy = lobby(room, "Ann", "Bob", "Cy")
    room.arrive(table_id, ann, cy)
    room.depart(table_id, ann)
    room.wait(15)
    assert seats(cy, table_id, "isHost") == [True, False, False]
    room.wait(20)
    assert seats(cy, table_id, "isHost") == [False, False, True]
    assert ann.refusal("startGame", tableId=table_id) == "NOT_HOST"
    assert cy.do("startGame", tableId=table_id)["status"] == "PLAYING"


def test_a_host_who_leaves_passes_over_the_offline(room):
    table_id, ann, _, cy = lobby(room, "Ann", "Bob", "Cy")
    room.arrive(table_id, cy)
    ann.do("leaveTable", tableId=table_id)
    assert seats(cy, table_id, "isHost") == [False, True]


def test_a_program_that_never_subscribes_stays_the_host_or_becomes_it_again(room):
    table_id, program, bob = lobby(room, "Program", "Bob")
    room.arrive(table_id, bob)
    for _ in range(3):
        room.wait(20)
        assert seats(program, table_id, "isHost") == [True, False]
    room.wait(40)
    assert seats(bob, table_id, "isHost") == [False, True]
    table = program.do("startGame", tableId=table_id)
    assert [(seat["isHost"], seat["bot"]) for seat in table["seats"]] == [(1, None), (0, None)]


def test_a_removed_player_is_told_and_stays_out_until_let_back(room):
    table_id, ann, sam, cy = lobby(room, "Ann", "Sam", "Cy")
    ann.do("removeSeat", tableId=table_id, seat=1)
    assert [ask(each, table_id, "removedMe") for each in (sam, cy, Client(room))] == [1, 0, 0]
    assert sam.refusal("joinTable", tableId=table_id) == "REMOVED"
    assert sam.refusal("askForSeat", tableId=table_id, seat=1) == "REMOVED"
    assert sam.query("{ myTables { id } }") == {"myTables": []}
    assert ask(cy, table_id, "removed { name }") == []
    [removed] = ask(ann, table_id, "removed { name author }")
    assert cy.refusal("letBack", tableId=table_id, author=removed["author"]) == "NOT_HOST"
    for _ in range(2):
        ann.do("letBack", tableId=table_id, author=removed["author"])
    assert sam.do("joinTable", tableId=table_id)["mySeat"] == 2
    assert ann.happened(table_id).count("LetBack") == 1


def test_deserted_tables_leave_the_public_list_and_joinable_ones_come_first(room):
    waiting, ann = lobby(room, "Ann", public=True)
    deserted, bob = lobby(room, "Bob", public=True)
    programs, _ = lobby(room, "Program", public=True)
    running, *_ = started(room, "Cy", "Di", public=True)
    ours = [running, programs, deserted, waiting]
    room.arrive(waiting, ann)
    room.arrive(deserted, bob)
    room.depart(deserted, bob)
    assert listed(room, ours) == ours
    room.wait(35)
    assert listed(room, ours) == [running, programs, waiting]
    assert listed(room, ours, joinable=True) == [waiting, running]
    room.arrive(deserted, bob)
    room.wait(5)
    assert listed(room, ours, joinable=True) == [deserted, waiting, running]


def test_a_long_absent_players_seat_can_be_given_to_a_bot_and_taken_back(room):
    table_id, ann, finn = started(room, "Ann", "Finn")
    room.depart(table_id, finn)
    room.wait(30)
    assert ann.refusal("giveSeatToBot", tableId=table_id, seat=1) == "PLAYER_PRESENT"
    room.wait(35)
    assert seats(ann, table_id, "gone") == [False, True]
    assert Client.guest(room).refusal("giveSeatToBot", tableId=table_id, seat=1) == "NOT_SEATED"
    for _ in range(2):
        ann.do("giveSeatToBot", tableId=table_id, seat=1)
    room.work(table_id)
    assert ann.happened(table_id).count("StandInSeated") == 1
    assert finn.decision(table_id) is None
    assert finn.do("reclaimSeat", tableId=table_id)["seats"][1]["bot"] is None


def test_a_player_by_correspondence_has_gone_only_after_a_whole_clock(room):
    table_id, ann, bob = started(room, "Ann", "Bob", phaseSeconds=3600)
    room.depart(table_id, bob)
    room.wait(3000)
    assert ann.refusal("giveSeatToBot", tableId=table_id, seat=1) == "PLAYER_PRESENT"


def test_a_silent_program_has_gone_only_when_the_game_stalls(room):
    table_id, ann, _ = lobby(room, "Ann", "Program")
    ann.do("startGame", tableId=table_id)
    room.arrive(table_id, ann)
    for _ in range(3):
        room.wait(40)
        assert ann.refusal("giveSeatToBot", tableId=table_id, seat=1) == "PLAYER_PRESENT"
        ann.play(table_id)
    room.wait(65)
    assert ann.do("giveSeatToBot", tableId=table_id, seat=1)["seats"][1]["absence"] == "AWAY"


@pytest.fixture
def asked(room):
    """Bob's browser is closed, and a new one has asked for his seat."""
    table_id, ann, bob = started(room, "Ann", "Bob")
    new = Client.guest(room, "Bobby")
    assert new.refusal("askForSeat", tableId=table_id, seat=1) == "PLAYER_PRESENT"
    room.depart(table_id, bob)
    for _ in range(2):
        new.do("askForSeat", tableId=table_id, seat=1)
    [request] = ask(ann, table_id, "seatRequests { number name seat }")
    assert (request["name"], request["seat"]) == ("Bobby", 1)
    return table_id, ann, bob, new, {"tableId": table_id, "request": request["number"]}


def test_a_lost_seat_is_handed_over_with_consent_and_its_old_holder_can_reverse_it(room, asked):
    table_id, ann, bob, new, request = asked
    elsewhere, decision = bob.do("createTable")["id"], bob.decision(table_id)
    assert ask(Client(room), table_id, "seatRequests { name }") == []
    assert new.refusal("answerSeatRequest", **request, allow=True) == "NOT_SEATED"
    for _ in range(2):
        ann.do("answerSeatRequest", **request, allow=True)

    assert new.decision(table_id) == decision and bob.decision(table_id) is None
    assert new.query("{ myTables { id } }")["myTables"] == [{"id": table_id}]
    assert new.table(elsewhere)["mySeat"] is None
    assert ask(bob, table_id, "lostSeat") == 1

    assert bob.do("reclaimSeat", tableId=table_id)["mySeat"] == 1
    assert new.refusal("reclaimSeat", tableId=table_id) == "NOT_SEATED"
    assert [event["text"] for event in Client(room).events(table_id)[-2:]] == [
        "Ann lets someone take over the seat of Bob.",
        "The seat of Bob goes back to its earlier holder.",
    ]


def test_a_programs_seat_is_a_persons_once_it_is_handed_over(room, asked):
    table_id, ann, bob, _, request = asked
    join = "mutation($id: ID!) { joinTable(tableId: $id, program: true) { refusal { code } } }"
    bob.query(join, id=table_id)
    assert ask(ann, table_id, "seats { program }")[1]["program"]
    room.depart(table_id, bob)
    ann.do("answerSeatRequest", **request, allow=True)
    assert not ask(ann, table_id, "seats { program }")[1]["program"]


def test_a_seat_is_not_handed_over_once_its_holder_is_back(room, asked):
    table_id, ann, bob, _, request = asked
    room.arrive(table_id, bob)
    assert ask(ann, table_id, "seatRequests { name }") == []
    assert ann.refusal("answerSeatRequest", **request, allow=True) == "PLAYER_PRESENT"


def test_whoever_is_declined_is_told_and_must_wait_before_asking_again(room, asked):
    table_id, ann, _, new, request = asked
    ann.do("answerSeatRequest", **request, allow=False)
    ann.do("answerSeatRequest", **request, allow=True)
    assert ask(new, table_id, "seatRequests { declined }") == [{"declined": True}]
    assert new.refusal("askForSeat", tableId=table_id, seat=1) == "RATE_LIMITED"
    room.wait(61)
    assert new.do("askForSeat", tableId=table_id, seat=1)["mySeat"] is None


def test_no_seat_is_handed_over_at_a_public_table(room):
    table_id, _, bob = started(room, "Ann", "Bob", public=True)
    room.depart(table_id, bob)
    assert Client.guest(room).refusal("askForSeat", tableId=table_id, seat=1) == "INVALID_INPUT"


def test_a_player_takes_over_a_turn_that_timed_out_but_only_once(room):
    game = position(DISCARD, ann=fleet(hand="beam"), bob=fleet())
    table_id, ann, _ = seated(room, game, phase_seconds=30, bot_pause_seconds=30)

    def run_out():
        room.wait(31)
        room.work(table_id)
        assert seats(ann, table_id, "outOfTime") == [True, False]

    run_out()
    assert ask(ann, table_id, "canTakeOver")
    assert not ann.do("reclaimSeat", tableId=table_id)["seats"][0]["outOfTime"]
    decision = ann.decision(table_id)
    room.wait(20)
    room.work(table_id)
    assert ann.decision(table_id) == decision
    run_out()
    assert ann.do("reclaimSeat", tableId=table_id)["seats"][0]["outOfTime"]
    assert ann.happened(table_id).count("SeatReclaimed") == 1


def test_only_the_player_learns_that_their_time_to_answer_ran_out(room):
    game = position(
        ann=fleet(red="cruiser", hand="beam"), bob=fleet(red="dreadnought", hand="evasive_action")
    )
    table_id, ann, bob = seated(room, game, response_seconds=15)
    ann.play(table_id, "FIRE")
    room.wait(16)
    room.work(table_id)
    told = [ask(each, table_id, "missedAnswer { kind }") for each in (bob, ann, Client(room))]
    assert told == [{"kind": "BEAM_BLAST"}, None, None]
    assert ann.happened(table_id)[-2:] == ["BlastFired", "ShipHit"]
    bob.do("reclaimSeat", tableId=table_id)
    assert ask(bob, table_id, "missedAnswer { kind }") is None


def test_whoever_concedes_stops_counting_for_the_default_clocks_and_can_leave(room):
    ann, bob = Client.guest(room, "Ann"), Client.guest(room, "Bob")
    table_id = ann.do("createTable")["id"]
    bob.do("joinTable", tableId=table_id)
    ann.do("addBot", tableId=table_id)
    assert ann.do("startGame", tableId=table_id)["deadline"]
    assert bob.do("concede", tableId=table_id)["deadline"] is None
    assert bob.do("leaveTable", tableId=table_id)["seats"][1]["absence"] == "LEFT"
    assert ann.events(table_id)[-1]["text"] == "Bob leaves the table."


def test_the_log_says_which_options_changed(room):
    table_id, ann = lobby(room, "Ann")
    ann.do("setOptions", tableId=table_id, options={"phaseSeconds": 60, "public": True})
    event = ann.events(table_id, "text ... on OptionsChanged { changed options { public } }")[-1]
    assert event == {
        "text": "Ann changes the options. Time for a phase: 1 minute; Visibility: Public.",
        "changed": ["phaseSeconds", "public"],
        "options": {"public": True},
    }
