"""Each of the operator's actions, from the shell and from the page."""

import json
import re
from pathlib import Path

import pytest
from websockets.exceptions import ConnectionClosed

from api.admin.handles import Handles
from api.admin.log import Cause, read_entry
from api.admin.service import Operator
from api.players.bans import Ban
from api.refusals import Refused
from api.storage.clock import now_ms
from api.storage.formats import Decoder, encode
from api.storage.rate_limits import Rate
from tests.harness.client import Client, lobby
from tests.harness.forms import forms_in
from tests.harness.in_process import rate_limited
from tests.harness.processes import wait_until
from tests.harness.staging import guest
from tests.harness.stored import keys_that_hold
from tests.harness.tournaments import Cup, attempt, refusal

pytestmark = pytest.mark.slow


@pytest.fixture(params=["shell", "page"])
def do(request, admin):
    """Takes a command's words. On the page it presses the button that does the same."""
    browser = request.getfixturevalue("operator") if request.param == "page" else None

    def do(verb, *targets, path="/admin"):
        if browser is None:
            admin(verb, *targets, "--reason", f"Why {verb}")
        else:
            values = {verb, " ".join((verb, *targets)), "notice-off" * (targets == ("",))}
            form = [f for f in forms_in(browser.get(path)) if f.fields.get("do") in values][-1]
            typed = {"reason": f"Why {verb}", "target": targets[0]}
            assert "That is done" in browser.post(path, data=form.fields | typed).text
        logged = admin("log", "--most", 1)
        assert f"Ada: {verb}" in logged and logged.endswith(f"Reason: Why {verb}")

    return do


def closing_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        while True:
            socket.receive(5)
    return closed.value.rcvd.code


def test_a_message_is_hidden_a_name_is_reset_and_the_report_is_closed(
    do, admin, case, second_site, redis_server
):
    old, _ = lobby(case.ann.site, "Bob")
    case.troll.do("joinTable", tableId=old)
    case.troll.do("leaveTable", tableId=old)
    case.ann.do("concede", tableId=case.table)
    following = case.ann.do("returnToLobby", tableId=case.table)["id"]
    reader = Client(second_site)

    def shown():
        return str([(reader.table(t), reader.events(t)) for t in (old, case.table, following)])

    assert shown().count("Troll-chat") == 2
    do("hide", case.table, case.cursor)
    assert "Troll-chat" not in shown() and "Hello" in shown()
    assert "hidden: Troll-name: Troll-chat" in admin("table", case.table)
    do("reset-name", case.handle)
    assert "Troll-" not in shown() and "Hello" in shown()
    wait_until(lambda: case.troll.query("{ me { name } }") == {"me": {"name": "Anon"}}, 5)
    do("close", case.report)
    assert case.report not in admin("reports")
    case.troll.mutate("forgetMe")
    with redis_server.client() as redis:
        assert not [key for key in keys_that_hold(redis, "Troll-") if case.table in key]


def test_a_ban_reaches_every_process_and_socket_and_ends(do, admin, case, second_site, person):
    waiting, _ = lobby(case.ann.site, "Bob")
    case.troll.do("joinTable", tableId=waiting)
    there, browser = Client(second_site, case.troll.token), person(second_site)
    browser.cookies.set("magblast_token", case.troll.token)
    with there.follow(case.table) as banned, case.ann.follow(case.table) as bystander:
        banned.next()
        do("ban", case.handle)
        assert closing_code(banned) == 4403
        bystander.until(lambda update: update["table"]["seats"][1]["absence"] == "REMOVED")
    assert len(case.ann.table(waiting)["seats"]) == 1
    wait_until(lambda: case.troll.refusal("createTable") == "BANNED", 5)
    assert there.refusal("createTable") == "BANNED"
    with pytest.raises(ConnectionClosed):
        there.socket()
    page = browser.get("/")
    assert page.status_code == 403 and "has banned you until" in page.text
    assert browser.get(f"/tables/{case.table}/updates", headers={"hx-request": "1"}).headers[
        "hx-refresh"
    ]
    assert {browser.get(path).status_code for path in ("/me", "/stored", "/me/data.json")} == {200}
    assert json.loads(there.query("{ exportMe }")["exportMe"])["ban"]["until"]
    assert case.handle in admin("bans")
    do("unban", case.handle)
    wait_until(lambda: there.refusal("createTable") is None, 5)


