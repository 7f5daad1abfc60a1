"""What only a browser shows: the waiting page finds the game by itself."""

import re

from playwright.sync_api import expect

from api.quick_match.model import GATHER_MS
from api.storage import clock
from tests.harness import chromium
from tests.harness.checks import assert_accessible, assert_fits
from tests.harness.client import Client


def test_one_tap_leads_into_a_game_with_whoever_comes(room, open_page, monkeypatch):
    # The site's time stands still, or a slow page could miss the seconds in which two are waiting.
    began = clock.now_ms()
    monkeypatch.setattr(clock, "_local_ms", lambda: began + room.skipped_ms)
    phone, hal = open_page(at=room, viewport=chromium.PHONE), Client.guest(room, "Hal")
    phone.get_by_role("button", name="Play with people").click()
    expect(phone.locator("#waiting")).to_contain_text("only one waiting")
    assert_fits(phone)
    assert_accessible(phone)
    with phone.expect_navigation():
        phone.get_by_label("programs may play too").check()

    hal.query("mutation { quickMatch(program: true) { refusal { code } } }")
    updates = "subscription { searchUpdates { search { startsInSeconds table { id } } } }"
    with hal.socket().subscribe(updates) as s:
        expect(phone.locator("#waiting")).to_contain_text("2 players are waiting")
        # In two steps, since both must be heard from in between.
        room.skipped_ms += GATHER_MS - 1000
        s.until(lambda update: update["search"]["startsInSeconds"] == 1)
        expect(phone.locator("#countdown")).to_have_text("1")
        room.skipped_ms += 1000
        table = s.until(lambda update: update["search"]["table"])["search"]["table"]
    expect(phone).to_have_url(re.compile(f"/tables/{table['id']}$"))
