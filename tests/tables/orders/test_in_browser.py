"""Lining up attacks on the page."""

from playwright.sync_api import expect

from engine.orders import ORDER_SECONDS
from tests.engine.position import fleet, position
from tests.harness.checks import assert_accessible
from tests.harness.game_driver import Table, button, card, expect_log, ship

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True}


def duel(anns_hand=""):
    return position(
        round=1,
        ann=fleet(red="dreadnought", green="gnat", blue="cruiser", hand=anns_hand),
        bob=fleet(red="cruiser", green="destroyer", hand="beam laser evasive_action"),
    )


def test_orders_are_given_by_touch_shown_as_arrows_changed_and_played(open_page, room):
    game = duel()
    table = Table(open_page, room, game)
    page = table.open(1, **PHONE)
    expect(page.locator(".tip:visible")).to_contain_text("secret order")
    card(page, "evasive_action").tap()
    expect(page.locator("#note")).to_contain_text("It only answers")
    card(page, "beam_blast").tap()
    expect(page.locator("#far .lit")).to_have_count(2)
    button(page, "Vworp!").tap()
    ship(page, game.ann.gnat).tap()
    expect(page.locator(".order")).to_have_count(1)

    # A card that has an order is aimed anew.
    card(page, "beam_blast").tap()
    expect(page.locator("#far .lit")).to_have_count(2)
    ship(page, game.ann.dreadnought).tap()
    expect(button(page, "Cancel order 1")).to_have_attribute(
        "data-target", f"s{game.ann.dreadnought.id}"
    )
    card(page, "laser_blast").tap()
    expect(page.locator("#far .lit")).to_have_count(1)
    ship(page, game.ann.gnat).tap()
    expect(page.locator(".order")).to_have_count(2)
    button(page, "Then end my turn").tap()
    expect(button(page, "Then end my turn")).to_have_attribute("aria-pressed", "true")
    page.reload()
    expect(page.locator("#arrows i")).to_have_count(2)
    expect(card(page, "laser_blast")).to_have_attribute("data-ordered", "2")
    assert_accessible(page)

    table.move(0, "end_phase")
    button(page, "On to the attack").tap()
    expect(page.locator("#question")).to_have_text("Your orders are being played…")
    for _ in range(2):
        room.skipped_ms += int(ORDER_SECONDS * 1000)
        room.work(table.id)
    expect(page.locator("#log [data-noise='Vworp!']")).to_have_count(2)
    expect(page.locator("#arrows i")).to_have_count(0)


def test_by_keyboard_and_after_a_stop(open_page, site):
    game = duel("ramming_speed")
    table = Table(open_page, site, game)
    page = table.open(1)
    page.keyboard.press("ArrowRight")
    button(page, "Line up attacks").press("Enter")
    expect(card(page, "laser_blast")).to_be_focused()
    page.keyboard.press("Enter")
    expect(ship(page, game.ann.gnat)).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator(".order")).to_have_count(1)
    button(page, "Then end my turn").press("Enter")
    expect(button(page, "Then end my turn")).to_have_attribute("aria-pressed", "true")

    # The target rams, and is lost.
    table.move(0, f"fire-c{game.ann.fleet.hand[0]}-s{game.ann.gnat.id}")
    button(page, "Let it happen").press("Enter")
    expect(button(page, "no longer possible")).to_be_visible()
    table.move(0, "end_phase")
    button(page, "On to the attack").press("Enter")
    expect(page.locator("#orders")).to_contain_text("the next one is no longer possible")
    button(page, "Go on with the rest").press("Enter")
    expect_log(page, "it is Ann’s turn")


def test_a_card_that_was_picked_for_an_order_is_not_discarded(open_page, site):
    game = duel()
    game.game.state.round = 2
    table = Table(open_page, site, game)
    page = table.open(1)
    card(page, "beam_blast").click()
    expect(page.locator("#far .lit")).to_have_count(2)
    table.move(0, "end_phase")
    expect(button(page, "Keep my cards and draw")).to_be_visible()
    expect(page.locator(".picked")).to_have_count(0)