def test_a_banned_latecomer_waits_no_longer(admin, case, site):
    table_id, bob, _ = lobby(site, "Bob", "Cy")
    bob.do("startGame", tableId=table_id)
    case.troll.do("joinNextGame", tableId=table_id)
    admin("ban", case.handle, "-r", "Insults")
    assert bob.table(table_id, "{ latecomers { name } }") == {"latecomers": []}


def test_a_name_is_reset_in_a_finished_tournament(admin, case, site):
    cup = Cup(site, 3)
    cup.enter("Troll-name", case.troll)
    cup.do("startRound")
    assert "Troll-name" in str(cup.do("endTournament"))
    admin("reset-name", case.handle, "-r", "Insults")
    assert "Troll-name" not in str(cup.read()) and "Anon" in cup.points()


def test_a_banned_players_name_leaves_clubs_and_tournaments(admin, case, site):
    club = attempt(case.ann, "createClub", "club { id }", name="Pals")["club"]["id"]
    attempt(case.troll, "joinClub", clubId=club)
    cup = Cup(site, 3)
    cup.enter("Troll-name", case.troll)
    cup.do("startRound")
    cup.do("endRound")

    def shown():
        members = f'{{ club(id: "{club}") {{ standings {{ player {{ name }} }} }} }}'
        found = case.ann.query(members), cup.read(), case.ann.table(*cup.tables())
        return ["Troll-name" in str(each) for each in found]

    assert shown() == [True] * 3
    admin("ban", case.handle, "-r", "Insults")
    assert shown() == [False] * 3 and cup.read()["playerCount"] == 3


def test_a_banned_player_can_be_forgotten(admin, case):
    admin("ban", case.handle, "-r", "Insults")
    wait_until(lambda: case.troll.refusal("createTable") == "BANNED", 5)
    assert case.troll.refusal("forgetMe") is None
    assert case.handle not in admin("bans")


def test_an_address_is_banned_and_kept_no_longer_than_its_ban(
    do, admin, second_site, person, redis_server
):
    there = {"x-forwarded-for": "2001:db8:5:5::2"}
    table_id, _ = lobby(second_site, "Ann")
    with Client(second_site).socket(**there) as socket:
        do("ban-address", "2001:db8:5:5::1")
        assert closing_code(socket) == 4403
    assert Client(second_site, **there).refusal("createGuest", name="Anew") == "BANNED"
    assert person(second_site).get(f"/tables/{table_id}").status_code == 200
    neighbour = person(second_site, **there)
    assert "banned your network" in neighbour.get("/").text
    path = admin("login").partition("/admin")[2]
    assert neighbour.press(f"/admin{path}", "Sign in").status_code == 200
    with redis_server.client() as redis:
        assert keys_that_hold(redis, "2001:db8:5:5") == ["mb:banned-addresses"]
        assert 0 < redis.ttl("mb:banned-addresses") <= 24 * 3600
        do("unban", "2001:db8:5:5::/64")
        assert keys_that_hold(redis, "2001:db8:5:5") == []
        redis.hset("mb:banned-addresses", "203.0.113.9", encode(Ban(now_ms() - 1)))
        assert "203.0.113.9" not in admin("bans") and not redis.exists("mb:banned-addresses")
    wait_until(lambda: Client(second_site, **there).refusal("createGuest", name="Anew") is None, 5)


