"""The table on a TV, from the invitation to the next game."""

from playwright.sync_api import expect

from tests.harness.checks import assert_accessible
from tests.harness.client import Client, lobby
from tests.harness.game_driver import Table, crowded

TV = {"width": 1920, "height": 1080}
_OFF_SCREEN = """() => [...document.querySelectorAll(".fleet, .ship, bdi")].filter((each) => {
  const { left, top, right, bottom } = each.getBoundingClientRect();
  return left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
}).length"""


def test_it_follows_a_group_from_the_lobby_to_the_podium_and_on(open_page, site):
    table_id, ann = lobby(site, "Ann")
    link = open_page(f"/tables/{table_id}", ann.token).get_by_role("link", name="on a TV")
    page = open_page(link.get_attribute("href"), ann.token, TV)
    page.clock.install()
    bob = Client.guest(site, "Bob")
    bob.do("joinTable", tableId=table_id)
    expect(page.locator(".gathering li")).to_have_text(["Ann", "Bob"])
    assert_accessible(page)

    ann.do("startGame", tableId=table_id)
    expect(page.locator(".fleet")).to_have_count(2)
    ann.do("pauseTable", tableId=table_id)
    expect(page.locator(".paused")).to_have_text("Ann has paused the game.")
    bob.do("concede", tableId=table_id)
    expect(page.locator(".podium .awards li > .player")).to_have_text(["Ann", "Bob"])

    ann.do("returnToLobby", tableId=table_id)
    expect(page.locator(".podium[data-followed]")).to_be_attached()
    page.clock.fast_forward(10_000)
    expect(page.locator(".gathering h2")).to_have_text("Game 2")
    expect(page.locator(".gathering .wins")).to_have_text(["Wins1", "Wins0"])


def test_eight_fleets_fit_at_twice_the_size_and_a_shot_is_seen_with_its_noise(open_page, site):
    table = Table(open_page, site, crowded())
    page = open_page(f"{table.path}/screen", table.tokens[0], TV)
    expect(page.locator(".ship")).to_have_count(52)
    assert page.evaluate(_OFF_SCREEN) == 0
    assert page.locator(".ship .hull").first.bounding_box()["height"] >= 36
    table.move(0, "fire", "Kaboom")
    expect(page.locator("#f0 .bubble")).to_have_text("Kaboom")
    expect(page.locator("#latest")).to_contain_text("Ann")
