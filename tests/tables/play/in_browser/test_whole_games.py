"""Whole games from the page, and what the commonest things cost in clicks."""

from playwright.sync_api import expect

from engine.options import MIN_ROUNDS, Ending, Rules
from engine.terms import Ability, BotLevel
from tests.engine.position import DISCARD, dealt, fleet, position
from tests.harness.checks import assert_accessible
from tests.harness.game_driver import (
    Table,
    button,
    card,
    expect_log,
    play_to_the_end,
    ship,
    wait_for_next,
)

BOT = {1: BotLevel.CAPTAIN}


def test_a_whole_game_by_keyboard_and_a_rematch(open_page, site):
    shortest = Rules(ending=Ending.POINTS, rounds=MIN_ROUNDS)
    table = Table(open_page, site, dealt("ann bot", shortest, seed="by keyboard"), BOT)
    page = table.open()

    def reach_and_press(element):
        for _ in range(60):
            if element.evaluate("(element) => element === document.activeElement"):
                return page.keyboard.press("Enter")
            page.keyboard.press("ArrowRight")
        raise AssertionError(f"the arrow keys never reach {element}")

    assert play_to_the_end(page, reach_and_press) > 5
    expect(page.locator("#verdict")).to_have_text(
        ["You win!", "Sprocket wins!"][table.view().winner]
    )
    expect_log(page, "Ann fires a")
    assert_accessible(page)
    button(page, "Rematch").click()
    expect(page.locator("#question")).to_contain_text("Deploy your fleet")
    assert table.id not in page.url


def test_six_clicks_lead_from_the_home_page_to_the_first_shot(open_page, site):
    # The first click deals at random, so the other five are made in a deal that has a shot.
    home = open_page("/", show=True)
    home.locator("form[action='/play'] button").first.click()
    expect(button(home, "Deploy for me")).to_be_visible()

    page = Table(open_page, site, dealt("ann bot", seed="first shot"), BOT).open(show=True)
    button(page, "Deploy for me").click()
    button(page, "Finish building").click()
    button(page, "On to the attack").click()
    page.locator("body:has(.phase.attack) .hand .lit[class*=_blast]").first.click()
    page.locator("#far .lit").first.click()
    expect_log(page, "Ann fires a")


def test_a_blast_takes_two_clicks_and_spares_the_versatile_ship(open_page, site):
    game = position(
        ann=fleet(red="gunship cruiser", hand="beam mag"), bob=fleet(red="scout:3 dreadnought")
    )
    page = Table(open_page, site, game).open()
    card(page, "beam_blast").click()
    expect(ship(page, game.bob.scout)).to_have_attribute(
        "aria-description", "Damage 3, destroys it"
    )
    expect(ship(page, game.bob.dreadnought)).to_have_attribute("aria-description", "Damage 3")
    expect(page.locator("#far .lit")).to_have_count(2)
    ship(page, game.bob.scout).click()
    expect_log(
        page, f"from Cruiser {game.ann.cruiser} at Bob’s Scout {game.bob.scout}: “Bzzzwomp!”"
    )
    expect(page.locator(".choices")).to_contain_text("You still have shots left.")
    expect(page.locator(".choices")).to_contain_text("exposed in: Yellow, Green, and Blue.")


def test_an_empty_turn_takes_three_clicks(open_page, site):
    ann = fleet(red="scout", hand="laser", ability=Ability.OVERSEERS)
    game = position(DISCARD, ann=ann, bob=fleet(), discards="beam", deck="beam beam beam beam")
    page = Table(open_page, site, game).open()
    key = wait_for_next(page)
    button(page, "Keep my cards and draw").click()
    wait_for_next(page, key)
    button(page, "On to the attack").click()
    button(page, "End your turn").click()
    expect_log(page, "it is Bob’s turn")
    expect(page.locator(".hand .action-card")).to_have_count(5)