def test_a_ban_follows_its_player_to_a_few_addresses_but_not_to_the_proxy(admin, case, site):
    admin("ban", case.handle, "--address-hours", 1, "-r", "Keeps coming back")
    wait_until(lambda: case.troll.refusal("createTable") == "BANNED", 5)
    addresses = [f"203.0.113.{number}" for number in range(20, 25)]
    for address in addresses:
        Client(site, case.troll.token, x_forwarded_for=address).refusal("createTable")

    def refused():
        strangers = [Client(site, x_forwarded_for=address) for address in addresses]
        return [each.refusal("createGuest", name="New") for each in (Client(site), *strangers)]

    assert refused() == [None, "BANNED", "BANNED", "BANNED", None, None]
    admin("unban", case.handle, "-r", "Sorry")
    wait_until(lambda: not any(refused()), 5)


def test_a_table_a_club_and_a_tournament_are_deleted(do, case, second_site, person, redis_server):
    with Client(second_site).follow(case.table) as updates:
        updates.next()
        do("delete", f"http://any/tables/{case.table}/replay")
        updates.until(lambda update: update["refusal"] == {"code": "NOT_FOUND"})
    assert case.ann.table(case.table) is None
    with redis_server.client() as redis:
        assert redis.keys(f"*:{case.table}") == []
    for kind in ("club", "tournament"):
        create = f'mutation {{ it: create{kind.title()}(name: "Rude") {{ {kind} {{ id }} }} }}'
        path = f"/{kind}s/{case.troll.query(create)['it'][kind]['id']}"
        assert person().get(path).status_code == 200
        do("delete", path)
        assert person().get(path).status_code == 404


@pytest.mark.parametrize("kind", ["club", "tournament"])
def test_a_groups_name_is_reported_by_anyone_with_its_link_and_reset(do, admin, site, person, kind):
    troll, visitor = Client.guest(site, "Troll"), person()
    create = f'mutation {{ it: create{kind.title()}(name: "<b>Rude") {{ {kind} {{ id }} }} }}'
    group_id = troll.query(create)["it"][kind]["id"]
    path = f"/{kind}s/{group_id}"
    for _ in range(2):
        assert "Reported" in visitor.press(path, "Report").text
    asked = {f"{kind}Id": group_id}, {f"{kind}Id": "0" * 12}, {"clubId": None}
    codes = [refusal(troll, "reportGroupName", **each) for each in asked]
    assert codes == [None, "NOT_FOUND", "INVALID_INPUT"]
    row = rf"at {path}, by player (\w+) named by player (\w+): <b>Rude"
    listed = re.findall(row, admin("reports"))
    assert [reporter == author for reporter, author in listed] == [True, False]
    do("reset-name", path)
    page = visitor.get(path)
    assert page.status_code == 200 and "Rude" not in page.text


@pytest.mark.parametrize("kind", ["club", "tournament"])
def test_a_members_name_is_reported_by_those_who_see_it(admin, operator, site, person, kind):
    ann, troll, browser = Client.guest(site, "Ann"), Client.guest(site, "<b>Rude"), person()
    browser.cookies.set("magblast_token", ann.token)
    if kind == "club":
        group_id = attempt(ann, "createClub", "club { id }", name="Pals")["club"]["id"]
        attempt(troll, "joinClub", clubId=group_id)
    else:
        cup = Cup(site, 2)
        cup.enter("Ann", ann), cup.enter("Rude", troll)
        cup.do("startRound")
        # The standings still show someone who has dropped out.
        group_id = cup.do("leaveTournament", troll)["id"]
    path, group = f"/{kind}s/{group_id}", {f"{kind}Id": group_id}
    assert f'href="{path}/names"' in browser.get(path).text
    page = browser.press(f"{path}/names", "Rude")
    assert "Reported <b>Rude" in [form.label for form in forms_in(page)]

    standings = f'{{ it: {kind}(id: "{group_id}") {{ standings {{ player {{ id name }} }} }} }}'
    ids = {s["player"]["name"]: s["player"]["id"] for s in ann.query(standings)["it"]["standings"]}
    asked = ids["<b>Rude"], ids["Ann"], "nobody"
    codes = [refusal(ann, "reportMemberName", memberId=each, **group) for each in asked]
    assert codes == [None, "INVALID_INPUT", "INVALID_INPUT"]
    [handle] = re.findall(
        rf"at {path}, by player \w+ about player (\w+): <b>Rude", admin("reports")
    )
    assert f"reset-name {handle}" in [f.fields.get("do") for f in forms_in(operator.get("/admin"))]

    is_open, stranger = kind == "tournament", Client.guest(site, "Stranger")
    code = refusal(stranger, "reportMemberName", memberId=asked[0], **group)
    assert code == (None if is_open else "NOT_FOUND")
    assert person().get(f"{path}/names").status_code == (200 if is_open else 404)


