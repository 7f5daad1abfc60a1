"""Every page outside a game is accessible and fits: German on a phone, and some on a laptop."""

from playwright.sync_api import expect

from tests.engine.random_games import RandomGame
from tests.harness.checks import API_ENTRIES, assert_accessible, assert_fits, drop_repeats
from tests.harness.chromium import LAPTOP, PHONE
from tests.harness.staging import stage

WIDEST_NAME = "W" * 32
ON_A_PHONE = {"viewport": PHONE, "locale": "de"}
ON_A_LAPTOP = {"viewport": LAPTOP}
REPEATED = {"/api": API_ENTRIES, "/rules": ("main tr", ".retunings > li")}


def check(page, repeated=()):
    assert_fits(page)
    drop_repeats(page, *repeated)
    assert_accessible(page)


def open_replay(open_page, site, screen):
    played = RandomGame(2).finish()
    staged = stage(site.redis_url, played.game, [WIDEST_NAME] * played.players, played.events)
    page = open_page(f"/tables/{staged.table_id}/replay?step=9", staged.tokens[0], **screen)
    page.locator("#figures summary").click()
    return page


def busy_lobby(page):
    table = page.request.post("/tables").url
    page.request.post(f"{table}/lobby/options", form={"public": "true", "card_set": "BALANCED"})
    page.request.post(f"{table}/lobby/bots", form={"level": "CADET"})
    page.request.post(f"{table}/chat", form={"message": "W" * 300})
    return table


def test_the_pages_of_a_newcomer(open_page):
    page = open_page("/", **ON_A_PHONE)
    check(page)
    for path in ("/me/tables", "/nowhere", "/rules", "/api"):
        page.goto(path)
        check(page, REPEATED.get(path, ()))


def test_the_pages_of_a_player(site, open_page):
    page = open_replay(open_page, site, ON_A_PHONE)
    check(page)

    page.request.post("/play")
    table = busy_lobby(page)
    guest = open_page(table, **ON_A_PHONE)
    check(guest)
    guest.locator("#join button").click()
    expect(guest.locator(".seat.mine")).to_be_visible()
    assert_fits(guest)

    for path in (table, "/join?code=none", "/tables", "/me/tables", "/me/transfer/none"):
        page.goto(path)
        check(page)
    page.goto("/me")
    page.locator("[action='/me/transfer'] button").click()
    expect(page.locator(".qr")).to_be_visible()
    check(page)


def test_the_pages_that_a_laptop_lays_out_differently(site, open_page):
    page = open_replay(open_page, site, ON_A_LAPTOP)
    check(page)
    for path in (busy_lobby(page), "/"):
        page.goto(path)
        check(page)
    for path in ("/rules", "/api"):
        page.goto(path)
        assert_fits(page)
