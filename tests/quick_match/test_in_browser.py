"""What only a browser shows: the waiting page finds the game by itself."""

import re

from playwright.sync_api import expect

from tests.harness import chromium
from tests.harness.checks import assert_accessible, assert_fits
from tests.harness.client import Client


def test_one_tap_leads_into_a_game_with_whoever_comes(site, open_page):
    phone, hal = open_page(viewport=chromium.PHONE), Client.guest(site, "Hal")
    phone.get_by_role("button", name="Play with people").click()
    expect(phone.locator("#waiting")).to_contain_text("only one waiting")
    assert_fits(phone)
    assert_accessible(phone)
    with phone.expect_navigation():
        phone.get_by_label("programs may play too").check()

    hal.query("mutation { quickMatch(program: true) { refusal { code } } }")
    with hal.socket().subscribe("subscription { searchUpdates { search { table { id } } } }") as s:
        expect(phone.locator("#waiting")).to_contain_text("2 players are waiting")
        table = s.until(lambda update: update["search"]["table"])["search"]["table"]
    expect(phone).to_have_url(re.compile(f"/tables/{table['id']}$"))
