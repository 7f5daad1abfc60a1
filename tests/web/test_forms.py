"""Forms that come twice, late, from an old tab, or from a browser without cookies."""

import html
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from api import routes
from tests.harness.forms import form_of, forms_in


def alerts(page):
    shown = re.findall(r'role="alert"(?:\s+hx-morph-skip)?>([^<]+)<', page.text)
    return [html.unescape(text).strip() for text in shown]


@pytest.fixture
def ann(person):
    return person()


@pytest.fixture
def table(ann):
    return ann.press("/", "Create a table", name="Ann").url.path


@pytest.fixture
def twice(person, second_site):
    """Two taps at once, which reach two processes, and a third that comes late."""

    def twice(visitor, form):
        taps = [person(like=visitor), person(second_site, like=visitor)]
        with ThreadPoolExecutor(2) as threads:
            pages = list(threads.map(lambda tap: tap.submit(form), taps))
        pages.append(visitor.submit(form))
        assert {(page.status_code, page.url.path) for page in pages} == {(200, pages[0].url.path)}
        assert not any(map(alerts, pages))
        assert len({each.cookies["magblast_token"] for each in (*taps, visitor)}) == 1
        return pages

    return twice


@pytest.mark.parametrize("label", ["Create a table", "Play against bots"])
def test_a_newcomer_gets_one_table_for_two_taps_and_another_for_a_new_page(ann, twice, label):
    twice(ann, form_of(ann.get("/"), label))
    assert len(ann.ask("{ myTables { id } }")["myTables"]) == 1
    ann.press("/", label)
    assert len(ann.ask("{ myTables { id } }")["myTables"]) == 2


def test_the_lobbys_forms_act_once(person, ann, table, twice):
    bob = person()
    twice(bob, form_of(bob.get(table), "Take a seat", name="Bob"))
    for _ in range(2):
        twice(ann, form_of(ann.get(table), "Add a bot: Cadet"))
    assert ann.names_at(table) == ["Ann", "Bob", "Sprocket", "Gizmo"]
    twice(ann, form_of(ann.get(table), "Remove Sprocket"))
    twice(bob, form_of(bob.get(table), "Send", message="Only once"))
    assert ann.get(table).text.count("Only once") == 1
    twice(bob, form_of(bob.get(table), "Leave the table"))
    twice(ann, form_of(ann.get(table), "Start the game"))
    assert ann.names_at(table) == ["Ann", "Gizmo"]


def test_a_private_link_is_made_once_and_signs_in_every_tap(person, ann, table, twice):
    pages = twice(ann, form_of(ann.get("/me"), "Make a private link"))
    (link,) = {re.search(r"/me/transfer/[\w-]+", page.text)[0] for page in pages}
    assert pages[0].url.path == "/me"
    phone = person()
    twice(phone, form_of(phone.get(link), "Continue on this device"))
    assert phone.table(table, "mySeat") == {"mySeat": 0}


def test_a_lost_reply_and_a_reload_leave_no_ghost_seat(person, table):
    bob = person()
    form = form_of(bob.get(table), "Take a seat", name="Bob")
    person(like=bob).submit(form)
    bob.press(table, "Take a seat", name="Bob")
    assert bob.names_at(table) == ["Ann", "Bob"]
    assert bob.table(table, "mySeat") == {"mySeat": 1}


def test_a_form_key_is_worth_nothing_in_another_browser(person, ann, redis_server):
    form, eve = form_of(ann.get("/"), "Create a table"), person()
    eve.get("/")
    assert ann.submit(form).url != eve.submit(form).url
    with redis_server.client() as redis:
        stored = b"".join(
            redis.hget(key, "result") or b"" for key in redis.scan_iter("mb:idempotency:*", 10_000)
        )
    assert stored
    assert ann.cookies["magblast_token"].encode() not in stored


def test_a_browser_without_cookies_is_told_and_takes_no_seat(person, ann, table):
    bob = person()
    bob.event_hooks["request"] = [lambda request: request.headers.pop("cookie", None)]
    for page, label in ((table, "Take a seat"), ("/", "Play against bots")):
        told = bob.press(page, label)
        assert "This browser keeps no cookies" in told.text
        assert f'class="button primary" href="{page}"' in told.text
    assert ann.names_at(table) == ["Ann"]
    assert "magblast_token" not in bob.cookies


