"""The pages outside a game, as plain HTTP: cookies, caching, refusals and bad input."""

import html
import re

import pytest

from api import routes
from api.records.format import read_record
from api.records.verify import check_fairness
from api.tables.play import pages as game_pages
from engine.cards import CARDS, COMMAND_CARDS, COMMANDERS, SHIPS, commanders_for
from engine.game import Game
from engine.options import CardSet, Rules
from engine.presets import Preset, rules_of
from engine.replay import steps
from tests.engine.random_games import RandomGame
from tests.harness.client import HTTP
from tests.harness.forms import Visitor, forms_in
from tests.harness.processes import RedisServer, Site
from tests.harness.staging import stage

HOSTILE = "<img src=x onerror=a()>\"'{{7}}%s"
# The game's own routes have their tests beside the game's.
ROUTES = [route for route in routes.ROUTES if route not in game_pages.ROUTES]
POSTS = [route.path for route in ROUTES if "POST" in route.methods]


@pytest.fixture
def visitor(site):
    clients = []

    def visitor(**headers):
        clients.append(client := Visitor(site, **headers))
        client.follow_redirects = False
        return client

    yield visitor
    for client in clients:
        client.close()


@pytest.fixture(scope="module")
def finished(site):
    played = RandomGame(0).finish()
    table_id = stage(site.redis_url, played.game, [HOSTILE, HOSTILE[:-1]], played.events).table_id
    return f"/tables/{table_id}", played


def new_table(client, **fields):
    return client.post("/tables", data=fields).headers["location"]


def stored(client, table, fields):
    query = f'{{ table(id: "{table.rpartition("/")[2]}") {{ {fields} }} }}'
    return client.post("/graphql", json={"query": query}).json()["data"]["table"]


def refusals(response):
    return re.findall(r'role="alert"[^>]*>([^<]+)<', response.text)


def test_an_empty_post_starts_a_game_against_a_bot(visitor):
    ann = visitor()
    table = ann.post("/play").headers["location"]
    assert stored(ann, table, "status mySeat seats { bot }") == {
        "status": "PLAYING",
        "mySeat": 0,
        "seats": [{"bot": None}, {"bot": "CADET"}],
    }


def test_the_name_and_the_bots_can_be_chosen(visitor):
    ann = visitor()
    reply = ann.post("/play", data={"name": " Änn ", "bots": "7", "level": "CADET"})
    seats = stored(ann, reply.headers["location"], "seats { name bot }")["seats"]
    assert seats[0]["name"] == "Änn"
    assert [seat["bot"] for seat in seats[1:]] == ["CADET"] * 7


@pytest.mark.parametrize("https", [False, True])
def test_the_cookie_is_the_api_token_and_is_guarded(visitor, https):
    client = visitor(**({"x-forwarded-proto": "https"} if https else {}))
    cookie = client.post("/tables", data={"name": "Ann"}).headers["set-cookie"]
    token, *flags = cookie.removeprefix("magblast_token=").split("; ")
    assert {"HttpOnly", "SameSite=lax"} <= set(flags)
    assert ("Secure" in flags) == https
    me = visitor(authorization=f"Bearer {token}").post("/graphql", json={"query": "{me{name}}"})
    assert me.json()["data"] == {"me": {"name": "Ann"}}


def test_the_front_page_renews_a_cookie_but_makes_no_guest(visitor):
    ann = visitor()
    assert "magblast_token" not in ann.get("/").cookies
    new_table(ann)
    token = ann.cookies["magblast_token"]
    assert ann.get("/").cookies["magblast_token"] == token
    assert "magblast_token" not in visitor(cookie="magblast_token=unknown").get("/").cookies


@pytest.mark.parametrize(
    "header", [{"origin": "https://a.example"}, {"sec-fetch-site": "cross-site"}]
)
def test_every_post_from_another_site_is_refused(visitor, header):
    ann = visitor()
    table = new_table(ann)
    before = stored(ann, table, "cursor")
    for path in POSTS:
        reply = ann.post(path.replace("/tables/{table_id}", table), headers=header)
        assert (reply.status_code, reply.cookies.get("magblast_token")) == (403, None), path
    assert stored(ann, table, "cursor") == before


def test_static_files_are_cached_for_ever_and_pages_never(visitor):
    client = visitor()
    page = client.get("/")
    assert page.headers["cache-control"] == "no-store"
    assert "default-src 'self'" in page.headers["content-security-policy"]
    paths = set(re.findall(r'"(/static/[^"#]+)', page.text))
    assert len(paths) >= 4
    for path in paths:
        assert "immutable" in client.get(path).headers["cache-control"]
    assert client.get("/static/other/base.css").headers["cache-control"] == "no-store"


