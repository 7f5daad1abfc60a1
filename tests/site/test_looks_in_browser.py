"""Every page outside a game is accessible and fits: English on a laptop, German on a phone."""

import pytest
from playwright.sync_api import expect

from tests.engine.random_games import RandomGame
from tests.harness.checks import API_ENTRIES, assert_accessible, assert_fits, drop_repeats
from tests.harness.chromium import LAPTOP, PHONE
from tests.harness.staging import stage

WIDEST_NAME = "W" * 32


@pytest.fixture(params=[(LAPTOP, "en"), (PHONE, "de")], ids=["laptop", "phone"])
def screen(request):
    viewport, locale = request.param
    return {"viewport": viewport, "locale": locale}


def check(page, laptop_too=False):
    """axe-core is slow, so on the laptop it sees only the home page, a lobby and a replay."""
    assert_fits(page)
    if laptop_too or page.viewport_size == PHONE:
        drop_repeats(page, *API_ENTRIES, "main tr", ".retunings > li")
        assert_accessible(page)


def test_the_pages_of_a_newcomer(open_page, screen):
    page = open_page("/", **screen)
    check(page, laptop_too=True)
    for path in ("/me/tables", "/nowhere", "/rules", "/api"):
        page.goto(path)
        check(page)


def test_the_pages_of_a_player(site, open_page, screen):
    played = RandomGame(2).finish()
    staged = stage(site.redis_url, played.game, [WIDEST_NAME] * played.players, played.events)
    page = open_page(f"/tables/{staged.table_id}/replay?step=9", staged.tokens[0], **screen)
    page.locator("#figures summary").click()
    check(page, laptop_too=True)

    page.request.post("/play")
    table = page.request.post("/tables").url
    page.request.post(f"{table}/lobby/options", form={"public": "true", "card_set": "BALANCED"})
    page.request.post(f"{table}/lobby/bots", form={"level": "CADET"})
    page.request.post(f"{table}/chat", form={"message": "W" * 300})
    guest = open_page(table, **screen)
    check(guest, laptop_too=True)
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
