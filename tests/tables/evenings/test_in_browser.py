"""What only a browser can show of an evening: banners and lists that keep up, and notices."""

import pytest
from playwright.sync_api import expect

from tests.harness.checks import assert_accessible, assert_fits
from tests.harness.chromium import PHONE
from tests.harness.client import lobby
from tests.harness.game_driver import button
from tests.harness.processes import Site


@pytest.fixture(scope="module")
def site(redis_server, tmp_path_factory):
    """One at which people are soon taken to have gone."""
    settings = {"MAGBLAST_RATE_LIMITS": "off", "MAGBLAST_AWAY_SECONDS": "0.5"}
    with Site(tmp_path_factory.mktemp("impatient"), redis_server.url, **settings) as site:
        yield site
    assert site.exceptions == []


def test_a_guest_inherits_the_lobby_and_its_refusal_goes_when_it_is_untrue(open_page, site):
    table_id, ann = lobby(site, "Ann")
    bob = open_page(f"/tables/{table_id}", viewport=PHONE)
    button(bob, "Take a seat").click()
    expect(button(bob, "Remove Ann")).to_be_visible()
    author = ann.table(table_id, "{ seats { author } }")["seats"][1]["author"]
    ann.do("handOnHost", tableId=table_id, author=author)
    button(bob, "Remove Ann").click()
    expect(bob.locator(".removed")).to_contain_text("Removed: Ann")
    button(bob, "Start the game").click()
    expect(bob.locator("#refusal-next")).to_contain_text("A game needs two players")
    button(bob, "Let back").click()
    expect(bob.locator(".removed")).to_have_count(0)
    ann.do("joinTable", tableId=table_id)
    expect(bob.locator("#refusal-next")).to_be_empty()


def test_a_reader_of_the_rules_is_told_that_the_game_has_begun(open_page, site):
    table_id, ann, bob = lobby(site, "Ann", "Bob")
    page = open_page("/rules", bob.token, PHONE)
    listing = open_page("/me/tables", bob.token, PHONE)
    expect(listing.locator(".state")).to_contain_text("6 seats free")
    ann.do("startGame", tableId=table_id)
    expect(page.locator("#my-news")).to_contain_text("has begun")
    expect(listing.locator(".state")).to_contain_text("Your move")
    assert_fits(listing)
    page.locator("#my-news").get_by_role("link").click()
    expect(page.locator("#question")).to_contain_text("Deploy")


def test_a_lost_seat_a_pause_and_the_next_game(open_page, site):
    table_id, ann, first_browser = lobby(site, "Ann", "Bob")
    code = first_browser.table(table_id, "{ seatCode }")["seatCode"]
    ann.do("startGame", tableId=table_id)
    host = open_page(f"/tables/{table_id}", ann.token, PHONE)
    expect(host.locator(".notice")).to_contain_text("Bob has been away")

    bob = open_page(f"/tables/{table_id}", viewport=PHONE)
    bob.get_by_role("link", name="Get your seat back").click()
    bob.get_by_label("Your seat code").fill(code)
    button(bob, "Take my seat back").click()
    expect(bob.locator("#question")).to_contain_text("Deploy")

    button(bob, "Menu").click()
    button(bob, "Pause the game").click()
    expect(host.locator(".notice", has_text="Bob has paused the game.")).to_be_visible()
    button(host, "Resume").click()
    expect(bob.locator(".notice")).to_have_count(0)

    ann.do("concede", tableId=table_id)
    button(host, "Back to the lobby").click()
    expect(host.locator("#score")).to_contain_text("Bob")
    assert_accessible(host)
    assert_fits(host)
    button(host, "I am ready").click()
    expect(host.locator("h1")).to_have_text("You are ready")
    expect(bob.locator("#result:modal")).to_be_visible()
    bob.keyboard.press("Escape")
    button(bob, "Rematch").click()
    for page in (host, bob):
        expect(page.locator("#question")).to_contain_text("Deploy")
