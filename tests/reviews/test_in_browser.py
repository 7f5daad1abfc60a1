"""Asking for a review, and moving through the replay by it."""

from playwright.sync_api import expect

from engine.presets import Preset, rules_of
from tests.harness.checks import assert_accessible, assert_fits, assert_whole
from tests.harness.chromium import PHONE
from tests.harness.staging import stage
from tests.reviews.games import timid_game


def test_the_plot_and_the_replay_follow_each_other(site, open_page):
    game, events = timid_game()
    table_id, tokens = stage(site.redis_url, game, ["Ann", "Bob"], events)
    page = open_page(f"/tables/{table_id}/replay", tokens[0])
    moment, when = page.locator("#moment"), page.locator("#plot-when")
    page.click("#on")
    expect(moment).to_have_attribute("data-step", "2")
    page.click("#ask-for-review")
    expect(page.locator("#plot")).to_be_in_viewport(timeout=120_000)
    expect(moment).to_have_attribute("data-step", "2")
    assert_accessible(page)

    page.click("#last")
    expect(when).to_have_text("End of the game")
    expect(page.locator("#plot-cursor")).to_have_attribute("x1", "100%")
    expect(page.locator(".plot li")).to_have_text(["Ann 0%", "Bob 100%"])

    for key in ("Home", "ArrowRight", "ArrowRight"):
        page.press("#plot", key)
    expect(page.locator("#caption")).to_contain_text("Round 2")
    expect(when).to_contain_text("Round 2")
    expect(page.locator("#plot")).to_have_attribute("aria-valuenow", "2")
    expect(page.locator("#plot")).to_be_in_viewport()

    link = page.locator(".better-moves a").first
    link.click()
    expect(moment).to_have_attribute("data-step", link.get_attribute("data-step"))
    expect(page.locator("#told dt")).to_have_text(["Played", "Better"])
    expect(page.locator(".sides .better").first).to_be_in_viewport()
    assert_accessible(page)
    page.click("#on")
    expect(page.locator("#moment .better")).to_have_count(0)


def test_eight_players_fit_a_phone_in_german(site, open_page):
    game, events = timid_game(8, rules_of(Preset.FRIENDLY))
    names = [f"Commodore Longname {letter}" for letter in "ABCDEFGH"]
    table_id, _ = stage(site.redis_url, game, names, events)
    page = open_page(f"/tables/{table_id}/replay", viewport=PHONE, locale="de", has_touch=True)
    expect(page.locator("#player > .keys")).to_be_hidden()
    page.get_by_role("button", name="Spiel analysieren").tap()
    expect(page.locator(".strip")).to_have_count(8, timeout=120_000)
    expect(page.locator("#plot")).to_be_in_viewport(ratio=1)
    assert_fits(page)
    assert_accessible(page)

    width = page.locator("#plot").bounding_box()["width"]
    page.tap("#plot", position={"x": width / 2, "y": 100})
    expect(page.locator("#plot-when")).to_contain_text("Longname")
    assert_whole(page.locator("#plot-when, .plot li span"))
    page.tap("#plot", position={"x": width - 2, "y": 100})
    expect(page.locator("#plot-when")).to_have_text("Spielende")
    expect(page.locator("#scrubber")).to_have_value(page.get_attribute("#scrubber", "max"))
