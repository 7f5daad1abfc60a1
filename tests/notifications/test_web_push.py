"""Web Push, to a push service of our own."""

import struct
import time
from email.utils import formatdate
from pathlib import Path

import pytest
from redis import Redis

from api.notifications.delivery import retry_after_ms
from api.notifications.model import allowed_origin, read_subscription, subscription_from
from api.notifications.service import Notifier
from api.services import Services
from api.settings import BadSetting, Settings
from tests.engine.position import ATTACK, DISCARD, fleet, position
from tests.harness.client import HTTP, Client, lobby, metric, seated
from tests.harness.forms import Visitor, form_of
from tests.harness.processes import RedisServer, Site, wait_until
from tests.harness.push_service import PushService

CONTACT = "mailto:host@example.org"
SUBSCRIBE = """mutation($endpoint: String!, $p256dh: String!, $auth: String!) {
  subscribePush(endpoint: $endpoint, p256dh: $p256dh, auth: $auth) { refusal { code } }
}"""

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def service():
    with PushService() as service:
        yield service


@pytest.fixture(scope="module")
def pushing(service, tmp_path_factory):
    folder = tmp_path_factory.mktemp("push")
    settings = {
        "MAGBLAST_PUSH_CONTACT": CONTACT,
        "MAGBLAST_PUSH_ORIGINS": service.origin,
        "MAGBLAST_AWAY_SECONDS": "1.5",
        "patch": "from api.tables.live import watchers; watchers.LINGER_SECONDS = 0.2",
    }
    with RedisServer(folder) as redis, Site(folder, redis.url, **settings) as site:
        yield site
    assert site.exceptions == []


def subscribe(client, device, **changes):
    refusal = client.query(SUBSCRIBE, **device.subscription | changes)["subscribePush"]["refusal"]
    return refusal and refusal["code"]


def another_device(client):
    code = client.mutate("createTransfer", "code")["code"]
    return Client(client.site, client.mutate("redeemTransfer", "token", code=code)["token"])


def start_a_game(client):
    return f"/tables/{client.start_against('CADET')}"


def end_turn(client, table_id):
    while client.decision(table_id):
        client.play(table_id, "END_PHASE")


def test_an_absent_player_is_told_once_a_turn_and_nothing_secret(pushing, service):
    drawn = position(DISCARD, ann=fleet(red="scout"), bob=fleet(red="scout", hand="beam"))
    table_id, ann, bob = seated(pushing, drawn, phase_seconds=600)
    phone = service.device()
    assert subscribe(Client(pushing, bob.token, accept_language="de"), phone) is None
    end_turn(ann, table_id)
    message = phone.next()
    assert 500 < message.pop("ttl") <= 600
    assert message == {
        "text": "Du bist am Zug.",
        "path": f"/tables/{table_id}",
        "key": bob.query("{ pushKey }")["pushKey"],
        "contact": CONTACT,
    }
    bob.play(table_id, "END_PHASE")
    # A later table's message shows that the same turn brought no second one.
    assert start_a_game(bob) == phone.next()["path"]
    end_turn(bob, table_id)
    end_turn(ann, table_id)
    assert phone.next()["path"] == f"/tables/{table_id}"


def test_a_player_who_is_looking_is_told_only_after_they_stop(pushing, service):
    table_id, ann, _ = lobby(pushing, "Ann", "Bob")
    subscribe(ann, phone := service.device())
    with ann.follow(table_id) as page:
        page.until(lambda update: update["table"]["seats"][0]["connected"])
        ann.do("startGame", tableId=table_id)
        assert start_a_game(ann) == phone.next()["path"]
    assert phone.next()["path"] == f"/tables/{table_id}"


def test_each_new_wait_in_one_turn_is_told_and_so_is_the_end_of_a_pause(pushing, service):
    attacker = fleet(red="cruiser cruiser", hand="beam beam")
    drawn = position(ATTACK, ann=attacker, bob=fleet(red="dreadnought", hand="evasive_action"))
    table_id, ann, bob = seated(pushing, drawn)
    subscribe(bob, phone := service.device())
    for _ in range(2):
        ann.play(table_id, "FIRE", noise="pew")
        assert phone.next()["text"] == "It is your move."
        bob.play(table_id, "PASS")
    ann.do("pauseTable", tableId=table_id)
    ann.do("resumeTable", tableId=table_id)
    assert phone.next()["text"] == "The pause is over."
    end_turn(ann, table_id)
    assert phone.next()["text"] == "It is your move."
    ann.do("pauseTable", tableId=table_id)
    ann.do("resumeTable", tableId=table_id)
    assert phone.next()["text"] == "It is your move."
    assert start_a_game(bob) == phone.next()["path"]


