"""Each reader's own time zone."""

from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.harness import chromium
from tests.harness.checks import assert_accessible, assert_fits
from tests.harness.tournaments import Cup


def test_a_date_is_set_in_one_time_zone_and_read_in_another(site, open_page):
    cup, day = Cup(site, 1), f"{datetime.now(UTC) + timedelta(days=2):%Y-%m-%d}"
    olga = open_page(f"{cup.path}/date", cup.organiser.token, timezone_id="Asia/Tokyo")
    olga.get_by_label("Day and time").fill(f"{day}T19:30")
    olga.get_by_role("button", name="Save the date").click()
    expect(olga.locator("#date time")).to_contain_text("7:30")

    ann = open_page(cup.path, cup.players["P0"].token, chromium.PHONE, timezone_id="America/Lima")
    expect(ann.locator("#date time")).to_contain_text("5:30")
    ann.get_by_role("button", name="I am coming").click()
    expect(ann.get_by_role("button", name="I am coming")).to_have_attribute("aria-pressed", "true")
    assert_fits(ann)
    assert_accessible(ann)
