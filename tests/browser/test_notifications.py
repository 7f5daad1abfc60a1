"""Notifications in a real browser. Only its link to a push service is replaced."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.test_site_flows import press
from tests.engine.position import fleet, position
from tests.harness.client import seated
from tests.harness.processes import Site, wait_until
from tests.harness.push_service import PushService

PUSH_MANAGER = """
PushManager.prototype.subscribe = async (options) => {
  localStorage.key_used = options.applicationServerKey;
  const { endpoint, ...keys } = %s;
  return { toJSON: () => ({ endpoint, keys }) };
};
PushManager.prototype.getSubscription = async () => localStorage.key_used && { unsubscribe() {} };
"""
SHOWN = """async () => {
  const shown = await (await navigator.serviceWorker.ready).getNotifications();
  return shown.map(({ body, tag }) => [body, tag]);
}"""

# Notes each notification of the page once the browser has shown it.
NOTE_SHOWN = """() => {
  const show = ServiceWorkerRegistration.prototype.showNotification;
  window.shown = [];
  ServiceWorkerRegistration.prototype.showNotification = async function (title, options) {
    await show.call(this, title, options);
    shown.push([options.body, options.tag]);
  };
}"""


@pytest.fixture(scope="module")
def pushing(redis_server, tmp_path_factory):
    with PushService() as service:
        settings = {
            "MAGBLAST_PUSH_CONTACT": "https://example.org",
            "MAGBLAST_PUSH_ORIGINS": service.origin,
            "MAGBLAST_RATE_LIMITS": "off",
        }
        with Site(tmp_path_factory.mktemp("push"), redis_server.url, **settings) as site:
            yield site, service.device()


def test_notifications_are_turned_on_and_shown(open_page, pushing):
    site, device = pushing
    table_id, ann, bob = seated(site, position(ann=fleet(red="scout"), bob=fleet(red="scout")))
    page = open_page("/", bob.token, at=site, permissions=["notifications"])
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

    page.goto(f"/tables/{table_id}")
    expect(page.locator("#question")).to_contain_text("Ann")
    page.evaluate("Object.defineProperty(document, 'hidden', { value: true }); 0")
    page.evaluate(NOTE_SHOWN)
    ann.play(table_id, "END_PHASE")
    wait_until(lambda: ["Your move!", f"/tables/{table_id}"] in page.evaluate("shown"))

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