def test_a_failed_message_is_sent_again_with_the_same_token_and_no_sooner_than_asked(
    pushing, service
):
    ann = Client.guest(pushing)
    subscribe(ann, phone := service.device())
    phone.troubles += [(429, "1"), (503, None)]
    path = start_a_game(ann)
    assert [phone.next()["path"] for _ in range(3)] == [path] * 3
    assert phone.times[1] - phone.times[0] > 0.95
    assert start_a_game(ann) == phone.next()["path"]
    assert len(phone.tokens) == 1


def test_retry_after_is_seconds_or_a_date():
    assert 50_000 < retry_after_ms(formatdate(time.time() + 60, usegmt=True)) <= 60_000
    waits = [retry_after_ms(text) for text in ("7", "", "-1", "soon", "9" * 30)]
    assert waits == [7000, 0, 0, 0, 86_400_000]


async def test_a_notification_outlives_the_process_that_made_the_move(pushing, service):
    ann = Client.guest(pushing)
    subscribe(ann, phone := service.device())
    table_id = ann.do("createTable")["id"]
    ann.do("addBot", tableId=table_id)
    services = Services(pushing.redis_url, Settings(push_contact=CONTACT, away_seconds=15))
    async with services.running(worker=False):
        await services.lobby.start(await services.authenticate(ann.token, "127.0.0.1"), table_id)
    assert phone.next()["path"] == f"/tables/{table_id}"


def test_only_a_device_that_asked_for_notifications_can_renew_them(pushing, service):
    old, new = service.device(410), service.device()
    with Visitor(pushing) as ann:

        def wanted():
            return ann.get("/me/notifications/subscription").json()

        ann.press("/me", "Save", name="Ann")
        ann.post("/me/notifications/renew", data=new.subscription)
        assert wanted() is None
        ann.press("/me", "Notify this device", **old.subscription)
        path = ann.press("/", "Play against bots").url.path
        wait_until(lambda: wanted()["endpoint"] is None)
        ann.post("/me/notifications/renew", data=new.subscription)
        assert wanted()["endpoint"] == new.subscription["endpoint"]
        assert path != ann.press("/", "Play against bots").url.path == new.next()["path"]


def test_a_push_service_that_hangs_delays_no_move_and_no_other_player(pushing, service):
    ann, bob = Client.guest(pushing), Client.guest(pushing, "Bob")
    subscribe(ann, stuck := service.device())
    subscribe(bob, phone := service.device())
    stuck.answer.clear()
    table_id = ann.start_against("CADET")
    stuck.next()
    ann.play(table_id)
    assert start_a_game(bob) == phone.next()["path"]
    assert metric(pushing, 'magblast_pushes_total{status="no reply"}') == 0
    stuck.answer.set()


def test_gone_and_signed_out_devices_are_dropped_and_redirects_are_not_followed(pushing, service):
    ann = Client.guest(pushing)
    devices = {status: service.device(status) for status in (404, 410, 307, 403, 201)}
    for device in devices.values():
        subscribe(another_device(ann), device)
    silenced = []
    for mutation in ("signOut", "unsubscribePush"):
        subscribe(client := another_device(ann), device := service.device())
        assert client.refusal(mutation) is None
        silenced.append(device)
    redis = Redis.from_url(pushing.redis_url)
    key = f"mb:player-push:{ann.query('{ me { id } }')['me']['id']}"
    for statuses in (devices, (307, 403, 201)):
        path = start_a_game(ann)
        assert {devices[status].next()["path"] for status in statuses} == {path}
        # A subscription that has gone is emptied after the reply.
        wait_until(lambda: redis.hvals(key).count(b"") == 2)
    for status in (404, 410):
        assert metric(pushing, f'magblast_pushes_total{{status="{status}"')
    ann.mutate("signOutElsewhere")
    subscribe(ann, own := service.device())
    assert start_a_game(ann) == own.next()["path"]
    assert all(device.received.empty() for device in (*devices.values(), *silenced))
    assert "/redirected" not in service.paths
    assert wait_until(lambda: pushing.log.count(f"{service.origin} answered 403: check")) == 1


def test_bad_subscriptions_are_refused(pushing, service, site):
    ann, phone = Client.guest(pushing), service.device()
    for changes in ({"endpoint": f"{pushing.url}/a"}, {"p256dh": "AAAA"}, {"auth": "ä"}):
        assert subscribe(ann, phone, **changes) == "INVALID_INPUT"
    assert subscribe(Client(pushing), phone) == "UNAUTHENTICATED"
    outcomes = [subscribe(another_device(ann), phone) for _ in range(11)]
    assert outcomes == [None] * 10 + ["RATE_LIMITED"]
    assert subscribe(Client.guest(site), phone) == "INVALID_INPUT"
    assert Client(site).query("{ pushKey }") == {"pushKey": None}


