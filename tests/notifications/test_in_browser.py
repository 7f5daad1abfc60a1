"""Notifications in a real browser. Only its link to a push service is replaced."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.engine.position import fleet, position
from tests.harness.client import lobby, seated
from tests.harness.processes import Site, wait_until
from tests.harness.push_service import PushService
from tests.site.test_flows_in_browser import press
from tests.tables.play.in_browser.test_network import set_hidden

PUSH_MANAGER = """
PushManager.prototype.subscribe = async (options) => {
  localStorage.key_used = options.applicationServerKey;
  const { endpoint, ...keys } = %s;
  return { toJSON: () => ({ endpoint, keys }) };
};
PushManager.prototype.getSubscription = async () => localStorage.key_used && { unsubscribe() {} };
"""
# In the service worker: the browser has dropped its subscription, and makes this one when asked.
REPLACE_SUBSCRIPTION = """({ endpoint, ...keys }) => {
  PushManager.prototype.getSubscription = async () => null;
  PushManager.prototype.subscribe = async () => ({ toJSON: () => ({ endpoint, keys }) });
  ExtendableEvent.prototype.waitUntil = () => {};
  dispatchEvent(new ExtendableEvent("pushsubscriptionchange"));
}"""
SHOWN = """async () => {
  const shown = await (await navigator.serviceWorker.ready).getNotifications();
  return shown.map(({ body, tag }) => [body, tag]);
}"""


@pytest.fixture(scope="module")
def pushing(redis_server, tmp_path_factory):
    with PushService() as service:
        settings = {
            "MAGBLAST_PUSH_CONTACT": "https://example.org",
            "MAGBLAST_PUSH_ORIGINS": service.origin,
            "MAGBLAST_AWAY_SECONDS": "3",
            "MAGBLAST_RATE_LIMITS": "off",
        }
        with Site(tmp_path_factory.mktemp("push"), redis_server.url, **settings) as site:
            yield site, service


def test_notifications_are_turned_on_and_shown(open_page, pushing):
    site, service = pushing
    device = service.device()
    table_id, ann, bob = seated(site, position(ann=fleet(red="scout"), bob=fleet(red="scout")))
    page = open_page("/", bob.token, at=site, full=True, permissions=["notifications"])
    page.add_init_script(PUSH_MANAGER % json.dumps(device.subscription))
    page.goto("/me")
    press(page, "Notify this device")
    expect(page.get_by_role("button", name="Stop notifying")).to_be_visible()
    assert page.evaluate("localStorage.key_used") == bob.query("{ pushKey }")["pushKey"]

    devtools, registrations = page.context.new_cdp_session(page), []
    devtools.on(
        "ServiceWorker.workerRegistrationUpdated",
        lambda e: registrations.extend(e["registrations"]),
    )
    devtools.send("ServiceWorker.enable")
    wait_until(lambda: page.evaluate("1") and registrations)
    message = json.dumps({"text": "Pushed", "path": "/tables/a"})
    target = {"origin": site.url, "registrationId": registrations[0]["registrationId"]}

    def push_and_list():
        # Listing while a notification is appearing can lose it, so each try pushes again.
        devtools.send("ServiceWorker.deliverPushMessage", target | {"data": message})
        page.wait_for_timeout(500)
        return page.evaluate(SHOWN)

    assert wait_until(push_and_list) == [["Pushed", "/tables/a"]]

    renewed = service.device()
    page.context.service_workers[0].evaluate(REPLACE_SUBSCRIPTION, renewed.subscription)
    wanted = "/me/notifications/subscription"
    wait_until(lambda: renewed.path in page.request.get(wanted).text())

    # The game starts while the lobby is hidden, and another waits while its table is.
    lobby_id, host = lobby(site, "Cy")
    bob.do("joinTable", tableId=lobby_id)
    for path, act in (
        (f"/tables/{lobby_id}", lambda: host.do("startGame", tableId=lobby_id)),
        (f"/tables/{table_id}", lambda: ann.play(table_id, "END_PHASE")),
    ):
        with page.expect_request(re.compile(r"/(lobby|updates)\?")):
            page.goto(path)
        page.add_init_script("document.__defineGetter__('hidden', () => sessionStorage.hidden)")
        with page.expect_request(re.compile("&hidden")):
            page.evaluate("sessionStorage.hidden = 'yes'")
            set_hidden(page, True)
        act()
        assert renewed.next()["path"] == path
        expect(page.locator("#question[data-decision]")).to_be_visible()
        wait_until(lambda table=path[8:]: bob.table(table)["seats"][1]["connected"])
        page.evaluate("delete sessionStorage.hidden")

    for script, told in (
        ("delete window.PushManager", "cannot receive notifications"),
        (
            "navigator.standalone = false; navigator.__defineGetter__('maxTouchPoints', () => 5)",
            "Home Screen",
        ),
        ("window.__defineGetter__('isSecureContext', () => false)", "need HTTPS"),
    ):
        page.add_init_script(script)
        page.goto("/me")
        expect(page.locator("#notifications .warning:visible")).to_contain_text(told)
        expect(page.locator("#notifications button:visible")).to_have_count(0)
