"""What only a browser shows: pages that take a player to their table and back, and the screen."""

import re

from playwright.sync_api import expect

from tests.harness import chromium
from tests.harness.checks import assert_accessible, assert_fits, assert_whole
from tests.harness.tournaments import Cup


def test_a_phone_is_taken_to_its_table_and_back_while_the_screen_follows(site, open_page):
    cup = Cup(site, 3, rounds=2)
    phone = open_page(cup.path, viewport=chromium.PHONE)
    screen = open_page(f"{cup.path}/screen")
    phone.get_by_label("Your name").fill("Ann")
    phone.keyboard.press("Enter")
    expect(phone.locator("#own")).to_contain_text("You are in, as Ann")
    expect(screen.locator("#gathering")).to_contain_text("4 players are in")

    cup.do("startRound")
    [first] = cup.tables()
    expect(phone).to_have_url(re.compile(f"/tables/{first}$"))
    expect(screen.locator("#tables")).to_contain_text("Ann")
    cup.do("endRound")
    phone.get_by_role("link", name="Back to the tournament").click()
    expect(phone.locator("#own")).to_contain_text("You are in place")
    assert_fits(phone)
    assert_whole(phone.locator(".ranking thead th:nth-child(n + 3)"))
    assert_accessible(phone)

    cup.do("endTournament")
    expect(phone.locator("#own")).to_contain_text("This tournament is over")
    expect(screen.get_by_label("The winners")).to_contain_text(next(iter(cup.points())))
    assert_accessible(screen)


def test_the_screen_stops_inviting_once_the_tournament_is_called_off(site, open_page):
    cup = Cup(site, 2)
    screen = open_page(f"{cup.path}/screen")
    expect(screen.locator("#gathering")).to_contain_text("2 players are in")
    cup.do("endTournament")
    expect(screen.locator("main")).to_contain_text("There is no such tournament")
