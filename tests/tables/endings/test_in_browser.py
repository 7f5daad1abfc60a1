"""What only a browser shows of endings and reactions."""

from playwright.sync_api import expect

from tests.engine.position import fleet, position
from tests.harness.checks import assert_accessible
from tests.harness.chromium import PHONE
from tests.harness.client import seated
from tests.harness.film import Film
from tests.harness.game_driver import button
from tests.harness.timing import linger, wait_for_extras


def test_a_defeat_and_then_the_result_are_dialogs(site, open_page):
    game = position(
        ann=fleet(red="cruiser", hand="beam"),
        bob=fleet(blue="scout", command_hits="mag mag"),
        cy=fleet(red="scout"),
    )
    table_id, ann, bob, cy = seated(site, game)
    page = open_page(f"/tables/{table_id}", bob.token, PHONE, show=True)
    ann.play(table_id, "FIRE")
    defeat = page.get_by_role("dialog", name="You are out!")
    expect(defeat.locator(".blow .side")).to_have_text(["Ann", "Bob"])
    expect(defeat).to_contain_text("Ann’s Beam Blast destroys your command ship.")
    page.keyboard.press("Escape")
    expect(page.locator(".blow")).to_be_hidden()
    film = Film(page)
    page.get_by_role("button", name="Show again").click()
    expect(page.locator("#defeat:modal .blow .side")).to_have_count(2)
    story = film.run(5000, "[count('.blow .ray'), texts('.blow .label'), count('.blow .broken')]")
    assert story[:4] == [[0, "", 0], [1, "", 0], [1, "−3", 0], [1, "−3", 1]]
    film.release()

    cy.do("concede", tableId=table_id)
    expect(page.locator("#result:modal .awards li")).to_have_count(3)
    expect(page.locator("#verdict")).to_be_focused()
    for _ in range(12):
        page.keyboard.press("Tab")
        assert page.evaluate("document.activeElement.matches('#result, #result *, body')")
    page.locator("#result").evaluate(
        "(it) => Promise.allSettled(it.getAnimations({subtree: true}).map((a) => a.finished))"
    )
    assert_accessible(page)
    film.hold()
    page.locator(".moments button").click()
    expect(page.locator("#moment-1 .clash")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Show the podium")).to_be_focused()
    expect(page.locator("#rematch")).to_be_in_viewport()
    page.keyboard.press("Enter")
    expect(page.locator("#result:modal .steps")).to_be_visible()


def test_a_reaction_floats_on_the_phones_and_on_the_shared_screen(site, open_page):
    game = position(ann=fleet(red="cruiser", hand="beam"), bob=fleet(red="scout"))
    table_id, ann, bob = seated(site, game)
    table = f"/tables/{table_id}"
    watching = [
        open_page(table, ann.token, PHONE, show=True),
        open_page(f"{table}/screen", show=True),
    ]
    page = open_page(table, bob.token, PHONE)
    for each in (page, *watching):
        wait_for_extras(each)
        linger(each)
    page.get_by_role("button", name="Ha ha!").click()
    for each in (page, *watching):
        expect(each.locator(".reaction.player-1")).to_have_count(1)
    expect(watching[0].get_by_role("status").filter(has_text="Bob says: Ha ha!")).to_have_count(1)
    expect(watching[0].locator("#reactions")).to_be_hidden()
    expect(page.locator("#reactions:not(.resting)")).to_be_visible()
    page.keyboard.press("5")
    expect(watching[0].get_by_role("status").filter(has_text="Bob says: Grrr!")).to_have_count(1)


def test_open_piles_follow_a_defeat_and_two_taps_on_its_button_start_one_game(site, open_page):
    game = position(
        ann=fleet(red="cruiser", hand="beam"),
        bob=fleet(blue="scout", command_hits="mag mag"),
        cy=fleet(red="scout"),
    )
    table_id, ann, bob, cy = seated(site, game)
    page, bystander = (open_page(f"/tables/{table_id}", each.token) for each in (bob, cy))
    bystander.click("#open-piles")
    expect(bystander.locator("#sheet")).to_contain_text("Fleet ships: 0 discarded")
    ann.play(table_id, "FIRE")
    expect(bystander.locator("#sheet")).to_contain_text("Fleet ships: 1 discarded")

    # Both taps come before the first is answered.
    with page.expect_navigation():
        button(page, "Play against bots").evaluate("(it) => it.click() || it.click()")
    expect(page.locator("#question[data-decision]")).to_be_visible()
    assert len(bob.query("{ myTables { id } }")["myTables"]) == 2