def test_a_browser_whose_cookies_were_cleared_is_not_blamed(person, table):
    form = form_of(person().get(table), "Take a seat")
    assert "They work now" in person().submit(form).text


def test_a_refusal_shows_once_at_the_tables_address_and_uses_up_no_key(ann, table):
    start = form_of(ann.get(table), "Start the game")
    refused = ann.submit(start)
    assert (refused.url.path, refused.url.query, refused.request.method) == (table, b"", "GET")
    assert alerts(refused) == ["A game needs two players. Invite someone or add a bot."]
    assert not alerts(ann.get(table))
    ann.press(table, "Add a bot: Cadet")
    ann.submit(start)
    assert ann.table(table, "status") == {"status": "PLAYING"}


def test_a_refused_form_keeps_what_was_typed(ann, table):
    for path, label, field in (("/", "Play against bots", "name"), (table, "Send", "message")):
        page = ann.press(path, label, **{field: "ä" * 400})
        assert "too long" in alerts(page)[0]
        assert form_of(page, label).fields[field] == "ä" * 400
    assert "too long" in alerts(ann.press(table, "Send", message="😀" * 9000))[0]


def test_a_form_that_comes_after_the_start_is_answered_on_the_game_page(person, ann, table):
    bob = person()
    late = form_of(bob.get(table), "Take a seat")
    ann.press(table, "Add a bot: Cadet")
    ann.press(table, "Start the game")
    page = bob.submit(late)
    assert page.url.path == table
    assert "The game has already started." in alerts(page)


def test_the_address_of_any_form_leads_to_a_page(ann, table):
    pages = {route.path for route in routes.ROUTES if "GET" in route.methods}
    for route in routes.ROUTES:
        if route.path not in pages and route.path.count("{") == route.path.count("{table_id}"):
            page = ann.get(route.path.replace("/tables/{table_id}", table))
            assert page.status_code == 200, route.path
            assert (page.url.path == table) == ("{table_id}" in route.path)


def test_every_form_of_the_site_has_a_key(person, ann, table):
    person().press(table, "Take a seat")
    own = ("/", "/rules", "/me", "/me/tables", table)
    pages = [*map(ann.get, own), *map(person().get, own)]
    assert not [form for page in pages for form in forms_in(page) if "form_key" not in form.fields]


def test_start_carries_a_changed_option_and_an_old_tab_undoes_nothing(ann, table):
    old_tab = ann.press(table, "Add a bot: Cadet")
    ann.press(table, "Save", targeting="LEFT")
    ann.submit(form_of(old_tab, "Start the game", noise="OFF"))
    assert ann.table(table, "status options { targeting noise }") == {
        "status": "PLAYING",
        "options": {"targeting": "LEFT", "noise": "OFF"},
    }


def test_an_old_tab_does_not_bring_an_old_name_back(person, ann, table):
    other = person().press("/", "Create a table").url.path
    old_tabs = [form_of(ann.get("/"), "Create a table"), form_of(ann.get(other), "Take a seat")]
    ann.press("/me", "Save", name="Annie")
    for form in old_tabs:
        assert ann.names_at(ann.submit(form).url.path)[-1] == "Annie"


def test_an_old_tab_does_not_act_for_another_player(person, ann, table):
    old_tab, bob = form_of(ann.get("/me"), "Save", name="Annie"), person()
    bob.press("/me", "Save", name="Bob")
    ann.cookies.update(bob.cookies)
    assert "no longer the player" in alerts(ann.submit(old_tab))[0]
    assert ann.ask("{ me { name } }") == {"me": {"name": "Bob"}}


def test_an_invitation_has_a_preview_and_is_not_indexed(person, table):
    crawler = person()
    page = crawler.get(table).text
    tags = dict(re.findall(r'<meta (?:property|name)="([\w:]+)"\s+content="(.*?)">', page))
    assert (tags["og:title"], tags["robots"]) == ("Ann invites you to battle", "noindex")
    assert crawler.get(tags["og:image"]).headers["content-type"] == "image/jpeg"
    assert "noindex" not in crawler.get("/").text
    assert '<bdi translate="no">Ann</bdi> invites' in page
