"""What only a browser shows: a latecomer's page follows the table into its next game."""

import re

from playwright.sync_api import expect

from tests.harness import chromium
from tests.harness.checks import assert_accessible, assert_fits
from tests.harness.client import lobby, rematch


def test_a_latecomer_is_taken_into_the_rematch(site, open_page):
    table_id, ann, bob = lobby(site, "Ann", "Bob")
    ann.do("startGame", tableId=table_id)
    phone = open_page(f"/tables/{table_id}", viewport=chromium.PHONE)
    with phone.expect_navigation():
        phone.get_by_role("link", name="Join the next game").click()
    assert_fits(phone)
    assert_accessible(phone)
    phone.get_by_label("Your name").fill("Dan")
    phone.keyboard.press("Enter")
    expect(phone.get_by_text("You are on the list for the next game.")).to_be_visible()

    bob.do("concede", tableId=table_id)
    expect(phone.get_by_role("dialog")).to_contain_text("Waiting for the next game: Dan")
    following = rematch(table_id, ann, bob)
    expect(phone).to_have_url(re.compile(f"/tables/{following['id']}$"))
    assert [seat["name"] for seat in following["seats"]] == ["Ann", "Bob", "Dan"]
