"""The guided game's table: its one line of play, resuming it, and the lobby that leads to it."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from api import bounds
from api.lessons.guide import lesson_guide
from api.lessons.rules import is_like, step_for
from api.lessons.service import Lessons
from api.player_records.service import PlayerRecords
from api.players.guests import Caller
from api.records.format import read_record
from api.records.verify import Unfair, check_fairness, check_rules
from api.refusals import Refused
from api.storage import keys
from api.storage.clock import now_ms
from api.tables.live import polling
from engine.moves import DRAW
from tests.harness.client import Client, lobby
from tests.harness.forms import form_of, forms_in
from tests.harness.in_process import running
from tests.harness.processes import wait_until
from tests.harness.room import seats
from tests.harness.staging import guest


def learner(room, person):
    """A visitor in a new lesson, the same player over GraphQL, and the table's id."""
    visitor = person(room)
    table_id = visitor.press("/learn", "Start the guided game").url.path.split("/")[2]
    return visitor, Client(room, visitor.cookies["magblast_token"]), table_id


def with_token(visitor, client):
    visitor.cookies["magblast_token"] = client.token
    return visitor


def play_through(room, client, table_id, try_the_rest=False):
    """Returns how many other moves were refused on the way."""
    caller, services, refused = Caller(room.player_of(client), ""), room.services, 0
    while not (seen := room.run(services.view(caller, table_id))).view.outcome:
        if not (decision := seen.decision):
            room.skipped_ms += 2_000
            room.work(table_id)
            continue
        step = step_for(seen.view, decision)
        assert "data-tap=" in lesson_guide(seen, seen.view, "en")
        if (seen.view.round, seen.view.phase) == (1, "BUILD"):
            assert (step.move.key, step.then) == ("end_phase", "")
        planned = [move for move in decision.moves if step and is_like(move, step.move)]
        planned = planned or [DRAW if DRAW in decision.moves else decision.moves[0]]
        for move in set(decision.moves) - set(planned) if try_the_rest else ():
            with pytest.raises(Refused, match="guided game goes on"):
                room.run(services.play.move(caller, table_id, decision.key, [move.key], "pew"))
            refused += 1
        room.run(services.play.move(caller, table_id, decision.key, [planned[-1].key], "pew"))
    assert seen.view.winner == seen.my_seat
    return refused


@pytest.mark.slow
def test_no_legal_move_leads_off_the_plan_and_the_win_counts_nowhere(room, person):
    visitor, ann, table_id = learner(room, person)
    assert play_through(room, ann, table_id, try_the_rest=True) > 50

    marks = ann.table(table_id, "{ practice scenario evening { score { wins } } }")
    assert marks == {"practice": True, "scenario": "LESSON", "evening": {"score": []}}
    record = read_record(visitor.get(f"/tables/{table_id}/record.json").content)
    check_rules(record)
    with pytest.raises(Unfair):
        check_fairness(record)
    assert "not shuffled fairly" in visitor.get(f"/tables/{table_id}/replay").text
    assert ann.refusal("returnToLobby", tableId=table_id) == "INVALID_INPUT"

    own_lobby = f"/tables/{ann.do('createTable')['id']}"
    assert "Never played?" in visitor.get(own_lobby).text
    finished = room.run(room.services.repository.load(table_id))
    room.run(room.services[PlayerRecords].report(finished))
    assert "Never played?" not in visitor.get(own_lobby).text
    assert ann.query("{ myRecord { total { games } } }")["myRecord"] == {"total": {"games": 0}}


def test_it_is_still_won_by_someone_who_is_never_asked_to_answer(room, person):
    _, ann, table_id = learner(room, person)
    with pytest.MonkeyPatch.context() as patch:
        work = room.work

        def pass_always(table_id):
            ann.mutate("setStandingAnswer", tableId=table_id, answer="NOT_UNTIL_MY_TURN")
            work(table_id)

        patch.setattr(room, "work", pass_always)
        play_through(room, ann, table_id)
    assert "CardAnswered" not in ann.happened(table_id)


