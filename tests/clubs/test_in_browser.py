"""A club's page keeps itself current, is accessible, and fits a phone with the widest names."""

from playwright.sync_api import expect

from api.clubs.tables import ClubTables
from tests.harness.checks import assert_accessible, assert_fits, assert_whole
from tests.harness.chromium import PHONE
from tests.harness.clubs import club_game, founded
from tests.harness.staging import with_services

NAMES = "W" * 32, "Bob", "Cleo", "Dmitri", "Esra"


def test_a_newcomer_joins_on_a_phone_and_sees_a_table_open(site, open_page):
    async def play(services):
        club_id, *members = await founded(services, *NAMES)
        for number in (0, 1, 1, 3):
            await club_game(services, club_id, *members[number:], *members[:number])
        return club_id, *members[:2]

    club_id, founder, bob = with_services(site.redis_url, play)
    page = open_page(f"/clubs/{club_id}", viewport=PHONE, locale="de")
    assert_fits(page)
    page.get_by_label("Dein Name").fill("Bartholomäus")
    page.keyboard.press("Enter")
    expect(page.locator("#standings .mine")).to_contain_text("Bartholomäus")
    for width in (320, PHONE["width"]):
        page.set_viewport_size(PHONE | {"width": width})
        assert_whole(page.locator("#standings .mine bdi, .masthead .me bdi"))
        assert_fits(page)

    with_services(site.redis_url, lambda services: services[ClubTables].open(bob, club_id, {}))
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.locator(".club-table")).to_contain_text("Bob")
    expect(page.locator(".past-games li")).to_have_count(4)
    for summary in page.locator("summary").all():
        summary.click()
    assert_fits(page)
    assert_accessible(page)

    with_services(site.redis_url, lambda services: services.stored_data.forget(founder))
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page).to_have_title("Mag Blast Club · Mag Blast")
    assert NAMES[0] not in page.content() and "Tuesdays" not in page.locator("body").inner_html()
