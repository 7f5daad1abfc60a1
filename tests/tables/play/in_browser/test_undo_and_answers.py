"""Undo and standing answers, from a phone."""

from playwright.sync_api import expect

from tests.engine.position import BUILD, dealt, fleet, position
from tests.harness.chromium import PHONE
from tests.harness.game_driver import Table, button, expect_log


def test_a_placement_is_taken_back_by_touch_and_by_key(open_page, site):
    page = Table(open_page, site, dealt("ann bob")).open(viewport=PHONE)
    undo, placed = page.locator("#undo"), page.locator("#near .ship")
    expect(undo).to_have_count(0)
    button(page, "Deploy for me").click()
    expect(placed).to_have_count(4)
    box = undo.bounding_box()
    assert min(box["width"], box["height"]) >= 44
    undo.click()
    expect(placed).to_have_count(0)
    expect(undo).to_have_count(0)
    button(page, "Deploy for me").click()
    expect(undo).to_be_visible()
    page.keyboard.press("u")
    expect(placed).to_have_count(0)
    expect_log(page, "Ann takes back a move.")


def test_one_tap_that_ended_two_phases_is_undone_by_one_tap(open_page, site):
    # A Dreadnought cannot move, so the Manoeuvre phase ends with the Build phase.
    game = position(BUILD, ann=fleet(red="dreadnought", hand="reinforcements beam"), bob=fleet())
    page = Table(open_page, site, game).open(viewport=PHONE)
    button(page, "Finish building").click()
    expect(page.locator("#question")).to_have_attribute("data-step", "attack")
    page.locator("#undo").click()
    expect(page.locator("#question")).to_have_attribute("data-step", "build")


def test_a_standing_answer_is_given_at_a_question_and_changed_from_its_mark(open_page, site):
    game = position(
        ann=fleet(red="cruiser", blue="cruiser", hand="beam beam"),
        bob=fleet(red="dreadnought", blue="dreadnought", hand="evasive_action"),
    )
    table = Table(open_page, site, game)
    page = table.open(1, viewport=PHONE)
    mark = page.locator("#standing")
    table.move(0, "fire")
    button(page, "Pass until my turn").click()
    expect(mark).to_contain_text("Passing")
    mark.click()
    expect(page.get_by_label("Not until my next turn")).to_be_checked()
    page.get_by_label("Always").check()
    expect(mark).to_have_count(0)
    table.move(0, "fire")
    expect(page.locator("#question")).to_have_attribute("data-step", "respond")