@pytest.mark.parametrize(
    ("origin", "allowed"),
    [
        ("https://fcm.googleapis.com", True),
        ("https://updates.push.services.mozilla.com", True),
        ("https://web.push.apple.com", True),
        ("https://wns2-par02p.notify.windows.com", True),
        ("http://fcm.googleapis.com", False),
        ("https://fcm.googleapis.com:8443", False),
        ("https://fcm.googleapis.com.example.org", False),
        ("https://fcm.googleapis.com@example.org", False),
        ("https://example.org\\.push.apple.com", False),
        ("https://notpush.apple.com", False),
    ],
)
def test_only_known_push_services_are_allowed(origin, allowed):
    """This only reads the address. Nothing is sent."""
    assert allowed_origin(f"{origin}/abc", ()) == (origin if allowed else None)


def test_the_contact_must_be_an_address():
    with pytest.raises(BadSetting, match="MAGBLAST_PUSH_CONTACT"):
        Settings.from_environment({"MAGBLAST_PUSH_CONTACT": "me"})


async def test_every_process_has_the_same_key(pushing):
    services = Services(pushing.redis_url, Settings(push_contact=CONTACT))
    async with services.running(worker=False):
        assert (
            await services[Notifier].public_key() == Client(pushing).query("{ pushKey }")["pushKey"]
        )


def test_members_who_are_not_looking_hear_of_each_table_of_their_club(pushing, service):
    ann, bob = Client.guest(pushing), Client.guest(pushing, "Bob")
    subscribe(ann, opener := service.device())
    subscribe(bob, phone := service.device())
    club = ann.query('mutation { createClub(name: "Night Shift") { club { id } } }')
    club_id = club["createClub"]["club"]["id"]
    bob.query(f'mutation {{ joinClub(clubId: "{club_id}") {{ refusal {{ code }} }} }}')
    opening = f'mutation {{ createTable(clubId: "{club_id}") {{ table {{ id }} }} }}'
    tables = [ann.query(opening)["createTable"]["table"]["id"] for _ in range(2)]
    assert {(message["text"], message["path"]) for message in (phone.next(), phone.next())} == {
        ("Night Shift has opened a table.", f"/tables/{table_id}") for table_id in tables
    }
    for client, device in ((bob, phone), (ann, opener)):
        assert start_a_game(client) == device.next()["path"]


def test_the_profile_subscribes_and_forgetting_ends_it(pushing, service, site):
    phone = service.device()
    with Visitor(pushing) as ann:
        ann.press("/me", "Save", name="Ann")
        page = ann.press("/me", "Notify this device", **phone.subscription)
        assert "data-subscribed" in page.text
        assert "reminded an hour before your club or tournament meets" in page.text
        assert ann.press("/", "Play against bots").url.path == phone.next()["path"]
        assert "data-subscribed" not in ann.submit(form_of(page, "Stop notifying")).text
        ann.press("/me", "Notify this device", **phone.subscription)
        key = f"mb:player-push:{ann.ask('{ me { id } }')['me']['id']}"
        with Redis.from_url(pushing.redis_url) as redis:
            assert redis.ttl(key) > 0
            ann.press("/me", "Yes, forget me")
            assert not redis.exists(key)
    with Visitor(site) as bob:
        assert "not set up to send notifications" in bob.press("/me", "Save", name="Bob").text


def test_the_site_can_be_installed(site):
    assert '<link rel="manifest" href="/manifest.webmanifest">' in HTTP.get(site.url).text
    manifest = HTTP.get(f"{site.url}/manifest.webmanifest").json()
    assert (manifest["start_url"], manifest["display"]) == ("/", "standalone")
    icons = [HTTP.get(site.url + icon["src"]).content for icon in manifest["icons"]]
    assert [struct.unpack(">II", icon[16:24]) for icon in icons] == [(192, 192), (512, 512)]


def test_a_subscription_of_format_1_opens():
    stored = Path(__file__).with_name("subscription-format1.json").read_bytes()
    sent = {
        "endpoint": "https://fcm.googleapis.com/dee4731113115430",
        "p256dh": "BBg-E_EDdlha1u9cKMJktBmn1j0IHZc6Y7rultuRXFp9gMX_Kb7823831SMj_XNZ7HuxpK2jfiCY51zE"
        "ihJxKlg",
        "auth": "TFbxQRLKRGlmOEA7F5y1ag",
    }
    assert read_subscription(stored) == subscription_from(**sent, language="de", extra_origins=())
