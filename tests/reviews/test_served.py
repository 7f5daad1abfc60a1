"""A review over GraphQL, and in the pages without scripts."""

import html
import re
import time

import pytest

from api.records.format import write_record
from api.reviews import keys as review_keys
from api.tables.model.events import MoveUndone
from engine import events as ev
from tests.harness.client import Client
from tests.harness.forms import Visitor, form_of
from tests.harness.processes import wait_until
from tests.harness.staging import stage
from tests.reviews.games import record_of, timid_game

REVIEW = """{ review {
  status progress decisions decisionsJudged
  chances { cursor round activeSeat bySeat }
  turningPoints { seat before { bySeat } after { bySeat } events { text } }
  betterMoves {
    cursor round playedChance betterChance
    played { kind label }
    better { label card { id } ship { name } target { name } forecast { damage } }
  }
} }"""


def until(check):
    """Patiently, since a review gives way to all other work on the machine."""
    return wait_until(lambda: check() or time.sleep(0.2), 120)


def visitor(site, token=None):
    made = Visitor(site)
    made.cookies.update({"magblast_token": token} if token else {})
    return made


@pytest.fixture(scope="module")
def reviewed(site, second_site):
    """A table whose log has a move that was undone, and Ann's review of it."""
    game, events = timid_game()
    at = next(n for n, event in enumerate(events) if isinstance(event, ev.PhaseStarted)) + 1
    seat = events[at - 1].seat
    events[at:at] = [ev.PhaseStarted(seat, events[at - 1].phase), MoveUndone(seat, 1)]
    table_id, tokens = stage(site.redis_url, game, ["Ann", "<b>Bob"], events)
    ann, bob = (Client(site, token) for token in tokens)
    assert ann.table(table_id, REVIEW)["review"]["status"] == "NOT_REQUESTED"
    # The reviewer runs in the first process.
    with site.frozen():
        elsewhere = Client(second_site, ann.token)
        asked = elsewhere.mutate("requestReview", "table { review { status } }", tableId=table_id)
    assert asked["table"]["review"]["status"] == "QUEUED"
    until(lambda: ann.table(table_id, "{ review { status } }")["review"]["status"] == "DONE")
    return table_id, ann, bob


def test_a_live_game_has_no_review(site):
    ann = Client.guest(site)
    table_id = ann.start_against("CADET")
    assert ann.table(table_id, REVIEW) == {"review": None}
    assert ann.refusal("requestReview", tableId=table_id) == "NOT_FINISHED"
    assert Client(site).refusal("requestReview", tableId=table_id) == "UNAUTHENTICATED"
    with visitor(site, ann.token) as page:
        assert page.post(f"/tables/{table_id}/review").status_code == 409


@pytest.mark.slow
def test_its_cursors_lead_to_their_moments_in_the_replay(reviewed):
    table_id, ann, _ = reviewed
    review = ann.table(table_id, REVIEW)["review"]

    def at(cursor):
        fields = "hands { id } game { round phase activeSeat }"
        return ann.table(table_id, f'{{ replay {{ at(cursor: "{cursor}") {{ {fields} }} }} }}')

    assert review["progress"] == 1 and review["decisions"] == review["decisionsJudged"] > 5
    assert review["chances"][-1]["bySeat"] == [0, 1]
    [conceded] = review["turningPoints"]
    assert conceded["events"] == [{"text": "Ann concedes."}]
    for point in review["chances"]:
        game = at(point["cursor"])["replay"]["at"]["game"]
        assert (game["round"], game["activeSeat"]) == (point["round"], point["activeSeat"])
    held_fire = [m for m in review["betterMoves"] if m["played"]["label"] == "End your turn"]
    assert held_fire
    for move in held_fire:
        then = at(move["cursor"])["replay"]["at"]
        assert then["game"] == {"round": move["round"], "phase": "ATTACK", "activeSeat": 0}
        assert move["better"]["card"] in then["hands"][0]
        assert move["betterChance"] >= move["playedChance"] + 0.049


@pytest.mark.slow
def test_everyone_sees_the_chances_and_nobody_anothers_moves(site, reviewed):
    table_id, ann, bob = reviewed
    own, *others = (c.table(table_id, REVIEW)["review"] for c in (ann, bob, Client(site)))
    assert [review["status"] for review in others] == ["NOT_REQUESTED", "DONE"]
    for review in others:
        assert review["chances"] == own["chances"]
        assert (review["betterMoves"], review["decisions"]) == ([], None)

    pages = []
    for token in (ann.token, bob.token, None):
        with visitor(site, token) as person:
            pages.append(person.get(f"/tables/{table_id}/replay").text)
    assert all('id="plot"' in page and "<b>Bob" not in page for page in pages)
    label = own["betterMoves"][0]["better"]["label"]
    assert [label in html.unescape(page) for page in pages] == [True, False, False]
    assert ["Review the game" in page for page in pages] == [False, True, False]


@pytest.mark.slow
def test_a_link_to_a_better_move_shows_its_position_to_its_player_alone(site, reviewed):
    table_id, ann, bob = reviewed
    path, moves = f"/tables/{table_id}/replay", ann.table(table_id, REVIEW)["review"]["betterMoves"]

    def moment(person, link):
        page = html.unescape(person.get(path + html.unescape(link)).text)
        return page[page.index('id="moment"') : page.index('id="review"')]

    with visitor(site, ann.token) as own, visitor(site, bob.token) as other:
        links = re.findall(r'href="(\?step=\d+&amp;better=[^#]+)', own.get(path).text)
        for link, move in zip(links, moves, strict=True):
            shown = moment(own, link)
            assert move["played"]["label"] in shown and move["better"]["label"] in shown
            if move["played"]["label"] == "End your turn":
                assert "Attack" in shown.partition('id="told"')[0]
                assert re.search(r'<li title="[^"]+" class=" better"', shown)
            assert move["better"]["label"] not in moment(other, link)


@pytest.mark.slow
def test_an_opened_record_is_reviewed_for_a_chosen_seat(site, second_site):
    record = write_record(record_of(*timid_game()))
    with visitor(second_site) as person:
        page = person.post("/records", files={"record": ("game.json", record)})
        assert "not one of the choices" in person.submit(form_of(page, "Review", seat="2")).text
        with site.frozen():
            asked = person.submit(form_of(page, "Review the game", seat="1", step="5"))
        assert "<progress" in asked.text
        assert (asked.url.params["step"], asked.url.fragment) == ("5", "review")
        path = f"{page.url.path}/review"
        done = until(lambda: "Better moves for" in (text := person.get(path).text) and text)
    assert re.findall(r"Better moves for <bdi[^>]*>([^<]*)", done) == ["Player 1"]
    assert re.findall(r'<option value="\d">(Player \d)', done) == ["Player 0"]


@pytest.mark.slow
def test_a_game_that_ended_in_setup_and_a_review_that_cannot_be_read(site, redis_server):
    ann = Client.guest(site)
    table_id = ann.start_against("CADET")
    ann.do("concede", tableId=table_id)
    path, redis = f"/tables/{table_id}/replay", redis_server.client()
    with visitor(site, ann.token) as person:
        person.press(path, "Review the game")
        until(lambda: "ended before its first turn" in person.get(path).text)
        [key] = redis.keys(review_keys.table_reviews(table_id, "*"))
        redis.hset(key, "0", '{"format": 99}')
        assert "review of this game cannot be read" in person.get(path).text
    query = f'{{ table(id: "{table_id}") {REVIEW} }}'
    assert ann.error_code(query) == "UNREADABLE"