def test_the_language_switch_beats_the_browser_and_stays_on_this_site(visitor):
    client = visitor(**{"accept-language": "de"})
    assert "Gegen Bots spielen" in client.get("/").text
    elsewhere = ["//a.example", "/\\a.example", "https://a.example", "/\t/a.example", "/\n", ""]
    for typed, path in {
        "/tables?after=1.a": "/tables?after=1.a",
        **dict.fromkeys(elsewhere, "/"),
    }.items():
        reply = client.post("/language", data={"language": "en", "next": typed})
        assert reply.headers["location"] == path
    assert "Play against bots" in client.get("/").text
    assert client.post("/language", data={"language": "tlh"}).status_code == 400


def test_a_code_is_found_in_any_case_and_spacing_or_in_a_link(visitor):
    table = new_table(visitor())
    code = table.rpartition("/")[2]
    written = f"{code[:4]}-{code[4:]}"
    for typed in (
        " ".join(code.upper()),
        written,
        f"See http://h{table}?a#b !",
        f"Table {written.upper()} · Mag Blast",
        f"Join this last-gasp game: „Tisch {written.upper()}“",
    ):
        assert visitor().get("/join", params={"code": typed}).headers["location"] == table
    private = visitor().get("/join", params={"code": " https://h/me/transfer/a-B_1 "})
    assert private.headers["location"] == "/me/transfer/a-B_1"


def test_a_refused_post_says_why_and_a_wrong_code_stays_in_its_field(visitor):
    ann, bob, long = visitor(), visitor(), "x" * 400
    table = new_table(ann)
    for reply in (
        bob.post("/play", data={"name": long}),
        bob.post("/tables", data={"name": long}),
        bob.post("/me/name", data={"name": long}),
        bob.post(f"{table}/lobby/join", data={"name": long}),
        ann.post(f"{table}/chat", data={"message": long}),
    ):
        assert reply.status_code == 400 and "too long" in reply.text
    assert "magblast_token" not in bob.cookies
    lost = bob.get("/join", params={"code": "nowhere"}, follow_redirects=True)
    assert (lost.url.path, len(refusals(lost))) == ("/", 1)
    assert 'value="nowhere"' in lost.text


def test_only_the_host_runs_the_lobby(visitor):
    ann, bob = visitor(), visitor()
    table = new_table(ann, name="Ann")
    bob.post(f"{table}/lobby/join")
    fields = {"level": "CADET", "seat": "0", "occupant": "Ann", "public": "true"}
    for action in ("bots", "remove", "options", "start"):
        reply = bob.post(f"{table}/lobby/{action}", data=fields)
        assert reply.status_code == 403 and "Only the host can do that." in reply.text


@pytest.mark.slow
def test_every_option_on_offer_is_accepted_and_shown(visitor):
    ann = visitor()
    table = new_table(ann)
    menus = re.findall(r'<select id="(\w+)"(.*?)</select>', ann.get(table).text, re.S)
    assert len(menus) == 15
    for name, menu in menus:
        for value in reversed(re.findall(r'value="(.*?)"', menu)):
            page = ann.post(f"{table}/lobby/options", data={name: value}, follow_redirects=True)
            assert re.search(f'name="{name}"((?!</select>).)*"{value}" selected', page.text, re.S)
    ann.post(f"{table}/lobby/options", data={"phase_seconds": "7200", "bot_pause_seconds": "0.25"})
    invitation = visitor().get(table).text
    assert "2 hours" in invitation
    assert "0.25 seconds" in invitation


def test_the_public_list_is_paged_and_leaves_out_unlisted_tables(visitor):
    ann = visitor()
    unlisted, *public = (new_table(ann) for _ in range(14))
    for table in public:
        ann.post(f"{table}/lobby/options", data={"public": "true"})
    pages, following = [], ["/tables"]
    while following:
        page = ann.get(following[0]).text
        pages.append(re.findall(r'href="(/tables/\w+)"', page))
        following = re.findall(r'rel="next"\s+href="(.*?)"', page)
    listed = [table for page in pages for table in page]
    assert len(pages[0]) == 12
    assert [table for table in listed if table in (unlisted, *public)] == public[::-1]


def test_hostile_names_stay_text(visitor, finished):
    ann = visitor()
    table = new_table(ann, name=HOSTILE)
    ann.post(f"{table}/chat", data={"message": HOSTILE})
    ann.post(f"{table}/lobby/options", data={"public": "true"})
    ann.post("/play")
    own = ("/", table, "/tables", "/me/tables", "/me", "/me/transfer/x", f"{finished[0]}/replay")
    for page in (
        *map(ann.get, own),
        visitor().get(table),
        ann.get("/join", params={"code": HOSTILE}, follow_redirects=True),
    ):
        assert "<img" not in page.text, page.url
        assert HOSTILE in html.unescape(page.text), page.url


