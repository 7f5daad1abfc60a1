"""The table needs no colours, and is light."""

import json
from functools import partial

import pytest
from playwright.sync_api import expect

from engine.options import OpeningRule, Rules
from tests.engine.position import fleet, position
from tests.harness.chromium import LAPTOP, PHONE
from tests.harness.game_driver import Table, card, crowded, ship
from tests.harness.timing import stop_polling


def test_zones_turrets_and_the_turn_are_told_without_colour(open_page, site):
    page = Table(open_page, site, position(ann=fleet(red="gunship"), bob=fleet())).open(1)

    def drawings(selector):
        return {use.get_attribute("href") for use in page.locator(f"{selector} use").all()}

    expect(page.locator("#f0 .mark:visible")).to_have_text(["Yellow", "Green", "Red", "Blue"])
    assert len(drawings("#f0 .mark")) == 4
    assert len(drawings("#f0 .guns")) == 3
    expect(page.locator("#f0 .on-turn")).to_be_visible()
    expect(page.locator("#f1 .on-turn")).to_be_hidden()


def test_a_truce_shields_command_ships_and_aiming_dims_what_is_out_of_reach(open_page, site):
    game = position(
        rules=Rules(opening=OpeningRule.TRUCE),
        round=1,
        ann=fleet(red="gunship", hand="beam"),
        bob=fleet(red="scout", blue="cruiser"),
    )
    table = Table(open_page, site, game)
    page, screen = table.open(), open_page(f"{table.path}/screen")
    for each in (page, screen):
        expect(each.locator("#f1 .command")).to_have_css("border-style", "dashed")
    out_of_reach = ship(page, game.bob.cruiser).locator(".shape")
    expect(out_of_reach).not_to_have_css("opacity", "0.35")
    card(page, "beam_blast").click()
    expect(out_of_reach).to_have_css("opacity", "0.35")
    expect(ship(page, game.bob.scout).locator(".shape")).not_to_have_css("opacity", "0.35")


def test_the_first_load_is_under_80_kb_and_all_that_follows_under_150(open_page, site):
    page = Table(open_page, site, crowded()).open(cold=True)
    card(page, "beam_blast").click()
    sizes = page.evaluate(
        "performance.getEntries().map((e) => [e.name, e.transferSize ?? 0, e.startTime])"
    )
    playable = page.evaluate("performance.getEntriesByType('navigation')[0].loadEventStart")
    later = {url: size for url, size, start in sizes if start >= playable}
    assert any("weapons.js" in url for url in later) and sum(later.values()) < 150_000
    sizes = [(url, size) for url, size, start in sizes if start < playable]
    for name in ("htmx.min.js", "picking.js"):
        assert any(name in url and size for url, size in sizes)
    assert sum(size for _, size in sizes) < 80_000


def most_elements_restyled(page, action):
    browser = page.context.browser
    browser.start_tracing(page=page, categories=["devtools.timeline"])
    action()
    page.evaluate("document.body.offsetWidth")
    events = json.loads(browser.stop_tracing())["traceEvents"]
    passes = [event["args"] for event in events if event["name"] == "UpdateLayoutTree"]
    return max((each.get("elementCount", 0) for each in passes), default=0)


@pytest.mark.parametrize("viewport", [PHONE, LAPTOP], ids=["phone", "laptop"])
def test_a_small_change_restyles_a_small_part_of_the_table(open_page, site, viewport):
    table = Table(open_page, site, crowded(), phase_seconds=900)
    page = table.open(viewport=viewport)
    # An update that shows the others as offline would be counted too.
    stop_polling(page)
    expect(page.locator("#clock")).to_contain_text(":")
    assert page.locator("*").count() > 2000

    def tick():
        expect(page.locator("#clock")).not_to_have_text(page.inner_text("#clock"))

    counts = {"a tick": most_elements_restyled(page, tick)}
    for place in ("#turn", "#log", "#latest", ".asking", "#f3 .zone"):
        add = partial(page.eval_on_selector, place, "(each) => each.append(new Image())")
        counts[place] = most_elements_restyled(page, add)
    assert counts["#f3 .zone"] > 0, "the trace no longer counts restyled elements"
    assert {change: count for change, count in counts.items() if count > 200} == {}
