"""Names, devices, and being forgotten. Two processes serve the one site."""

import hashlib
import re
import secrets

import pytest

from tests.harness.client import Client, lobby
from tests.harness.forms import form_of
from tests.harness.processes import wait_until


def name_of(client):
    """None once the token has ended."""
    reply = client.post("{ me { name } }").json()
    if me := reply["data"]["me"]:
        return me["name"]
    assert reply["errors"][0]["extensions"] == {"code": "UNAUTHENTICATED"}
    return None


def another_device(client, site):
    code = client.mutate("createTransfer", "code")["code"]
    return Client(site, Client(site).mutate("redeemTransfer", "token", code=code)["token"])


def texts(client, table_id):
    return [event["text"] for event in client.events(table_id)]


def rename_everywhere(client, name):
    assert client.mutate("renameGuest", "player { name }", name=name)["player"] == {"name": name}


def test_seats_are_renamed_until_the_game_is_over_and_stay_distinct(site, second_site):
    table_id, ann, bob = lobby(site, "Ann", "Bbo")
    elsewhere = Client(second_site, bob.token)
    assert name_of(elsewhere) == "Bbo"
    bob.mutate("renameGuest", name="Bob")
    wait_until(lambda: name_of(elsewhere) == "Bob", 5)
    assert ann.table(table_id)["seats"][1]["name"] == "Bob"
    rename_everywhere(bob, "\u0410nn")
    assert texts(ann, table_id)[-1] == "Bob is now called \u0410nn (2)."
    ann.do("startGame", tableId=table_id)
    rename_everywhere(bob, "Bob")
    ann.do("concede", tableId=table_id)
    rename_everywhere(bob, "Robert")
    assert ann.table(table_id)["seats"][1]["name"] == "Bob"
    assert ann.do("returnToLobby", tableId=table_id)["seats"][1]["name"] == "Robert"


def test_signing_out_ends_one_token_in_every_process(site, second_site):
    ann = Client.guest(site)
    phone, cached = another_device(ann, site), Client(second_site, ann.token)
    assert name_of(cached) == "Ann"
    assert ann.refusal("signOut") is None
    assert name_of(ann) is None
    wait_until(lambda: name_of(cached) is None, 5)
    assert name_of(phone) == "Ann"


@pytest.fixture
def released_token(redis_server):
    """Makes a token as the first release stored it."""

    def released_token(client):
        token, player = secrets.token_urlsafe(32), client.query("{ me { id } }")["me"]["id"]
        key = f"mb:token:{hashlib.sha256(token.encode()).hexdigest()}"
        with redis_server.client() as redis:
            redis.set(key, f'{{"player":"{player}","format":1}}', ex=600)
        return token

    return released_token


def test_signing_out_elsewhere_ends_tokens_links_and_subscriptions(
    site, second_site, released_token
):
    table_id, ann = lobby(site, "Ann")
    lost = [another_device(ann, second_site), Client(second_site, released_token(ann))]
    assert [name_of(device) for device in lost] == ["Ann", "Ann"]
    code = lost[0].mutate("createTransfer", "code")["code"]
    with lost[1].follow(table_id) as socket:
        assert socket.next()["table"]["mySeat"] == 0
        assert ann.refusal("signOutElsewhere") is None
        wait_until(lambda: not any(map(name_of, lost)), 5)
        ann.do("say", tableId=table_id, message="Secret")
        last = socket.until(lambda update: update["refusal"] or update["events"])
    assert (last["refusal"], last["table"]) == ({"code": "UNAUTHENTICATED"}, None)
    assert Client(site).refusal("redeemTransfer", code=code) == "NOT_FOUND"
    assert name_of(Client(second_site, ann.token)) == "Ann"
    assert name_of(Client(second_site, another_device(ann, site).token)) == "Ann"