@pytest.mark.parametrize("junk", ["", "\0\u202e", "-1", "9" * 5000, "²", "nan", "null", HOSTILE])
@pytest.mark.slow
def test_bad_input_never_breaks_a_route(visitor, finished, junk):
    names = "name bots level code language next seat occupant message after step version"
    options = "targeting public phase_seconds bot_pause_seconds"
    ann = visitor()
    fields, tables = dict.fromkeys(names.split(), junk), (new_table(ann), finished[0])
    for option in options.split():
        assert ann.post(f"{tables[0]}/lobby/options", data={option: junk}).status_code < 500
    for route in ROUTES:
        # A bad address is refused before its fields are read, so once is enough.
        places = tables if junk else (*tables, "/tables/%00%ff")
        for path in {route.path.replace("/tables/{table_id}", table) for table in places}:
            if path in ("/rules", "/api"):  # They read no input.
                continue
            if "GET" in route.methods:
                reply = ann.get(
                    path, params={key: fields[key] for key in ("code", "after", "step", "version")}
                )
            else:
                reply = ann.post(path, data=fields)
            assert reply.status_code < 500, path


@pytest.mark.parametrize(
    ("kind", "body"),
    [
        ("multipart/form-data", b"no boundary"),
        ("multipart/form-data; boundary=b", b"not a form"),
        ("application/x-www-form-urlencoded", b"name=\xff%ff&level=%"),
        (
            "multipart/form-data; boundary=b; charset=utf-7",
            b'--b\r\nContent-Disposition: form-data; name="name"\r\n\r\n+2AA-\r\n--b--\r\n',
        ),
        (
            "multipart/form-data; boundary=b",
            b'--b\r\nContent-Disposition: form-data; name="public"; filename="a"\r\n\r\n\r\n--b--',
        ),
    ],
)
@pytest.mark.slow
def test_a_broken_form_never_breaks_a_route(visitor, kind, body):
    ann = visitor()
    table = new_table(ann)
    for path in POSTS:
        path = path.replace("/tables/{table_id}", table)
        assert ann.post(path, content=body, headers={"content-type": kind}).status_code < 500, path


def test_an_unfinished_game_has_no_replay_and_no_record(site, visitor):
    game, events = Game.start(2, Rules(), "a secret seed")
    staged = stage(site.redis_url, game, ["Ann", "Bob"], events)
    ann = visitor(authorization=f"Bearer {staged.tokens[0]}")
    for path in ("replay", "replay?step=1", "record.json"):
        reply = ann.get(f"/tables/{staged.table_id}/{path}")
        assert reply.status_code == 409
        assert "not over yet" in reply.text
        assert "a secret seed" not in reply.text


def test_the_downloaded_record_verifies(visitor, finished):
    table, played = finished
    reply = visitor().get(f"{table}/record.json")
    record = read_record(reply.content)
    assert reply.headers["content-disposition"].startswith("attachment")
    assert list(record.events) == played.events
    assert check_fairness(record).shuffles >= 3


def test_every_step_of_a_replay_is_told_and_there_are_no_others(visitor, finished):
    table, played = finished
    client, last = visitor(**{"hx-request": "true"}), len(steps(played.events))
    for step in range(1, last + 1):
        assert re.search(r'id="told"[^>]*>[^<]', client.get(f"{table}/replay?step={step}").text)
    for step in (0, last + 1):
        assert client.get(f"{table}/replay?step={step}").status_code == 404


def test_a_game_conceded_during_setup_has_a_replay(site, visitor):
    game, events = Game.start(2, Rules(), "short")
    events += game.concede(0)
    table_id = stage(site.redis_url, game, ["Ann", "Bob"], events).table_id
    assert "Bob</bdi> won" in visitor().get(f"/tables/{table_id}/replay").text


def test_the_rules_show_every_card_ship_ruling_and_retuning(visitor):
    page = html.unescape(visitor().get("/rules").text)
    for printed in (*CARDS, *SHIPS.values(), *COMMAND_CARDS.values()):
        assert printed.name in page.replace("\N{SOFT HYPHEN}", "")
    assert all(card.text in page for card in CARDS)
    assert page.count('class="ruling"') == 19
    assert "aquach/mag-blast" in page
    tuned_for = Rules(card_set=CardSet.BALANCED), rules_of(Preset.FRIENDLY), rules_of(Preset.TEAMS)
    changes = [
        f": {getattr(new, figure)} instead of {getattr(old, figure)}."
        for rules in tuned_for
        for old, new in zip(
            COMMANDERS[CardSet.CLASSIC].values(), commanders_for(rules).values(), strict=True
        )
        for figure in ("hull", "uses", "cards", "bounty", "extra_cards")
        if getattr(old, figure) != getattr(new, figure)
    ]
    assert re.findall(r": \d+ instead of \d+\.", page) == changes


def test_without_redis_there_is_a_503_page(tmp_path):
    with RedisServer(tmp_path) as redis, Site(tmp_path, redis.url, "--no-worker") as site:
        redis.kill()
        reply = HTTP.post(f"{site.url}/play")
        fields = {"form_key": ".1", "name": "Ann"}
        cookie = {"cookie": "magblast_browser=b"}
        form = HTTP.post(f"{site.url}/play", data=fields, headers=cookie)
    assert reply.status_code == 503
    assert "cannot be reached" in reply.text
    assert form.status_code == 503 and form.headers["retry-after"] == "1"
    assert forms_in(form)[-1].fields == {"form_key": ".1", "name": "Ann"}
