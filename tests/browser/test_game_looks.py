"""The table fits both screens, suits everyone and is light."""

import pytest
from playwright.sync_api import expect

from engine.cards import SHIPS
from engine.terms import Ability
from tests.browser.checks import assert_accessible, assert_fits
from tests.browser.game_driver import Table, button, card, ship
from tests.engine.position import BUILD, DISCARD, dealt, fleet, position
from tests.harness.chromium import LAPTOP, PHONE

_OUT_OF_SIGHT = """() => [...document.querySelectorAll("#table :is(button:not(.whole), #question)")]
  .filter((element) => element.checkVisibility())
  .filter((element) => {
    const { left, top, width, height } = element.getBoundingClientRect();
    const corners = [[left + 10, top + 6], [left + width - 10, top + height - 6]];
    return !corners.every(([x, y]) => element.contains(document.elementFromPoint(x, y)));
  })
  .map((element) => element.id || element.textContent)"""


def crowded():
    """Eight fleets that hold all the ships: two are full."""
    ships = iter(ship.name.lower().replace(" ", "_") for ship in reversed(SHIPS))

    def of(size, **more):
        return fleet(*(" ".join(next(ships) for _ in range(size)) for _ in range(4)), **more)

    hand = "beam mag fighter catastrophic_damage strategic_allocation evasive_action laser"
    others = {name: of(1, hand="laser") for name in ("cy", "di", "ed", "flo", "gus")}
    hazards = "minefield:ann asteroids:bob"
    return position(ann=of(3, hand=hand), bob=of(3), **others, hal=of(2, under=hazards))


@pytest.mark.parametrize("viewport", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_eight_crowded_fleets_fit(open_page, site, viewport):
    names = [letter * 32 for letter in "WMABCDEF"]
    table = Table(open_page, site, crowded(), names=names, phase_seconds=90)
    page = table.open(viewport=viewport, locale="de")
    for step in (card(page, "beam_blast"), page.locator("#far .lit").first, None):
        assert_fits(page)
        if viewport is LAPTOP:
            assert page.evaluate("document.documentElement.scrollHeight") == LAPTOP["height"]
            assert page.evaluate(_OUT_OF_SIGHT) == []
        else:
            expect(page.locator(".hand:visible, #noise:visible")).to_be_in_viewport(ratio=1)
        if step:
            step.click()
    assert_accessible(page)


def test_a_large_hand_and_its_many_buttons_fit_a_table_of_eight(open_page, site):
    hand = "beam mag:S fighter:SD fighter:C bomber:DD reinforcements direct_hit:S " + "laser " * 4
    ann = fleet(red="scout", hand=hand, ability=Ability.TRI_BOT)
    others = {name: fleet() for name in "bcdefgh"}
    game = position(BUILD, ann=ann, **others, ship_discards="anvil")
    page = Table(open_page, site, game).open(locale="de")
    expect(page.locator("[data-offer]:visible")).to_have_count(3)
    assert page.evaluate(_OUT_OF_SIGHT) == []


@pytest.mark.parametrize("viewport", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_every_state_fits_and_is_accessible(open_page, site, viewport):
    def check(page):
        assert_fits(page)
        if viewport is LAPTOP:
            assert_accessible(page)

    options = {"viewport": viewport, "reduced_motion": "reduce"}
    page = Table(open_page, site, dealt("ann bob")).open(**options)
    page.locator(".hand .ship").first.click()
    check(page)

    ann = fleet(red="cruiser+laser", hand="beam mag temporal_flux", ability=Ability.FREEP)
    bob = fleet(red="scout", hand="evasive_action", under="minefield:ann")
    game = position(DISCARD, ann=ann, bob=bob, discards="bomber", ship_discards="anvil")
    table = Table(open_page, site, game, phase_seconds=600)
    page = table.open(**options)
    table.say(1, "Good luck!")
    card(page, "mag_blast").click()
    check(page)
    for opener in (
        button(page, "Menu"),
        button(page, "Discard piles") if viewport is LAPTOP else button(page, "Menu"),
        ship(page, game.bob.command_ship),
    ):
        opener.click()
        expect(page.get_by_role("dialog")).to_be_visible()
        check(page)
        page.keyboard.press("Escape")
    button(page, "Discard without drawing").click()
    button(page, "On to the attack").click()
    expect(page.locator("#question")).to_contain_text("Attack")
    card(page, "beam_blast").click()
    ship(page, game.bob.scout).click()
    check(page)
    button(page, "Vworp!").click()
    expect(page.locator("#question")).to_have_text("Waiting for answers…")
    table.move(1, "respond")
    expect(page.locator("#question")).to_contain_text("Do you answer?")
    check(page)
    table.act(1, lambda services, caller: services.play.concede(caller, table.id))
    watching = table.open(None, **options)
    expect(watching.locator("#verdict")).to_have_text("Ann wins!")
    check(watching)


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
