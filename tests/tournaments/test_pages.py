"""A tournament through its pages, without scripts."""

import csv
import re

from tests.harness.client import Client
from tests.harness.forms import Visitor, form_of
from tests.harness.processes import wait_until
from tests.harness.tournaments import Cup, attempt

HTMX = {"hx-request": "true"}


def text_of(page):
    return " ".join(re.sub("<.*?>", " ", page.text, flags=re.DOTALL).split())


def polled(visitor, path, page):
    """What the page's long poll gets."""
    known = dict(re.findall(r'name="(version|table)"\s+value="(\w*)"', page.text)[:2])
    return visitor.get(f"{path}/own", params=known, headers=HTMX)


def test_from_the_front_page_to_the_podium(person):
    olga, players = person(), [person() for _ in range(4)]
    assert olga.get("/").text.count('href="/tournaments"') == 1
    refused = olga.press("/tournaments", "Create the tournament", title="Cup", rounds="11")
    assert "A tournament has 1 to 10 rounds." in refused.text and 'value="Cup"' in refused.text
    path = olga.press("/tournaments", "Create the tournament", title="<b>Cup", rounds="2").url.path
    old_tab = form_of(olga.get(f"{path}/manage"), "Save the changes")
    olga.press(f"{path}/manage", "Save the changes", rounds="1")
    assert "Rounds 1" in text_of(olga.submit(old_tab))
    assert "at least 4 players" in olga.press(path, "Start round 1").text
    assert players[0].get("/join", params={"code": f"https://x.example{path}"}).url.path == path
    for visitor, name in zip(players, ("=Ann", "<i>Bob", "Cy", "Dee"), strict=True):
        waiting = visitor.press(path, "Join", name=name)
    assert "You are in, as Dee" in text_of(waiting) and "Start round" not in waiting.text
    assert "<i>Bob" not in waiting.text and "<b>Cup" not in waiting.text
    assert f'href="{path}"' in players[0].get("/me/tables").text

    start = form_of(olga.get(path), "Start round 1")
    assert all("Round 1 of 1 is being played" in olga.submit(start).text for _ in range(2))
    table = polled(players[3], path, waiting).headers["hx-redirect"]
    assert f'href="{table}"' in players[3].get(path).text
    assert "Table 1" in text_of(person().get(f"{path}/screen"))
    for visitor in players[:0:-1]:
        visitor.post(f"{table}/concede")
    wait_until(lambda: "You are in place 1" in text_of(players[0].get(path)))
    podium = players[0].get(table).text
    assert "Back to the tournament" in podium
    assert not re.search("Rematch|Found a club|next-game", podium)
    assert players[0].get(f"{table}/tournament").url.path == path

    form = form_of(olga.get(f"{path}/rounds/1?correct=1"), "Save the result")
    olga.submit(form._replace(fields=form.fields | {"place-0": "2", "place-1": "1"}))
    assert "Save the result" not in players[0].get(f"{path}/rounds/1?correct=1").text
    seen = text_of(person().get(path))
    assert "has corrected this result" in seen and "=Ann was in place 1" in seen
    rows = list(csv.reader(olga.get(f"{path}/standings.csv").content.decode("utf-8-sig").split()))
    assert [row[:3] for row in rows[1:3]] == [["1", "'<i>Bob", "10.0"], ["2", "'=Ann", "6.67"]]


def test_the_organiser_removes_lets_back_and_calls_off(person):
    olga, ann = person(), person()
    path = olga.press("/tournaments", "Create the tournament", title="Cup").url.path
    waiting = ann.press(path, "Join", name="Ann")
    assert ann.get(f"{path}/manage").url.path == path
    olga.press(f"{path}/manage", "Remove this player", player="0")
    assert "has removed you" in polled(ann, path, waiting).text
    olga.press(f"{path}/manage", "Let Ann back")
    assert "0 players are in" in text_of(ann.press(path, "Yes, drop out"))
    olga.press(f"{path}/manage", "Yes, delete the tournament")
    assert polled(ann, path, waiting).headers["hx-refresh"] and ann.get(path).status_code == 404


def test_a_member_holds_one_from_the_clubs_page(person):
    ann = person()
    club = ann.press("/clubs", "Found the club", club="Tuesdays", name="Ann").url.path
    assert f'href="{club}/tournaments"' in ann.get(club).text
    assert person().get(f"{club}/tournaments").status_code == 404
    page = ann.press(f"{club}/tournaments", "Create the tournament", title="Cup")
    assert f'href="{club}"' in page.text and f'href="{page.url.path}"' in ann.get(club).text
    assert club not in person().get(page.url.path).text


def test_a_tables_page_warns_of_the_rounds_end_and_leads_back_and_on(room):
    cup = Cup(room, roundSeconds=600)
    cup.do("startRound")
    [table_id] = cup.tables()
    room.arrive(table_id, *cup.players.values())
    with Visitor(room, authorization=f"Bearer {cup.players['P0'].token}") as ann:

        def told(seconds):
            room.wait(seconds)
            reply = ann.get(f"/tables/{table_id}/tournament", headers=HTMX)
            return reply.headers.get("hx-redirect") or text_of(reply)

        assert [told(0), told(490)] == ["", "The round ends within 2 minutes."]
        cup.do("endRound")
        assert told(0) == "You go back to the tournament in a moment."
        assert [told(21), told(60)] == [cup.path, ""]
        cup.do("startRound")
        assert [told(0)] == [f"/tables/{each}" for each in cup.tables()]


def test_a_games_link_leads_no_outsider_to_the_tournament(site, person):
    cup = Cup(site)
    cup.do("startRound")
    cup.do("endRound")
    [table_id], outsider = cup.tables(), person()
    readers = cup.players["P0"], cup.organiser, Client.guest(site), Client(site)
    found = [each.table(table_id, "{ tournamentId }")["tournamentId"] for each in readers]
    assert found == [cup.id, cup.id, None, None]
    assert "Back to the tournament" not in outsider.get(f"/tables/{table_id}").text
    assert outsider.get(f"/tables/{table_id}/tournament").status_code == 404


def test_bad_input_is_refused_and_changes_nothing(site, person):
    cup = Cup(site)
    cup.do("startRound")
    before = cup.do("endRound")
    olga = person(authorization=f"Bearer {cup.organiser.token}")
    names = "round player table rounds table_size preset place-0"
    for junk in ("\0", "-1", "9" * 5000, "²", "77"):
        for action in ("start-round", "end-round", "remove", "let-back", "settings", "rounds/1"):
            reply = olga.post(f"{cup.path}/{action}", data=dict.fromkeys(names.split(), junk))
            assert reply.status_code in (400, 404), (action, junk)
    assert olga.get(f"{cup.path}/rounds/0").status_code == 404
    assert cup.read() == before
    missing = attempt(Client.guest(site), "joinTournament", tournamentId="{x}\0")
    assert missing["refusal"] == {"code": "NOT_FOUND"}