async def test_a_player_cannot_keep_a_name_by_using_up_their_own_limit(redis_server):
    async with rate_limited(redis_server.url) as services:
        troll, _ = await guest(services, "Troll")
        limit = Rate.CHANGES_BY_PLAYER
        await services.rate_limiter.spend(limit, troll.id, limit.value[0])
        with pytest.raises(Refused, match="RATE_LIMITED"):
            await services.guests.rename(troll, "Worse")
        handle = await Handles(services.connection).show(troll.id)
        await services[Operator].reset_name(Cause("Ada", "Rude"), handle)
        assert await services.guests.name_of(troll.id) == "Anon"


def test_a_notice_shows_on_every_page_of_every_process_until_it_is_taken_down(
    do, case, second_site, person
):
    visitor, table = person(second_site), f"/tables/{case.table}"
    do("notice", "Back at <b>8</b>")
    wait_until(lambda: visitor.ask("{ siteNotice }") == {"siteNotice": "Back at <b>8</b>"}, 5)
    wait_until(lambda: case.ann.query("{ siteNotice }")["siteNotice"], 5)
    for path in ("/", "/nowhere", "/me/news", table, f"{table}/screen"):
        assert "Back at &lt;b&gt;8" in visitor.get(path).text, path
    do("notice", "")
    wait_until(lambda: "Back at" not in visitor.get("/").text, 5)


def test_a_mistake_is_explained_and_not_logged(admin, case, operator):
    before = admin("log", "--most", 1)
    for words, said in (
        (("close", "nothing"), "no such open report"),
        (("hide", case.table, "1"), "no such message"),
        (("hide", "zzzzzzzz", "1"), "no such table"),
        (("ban", "nobody"), "no such player"),
        (("ban", case.handle, "--days", 0), "from 1 to 3650"),
        (("ban-address", "203.0.113.1", "--hours", 721), "from 1 to 720"),
        (("ban-address", "127.0.0.1"), "could hit everyone"),
        (("ban-address", "example"), "not an IPv4"),
        (("unban", case.handle), "no such ban"),
        (("delete", "/clubs/" + "0" * 20), "no table, club or tournament"),
        (("reset-name", "/tournaments/" + "0" * 12), "no such tournament"),
        (("reset-name", "/clubs/" + "0" * 20), "no such club"),
        (("delete", ""), "no table, club or tournament"),
        (("notice", "x" * 301), "too long"),
    ):
        assert said in admin(*words, "-r", "Because", status=1)
    assert "Give a reason" in admin("close", case.report, "-r", " ", status=1)
    assert "Give a reason" in operator.press("/admin", "Close the report", reason="").text
    assert admin("log", "--most", 1) == before


def test_the_first_formats_open():
    ban, entry = Path(__file__).with_name("format-1.jsonl").read_bytes().splitlines()
    assert (Decoder(Ban)(ban).addresses_until, read_entry(entry).reason) == (1, "Insults")
