"""The table needs no colours, and is light."""

from playwright.sync_api import expect

from tests.browser.game_driver import Table, card, crowded
from tests.engine.position import fleet, position


def test_zones_turrets_and_the_turn_are_told_without_colour(open_page, site):
    page = Table(open_page, site, position(ann=fleet(red="gunship"), bob=fleet())).open(1)

    def drawings(selector):
        return {use.get_attribute("href") for use in page.locator(f"{selector} use").all()}

    expect(page.locator("#f0 .mark:visible")).to_have_text(["Yellow", "Green", "Red", "Blue"])
    assert len(drawings("#f0 .mark")) == 4
    assert len(drawings("#f0 .guns")) == 3
    expect(page.locator("#f0 .on-turn")).to_be_visible()
    expect(page.locator("#f1 .on-turn")).to_be_hidden()


def test_the_first_load_is_under_80_kb(open_page, site):
    page = Table(open_page, site, crowded()).open()
    card(page, "beam_blast").click()
    sizes = page.evaluate(
        "performance.getEntries().map((entry) => [entry.name, entry.transferSize ?? 0])"
    )
    for name in ("htmx.min.js", "art.svg", "picking.js"):
        assert any(name in url and size for url, size in sizes)
    assert sum(size for _, size in sizes) < 80_000
