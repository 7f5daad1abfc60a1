"""The sheet over a game, on a phone."""

import re

from playwright.sync_api import expect

from tests.harness.chromium import PHONE
from tests.harness.client import lobby


def test_a_message_is_reported_in_two_taps_and_its_writer_removed_by_keyboard(site, open_page):
    table_id, ann, _, troll = lobby(site, "Ann", "Bob", "Troll", public=True)
    ann.do("startGame", tableId=table_id)
    troll.do("say", tableId=table_id, message="Rude " * 20)
    page = open_page(f"/tables/{table_id}", ann.token, PHONE, has_touch=True)
    trolls = open_page(f"/tables/{table_id}", troll.token, PHONE)
    page.locator("#open-talk").tap()
    page.get_by_role("link", name="Report or block").tap()
    page.get_by_role("button", name="Report Rude").tap()
    expect(page.get_by_role("button", name="Reported Rude")).to_be_visible()
    assert page.evaluate("sheet.scrollWidth <= sheet.clientWidth")

    page.locator("#person-2 summary").press("Enter")
    page.get_by_role("button", name="Yes, remove them Troll").press("Enter")
    expect(page.locator("#person-2")).to_contain_text("Anon")
    expect(page.locator("#latest")).to_contain_text("Anon has been removed")
    for part in ("#board", "#log", "#latest", "#talk"):
        expect(page.locator(part)).not_to_contain_text(re.compile("Troll|Rude"))
    expect(trolls.locator(".notices")).to_contain_text("removed")