def test_it_is_resumed_on_any_device_and_starting_again_closes_it(room, person):
    visitor, ann, first = learner(room, person)
    elsewhere = with_token(person(room), ann)
    assert elsewhere.press("/learn", "Resume").url.path == f"/tables/{first}"
    assert ann.query("{ myTables { id } }")["myTables"] == []
    assert first not in visitor.get("/").text

    second = visitor.press("/learn", "Start again").url.path.split("/")[2]
    assert elsewhere.press("/learn", "Resume").url.path == f"/tables/{second}" != f"/tables/{first}"
    assert room.stored(first).scenario.closed

    ann.do("leaveTable", tableId=second)
    assert room.stored(second).bot_at(0) is None
    assert form_of(visitor.get("/learn"), "Start the guided game")

    visitor.press("/me", "Yes, forget me")
    assert [visitor.get(f"/tables/{each}").status_code for each in (first, second)] == [404, 404]


async def test_lessons_take_no_place_under_the_cap_and_closed_ones_expire(
    redis_server, monkeypatch
):
    monkeypatch.setattr(bounds, "MAX_UNFINISHED_TABLES_PER_PLAYER", 1)
    async with running(redis_server.url, rate_limits=True) as services:
        ann, _ = await guest(services, "Ann")
        lessons = [await services[Lessons].open(ann, None, afresh=True) for _ in range(3)]
        await services.lobby.create(ann, {})
        with pytest.raises(Refused, match="unfinished tables"):
            await services.lobby.create(ann, {})
        lessons.append(await services[Lessons].open(ann, None, afresh=True))
    with redis_server.client() as redis:
        ends = [redis.pexpiretime(keys.table(each.id).state) for each in lessons]
    soon = now_ms() + 1000 * (bounds.CLOSED_SCENARIO_SECONDS + 5)
    assert [end < soon for end in ends] == [True, True, True, False]


def test_a_spectator_gets_no_guidance(room, person):
    visitor, _, table_id = learner(room, person)
    assert "data-tap=" in visitor.get(f"/tables/{table_id}").text
    page = person(room).get(f"/tables/{table_id}").text
    assert "data-tap=" not in page and "the deal was chosen" in page


def ask_to_keep(visitor, table_id, version=""):
    path = f"/tables/{table_id}/keep-seat"
    return visitor.get(path, params={"version": version}, headers={"hx-request": "true"})


def test_a_learner_stays_present_and_host_in_their_lobby(room, person):
    table_id, ann, bob = lobby(room, "Ann", "Bob")
    visitor = with_token(person(room), ann)
    assert f'href="/tables/{table_id}"' in visitor.press(f"/tables/{table_id}", "Learn while").text
    room.arrive(table_id, bob)

    def poll():
        version = ""
        while not (reply := ask_to_keep(visitor, table_id, version)).headers.get("hx-redirect"):
            if reply.status_code == 200:
                version = re.search(r'name="version" value="(.+)"', reply.text)[1]
        return reply.headers["hx-redirect"]

    with ThreadPoolExecutor(1) as thread:
        state = thread.submit(poll)
        try:
            # Skipped time would end the moment for which a page counts between two polls.
            wait_until(lambda: room.player_of(ann).id in polling._held)
            assert seats(bob, table_id, "connected") == [True, True]
            room.wait(300)
            assert seats(bob, table_id, "isHost") == [True, False]
            assert seats(bob, table_id, "gone") == [False, False]
        finally:
            ann.do("startGame", tableId=table_id)
        assert state.result(20) == f"/tables/{table_id}"


def test_only_ones_own_lobby_is_led_back_to(room, person):
    table_id, _ = lobby(room, "Bob")
    visitor = person(room)
    assert not any("Learn" in form.label for form in forms_in(visitor.get(f"/tables/{table_id}")))
    for typed in (table_id, "//example.org", "0" * 8):
        page = visitor.press("/learn", "guided game", lobby=typed)
        assert "data-tap=" in page.text and "keep-seat" not in page.text
    assert ask_to_keep(visitor, table_id).headers["hx-reswap"] == "delete"


def test_a_lobby_that_has_gone_ends_the_poll(site, person):
    assert person(site).get("/tables/00000000/keep-seat").status_code == 404


def test_quick_play_gives_a_newcomer_a_cadet(room, person):
    def opponent(visitor, page):
        return visitor.table(page.url.path, "seats { bot }")["seats"][1]["bot"]

    for path, label in (("/", "Play against bots"), ("/me/tables", "Play against bots")):
        visitor = person(room)
        assert opponent(visitor, visitor.press(path, label)) == "CADET"
    assert opponent(visitor, visitor.press("/learn", "Play against a Cadet")) == "CADET"