def test_only_the_newest_private_link_works(site):
    ann = Client.guest(site)
    old, new = (ann.mutate("createTransfer", "code")["code"] for _ in range(2))
    assert Client(site).refusal("redeemTransfer", code=old) == "NOT_FOUND"
    assert Client(site).refusal("redeemTransfer", code=new) is None


def test_a_forgotten_player_is_gone_from_every_table(site, second_site, redis_server):
    open_id, zoe, bob = lobby(site, "Zoe", "Bob")
    running = zoe.do("createTable")["id"]
    bob.do("joinTable", tableId=running)
    zoe.do("startGame", tableId=running)
    rename_everywhere(zoe, "Zoey")
    finished = zoe.start_against("CADET")
    zoe.do("concede", tableId=finished)
    tables = open_id, running, finished
    for table_id in tables:
        zoe.do("say", tableId=table_id, message="Call Zoe on 555")
    player, phone = zoe.query("{ me { id } }")["me"]["id"], another_device(zoe, second_site)

    assert zoe.refusal("forgetMe") is None
    wait_until(lambda: not (name_of(zoe) or name_of(phone)), 5)
    for table_id in tables:
        assert "Zoe" not in f"{bob.table(table_id)} {texts(bob, table_id)}"
    assert [(s["name"], s["isHost"]) for s in bob.table(open_id)["seats"]] == [("Bob", True)]
    assert bob.table(running)["seats"][0]["absence"] == "LEFT"
    replay = bob.table(finished, "{ replay { record verification { fair } } }")["replay"]
    assert "Zoe" not in replay["record"]
    assert replay["verification"] == {"fair": True}
    with redis_server.client() as redis:
        assert list(redis.scan_iter(f"mb:player*{player}", 10_000)) == []


def private_link(visitor):
    return re.search(r"/me/transfer/[\w-]+", visitor.press("/me", "Make a private link").text)[0]


def test_a_name_can_be_mended_in_the_lobby_and_on_the_profile(person):
    ann = person()
    table = ann.press("/", "Create a table", name="Nan").url.path
    old_tab = form_of(ann.get(table), "Rename")
    assert "x" * 40 + "</q>" in ann.press(table, "Rename", name="x" * 40).text
    assert ann.press(table, "Rename", name="Ann").url.path == table
    assert ann.names_at(table) == ["Ann"]
    ann.press("/me", "Save", name="Annie")
    ann.submit(old_tab)
    assert ann.names_at(table) == ["Annie"]


def test_a_private_links_page_tells_the_truth(person):
    ann, phone = person(), person()
    ann.press("/me", "Save", name="Ann")
    replaced, link = private_link(ann), private_link(ann)
    assert "This is your own link" in ann.get(link).text
    assert "no longer works" in phone.get(replaced).text
    phone.press(link, "Continue on this device")
    used = phone.get(link).text
    assert "no longer works" in used
    assert 'signed in as <bdi translate="no">Ann' in used
    assert "will be replaced" not in used + ann.get(link).text


@pytest.mark.parametrize(
    ("label", "told", "left"),
    [
        ("Yes, sign out here", "You are signed out", [None, "Ann"]),
        ("Sign out everywhere else", "other devices are signed out", ["Ann", None]),
        ("Yes, forget me", "has forgotten you", [None, None]),
    ],
)
def test_the_profile_signs_out_and_forgets(person, label, told, left):
    def names(*visitors):
        return [(each.ask("{ me { name } }")["me"] or {}).get("name") for each in visitors]

    ann, phone = person(), person()
    ann.press("/me", "Save", name="Ann")
    phone.press(private_link(ann), "Continue on this device")
    form, stolen = form_of(ann.get("/me"), label), person(like=ann)
    for _ in range(2):
        assert told in ann.submit(form).text
    assert names(ann, phone, stolen) == [*left, left[0]]
    for visitor, name in zip((ann, phone), left, strict=True):
        if name is None:
            visitor.press("/me", "Save", name="New")
            assert names(visitor) == ["New"]
    assert "New" not in names(stolen)
